"""Reported values that cannot all be true, however they were rounded."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from ..analysis import Finding
from ..reported import Reported
from ..result import Result
from .entries import Entry

# The first of each pair is never above the second.
_ORDERED = (("mae", "rmse"), ("map50_95", "map50"))


@dataclass(frozen=True)
class Impossible(Finding):
    result: Reported


class OutOfRange(Impossible):
    """Such as an accuracy of 1.2."""


@dataclass(frozen=True)
class AboveItsBound(Impossible):
    bound: Reported


@dataclass(frozen=True)
class AboveHarmonicMean(Impossible):
    """An F1 that was averaged over classes or folds can be below the harmonic mean, but never above it."""

    precision: Reported
    recall: Reported


def impossible_values(entry: Entry) -> Iterator[Impossible]:
    for row in (_only_reported(entry.values), *entry.folds.values()):
        yield from _in_row(row)
    yield from (OutOfRange(each) for each in _only_reported(entry.deviations).values() if each.number < 0)


def _only_reported(row: Mapping[str, Result]) -> dict[str, Reported]:
    return {key: each for key, each in row.items() if isinstance(each, Reported)}


def _least(result: Reported) -> Fraction:
    return result.data.value - result.data.slack


def _most(result: Reported) -> Fraction:
    return result.data.value + result.data.slack


def _is_out_of_range(result: Reported) -> bool:
    """Some losses, such as a cosine one, are negative."""
    heading = result.data.heading
    return (
        heading.is_known
        and heading.base != "loss"
        and not heading.scale.low <= float(result.data.value) <= heading.scale.high
    )


def _in_row(row: Mapping[str, Reported]) -> Iterator[Impossible]:
    yield from (OutOfRange(each) for each in row.values() if _is_out_of_range(each))
    known = {key: each for key, each in row.items() if each.data.heading.is_known and not _is_out_of_range(each)}
    for key, result in known.items():
        for lower, upper in _ORDERED:
            bound = known.get(key.removesuffix(lower) + upper) if key.endswith(lower) else None
            if bound and _least(result) > _most(bound):
                yield AboveItsBound(result, bound)
        if key.endswith("f1"):
            precision, recall = (known.get(key.removesuffix("f1") + each) for each in ("precision", "recall"))
            if precision and recall and _least(result) > 2 / (1 / _most(precision) + 1 / _most(recall)):
                yield AboveHarmonicMean(result, precision, recall)
