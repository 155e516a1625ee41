"""Tables, on the screen and in files."""

import csv
import shutil
import subprocess

import numpy as np
import pytest

import boltzlab as bl
from boltzlab import tables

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


def test_a_save_overwrites_nothing_and_repeats_nothing(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    for T in (1, 2, 1, 2):
        tables.save("~/mine", {"one": tables.firing_table(bl.trap, T)}, latex=True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["mine", "mine_2"]
    assert "T = 1" in (tmp_path / "mine/one.tex").read_text() and "T = 2" in (tmp_path / "mine_2/one.tex").read_text()


@pytest.mark.slow
def test_latex_compiles_and_says_what_the_table_says(tmp_path):
    from pypdf import PdfReader

    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex")
    odd = tables.table(
        ["θ", "Δw₁₂ & λ²", "p < 1 | ±"], {"[0, 1]": (-1.5, 2), "*": ("−3 × 4", "a_b^c ~ 50% \\"), "→": ("⟨v⟩", "é")}
    )
    spins = bl.Network.from_book(bl.trap.weights, bl.trap.thresholds, "+-1, sigmoid(u/T)", tie="stay")
    run = bl.anneal_exact(spins, [1, 0.5], steps_each=2)
    ours = [tables.transition_table(spins, 1), tables.annealing_table(run), tables.update_table(spins, 7)]
    body = "\n\n".join(table.latex() for table in [odd, *ours, tables.network_table(spins)])
    (tmp_path / "a.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{graphicx}}\begin{{document}}{body}\end{{document}}"
    )
    subprocess.run(["pdflatex", "-halt-on-error", "a.tex"], cwd=tmp_path, check=True, stdin=subprocess.DEVNULL)
    printed = "".join(PdfReader(tmp_path / "a.pdf").pages[0].extract_text().split())
    assert all(words in printed for words in ["θ", "[0,1]", "−1.500", "p<1|", "S0−−−"])


def test_the_annealing_table_has_the_end_of_each_temperature():
    run, p = bl.anneal_exact(bl.trap, [1, 0.5, 0.2], steps_each=2), np.full(8, 1 / 8)
    for k, (T, row) in enumerate(zip([1, 0.5, 0.2], tables.annealing_table(run).rows, strict=True)):
        p = p @ step_table(bl.trap, T) @ step_table(bl.trap, T)
        assert row[:2] == [str(T), str(2 * k + 2)] and row[2:] == pytest.approx(p)
    assert list(tables.distribution_table(run, [6, 0]).rows) == [["6", *run.distributions[6]], ["0", *[1 / 8] * 8]]
