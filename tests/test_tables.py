"""Tables, and the workbench that shows and saves them."""

import csv

import numpy as np
import pytest
from nbclient.exceptions import CellExecutionError

import boltzlab as bl
from boltzlab import tables
from tools.notebooks import ROOT, execute, read

from .oracles import random_network, step_table


@pytest.mark.parametrize("T", [0, 0.5, 1])
def test_the_working_adds_up(T):
    P = bl.transition_matrix(bl.homework, T)
    for a, b in np.ndindex(8, 8):
        formula = tables.working(bl.homework, T, a, f"{b:03b}")[-1].split(" = ")[1]
        assert eval(formula.translate(str.maketrans("×[]", "*()"))) == pytest.approx(P[a, b], abs=1e-4)


def test_text_stays_text():
    table = tables.table(["<script>", "50% & $"], {"=1+1": -1.5}, title="<script>")
    assert "<script>" not in table._repr_html_() and r"50\% \& \$" in table.latex()
    assert table.csv().splitlines()[1] == "'=1+1,-1.5"


@pytest.mark.parametrize("n, shown", [(6, 64), (7, 8)])
def test_large_tables_are_summarised_but_saved_whole(n, shown):
    net = random_network(0, n)
    table = tables.transition_table(net, 1)
    assert np.shape(table.text()) == (shown + 1, shown + 1)
    saved = [row[1:] for row in csv.reader(table.csv().splitlines())][1:]
    assert (np.array(saved, float) == bl.transition_matrix(net, 1)).all()


def test_saving_twice_overwrites_nothing(tmp_path):
    for T in (1, 2):
        tables.save(tmp_path / "mine", {"one": tables.firing_table(bl.trap, T)}, latex=True)
    assert "T = 1" in (tmp_path / "mine/one.tex").read_text() and (tmp_path / "mine_2/one.csv").exists()


def workbench(weights, thresholds):
    book = read(ROOT / "notebooks/workbench.ipynb")
    book.cells[1].source = f'weights = """{weights}"""\nthresholds = "{thresholds}"\nstarting_distribution = ""'
    return book


@pytest.mark.slow
@pytest.mark.parametrize("n", [1, 2, 4, 6, 10])
def test_the_workbench_takes_any_size_up_to_the_limit(n, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    net = random_network(0, n, scale=0.3)
    book = execute(workbench(net.weights.round(2), " ".join(map(str, net.thresholds.round(2)))))
    assert "The chance of a global minimum" in str(book) and len(list(tmp_path.glob("my_tables/*.csv"))) == 5 * (n > 6)


@pytest.mark.slow
def test_a_mistake_in_the_workbench_gets_one_line():
    book = workbench("0 1\n1 O", "0 0")
    with pytest.raises(CellExecutionError) as caught:
        execute(book)
    (error,) = [out for cell in book.cells for out in cell.get("outputs", []) if out.output_type == "error"]
    assert caught.value.evalue == "weights, line 2: cannot read 'O' as a number" and len(error.traceback) == 1


def test_the_annealing_table_has_the_end_of_each_temperature():
    run, p = bl.anneal_exact(bl.trap, [1, 0.5, 0.2], steps_each=2), np.full(8, 1 / 8)
    for k, (T, row) in enumerate(zip([1, 0.5, 0.2], tables.annealing_table(run).rows, strict=True)):
        p = p @ step_table(bl.trap, T) @ step_table(bl.trap, T)
        assert row[:2] == [str(T), str(2 * k + 2)] and row[2:] == pytest.approx(p)
    assert list(tables.distribution_table(run, [6, 0]).rows) == [["6", *run.distributions[6]], ["0", *[1 / 8] * 8]]
