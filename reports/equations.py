"""Breaks a chain of working into lines that fit a printed page."""

from __future__ import annotations

import re
from collections.abc import Iterator

from metrics.expression import NO_VALUE, Expr, Literal, Symbol
from metrics.notation import PLAIN, Notation
from metrics.words import NARROW_SPACE
from metrics.working import Chain

from .document import Line
from .document_format import DocumentFormat
from .formats.typefaces import typeface

# Widths are in digits, which are half an em wide.
LINE_WIDTH = 68
LEAST_ROOM = 24
EQUALS_WIDTH = 2.7
# A long number may run this far over, since its commas are narrow.
OVERHANG = 12
# In points: the indent and the equation's number.
BESIDE_A_LINE = 60
_BEFORE_SIGN = re.compile(r" (?=[+−×] |/ [(√])")


class _Width(Notation[float]):
    stacked = True

    def text(self, text: str) -> float:
        return len(text) - 0.4 * (text.count(",") + text.count(".") + text.count(NARROW_SPACE))

    def symbol(self, symbol: Symbol) -> float:
        return len(symbol.base) * (1.45 if len(symbol.base) < 4 else 1.0) + len(symbol.sub) * 0.8

    def operator(self, sign: str) -> float:
        return 2.5

    def row(self, *pieces: float) -> float:
        return sum(pieces)

    def power(self, base: float, exponent: float) -> float:
        return base + 0.8 * exponent

    def fraction(self, above: float, below: float) -> float:
        return max(above, below) + 0.6

    def root(self, inner: float) -> float:
        return inner + 2


_WIDTH = _Width()


def line_width(format: DocumentFormat) -> float:
    return (format.text_width - BESIDE_A_LINE) / (format.font_size / 2 * typeface(format.font).width)


def lines_of(chain: Chain, page_width: float = LINE_WIDTH) -> Iterator[Line]:
    """As many forms to a line as fit. A form too wide to stack is written out flat, over several lines."""
    name: Symbol | None = chain.name
    room = max(page_width - _WIDTH.symbol(chain.name), LEAST_ROOM)
    forms: list[Expr] = []
    used = 0.0
    for form in (*chain.forms, *([Literal(NO_VALUE, chain.result)] if chain.result else [])):
        width = _WIDTH.write(form) + EQUALS_WIDTH
        if forms and used + width > room:
            yield Line(name, tuple(forms))
            name = None
            forms = []
            used = 0.0
        if width <= room:
            forms.append(form)
            used += width
            continue
        for index, piece in enumerate(_wrapped(PLAIN.write(form), int(room) - 6)):
            yield Line(name, (Literal(NO_VALUE, piece),), continues=index > 0)
            name = None
    if forms:
        yield Line(name, tuple(forms))


def relation_before(form: Expr) -> str:
    """The equals sign, unless the form is a bound such as "> .999", which brings its own."""
    return "" if isinstance(form, Literal) and form.text[0] in "<>" else "="


def _depth(text: str) -> int:
    """The bars of an absolute value are brackets too."""
    return text.count("(") - text.count(")") + text.count("|") % 2


def _wrapped(text: str, width: int) -> Iterator[str]:
    """Breaks before a sign, inside as few brackets as it can, and at a sum sooner than at a product."""
    while len(text) > width:
        signs = [found.start() for found in _BEFORE_SIGN.finditer(text, width // 3, width + 3)]
        if signs:
            cut = min((_depth(text[:at]), text[at + 1] in "×/", -at) for at in signs)
            end = -cut[-1]
        elif len(text) > width + OVERHANG:
            thousands = NARROW_SPACE if NARROW_SPACE in text else ","
            end = max(text.rfind(" ", 0, width), text.rfind(thousands, 0, width), width // 2) + 1
        else:
            break
        yield text[:end]
        text = text[end:].lstrip()
    yield text
