"""Whether a sheet holds responses, a tally or means."""

from __future__ import annotations

from enum import Enum

from inputs.files.sheet import Sheet
from metrics.errors import InputError
from metrics.limits import MOST_TABLE_ROWS

from .means import find_means
from .scales import Stated
from .sheet import ResponseSheet, open_sheet, open_turned
from .statements import StatementTable, rows_of
from .tally import find_tally


class Layout(Enum):
    RESPONSES = "responses"
    TALLY = "a tally"
    MEANS = "a table of means"


# Tables of statements are read cell by cell, so a larger sheet can only be responses.
_MOST_CELLS = 60_000


def find_layout(
    sheet: Sheet, field: str, stated: Stated, header: int = -1
) -> tuple[Layout, StatementTable | ResponseSheet]:
    """`header` is the heading row's number, 0 for none, or negative to look for it."""
    is_small = sheet.cells.num_rows <= MOST_TABLE_ROWS and sheet.cells.num_rows * sheet.cells.num_columns <= _MOST_CELLS
    rows = [row for row in rows_of(sheet, MOST_TABLE_ROWS) if row.number >= header] if is_small and header else []
    if rows:
        found: tuple[Layout, StatementTable | ResponseSheet] | None = None
        if tally := find_tally(rows, stated, field):
            found = Layout.TALLY, tally
        elif means := find_means(rows, field):
            found = Layout.MEANS, means
        elif turned := open_turned(rows, field, stated):
            found = Layout.RESPONSES, turned
        if found and sheet.overlong_row:
            raise InputError(
                field,
                f"Row {sheet.overlong_row:,} has more cells than the other rows. "
                "If a statement holds the separator, put it in quotation marks.",
            )
        if found:
            return found
    return Layout.RESPONSES, open_sheet(sheet, field, stated, header)
