"""The named columns of a sheet, without its title, blank rows and footer."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from metrics.errors import InputError
from metrics.expression import Flags, Integers
from metrics.limits import LONGEST_LABEL, PREAMBLE_ROWS, check_extent
from metrics.notice import Alternative, Notice
from metrics.words import listed, quoted

from ..files.sheet import Sheet
from ..left_out import NAMED_LINES, lines_notice, rows_notice, shown_row
from ..numbers import has_fractional_part, is_number, read_number
from ..roles import roles_of
from ..text import MISSING_WORDS, clean, find_named, label_key
from .footer import KEEP, find_footer, subtotals
from .header import find_header

SAMPLE_ROWS = 300
_RULE = re.compile(r"[-:=+\s]{2,}|")


@dataclass(frozen=True, eq=False)
class Column:
    """`field` is the parameter to blame for a bad value. `row_numbers` is the first row's number, or all of them."""

    name: str
    values: pa.ChunkedArray
    row_numbers: int | Integers
    field: str
    separator: str = ""

    def place(self, index: int) -> str:
        """As in "Row 3 of column “score”"."""
        return f"Row {self.row_number(index):,} of column {quoted(self.name)}"

    def row_number(self, index: int) -> int:
        return self.row_numbers + index if isinstance(self.row_numbers, int) else int(self.row_numbers[index])

    def text(self, index: int) -> str:
        return clean(self.values[index].as_py())

    @cached_property
    def sample(self) -> list[str]:
        """Values from both ends, since files are often sorted by class."""
        half, count = SAMPLE_ROWS // 2, len(self.values)
        texts = self.values.slice(0, half).to_pylist() + self.values.slice(max(half, count - half)).to_pylist()
        return [text for text in map(str.strip, texts) if text and text.casefold() not in MISSING_WORDS]

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(label_key(clean(text)) for text in set(self.sample))

    @cached_property
    def is_numeric(self) -> bool:
        return bool(self.sample) and sum(map(is_number, self.sample)) > len(self.sample) / 2

    @cached_property
    def is_fractional(self) -> bool:
        return self.is_numeric and any(map(has_fractional_part, self.sample))

    @cached_property
    def typical_size(self) -> float:
        """The median size of its numbers, roughly: enough to tell a prediction from a feature."""
        numbers = (read_number(text) for text in self.sample)
        return float(np.median([abs(float(number)) for number in numbers if number is not None] or [0]))

    @property
    def roles(self) -> frozenset[str]:
        return roles_of(self.name)


@dataclass
class Table:
    columns: list[Column]
    has_header: bool
    notices: list[Notice] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.columns[0].values)

    def find(self, name: str) -> Column | None:
        return find_named(self.columns, name)

    @property
    def listing(self) -> str:
        return listed((quoted(column.name) for column in self.columns), 12)


def read_table(
    sheet: Sheet, source_field: str, wanted: Collection[str] = (), *, header: int = -1, footer: str = ""
) -> Table:
    """`wanted` holds column names that the user gave, which help to find the heading row.

    `header` is that row's number, 0 for none, or negative to look for it. `footer` is as `find_footer` takes it.
    """
    head = sheet.rows(0, PREAMBLE_ROWS + 100)
    if not any(map(any, head)):
        raise InputError(
            source_field, "No rows of data were found. Put a heading row first, and one row for each case below it."
        )
    top, has_header = _heading_row(sheet, head, wanted, header)
    start = top + has_header
    if has_header and start < len(head) and all(map(_RULE.fullmatch, head[start])):
        start += 1
    used = [index for index in range(len(head[0])) if any(row[index] for row in head[top:])]
    headings = [head[top][index] for index in used] if has_header else []
    names = _names(headings or [""] * len(used), has_header)
    end, below = find_footer(sheet, start, len(used), footer)
    if sheet.overlong_row and sheet.first_row + top <= sheet.overlong_row < sheet.first_row + end:
        raise InputError(
            source_field,
            f"Row {sheet.overlong_row:,} has more cells than the other rows. "
            "If a value holds the separator, put it in quotation marks.",
        )
    cells = sheet.cells.select(used).slice(start, end - start)
    row_numbers: int | Integers = sheet.first_row + start
    totals = [] if footer == KEEP else subtotals(cells, sheet.separator)
    is_case, among = _cases_among(cells, headings, sheet.first_row + start, totals)
    if not is_case.all():
        cells = cells.filter(is_case)
        row_numbers = np.flatnonzero(is_case) + row_numbers
    if not cells.num_rows:
        raise InputError(
            source_field,
            f"Only a heading row was found ({listed(map(quoted, names))}). Add one row for each case below it.",
        )
    check_extent(source_field, cells.num_rows, with_preamble=False)
    columns = [
        Column(name, values, row_numbers, source_field, sheet.separator)
        for name, values in zip(names, cells.columns, strict=True)
    ]
    return Table(columns, has_header, [*sheet.notices, *_top_notices(sheet, head, top, has_header), *among, *below])


