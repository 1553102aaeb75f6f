"""The counts behind a two-class report, where only one matrix fits it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from decimal import Decimal

from inputs.printed.solving import ROUNDINGS, Printed, TwoClassFigures, solve
from inputs.text import checked_name
from metrics.errors import InputError, InsufficientError
from metrics.limits import LARGEST_COUNT
from metrics.notice import Notice

from .lone_report import LoneReport
from .read_matrix import ReadMatrix

RECOVERED = Notice(
    "recovered",
    "The counts were solved from this two-class report: only one matrix fits all of its figures. "
    "If you can, confirm them with confusion_matrix(y_true, y_pred).",
)
_REMEDY = "Use it as a results table, or paste it together with the output of print(confusion_matrix(y_true, y_pred))."


def recover(report: LoneReport, field: str) -> ReadMatrix:
    def refusal(why: str) -> InputError:
        return InsufficientError(field, f"A classification report has scores but not the counts. {why} {_REMEDY}")

    if len(report.classes) != 2:
        raise refusal(f"Counts can be solved only for two classes, and it has {len(report.classes):,}.")
    if not report.averages and not report.accuracy:
        raise refusal("It ends before its accuracy and averages, so it may have more classes. Paste all of it.")
    if report.averages.keys() - {"macro", "weighted"}:
        raise refusal("Its averages suggest further classes, or several labels for a case, so none can be solved.")
    solutions = solve(_figures(report, field))
    if len(solutions.matrices) > 1:
        raise refusal("Several matrices fit its rounded figures; printing it with digits=6 may leave only one.")
    if not solutions.is_settled:
        raise refusal("Its figures have too few digits to single out one matrix of so many cases.")
    if not solutions.matrices:
        raise _none_fits(field, "its figures contradict each other")
    labels = [checked_name(name, field) for name, _ in report.classes]
    summary = "a two-class classification report"
    return ReadMatrix(labels, solutions.matrices[0], summary, [RECOVERED], has_names=labels != ["0", "1"])


def _none_fits(field: str, why: str) -> InputError:
    return InsufficientError(
        field,
        f"No matrix fits this classification report: {why}. Check for a mistyped figure or a missing row, "
        "or print the report again.",
    )


def _figures(report: LoneReport, field: str) -> TwoClassFigures:
    supports = [float(cells[3]) for _, cells in report.classes]
    if not all(size.is_integer() and size <= LARGEST_COUNT for size in supports) or not any(supports):
        raise _none_fits(field, "its supports are not counts of cases")
    first, second = map(int, supports)
    totals = (float(cells[3]) for cells in report.averages.values())
    if any(total != first + second and not math.isnan(total) for total in totals):
        raise _none_fits(field, f"the classes’ supports add up to {first + second:,}, which is not its total")
    rows = [*(cells for _, cells in report.classes), *(report.averages.get(kind) for kind in ("macro", "weighted"))]
    texts = [*(text for row in rows for text in (row[:3] if row else [""] * 3)), report.accuracy]
    shared = _shared_places(texts)

    def printed(text: str) -> Printed | None:
        if report.is_scikit_learns:
            return Printed(float(text), _places(text)) if text else None
        # An empty cell may be a figure that was left out, as well as an undefined one.
        return Printed(float(text), max(shared, _places(text))) if text not in ("", "nan") else None

    return TwoClassFigures(
        (first, second), list(map(printed, texts)), [round] if report.is_scikit_learns else ROUNDINGS
    )


def _places(text: str) -> int:
    exponent = Decimal(text).as_tuple().exponent
    return max(0, -exponent) if isinstance(exponent, int) else 0


def _shared_places(texts: Sequence[str]) -> int:
    """A table drops the zeros of 0.80. A small figure is no guide, since it may have been given significant digits."""
    return max((_places(text) for text in texts if text and float(text) >= 0.1), default=0)
