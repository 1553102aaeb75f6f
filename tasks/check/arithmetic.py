"""Arithmetic that is written out, as in (8 + 9 + 5) / 25 = 88%."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from inputs.check.manuscript import Number, Passage, Span
from metrics.expression import Call, Expr, Operation, Undefined
from metrics.notation import PLAIN

from .bounds import bounds_of, fits
from .ledger import Check, Ledger, Read

LONGEST_FORM = 200
HIGHEST_POWER = 20
_EQUALS = re.compile(r"(?<![<>!=])[=≈](?!=)")
_SPELLINGS = {
    **dict.fromkeys("×*·∙⋅x∗", "*"),
    **dict.fromkeys("−-–", "-"),
    **dict.fromkeys("/÷", "/"),
    "+": "+",
    "^": "**",
    "²": "**2",
    "(": "(",
    "[": "(",
    ")": ")",
    "]": ")",
    "√": "sqrt",
    "sqrt": "sqrt",
    "ln": "ln",
    "abs": "abs",
}
_FUNCTIONS = {"sqrt": "√", "ln": "ln", "abs": "abs"}
_SIGNS = {ast.Add: "+", ast.Sub: "−", ast.Mult: "×", ast.Div: "/", ast.Pow: "^"}
_TOKEN = re.compile(r"[^\W\d²]+|\S")
_OPERATORS = ("+", "-", "*", "/", "**", "**2")
# What may stand on the far side of a whole expression: a word or a stop, but no symbol that it could be part of.
_BOUNDARY = re.compile(r"[^\W\d_]{2,}|[.,:;“”\"]")
_OF_ALGEBRA = re.compile(r"(?i)log|exp|sin|cos|tan|max|min|mod|million|billion|thousand")

Token = Number | str


def check_arithmetic(ledger: Ledger, passage: Passage) -> None:
    if len(passage.numbers) < 3 or not _EQUALS.search(passage.text):
        return
    edges = [-1, *(found.start() for found in _EQUALS.finditer(passage.text)), len(passage.text)]
    forms: list[list[Token]] = []
    for start, end in pairwise(edges):
        tokens = list(_tokens(Span(passage, start + 1, end)))
        while tokens[-1:] == [";"]:
            tokens.pop()
        if _is_whole(tokens) and start >= 0 and end < len(passage.text):
            forms.append(tokens)
            continue
        if start >= 0:
            _check_chain(ledger, [*forms, _leading(tokens)])
        forms = [_trailing(tokens)]


def _tokens(span: Span) -> Iterator[Token]:
    text, place = span.passage.text, span.start
    for number in span.passage.numbers:
        if span.start <= number.start < span.end:
            yield from (_SPELLINGS.get(each, each) for each in _TOKEN.findall(text, place, number.start))
            yield number
            place = number.end
    yield from (_SPELLINGS.get(each, each) for each in _TOKEN.findall(text, place, span.end))


def _is_arithmetic(token: Token) -> bool:
    return isinstance(token, Number) or token in _SPELLINGS.values()


def _is_whole(tokens: Sequence[Token]) -> bool:
    return all(map(_is_arithmetic, tokens)) and _tree(tokens) is not None


def _is_boundary(token: Token) -> bool:
    return isinstance(token, str) and bool(_BOUNDARY.fullmatch(token)) and not _OF_ALGEBRA.fullmatch(token)


def _trailing(tokens: list[Token]) -> list[Token]:
    """The expression that some words end with."""
    start = len(tokens)
    while start and _is_arithmetic(tokens[start - 1]):
        start -= 1
    form = tokens[start:]
    if form[:1] == ["("] and form.count("(") > form.count(")"):
        return form[1:]
    if start and form[:1] == ["("] and form[-1] == ")" and form.count("(") == 1:
        # An aside, as in "600 emails (300/300) = 1,600 items".
        return []
    return form if not start or (_is_boundary(tokens[start - 1]) and form[:1] != ["-"]) else []


def _leading(tokens: list[Token]) -> list[Token]:
    """The number that some words begin with."""
    if not tokens or not isinstance(tokens[0], Number):
        return []
    after = tokens[1:3]
    is_aside = after[:1] == ["("] and not all(map(_is_arithmetic, after))
    return tokens[:1] if not after or after[0] == ")" or is_aside or _is_boundary(after[0]) else []


def _tree(tokens: Sequence[Token]) -> ast.expr | None:
    """Each number stands in it as a name for its place. Python only parses it."""
    if not tokens or len(tokens) > LONGEST_FORM:
        return None
    pieces = []
    for place, (before, token) in enumerate(pairwise(["+", *tokens])):
        is_after_value = isinstance(before, Number) or before in (")", "**2")
        if is_after_value and (token in ("(", *_FUNCTIONS) or (before == ")" and isinstance(token, Number))):
            pieces.append("*")
        piece = f"n{place}" if isinstance(token, Number) else token
        pieces.append(f"({piece})" if before in _FUNCTIONS and token != "(" else piece)
    try:
        return ast.parse(" ".join(pieces), mode="eval").body
    except (SyntaxError, MemoryError):
        return None


def _expression(node: ast.expr, tokens: Sequence[Token], read: Read) -> Expr:
    def inner(child: ast.expr) -> Expr:
        return _expression(child, tokens, read)

    match node:
        case ast.Name(id=name) if name not in _FUNCTIONS and isinstance(number := tokens[int(name[1:])], Number):
            return read(number)
        case ast.BinOp(left=left, op=ast.Pow(), right=ast.Constant()):
            return inner(left) ** 2
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _SIGNS:
            first, second = inner(left), inner(right)
            if isinstance(op, ast.Pow) and not _is_modest_power(first, second):
                raise ValueError
            return Operation(_SIGNS[type(op)], first, second)
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -inner(operand)
        case ast.Call(func=ast.Name(id=name), args=[argument]) if name in _FUNCTIONS:
            return Call(_FUNCTIONS[name], inner(argument))
    raise ValueError


def _is_modest_power(base: Expr, power: Expr) -> bool:
    if isinstance(base.value, Undefined) or isinstance(power.value, Undefined):
        return False
    is_real = base.value > 0 or (power.value > 0 and power.value == int(power.value))
    return bool(is_real and abs(power.value) <= HIGHEST_POWER and len(str(base.value)) < 60)


def _check_chain(ledger: Ledger, forms: list[list[Token]]) -> None:
    """Each lone number is checked against the expressions that lead to it."""
    pending: list[list[Token]] = []
    for form in forms:
        if len(form) == 1 and isinstance(form[0], Number):
            checks = [check for each in pending if (check := _check_of(ledger, each, form[0]))]
            for check in sorted(checks, key=ledger.holds):
                ledger.judge(check)
            pending = []
        elif any(token in (*_OPERATORS, *_FUNCTIONS) for token in form):
            pending.append(form)


def _may_have_thousands(numbers: Sequence[Number]) -> bool:
    """As 2.912 may, in 506 + 2.912 = 3.418."""
    is_among_counts = any(each.is_count and each.units > 100 for each in numbers)
    return any(each.is_ambiguous and (each.size >= 10 or is_among_counts) for each in numbers)


def _check_of(ledger: Ledger, form: list[Token], result: Number) -> Check | None:
    tree = _tree(form)
    numbers = [token for token in form if isinstance(token, Number)]
    if tree is None or _may_have_thousands([*numbers, result]):
        return None
    try:
        worked = _expression(tree, form, ledger.as_printed)
        size = 0.0 if isinstance(worked.value, Undefined) else abs(float(worked.value))
    except (ValueError, ArithmeticError):
        return None
    # As in the legend "1.00 – 1.80 = 1".
    is_range = len(form) == 3 and form[1] == "-" and size and worked.value < 0 <= result.units
    if isinstance(worked.value, Undefined) or is_range or size > 1e100:
        return None
    bounds = bounds_of(worked)
    # A sample's size is rounded up, and a share of percentages may be written either way.
    if result.is_count and 0 < result.size - bounds.high < 1:
        return None
    if any(each.is_percent for each in numbers) and any(fits(result, bounds.times(by)) for by in (0.01, 0.0001)):
        return None
    is_out_of_100 = fits(result, bounds.times(100)) or (result.is_percent and size <= 1 < result.size)
    factor = 100 if is_out_of_100 and not fits(result, bounds) else 1
    says = f"{PLAIN.write(worked)} gives" if len(form) < 16 else "The arithmetic before it gives"
    return Check(result, "arithmetic", lambda read: [_expression(tree, form, read)], says, factor=factor)