def _names(headings: Sequence[str], has_header: bool) -> list[str]:
    names: dict[str, None] = {}
    for number, heading in enumerate(headings, 1):
        base = (
            clean(heading).strip("'\"*`").removeprefix("# ")[:LONGEST_LABEL]
            or f"{'Unnamed' if has_header else 'Column'} {number}"
        )
        names[f"{base} ({number})" if base in names else base] = None
    return list(names)


def _heading_row(sheet: Sheet, head: list[list[str]], wanted: Collection[str], read_options: int) -> tuple[int, bool]:
    if sheet.is_from_lists:
        return 0, True
    if read_options < 0:
        return find_header(head, wanted)
    if not read_options:
        return next(index for index, row in enumerate(head) if any(row)), False
    index = read_options - sheet.first_row
    if not 0 <= index < len(head) or not any(head[index]):
        raise InputError(
            "header", f"Row {read_options:,} is empty, so it cannot hold the headings. Choose another row."
        )
    return index, True


def _top_notices(sheet: Sheet, head: list[list[str]], top: int, has_header: bool) -> list[Notice]:
    notices = []
    if titles := [index for index in range(top) if any(head[index])]:
        wide = [sheet.first_row + index for index in titles if sum(map(bool, head[index])) > 1]
        others = [Alternative(f"Row {number} holds the headings", {"header": str(number)}) for number in wide[-1:]]
        lines = [shown_row(head[index]) for index in titles]
        notices.append(lines_notice("title_ignored", lines, "above the table", *others))
    if not has_header:
        other = Alternative("It holds the headings", {"header": str(sheet.first_row + top)})
        notices.append(Notice("no_header", "No heading row was found, so the first row was read as data.", (other,)))
    return notices


def _cases_among(
    cells: pa.Table, headings: Sequence[str], first_row: int, totals: Sequence[int]
) -> tuple[Flags, list[Notice]]:
    """Not blank rows, totals, or the heading row repeated where files were joined."""
    is_case = ~_rows_equal_to(cells, [""] * cells.num_columns)
    notices = []
    if not all(is_number(text) or not text for text in headings):
        repeats = np.flatnonzero(_rows_equal_to(cells, headings))
        is_case[repeats] = False
        if len(repeats):
            numbers = (repeats[:NAMED_LINES] + first_row).tolist()
            notices.append(rows_notice("headings_repeated", numbers, len(repeats), "repeating the headings"))
    if totals:
        is_case[list(totals)] = False
        use = Alternative("Use them as cases", {"footer": KEEP})
        notices.append(
            rows_notice("totals_ignored", [first_row + row for row in totals], len(totals), "of totals", use)
        )
    return is_case, notices


def _rows_equal_to(cells: pa.Table, texts: Sequence[str]) -> Flags:
    matches = None
    for column, text in reversed(list(zip(cells.columns, texts, strict=True))):
        equal = pc.equal(column, text)
        matches = equal if matches is None else pc.and_(matches, equal)
        if not pc.any(matches).as_py():
            return np.zeros(cells.num_rows, dtype=bool)
    return np.asarray(matches, dtype=bool)
