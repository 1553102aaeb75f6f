"""The confusion matrix in the summary of a C5.0 or See5 model."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from metrics.limits import MOST_CLASSES

from ..printed.candidate import MatrixCandidate
from ..printed.lines import Cell, cell_at, cells_in
from ..roles import ACTUAL

# As in "   (a)   (b)    <-classified as", over a line of dashes.
_HEADING = re.compile(r"(?m)^((?:[ \t]*+\([a-z]{1,2}\))++)[ \t]++<-classified as *+\n[- \t]*+\n")
# As in "    61     9    (a): class stays".
_ROW = re.compile(r"([^\n(]*+)\([a-z]{1,2}\): class ([^\n]*\S)[ \t]*+\n?")


def c50_matrices(text: str) -> Iterator[MatrixCandidate]:
    """Zeros are left blank, so a count belongs to the letter that it ends under."""
    for heading in _HEADING.finditer(text) if "<-classified as" in text else ():
        letters = cells_in(text, *heading.span(1))
        rows: list[re.Match[str]] = []
        while len(rows) < MOST_CLASSES and (row := _ROW.match(text, (rows[-1] if rows else heading).end())):
            rows.append(row)
        if not rows:
            continue
        names = [cell_at(row[2], *row.span(2)) for row in rows]
        edges = [_column(text, heading.start(), letter) for letter in letters]
        cells = [_counts(text, row, edges) for row in rows]
        found = MatrixCandidate(cells, "C5.0’s matrix", heading.start(), rows[-1].end(2), names, ACTUAL, names=names)
        if not all(cells):
            problem = "C5.0 leaves its zeros blank, and these counts no longer stand under their letters."
            found = replace(found, problem=f"{problem} Paste it with its spacing, or type the counts.")
        yield found


def _column(text: str, line_start: int, cell: Cell) -> int:
    return len(text[line_start : cell.end].expandtabs())


def _counts(text: str, row: re.Match[str], edges: list[int]) -> list[Cell]:
    """Empty where a count stands under no letter."""
    printed = cells_in(text, *row.span(1))
    if len(printed) == len(edges):
        return printed
    by_edge = {_column(text, row.start(), cell): cell for cell in printed}
    return [by_edge.get(edge, cell_at("0")) for edge in edges] if by_edge.keys() <= set(edges) else []
