"""The corrected resampled t test of two models that were scored on the same folds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations

from ..conventions import Conventions
from ..expression import Expr, Literal, Number, Symbol, sqrt, sum_terms
from ..family import Family
from ..folds import FOLD_COUNT
from ..result import Result
from ..rounding import UNBOUNDED
from ..significance import holm
from .entries import Entry, as_difference

FIRST = Symbol("a", "i", "first model’s value in fold i")
SECOND = Symbol("b", "i", "second model’s value in fold i")
DIFFERENCE = Symbol("d", "i", "difference in fold i")
MEAN = Symbol("M", "d", "mean of the differences")
VARIANCE = Symbol("V", "d", "sample variance of the differences")
REPEATS = Symbol("r", meaning="number of repeats")
T_DECIMALS = 2


@dataclass(frozen=True)
class PairedFolds:
    """The scores of `repeats` runs of cross-validation, each with equally many folds."""

    first: Sequence[Number]
    second: Sequence[Number]
    repeats: int = 1

    @property
    def count(self) -> Expr:
        k = FOLD_COUNT.of(len(self.first) // self.repeats)
        return k if self.repeats == 1 else k * REPEATS.of(self.repeats)

    @property
    def degrees_of_freedom(self) -> int:
        return len(self.first) - 1


def _p(folds: PairedFolds) -> float | None:
    from scipy.special import stdtr

    t = corrected_t.measure(folds, Conventions()).value
    return None if t is None else float(2 * stdtr(folds.degrees_of_freedom, -abs(t)))


PAIRED_FOLDS = Family(lambda: PairedFolds([Fraction(9, 10), Fraction(8, 10)], [Fraction(7, 10), Fraction(7, 10)]))


@PAIRED_FOLDS.declare(
    "Mean difference",
    UNBOUNDED,
    "The first model’s score minus the second’s, averaged over the folds.",
    symbol=MEAN,
    test=_p,
)
def mean_difference(folds: PairedFolds) -> Expr:
    terms = [FIRST.of(one) - SECOND.of(other) for one, other in zip(folds.first, folds.second, strict=True)]
    return sum_terms(FIRST - SECOND, terms) / folds.count


@PAIRED_FOLDS.declare(
    "Corrected t statistic",
    UNBOUNDED,
    "The mean difference over its standard error, which is widened because the folds share training data.",
    symbol=Symbol("t"),
    undefined_when="The difference is the same in every fold.",
    source="nadeau2003",
)
def corrected_t(folds: PairedFolds) -> Expr:
    k = FOLD_COUNT.of(len(folds.first) // folds.repeats)
    mean = MEAN.of(mean_difference.formula(folds).value)
    squares = [(DIFFERENCE.of(one - other) - mean) ** 2 for one, other in zip(folds.first, folds.second, strict=True)]
    variance = VARIANCE.worked_out(sum_terms((DIFFERENCE - MEAN) ** 2, squares) / (folds.count - 1))
    error = sqrt((Literal(1) / folds.count + Literal(1) / (k - 1)) * variance)
    return (mean / error).unless(None if variance.value else "the difference is the same in every fold")


@dataclass(frozen=True)
class Pair:
    first: Entry
    second: Entry
    difference: Result[PairedFolds]
    t: Result[PairedFolds]

    @property
    def is_significant(self) -> bool:
        p = self.difference.p_adjusted
        return p is not None and self.difference.conventions.is_significant(p)


def tested_pairs(entries: Sequence[Entry], column_id: str, repeats: int) -> list[Pair]:
    """Those with the same folds, in the file's order, adjusted as one family."""
    pairs = list(filter(None, (_pair(one, other, column_id, repeats) for one, other in combinations(entries, 2))))
    p_values = {place: pair.difference.p for place, pair in enumerate(pairs) if pair.difference.p is not None}
    for place, adjusted in zip(p_values, holm(list(p_values.values())), strict=True):
        pairs[place] = replace(pairs[place], difference=replace(pairs[place].difference, p_adjusted=adjusted))
    return pairs


def _pair(one: Entry, other: Entry, column_id: str, repeats: int) -> Pair | None:
    first, second = one.by_fold(column_id), other.by_fold(column_id)
    if len(first) < 2 * repeats or len(first) % repeats or first.keys() != second.keys():
        return None
    folds = PairedFolds([first[fold].number for fold in first], [second[fold].number for fold in first], repeats)
    scope = one.scope._replace(versus=other.name)
    conventions = one.values[column_id].conventions
    t = corrected_t.measure(folds, replace(conventions, decimals=T_DECIMALS), scope)
    difference = mean_difference.measure(folds, conventions, scope)
    return Pair(one, other, as_difference(difference, one.values[column_id]), t)
