"""Template filters that set results and chapter blocks as HTML."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import urlencode

from cachetools.func import ttl_cache
from markupsafe import Markup, escape

from metrics.expression import NO_VALUE, Literal
from metrics.notation import PLAIN
from metrics.result import Result
from metrics.rounding import p_value
from metrics.working import Working, symbols_in
from reports.document import Block, Equation, Figure, Line, Paragraph, Table
from reports.formats import html
from reports.formats.html_math import INLINE_HTML, MATHML
from reports.formats.latex_math import steps_as_latex
from reports.plots import CURVE_FIGURE, Curves, Plot, place_in_figure
from reports.text.citations import apa_entry
from reports.text.prose import unbroken
from tasks.core.cache import REMEMBERED_SECONDS


def lines_html(lines: Iterable[Line]) -> Markup:
    """Each form is its own formula, so that a narrow screen can wrap between them."""
    rows = []
    for line in lines:
        pieces = html.line_pieces(line, MATHML)
        name = [MATHML.symbol(line.name)] if line.name else []
        formulas = "".join([f'<math displaystyle="true"><mspace/>{piece}</math>' for piece in (*name, *pieces)])
        rows.append(f'<div class="{"line" if line.name else "line further"}">{formulas}</div>')
    return Markup("".join(rows))


# A chapter's preview sets the same equations after every edit.
_equation_html = ttl_cache(maxsize=512, ttl=REMEMBERED_SECONDS)(lines_html)


def _lines(workings: Iterable[Working], percent: str) -> list[Line]:
    lines = []
    for working in workings:
        lines += [Line(part.name, part.forms) for part in working.parts]
        results = [working.main.result, *([f"{percent}%"] if percent and percent[0] not in "<>" else [])]
        lines.append(Line(working.main.name, (*working.main.forms, *(Literal(NO_VALUE, text) for text in results))))
    return lines


def steps_html(result: Result) -> Markup:
    return lines_html(_lines(result.workings, result.percent))


def interval_steps_html(result: Result) -> Markup:
    return lines_html(_lines(result.interval_workings, ""))


def steps_text(result: Result) -> str:
    lines = _lines(result.workings, result.percent)
    return "\n".join(
        (PLAIN.symbol(line.name) if line.name else "") + "".join(html.line_pieces(line, PLAIN)) for line in lines
    )


def legend_html(workings: Iterable[Working]) -> Markup:
    chains = [chain for working in workings for chain in working.chains]
    symbols = {symbol.meaning: symbol for chain in chains for symbol in symbols_in(chain.forms[0]) if symbol.meaning}
    return Markup("; ".join(f"{INLINE_HTML.symbol(symbol)} = {escape(meaning)}" for meaning, symbol in symbols.items()))


def block_html(block: Block) -> Markup:
    match block:
        case Paragraph():
            return Markup(html.paragraphs(block, on_page=True))
        case Table():
            return Markup(html.grid(block))
        case Equation():
            return _equation_html(block.lines)
    raise TypeError(f"The template sets a {type(block).__name__} itself.")


def fingerprint(*things: object) -> str:
    return hashlib.blake2b(repr(things).encode(errors="replace"), digest_size=8).hexdigest()


def plot_on_page(figure: Figure) -> Plot:
    """Without the operating point, which the page lays over the image so that the slider redraws nothing."""
    return replace(figure.plot, point=None) if isinstance(figure.plot, Curves) else figure.plot


def plot_key(figure: Figure) -> str:
    return fingerprint(plot_on_page(figure))


def operating_point(figure: Figure) -> tuple[float, ...] | None:
    plot = figure.plot
    return (*CURVE_FIGURE, *place_in_figure(plot.point)) if isinstance(plot, Curves) and plot.point else None


FILTERS: dict[str, Callable[..., Any]] = {
    "lines_html": lines_html,
    "steps_html": steps_html,
    "interval_steps_html": interval_steps_html,
    "steps_text": steps_text,
    "steps_latex": lambda result: steps_as_latex(result.workings),
    "legend_html": legend_html,
    "block_html": block_html,
    "paragraphs": lambda paragraphs: Markup(html.paragraphs(*paragraphs, on_page=True)),
    "kind": lambda block: type(block).__name__,
    "plot_key": plot_key,
    "operating_point": operating_point,
    "p_value": lambda p: unbroken(p_value(p)),
    "query": partial(urlencode, doseq=True),
    "reference": lambda key: Markup(html.inline(apa_entry(key))),
}
