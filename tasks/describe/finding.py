"""The tables of measurements in a source that came from elsewhere. Only their first rows decide."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from inputs.blocks.table import Column, Table, read_table
from inputs.files.sheet import Sheet
from inputs.files.source import Source
from inputs.readers.describe.variables import is_outcome
from inputs.text import clean
from metrics.errors import InputError
from metrics.study.origin import Origin
from metrics.vocabulary.headings import heading_named

from ..columns.cases import MOST_SHEETS
from ..columns.headings import says_only, says_prediction, words_of
from ..core.evidence import Evidence
from ..core.parameters import Parameters
from ..core.reading import read_with
from ..survey.sure import sure_layout
from .reading import numbers_trials, read_sheet

# A larger table is read only when it is wanted.
MOST_CELLS_READ = 200_000
_ROWS_TRIED, _MOST_COLUMNS_TRIED = 25, 200
_FEWEST_ROWS, _MOST_TRIAL_COLUMNS = 5, 8
ONLY_DATA = "It is a table of data. Tick it to describe its columns with their means and frequencies."
_OF_A_MODEL = frozenset({"epoch", "epochs", "fold", "probability", "relevant", "relevance", "correlation"})
_ELEMENT = re.compile("[A-Z][a-z]")
_TIME_WORDS = frozenset({"time", "latency", "duration", "seconds", "ms", "fps", "waktu"})
# The time that a system took, as in "Response time (s)" and "latency_ms".
_SYSTEM_TIME = re.compile(r"\b(?:(?:response|processing|inference|execution|load|loading|detection) time|latency)\b")


def find_tables(source: Source) -> Iterator[Evidence]:
    for sheet in source.sheets[:MOST_SHEETS]:
        table = _first_rows(sheet)
        if table is None or not _holds_measurements(table) or sure_layout(sheet):
            continue
        name = clean(sheet.name) if source.sheets[1:] else ""
        parameters = {"sheet": [name]} if name else {}
        is_small = sheet.cells.num_rows * sheet.cells.num_columns <= MOST_CELLS_READ
        reading = read_with(partial(read_sheet, source, sheet, Parameters(parameters))) if is_small else None
        if reading and reading.refusal:
            continue
        what, doubt = (
            ("a table of trials", "") if is_small and _holds_trials(table) else ("a table of measurements", ONLY_DATA)
        )
        yield Evidence(what, parameters, origin=Origin(sheet=name), reading=reading, doubt=doubt, is_cases=True)


def _first_rows(sheet: Sheet) -> Table | None:
    if sheet.overlong_row or not 1 < sheet.cells.num_columns <= _MOST_COLUMNS_TRIED:
        return None
    try:
        return read_table(replace(sheet, cells=sheet.cells.slice(0, _ROWS_TRIED)), "file")
    except InputError:
        return None


def _holds_measurements(table: Table) -> bool:
    """Not predictions, a log or a table of results, which mean nothing when they are averaged."""
    if not table.has_header or len(table) < _FEWEST_ROWS or any(map(_is_of_a_model, table.columns)):
        return False
    is_full = 2 * sum(len(column.sample) for column in table.columns) > len(table) * len(table.columns)
    values = [column for column in table.columns if column.is_numeric or _holds_outcomes(column)]
    return is_full and (
        len(values) > 1
        or any(column.is_fractional or _holds_outcomes(column) for column in values)
        or _holds_trials(table)
    )


def _is_of_a_model(column: Column) -> bool:
    words = set(words_of(column))
    if _TIME_WORDS & words:
        return False
    is_output = says_prediction(column) or (says_only(column, "actual", "cluster") and "group" not in words)
    # Ca is more often calcium than Orange's classification accuracy.
    names = (text for text in (column.name, column.name.split("_")[0]) if not _ELEMENT.fullmatch(text))
    is_result = words >= {"p", "value"} or any(heading_named(text).is_known for text in names)
    return is_output or is_result or bool(words & _OF_A_MODEL)


def _holds_outcomes(column: Column) -> bool:
    return bool(column.sample) and all(map(is_outcome, column.sample))


def _holds_trials(table: Table) -> bool:
    """Timed or passed, and numbered as trials unless the time is plainly a system's."""
    if len(table.columns) > _MOST_TRIAL_COLUMNS:
        return False
    times = [words_of(column) for column in table.columns if column.is_numeric and _TIME_WORDS & set(words_of(column))]
    if any(map(numbers_trials, table.columns)):
        return bool(times) or any(map(_holds_outcomes, table.columns))
    is_by_model = any("model" in words_of(column) and len(column.keys) == len(table) for column in table.columns)
    return not is_by_model and any(_SYSTEM_TIME.search(" ".join(words)) for words in times)
