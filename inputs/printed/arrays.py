"""Matrices without a heading that names their classes: arrays in brackets, and bare blocks of numbers."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import accumulate, groupby

from ..roles import split_role
from .found import Found, is_value, run_at_end
from .headings import is_summary, name_key
from .lines import Lines
from .margins import without_unlabelled_totals
from .orientation import Surroundings, role_of_all, rows_role

_NESTED = re.compile(r"\[\s*+((?:\[[^\[\]]*+\][\s,]*+(?:\.\.\.[\s,]*+)?){2,5000}+)\]")
_ROW = re.compile(r"\[([^\[\]]*)\]")
_MATLAB_LITERAL = re.compile(r"(?m)\[([\d\s,.;]++)\]|\A\s*+(\d++(?:,\d++)++(?:;\d++(?:,\d++)++)++)\s*\Z")
_MATLAB_COLUMNS = re.compile(r"(?m)^[ \t]*+Columns? \d+(?: through \d+)?[ \t]*$")
_NOT_CLASS_NAMES = re.compile(
    r"[:=(]|matri|confusion|result|test|train|valid|precision|recall|support|accuracy|loss", re.IGNORECASE
)


def in_brackets(text: str) -> Iterator[Found]:
    """NumPy, PyTorch and TensorFlow arrays, Python lists and MATLAB literals. They may be ragged."""
    for found in _NESTED.finditer(text):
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
        if len(cells) != width:
            continue
        if any(sides) and (len(set(sides)) < width or not _could_be_classes([*sides, *above[-width:]])):
            continue
        if all(sides):
            yield _with_row_names(cells, sides, above)
        elif len(set(above)) == len(above) == width and _could_be_classes(above):
            yield _named(cells, above, rows_role([], above, Surroundings("", "", [], [])))
        else:
            yield from without_unlabelled_totals(Found(cells, "a block of numbers"))


def _could_be_classes(names: list[str]) -> bool:
    return not any(_NOT_CLASS_NAMES.search(split_role(name)[1]) for name in names)


def _with_row_names(cells: list[list[str]], names: list[str], above: list[str]) -> Found:
    """The columns have no names, or other ones than the rows, such as abbreviations."""
    corner, heads = above[: -len(names)], above[-len(names) :]
    found = _named(cells, names, rows_role(names, heads, Surroundings(" ".join(corner), "", [], [])))
    found.matched_by_place = len(heads) == len(names) and list(map(name_key, heads)) != list(map(name_key, names))
    return found


def _named(cells: list[list[str]], names: list[str], rows_are: str | None) -> Found:
    found = Found(cells, "a table", rows_are=rows_are)
    if is_summary(names[-1]):
        found = next(without_unlabelled_totals(found))
    names = names[: len(found.cells)]
    found.row_labels = found.column_labels = [split_role(name)[1] for name in names] if role_of_all(names) else names
    return found


def _width(row: list[str], whole_cells: bool) -> int:
    """How many numbers the line ends with; 0 if there is more than a name before them."""
    width = run_at_end(row, is_value)
    return width if len(row) - width <= (1 if whole_cells else 4) else 0


def _are_column_numbers(cells: list[list[str]]) -> bool:
    """pandas heads its columns 0, 1, 2. Rows that hold only those values are predictions instead."""
    return cells[0] == [str(number) for number in range(len(cells[0]))] and any(
        set(row) - set(cells[0]) for row in cells
    )
