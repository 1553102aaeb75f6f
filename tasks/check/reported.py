"""The metrics that a table reports, whichever way round it is."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from inputs.check.manuscript import Number
from metrics.expression import Number as Value
from metrics.vocabulary.headings import heading_named
from metrics.vocabulary.labels import read_label
from metrics.vocabulary.splits import Split, split_named
from metrics.vocabulary.table_words import average_named

from .bounds import Bounds, fits
from .layout import Layout, metric_named

AVERAGES = ("macro", "weighted", "micro")


@dataclass(frozen=True, eq=False)
class Reported:
    """`subject` is the model or class that it is said of, and is empty in a table of one model's results."""

    number: Number
    metric: str
    subject: str = ""
    split: Split = Split.UNKNOWN
    group: str = ""


def factor_for(number: Number, metric: str) -> int:
    """100 if it gives a share as a percentage."""
    scale = heading_named(metric).scale
    return 100 if scale.high == 1 and (number.is_percent or abs(number.size) > 1) else 1


def gives(number: Number, metric: str, value: Value | None, slack: float = 0) -> bool:
    if value is None:
        return False
    bounds = Bounds(float(value) - slack, float(value) + slack)
    return fits(number, bounds.times(factor_for(number, metric)))


def with_averages(metric: str) -> list[str]:
    """What an unqualified name may stand for."""
    return [metric, *(f"{kind}_{metric}" for kind in AVERAGES)]


def reported_in(table: Layout) -> Iterator[Reported]:
    if any(column.metric for column in table.columns):
        yield from _in_columns(table)
        return
    for row in table.rows:
        if metric := metric_named(row.label):
            for column in table.columns:
                if (value := row.values[column.index]) and not column.is_spread:
                    label = read_label(column.heading.replace("%", ""))
                    subject = " ".join(filter(None, (label.rest, read_label(row.label).rest)))
                    split = read_label(row.label).split or label.split
                    yield Reported(value, metric, subject, split, row.group)


def _in_columns(table: Layout) -> Iterator[Reported]:
    for row in table.rows:
        kind = average_named(row.label)
        if metric := metric_named(row.label):
            shares = (row.values[each.index] for each in table.columns if each.metric not in ("", "support"))
            yield from (Reported(value, metric) for value in dict.fromkeys(shares) if value)
            continue
        for column in table.columns:
            if column.metric and (value := row.values[column.index]) and (kind or not row.is_summary):
                label = read_label(column.heading.replace("%", ""))
                metric = f"{kind}_{column.metric}" if kind and column.metric != "support" else column.metric
                subject = " ".join(filter(None, ("" if kind else row.name, label.rest.strip("() "))))
                yield Reported(value, metric, subject, label.split or split_named(row.group), row.group)
