import shutil
import subprocess
import sys
import tarfile
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from ..notebooks import NOTEBOOKS, ROOT
from . import pages

HERE = Path(__file__).parent
MANUAL = ["teaching", "glossary", "api", "troubleshooting", "results", "failures", "adding-a-lesson"]


def fetch_katex(folder: Path) -> None:
    """The site ships its own typesetter, so that it asks nothing of any other host."""
    if not (npm := shutil.which("npm")):
        sys.exit("Building the site needs npm, to fetch KaTeX. Install Node.js and try again.")
    (folder / "fonts").mkdir(parents=True)
    archive = folder / subprocess.check_output([npm, "pack", "--silent", "katex@0.16"], cwd=folder, text=True).strip()
    with tarfile.open(archive) as package:
        for member in package:
            if member.name.endswith(("/katex.min.js", "/katex.min.css", ".woff2", "package/LICENSE")):
                name = Path(member.name).name
                (folder / "fonts" / name if name.endswith("woff2") else folder / name).write_bytes(
                    package.extractfile(member).read()
                )
    archive.unlink()


def contents(caption: str, names: list[str]) -> str:
    return "\n".join(["", "```{toctree}", ":hidden:", f":caption: {caption}", *names, "```", ""])


def build(target: Path) -> None:
    if target.exists() and any(target.iterdir()) and not (target / ".buildinfo").exists():
        sys.exit(f"{target} holds something other than a built site, so it is left alone. Name another folder.")
    with tempfile.TemporaryDirectory() as scratch:
        source, built, pictures = (Path(scratch, name) for name in ("source", "built", "pictures"))
        shutil.copytree(ROOT / "docs", source / "docs")
        shutil.copytree(HERE / "static", source / "static")
        shutil.copy(HERE / "conf.py", source)
        fetch_katex(source / "static/katex")
        for name in ("notebooks", "files"):
            (source / name).mkdir()
        with ProcessPoolExecutor(2) as pool:
            list(pool.map(partial(pages.lesson, source=source, pictures=pictures), NOTEBOOKS))
        (source / "reference.md").write_text(pages.reference(), encoding="utf-8")
        index = (ROOT / "README.md").read_text(encoding="utf-8")
        index += contents("The course", [f"notebooks/{path.stem}" for path in NOTEBOOKS])
        index += contents("Manual", [*(f"docs/{name}" for name in MANUAL), "reference"])
        (source / "index.md").write_text(index, encoding="utf-8")
        sphinx = [
            sys.executable,
            "-m",
            "sphinx",
            "-q",
            "--fail-on-warning",
            "-d",
            Path(scratch, "trees"),
            source,
            built,
        ]
        subprocess.run(sphinx, check=True)
        shutil.move(pictures, built)
        shutil.rmtree(target, ignore_errors=True)
        shutil.move(built, target)
    print(f"Open {target / 'index.html'}")


if __name__ == "__main__":
    build(Path(sys.argv[1] if sys.argv[1:] else ROOT / "site").resolve())
