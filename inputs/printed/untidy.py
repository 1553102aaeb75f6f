"""The last resort: a table with a bad or blank cell, a column of notes, or its names on the right."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile

from .found import Found, is_value
from .headings import bare, name_key
from .lines import Lines
from .orientation import Surroundings, rows_role

HEADING_LINES, NAME_COLUMNS = 10, 3


def untidy_tables(lines: Lines) -> Iterator[Found]:
    """Cells are taken by their names alone, so that a bad one is reported by its row and column."""
    if _is_square_with_blanks(filled := [line for line in lines if any(line)]):
        yield Found(filled, "a block of numbers")
    for index, heads in enumerate(lines[:HEADING_LINES]):
        rows = list(takewhile(any, lines[index + 1 :]))
        if 2 <= len(rows) < len(heads) and all(len(row) == len(heads) for row in rows):
            places = dict.fromkeys([*range(len(heads))[:NAME_COLUMNS], len(heads) - 1])
            yield from filter(None, (_named_in(place, heads, rows) for place in places))


def _is_square_with_blanks(rows: Lines) -> bool:
    """A spreadsheet range with nothing typed for zero. Its diagonal is filled. A short row is refused later."""
    return (
        max(map(len, rows), default=0) == len(rows) > 1
        and all(len(row) <= place or row[place] for place, row in enumerate(rows))
        and all(is_value(cell) for row in rows for cell in row if cell)
    )


def _named_in(place: int, heads: list[str], rows: Lines) -> Found | None:
    labels = [bare(row[place]) for row in rows]
    keys = set(map(name_key, labels))
    columns = [index for index, head in enumerate(heads) if index != place and name_key(head) in keys]
    names = [bare(heads[index]) for index in columns]
    if is_value(heads[place]) or not all(labels):
        return None
    if not len(labels) == len(keys) == len(names) == len(set(map(name_key, names))):
        return None
    cells = [[row[index] for index in columns] for row in rows]
    others = set(range(len(heads))) - {place, *columns}
    if 2 * sum(is_value(cell) for row in cells for cell in row) <= len(rows) ** 2:
        return None
    # Other numbers may be a class without a row, which must not go missing.
    if any(is_value(row[index]) for row in rows for index in others):
        return None
    rows_are = rows_role(labels, names, Surroundings(heads[place], "", (), (), names))
    return Found(cells, "a table", labels, names, rows_are)
