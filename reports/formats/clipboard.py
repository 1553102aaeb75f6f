"""Rich HTML and plain text for pasting. Styles sit on each cell, because word processors drop stylesheets."""

from __future__ import annotations

import re
from collections.abc import Sequence
from html import escape

from metrics.notation import PLAIN, Notation
from metrics.words import NO_BREAK, as_plain

from ..document import Block, Document, Equation, Figure, Heading, Paragraph, Role, Run, Table, Text, as_run, plain
from ..document_format import DocumentFormat
from .columns import fit
from .html import inline, line_pieces
from .html_math import INLINE_HTML
from .images import raster
from .typefaces import css_families

SCREEN_DPI = 150
_RULE = "0.75pt solid #000"
_HIGHLIGHT = '<span style="background:#ff0">'
_ROLES = {
    "body": "text-indent:0.5in;margin:0",
    "flush": "margin:0",
    "caption": "margin:0;page-break-after:avoid",
    "centred": "font-variant:small-caps;text-align:center;margin:0;page-break-after:avoid",
    "note": "margin:5pt 0 14pt",
    "reference": "margin:0 0 0 0.5in;text-indent:-0.5in",
}
_STARTS_FORMULA = re.compile(r"\s*(?![-+]?[\d.,]+$)[=+\-@\"]")


def starts_formula(cell: str) -> bool:
    """Whether a spreadsheet could run this cell."""
    return bool(_STARTS_FORMULA.match(cell))


def clip(document: Document, blocks: Sequence[Block] | None = None) -> dict[str, str]:
    """Both clipboard flavours of some blocks, or of the whole chapter."""
    if blocks is None:
        author = [Paragraph((document.author,), "flush")] if document.author else []
        blocks = [*(Heading(line, 1) for line in document.title_lines), *author, *document.blocks]
    html = "".join(_html(block, document.format) for block in blocks)
    return {"html": f'<meta charset="utf-8">{html}', "text": "\n\n".join(map(_text, blocks)) + "\n"}


def _inert(text: Text) -> Text:
    """A zero-width space keeps a spreadsheet from running the text, and does not show in a word processor."""
    return ("\u200b", *text) if starts_formula(_bare(text)) else text


def _font(format: DocumentFormat, size: float) -> str:
    return f"font-family:{css_families(format.font)};color:#000;font-size:{size:g}pt;"


def _style(role: Role, format: DocumentFormat) -> str:
    if role == "centred" or (role == "note" and format.ieee):
        return _font(format, format.font_size - 2) + _ROLES[role]
    align = "text-align:justify;" if format.justified and role in ("body", "flush") else ""
    return f"{_font(format, format.font_size)}line-height:{format.spacing:.0%};{align}{_ROLES[role]}"


def _paragraphs(blocks: Sequence[Paragraph], format: DocumentFormat) -> str:
    return "".join(f'<p style="{_style(b.role, format)}">{inline(_inert(b.text), _HIGHLIGHT)}</p>' for b in blocks)


def _html(block: Block, format: DocumentFormat) -> str:
    match block:
        case Heading(text, level):
            style = f"{_style('caption', format)};text-align:{'center' if level == 1 else 'left'}"
            words = Run(text, bold=True, italic=level == 3)
            return f'<h{level} style="{style}">{inline(_inert((words,)))}</h{level}>'
        case Paragraph():
            return _paragraphs([block], format)
        case Table():
            first, *further = fit(block, format)
            # A table is pasted whole, since it may be going to a spreadsheet or a wider page.
            table = block if further else first.table
            cells = _cells(table, _font(format, first.type_size))
            return _paragraphs(table.above, format) + cells + _paragraphs(table.below, format)
        case Figure():
            return _paragraphs(block.above, format) + _picture(block, format) + _paragraphs(block.below, format)
        case Equation():
            lines = _equation_lines(block, INLINE_HTML)
            style = f"{_style('flush', format)};margin-left:0.5in;text-align:left"
            return f'<p style="{style}">{"<br>".join(lines)}</p>'


def _cells(table: Table, font: str) -> str:
    html = ""
    for number, row in enumerate((table.header, *table.rows)):
        top = _RULE if number == 0 else "none"
        bottom = _RULE if number in (0, len(table.rows)) else "none"
        tag = "td" if number else "th"
        html += "<tr>"
        for index, cell in enumerate(row):
            align = "left" if index in table.prose else "center"
            style = (
                f"{font}font-weight:normal;text-align:{align};vertical-align:top;padding:3pt 4pt;"
                f"border-left:none;border-right:none;border-top:{top};border-bottom:{bottom}"
            )
            html += f'<{tag} align="{align}" style="{style}">{inline(_inert(cell))}</{tag}>'
        html += "</tr>"
    return f'<table width="100%" cellspacing="0" style="border-collapse:collapse;width:100%">{html}</table>'


def _picture(figure: Figure, format: DocumentFormat) -> str:
    file = raster(figure.plot, format, SCREEN_DPI)
    pixels = round(96 * file.inches_wide)
    image = f'<img alt="{escape(figure.description)}" width="{pixels}" src="{file.address}">'
    return f'<p style="text-align:center;margin:0">{image}</p>'


def _equation_lines(equation: Equation, notation: Notation[str]) -> list[str]:
    """One line for each chain, so that none begins with an equals sign."""
    lines: list[str] = []
    for line in equation.lines:
        if line.name:
            lines.append(notation.symbol(line.name))
        lines[-1] += "".join(line_pieces(line, notation))
    lines[-1] += f"{NO_BREAK * 4}({notation.text(equation.number)})"
    return lines


def _bare(text: Text) -> str:
    flat = plain(tuple("^" + run.text if run.script == "sup" else run for run in map(as_run, text)))
    return as_plain(flat)


def _plain_cell(text: Text) -> str:
    flat = _bare(text)
    return f"'{flat}" if starts_formula(flat) else flat


def _text(block: Block) -> str:
    match block:
        case Heading():
            return _plain_cell((block.text,))
        case Paragraph():
            return _plain_cell(block.text)
        case Table():
            rows = ["\t".join(map(_plain_cell, row)) for row in (block.header, *block.rows)]
            return "\n".join([*map(_text, block.above), *rows, *map(_text, block.below)])
        case Figure():
            return "\n".join([*map(_text, block.above), f"[{_bare((block.description,))}]", *map(_text, block.below)])
        case Equation():
            return "\n".join(_equation_lines(block, PLAIN)).replace(NO_BREAK, " ")
