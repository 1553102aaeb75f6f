"""The statistics that describe a column, or a pair of columns."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from ..expression import Expr, Floats, Number, Symbol, sqrt, sum_blocks, sum_rows
from ..family import Family
from ..result import Result
from ..rounding import DIFFERENCE, NEUTRAL_SHARE, UNBOUNDED, Scale
from ..words import counted

SPREAD = Scale(0, math.inf, higher_is_better=None)
FEWEST_PAIRS = 3
_VALUE = Symbol("x", meaning="one of the values")
_COUNT = Symbol("n", meaning="number of values")
_MEAN = Symbol("M", meaning="mean of the values")


@dataclass(frozen=True, eq=False)
class Sample:
    """At least one value, and none that is missing."""

    values: Floats

    @property
    def n(self) -> int:
        return len(self.values)

    @cached_property
    def is_constant(self) -> bool:
        return bool(self.in_order[0] == self.in_order[-1])

    @cached_property
    def centre(self) -> float:
        # A sum of equal values carries rounding noise, which would give them a spread.
        return float(self.values[0] if self.is_constant else self.values.mean())

    @cached_property
    def in_order(self) -> Floats:
        return np.sort(self.values)

    @property
    def modes(self) -> list[float]:
        values, counts = np.unique(self.values, return_counts=True)
        return list(values[counts == counts.max()].tolist())

    def at(self, place: int) -> Expr:
        """The value at a place in ascending order, from 1."""
        symbol = Symbol("x", f"({place})", "the value at that place in ascending order")
        return symbol.of(float(self.in_order[place - 1]))

    @cached_property
    def ranked(self) -> Sample:
        """Equal values share the mean of their ranks."""
        _, places, ties = np.unique(self.values, return_inverse=True, return_counts=True)
        return Sample((ties.cumsum() - (ties - 1) / 2)[places])


SAMPLES = Family(lambda: Sample(np.array([1.0, 2.0, 4.0, 8.0])))


@SAMPLES.declare(
    "Mean",
    UNBOUNDED,
    "The sum of the values divided by their number.",
    symbol=Symbol("M"),
    says=lambda result: f"The average of {counted(result.data.n, 'value')}",
    has_unit=True,
)
def mean(sample: Sample) -> Expr:
    return sum_rows(_VALUE.of(sample.values)) / _COUNT.of(sample.n)


@SAMPLES.declare(
    "Standard deviation",
    SPREAD,
    "How far the values typically lie from their mean.",
    symbol=Symbol("SD", italic=True),
    undefined_when="There is only one value.",
    has_unit=True,
)
def sd(sample: Sample) -> Expr:
    squares = sum_blocks(lambda rows: (_VALUE.of(sample.values[rows]) - _MEAN.of(sample.centre)) ** 2, sample.n)
    return sqrt(squares / (_COUNT.of(sample.n) - 1).unless_zero("it needs at least two values"))


@SAMPLES.declare(
    "Median",
    UNBOUNDED,
    "The middle value in ascending order, or the mean of the two in the middle. A few extreme values hardly move it.",
    symbol=Symbol("Mdn", italic=True),
    says=lambda result: "The middle of the values, in ascending order",
    has_unit=True,
)
def median(sample: Sample) -> Expr:
    half, is_odd = divmod(sample.n, 2)
    return sample.at(half + 1) if is_odd else (sample.at(half) + sample.at(half + 1)) / 2


@SAMPLES.declare("Minimum", UNBOUNDED, "The smallest value.", symbol=Symbol("Min"), has_unit=True)
def minimum(sample: Sample) -> Expr:
    return sample.at(1)


@SAMPLES.declare("Maximum", UNBOUNDED, "The largest value.", symbol=Symbol("Max"), has_unit=True)
def maximum(sample: Sample) -> Expr:
    return sample.at(sample.n)


@SAMPLES.declare(
    "95th percentile",
    UNBOUNDED,
    "The value that about 95% of the values do not exceed. Its place in ascending order is 1 + 0.95(n − 1), and "
    "between two places it is interpolated.",
    symbol=Symbol("P", "95"),
    says=lambda result: "About 95% of the values are no higher",
    has_unit=True,
)
def percentile_95(sample: Sample) -> Expr:
    place, beyond = divmod(1 + Fraction(19, 20) * (sample.n - 1), 1)
    if not beyond:
        return sample.at(place)
    step = Symbol("g", meaning="how far the percentile lies from one place to the next").of(float(beyond))
    return sample.at(place) + step @ (sample.at(place + 1) - sample.at(place))


@dataclass(frozen=True)
class Frequency:
    count: int
    total: int


FREQUENCIES = Family(lambda: Frequency(1, 2))


@FREQUENCIES.declare(
    "Share",
    NEUTRAL_SHARE,
    "The part of a column’s values that is in one category.",
    says=lambda result: f"{result.data.count:,} of {counted(result.data.total, 'value')}",
)
def share(frequency: Frequency) -> Expr:
    return Symbol("f", meaning="number of values in the category").of(frequency.count) / _COUNT.of(frequency.total)


@dataclass(frozen=True, eq=False)
class Pairs:
    """Two columns, in the rows that have both."""

    x: Sample
    y: Sample

    @property
    def n(self) -> int:
        return self.x.n

    @property
    def degrees_of_freedom(self) -> int:
        return self.n - 2

    @property
    def ranked(self) -> Pairs:
        return Pairs(self.x.ranked, self.y.ranked)


PAIRS = Family(lambda: Pairs(Sample(np.array([1.0, 2.0, 4.0])), Sample(np.array([1.0, 3.0, 2.0]))))


def _correlation(pairs: Pairs, noun: str) -> Expr:
    def deviation(letter: str, which: str, sample: Sample, rows: slice) -> Expr:
        one = Symbol(letter, meaning=f"a {noun} of the {which} variable").of(sample.values[rows])
        return one - Symbol("M", letter, f"mean {noun} of the {which} variable").of(sample.centre)

    def of_x(rows: slice) -> Expr:
        return deviation("x", "first", pairs.x, rows)

    def of_y(rows: slice) -> Expr:
        return deviation("y", "second", pairs.y, rows)

    products = Symbol("S", "xy").worked_out(sum_blocks(lambda rows: of_x(rows) @ of_y(rows), pairs.n))
    squares_x = Symbol("S", "xx").worked_out(sum_blocks(lambda rows: of_x(rows) ** 2, pairs.n))
    squares_y = Symbol("S", "yy").worked_out(sum_blocks(lambda rows: of_y(rows) ** 2, pairs.n))
    correlation = products / sqrt(squares_x * squares_y).unless_zero("one of the variables does not vary")
    # Rounding noise must not turn a straight line into "> .999", or carry it past 1.
    if isinstance(correlation.value, float) and abs(correlation.value) > 1 - 1e-14:
        correlation.value = math.copysign(1, correlation.value)
    return correlation.unless("it needs at least three pairs of values" if pairs.n < FEWEST_PAIRS else None)


def _p_of(correlation: Expr, n: int) -> float | None:
    """Two-sided, from the t distribution with n − 2 degrees of freedom."""
    from scipy.special import betainc

    r = correlation.value
    return float(betainc((n - 2) / 2, 0.5, 1 - r * r)) if isinstance(r, float) else None


def strength(r: Number) -> str:
    """The usual bounds of .1, .3 and .5."""
    size = abs(float(r))
    return "strong" if size >= 0.5 else "moderate" if size >= 0.3 else "weak" if size >= 0.1 else "negligible"


def _says_correlation(result: Result[Pairs]) -> str:
    direction = "" if strength(result.number) == "negligible" else " positive" if result.number > 0 else " negative"
    return f"A {strength(result.number)}{direction} association in {counted(result.data.n, 'pair')}"


_NO_CORRELATION = "One variable does not vary, or there are fewer than three pairs."


@PAIRS.declare(
    "Pearson’s r",
    DIFFERENCE,
    "How closely two variables follow a straight line, rising or falling. It does not show that one causes the other.",
    symbol=Symbol("r"),
    says=_says_correlation,
    undefined_when=_NO_CORRELATION,
    test=lambda pairs: _p_of(_correlation(pairs, "value"), pairs.n),
    is_eponym=True,
)
def pearson_r(pairs: Pairs) -> Expr:
    return _correlation(pairs, "value")


@PAIRS.declare(
    "Spearman’s ρ",
    DIFFERENCE,
    "Pearson’s r of the ranks: how steadily one variable rises or falls with the other, along a line or a curve.",
    symbol=Symbol("ρ"),
    says=_says_correlation,
    undefined_when=_NO_CORRELATION,
    test=lambda pairs: _p_of(_correlation(pairs.ranked, "rank"), pairs.n),
    is_eponym=True,
)
def spearman_rho(pairs: Pairs) -> Expr:
    return _correlation(pairs.ranked, "rank")


FAMILIES = (SAMPLES, FREQUENCIES, PAIRS)
