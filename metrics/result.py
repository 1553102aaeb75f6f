"""A metric's declaration, and the result of applying it to data."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, Generic, TypeVar

from .expression import TOO_LARGE, Expr, Number, Symbol, Undefined
from .rounding import Scale, fixed, percent, show
from .working import DATA_PLACES, Working, work_out

D = TypeVar("D")
UNDEFINED = "undefined"
# Students know z as 1.96; it gets more digits only where the limit needs them.
Z_PLACES = 2


@dataclass(frozen=True)
class Conventions:
    """The choices that every result of one report shares."""

    decimals: int = 3
    leading_zero: bool = False
    confidence: float = 0.95
    exact_intervals: bool = False
    skip_undefined: bool = False

    def show(self, value: Number, scale: Scale) -> str:
        return show(value, scale, self.decimals, leading_zero=self.leading_zero)

    def percent(self, value: Number) -> str:
        return percent(value, self.decimals) + "%"

    @property
    def level(self) -> str:
        return f"{self.confidence * 100:g}%"


@dataclass(frozen=True)
class Interval:
    low: float
    high: float
    method: str
    limits: tuple[Expr, Expr] | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Alternative:
    """Another reading of the input, and the parameters that ask for it."""

    text: str
    parameters: dict[str, str]


@dataclass(frozen=True)
class Notice:
    code: str
    message: str
    alternatives: tuple[Alternative, ...] = ()


IntervalMethod = Callable[[D, Expr, Conventions], Interval | Undefined]


@dataclass(frozen=True, eq=False)
class Metric(Generic[D]):
    """Everything about one metric. The glossary prints these fields."""

    id: str
    name: str
    formula: Callable[[D], Expr]
    scale: Scale
    meaning: str
    undefined_when: str
    source: str
    symbol: Symbol
    interval: IntervalMethod[D] | None
    taught_form: Callable[[D], Expr | None] | None
    in_scikit_learn: str

    def measure(self, data: D, conventions: Conventions, of: str | None = None) -> Result:
        return Result(self, data, self.formula(data), conventions, of)


CATALOGUE: list[Metric[Any]] = []


def declare(
    name: str,
    scale: Scale,
    meaning: str,
    *,
    undefined_when: str = "",
    source: str = "",
    symbol: Symbol | None = None,
    interval: IntervalMethod[Any] | None = None,
    taught_form: Callable[[Any], Expr | None] | None = None,
    in_scikit_learn: str = "",
    identifier: str = "",
) -> Callable[[Callable[[D], Expr]], Metric[D]]:
    """Turn a formula into a metric. Its id is the function's name; `source` is a key of the reference list."""

    def register(formula: Callable[[D], Expr]) -> Metric[D]:
        metric = Metric(
            identifier or formula.__name__,
            name,
            formula,
            scale,
            meaning,
            undefined_when,
            source,
            symbol or Symbol(name),
            interval,
            taught_form,
            in_scikit_learn,
        )
        CATALOGUE.append(metric)
        return metric

    return register


class Result:
    """One metric on one set of data. Value, display and steps all come from its one expression."""

    def __init__(
        self, metric: Metric[Any], data: Any, expression: Expr, conventions: Conventions, of: str | None = None
    ) -> None:
        if isinstance(expression.value, float) and not math.isfinite(expression.value):
            expression = expression.unless(TOO_LARGE.reason)
        self.metric, self.data, self.expression, self.conventions = metric, data, expression, conventions
        self.id, self.name, self.of = metric.id, metric.name, of
        self.exact: Number | None = None if isinstance(expression.value, Undefined) else expression.value
        self.p: float | None = None
        self.p_adjusted: float | None = None
        self.note = ""

    def __repr__(self) -> str:
        return f"<{self.key} {self.display}>"

    @property
    def key(self) -> str:
        return self.id if self.of is None else f"{self.id}[{self.of}]"

    @property
    def value(self) -> float | None:
        return None if self.exact is None else float(self.exact)

    @property
    def number(self) -> Number:
        """The exact value, for callers that know it to be defined."""
        assert self.exact is not None, f"{self.key} is undefined"
        return self.exact

    @property
    def reason(self) -> str:
        """Why there is no value, as a clause."""
        return self.expression.value.reason if self.exact is None else ""

    @property
    def undefined(self) -> str | None:
        if self.exact is not None:
            return None
        elsewhere = f" scikit-learn prints {self.metric.in_scikit_learn} here." if self.metric.in_scikit_learn else ""
        return f"Undefined because {self.reason}.{elsewhere}"

    @cached_property
    def display(self) -> str:
        return UNDEFINED if self.exact is None else self.show(self.exact)

    @property
    def percent(self) -> str:
        """The percentage without its sign; empty for a metric that is not a share."""
        if self.exact is None or not self.metric.scale.is_share:
            return ""
        return percent(self.exact, self.conventions.decimals, self.metric.scale)

    def show(self, value: Number) -> str:
        return self.conventions.show(value, self.metric.scale)

    @cached_property
    def _uncertainty(self) -> Interval | Undefined | None:
        if self.exact is None or self.metric.interval is None:
            return None
        return self.metric.interval(self.data, self.expression, self.conventions)

    @property
    def interval(self) -> Interval | None:
        return self._uncertainty if isinstance(self._uncertainty, Interval) else None

    @property
    def why_no_interval(self) -> str:
        return self._uncertainty.reason if isinstance(self._uncertainty, Undefined) else ""

    @property
    def interval_display(self) -> str:
        return f"[{self.show(self.interval.low)}, {self.show(self.interval.high)}]" if self.interval else ""

    @cached_property
    def workings(self) -> tuple[Working, ...]:
        """The working, followed by the taught form's where there is one."""
        taught = self.metric.taught_form(self.data) if self.metric.taught_form else None
        forms = (self.expression,) if taught is None else (self.expression, taught)
        return tuple(self._working(self.metric.symbol, form, self.display) for form in forms)

    @property
    def interval_workings(self) -> tuple[Working, ...]:
        if not self.interval or not self.interval.limits:
            return ()
        lower, upper = self.interval.limits
        return (
            self._working(Symbol("Lower limit"), lower, self.show(self.interval.low), Z_PLACES),
            self._working(Symbol("Upper limit"), upper, self.show(self.interval.high), Z_PLACES),
        )

    @property
    def steps(self) -> list[str]:
        return [*(line for working in self.workings for line in working.lines()), self.display]

    def _working(self, name: Symbol, expression: Expr, printed: str, places: int = DATA_PLACES) -> Working:
        def holds(value: Number) -> bool:
            shown = self.show(value)
            # A line a hair under 1 still rounds to the 1.000 of a perfect score.
            return shown == printed or (shown[0] in "<>" and _same_number(value, printed))

        return work_out(name, expression, printed, holds, places)


def _same_number(value: Number, printed: str) -> bool:
    digits = printed.removesuffix("%")
    return fixed(Fraction(value), len(digits.partition(".")[2])).lstrip("0") == digits.lstrip("0")


class Results:
    """Results in order, looked up as `results["recall"]` or `results["recall", "Grade A"]`."""

    def __init__(self, results: Iterable[Result] = ()) -> None:
        self._by_key = {(result.id, result.of): result for result in results}

    def __iter__(self) -> Iterator[Result]:
        return iter(self._by_key.values())

    def __getitem__(self, key: str | tuple[str, str | None]) -> Result:
        return self._by_key[(key, None) if isinstance(key, str) else key]

    def __contains__(self, key: str | tuple[str, str | None]) -> bool:
        return ((key, None) if isinstance(key, str) else key) in self._by_key
