"""Problem sheets: every key against a calculation from its printed problem, and the marking of answers."""

import csv
import datetime
import io
import re
from itertools import combinations, product

import numpy as np
import pytest
from openpyxl import Workbook

from boltzlab.course.command import main
from boltzlab.course.sheets import sheets
from boltzlab.course.sheets.marking import is_right


def sigmoid(x):
    return (1 + np.tanh(x / 2)) / 2


def worked(first, second):
    """Every answer, and sheet A's tables, from nothing but the text of the two sheets."""
    first, second = (
        re.sub("<[^>]*>", "", page.decode().split("</style>")[1]).replace("−", "-") for page in (first, second)
    )
    spins, n = "+1 (on)" in first, int(re.search(r"has (\d) units", first)[1])
    W, theta = np.zeros((n, n)), np.array(re.findall(r"θ\d = (-?[\d.]+\d|-?\d)", first), float)
    for i, j, w in re.findall(r"w(\d)(\d) = (-?[\d.]+)", first):
        W[int(i) - 1, int(j) - 1] = W[int(j) - 1, int(i) - 1] = float(w)
    x, gain = np.array(list(product([-spins, 1], repeat=n))), 1 + spins
    E = x @ theta - sum(W[i, j] * x[:, i] * x[:, j] for i, j in combinations(range(n), 2))
    u, best, uniform = x @ W - theta, E.argmin(), np.full(2**n, 0.5**n)

    def step(T):
        P = np.zeros((2**n, 2**n))
        for a, i in np.ndindex(2**n, n):
            b = a ^ (1 << n - 1 - i)
            P[a, b] = sigmoid((E[a] - E[b]) / (T + 1e-30)) / n
        return P + np.diag(1 - P.sum(axis=1))

    def boltzmann(T):
        return np.exp(-E / T) / np.exp(-E / T).sum()

    T, row = float(re.search(r"at T = ([\d.]*\d)", first)[1]), int(re.search(r"row of S(\d+)", first)[1])
    P, fate = step(T), np.linalg.matrix_power(step(0), 999)[:, best]
    later, on = [uniform @ np.linalg.matrix_power(P, t) for t in range(3)], sigmoid(gain * u / T)
    heats = np.linspace(float(re.search(r"through T = (\d)", first)[1]), 0, 101)
    A = [
        E[best],
        boltzmann(T)[best],
        u[row, 1],
        on[row, 1],
        P[row, row ^ 2 ** (n - 1)],
        P[row, row],
        later[1][0],
        later[2][0],
    ]
    A += [fate.mean(), np.linalg.multi_dot([uniform, *map(step, heats)])[best]]
    printed = [np.column_stack([E, boltzmann(T)]), np.hstack([u, on]), P, later, fate]

    T, rate = map(float, re.search(r"T = (\d) and the learning rate is η = ([\d.]*\d)", second).groups())
    data = np.array(
        [[1 if c in "1+" else -spins for c in word] for word in re.search(r"data are (.*?)\.", second)[1].split(", ")]
    )

    def mean(m, i):
        return np.tanh((m @ W[i] - theta[i]) / T) if spins else sigmoid((m @ W[i] - theta[i]) / T)

    def sweep(*held):
        m = np.array([1 if i in held else 0.5 * (not spins) for i in range(n)])
        for i in sorted(set(range(n)) - set(held)):
            m[i] = mean(m, i)
        return m

    clamped, free, plus, minus = (
        np.mean(data[:, 0] * data[:, 1]),
        boltzmann(T) @ (x[:, 0] * x[:, 1]),
        sweep(0, n - 1),
        sweep(0),
    )
    B = [
        clamped,
        free,
        W[0, 1] + rate / T * (clamped - free),
        np.mean(data[:, 0] * mean(data, n - 1)),
        sweep()[0],
        sweep()[-1],
    ]
    B += [minus[-1], rate / T * (plus[1] * plus[-1] - minus[1] * minus[-1])]
    a, b, c, from_a, from_b = map(float, re.findall(r"\d(?:\.\d)?", re.search(r"no parents(.*?)from B", second)[1]))
    joint = {
        (A, B): sigmoid(a - 2 * A * a) * sigmoid(b - 2 * B * b) * sigmoid(A * from_a + B * from_b - c)
        for A, B in np.ndindex(2, 2)
    }
    surprise = ("and C is on" in second) - sigmoid(from_a - c)
    B += [(joint[1, 0] + joint[1, 1]) / sum(joint.values()), joint[1, 1] / (joint[0, 1] + joint[1, 1])]
    return A + B + [from_a + rate * surprise, c - rate * surprise], np.concatenate(
        [np.ravel(table) for table in printed]
    )


