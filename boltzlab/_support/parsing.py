"""Reading numbers as people paste them. Nothing is evaluated, and what could mean two things is refused."""

import csv
import re
from typing import NamedTuple, NoReturn

MAX_CHARACTERS = 100_000

# Not Unicode's own normalisation, which would turn 10² into 102.
_PLAIN = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # full-width forms
    | dict.fromkeys(map(ord, "−–—‐‑‒﹣"), ord("-"))
    | dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], ord(" "))
    | dict.fromkeys([0xAD, *range(0x200B, 0x2010), 0x2060, 0xFEFF])  # invisible
    | str.maketrans("、【】。“”’", ',[].""\'')
)
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
# A quantifier followed by + never gives back what it has matched. Without that, long text can take minutes.
_DECIMAL = r"(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]+)?"
_NUMBER = re.compile(rf"([-+]?{_DECIMAL})(?:/({_DECIMAL}))?")
_DECIMAL_COMMA = re.compile(r"[-+]?[0-9]+,[0-9]+(?:[eE][-+]?[0-9]+)?")
_OPENING = re.compile(
    r"^[ \t]*+(?:[^\n=:\[({*]*+[=:][ \t]*+)?(?:[\w.]*(?:array|matrix|tensor)\(\s*)?(?=[\[({][\s\[({]*[-+.\d])", re.M
)
_CLOSING = re.compile(r"\s*+(?:,\s*+(?:dtype\s*+=\s*+)?[A-Za-z][\w.]*+\s*+)?\)?\s*+(?:\.?'|\.T|\^?[Tᵀ])?[\s;,.]*")


class Row(NamedTuple):
    """One row of cells, and the line of the text on which it begins."""

    line: int
    cells: list[str]


class _Unreadable(Exception):
    pass


def _refuse(line: int, cause: str) -> NoReturn:
    raise _Unreadable(f"line {line}: {cause}")


def _cleaned(text: str) -> str:
    """Plain punctuation and no comments, with every line still in its place."""
    lines = text.translate(_PLAIN).splitlines()
    for number, line in enumerate(lines, start=1):
        if percentage := re.match(r"[^%#]*?(?<![-.\d])([-.\d]++(?<=\d)%)\s*($|[-.\d,;\"\])])", line):
            _refuse(number, f"{percentage[1]} is a percentage: write it as a plain number, such as 0.5 for 50%")
        if line.lstrip().startswith(">>") and "=" not in line:  # MATLAB's prompt
            lines[number - 1] = ""
        if error := re.match(r"[^%#]*(#N/A|#[A-Z/0]+[!?])", line):
            _refuse(number, f"{error[1]} is a spreadsheet's error, where a number should be")
    return "\n".join(re.split("[%#]|```", line)[0].rstrip(" ") for line in lines)


def _split(line: int, text: str) -> list[str]:
    """The cells of a row that is separated by commas or by spaces."""
    text = text.strip().removesuffix(",")
    if (pair := re.search(r"[-+]?(?<!\d)\d++,\d+", text)) and re.search(r"[\d.]\s+[-+.\d]", text):
        _refuse(line, f"{pair[0]} could be one number with a decimal comma, or two: use decimal points")
    return re.split(r"\s*,\s*|\s+", text.strip()) if text else []


def _literal(text: str, start: int, flat: bool) -> list[Row]:
    """The rows of a MATLAB, Python or NumPy literal, whose first bracket is at `start`."""
    rows: list[Row] = []
    line, depth, row, begins = text.count("\n", 0, start) + 1, 0, "", 0
    nested = re.match(r".\s*[\[({]", text[start:]) is not None
    for token in re.finditer(r"(?<=[\d,; ])\.\.\.\n|[^\[\](){};\n.]+|.|\n", text[start:]):
        piece = token[0]
        if piece in "[](){};" or (piece == "\n" and not nested and not flat):
            rows += [Row(begins, _split(begins, row.lstrip(", \t\n")))] if row.strip(", \t\n") else []
            row, depth = "", depth + (piece in "[({") - (piece in "])}")
        else:
            begins = begins if row.strip(", \t\n") else line
            row += " " if piece.endswith("\n") else piece
        line += piece.count("\n")
        rest = text[start + token.end() :] if depth == 0 and piece in "])}" else None
        if rest is not None and not (piece == "]" and re.match(r"[\s,;]*\[", rest)):  # rows may each have brackets
            if not _CLOSING.fullmatch(rest):
                extra = rest.strip(";, \t\n").partition("\n")[0][:20]
                _refuse(line, f"cannot read {extra!r} after the closing bracket: give one array here, and no more")
            return rows
    _refuse(line, "a bracket is never closed")


