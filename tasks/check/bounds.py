"""Expressions of printed numbers, and the range that the rounding of those numbers leaves open."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from inputs.check.manuscript import Number
from metrics import expression
from metrics.expression import Call, Expr, Literal, Operation, Undefined
from metrics.rounding import trimmed
from metrics.working import MOST_TERMS

# A little over a half, for 4.446 that was rounded to 4.45 and then to 4.5.
ROUNDED_UP = 0.555
NOISE = 1e-9


class Bounds(NamedTuple):
    low: float
    high: float

    def meets(self, other: Bounds) -> bool:
        return self.low <= other.high and other.low <= self.high

    def times(self, factor: float) -> Bounds:
        return Bounds(self.low * factor, self.high * factor)


ANYTHING = Bounds(-math.inf, math.inf)


class Given(Literal):
    """A number from the draft, with what it may have been before it was printed."""

    __slots__ = ("bounds",)

    def __init__(self, value: expression.Number, text: str, bounds: Bounds) -> None:
        super().__init__(value, text)
        self.bounds = bounds


def before_printing(number: Number) -> Bounds:
    """What would be printed so, whether it was rounded or cut off."""
    size, step = abs(number.size), number.step
    low, high = size - ROUNDED_UP * step, size + step * (1 - 1e-6)
    return Bounds(-high, -low) if number.units < 0 else Bounds(low, high)


def bounds_of(node: Expr) -> Bounds:
    if isinstance(node, Given):
        return node.bounds
    if isinstance(node.value, Undefined):
        return ANYTHING
    try:
        if isinstance(node, Operation):
            return _of_operation(node.sign, bounds_of(node.left), bounds_of(node.right))
        if isinstance(node, Call):
            return _of_call(node.name, bounds_of(node.argument))
        return Bounds(float(node.value), float(node.value))
    except (ArithmeticError, ValueError):
        return ANYTHING


def _of_operation(sign: str, left: Bounds, right: Bounds) -> Bounds:
    if sign == "+":
        return Bounds(left.low + right.low, left.high + right.high)
    if sign == "−":
        return Bounds(left.low - right.high, left.high - right.low)
    if sign == "/" and right.low <= 0 <= right.high:
        return ANYTHING
    if sign == "^":
        corners = [math.pow(base, power) for base in left for power in right]
        corners += [0] if left.low < 0 < left.high else []
    else:
        corners = [one / other if sign == "/" else one * other for one in left for other in right]
    return ANYTHING if any(map(math.isnan, corners)) else Bounds(min(corners), max(corners))


def _of_call(name: str, inner: Bounds) -> Bounds:
    if name == "−":
        return Bounds(-inner.high, -inner.low)
    if name == "abs":
        sizes = sorted(map(abs, inner))
        return Bounds(0 if inner.low < 0 < inner.high else sizes[0], sizes[1])
    rising = {"√": lambda x: math.sqrt(max(x, 0)), "ln": math.log, "log₂": math.log2}[name]
    return Bounds(rising(inner.low), rising(inner.high))


def fits(number: Number, bounds: Bounds) -> bool:
    printed = before_printing(number)
    return Bounds(printed.low - NOISE * number.step, printed.high).meets(bounds)


def total(terms: Sequence[Expr]) -> Expr:
    """A long sum is shown only as its value."""
    if len(terms) <= 2 * MOST_TERMS:
        return reduce(Expr.__add__, terms)
    lows, highs = zip(*map(bounds_of, terms), strict=True)
    value = sum((Fraction(term.value) for term in terms), Fraction())
    return Given(value, trimmed(value, 6), Bounds(sum(lows), sum(highs)))


def mean(terms: Sequence[Expr]) -> Expr:
    return total(terms) / len(terms)


def weighted_mean(terms: Sequence[Expr], weights: Sequence[int]) -> Expr:
    return total([Literal(weight) * term for weight, term in zip(weights, terms, strict=True)]) / sum(weights)


def harmonic_mean(one: Expr, other: Expr) -> Expr:
    """Each stands in it once, which keeps its bounds tight."""
    return 2 / (1 / one + 1 / other)
