"""The sources that Sphinx reads: the lessons as they run now, and a reference made from the docstrings."""

import inspect
import re
from pathlib import Path
from typing import Any

import nbformat

import boltzlab
from boltzlab import tables

from ..notebooks import after_run_all, read, tags
from ..refresh import normalise


def lesson(path: Path, source: Path, pictures: Path) -> None:
    """Run a lesson, draw its demos' pictures, and write it as a page."""
    book = read(path)
    elements = after_run_all(book, "tools.site.grid.in_kernel", str(pictures), path.name[:2])
    normalise(book).cells.pop()  # the theme has its own links to the pages before and after
    for k, cell in enumerate(book.cells):
        if str(k) in elements:
            cell.outputs[-1].data, cell.outputs[-1].metadata = {"text/html": elements[str(k)]}, {}
        if "exercise" in tags(cell):
            cell.outputs = []
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                cell.metadata["mystnb"] = {"image": {"alt": output.data["text/plain"]}}
    title, _, rest = book.cells[0].source.partition("\n")
    download = f"*To change the code or check your answers, {{download}}`download the notebook </files/{path.name}>`.*"
    rest = re.sub(r"^\*Choose \*\*Run.*", "", rest, flags=re.MULTILINE)
    book.cells[0].source = f"{title}\n\n{download}\n{rest}"
    nbformat.write(book, source / "notebooks" / path.name)
    (source / "files" / path.name).write_bytes(path.read_bytes())


def _entry(name: str, thing: Any, depth: int) -> str:
    call = ""
    if inspect.isfunction(thing) or inspect.ismethod(thing) or inspect.isclass(thing):
        plain = [
            p.replace(annotation=p.empty) for p in inspect.signature(thing).parameters.values() if p.name != "self"
        ]
        call = f"```python\n{name}{inspect.Signature(plain)}\n```\n\n"
    parts = re.split(r"(`[^`]*`)", inspect.getdoc(thing) or "")
    words = "".join(part if part.startswith("`") else re.sub(r"([*<_\[$])", r"\\\1", part) for part in parts)
    return f"{'#' * depth} `{name}`\n\n{call}{words}\n"


def _entries(prefix: str, holder: Any, depth: int) -> list[str]:
    found = []
    for name, thing in inspect.getmembers(holder):
        home = getattr(thing, "__module__", None) or getattr(thing, "__name__", "")
        ours = isinstance(thing, property) or home.startswith(getattr(holder, "__module__", holder.__name__))
        ours = ours and name in getattr(holder, "__all__", [name])
        if name.startswith("_") or not ours or type(thing) is boltzlab.Network:
            continue
        if inspect.ismodule(thing):
            if holder is boltzlab:
                found += [_entry(f"{prefix}.{name}", thing, depth), *_entries(f"{prefix}.{name}", thing, depth + 1)]
        else:
            found.append(_entry(f"{prefix}.{name}", thing, depth))
            found += _entries(name, thing, depth + 1) if inspect.isclass(thing) else []
    return found


def reference() -> str:
    """Every public name of the mathematics and the tables, with its docstring."""
    entries = _entries("bl", boltzlab, 2) + _entries("tables", tables, 2)
    return "\n".join(["# Reference\n\nAfter `import boltzlab as bl` and `from boltzlab import tables`.\n", *entries])
