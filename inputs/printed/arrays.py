"""Arrays in brackets. The brackets say where each row ends, so they are never read as a console's table."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise

from metrics.limits import MOST_CLASSES

from .candidate import MatrixCandidate, left_over
from .lines import Cell, cells_in, is_value

MOST_BRACKETS = 20_000
LONGEST_INTERRUPTION = 400
_ROW = re.compile(r"\[([^\[\]]*+)\]")
_ITEM = re.compile(r"[^\s,]+")
# Earth Engine's console numbers the rows in place of the outer brackets.
_OPENING = re.compile(r"(?:\[\s*(?:array\()?|\b0: ?)$")
_CLOSING = re.compile(r"[\s,)]*\]")
_BETWEEN_ROWS = re.compile(r"[\s,)]*+(?:\.\.\.[\s,]*+|\d{1,4}: ?|array\()?")
_MATLAB = re.compile(r"\[([\d\s,.]++;[^\[\]]++)\]|\A\s*+(\d++(?:,\d++)++(?:;\d++(?:,\d++)++)++)\s*\Z")


def arrays(text: str) -> Iterator[MatrixCandidate]:
    """NumPy, PyTorch and TensorFlow arrays, Python lists, Earth Engine's lists and MATLAB literals, of any shape."""
    for run in _runs(text):
        cells = [cells_in(text, *row.span(1), _ITEM) for row in run[: MOST_CLASSES + 1]]
        gaps = [text[left.end() : right.start()] for left, right in pairwise(run)]
        found = MatrixCandidate(cells, "a NumPy-style array", run[0].start(), run[-1].end(), is_array=True)
        if stray := next((gap for gap in gaps if not _BETWEEN_ROWS.fullmatch(gap)), ""):
            found = replace(found, problem=left_over(stray.strip(", \n")))
        if _are_mostly_values(cells):
            yield found
    for literal in _MATLAB.finditer(text):
        rows = cells_in(text, *literal.span(literal.lastindex or 0), re.compile(r"[^;]+"))[: MOST_CLASSES + 1]
        cells = [cells_in(text, row.start, row.end, _ITEM) for row in rows if row.strip()]
        if _are_mostly_values(cells) and max(map(len, cells)) > 1:
            yield MatrixCandidate(cells, "an array", *literal.span())


def _are_mostly_values(cells: list[list[Cell]]) -> bool:
    sample = [cell for row in cells[:30] for cell in row[:30]]
    return len(cells) > 1 and 2 * sum(map(is_value, sample)) > len(sample)


def _runs(text: str) -> Iterator[list[re.Match[str]]]:
    """Rows that follow each other. Once an outer bracket has opened, they go on until it closes."""
    run: list[re.Match[str]] = []
    is_open = False
    for row in islice(_ROW.finditer(text), MOST_BRACKETS):
        opens = bool(_OPENING.search(text, max(row.start() - 40, 0), row.start()))
        if run:
            gap = text[run[-1].end() : row.start()]
            is_inside = is_open and len(gap) < LONGEST_INTERRUPTION and not _CLOSING.match(gap)
            if opens or not (is_inside or _BETWEEN_ROWS.fullmatch(gap)):
                yield run
                run = []
        if not run:
            is_open = opens
        run.append(row)
    if run:
        yield run
