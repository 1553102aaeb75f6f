"""A count of a table's rows that pass a mark, as in "16 out of 20 respondents scored above 68"."""

from __future__ import annotations

import re

from inputs.check.manuscript import Number, Span
from reports.check.findings import QUESTION

from .ledger import Ledger, written_like
from .ratios import counts_of_totals

# From the comparison to its mark, as in "above the usual threshold of ".
_PASSING = re.compile(
    r"\b(?:(above|at least|(?:higher|greater|more) than)|below|(?:lower|less) than)(?: [^\W\d]+){0,6} $"
)
FEWEST_ROWS = 5


def check_thresholds(ledger: Ledger, sentence: Span) -> None:
    passage = sentence.passage
    for count, whole in counts_of_totals(passage):
        if sentence.start <= count.start < sentence.end and whole.units >= FEWEST_ROWS:
            for mark in (each for each in passage.numbers if whole.end < each.start < sentence.end):
                if found := _PASSING.search(passage.text, whole.end, mark.start):
                    _check(ledger, count, whole, mark, is_above=bool(found[1]))
                    break


def _check(ledger: Ledger, count: Number, whole: Number, mark: Number, *, is_above: bool) -> None:
    """Only if one column of the draft has that many values, on both sides of the mark."""
    fitting = []
    for table in (each for each in ledger.draft.tables if len(each.data_rows) == whole.units):
        for column in table.columns:
            values = [ledger.read(each).value for row in table.data_rows if (each := row.values[column.index])]
            if len(values) == whole.units and min(values) < mark.value < max(values):
                fitting.append((table, values))
    if len(fitting) != 1:
        return
    table, values = fitting[0]
    beyond = sum(value > mark.value if is_above else value < mark.value for value in values)
    right = beyond + values.count(mark.value)
    if count.units in (beyond, right):
        ledger.checked.add(count)
        return
    side = "above" if is_above else "below"
    message = f"In {table.name}, {right:,} of the {whole.text} rows are at or {side} {mark.text}. Are those meant?"
    ledger.flag(count, QUESTION, "prose_vs_table", written_like(count, right), message)
