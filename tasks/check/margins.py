"""A column of totals or averages against the columns beside it. Which those are is learnt from the rows that agree."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from inputs.check.manuscript import Number
from metrics.expression import Expr
from metrics.vocabulary import drafts as words
from metrics.vocabulary.drafts import has_any
from reports.check.findings import QUESTION, WRONG

from .bounds import mean, total, weighted_mean
from .layout import Column, Layout, Row
from .ledger import Check, Ledger, Read, written_like
from .summaries import TELLING_SPREAD, rounded_if_measured

# The columns that are summed up may leave out so many others at their far end.
MOST_LEFT_OUT = 3
ROWS_TRIED, COLUMNS_TRIED = 12, 8


def check_summary_columns(ledger: Ledger, table: Layout) -> None:
    named = [each for each in table.columns if has_any(each.heading, words.SUM | words.MEAN | words.OVERALL)]
    for column in [each for each in named if not each.is_spread][-COLUMNS_TRIED:]:
        rows = [row for row in table.data_rows if (value := row.values[column.index]) and value not in ledger.checked]
        choices = [(run, is_sum) for run in _runs(table, column) for is_sum in (True, False)]
        scores = [_agreeing(ledger, rows[:ROWS_TRIED], column, *choice) for choice in choices]
        if any(scores):
            _judge(ledger, table, rows, column, *choices[scores.index(max(scores))])


def _runs(table: Layout, column: Column) -> Iterator[list[Column]]:
    usable = [each for each in table.columns if not each.is_spread]
    left = [each for each in usable if each.index < column.index]
    right = [each for each in usable if each.index > column.index]
    alike = [each for each in left if each.leaf == column.leaf]
    of_its_kind = [each for each in left if each.is_percentage == column.is_percentage]
    # A class may be called as a statistic is, such as df.
    with_spreads = [each for each in table.columns if each.index < column.index]
    runs = [alike, of_its_kind, *(left[start:] for start in range(MOST_LEFT_OUT + 1)), with_spreads, right]
    yield from (list(run) for run in dict.fromkeys(map(tuple, runs)) if len(run) > 1)


def _terms(row: Row, run: Sequence[Column]) -> list[tuple[Number, Column]]:
    return list({value: column for column in run if (value := row.values[column.index])}.items())


def _agreeing(ledger: Ledger, rows: Sequence[Row], column: Column, run: Sequence[Column], is_sum: bool) -> int:
    checks = (_check(row, column, run, is_sum) for row in rows)
    return sum(ledger.holds(check) for check in checks if check and check.number.units)


def _check(row: Row, column: Column, run: Sequence[Column], is_sum: bool) -> Check | None:
    number, terms = row.values[column.index], _terms(row, run)
    if not number or len(terms) < 2:
        return None
    if is_sum:
        return Check(number, "total", partial(_ways, terms, True), f"The {len(terms)} values in its row add up to")
    return Check(number, "average", partial(_ways, terms, False), f"The mean of the {len(terms)} values in its row is")


def _ways(terms: Sequence[tuple[Number, Column]], is_sum: bool, read: Read) -> Iterator[Expr]:
    values = [rounded_if_measured(read(number), number, column) for number, column in terms]
    yield total(values) if is_sum else mean(values)
    sizes = [column.size for _, column in terms if column.size]
    if not is_sum and len(sizes) == len(values):
        yield weighted_mean(values, sizes)


def _judge(
    ledger: Ledger, table: Layout, rows: Sequence[Row], column: Column, run: Sequence[Column], is_sum: bool
) -> None:
    checks = {row: check for row in rows if (check := _check(row, column, run, is_sum))}
    agreeing = [row for row, check in checks.items() if ledger.holds(check)]
    failing = [row for row in checks if row not in agreeing]
    if len(agreeing) < len(failing) or (not is_sum and failing and len(agreeing) < 2):
        return
    if is_sum and len(failing) == 1:
        _blame_cell(ledger, table, failing[0], column, run)
    # Groups of unknown sizes may have been pooled, unless rows of very different values show that they were not.
    is_proved = is_sum or sum(_is_telling(row, column, run) for row in agreeing) >= 2
    if not is_proved and has_any(column.heading, words.OVERALL | {"weighted"}):
        return
    for check in checks.values():
        advice = "If yours is weighted or pooled, say how."
        ledger.judge(check if is_proved else replace(check, level=QUESTION, advice=advice))


def _is_telling(row: Row, column: Column, run: Sequence[Column]) -> bool:
    sizes = [number.size for number, _ in _terms(row, run)]
    number = row.values[column.index]
    return number is not None and max(sizes) - min(sizes) >= 2 * TELLING_SPREAD * number.step


def _blame_cell(ledger: Ledger, table: Layout, row: Row, totals: Column, run: Sequence[Column]) -> None:
    """One wrong count explains a row's total and a column's total that are off by as much."""
    last = table.rows[-1]
    terms, stated = _terms(row, run), row.values[totals.index]
    if not stated or not last.is_summary or not all(number.is_count for number, _ in terms):
        return
    gap = stated.units - sum(number.units for number, _ in terms)
    for number, column in terms:
        below = last.values[column.index]
        above = sum(value.units for each in table.data_rows if (value := each.values[column.index]))
        if below and below.is_count and below.units - above == gap and number.units + gap >= 0:
            right = written_like(number, number.units + gap)
            message = f"Both its row’s total, {stated.text}, and its column’s, {below.text}, need {right} here."
            steps = [" − ".join([stated.text, *(each.text for each, _ in terms if each is not number)]), right]
            ledger.flag(number, WRONG, "total", right, message, steps)
            ledger.correct(number, number.units + gap)
            return
