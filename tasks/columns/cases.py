"""What a table of cases plainly holds, by its headings and its values together. Tasks recognise their data by it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import pyarrow as pa

from inputs.blocks.lists import as_columns
from inputs.blocks.table import Column, Table, read_table
from inputs.files.sheet import Sheet
from inputs.files.source import Source
from inputs.roles import is_doubtful
from inputs.text import clean
from metrics.errors import InputError

from ..core.evidence import Evidence
from ..core.reading import ReadingLog
from .contents import classes_in
from .guessing import shares_labels
from .picks import Picks

ROWS_AT_EACH_END, MOST_SHEETS, FEWEST_ROWS, MOST_USUAL_CLASSES = 500, 5, 3, 20
_TRUTH = re.compile(r"(?i)labels?|target|y|class|outcome")
_SCORE = re.compile(r"(?i).*(?:prob|pred|conf|logit).*|y?_?scores?")


@dataclass(frozen=True)
class Cases:
    """`actual` is the one column that is headed as the truth."""

    table: Table
    actual: Column | None

    @property
    def picks(self) -> Picks:
        return Picks(self.table, {"actual": [self.actual.name] if self.actual else []}, ReadingLog())

    def having(self, role: str) -> list[Column]:
        columns = (column for column in self.table.columns if column is not self.actual and column.sample)
        return [c for c in columns if role in c.roles and "derived" not in c.roles and not is_doubtful(c.name)]

    @property
    def classes(self) -> Column | None:
        """The truth, if it is classes and not measurements."""
        actual = self.actual
        is_repeated = actual and len(actual.keys) < len(actual.sample)
        return actual if actual and is_repeated and not is_measured(actual) and not self.is_ranked else None

    @property
    def predicted_classes(self) -> list[Column]:
        actual = self.classes
        return [c for c in self.having("predicted") if actual and not is_measured(c) and shares_labels(actual, c)]

    @property
    def scores(self) -> list[Column]:
        named = (column for column in self.table.columns if _SCORE.fullmatch(column.name) and column.is_fractional)
        actual = self.classes
        # A fractional prediction of a rating from 1 to 5 is a measurement.
        is_rating = bool(actual and actual.is_numeric and len(classes_in(actual)) > 2)
        return [column for column in named if actual and not (is_rating and "score" not in column.roles)]

    @property
    def is_ranked(self) -> bool:
        is_grouped = any(len(column.keys) < len(column.sample) for column in self.having("query"))
        return is_grouped and bool(self.having("relevance")) and bool(self.having("rank") or self.having("score"))


def is_measured(column: Column) -> bool:
    is_spread = len(column.keys) > MOST_USUAL_CLASSES and 2 * len(column.keys) > len(column.sample)
    is_unrepeated = len(column.keys) == len(column.sample)
    return column.is_fractional or (column.is_numeric and (is_spread or is_unrepeated))


def recognise_cases(source: Source, what: str, fits: Callable[[Cases], bool]) -> Iterator[Evidence]:
    """One for each sheet whose table `fits`."""
    try:
        sheets = as_columns(source).sheets
    except InputError:
        return
    for sheet in sheets[:MOST_SHEETS]:
        try:
            table = read_table(_ends_of(sheet), source.field)
        except InputError:
            continue
        if table.has_header and len(table) >= FEWEST_ROWS and fits(Cases(table, _actual(table))):
            yield Evidence(what, {"sheet": [clean(sheet.name)]} if sheets[1:] else {}, is_cases=True)


def _ends_of(sheet: Sheet) -> Sheet:
    cells = sheet.cells
    if cells.num_rows <= 2 * ROWS_AT_EACH_END:
        return sheet
    ends = [cells.slice(0, ROWS_AT_EACH_END), cells.slice(cells.num_rows - ROWS_AT_EACH_END)]
    return replace(sheet, cells=pa.concat_tables(ends), overlong_row=0)


def _actual(table: Table) -> Column | None:
    columns = [column for column in table.columns if "predicted" not in column.roles and column.sample]
    named = [column for column in columns if "actual" in column.roles and not is_doubtful(column.name)]
    named = named or [column for column in columns if _TRUTH.fullmatch(column.name)]
    return named[0] if len(named) == 1 else None
