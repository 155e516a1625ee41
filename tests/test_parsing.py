"""Pasted text gives the network that was meant, or a message with the cause and the place."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boltzlab as bl
from boltzlab._support.parsing import read

from .oracles import networks

WEIGHTS = [
    "W = [0 0.1 -0.7; 0.1 0 0.4; -0.7 0.4 0];",
    "% my weights\nw=[0,.1,-.7;  % unit 1 [first]\n .1,0,.4;\n -.7,.4,0]; % done",
    "W = [0 0.1 ...\n -0.7\n0.1 0 0.4% second\n-0.7 0.4 0\n]",
    "W =\n\n         0    0.1000   -0.7000\n    0.1000         0    0.4000\n   -0.7000    0.4000         0\n",
    "```matlab\n[0 0.1 -0.7; 0.1 0 0.4; -0.7 0.4 0]\n```",
    "0 0.1 -0.7; 0.1 0 0.4; -0.7 0.4 0",
    ">> W\n\nW =\n\n 0 0.1 -0.7\n 0.1 0 0.4\n -0.7 0.4 0\n>> ",
    "0, 0.1, -0.7;\n0.1, 0, 0.4;\n-0.7, 0.4, 0",
    "weights = np.array([\n    [0, 0.1, -0.7],  # one\n    [0.1, 0, 0.4],\n    [-0.7, 0.4, 0],\n], dtype=np.float64)",
    "((0, 1e-1, -7e-1), (+0.1, 0, 2/5), (-0.7, 0.4, 0))",
    "[[ 0.   0.1 -0.7]\n [ 0.1  0.\n   0.4]\n [-0.7  0.4  0. ]]",
    "[0, 0.1, -0.7],\n[0.1, 0, 0.4],\n[-0.7, 0.4, 0]",
    "\ufeff0,0.1,-0.7\r\n\r\n0.1,0,0.4\r\n,,\r\n-0.7,0.4,0\r\n",
    "Homework 3 (3 units)\t\t\t\n\n\tv1\tv2\tv3\nv1\t0\t0.1\t-0.7\nv2\t0.1\t0\t0.4\nv3\t-0.7\t0.4\t0\n",
    "Table 1: weights\n,1,2,3\n1,0,0.1,-0.7\n2,0.1,0,0.4\n3,-0.7,0.4,0",
    "unit,1,2,3\n1,0,0.1,-0.7\n2,0.1,0,0.4\n3,-0.7,0.4,0",
    ",unit 1,unit 2,unit 3\nunit 1,0,0.1,-0.7\nunit 2,0.1,0,0.4\nunit 3,-0.7,0.4,0",
    '"","a","b","c"\n"a","0","0.1","-0.7"\n"b","0.1","0","0.4"\n"c","-0.7","0.4","0"',
    "     0    1    2\n0  0.0  0.1 -0.7\n1  0.1  0.0  0.4\n2 -0.7  0.4  0.0",
    "| | a | b | c |\n|---|---|---|---|\n| a | 0 | 0.1 | -0.7 |\n| b | 0.1 | 0 | 0.4 |\n| c | -0.7 | 0.4 | 0 |",
    "权值矩阵：\nＷ＝【０，０．１，－０．７；０。１，０，０．４；－０．７、０．４、０】；",
    "0\u00a00.1\u00a0−0.7\n0.1\u30000\u20090.4\n–0.7 0.4 0\u200b",
    "0\t0,1\t-0,7\n0,1\t0\t0,4\n-0,7\t0,4\t0",
    "0;0,1;-0,7\n0,1;0;0,4\n-0,7;0,4;0",
    r"$W = \begin{bmatrix} 0 & \frac{1}{10} & -0.7 \\ 0.1 & 0 & 0.4 \\ -0.7 & 0.4 & 0 \end{bmatrix}$.",
    "\\mathbf{W} = \\left(\\begin{array}{ccc}\n0 & .1 & -.7 \\\\\n.1 & 0 & .4 \\\\\n-.7 & .4 & 0\n\\end{array}\\right)",
    "W =\n⎛\n⎝\n0 0.1 −0.7\n0.1 0 0.4\n−0.7 0.4 0\n⎞\n⎠",
    "The synaptic weight matrix is given by\n[w_ij] =\n0 0.1 -0.7\n0.1 0 0.4\n-0.7 0.4 0\nwhere w_ij = w_ji",
    "import numpy as np\nself.w_mat = np.array([[0, 0.1, -0.7], [0.1, 0, 0.4], [-0.7, 0.4, 0]])",
    "i\\j\t1\t2\t3\n1\t0\t0.1\t-0.7\n2\t0.1\t0\t0.4\n3\t-0.7\t0.4\t0",
    "𝑤12 = 0.1, ω13 = -0.7, 𝑤23 = 0.4",
    "W = 3x3\n 0 0.1 -0.7\n 0.1 0 0.4\n -0.7 0.4 0",
    "   cloud  rain  sun\ncloud 0 0.1 -0.7\nrain 0.1 0 0.4\nsun -0.7 0.4 0",
    "cloud,light rain,sun\n0,0.1,-0.7\n0.1,0,0.4\n-0.7,0.4,0",
    "w12 = 0.1, w13 = −0.7, w23 = 0.4",
    "w₁₂=w₂₁=.1\nw_{1,3} = -.7\nW(3,2) = .4;",
    "The weights are w12 = 0.1, w13 = -0.7 and w23 = 0.4.",
    "权值为w12=w21=0.1，w13=w31=-0.7，w23=w32=0.4。",
]
THRESHOLDS = [
    "-0.9 -0.2 0.3",
    "theta = [-0.9, -0.2, 0.3]';",
    "[-0.9; -0.2; 0.3]",
    "[-0.9 -0.2\n  0.3]",
    "array([[-0.9], [-0.2], [ 0.3]])",
    "θ = (−0.9, −0.2, 0.3)",
    "threshold\n-0.9\n-0.2\n\n0.3",
    "θ1 = -0.9\nθ2 = -0.2\nθ3 = 0.3",
    "unit\ttheta\n1\t-0.9\n2\t-0.2\n3\t0.3",
    "1,2,3\n-0.9,-0.2,0.3",
    "thresholds: -0.9, -0.2, 0.3",
    "-0,9;-0,2;0,3",
    "θ1 = −0.9, θ₂ = −0.2, theta_3 = 0.3",
    "θ = (-0.9, -0.2, 0.3)^T.",
    "θ3 = 0.3, θ1 = -0.9, θ2 = -0.2",
    "The thresholds are -0.9, -0.2 and 0.3.",
    r"$\theta_1 = -0.9$, $\theta_2 = -0.2$ and $\theta_3 = 0.3$",
    "unit 1: -0.9\nunit 2: -0.2\nunit 3: 0.3",
    "theta1,theta2,theta3\n-0.9,-0.2,0.3",
    "0   -0.9\n1   -0.2\n2    0.3\ndtype: float64",
    "unit 1 2 3\nthreshold -0.9 -0.2 0.3",
    "阈值分别为-0.9、-0.2和0.3。",
    "The thresholds are -0.9, -0.2 and 0.3, respectively.",
    "[np.float64(-0.9), np.float64(-0.2), np.float64(0.3)]",
    "theta = 1×3\n -0.9 -0.2 0.3",
]


@pytest.mark.parametrize("text", WEIGHTS)
def test_weights_as_people_paste_them(text):
    assert bl.Network.parse(text, "0 0 0").weights.tolist() == bl.lecture.weights.tolist()


@pytest.mark.parametrize(
    "weights, thresholds, words",
    [
        ("0 1; 1 0", "b = [1 2]", "suggests biases"),
        ("0 1; 2 0", "0 0", "row 1, column 2 is 1 but row 2, column 1 is 2"),
    ],
)
def test_a_doubtful_network_is_refused(weights, thresholds, words):
    with pytest.raises(ValueError, match=words):
        bl.Network.parse(weights, thresholds)


@pytest.mark.parametrize("text", THRESHOLDS)
def test_thresholds_as_people_paste_them(text):
    assert bl.Network.parse(WEIGHTS[0], text).thresholds.tolist() == [-0.9, -0.2, 0.3]


@pytest.mark.parametrize(
    "text, size, words",
    [
        ("0 0,1\n0,1 0", None, "line 1: 0,1 could be one number with a decimal comma"),
        ("0,0,1\n0,1,0", None, "line 1: row 1 has 3 numbers"),
        ("0\t1,234\n1,234\t0", None, "line 1: the comma in 1,234 could mark decimals or thousands"),
        ("1,5\n2,5\n3,5", 3, "decimal commas"),
        ("0 1\n1 O", None, "line 2: cannot read 'O'"),
        ("a,0,#REF!\nb,1,0", None, "line 1: cannot read '#REF!'"),
        ("a,0,n/a\nb,1,0", None, "line 1: cannot read 'n/a'"),
        ("w12 = 1, w13 = 2", None, "between units 2 and 3 is missing"),
        ("O 1\n1 0", None, "line 1: cannot read 'O'"),
        ("0 1 1 0", None, "all 4 numbers are in one row"),
        ("0,,1\n0,0,0\n1,0,0", None, "line 1: an entry is empty"),
        ("[0 1; 1 0] / 10", None, "cannot read '/'"),
        ("0.1 * [0 1; 1 0]", None, "no arithmetic"),
        ("-[0 1; 1 0]", None, "line 1"),
        ("W =\n 1.0e+03 *\n 0 1\n 1 0", None, "line 2: cannot read '*'"),
        ("[0 1; 1 0", None, "never closed"),
        ("[1 - 2]", 2, "cannot read '-'"),
        ("[1, 2, ..., 9]", 4, "cannot read '...'"),
        ("10² 3", 2, "cannot read '10²'"),
        ("1 000", 2, "cannot read '000'"),
        ("50%\n50%", 2, "line 1: cannot read '50%'"),
        ("(0.9)\n(0.2)", 2, "cannot read '(0.9)'"),
        ("p2 1\np1 5", 2, "out of order"),
        ("1 2", 3, "found 2 numbers, but 3 are needed"),
        ("1/0", 1, "cannot read"),
        ("0.1:0.1:0.3", 3, "cannot read '0.1:0.1:0.3'"),
        ("2 [1; 2]", 3, "cannot read '2'"),
        ("p1 = 1, p2 = 2, p4 = 3", 3, "numbered 1, 2, 4"),
        ("[__import__('os').getpid()]", 1, "it"),
        ("  \n", None, "found no numbers"),
        ("0 " * 60_000, None, "the limit is 100,000"),
        ([[0]], None, "must be text"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_unclear_is_refused(text, size, words):
    with pytest.raises(ValueError, match=re.escape(words)):
        read(text, "it" if size else "weights", size)


MATRIX = "0 1 -2\n1 0 3\n-2 3 0"


@pytest.mark.parametrize(
    "weights, thresholds, token",
    [
        (f"W = 1/3\n[{MATRIX}]", "0 0 0", "1/3"),
        (f"W = \\frac{{1}}{{3}}\n{MATRIX}", "0 0 0", "1/3"),
        (f"3W = [{MATRIX}]", "0 0 0", "3W"),
        (f"W² = [{MATRIX}]", "0 0 0", "W²"),
        (f"W = -np.array(\n[{MATRIX}])", "0 0 0", "-"),
        (f"np.array([{MATRIX}], dtype=bool)", "0 0 0", "dtype"),
        (f"weights in tenths\n{MATRIX}", "0 0 0", "tenths"),
        (f"{MATRIX}\nall halved", "0 0 0", "all"),
        (f"minus_W = [{MATRIX}]", "0 0 0", "minus_W"),
        (f"Q = [{MATRIX}]", "0 0 0", "Q"),
        (f"W = 2×3\n{MATRIX}", "0 0 0", "2×3"),
        ("-W,a,b\na,0,1\nb,1,0", "0 0", "-W"),
        ("W = [O 1; 1 0]", "0 0", "O"),
        ("w12 = -w21 = 1", "0 0", "w12"),
        (MATRIX, "-θ = [1 2 3]", "-θ"),
        (MATRIX, "θ = 1/10\n1 2 3", "line 2"),
        (MATRIX, "negative thresholds: 1 2 3", "negative"),
        (MATRIX, "% mine\nb = [1 2 3]", "'b', which suggests biases"),
        (MATRIX, "# the biases\n1 2 3", "suggests biases"),
        (MATRIX, "b₁ = 1, b₂ = 2, b₃ = 3", "suggests biases"),
        (MATRIX, "h1,h2,h3\n1,2,3", "suggests biases"),
        (MATRIX, "b =\n\n 1\n 2\n 3", "suggests biases"),
        (MATRIX, "   h\n0  1\n1  2\n2  3", "suggests biases"),
        (MATRIX, "I\n1\n2\n3", "'I'"),
        (MATRIX, "C 3\nA 1\nB 2", "out of order"),
        ("\tB\tA\nB\t0\t1\nA\t1\t0", "A\t1\nB\t2", "before, they were B, A"),
        ("rain,sun\n0,1\n1,0", "sun,rain\n1,2", "out of order"),
        (MATRIX, "θ₃ 3\nθ₁ 1\nθ₂ 2", "out of order"),
    ],
)
def test_what_could_change_the_numbers_is_refused_by_name(weights, thresholds, token):
    with pytest.raises(ValueError, match=re.escape(token)):
        bl.Network.parse(weights, thresholds)


# repr tells -0 from 0. Where a number is the writer's own business: in a comment, or after a word such as Table.
ASIDES = r"[%#].*|(?:Homework|Table) ?[\d.]*|\|-[-|]*"


@pytest.mark.parametrize("text", WEIGHTS + THRESHOLDS)
def test_no_number_or_sign_that_is_put_anywhere_goes_unnoticed(text):
    kind = ("weights", None) if text in WEIGHTS else ("thresholds", 3)
    right, asides = read(text, *kind), [found.span() for found in re.finditer(ASIDES, text)]
    for at in range(len(text) + 1):
        if not any(start < at <= end for start, end in asides):
            for extra in ("7", " 7 ", "\n7\n", "1/7", "-", " - ", "\n-\n", "×"):
                try:
                    found = read(text[:at] + extra + text[at:], *kind)
                except ValueError:
                    continue
                assert repr(found) != repr(right), text[:at] + extra + text[at:]


@given(
    networks(largest=1e6, most=12),
    st.sampled_from([" ", ", ", ",", "\t", "\u00a0", "，"]),
    st.sampled_from([("", "\n", ""), ("x = [", ";\n", "];"), ("[", "; ", "]"), ("np.array([[", "],\n [", "]])")]),
    st.sampled_from(["", "My network\n\n", "% week 2\n"]),
    st.sampled_from("-−"),
)
def test_any_network_survives_any_layout(net, between, layout, title, minus):
    def written(rows):
        lines = [between.join(f"{x:.17g}" for x in row).replace("-", minus) for row in rows]
        return title + layout[0] + layout[1].join(lines) + layout[2]

    found = bl.Network.parse(written(net.weights), written([net.thresholds]))
    assert (found.weights == net.weights).all() and (found.thresholds == net.thresholds).all()


@given(networks(most=12), st.sampled_from([str, repr]))
def test_what_numpy_prints_is_read(net, show):
    found = bl.Network.parse(show(net.weights), show(net.thresholds))
    np.testing.assert_allclose(found.weights, net.weights, atol=1e-7)
    np.testing.assert_allclose(found.thresholds, net.thresholds, atol=1e-7)


@settings(max_examples=500)
@given(
    st.sampled_from([text for text in WEIGHTS if "12" not in text and "₁₂" not in text]),
    st.integers(0, 200),
    st.integers(0, 2),
    st.text("01.,;-e []()\n\t%x*/", max_size=2),
)
def test_one_slip_of_the_keys_is_never_read_as_another_network(text, at, lost, typed):
    """Each weight is written twice, so damage in one place must change nothing or be refused."""
    at %= len(text)
    try:
        found = bl.Network.parse(text[:at] + typed + text[at + lost :], "0 0 0")
    except ValueError:
        return
    assert found.weights.tolist() == bl.lecture.weights.tolist()


@settings(max_examples=500)
@given(st.text() | st.text('0123456789.,;-+e []{}()\n\t%#"=ab/|\x00', max_size=30), st.sampled_from([None, 1, 2, 3]))
def test_any_text_gives_the_right_shape_or_a_message(text, size):
    try:
        values = read(text, "it", size)
    except ValueError as error:
        assert str(error).startswith("it")
    else:
        assert np.shape(values) == ((size,) if size else (len(values),) * 2)


@pytest.mark.parametrize("piece", ["w12=", "w12 = ", "1", "0.", "-", "\t", " ", "\n", "1,"])
@pytest.mark.parametrize("before, after", [("", "x"), ("[1]", "!"), ("0 1\n", "\n1 0 0")])
def test_a_long_run_of_one_thing_is_refused(piece, before, after):
    with pytest.raises(ValueError, match="weights"):  # a pattern that backtracks would take minutes here
        read(before + piece * (99_000 // len(piece)) + after, "weights")