@pytest.mark.parametrize(
    "series, options",
    [("1", {}), ("1-4u", {"units": 4}), ("1-pm", {"spins": True}), ("1-4u-pm", {"units": 4, "spins": True})],
)
def test_every_key_against_a_calculation_from_its_printed_problem(series, options):
    count = 10 if options else 40
    files, seen, rows = sheets(count, 1, **options), set(), set()
    for k in range(1, count + 1):
        problems, keys = (
            [files[f"{folder}/{series}-{k:03}{end}.html"] for end in ("", "-B")] for folder in ("problems", "keys")
        )
        answers, tables = worked(*problems)
        assert [float(x) for x in re.findall(rb"<b>([-\d.]+)</b>", b"".join(keys))] == pytest.approx(answers, abs=6e-5)
        assert [float(x) for x in re.findall(rb"<td>([-\d.]+)<", keys[0])] == pytest.approx(tables, abs=6e-5)
        assert (
            keys[0].count(b"<td>global<") == 1
            and b"<td>local<" in keys[0]
            and not re.search(rb"<b>[-\d]", b"".join(problems))
        )
        seen.add(tuple(answers))
        rows |= set(re.findall(rb"row of S\d+", problems[0]))
    assert len(seen) == count and len(rows) == 1  # so the row that is named is no clue to the minima


def test_the_seed_decides_the_problems():
    few, more, other = sheets(3, 1), sheets(5, 1), sheets(3, 2) | sheets(3, 1, 4) | sheets(3, 1, spins=True)
    assert few == sheets(3, 1) and few["keys/1-003-B.html"] == more["keys/1-003-B.html"] and not set(few) & set(other)


@pytest.mark.parametrize("options", [["--count", "0"], ["--count", "5000"], ["--seed", "-1"], ["--units", "5"]])
def test_a_bad_option_is_refused_before_anything_is_written(tmp_path, capsys, options):
    with pytest.raises(SystemExit):
        main(["problems", str(tmp_path), *options])
    assert options[0][2:] + " is" in capsys.readouterr().err and not list(tmp_path.iterdir())


