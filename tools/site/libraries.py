"""KaTeX and reveal.js, fetched by npm. The site ships them, so that it asks nothing of any other host."""

import shutil
import subprocess
import sys
import tarfile
import tempfile
from fnmatch import fnmatch
from pathlib import Path

_WANTED = {
    "katex": ("0.16", ["LICENSE", "dist/katex.min.js", "dist/katex.min.css", "dist/fonts/*.woff2"]),
    "reveal.js": ("6", ["LICENSE", "dist/reveal.js", "dist/reveal.css", "dist/plugin/notes.js"]),
}


def fetch(name: str, parent: Path) -> None:
    """Put a library in a folder of its name, unless it is there."""
    if (parent / name).exists():
        return
    if not (npm := shutil.which("npm")):
        sys.exit(f"This needs npm, to fetch {name}. Install Node.js and try again.")
    version, patterns = _WANTED[name]
    with tempfile.TemporaryDirectory() as scratch:
        archive = subprocess.check_output([npm, "pack", "--silent", f"{name}@{version}"], cwd=scratch, text=True)
        with tarfile.open(Path(scratch, archive.strip())) as package:
            for member in package:
                if any(fnmatch(member.name, f"package/{pattern}") for pattern in patterns):
                    file = Path(scratch, name, member.name.removeprefix("package/").removeprefix("dist/"))
                    file.parent.mkdir(parents=True, exist_ok=True)
                    file.write_bytes(package.extractfile(member).read())
        parent.mkdir(parents=True, exist_ok=True)
        shutil.move(Path(scratch, name), parent)