def _sheet(text: str, flat: bool) -> list[Row]:
    """The rows of a spreadsheet, a CSV file, or numbers typed with spaces."""
    lines = [line.rstrip().removesuffix(";") for line in re.sub(r"[=:]", " ", text).split("\n")]
    numbered = [(k, line) for k, line in enumerate(lines, start=1) if line.strip()]
    body = "\n".join(line for _, line in numbered if re.search(r"\d", line))
    if not flat and ";" in body and "\n" not in body:  # MATLAB's rows, without the brackets
        return [Row(k, _split(k, part)) for k, line in numbered for part in line.split(";")]
    last = body.rpartition("\n")[2].strip()
    delimiter = next((mark for mark in "\t;|" if mark in last), "," if '"' in body else None)
    if delimiter is None:
        return [Row(k, _split(k, line)) for k, line in numbered]
    rows = [Row(k, [c.strip() for c in next(csv.reader([line], delimiter=delimiter))]) for k, line in numbered]
    points = any("." in cell and _NUMBER.fullmatch(cell) for row in rows for cell in row.cells)
    for row in rows:
        for k, cell in enumerate(row.cells):
            if _DECIMAL_COMMA.fullmatch(cell):
                if points or re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", cell):
                    _refuse(row.line, f"the comma in {cell} could mark decimals or thousands: use decimal points")
                row.cells[k] = cell.replace(",", ".")
            elif _NUMBER.fullmatch(cell.removesuffix(",")):
                row.cells[k] = cell.removesuffix(",")
    return rows


def _is_words(cell: str) -> bool:
    return re.match(r"\W*[^\W\d]", cell) is not None and cell.lower().strip("+-") not in ("nan", "inf")


def _in_order(line: int, labels: list[str]) -> None:
    numbers = [int(found[0]) for label in labels if (found := re.findall(r"[0-9]{1,9}", label))]
    if len(numbers) == len(labels) and numbers != sorted(numbers):
        _refuse(line, f"the labels {', '.join(labels[:8])} are out of order: list the first unit or state first")


def _unlabelled(rows: list[Row]) -> list[Row]:
    """Without the titles above, the notes below, and the words that label rows and columns."""
    trimmed = []
    for line, cells in rows:
        filled = [k for k, cell in enumerate(cells) if cell and not re.fullmatch("-{3,}", cell)]
        trimmed += [Row(line, cells[filled[0] : filled[-1] + 1])] if filled else []
    while trimmed and all(map(_is_words, trimmed[-1].cells)):
        trimmed.pop()
    while len(trimmed) > 1 and _is_words(trimmed[0].cells[0]):
        line, cells = trimmed[0]
        others = [cell for cell in cells if not _is_words(cell)]
        numbered = len(others) == len(cells) / 2 and _counts_up(others)  # unit 1, unit 2 ...
        if len(cells) == len(trimmed[-1].cells) and others and not numbered:
            break
        _in_order(line, [cell for cell in cells if _is_words(cell) and re.search(r"\d", cell)])
        trimmed.pop(0)
    labelled = [_is_words(row.cells[0]) for row in trimmed]
    if trimmed and all(labelled[1:]):
        _in_order(trimmed[0].line, [row.cells[0] for row in trimmed])
        return [Row(line, cells[label:]) for (line, cells), label in zip(trimmed, labelled)]
    corner = len(trimmed) > 1 and labelled[0] and _counts_up(trimmed[0].cells[1:])  # as in: unit, 1, 2, 3
    return [Row(line, cells[corner and k == 0 :]) for k, (line, cells) in enumerate(trimmed)]


def _counts_up(cells: list[str]) -> bool:
    """Whether the cells could be labels: 1, 2, 3 or 0, 1, 2 or 00, 01, 10, 11."""
    n = len(cells)
    bits = [f"{k:0{(n - 1).bit_length()}b}" for k in range(n)]
    return n > 1 and cells in ([str(k) for k in range(n)], [str(k + 1) for k in range(n)], bits)


def _value(line: int, cell: str) -> float:
    found = _NUMBER.fullmatch(cell)
    if not cell:
        _refuse(line, "an entry is empty: write 0 if that is what it means")
    if not found or re.match(r"[-+]?0\d", cell) or (found[2] and not float(found[2])):
        _refuse(line, f"cannot read {cell[:20]!r} as a number")
    return float(found[1]) / float(found[2] or 1)


def _rows(text: str, flat: bool) -> tuple[list[Row], bool]:
    """The rows, and whether they came from a sheet and so may still have numbers for labels."""
    text = _cleaned(text)
    opening = _OPENING.search(text)
    for line, above in enumerate(text[: opening.start() if opening else None].split("\n"), start=1):
        if re.search(r"[*×]\s*($|[\d\[(])", above) or (opening and above.strip() and not _is_words(above.strip())):
            _refuse(line, f"cannot read {above.strip()[:20]!r}: give the numbers themselves, with no arithmetic")
    return (_literal(text, opening.end(), flat), False) if opening else (_unlabelled(_sheet(text, flat)), True)


