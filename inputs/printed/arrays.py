"""Matrices without a heading that names their classes: arrays in brackets, and bare blocks of numbers."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import accumulate, groupby

from ..roles import split_role
from .found import Found, is_value
from .lines import Lines
from .margins import without_unlabelled_totals

_NESTED = re.compile(r"\[\s*((?:\[[^\[\]]*\][\s,]*(?:\.\.\.[\s,]*)?){2,})\]")
_ROW = re.compile(r"\[([^\[\]]*)\]")
_MATLAB_LITERAL = re.compile(r"(?m)\[([\d\s,.;]+)\]|\A\s*(\d+(?:,\d+)+(?:;\d+(?:,\d+)+)+)\s*\Z")
_NUMPY_SCALAR = re.compile(r"(?:np\.\w+|tensor)\(([^()\[\]]*)\)")
_MATLAB_COLUMNS = re.compile(r"(?m)^[ \t]*Columns? \d+(?: through \d+)?[ \t]*$")
_NOT_CLASS_NAMES = re.compile(
    r"[:=(]|matri|confusion|result|test|train|valid|precision|recall|support|accuracy|loss", re.IGNORECASE
)


def in_brackets(text: str) -> Iterator[Found]:
    """NumPy, PyTorch and TensorFlow arrays, Python lists and MATLAB literals. They may be ragged."""
    for found in _NESTED.finditer(_NUMPY_SCALAR.sub(r"\1", text)):
        rows = [row.replace(",", " ").split() for row in _ROW.findall(found[1])]
        if all(row and all(is_value(cell) or cell in ("...", "nan") for cell in row) for row in rows):
            yield Found(rows, "a NumPy-style array", is_array=True)
    for found in _MATLAB_LITERAL.finditer(text):
        rows = [row.replace(",", " ").split() for row in (found[1] or found[2]).strip("; \n").split(";")]
        if len(rows) > 1:
            yield Found(rows, "an array")


def with_matlab_columns_joined(text: str) -> str:
    """MATLAB prints a wide matrix a few columns at a time."""
    before, *chunks = _MATLAB_COLUMNS.split(text, maxsplit=200)
    if len(chunks) < 2:
        return text
    blocks = [chunk.strip("\n").split("\n\n")[0].split("\n") for chunk in chunks]
    return before + "\n".join(" ".join(parts) for parts in zip(*blocks, strict=False))


def in_blocks(lines: Lines, whole_cells: bool) -> Iterator[Found]:
    """Square runs of numbers, perhaps with names along just one side."""
    rows = [[cell for cell in line if cell] for line in lines]
    runs = [(width, list(run)) for width, run in groupby(rows, key=lambda row: _width(row, whole_cells))]
    for (width, run), end in zip(runs, accumulate(len(run) for _, run in runs), strict=True):
        if width < 2:
            continue
        cells, sides = [row[-width:] for row in run], [" ".join(row[:-width]) for row in run]
        above = rows[end - len(run) - 1] if end > len(run) else []
        if len(run) == width + 1 and not any(sides) and _are_column_numbers(cells):
            above, cells, sides = cells[0], cells[1:], sides[1:]
        if len(cells) != width or (
            any(sides) and (len(set(sides)) < width or any(map(_NOT_CLASS_NAMES.search, [*sides, *above[-width:]])))
        ):
            continue
        names = (
            sides
            if all(sides)
            else above
            if len(set(above)) == len(above) == width and not any(map(_NOT_CLASS_NAMES.search, above))
            else None
        )
        if names is None:
            yield from without_unlabelled_totals(Found(cells, "a block of numbers"))
            continue
        roles, labels = zip(*map(split_role, names), strict=True)
        role = roles[0] if len(set(roles)) == 1 else None
        is_actual = (role == "actual") == all(sides)
        names = list(labels) if role else names
        yield Found(cells, "a table", names, names, role and ("actual" if is_actual else "predicted"))


def _width(row: list[str], whole_cells: bool) -> int:
    """How many numbers the line ends with; 0 if there is more than a name before them."""
    width = next((count for count, cell in enumerate(reversed(row)) if not is_value(cell)), len(row))
    return width if len(row) - width <= (1 if whole_cells else 4) else 0


def _are_column_numbers(cells: list[list[str]]) -> bool:
    """pandas heads its columns 0, 1, 2. Rows that hold only those values are predictions instead."""
    return cells[0] == [str(number) for number in range(len(cells[0]))] and any(
        set(row) - set(cells[0]) for row in cells
    )
