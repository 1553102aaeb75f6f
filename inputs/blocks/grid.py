"""A table's cells as text, whatever layout they came from, and the tables in a run of rows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property
from itertools import zip_longest
from typing import TypeAlias

from .cells import DOTS, is_empty, is_figure, is_whole, names_metric

Rows: TypeAlias = list[list[str]]


class Layout(StrEnum):
    SEPARATED = auto()
    ALIGNED = auto()
    # Markdown, and the boxes that tabulate, rich and databases draw.
    BARRED = auto()
    LATEX = auto()
    HTML = auto()
    JSON = auto()
    SHEET = auto()
    # A name and a value on each line, without headings.
    PAIRS = auto()


@dataclass(frozen=True)
class Grid:
    """`rows` are the cells as they stood, heading rows and notes among the rows included, without blank rows.

    `lines` has the number of each row's line, from 1. `span` has the indices of all its lines, rules included.
    `title` is one that the layout itself gives, as LaTeX's caption.
    """

    rows: Rows
    lines: Sequence[int] = ()
    layout: Layout = Layout.SHEET
    span: range = range(0)
    title: str = ""
    separator: str = ""
    # pandas wrapped it, and the rest is missing.
    lacks_columns: bool = False

    @property
    def headings(self) -> list[str]:
        """One for each column, two levels joined as in "Test F1". It is empty if the first row is like the others."""
        return self._heading[0]

    @cached_property
    def body(self) -> Rows:
        """The rows under the headings, padded to their width. A row with cells too many keeps them."""
        width = len(self.headings) or max(map(len, self.rows), default=0)
        return [
            [*row[:width], *[""] * (width - len(row)), *filter(None, row[width:])] for row in self.rows[self.depth :]
        ]

    @property
    def body_lines(self) -> Sequence[int]:
        return self.lines[self.depth :]

    @property
    def depth(self) -> int:
        """How many rows the headings take."""
        return self._heading[1]

    @property
    def is_cut(self) -> bool:
        """Whether rows or columns were left out of the printout."""
        return self.lacks_columns or any(not DOTS.isdisjoint(row) for row in self.rows)

    def column(self, index: int) -> list[str]:
        return [row[index] for row in self.body]

    @cached_property
    def _heading(self) -> tuple[list[str], int]:
        if self.layout is Layout.PAIRS or len(self.rows) < 2 or not _may_head(self.rows[0], self.rows[1]):
            return [], 0
        headings, depth = self.rows[0], 1
        if len(self.rows) > 2 and _is_second_level(headings, self.rows[1]) and any(map(has_figures, self.rows[2:4])):
            headings, depth = _two_levels(headings, self.rows[1]), 2
        if len(self.rows) > depth + 1 and _names_the_index(headings, self.rows[depth]):
            headings = [heading or name for heading, name in zip_longest(headings, self.rows[depth], fillvalue="")]
            depth += 1
        width = len(headings)
        if headings[0] and all(len(row) == width + 1 and row[-1] and is_whole(row[0]) for row in self.rows[depth:]):
            # R writes no heading over its row numbers.
            headings = ["", *headings]
        return headings, depth


def filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def has_figures(row: Sequence[str]) -> bool:
    return filled(row) > 1 and any(map(is_figure, row))


def grids_among(run: Grid) -> Iterator[Grid]:
    """Each table in a run of rows. Titles above a table and notes below it are in none."""
    start = 0
    while start < len(run.rows):
        end = start if _is_title(run.rows[start : start + 3]) else _end(run, start)
        if end > start + 1:
            span = range(run.lines[start] - 1, run.lines[end - 1])
            rows = _without_blank_columns(run.rows[start:end])
            yield replace(run, rows=rows, lines=run.lines[start:end], span=span)
        start = max(end, start + 1)


def _is_title(rows: Rows) -> bool:
    first, *below = rows
    if not below:
        return True
    if filled(first) < 2:
        # pandas heads a lone column, and leaves the corner above its index blank.
        return bool(first[0]) or filled(below[0]) not in (2, 3) or not has_figures(below[0]) or not below[0][0]
    is_above_headings = _is_heading_like(below[0]) and filled(below[0]) > filled(first) + (not first[0])
    return is_above_headings and not _is_second_level(first, below[0])


def _end(run: Grid, start: int) -> int:
    """The index after the last row. Blank lines and notes end a table only where another heading row follows."""
    rows = run.rows
    end = start + 1
    is_of_figures = has_figures(rows[start])
    for at in range(start + 1, len(rows)):
        row = rows[at]
        is_apart = run.lines[at] > run.lines[at - 1] + 1 or filled(rows[at - 1]) < 2
        if is_of_figures and row == rows[start] and (is_apart or _is_heading_like(row)):
            break
        if is_of_figures and _is_heading_like(row) and (is_apart or any(map(names_metric, row[1:]))):
            break
        if is_apart and end == start + 1 and _is_heading_like(row) and has_figures(rows[min(at + 1, len(rows) - 1)]):
            break
        if filled(row) > 1:
            end = at + 1
            is_of_figures = is_of_figures or has_figures(row)
    return end


def _without_blank_columns(rows: Rows) -> Rows:
    used = sorted({index for row in rows for index, cell in enumerate(row) if cell})
    if len(used) == max(map(len, rows)):
        return rows
    return [[row[index] for index in used if index < len(row)] for row in rows]


def _is_heading_like(row: Sequence[str]) -> bool:
    return not has_figures(row) and sum(not is_empty(cell) and cell not in DOTS for cell in row) > 1


def _may_head(first: Sequence[str], second: Sequence[str]) -> bool:
    """Numbers head columns as years, folds and classes do: in order, or above numbers of another kind."""
    figures = [cell for cell in first[1:] if is_figure(cell)]
    if not figures or not first[0]:
        return not is_figure(first[0]) or not any(map(is_figure, second))
    if is_figure(first[0]) or not all(map(is_whole, figures)):
        return len(figures) < len(first) / 2 and not is_figure(first[0]) and all(map(is_figure, second[1:]))
    numbers = [int(float(cell)) for cell in figures]
    is_counting = len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    return is_counting or any(
        is_figure(below) and not is_figure(cell) for cell, below in zip(first, second, strict=False)
    )


def _is_second_level(first: Sequence[str], second: Sequence[str]) -> bool:
    """Mean and SD under each metric, or the metrics under each set."""
    if any(map(is_figure, second)) or filled(first) < 2:
        return False
    lower = list(filter(None, second))
    upper = list(filter(None, first))
    has_spans = len(set(upper)) < len(second) - (not first[0])
    has_repeats = len(set(lower)) < len(lower) or len(set(upper)) < len(upper)
    return has_spans and len(lower) > 1 and (has_repeats or (bool(first[0]) and not second[0]))


def _two_levels(first: Sequence[str], second: Sequence[str]) -> list[str]:
    headings, above = [], ""
    for upper, lower in zip_longest(first, second, fillvalue=""):
        above = upper or (above if lower else "")
        headings.append(lower if above == lower else f"{above} {lower}".strip())
    return headings


def _names_the_index(headings: Sequence[str], row: Sequence[str]) -> bool:
    """pandas gives the names of its index a row of their own."""
    return not any(map(is_figure, row)) and not any(
        heading and cell for heading, cell in zip(headings, row, strict=False)
    )