def _named(text: str) -> dict[str, tuple[int, float]] | None:
    """For text such as `w12 = w21 = 0.5, w13 = -1`, each subscript's line and value. Otherwise None."""
    text = _cleaned(text).translate(_SUBSCRIPTS)
    name = r"[^\W\d_]{1,20}_?[{(]?[0-9]{1,2}(?:,[0-9]{1,2})?[})]?"
    entry = rf"((?:{name}\s*+=\s*+)++)([-+]?{_DECIMAL}(?:/{_DECIMAL})?)(?![\w.])"
    if not re.fullmatch(rf"(?:[,; \t\n]*+{entry})++[,; \t\n]*+", text):
        return None
    found: dict[str, tuple[int, float]] = {}
    for match in re.finditer(entry, text):
        line = text.count("\n", 0, match.start()) + 1
        for subscript in re.findall(r"[0-9]+(?:,[0-9]+)?", match[1]):
            if subscript in found:
                _refuse(line, f"entry {subscript} is given twice")
            found[subscript] = line, _value(line, match[2])
    return found


def _matrix_of(named: dict[str, tuple[int, float]]) -> list[list[float]]:
    """A link that is named once runs both ways. Every link must be named, lest one was forgotten."""
    weights = {}
    for subscript, (line, value) in named.items():
        units = [int(unit) for unit in (subscript.split(",") if "," in subscript else subscript)]
        if len(units) != 2 or 0 in units:
            _refuse(line, f"a weight needs two units, counted from 1, as in w12: not {subscript}")
        weights[units[0], units[1]] = value
    units = list(range(1, max(map(max, weights)) + 1))
    weights = {(i, i): 0.0 for i in units} | {(j, i): w for (i, j), w in weights.items()} | weights
    if missing := [(i, j) for i in units for j in units if (i, j) not in weights]:
        _refuse(line, "the weight between units {} and {} is missing: give it, even if it is 0".format(*missing[0]))
    return [[weights[i, j] for j in units] for i in units]


def _matrix(text: str) -> list[list[float]]:
    if named := _named(text):
        return _matrix_of(named)
    rows, sheet = _rows(text, flat=False)
    if sheet and len(rows) > 1:
        if len(rows[0].cells) == len(rows) - 1 and _counts_up(rows[0].cells):
            rows = rows[1:]
        if all(len(row.cells) == len(rows) + 1 for row in rows) and _counts_up([row.cells[0] for row in rows]):
            rows = [Row(line, cells[1:]) for line, cells in rows]
    values = [[_value(line, cell) for cell in cells] for line, cells in rows]
    if len(rows) == 1 and len(values[0]) > 1:
        _refuse(rows[0].line, f"all {len(values[0])} numbers are in one row: end each row with ; or a new line")
    for k, (line, cells) in enumerate(rows, start=1):
        if len(cells) != len(rows):
            advice = ". If the commas are decimal commas, use points" if len(cells) > len(rows) and "," in text else ""
            _refuse(
                line,
                f"row {k} has {len(cells)} numbers, but a square matrix of {len(rows)} rows needs {len(rows)}{advice}",
            )
    return values


def _vector(text: str, size: int) -> list[float]:
    if (named := _named(text)) and len(named) == size and _counts_up(list(named)):
        return [value for _, value in named.values()]
    rows, sheet = _rows(text, flat=True)
    # A bare "1,5" above "2,5" may be decimal commas, so numbers count as labels only where that cannot be.
    down = sheet and len(rows) == size and not re.search(r"^[ \t]*+\d++,\d++\s*?$", _cleaned(text), re.M)
    down = down and all(len(row.cells) == 2 for row in rows) and _counts_up([row.cells[0] for row in rows])
    across = sheet and len(rows) == 2 and len(rows[0].cells) == size and _counts_up(rows[0].cells)
    if down != across:
        rows = [Row(line, cells[1:]) for line, cells in rows] if down else rows[1:]
    values = [_value(line, cell) for line, cells in rows for cell in cells]
    advice = ". If the commas are decimal commas, use points" if re.search(r"\d,\d", text) else ""
    if len(rows) > 1 and (wide := next((row for row in rows if len(row.cells) > 1), None)):
        _refuse(wide.line, f"expected one row or one column of {size} numbers{advice}")
    if values and len(values) != size:
        _refuse(rows[0].line, f"found {len(values)} numbers, but {size} are needed{advice}")
    return values


def read(text: str, name: str, size: int | None = None) -> list:
    """A square matrix from pasted text or, if `size` is given, a list of that many numbers."""
    if not isinstance(text, str):
        raise ValueError(f"{name} must be text, in quotes, and not a {type(text).__name__}")
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"{name} has {len(text):,} characters: the limit is {MAX_CHARACTERS:,}")
    if name == "thresholds" and (bias := re.search(r"(?i)\bbias|偏置|^\W*b_?\d*\s*=", text.translate(_PLAIN))):
        raise ValueError(
            f"thresholds: {bias[0].strip()!r} suggests biases, which are added where thresholds are subtracted. "
            "If they are, change their signs. Then remove the label"
        )
    try:
        values = _matrix(text) if size is None else _vector(text, size)
    except (_Unreadable, csv.Error) as error:
        raise ValueError(f"{name}, {error}") from None
    if not values:
        raise ValueError(f"{name}: found no numbers")
    return values
