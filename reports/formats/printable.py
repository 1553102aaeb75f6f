"""One self-contained HTML file with the department's page layout. The PDF is this file, printed."""

from __future__ import annotations

import re
from html import escape
from pathlib import Path

from ..document import Block, Document, Equation, Figure, Heading, Paragraph, Table
from ..document_format import DocumentFormat
from .columns import PADDING, fit, may_break
from .html import escaped, grid, line_pieces, paragraphs
from .html_math import STACKED_HTML
from .images import TALLEST_FIGURE, sharpest_address
from .typefaces import css_families

_STYLESHEET = Path(__file__).with_name("printable.css")
_WORD = r"(?:[^ <>]|<(?:i|su[bp])>[^ <>]*</(?:i|su[bp])>){0,30}"
# No line starts with a point, so the word before is included: WeasyPrint garbles a break that it must go back for.
_BARE_DECIMAL_OR_TAG = re.compile(rf"(?<![^ >])((?:{_WORD} (?=\.))?{_WORD}(?<!\w)\.\d{_WORD})(?![^ <])|<[^>]*>")


def write(document: Document) -> bytes:
    rules = [_format_rules(document.format)]
    title = "<br>".join(map(escaped, document.title_lines))
    body = "\n".join(_numbers_kept_whole(_block(block, document, rules)) for block in document.blocks)
    author = f'<p class="author">{escaped(document.author)}</p>' if document.author else ""
    return (
        f'<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        f'<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<title>{escape(document.title)}</title><meta name="author" content="{escape(document.author)}">'
        f"<style>{_STYLESHEET.read_text('utf-8')}{' '.join(rules)}</style></head>\n"
        f"<body><main><h1>{title}</h1>{author}\n{body}</main></body></html>\n"
    ).encode()


def _format_rules(format: DocumentFormat) -> str:
    font = f"font-family: {css_families(format.font)}; font-size: {format.font_size:g}pt"
    margins = " ".join(f"{margin:.2f}pt" for margin in format.margins)
    size = " ".join(f"{side:.2f}pt" for side in format.other_paper) if format.other_paper else format.paper
    rules = [
        f"@page {{ size: {size}; margin: {margins}; @top-right {{ {font} }} }}",
        f"html {{ {font}; line-height: {format.spacing:g} }}",
        f"@media screen {{ body {{ max-width: {format.text_width:.0f}pt }} }}",
        f"img {{ max-height: {format.text_height * TALLEST_FIGURE:.0f}pt }}",
        f"th, td {{ padding: 3pt {PADDING}pt }}",
    ]
    if format.justified:
        rules.append(".body, .flush { text-align: justify }")
    if format.ieee:
        rules.append(".note { font-size: 0.833em; line-height: 1.35 }")
    return "\n".join(rules)


def _numbers_kept_whole(html: str) -> str:
    """Pango would end a line after the point of a number with no leading zero."""
    return _BARE_DECIMAL_OR_TAG.sub(lambda at: f'<span class="whole">{at[1]}</span>' if at[1] else at[0], html)


def _block(block: Block, document: Document, rules: list[str]) -> str:
    match block:
        case Heading(text, level):
            new_page = ' class="new-page"' if level == 1 else ""
            return f"<h{level}{new_page}>{escaped(text)}</h{level}>"
        case Paragraph():
            return paragraphs(block)
        case Table():
            return _table(block, document, rules)
        case Figure():
            image = f'<img alt="{escape(block.description)}" src="{sharpest_address(block.plot)}">'
            return f"<figure>{paragraphs(*block.above)}{image}{paragraphs(*block.below)}</figure>"
        case Equation():
            return _equation(block)


def _table(table: Table, document: Document, rules: list[str]) -> str:
    html = ""
    for panel in fit(table, document.format):
        # Widths go in the stylesheet, because a strict Content-Security-Policy ignores style attributes.
        name = f"t{len(rules)}"
        widths = (
            f"#{name} thead th:nth-child({number}) {{ width: {100 * width / document.text_width:.2f}% }}"
            for number, width in enumerate(panel.widths, 1)
        )
        rules.append(f"#{name} {{ font-size: {panel.type_size}pt }} {' '.join(widths)}")
        style = "table" if may_break(panel, document.format) else "table together"
        cells = grid(panel.table, f' id="{name}"')
        html += f'<div class="{style}">{paragraphs(*panel.table.above)}{cells}{paragraphs(*panel.table.below)}</div>'
    return html


def _equation(equation: Equation) -> str:
    lines = "".join(
        f'<div class="{"line" if line.name else "line further"}">'
        f"{STACKED_HTML.symbol(line.name) if line.name else ''}{''.join(line_pieces(line, STACKED_HTML))}</div>"
        for line in equation.lines
    )
    return f'<div class="equation"><div>{lines}</div><div class="number">({escape(equation.number)})</div></div>'
