"""What a cell's code calls each figure that it shows."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...text import clean
from .syntax import first_name, last_name, statements_of

_TITLES = {"title", "set_title"}
_LABELS = {"xlabel", "ylabel", "set_xlabel", "set_ylabel"}
_STARTS = {"figure", "subplots"}
_GAP = "\N{HORIZONTAL ELLIPSIS}"
_LONGEST_TITLE, _MOST_PANELS = 120, 2
# A path, an address, a file's name or TeX.
_NO_TITLE = re.compile(r"[\\@$]|(?:^|\s)[.~]*/\w|/\S*/|\.[a-z]{2,5}\b|\S{40}")


class FigureCode(NamedTuple):
    """`title` is only one that is written out in full. `words` has all titles, and `labels` those of the axes."""

    title: str = ""
    words: str = ""
    labels: str = ""
    calls: frozenset[str] = frozenset()
    is_saved: bool = False


def figures_in(code: str, count: int) -> list[FigureCode]:
    """One for each of the `count` pictures. Where they cannot be paired with the code, none has a title."""
    nodes = (node for statement in statements_of(code) for node in ast.walk(statement))
    calls = sorted((node for node in nodes if isinstance(node, ast.Call)), key=_end)
    figures = [_described(each) for each in _by_figure(calls)]
    if len(figures) == count:
        return figures
    if len(figures) == 1:
        # A loop drew them all, or only one of them has the title.
        return [figures[0]._replace(title="")] * count
    return [FigureCode(is_saved=any(each.is_saved for each in figures))] * count


def _end(call: ast.Call) -> tuple[int, int]:
    return call.end_lineno or 0, call.end_col_offset or 0


def _by_figure(calls: Sequence[ast.Call]) -> list[list[ast.Call]]:
    """A figure ends where it is shown, or where the next is begun."""
    figures: list[list[ast.Call]] = [[]]
    is_begun = False
    for call in calls:
        name = last_name(call.func)
        if name in _STARTS and is_begun:
            figures.append([])
        figures[-1].append(call)
        is_begun = is_begun or name in _STARTS | _TITLES
        if name == "show":
            figures.append([])
            is_begun = False
    return figures if is_begun or len(figures) == 1 else figures[:-1]


def _described(calls: Sequence[ast.Call]) -> FigureCode:
    titles = list(_texts(calls, {"suptitle"})) or list(dict.fromkeys([*_texts(calls, _TITLES), *_keywords(calls)]))
    words = " and ".join(titles)
    is_whole = _GAP not in words and len(titles) <= _MOST_PANELS and len(words) <= _LONGEST_TITLE
    names = {last_name(call.func) for call in calls}
    # As in shap.summary_plot and RocCurveDisplay.from_estimator.
    names |= {
        f"{first_name(call.func)} {last_name(call.func)}" for call in calls if isinstance(call.func, ast.Attribute)
    }
    return FigureCode(
        words if is_whole and not _NO_TITLE.search(words) else "",
        words,
        " ".join(_texts(calls, _LABELS)),
        frozenset(names),
        "savefig" in names,
    )


def _texts(calls: Sequence[ast.Call], names: set[str]) -> Iterator[str]:
    return (_text(call.args[0]) for call in calls if call.args and last_name(call.func) in names)


def _keywords(calls: Sequence[ast.Call]) -> Iterator[str]:
    drawing = (call for call in calls if last_name(call.func) != "legend")
    return (_text(each.value) for call in drawing for each in call.keywords if each.arg == "title")


def _text(node: ast.expr) -> str:
    match node:
        case ast.Constant(value=str() as text):
            return clean(text[:300])
        case ast.JoinedStr(values=parts):
            return " ".join(map(_text, parts))
        case (
            ast.Call(func=ast.Attribute(attr="format", value=ast.Constant() as text))
            | ast.BinOp(left=ast.Constant() as text)
        ):
            return f"{_text(text)} {_GAP}"
    return _GAP
