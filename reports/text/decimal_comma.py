"""Our own numbers with a decimal comma. Names are fenced by `isolated`, and stay as they were typed."""

from __future__ import annotations

import re
from dataclasses import replace

from metrics.expression import NO_VALUE, Call, Expr, Literal, Operation, Symbol
from metrics.words import END_ISOLATE, ISOLATE, NARROW_SPACE
from metrics.working import Chain

from ..document import Text, as_run, plain

_FENCE = re.compile(f"([{ISOLATE}{END_ISOLATE}])")
_LIMIT = r"[^\w\[\],]{0,4}[\d∞][^\[\],]{0,40}"
# In this order, so that no step meets a comma that an earlier one wrote.
_STEPS = (
    (re.compile(r"(?<=\d),(?=\d{3}(?!\d))"), NARROW_SPACE),
    (re.compile(rf"(\[{_LIMIT}),(?=\s{_LIMIT}\])"), r"\1;"),
    (re.compile(r"(?<=\d)\.(?=\d)"), ","),
    (re.compile(r"(?<![\w.])\.(?=\d)"), "0,"),
)


def text_with_commas(text: Text) -> Text:
    """Citations and the numbers of tables are left alone. A fence may open in one run and close in another."""
    runs = []
    fences = 0
    for run in map(as_run, text):
        is_label = run.source or run.defines or run.target
        written = ""
        for piece in _FENCE.split(run.text):
            fences += (piece == ISOLATE) - (piece == END_ISOLATE)
            written += piece if fences or is_label else _with_commas(piece)
        runs.append(run._replace(text=written))
    return tuple(runs)


def chain_with_commas(chain: Chain) -> Chain:
    forms = tuple(map(_form, chain.forms))
    return replace(chain, name=_symbol(chain.name), forms=forms, result=_with_commas(chain.result))


def _with_commas(text: str) -> str:
    for pattern, replacement in _STEPS:
        text = pattern.sub(replacement, text)
    return text


def _symbol(symbol: Symbol) -> Symbol:
    base, sub = (plain(text_with_commas((part,))) for part in (symbol.base, symbol.sub))
    return Symbol(base, sub, symbol.meaning, italic=symbol.italic)


def _form(node: Expr) -> Expr:
    if isinstance(node, Literal):
        return Literal(NO_VALUE, _with_commas(node.text))
    if isinstance(node, Symbol):
        return _symbol(node)
    if isinstance(node, Call):
        return Call(node.name, _form(node.argument))
    assert isinstance(node, Operation), "only printed forms can be written"
    return Operation(node.sign, _form(node.left), _form(node.right))
