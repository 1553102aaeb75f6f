"""What a results table's rows, columns and values are called."""

from __future__ import annotations

import re
from collections.abc import Iterable

from metrics.reported import Reported, metric_of
from metrics.result import Result
from metrics.summary.analysis import SummaryAnalysis
from metrics.summary.entries import Entry
from metrics.summary.table import Column
from metrics.terms import MACHINE_LEARNING
from metrics.words import NO_BREAK, class_name, isolated, listed
from reports.text.prose import Piece, equals, metric_name, unbroken, value_of

_NUMBER = re.compile(r"-?[\d.]+(e-?\d+)?", re.IGNORECASE)


def nouns(analysis: SummaryAnalysis) -> tuple[str, str]:
    if analysis.is_of_classes:
        return "class", "classes"
    return ("setting", "settings") if analysis.sweep else ("model", "models")


def name_of(analysis: SummaryAnalysis, entry: Entry) -> str:
    """A name that reads as one in a sentence, even if it is only a number."""
    if entry.kind == "class":
        return class_name(entry.name)
    if not _NUMBER.fullmatch(entry.name):
        return isolated(entry.name)
    if analysis.sweep:
        return isolated(f"{analysis.sweep.setting}{NO_BREAK}={NO_BREAK}{entry.name}")
    return isolated(f"{analysis.table.name_title or 'Model'}{NO_BREAK}{entry.name}")


def names_of(analysis: SummaryAnalysis, entries: Iterable[Entry]) -> str:
    return listed((name_of(analysis, each) for each in entries), 4)


def title_of(column: Column) -> Piece:
    heading = column.heading
    return metric_name(heading.name) if heading.is_known else isolated(heading.name)


def phrase_of(column: Column) -> Piece:
    """The name in mid-sentence."""
    heading = column.heading
    return metric_name(metric_of(heading).phrase(MACHINE_LEARNING)) if heading.is_known else isolated(heading.name)


def qualified(column: Column, result: Result) -> Piece:
    """As in "reported accuracy". A mean that we worked out from the folds is not reported."""
    return "reported " * result.is_reported, "mean " * (result.scope.fold == "mean"), phrase_of(column)


def end_of(column: Column, *, is_best: bool = True) -> str:
    return "highest" if column.heading.higher_is_better == is_best else "lowest"


def with_spread(entry: Entry, column: Column) -> Piece:
    value = value_of(entry.values[column.id])
    deviation = entry.deviations.get(column.id)
    return (equals("M", value), ", ", equals("SD", value_of(deviation))) if deviation else value


def in_cell(result: Result) -> str:
    """As a percentage where the file has one, and so too the mean of such values."""
    copied = result.data[0] if isinstance(result.data, tuple) else result
    is_percent = isinstance(copied, Reported) and copied.data.is_out_of_100
    return unbroken(f"{result.percent}%" if is_percent else result.display)
