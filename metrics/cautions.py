"""What a reader should know before trusting a matrix's numbers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction

from .confusion import ConfusionMatrix
from .result import Conventions, Notice
from .words import counted, isolated, listed, named

IMBALANCE_RATIO = 3
SMALL_CLASS = 30


def is_imbalanced(sizes: Sequence[int]) -> bool:
    return max(sizes) >= IMBALANCE_RATIO * min(size for size in sizes if size)


def matrix_notices(matrix: ConfusionMatrix, conventions: Conventions) -> list[Notice]:
    return [*prediction_notices(matrix, conventions), *class_size_notices(matrix.labels, matrix.actual_totals)]


def prediction_notices(matrix: ConfusionMatrix, conventions: Conventions) -> Iterator[Notice]:
    largest = max(matrix.actual_totals)
    if matrix.correct <= largest:
        yield Notice(
            "not_above_baseline",
            f"Accuracy is {conventions.percent(Fraction(matrix.correct, matrix.n))}, and always predicting "
            f"{isolated(matrix.largest_classes[0])} would score {conventions.percent(Fraction(largest, matrix.n))}. "
            "The model does not beat that baseline.",
        )
    totals = zip(matrix.labels, matrix.actual_totals, matrix.predicted_totals, strict=True)
    if unpredicted := [label for label, actual, predicted in totals if actual and not predicted]:
        yield Notice(
            "never_predicted",
            f"The model never predicted {named(unpredicted, joiner='or')}, so precision is undefined there.",
        )
    # Whole percentages that were rounded may add up to 99 or 101.
    slack = 0 if matrix.size == 2 else 1
    for totals_of_side, side in ((matrix.actual_totals, "row"), (matrix.predicted_totals, "column")):
        if all(abs(total - 100) <= slack for total in totals_of_side):
            about = "" if set(totals_of_side) == {100} else "about "
            yield Notice(
                "looks_like_percentages",
                f"Every {side} adds up to {about}100. If these are percentages, enter the counts of cases instead: "
                "most metrics and all intervals depend on the real class sizes.",
            )
            break


def class_size_notices(labels: Sequence[str], sizes: Sequence[int]) -> Iterator[Notice]:
    classes = list(zip(labels, sizes, strict=True))
    if absent := [label for label, size in classes if not size]:
        yield Notice("never_actual", f"No case is actually {named(absent, joiner='or')}, so recall is undefined there.")
    present = [(label, size) for label, size in classes if size]
    if is_imbalanced(sizes):
        (small, fewest), (large, most) = min(present, key=lambda c: c[1]), max(present, key=lambda c: c[1])
        yield Notice(
            "imbalance",
            f"The classes are imbalanced: {isolated(large)} has {counted(most, 'case')} and {isolated(small)} has "
            f"{fewest:,}. Accuracy favours the larger class, so read it beside recall and MCC.",
        )
    if few := [f"{isolated(label)} ({size})" for label, size in present if size < SMALL_CLASS]:
        yield Notice(
            "small_sample",
            f"{listed(few)} {'has' if len(few) == 1 else 'have'} fewer than {SMALL_CLASS} cases. "
            "One case more or less moves the figures noticeably, so report the intervals.",
        )
