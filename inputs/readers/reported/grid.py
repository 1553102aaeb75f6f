"""A table of text, and the tables in a run of rows."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from metrics.notice import Notice

from .cells import is_empty, is_figure, is_whole, plain
from .wording import is_metric, statistic_named

Rows: TypeAlias = list[list[str]]


@dataclass(frozen=True)
class Grid:
    """A row is as long as the headings, unless it has cells too many. `title` and `split` say whose figures they are.

    The rows of a "report" or a "detector" are classes. Those of "lines" were gathered from printed lines or JSON.
    `caption` is the line that gave the title.
    """

    headings: list[str]
    rows: Rows
    title: str = ""
    split: str = ""
    kind: Literal["table", "report", "detector", "lines"] = "table"
    caption: str = ""
    notices: tuple[Notice, ...] = ()

    def column(self, index: int) -> list[str]:
        return [row[index] for row in self.rows]

    def is_numeric(self, index: int) -> bool:
        """Half of its cells will do under a metric's name, so that a bad cell is named and not passed over."""
        cells = [cell for cell in self.column(index) if not is_empty(cell)]
        figures = sum(map(is_figure, cells))
        return figures > 0 and (2 * figures > len(cells) or is_metric(self.headings[index]))


@dataclass(frozen=True)
class Block:
    """A table that stands on the lines from `start` up to `end`. `left_out` are those of them that it does not use."""

    grid: Grid
    start: int
    end: int
    left_out: Sequence[str] = field(default=())


def blocks_in(cells: Iterable[Sequence[str]]) -> list[Block]:
    """Each heading row with the rows under it. Titles and notes belong to no block."""
    rows = [[plain(cell) for cell in row] for row in cells]
    filled = [index for index, row in enumerate(rows) if any(row)]
    blocks = []
    at = 0
    while at < len(filled):
        top = filled[at]
        headings, depth = _headings([rows[index] for index in filled[at : at + 4]])
        if not headings:
            at += 1
            continue
        end = _end(rows, filled, at + depth, rows[top] if depth else headings)
        body = [rows[index] for index in filled[at + depth : end] if not depth or rows[index] != rows[top]]
        blocks.append(Block(rectangle(headings, body), top, filled[end - 1] + 1))
        at = end
    return blocks


def rectangle(headings: Sequence[str], body: Rows) -> Grid:
    """Without the columns that are blank from top to bottom."""
    width = len(headings)
    if width > 1 and headings[0] and all(len(row) == width + 1 and row[-1] and is_whole(row[0]) for row in body):
        # R writes no heading over its row numbers.
        return rectangle(["", *headings], body)
    padded = [[*row, *[""] * (width - len(row))] for row in body]
    used = [index for index in range(width) if headings[index] or any(row[index] for row in padded)]
    rows = [[*(row[index] for index in used), *filter(None, row[width:])] for row in padded]
    return Grid([headings[index] for index in used], rows)


def _filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def _has_figures(row: Sequence[str]) -> bool:
    return _filled(row) > 1 and any(map(is_figure, row))


def _headings(rows: Rows) -> tuple[list[str], int]:
    """The headings that these rows start with, if any, and the number of rows that they take."""
    first, *below = rows
    if _filled(first) == 2 and all(is_metric(row[0]) and is_figure("".join(row[1:])) for row in rows[:2]):
        return ["Metric", "Value"], 0
    if not below or len(first) < 2 or (_filled(first) < 2 and (first[0] or _filled(below[0]) > 3)):
        return [], 0
    if any(is_figure(cell) and not is_whole(cell) for cell in first) and (
        is_metric(first[0]) or not is_metric(below[0][0])
    ):
        return [], 0
    if all(is_figure(cell) for cell in first if cell) and first[0]:
        return [], 0
    headings, depth = first, 1
    if _is_second_level(first, below[0]):
        headings, depth = _two_levels(first, below[0]), 2
    under = rows[depth:]
    # pandas gives the names of its index a row of their own.
    if under and not any(map(is_figure, under[0])) and not any(map(all, zip(headings, under[0], strict=False))):
        headings = [heading or name for heading, name in zip(headings, [*under[0], *headings], strict=False)]
        depth += 1
        under = under[1:]
    is_title = bool(under) and not _has_figures(under[0]) and sum(map(is_metric, under[0])) > 0
    is_title = is_title or (bool(under) and not any(map(is_metric, headings)) and _is_heading_like(under[0]))
    return (headings, depth) if any(map(_has_figures, under)) and not is_title else ([], 0)


def _is_heading_like(row: Sequence[str]) -> bool:
    return sum(not is_empty(cell) for cell in row) > 1 and not _has_figures(row)


def _is_second_level(first: Sequence[str], second: Sequence[str]) -> bool:
    """Mean and SD under each metric, or the metrics under each set."""
    if any(map(is_figure, second)):
        return False
    if sum(bool(statistic_named(cell)) for cell in second) > 1 and any(map(is_metric, first)):
        return True
    metrics = [cell for cell in second if is_metric(cell)]
    return len(set(metrics)) < len(metrics) and _filled(first) > 1


def _two_levels(first: Sequence[str], second: Sequence[str]) -> list[str]:
    headings, above = [], ""
    for upper, lower in zip([*first, *[""] * (len(second) - len(first))], [*second, *[""] * len(first)], strict=False):
        above = upper or (above if lower else "")
        headings.append(f"{above} {lower}".strip())
    return headings


def _end(rows: Rows, filled: Sequence[int], start: int, headings: Sequence[str]) -> int:
    """The place in `filled` after the last row of a table whose body begins at `start`."""
    end = start
    for at in range(start, len(filled)):
        row = rows[filled[at]]
        is_apart = at > start and (filled[at] > filled[at - 1] + 1 or _filled(rows[filled[at - 1]]) < 2)
        if row == headings and at > end:
            break
        if row != headings and _is_heading_like(row) and (is_apart or any(map(is_metric, row[1:]))):
            break
        if _filled(row) > 1:
            end = at + 1
    return max(end, start + 1)
