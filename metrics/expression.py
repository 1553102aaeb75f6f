"""Arithmetic that remembers how it was written.

A metric does ordinary arithmetic on these nodes. Each node knows its value, and `working.py`
reads the formula and the substitution from the same tree.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Undefined:
    """The absence of a value, with the reason for it."""

    reason: str


Number: TypeAlias = int | Fraction | float
Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.signedinteger]
Flags: TypeAlias = NDArray[np.bool_]
Operand: TypeAlias = "Expr | int"

NO_VALUE = Undefined("a symbol has no value")
DIVISION_BY_ZERO = Undefined("the formula divides by zero")
TOO_LARGE = Undefined("it is too large to work out")
IMPLIED_TIMES = "·"
ROOT_PRECISION = 10**40
BLOCK_ROWS = 2**16


class Expr:
    __slots__ = ("value",)
    value: Any  # A Number, a NumPy column or Undefined; Python's operators serve the first two alike.

    def __add__(self, other: Operand) -> Operation:
        return Operation("+", self, _node(other))

    def __radd__(self, other: int) -> Operation:
        return Operation("+", _node(other), self)

    def __sub__(self, other: Operand) -> Operation:
        return Operation("−", self, _node(other))

    def __rsub__(self, other: int) -> Operation:
        return Operation("−", _node(other), self)

    def __mul__(self, other: Operand) -> Operation:
        return Operation("×", self, _node(other))

    def __rmul__(self, other: int) -> Operation:
        return Operation(IMPLIED_TIMES, _node(other), self)

    def __matmul__(self, other: Expr) -> Operation:
        """A product that the formula writes without a sign, as in 2PR."""
        return Operation(IMPLIED_TIMES, self, other)

    def __truediv__(self, other: Operand) -> Operation:
        return Operation("/", self, _node(other))

    def __rtruediv__(self, other: int) -> Operation:
        return Operation("/", _node(other), self)

    def __pow__(self, other: Operand) -> Operation:
        return Operation("^", self, _node(other))

    def __rpow__(self, other: int) -> Operation:
        return Operation("^", _node(other), self)

    def __neg__(self) -> Call:
        return Call("−", self)

    def __abs__(self) -> Call:
        return Call("abs", self)

    def unless_zero(self, reason: str) -> Guard:
        return Guard(self, reason if self.value == 0 else None)

    def unless(self, reason: str | None) -> Guard:
        return Guard(self, reason)


class Literal(Expr):
    """A number as printed."""

    __slots__ = ("_text",)

    def __init__(self, value: Number | Undefined, text: str = "") -> None:
        self.value = value
        self._text = text

    @property
    def text(self) -> str:
        """Most are never printed, so each is spelled when it is first asked for."""
        if not self._text:
            self._text = f"{self.value:,}".replace("-", "−")
        return self._text


class Symbol(Expr):
    """A name in a formula. Single Latin letters are italic; Greek letters and abbreviations are upright."""

    __slots__ = ("base", "italic", "meaning", "sub")

    def __init__(self, base: str, sub: str = "", meaning: str = "", *, italic: bool | None = None) -> None:
        self.value = NO_VALUE
        self.base = base
        self.sub = sub
        self.meaning = meaning
        self.italic = (len(base) == 1 and base < "\u0370") if italic is None else italic

    def of(self, value: Number | NDArray[Any] | Undefined) -> Quantity:
        return Quantity(self, value)

    def worked_out(self, inner: Expr) -> Part:
        return Part(self, inner)


class Quantity(Expr):
    """A symbol with its value: one number, or a column of them inside a sum."""

    __slots__ = ("symbol",)

    def __init__(self, symbol: Symbol, value: Number | NDArray[Any] | Undefined) -> None:
        self.symbol = symbol
        self.value = value


class Part(Expr):
    """A named piece of a formula that gets its own line of working."""

    __slots__ = ("inner", "symbol")

    def __init__(self, symbol: Symbol, inner: Expr) -> None:
        self.symbol = symbol
        self.inner = inner
        self.value = inner.value


class Guard(Expr):
    """Prints as its inner expression, but is undefined when there is a reason."""

    __slots__ = ("inner",)

    def __init__(self, inner: Expr, reason: str | None) -> None:
        self.inner = inner
        self.value = Undefined(reason) if reason else inner.value


class Operation(Expr):
    __slots__ = ("left", "right", "sign")

    def __init__(self, sign: str, left: Expr, right: Expr) -> None:
        self.sign = sign
        self.left = left
        self.right = right
        if type(left.value) is Undefined:
            self.value = left.value
        elif type(right.value) is Undefined:
            self.value = right.value
        else:
            self.value = _OPERATIONS[sign](left.value, right.value)


class Call(Expr):
    __slots__ = ("argument", "name")

    def __init__(self, name: str, argument: Expr) -> None:
        self.name = name
        self.argument = argument
        self.value = argument.value if type(argument.value) is Undefined else _FUNCTIONS[name](argument.value)


class Sum(Expr):
    """Σ over `count` terms. A term is only built when it is printed."""

    __slots__ = ("count", "general", "term")

    def __init__(self, general: Expr, count: int, term: Callable[[int], Expr], value: Number | Undefined) -> None:
        self.general = general
        self.count = count
        self.term = term
        self.value = value


def sqrt(argument: Expr) -> Call:
    return Call("√", argument)


def ln(argument: Expr) -> Call:
    return Call("ln", argument)


def log2(argument: Expr) -> Call:
    return Call("log₂", argument)


def sum_terms(general: Expr, terms: Sequence[Expr]) -> Sum:
    """The exact sum of the terms; `general` is how the formula writes one of them."""
    missing = next((term.value for term in terms if type(term.value) is Undefined), None)
    return Sum(general, len(terms), terms.__getitem__, missing or sum(term.value for term in terms))


def sum_rows(body: Expr) -> Sum:
    """The sum of an expression over columns, a term for each row."""
    return Sum(body, len(body.value), lambda row: at_row(body, row), body.value.sum().item())


def sum_blocks(body: Callable[[slice], Expr], count: int) -> Sum:
    """Like `sum_rows`, for long columns: `body` is built for a block of rows at a time, which stays in the cache."""
    total = sum(body(slice(start, start + BLOCK_ROWS)).value.sum().item() for start in range(0, count, BLOCK_ROWS))
    return Sum(body(slice(1)), count, lambda row: at_row(body(slice(row, row + 1)), 0), total)


def at_row(node: Expr, row: int) -> Expr:
    """An expression over columns, for one row."""
    if not isinstance(node.value, np.ndarray):
        return node
    if isinstance(node, Operation):
        return Operation(node.sign, at_row(node.left, row), at_row(node.right, row))
    if isinstance(node, Call):
        return Call(node.name, at_row(node.argument, row))
    assert isinstance(node, Quantity)
    return Quantity(node.symbol, node.value[row].item())


def unguarded(node: Expr) -> Expr:
    while isinstance(node, Guard):
        node = node.inner
    return node


def ratio_of(node: Expr) -> tuple[int, int] | None:
    """The whole numbers above and below the line, unreduced, when the expression is such a fraction."""
    node = unguarded(node)
    if isinstance(node, Operation) and node.sign == "/":
        above, below = unguarded(node.left).value, unguarded(node.right).value
        if type(above) is int and type(below) is int:
            return above, below
    return None


def as_term(node: Expr) -> Expr:
    """A finished result as it enters another formula: its fraction of counts, or else its value."""
    ratio = None if type(node.value) is Undefined else ratio_of(node)
    return Literal(ratio[0]) / Literal(ratio[1]) if ratio else Symbol("x").of(node.value)


def _node(operand: Operand) -> Expr:
    return operand if isinstance(operand, Expr) else Literal(operand)


def _divide(above: Any, below: Any) -> Any:
    if isinstance(below, np.ndarray):
        with np.errstate(all="ignore"):
            return above / below
    if below == 0:
        return DIVISION_BY_ZERO
    return Fraction(above, below) if type(above) is int and type(below) is int else above / below


def _power(base: Any, exponent: Any) -> Any:
    if type(base) is int and type(exponent) is int and exponent < 0:
        return Fraction(base) ** exponent
    try:
        return base**exponent
    except OverflowError:
        return TOO_LARGE


def _root(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return np.sqrt(value)
    if value < 0:
        return Undefined("the formula takes the root of a negative number")
    if isinstance(value, float):
        return math.sqrt(value)
    # Exact for a perfect square, so that a result on a half rounds the right way.
    above, below = value.as_integer_ratio()
    return Fraction(math.isqrt(above * below * ROOT_PRECISION**2), below * ROOT_PRECISION)


def _logarithm(of_column: Callable[[Any], Any], of_number: Callable[[Any], float]) -> Callable[[Any], Any]:
    def logarithm(value: Any) -> Any:
        if isinstance(value, np.ndarray):
            with np.errstate(divide="ignore"):
                return of_column(value)
        return of_number(value) if float(value) > 0 else Undefined("the formula takes the logarithm of zero")

    return logarithm


_OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    IMPLIED_TIMES: operator.mul,
    "/": _divide,
    "^": _power,
}
_FUNCTIONS: dict[str, Callable[[Any], Any]] = {
    "−": operator.neg,
    "abs": abs,
    "√": _root,
    "ln": _logarithm(np.log, math.log),
    "log₂": _logarithm(np.log2, math.log2),
    "Σ": lambda _: NO_VALUE,
}
