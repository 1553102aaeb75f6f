"""A table that is to be printed, not computed from: every cell stays as it was typed, and no line is left out."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from metrics.errors import InputError, TooMuchError
from metrics.limits import LONGEST_OWN_CELL, LONGEST_OWN_TABLE, MOST_TABLE_COLUMNS, MOST_TABLE_ROWS
from metrics.words import quoted

from ..files.structured import parse_structured
from ..text import clean
from .grid import Rows
from .layouts.barred import barred_rows
from .layouts.columns import cut_at_gaps
from .layouts.flush_right import flush_right_as_tabs
from .layouts.records import rows_of_columns, table_columns
from .layouts.separated import rows_at
from .splitter import content_lines, lines_of, marked_grids

# A line that only draws the table.
_RULE = re.compile(r"(?=.*(?:[-=]{3}|[─━═]))[-=:+ \u2500-\u257f]++")


def pasted_rows(text: str, field: str) -> Rows:
    """The heading row and the rest, all equally long."""
    if len(text) > LONGEST_OWN_TABLE:
        raise TooMuchError(field, f"The table has over {LONGEST_OWN_TABLE:,} characters. Keep the rows you discuss.")
    if columns := table_columns(parse_structured(text)):
        return checked_rows(list(rows_of_columns(columns)), field)
    lines = lines_of(text)
    if grids := marked_grids(lines):
        numbered = [(at, [line]) for at, line in content_lines(lines, grids).items()]
        numbered += [(grid.span.start, row) for grid in grids for row in grid.rows]
        return checked_rows([row for _, row in sorted(numbered, key=lambda pair: pair[0])], field)
    lines = [line for line in lines if line.strip() and not _RULE.fullmatch(line.strip())]
    return checked_rows(_split(lines, field) if lines else [], field)


def checked_rows(cells: Sequence[Sequence[str]], field: str) -> Rows:
    rows = [row for row in ([clean(cell) for cell in row] for row in cells) if any(row)]
    if len(rows) < 2:
        raise InputError(field, "A table needs a row of headings and at least one row below it. Paste both.")
    if len(rows) - 1 > MOST_TABLE_ROWS:
        raise TooMuchError(field, f"The table has more than {MOST_TABLE_ROWS:,} rows. Keep those that you discuss.")
    used = sorted({index for row in rows for index, cell in enumerate(row) if cell})
    if len(used) > MOST_TABLE_COLUMNS:
        raise TooMuchError(field, f"The table has more than {MOST_TABLE_COLUMNS} columns. Keep those that you discuss.")
    if len(used) > 1 and not any(rows[0][used[0] + 1 :]):
        raise InputError(
            field,
            f"The first line, {quoted(' '.join(rows[0]).strip())}, does not give each column a heading. "
            "If it is the table’s title, move it to the title box.",
        )
    for row in rows:
        if any(row[len(rows[0]) :]):
            raise InputError(
                field,
                f"The row that starts with {quoted(next(filter(None, row)))} has more cells than there are headings. "
                "Put a cell that holds a comma in quotation marks, or paste the table from a spreadsheet.",
            )
        if len(longest := max(row, key=len)) > LONGEST_OWN_CELL:
            raise TooMuchError(
                field, f"The cell {quoted(longest)} has more than {LONGEST_OWN_CELL:,} characters. Shorten it."
            )
    return [[row[index] if index < len(row) else "" for index in used] for row in rows]


def _split(lines: list[str], field: str) -> Rows:
    """By the first separator that gives the most rows the same number of cells."""
    if "\t" in lines[0].rstrip():
        return _at("\t", lines)
    cuts = [barred_rows(lines), _at(";", lines), cut_at_gaps(lines), _at(",", lines), _at("\t", lines)]
    best = max(cuts, key=_evenness)
    if len(best[0]) > 1 or _evenness(best) > 0.5:
        return best
    if tabbed := flush_right_as_tabs("\n".join(lines)):
        return _at("\t", tabbed.split("\n"))
    header, *body = words = [line.split() for line in lines]
    if len(header) == 1 or not any(row[-1][-1].isdigit() for row in body):
        return [[line] for line in lines]
    if any(len(row) != len(header) for row in body):
        raise InputError(
            field, "Single spaces do not show where the columns part. Put a comma or two spaces between the cells."
        )
    return words


def _at(separator: str, lines: Sequence[str]) -> Rows:
    return list(rows_at(lines, separator).values())


def _evenness(rows: Rows) -> float:
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0) / len(rows)
