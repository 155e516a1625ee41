"""What nbval cannot see in the saved notebooks."""

import copy
import re
import shutil
import subprocess
import sys

import nbformat
import pytest

from tools.notebooks import NOTEBOOKS, ROOT, execute, read, tags
from tools.refresh import normalise

each = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


@each
def test_saved_as_make_refresh_leaves_it(path):
    book = read(path)
    nbformat.validate(book)
    assert normalise(copy.deepcopy(book)) == book
    code = [cell for cell in book.cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    outputs = [out for cell in code for out in cell.outputs]
    assert not [out for out in outputs if out.output_type == "error" or out.get("name") == "stderr"]
    pictures = [out for out in outputs if "image/png" in out.get("data", {})]
    assert pictures and all(out.metadata["image/png"]["alt"] for out in pictures)
    assert path.stat().st_size < 1e6


@each
def test_cells_are_short_and_checked(path):
    for cell in read(path).cells:
        if cell.cell_type == "code":
            assert len(cell.source.splitlines()) <= 25
            assert not re.search("NBVAL|matplotlib|ipywidgets|np.random.seed|assert ", cell.source)
            assert not {tag for tag in tags(cell) if "nbval" in tag} - {"nbval-ignore-output"}
            if "nbval-ignore-output" in tags(cell):
                assert "claim(" in cell.source, cell.source


@each
def test_opens_with_run_all_and_ends_with_links(path):
    cells, k = read(path).cells, NOTEBOOKS.index(path)
    assert "Run All" in cells[0].source
    for other in NOTEBOOKS[max(k - 1, 0) : k + 2]:
        assert other == path or f"({other.name})" in cells[-1].source
    for cell in cells:
        for target in re.findall(r"\]\(([\w./]+\.(?:ipynb|md))", cell.source):
            assert (path.parent / target).exists()


@pytest.mark.slow
def test_nbval_notices_a_changed_number(tmp_path):
    shutil.copytree(ROOT / "boltzlab", tmp_path / "boltzlab")
    shutil.copy(ROOT / "notebooks/03_transition_table.ipynb", tmp_path)
    nbval = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-q"]
    assert subprocess.run(nbval, cwd=tmp_path).returncode == 0
    examples = tmp_path / "boltzlab/examples/networks.py"
    examples.write_text(examples.read_text().replace("(0.1, -0.7", "(0.101, -0.7"))
    assert subprocess.run(nbval, cwd=tmp_path).returncode == 1


@pytest.mark.slow
@pytest.mark.parametrize("name", ["00_start_here", "04_annealing"])
def test_a_second_refresh_changes_nothing(name):
    first = nbformat.writes(normalise(execute(read(ROOT / f"notebooks/{name}.ipynb"))))
    assert nbformat.writes(normalise(execute(nbformat.reads(first, 4)))) == first
