"""APA wording: numbers in sentences, statistics, and symbols in italics."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple, Self, TypeAlias

from metrics.conventions import Conventions
from metrics.expression import Symbol
from metrics.matrix.binary import precision, recall
from metrics.notation import Notation
from metrics.result import Result
from metrics.rounding import p_value, percent
from metrics.terms import MACHINE_LEARNING, Terms
from metrics.words import NO_BREAK, spelled

from ..document import Run, Text, as_run


class Cite(NamedTuple):
    """Works by their keys. In a sentence the authors stand outside the parentheses."""

    keys: tuple[str, ...]
    in_sentence: bool = False


class Ref(NamedTuple):
    """A table, figure or equation of the same section, by its key. It prints as "Table 4.2"."""

    key: str
    kind: Literal["table", "figure", "equation"] = "table"
    # Only the student's own text points into another section, by its index.
    section: int | None = None


Form: TypeAlias = Literal["sentence", "cell", "percent", "low", "high", "limits", "interval"]


class Value(str):
    """A result as it is printed, which still knows the result. It is a text, so a sentence can be built from it."""

    __slots__ = ("form", "result")
    result: Result
    form: Form

    def __new__(cls, result: Result, form: Form = "sentence") -> Self:
        value = super().__new__(cls, unbroken(_printed(result, form)))
        value.result = result
        value.form = form
        return value

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        """An export's process is sent only the text."""
        return str, (str(self),)


class Name(str):
    """A model, class, set or noun as it is printed. Its `id` stays the same when it is renamed."""

    __slots__ = ("id",)
    id: str

    def __new__(cls, text: str, id: str) -> Self:
        name = super().__new__(cls, text)
        name.id = id
        return name

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


Piece: TypeAlias = "str | Run | Cite | Ref | Iterable[Piece]"
Phrase: TypeAlias = tuple[str | Run | Cite | Ref, ...]

_SINGLE = (str, Run, Cite, Ref)
_SYMBOLS_IN_NAMES = re.compile(r"(F1|F2|F-beta|R²|(?<=@)K|(?<= )J$)")
_INDEX = re.compile(r"(?<= )([cijkqt])\b")
_SET_SYMBOLS: dict[str, Text] = {
    "F1": (Run("F", italic=True), Run("1", script="sub")),
    "F2": (Run("F", italic=True), Run("2", script="sub")),
    "F-beta": (Run("F", italic=True), Run("β", script="sub")),
    "R²": (Run("R", italic=True), Run("2", script="sup")),
    "K": (Run("K", italic=True),),
    "J": (Run("J", italic=True),),
}


def flat(piece: Piece) -> Phrase:
    if isinstance(piece, _SINGLE):
        return (piece,) if piece else ()
    phrase: list[str | Run | Cite | Ref] = []
    for each in piece:
        if not isinstance(each, _SINGLE):
            phrase += flat(each)
        elif each:
            phrase.append(each)
    return tuple(phrase)


def italic(text: str) -> Run:
    return Run(text, italic=True)


def prompt(text: str, key: str = "") -> Run:
    """Something that only the student knows. Its answer is kept under `key`, or else under its words but for names."""
    return Run(f"[{text}]", prompt=True, key=key)


def cite(*keys: str) -> Cite:
    return Cite(keys)


def unbroken(text: str) -> str:
    return text.replace(" ", NO_BREAK)


def equals(symbol: str, value: str) -> Text:
    """A statistic such as N = 25. A value that is a bound brings its own relation."""
    return italic(symbol), unbroken(f" {value}" if value[0] in "<>=" else f" = {value}")


def p_is(p: float, conventions: Conventions) -> Text:
    return equals("p", p_value(p, leading_zero=conventions.leading_zero))


def p_cell(p: float, conventions: Conventions) -> str:
    return unbroken(p_value(p, leading_zero=conventions.leading_zero).removeprefix("= "))


def span(low: int, high: int) -> str:
    """As in "two to five" and "8 to 12"."""
    return f"{spelled(low)} to {spelled(high)}" if high < 10 else f"{low:,} to {high:,}"


def portion(part: int, whole: int, noun: str, plural: str = "") -> str:
    """As in "40 of the 60 cases", "all five cases" and "neither of the two cases"."""
    nouns = plural or noun + "s"
    if whole == 1:
        return f"the only {noun}" if part else f"no {noun}"
    if part == whole:
        return f"both {nouns}" if whole == 2 else f"all {spelled(whole)} {nouns}"
    some = spelled(part) if part else "neither" if whole == 2 else "none"
    return f"{some} of the {spelled(whole)} {nouns}"


def value_of(result: Result) -> str:
    """A result in a sentence: a share as a percentage, anything else as printed."""
    return Value(result)


def _printed(result: Result, form: Form) -> str:
    match form:
        case "sentence":
            return f"{result.percent}%" if result.percent else result.display
        case "cell":
            return result.display
        case "percent":
            return result.percent
        case "interval":
            return result.interval_display
    if not result.interval:
        return ""
    if form == "limits":
        return f"[{_printed(result, 'low')}, {_printed(result, 'high')}]"
    limit = result.interval.low if form == "low" else result.interval.high
    if result.percent:
        return f"{percent(limit, result.conventions.decimals, result.metric.scale)}%"
    return result.show(limit)


def limits_of(result: Result) -> tuple[str, str]:
    assert result.interval
    return Value(result, "low"), Value(result, "high")


def with_interval(result: Result) -> str:
    """As in "88.0%, 95% CI [70.0%, 95.8%]"."""
    if not result.interval:
        return value_of(result)
    return f"{value_of(result)}, " + unbroken(f"{result.conventions.level} CI {Value(result, 'limits')}")


def metric_name(name: str) -> Text:
    """One of our own metric names, with its symbols set as APA asks."""
    return tuple(run for part in _SYMBOLS_IN_NAMES.split(name) if part for run in _SET_SYMBOLS.get(part, (part,)))


def joined(pieces: Iterable[Piece], separator: str = " ") -> Iterator[Piece]:
    """The pieces that are not empty, with the separator between them."""
    for index, piece in enumerate(filter(None, pieces)):
        yield (separator, piece) if index else piece


class RunNotation(Notation[Text]):
    """Mathematics on one line as runs, for table cells and sentences."""

    def text(self, text: str) -> Text:
        return (text,)

    def symbol(self, symbol: Symbol) -> Text:
        base = Run(symbol.base, italic=symbol.italic)
        return (base, Run(symbol.sub, script="sub")) if symbol.sub else (base,)

    def row(self, *pieces: Text) -> Text:
        return tuple(run for piece in pieces for run in piece)

    def power(self, base: Text, exponent: Text) -> Text:
        return (*base, *(as_run(run)._replace(script="sup") for run in exponent))


RUNS = RunNotation()


def definition(symbol: Symbol, terms: Terms = MACHINE_LEARNING) -> Text:
    """A symbol and what it stands for, with an index such as the i of "case i" in italics."""
    return _definition(symbol, terms, (terms.case, terms.cases))


@lru_cache(maxsize=512)
def _definition(symbol: Symbol, terms: Terms, _nouns: tuple[str, str]) -> Text:
    """Terms are equal whatever their nouns, so the cache needs those in its key."""
    meaning = symbol.meaning
    for metric in (precision, recall):
        meaning = meaning.replace(metric.name.lower(), metric.phrase(terms))
    parts = map(terms.reworded, _INDEX.split(f"{NO_BREAK}= {meaning}"))
    return *RUNS.symbol(symbol), *(italic(part) if odd % 2 else part for odd, part in enumerate(parts) if part)
