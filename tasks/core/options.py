"""How a parameter is declared. One declaration serves parsing, the page's field and the command's help."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Generic, Literal, NamedTuple, TypeAlias, TypeVar

from inputs.numbers import read_number
from inputs.text import checked_name, clean
from metrics.errors import InputError
from metrics.words import listed, quoted

T = TypeVar("T")
# Where the page puts the field. A bad "data" or "reading" value stops the task; any other falls back to its default.
# A task's own templates show the fields that are "own".
Place: TypeAlias = Literal[
    "own", "data", "reading", "results", "threshold", "metrics", "depth", "chapter", "format", "hidden"
]
Kind: TypeAlias = Literal["text", "number", "select", "switch", "switches", "metrics"]

_ON, _OFF = ("1", "true", "yes", "on"), ("0", "false", "no", "off")


class Typed(NamedTuple):
    """An option's values that are not blank, and the decimal mark that the student chose, if any."""

    values: Sequence[str]
    decimal: str = ""

    @property
    def last(self) -> str:
        return self.values[-1]


@dataclass(frozen=True, eq=False)
class Option(Generic[T]):
    """`default_text` is the value that a link need not mention."""

    name: str
    label: str
    place: Place
    kind: Kind
    parse: Callable[[Typed], T]
    default: T
    default_text: str = ""
    hint: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)


def text(name: str, label: str, place: Place, hint: str = "") -> Option[str]:
    return Option(name, label, place, "text", lambda typed: checked_name(typed.last, name, label), "", hint=hint)


def choice(name: str, label: str, place: Place, choices: Mapping[str, str], hint: str = "") -> Option[str]:
    """The first choice is the default."""

    def parse(typed: Typed) -> str:
        value = clean(typed.last).lower()
        if value not in choices:
            raise InputError(name, f"{label} is {quoted(value)}. Choose {listed(filter(None, choices), 12, 'or')}.")
        return value

    default = next(iter(choices))
    return Option(name, label, place, "select", parse, default, default, hint, choices)


def switch(name: str, label: str, place: Place, hint: str = "") -> Option[bool]:
    def parse(typed: Typed) -> bool:
        value = clean(typed.last).lower()
        if value not in _ON + _OFF:
            raise InputError(name, f"{name} is {quoted(value)}. Use 1 to turn it on or 0 to turn it off.")
        return value in _ON

    return Option(name, label, place, "switch", parse, False, "0", hint)


def fraction(value: str, decimal: str = "") -> Fraction | None:
    """A typed number of a sane size, exactly."""
    number = read_number(value, decimal)
    return Fraction(number) if number is not None and (not number or -330 < number.adjusted() < 110) else None


def whole_number(name: str, label: str, place: Place, low: int, high: int, default: int, hint: str = "") -> Option[int]:
    """A default outside the range stands for "not given"."""

    def parse(typed: Typed) -> int:
        number = fraction(typed.last)
        if number is None or number.denominator != 1 or not low <= number <= high:
            raise InputError(
                name, f"{label} is {quoted(clean(typed.last))}. Enter a whole number from {low:,} to {high:,}."
            )
        return int(number)

    return Option(name, label, place, "number", parse, default, str(default) if low <= default <= high else "", hint)


def number(
    name: str,
    label: str,
    place: Place,
    read: Callable[[str, str], Fraction | None],
    remedy: str,
    default: T,
    default_text: str = "",
    hint: str = "",
) -> Option[Fraction | T]:
    """`read` takes the text and the decimal mark, and gives None for a value that is not allowed."""

    def parse(typed: Typed) -> Fraction:
        value = read(typed.last, typed.decimal)
        if value is None:
            raise InputError(name, f"{label} is {quoted(clean(typed.last))}. {remedy}")
        return value

    return Option(name, label, place, "number", parse, default, default_text, hint)


def between(low: str, high: str, *, percent_too: bool = False) -> Callable[[str, str], Fraction | None]:
    """Reads a number within bounds. With `percent_too`, 95% means 0.95."""

    def read(typed: str, decimal: str) -> Fraction | None:
        value = fraction(typed.strip().removesuffix("%") if percent_too else typed, decimal)
        if value is not None and typed.strip().endswith("%"):
            value /= 100
        return value if value is not None and Fraction(low) <= value <= Fraction(high) else None

    return read


def placed(option: Option[T], place: Place) -> Option[T]:
    """The same option, shown elsewhere on another task's page."""
    return replace(option, place=place)


def items(values: Sequence[str]) -> list[str]:
    """A parameter that was repeated, or typed once as a list."""
    if len(values) == 1:
        values = values[0].split(";" if ";" in values[0] else ",")
    return [item for item in map(str.strip, values) if item]