@pytest.mark.slow
@pytest.mark.parametrize("units", [3, 4])
def test_every_printed_page_of_a_key_has_its_number(page, units):
    from pypdf import PdfReader

    name = f"1{'-4u' * (units == 4)}"
    page.set_content(sheets(2, 1, units)[f"keys/{name}-all-2.html"].decode())
    found = [re.findall(r"Key P(\S+),", p.extract_text()) for p in PdfReader(io.BytesIO(page.pdf(format="A4"))).pages]
    assert len(found) >= 4 and found == [[f"{name}-001"]] * (len(found) // 2) + [[f"{name}-002"]] * (len(found) // 2)


@pytest.fixture(scope="module")
def right():
    """The blank responses, filled in with the right answers."""
    files = sheets(3, 5, spins=True)
    headings, *rows = csv.reader(files["responses-5-pm-3.csv"].decode("utf-8-sig").splitlines())
    assert [row[1:] for row in rows] == [[""] * 23] * 3
    answers = [worked(*(files[f"problems/5-pm-00{k}{end}.html"] for end in ("", "-B")))[0] for k in (1, 2, 3)]
    names = ["José Müller", '=HYPERLINK("x")', "O'Neil, Ann"]
    return [headings, *([row[0], name, *(f"{x:.3f}" for x in found)] for row, name, found in zip(rows, names, answers))]


def marks(tmp_path, rows, encoding="utf-8", delimiter=","):
    """The marks for these rows, and whether the command found a fault."""
    with (tmp_path / "in.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    try:
        faulty = bool(main(["mark", str(tmp_path / "in.csv")]))
    except SystemExit as stop:
        faulty = stop.code
    written = sorted(tmp_path.glob("in-marks*.csv"), key=lambda path: len(path.name))
    lines = written[-1].read_text("utf-8-sig" if "utf" in encoding else encoding).splitlines() if written else []
    return list(csv.DictReader(lines, delimiter=";" if delimiter == ";" else ",")), faulty


def changed(rows, **cells):
    rows = [list(row) for row in rows]
    for name, cell in cells.items():
        rows[1][rows[0].index(name)] = cell
    return rows


@pytest.mark.parametrize(
    "encoding, delimiter", [("utf-8-sig", ","), ("cp1252", ";"), ("utf-8", "\t"), ("gb18030", ",")]
)
def test_right_answers_get_full_marks_as_excel_saves_them(tmp_path, right, encoding, delimiter):
    name = "王小明" if encoding == "gb18030" else "José Müller"
    rows = [[cell.replace(".", ",") if delimiter == ";" else cell for cell in row] for row in changed(right, name=name)]
    found, faulty = marks(tmp_path, [["Week 3"], [], *rows, [""] * 24], encoding, delimiter)
    assert not faulty and [row["total (of 22)"] for row in found] == ["22"] * 3
    assert [row["name"] for row in found] == [name, '\'=HYPERLINK("x")', "O'Neil, Ann"]


def test_a_forms_export_of_one_sheet(tmp_path, right):
    rows = [["9:00", *row[11:1:-1], row[0].lower()] for row in right]
    rows[0] = ["Timestamp", *(f"{name}: the answer" for name in rows[0][1:-1]), "Problem number"]
    found, faulty = marks(tmp_path, rows)
    assert not faulty and found[0]["total (of 10)"] == "10" and found[0]["Timestamp"] == "9:00"


def test_wrong_and_empty_answers_earn_nothing(tmp_path, right):
    rows = changed(right, A1a="99", B1b="", B1c=" ")
    rows[3][2:] = [""] * 22
    (first, _, absent), faulty = marks(tmp_path, rows)
    assert [first[name] for name in ("A1 (of 2)", "B1 (of 3)", "total (of 22)")] == ["1", "1", "19"] and not faulty
    assert (absent["total (of 22)"], absent["notes"]) == ("", "no answers")


@pytest.mark.parametrize("form", ["{n}/1000", "= {n} / 1000", "{p}%", "'{x}", " {x}\u00a0", "{n}E-3"])
def test_an_answer_in_another_form(tmp_path, right, form):
    x = right[1][2]
    cell = form.format(x=x, n=round(1000 * float(x)), p=round(100 * float(x), 1)).replace("-", "−")
    assert marks(tmp_path, changed(right, A1a=cell))[0][0]["total (of 22)"] == "22"


@pytest.mark.parametrize(
    "given, exact, passes",
    [
        (0.237, 0.23698, 1),
        (0.236, 0.237, 1),
        (0.24, 0.237, 1),
        (0.23, 0.237, 0),
        (0.2, 0.237, 0),
        (0.239, 0.237, 0),
        (0, 0.004, 0),
        (0.04, 0.043, 0),
        (-0.237, 0.237, 0),
    ],
)
def test_sensible_rounding(given, exact, passes):
    assert is_right(given, exact) == passes


@pytest.mark.parametrize(
    "cells, said",
    [
        ({"A2b": "3-Jan"}, "cannot read A2b, '3-Jan'"),
        ({"A2b": "03/01"}, "cannot read A2b"),
        ({"A2b": "46026"}, "cannot read A2b"),
        ({"A2b": "__import__('os')"}, "cannot read A2b"),
        ({"A2b": "1 1/2"}, "cannot read A2b"),
        ({"problem": "Jan-07"}, "'Jan-07' is not a problem's number"),
    ],
)
def test_what_cannot_be_read_is_named_and_not_scored(tmp_path, capsys, right, cells, said):
    (first, second, _), faulty = marks(tmp_path, changed(right, **cells))
    assert faulty == 1 and f"row 2: {said}" in capsys.readouterr().err and said in first["notes"]
    assert first["A2 (of 2)"] == first["total (of 22)"] == "" and second["total (of 22)"] == "22"


def test_a_shifted_row_and_a_repeated_problem_are_named(tmp_path, capsys, right):
    found, _ = marks(tmp_path, [right[0], [*right[1][:3], "5", *right[1][3:]], right[2], right[2]])
    assert [row["total (of 22)"] for row in found] == ["", "22", "22"]
    assert re.search("row 2: it has a cell with no heading.*\nrow 4: row 3 has the same", capsys.readouterr().err)


@pytest.mark.parametrize(
    "edit, cause",
    [
        (lambda rows: rows[1:], "no row of headings"),
        (lambda rows: [row[:-1] for row in rows], "no column for B6b"),
        (lambda rows: [row + row[-1:] for row in rows], "2 columns for B6b"),
        (lambda rows: rows[:1], "no answers have been filled in"),
    ],
)
def test_a_file_that_cannot_be_marked(tmp_path, capsys, right, edit, cause):
    assert marks(tmp_path, edit(right)) == ([], 2) and cause in capsys.readouterr().err


def test_marking_again_overwrites_nothing(tmp_path, right):
    for rows in (right, right, changed(right, A1a="99")):
        marks(tmp_path, rows)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in-marks-2.csv", "in-marks.csv", "in.csv"]
    assert ",21," in (tmp_path / "in-marks-2.csv").read_text("utf-8") and ",21," not in (
        tmp_path / "in-marks.csv"
    ).read_text("utf-8")


def test_a_workbook(tmp_path, capsys, right):
    book = Workbook()
    for k, row in enumerate(changed(right, A5a="0")):
        book.active.append([row[0], "name", *(map(float, row[2:]) if k else row[2:])])
    book.active["K2"] = datetime.date(2027, 1, 3)  # what Excel makes of 1/3
    book.active["C3"] = f"={right[2][2]}/1"  # with no value saved
    book.save(tmp_path / "in.xlsx")
    with pytest.raises(SystemExit):
        main(["mark", str(tmp_path / "in.xlsx")])
    said = capsys.readouterr()
    assert (tmp_path / "in-marks.csv").read_text("utf-8").count(",22,") == 2
    assert "2 of 3 rows have a total" in said.out and "row 2: cannot read A5a, '2027-01-03" in said.err
