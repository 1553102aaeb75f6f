"""What is printed beside a matrix, held against its counts. It can turn it, name its classes or contradict it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from metrics.words import quoted

from ..readers.cases.classes import find_class
from .lines import Cell, cell_at, cells_in, is_value
from .margins import shows
from .report import Report, ReportRow

_ACCURACY = re.compile(
    r"(?im)^[ \t|]*+(?:(?:(?:the|overall|final|model|test|testing|validation|val|set) ){0,3}accuracy(?: score)?(?: is)?"
    r"|correctly classified instances[ \t]++\d++|overall percent(?:age)?)[ \t:=,;|]++"
    r"((?:\d{1,3}[.,]|\.)\d++(?: ?%)?|\d{1,3} ?%)(?![^\n]*(?:\+/-|±|loss))"
)
_TOTAL = re.compile(r"(?im)^[ \t]*+total (?:number of instances|observations in table):?[ \t]++(\d{1,13})[ \t]*$")
_CARET_RATE = re.compile(r"(?m)^[ \t]*+(Sensitivity|Pos Pred Value)[ \t:]++(.+)")
_POSITIVE = re.compile(r"positive'? class(?: ?:| is) (.{1,200}?)(?:\)?[ \t]*$|[.;] )", re.IGNORECASE | re.MULTILINE)
_CARET = re.compile(r"Confusion Matrix and Statistics|No Information Rate|Mcnemar's Test P-Value")
_MATLAB_NAME = re.compile(r"(?m)^ {0,8}\{'(.{1,200}?)' {0,200}\} ?$")

# As in "order = 3×1 categorical array", over an indented line for each class.
_MATLAB_CATEGORIES = re.compile(r"\d[×x]1 categorical(?: array)?(?: *+\n)++((?: ++\S[^\n]*+\n?)++)")
_LINE = re.compile(r"\S(?:[^\n]*\S)?")

Counts = Sequence[Sequence[int]]


@dataclass(frozen=True)
class Evidence:
    """The figures around one matrix. `recalls` and `precisions` are caret's: for each class, or the positive one."""

    reports: Sequence[Report]
    accuracies: Sequence[Cell]
    totals: Sequence[Cell]
    recalls: Sequence[Cell]
    precisions: Sequence[Cell]
    positive: str | None
    order: Sequence[Cell]
    is_carets: bool


@dataclass(frozen=True)
class Support:
    """Figures that fit the counts. `names` are the classes in the matrix's order, if a report gives them."""

    checked: Sequence[Cell]
    names: Sequence[Cell] = ()
    is_reordered: bool = False


def evidence_in(text: str, reports: Sequence[Report], before: int, start: int, after: int) -> Evidence:
    """From `before` to `after`, for the matrix at `start`. caret and MATLAB print theirs below it."""

    def firsts(pattern: re.Pattern[str], begin: int) -> list[Cell]:
        return [cell_at(found[1], *found.span(1)) for found in pattern.finditer(text, begin, after)]

    rates: dict[str, list[Cell]] = {"Sensitivity": [], "Pos Pred Value": []}
    for found in _CARET_RATE.finditer(text, start, after):
        rates[found[1]] += cells_in(text, *found.span(2))
    positives = firsts(_POSITIVE, start) or firsts(_POSITIVE, before)
    return Evidence(
        sorted((each for each in reports if before <= each.start < after), key=lambda each: each.start < start),
        [cell_at(cell.replace(" ", ""), cell.start, cell.end) for cell in firsts(_ACCURACY, before)],
        firsts(_TOTAL, before),
        rates["Sensitivity"],
        rates["Pos Pred Value"],
        positives[0].removesuffix(".") if positives else None,
        firsts(_MATLAB_NAME, start) or _matlab_categories(text, start, after),
        bool(_CARET.search(text, before, after)),
    )


def _matlab_categories(text: str, start: int, after: int) -> list[Cell]:
    found = _MATLAB_CATEGORIES.search(text, start, after)
    return cells_in(text, *found.span(1), _LINE) if found else []


def hits_and_total(rows: Counts) -> tuple[int, int]:
    return sum(row[place] for place, row in enumerate(rows)), sum(map(sum, rows))


