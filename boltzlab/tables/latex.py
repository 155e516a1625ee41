"""Cells of text as a LaTeX tabular that pdflatex compiles."""

import re
import unicodedata

_SIGNS = "le ge ne approx infty langle rangle sum surd partial in propto"
_SPECIAL = (
    {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {c: "\\" + c for c in "&%$#_{}"}
    | {c: f"{{{c}}}" for c in "[*"}  # at the start of a row, these would belong to the \\ before it
    | {c: f"${math}$" for c, math in zip("<>|−ᵀ", ["<", ">", "|", "-", "^T"])}
    | {c: f"$\\{name}$" for c, name in zip("≤≥≠≈∞⟨⟩∑√∂∈∝", _SIGNS.split())}
    | {chr(ord("₀") + k): f"$_{k}$" for k in range(10)}
    | {c: f"$^{k}$" for k, c in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")}
    | {
        c: f"$\\{unicodedata.name(c).split()[-1].lower().replace('lamda', 'lambda')}$"
        for c in "αβγδεζηθικλμνξπρστυφχψω"
    }
    | {c: f"$\\{unicodedata.name(c).split()[-1].title().replace('Lamda', 'Lambda')}$" for c in "ΓΔΘΛΞΠΣΥΦΨΩ"}
    | dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο\n", "ABEZHIKMNOPTXo "))
)


def _cell(text: str) -> str:
    if re.fullmatch(r"-[\d.,]+", text):
        return f"${text}$"
    return text.translate(str.maketrans(_SPECIAL))


def tabular(title: str, cells: list[list[str]]) -> str:
    """The cells, headings first."""
    head, *body = [" & ".join(map(_cell, row)) + r" \\" for row in cells]
    columns = len(cells[0]) - 1
    lines = [rf"\begin{{tabular}}{{l|{'r' * columns}}}", head, r"\hline", *body, r"\end{tabular}"]
    if columns > 6:
        lines = [r"\resizebox{\linewidth}{!}{%", *lines, "}"]
    return "\n".join([f"% {' '.join(title.split())}", *lines, ""])
