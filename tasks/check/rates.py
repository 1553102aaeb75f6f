"""Rates that no count could give, and what a table of results by class must satisfy in itself."""

from __future__ import annotations

import math
from fractions import Fraction

from inputs.check.manuscript import Number
from metrics.expression import Expr
from metrics.vocabulary import drafts as words
from metrics.vocabulary.drafts import has_any, words_in
from reports.check.findings import QUESTION, WRONG, Level

from .bounds import Bounds, bounds_of, fits, harmonic_mean, weighted_mean
from .layout import Column, Layout, Row, metric_named
from .ledger import Check, Ledger, Read, written_like
from .reported import factor_for

# A rate only counts as checked if no more than this share of all such numbers would pass.
MOST_PASSING = 0.05
_OF_SEVERAL_RUNS = words.MEAN | {"fold", "folds", "cross", "cv", "runs", "seeds"}


def check_rates(ledger: Ledger, table: Layout) -> None:
    columns = {each.metric: each for each in reversed(table.columns) if each.metric}
    if len(columns) < sum(bool(each.metric) for each in table.columns):
        return
    is_by_class = has_any(table.corner, words.CLASS)
    sizes = columns.get("support") or next((each for each in table.columns if is_by_class and each.leaf == "n"), None)
    is_of_one_run = not has_any(f"{table.title} {table.table.note}", _OF_SEVERAL_RUNS)
    classes = [row for row in table.data_rows if not metric_named(row.label)]
    if sizes and "recall" in columns and is_of_one_run:
        for row in classes:
            _check_possible(ledger, row.values[columns["recall"].index], row.values[sizes.index], WRONG)
        _check_accuracy(ledger, table, classes, columns["recall"], sizes)
    if columns.keys() >= {"precision", "recall", "f1"}:
        _check_f1(ledger, classes, columns, is_exact=is_of_one_run and (is_by_class or "support" in columns))
    if is_of_one_run and "accuracy" in columns:
        _check_against_total(ledger, table, columns["accuracy"])


def _check_possible(ledger: Ledger, rate: Number | None, size: Number | None, level: Level) -> None:
    if not rate or not size or not size.is_count or not size.units or "±" in rate.passage.text:
        return
    factor, n = factor_for(rate, "recall"), size.units
    below = min(math.floor(rate.value * n / factor), n - 1)
    nearest = [Fraction(factor * count, n) for count in (below, below + 1)]
    if any(fits(rate, Bounds(float(each), float(each))) for each in nearest):
        if 1.5 * rate.step * n / factor <= MOST_PASSING:
            ledger.checked.add(rate)
        return
    low, high = (written_like(rate, each) for each in nearest)
    message = f"No count out of {n:,} gives this: the nearest are {low} and {high}."
    if any(round(each, rate.places - 1) == rate.value for each in nearest) and rate.places > 2:
        level = QUESTION
    if level == QUESTION:
        message += " Is it of another number of cases, or an average?"
    steps = [f"{below:,} / {n:,} = {low}", f"{below + 1:,} / {n:,} = {high}"]
    ledger.flag(rate, level, "impossible_for_n", f"{low} or {high}", message, steps)


def _check_accuracy(ledger: Ledger, table: Layout, classes: list[Row], recalls: Column, sizes: Column) -> None:
    """With one class for each case, the accuracy is the recall weighted by the classes' sizes."""
    pairs = [
        (recall, size) for row in classes if (recall := row.values[recalls.index]) and (size := row.values[sizes.index])
    ]
    weights = [size.units for _, size in pairs]
    if len(pairs) < max(len(classes), 2) or not sum(weights) or len({row.group for row in classes}) > 1:
        return

    def ways(read: Read) -> list[Expr]:
        return [weighted_mean([read(recall) for recall, _ in pairs], weights)]

    for row in table.rows:
        stated = [value for each in table.columns if each is not sizes and (value := row.values[each.index])]
        if metric_named(row.label) == "accuracy" and stated:
            factor = factor_for(stated[0], "accuracy") // max(factor_for(each, "recall") for each, _ in pairs)
            if factor:
                says = "The classes’ recalls, weighted by their sizes, give an accuracy of"
                ledger.judge(Check(stated[0], "average", ways, says, factor=factor))


def _check_f1(ledger: Ledger, rows: list[Row], columns: dict[str, Column], *, is_exact: bool) -> None:
    """An F1 that was averaged over classes or folds can be below the harmonic mean, but not above it."""
    checks = []
    for row in rows:
        precision, recall, f1 = (row.values[columns[each].index] for each in ("precision", "recall", "f1"))
        if not (precision and recall and f1 and precision.units and recall.units) or f1 in ledger.checked:
            continue
        if len({factor_for(each, "f1") for each in (precision, recall, f1)}) > 1:
            continue

        def ways(read: Read, precision: Number = precision, recall: Number = recall) -> list[Expr]:
            return [harmonic_mean(read(precision), read(recall))]

        says = f"A precision of {precision.text} and a recall of {recall.text} give an F1 of"
        if is_exact:
            checks.append(Check(f1, "metric", ways, says))
        elif f1.size > bounds_of(ways(ledger.read)[0]).high:
            advice = "An averaged F1 can be lower than that, but not higher. Are all three the same kind of average?"
            checks.append(Check(f1, "metric", ways, says, QUESTION, advice=advice))
    if is_exact or not all(map(ledger.holds, checks)):
        ledger.judge_alike(checks)


def _check_against_total(ledger: Ledger, table: Layout, column: Column) -> None:
    """A column of accuracies that ends with the number of cases."""
    last = table.rows[-1]
    size = last.values[column.index]
    if size and size.is_count and size.units > 100 and not words.SUM.isdisjoint(words_in(last.label)[:1]):
        for row in table.data_rows:
            _check_possible(ledger, row.values[column.index], size, QUESTION)
