"""Rich HTML and plain text for pasting. Styles sit on each cell, because word processors drop stylesheets."""

from __future__ import annotations

import re
from collections.abc import Sequence
from html import escape

from metrics.notation import PLAIN, Notation
from metrics.words import NO_BREAK, as_plain

from ..document import Block, Document, Equation, Figure, Heading, Paragraph, Run, Table, Text, as_run, plain
from .columns import fit
from .html import data_address, inline, line_pieces
from .html_math import INLINE_HTML

SCREEN_DPI = 150
_FONT = "font-family:'Times New Roman',Times,serif;color:#000;"
_RULE = "0.75pt solid #000"
_HIGHLIGHT = '<span style="background:#ff0">'
_ROLES = {
    "body": "font-size:12pt;line-height:200%;text-indent:0.5in;margin:0",
    "flush": "font-size:12pt;line-height:200%;margin:0",
    "caption": "font-size:12pt;line-height:200%;margin:0;page-break-after:avoid",
    "centred": "font-size:10pt;font-variant:small-caps;text-align:center;margin:0;page-break-after:avoid",
    "note": "font-size:10pt;margin:5pt 0 14pt",
    "reference": "font-size:12pt;line-height:200%;margin:0 0 0 0.5in;text-indent:-0.5in",
}
_STARTS_FORMULA = re.compile(r"\s*(?![-+]?[\d.,]+$)[=+\-@\"]")


def starts_formula(cell: str) -> bool:
    """Whether a spreadsheet could run this cell."""
    return bool(_STARTS_FORMULA.match(cell))


def clip(document: Document, blocks: Sequence[Block] | None = None) -> dict[str, str]:
    """Both clipboard flavours of some blocks, or of the whole chapter."""
    if blocks is None:
        author = [Paragraph((document.author,), "flush")] if document.author else []
        blocks = [Heading(document.title, 1), *author, *document.blocks]
    html = "".join(_html(block, document) for block in blocks)
    return {"html": f'<meta charset="utf-8">{html}', "text": "\n\n".join(map(_text, blocks)) + "\n"}


def _inert(text: Text) -> Text:
    """A zero-width space keeps a spreadsheet from running the text, and does not show in a word processor."""
    return ("\u200b", *text) if starts_formula(_bare(text)) else text


def _paragraphs(*blocks: Paragraph) -> str:
    return "".join(f'<p style="{_FONT}{_ROLES[b.role]}">{inline(_inert(b.text), _HIGHLIGHT)}</p>' for b in blocks)


def _html(block: Block, document: Document) -> str:
    match block:
        case Heading(text, level):
            style = f"{_FONT}{_ROLES['caption']};text-align:{'center' if level == 1 else 'left'}"
            return f'<h{level} style="{style}">{inline(_inert((Run(text, bold=True),)))}</h{level}>'
        case Paragraph():
            return _paragraphs(block)
        case Table():
            return _paragraphs(*block.above) + _table(block, document) + _paragraphs(*block.below)
        case Figure():
            return _paragraphs(*block.above) + _picture(block) + _paragraphs(*block.below)
        case Equation():
            lines = _equation_lines(block, INLINE_HTML)
            return f'<p style="{_FONT}{_ROLES["flush"]};margin-left:0.5in">{"<br>".join(lines)}</p>'


def _table(table: Table, document: Document) -> str:
    size = fit(table, document.text_width)[0].type_size
    html = ""
    for number, row in enumerate((table.header, *table.rows)):
        top = _RULE if number == 0 else "none"
        bottom = _RULE if number in (0, len(table.rows)) else "none"
        tag = "td" if number else "th"
        html += "<tr>"
        for index, cell in enumerate(row):
            align = "left" if index in table.prose else "center"
            style = (
                f"{_FONT}font-size:{size}pt;font-weight:normal;text-align:{align};vertical-align:top;padding:3pt 4pt;"
                f"border-left:none;border-right:none;border-top:{top};border-bottom:{bottom}"
            )
            html += f'<{tag} align="{align}" style="{style}">{inline(_inert(cell))}</{tag}>'
        html += "</tr>"
    return f'<table width="100%" cellspacing="0" style="border-collapse:collapse;width:100%">{html}</table>'


def _picture(figure: Figure) -> str:
    from ..figures import draw, width_in_inches

    png = draw(figure.plot, "png", SCREEN_DPI)
    pixels = round(96 * width_in_inches(png, SCREEN_DPI))
    image = f'<img alt="{escape(figure.description)}" width="{pixels}" src="{data_address(png, "image/png")}">'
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
