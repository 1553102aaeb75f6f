"""Makes a square matrix of a table whose rows and columns may differ in their names, order or number."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from metrics.limits import MOST_CLASSES
from metrics.notice import Notice
from metrics.words import listed, quoted

from ..text import natural_order
from .candidate import MatrixCandidate
from .lines import Cell, cell_at
from .names import Pairing, is_short_for

_ZERO = cell_at("0")


def readings(found: MatrixCandidate, pairing: Pairing) -> list[MatrixCandidate]:
    """The cells with columns matched to rows by name. Names that lack a partner on both sides may be a question."""
    rows = pairing.rows.names
    columns = pairing.columns.names
    by_name = _squared(found, rows, columns)
    if found.problem or not (pairing.rowless and pairing.columnless):
        return [by_name]
    misspelt = dict(zip(pairing.rowless, pairing.columnless, strict=False))
    matched = [misspelt.get(name, name) for name in columns]
    unpaired = list(product(pairing.rowless[:30], pairing.columnless[:30]))
    alike = [(one, other) for one, other in unpaired if is_short_for(one, other) or is_short_for(other, one)]
    if matched != list(rows) and not alike and pairing.shared:
        return [by_name]
    if alike and matched != list(rows):
        matched = [dict(alike).get(name, name) for name in columns]
    by_place = _squared(found, rows, matched)
    if not pairing.shared and all(map(is_short_for, columns, rows)):
        notice = Notice("matched_by_place", "The columns’ names are short for the rows’, so they were paired in order.")
        return [replace(by_place, notices=[*found.notices, notice])]
    doubt = (
        f"No column is named like the row {listed(map(quoted, pairing.columnless), 4, 'or')}, "
        f"and no row like the column {listed(map(quoted, pairing.rowless), 4, 'or')}."
    )
    other = replace(by_name, title="They are different classes")
    if not pairing.shared and len(rows) == len(columns) == 2:
        other = replace(_squared(found, rows, rows[::-1]), title="They are the same classes, in reverse order")
    return [replace(by_place, title="They are the same classes", doubt=doubt), replace(other, doubt=doubt)]


def _squared(found: MatrixCandidate, rows: Sequence[str], columns: Sequence[str]) -> MatrixCandidate:
    """A class missing from one side gets zeros there. PyCM lists 1 and 1.0 apart, and they are added up."""
    labels = list(dict.fromkeys([*rows, *columns]))
    if labels == list(rows) == list(columns) or len(labels) > MOST_CLASSES:
        return replace(found, labels=labels)
    if len(labels) > len(set(rows)):
        labels.sort(key=natural_order)
    cells: dict[tuple[str, str], Cell] = {}
    for row, line in zip(rows, found.cells, strict=True):
        for column, cell in zip(columns, line, strict=True):
            cells[row, column] = _added(cells[row, column], cell) if (row, column) in cells else cell
    return replace(
        found, labels=labels, cells=[[cells.get((row, column), _ZERO) for column in labels] for row in labels]
    )


def _added(first: Cell, second: Cell) -> Cell:
    for cell in (first, second):
        if not (cell.isdecimal() and len(cell) < 16):
            return cell
    larger = max(first, second, key=int)
    return cell_at(str(int(first) + int(second)), larger.start, larger.end)
