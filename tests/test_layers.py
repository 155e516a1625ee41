"""Imports run one way: mathematics <- plots <- demos, and mathematics <- exercises."""

import ast
import inspect
import re
import subprocess
import sys
from importlib.util import resolve_name

import pytest

import boltzlab as bl
from tools.notebooks import ROOT

from . import oracles

READING_PATH = ["models", "exact", "approximate", "learning", "examples"]
MATHEMATICS = {*READING_PATH, "_fast", "_support"}
MAY_USE = dict.fromkeys(["", *MATHEMATICS], MATHEMATICS) | {
    "_support": set(),
    "plots": MATHEMATICS | {"matplotlib", "anywidget"},
    "demos": MATHEMATICS | {"plots", "tables", "matplotlib"},
    "tables": MATHEMATICS,
    "exercises": MATHEMATICS,
    "course": MATHEMATICS | {"tables"},
    "workbench": MATHEMATICS | {"plots", "tables", "demos"},
}
GUARDED = set(MAY_USE).union(*MAY_USE.values()) - {""}


def used_by(source, package):
    """The layers and drawing libraries that some code imports, in whatever form."""
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            names += [f"{module}.{alias.name}" for alias in node.names]
    return {name.removeprefix("boltzlab.").split(".")[0] for name in names} & GUARDED


@pytest.mark.parametrize(
    "line",
    [
        "import boltzlab.plots",
        "from boltzlab import plots",
        "from boltzlab.plots.marks import dots",
        "from .. import plots",
        "from ..plots import marks",
    ],
)
def test_every_form_of_import_is_seen(line):
    assert used_by(f"def f():\n    {line}", "boltzlab.exercises") == {"plots"}


def test_each_layer_imports_only_from_below():
    for path in (ROOT / "boltzlab").rglob("*.py"):
        folders = path.relative_to(ROOT).parts[:-1]
        layer = "".join(folders[1:2])
        assert used_by(path.read_text(encoding="utf-8"), ".".join(folders)) <= MAY_USE[layer] | {layer}, path


def test_the_mathematics_loads_no_drawing_library():
    code = "import sys, boltzlab; print({'matplotlib', 'ipywidgets'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_each_tuned_loop_names_a_plain_version_that_exists():
    for path in (ROOT / "boltzlab/_fast").glob("[a-z]*.py"):
        words = ast.get_docstring(ast.parse(path.read_text(encoding="utf-8")))
        assert "Plain version" in words and all(hasattr(oracles, name) for name in re.findall(r"oracles\.(\w+)", words))


@pytest.mark.parametrize("name", [name for name in bl.__all__ if inspect.isfunction(getattr(bl, name))])
def test_help_opens_with_a_signature_that_can_be_read(name):
    assert not re.search(r"numpy\.|collections\.|typing\.|boltzlab\.", str(inspect.signature(getattr(bl, name))))