def support_for(rows: Counts, labels: Sequence[str], evidence: Evidence) -> Support | None:
    """The figures for each class that fit these counts, taken with actual classes in rows."""
    classes = _class_totals(rows)
    supports = [found for report in evidence.reports if (found := _from_report(classes, labels, report))]
    return min(supports, key=lambda each: each.is_reordered, default=None) or _from_caret(classes, labels, evidence)


def names_in_report(rows: Counts, report: Report) -> Sequence[str]:
    """The classes in the matrix's order, if all of the report's figures fit the counts."""
    support = _from_report(_class_totals(rows), (), report)
    return support.names if support else ()


def _class_totals(rows: Counts) -> list[tuple[int, int, int]]:
    """Each class's hits, actual cases and predictions."""
    return [(row[place], sum(row), sum(each[place] for each in rows)) for place, row in enumerate(rows)]


def _from_report(classes: Sequence[tuple[int, int, int]], labels: Sequence[str], report: Report) -> Support | None:
    def fits(row: ReportRow, hits: int, actual: int, predicted: int) -> bool:
        return int(row.support) == actual and shows(row.recall, hits, actual) and shows(row.precision, hits, predicted)

    if len(report.classes) != len(classes):
        # A report that has lost a line cannot name the classes, but still shows which way round they are.
        is_part = all(any(fits(row, *figures) for figures in classes) for row in report.classes)
        return Support([row.support for row in report.classes]) if is_part else None
    names = [row.name for row in report.classes]
    places = [find_class(names, label) for label in labels]
    is_by_name = bool(places) and None not in places
    order = [report.classes[place] for place in places if place is not None] if is_by_name else list(report.classes)
    is_reordered = not all(fits(row, *figures) for row, figures in zip(order, classes, strict=True))
    if is_reordered:
        matches = [[row for row in report.classes if fits(row, *figures)] for figures in classes]
        order = [each[0] for each in matches if len(each) == 1]
        if is_by_name or len(set(order)) < len(classes):
            return None
    checked = [cell for row in order for cell in (row.precision, row.recall, row.support)]
    return Support(checked, [row.name for row in order], is_reordered)


def _from_caret(classes: Sequence[tuple[int, int, int]], labels: Sequence[str], evidence: Evidence) -> Support | None:
    if len(classes) == 2 and evidence.positive:
        place = find_class(labels, evidence.positive)
        classes = [] if place is None else [classes[place]]
    compared = [
        (cell, figures[0], figures[whole])
        for cells, whole in ((evidence.recalls, 1), (evidence.precisions, 2))
        if len(cells) == len(classes)
        for cell, figures in zip(cells, classes, strict=True)
        if is_value(cell)
    ]
    # caret prints NA, never a number, for 0 / 0.
    fits = all(whole and shows(cell, hits, whole) for cell, hits, whole in compared)
    return Support([cell for cell, _, _ in compared]) if compared and fits else None


def fitting(evidence: Evidence, hits: int, total: int) -> list[Cell]:
    """The printed accuracies and totals that are these."""
    accuracies = [cell for cell in evidence.accuracies if shows(cell, hits, total)]
    return accuracies + [cell for cell in evidence.totals if int(cell) == total]


def contradiction(rows: Counts, evidence: Evidence, is_supported: bool, others: Sequence[tuple[int, int]]) -> str:
    """Why the figures do not fit, if they do not. One that fits the hits and total of another matrix is its own."""
    hits, total = hits_and_total(rows)
    own = fitting(evidence, hits, total)
    taken = {cell for other in others for cell in fitting(evidence, *other)}
    for cell in evidence.totals:
        if cell not in taken and not set(own) & set(evidence.totals):
            return f"The text gives the total as {quoted(cell)}, but the counts add up to {total:,}."
    for cell in evidence.accuracies:
        if cell not in taken and not set(own) & set(evidence.accuracies):
            return f"The text gives the accuracy as {quoted(cell)}, but the counts have {hits:,} right of {total:,}."
    for report in () if is_supported else evidence.reports:
        if not any(report.accuracy and shows(report.accuracy, *other) for other in others):
            return "The supports, recalls or precisions in the classification report do not fit the counts."
    return ""
