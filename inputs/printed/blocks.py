"""Squares of numbers that no heading line names by the names of their rows."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from metrics.notice import Notice

from ..roles import PREDICTED, is_never_a_class, names_only, split_role
from .candidate import MatrixCandidate, passed_over
from .lines import Cell, Line, is_value, joined
from .margins import adds_up, is_total, value_of
from .names import Pairing, Side, bare, pair, without_roles
from .orientation import Surroundings, rows_role
from .rows import resembles_row
from .squaring import readings

MOST_WORDS_BESIDE = 4
_MATLAB_COLUMNS = re.compile(r"Columns? (\d+)(?: through \d+)?")
_NOT_A_CLASS = re.compile(
    r"[:=(]|matri|confusion|result|test|train|valid|precision|recall|support|accuracy|loss", re.IGNORECASE
)
_MESSAGE = re.compile(r"(?:ing|[.,!…])$|^[>#]")
_NAMES_AS_COUNTS = (
    "The first row and the first column look like the classes’ names, but they do not quite match. "
    "Check the heading row for a stray space or tab, or remove the names."
)


def blocks(lines: Sequence[Line], *, is_spaced: bool) -> list[MatrixCandidate]:
    return [*_named_rows(lines, is_spaced), *_bare(lines, is_spaced)]


def with_matlab_columns_joined(lines: Sequence[Line]) -> list[Line]:
    """MATLAB prints a wide matrix a few columns at a time."""
    kept: list[Line] = []
    first_row = 0
    next_row = None
    for line in lines:
        if piece := _MATLAB_COLUMNS.fullmatch(line.text if line.filled[:1] in (["Columns"], ["Column"]) else ""):
            first_row = len(kept) if piece[1] == "1" else first_row
            next_row = first_row
        elif next_row is not None and next_row < len(kept) and line.tail:
            kept[next_row] = replace(kept[next_row], cells=kept[next_row].cells + line.cells)
            next_row += 1
        elif next_row is None or line.filled:
            kept.append(line)
            next_row = len(kept) if next_row is not None and line.tail else None
    return kept


def _is_numbers(line: Line, is_spaced: bool) -> bool:
    """Whether it is a row of counts, of which one may be mistyped."""
    words = [cell for cell in line.filled if not is_value(cell)]
    if len(line.cells) < 2 or len(words) > 1 or len(words) == len(line.filled):
        return False
    return not words or len(line.filled) > 2 or not is_spaced or any(map(str.isdigit, words[0]))


def _bare(lines: Sequence[Line], is_spaced: bool) -> Iterator[MatrixCandidate]:
    """A run of rows that is not square may go on after a stray line."""
    groups = groupby(range(len(lines)), key=lambda index: _is_numbers(lines[index], is_spaced))
    runs = [list(run) for is_numbers, run in groups if is_numbers]
    while runs:
        run = runs.pop(0)
        while runs and len(run) < len(lines[run[0]].filled) and runs[0][0] - run[-1] <= 2:
            run += runs.pop(0)
        cells = _without_margin([lines[index].cells for index in run])
        if all(row[0] and not is_value(row[0]) for row in cells[1:]) and len(cells) > 1:
            continue
        heads = lines[run[0] - 1].filled if run[0] else []
        if len(cells) == len(cells[0]) + 1 and _are_column_numbers(cells):
            heads, *cells = cells
        if len(cells) < 2 or len(cells) not in map(len, cells):
            continue
        is_indexed = [row[0] for row in cells] == [str(number) for number in range(len(cells))]
        is_frame = len(heads) == len(cells) > 2 and (is_indexed or names_only("count", heads[-1]))
        if is_frame and any(map(_names_a_column, heads)):
            continue
        strays = [lines[index].text for index in sorted(set(range(run[0], run[-1])) - set(run)) if lines[index].filled]
        found = MatrixCandidate(
            cells, "a block of numbers", cells[0][0].start, lines[run[-1]].end, notices=passed_over(strays)
        )
        if _begins_with_its_names(cells):
            found = replace(found, problem=_NAMES_AS_COUNTS)
        is_headed = len(set(heads)) == len(heads) == len(cells) and _could_be_classes(heads)
        if is_headed and (not is_spaced or not any(map(_MESSAGE.search, heads))):
            side = _classes(heads)
            rows_are = rows_role(Pairing(Side([]), side), Surroundings())
            yield _named(replace(found, rows_are=rows_are), side.names, heads)
        else:
            yield from _with_and_without_totals(found)


def _begins_with_its_names(cells: Sequence[Sequence[Cell]]) -> bool:
    """Whether the first row repeats the first column below it, as numbered classes do, but for one that is split."""
    names = [row[0] for row in cells[1:] if row]
    heads = iter(cells[0][:-1])
    shared = set(names) & set(cells[0])
    is_in_order = all(name in heads for name in names[:-1] if name in shared)
    is_rising = list(map(value_of, names)) == sorted(set(map(value_of, names)))
    return len(shared) >= max(len(names) - 1, 4) and is_in_order and is_rising


def _names_a_column(heading: str) -> bool:
    """As "Actual" does over a data frame of cases or pairs."""
    return is_never_a_class(heading) or (names_only(PREDICTED, heading) and split_role(heading)[0] is None)


def _without_margin(rows: list[list[Cell]]) -> list[list[Cell]]:
    """Without empty columns around the range. Other empty cells are zeros, if the rows are then square."""
    filled = [[cell for cell in row if cell] for row in rows]
    if all(len(row) == len(rows) for row in filled):
        return filled
    used = [place for row in rows for place, cell in enumerate(row) if cell]
    return [row[min(used) : max(used) + 1] for row in rows]


def _are_column_numbers(cells: Sequence[Sequence[Cell]]) -> bool:
    """pandas heads its columns 0, 1, 2. Rows that hold only those values are predictions instead."""
    numbers = [str(number) for number in range(len(cells[0]))]
    return list(cells[0]) == numbers and any(set(row) - set(numbers) for row in cells)


def _named_rows(lines: Sequence[Line], is_spaced: bool) -> Iterator[MatrixCandidate]:
    def width_of(index: int) -> int:
        line = lines[index]
        return line.tail if 0 < len(line.filled) - line.tail <= (MOST_WORDS_BESIDE if is_spaced else 1) else 0

    for width, group in groupby(range(len(lines)), key=width_of):
        run = list(group)
        if width < 2 or len(run) != width:
            continue
        names = [joined(lines[index].filled[:-width]) for index in run]
        around = [*lines[max(run[0] - 1, 0) : run[0]], *lines[run[-1] + 1 : run[-1] + 2]]
        is_part = any(resembles_row(line, width) and line.tail != len(line.filled) for line in around)
        if len(set(names)) < width or not _could_be_classes(names) or is_part:
            continue
        found = MatrixCandidate(
            [lines[index].filled[-width:] for index in run], "a table", names[0].start, lines[run[-1]].end
        )
        above = lines[run[0] - 1].filled if run[0] else []
        heads = above[-width:]
        if len(set(heads)) == width and _could_be_classes(heads):
            pairing = pair(names, heads)
            if not pairing.shared:
                pairing = Pairing(_classes(names), _classes(heads))
            rows_are = rows_role(pairing, Surroundings(" ".join(above[:-width])))
            found = _named(replace(found, rows_are=rows_are), pairing.rows.names, [*names, *heads])
            size = len(found.cells)
            yield from readings(found, Pairing(Side(found.labels), Side(pairing.columns.names[:size])))
        elif is_spaced or len(above) < 2:
            side = _classes(names)
            yield _named(replace(found, rows_are=side.role), side.names, names)


def _classes(names: Sequence[str]) -> Side:
    plain = Side(list(map(bare, names)))
    side = without_roles(plain.names)
    return side if all(new != old for new, old in zip(side.names, plain.names, strict=True)) else plain


def _could_be_classes(names: Sequence[str]) -> bool:
    return not any(map(_NOT_A_CLASS.search, _classes(names).names))


def _named(found: MatrixCandidate, labels: Sequence[str], names: Sequence[Cell]) -> MatrixCandidate:
    if is_total(labels[-1]):
        found = next(_with_and_without_totals(found))
    return replace(found, kind="a table", labels=labels[: len(found.cells)], names=names)


def _with_and_without_totals(found: MatrixCandidate) -> Iterator[MatrixCandidate]:
    """A block whose last row and column add up the rest is offered without them first, and then whole."""
    cells = found.cells
    is_square = len(cells) > 2 and all(len(row) == len(cells) for row in cells)
    if (
        is_square
        and value_of(cells[-1][-1])
        and all(adds_up(line[:-1], line[-1]) for line in (*cells, *zip(*cells, strict=True)))
    ):
        message = "The last row and column, which are totals: checked against the counts and left out."
        yield replace(
            found,
            cells=[row[:-1] for row in cells[:-1]],
            title="Without the last row and column",
            checked=[*cells[-1], *(row[-1] for row in cells[:-1])],
            notices=[*found.notices, Notice("margins_dropped", message)],
        )
        found = replace(found, title="With the last row and column as a class")
    yield found
