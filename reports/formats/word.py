"""A Word document with real styles, APA-ruled tables and editable equations."""

from __future__ import annotations

import io
from collections.abc import Sequence
from xml.sax.saxutils import quoteattr

from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Inches

from ..document import Block, Document, Equation, Figure, Heading, Paragraph, Run, Table, Text, is_name_row
from .columns import PADDING, Panel, fit, may_break
from .counters import fingerprint
from .html import line_pieces
from .images import raster
from .word_math import OFFICE_MATH
from .word_styles import blank
from .word_template import on_template
from .word_text import LINE_BREAK, WordText

NUMBER_WIDTH = 44
_KEEP = "<w:keepNext/>"


def write(document: Document) -> bytes:
    writer = _Writer(document)
    title = LINE_BREAK.join(writer.text.runs((line,)) for line in document.title_lines)
    writer.append(writer.paragraph((), "heading1", content=title))
    if document.author:
        writer.append(writer.paragraph((document.author,), "author"))
    for block, following in zip(document.blocks, [*document.blocks[1:], None], strict=True):
        writer.add(block, leads_equation=isinstance(following, Equation))
    output = io.BytesIO()
    writer.word.save(output)
    return output.getvalue()


class _Writer:
    """Writes body XML directly: python-docx's cell objects are far too slow for a large table."""

    def __init__(self, document: Document) -> None:
        template = document.format.template
        self.word, self.style_ids = on_template(document, template) if template else blank(document)
        self.format = document.format
        self.text = WordText(fingerprint(document))

    def append(self, xml: str) -> None:
        for element in list(parse_xml(f"<w:body {nsdecls('w', 'm')}>{xml}</w:body>")):
            self.word.element.body.sectPr.addprevious(element)

    def add(self, block: Block, *, leads_equation: bool) -> None:
        match block:
            case Heading(text, level):
                if level == 1:
                    self.text.begin_chapter()
                self.append(self.paragraph((text,), f"heading{level}", "<w:pageBreakBefore/>" if level == 1 else ""))
            case Paragraph(text, role):
                self.append(self.paragraph(text, role, _KEEP if leads_equation else ""))
            case Table():
                self.append("".join(map(self._panel, fit(block, self.format))))
            case Figure():
                self._figure(block)
            case Equation():
                self.append(self._equation(block))

    def paragraph(self, text: Text, role: str, properties: str = "", size: float = 0, content: str = "") -> str:
        runs = self.text.runs(text, size)
        return (
            f"<w:p><w:pPr><w:pStyle w:val={quoteattr(self.style_ids[role])}/>{properties}</w:pPr>{runs}{content}</w:p>"
        )

    def _paragraphs(self, paragraphs: Sequence[Paragraph]) -> str:
        return "".join(self.paragraph(each.text, each.role) for each in paragraphs)

    def _caption(self, lines: Sequence[Paragraph], *, keeps_with_next: bool = True) -> str:
        """One paragraph, because a List of Tables takes only the paragraph that holds the number."""
        if not lines:
            return ""
        properties = _KEEP if keeps_with_next else '<w:keepNext w:val="0"/>'
        is_centred = lines[0].role == "centred"
        if is_centred:
            properties += '<w:jc w:val="center"/>'
        runs = (self.text.runs(line.text, small_caps=is_centred) for line in lines)
        return self.paragraph((), "caption", properties, content=LINE_BREAK.join(runs))

    def _panel(self, panel: Panel) -> str:
        table = panel.table
        caption = self._caption(table.above)
        rows = ""
        last = len(table.rows)
        stays_whole = not may_break(panel, self.format)
        for number, cells in enumerate((table.header, *table.rows)):
            edges = ("top", "bottom") if number == 0 else ("bottom",) if number == last else ()
            rules = "".join(f'<w:{edge} w:val="single" w:sz="6" w:space="0" w:color="000000"/>' for edge in edges)
            style = (f"<w:tcBorders>{rules}</w:tcBorders>" if rules else "") + (
                '<w:vAlign w:val="bottom"/>' if number == 0 else ""
            )
            keep = (
                _KEEP if (stays_whole or number == 0 or is_name_row(cells)) and (number < last or table.below) else ""
            )
            contents = [
                self.paragraph(
                    cell,
                    "cell",
                    f'{keep}<w:jc w:val="{"left" if index in table.prose else "center"}"/>',
                    panel.type_size,
                )
                for index, cell in enumerate(cells)
            ]
            rows += _row(contents, panel.widths, style, repeats=number == 0)
        below = self._paragraphs(table.below) or self.paragraph((), "cell")
        return caption + _table(rows, panel.widths, PADDING) + below

    def _figure(self, figure: Figure) -> None:
        self.append(self._caption(figure.above))
        image = raster(figure.plot, self.format)
        paragraph = self.word.add_paragraph()
        paragraph._p.style = self.style_ids["picture"]
        paragraph.paragraph_format.keep_with_next = bool(figure.below)
        picture = paragraph.add_run().add_picture(io.BytesIO(image.content), width=Inches(image.inches_wide))
        # Unless told, LibreOffice leaves a gap that pushes a wide figure into the margin.
        picture._inline.attrib.update({"distL": "0", "distR": "0"})
        picture._inline.docPr.set("descr", figure.description)
        self.append(self._caption(figure.caption_below, keeps_with_next=bool(figure.note)))
        self.append(self._paragraphs(figure.note))

    def _equation(self, equation: Equation) -> str:
        """A table without rules: only an equation alone in its paragraph is set at full size."""
        lines = ""
        for line in equation.lines:
            # An empty name gives the equals sign a left side, which LibreOffice needs.
            name = OFFICE_MATH.symbol(line.name) if line.name else OFFICE_MATH.text("\u2003\u2003")
            math = f"<m:oMath>{name}{''.join(line_pieces(line, OFFICE_MATH))}</m:oMath>"
            display = f"<m:oMathPara>{math}</m:oMathPara>"
            lines += self.paragraph((), "equation", '<w:ind w:left="360"/>', content=display)
        number = self.paragraph(
            ("(", Run(equation.number, defines=equation.label), ")"), "equation", '<w:jc w:val="right"/>'
        )
        widths = (self.format.text_width - NUMBER_WIDTH, NUMBER_WIDTH)
        return _table(_row([lines, number], widths, '<w:vAlign w:val="center"/>'), widths, 0)


def _twips(points: float) -> int:
    return round(points * 20)


def _table(rows: str, widths: Sequence[float], padding: float) -> str:
    margins = "".join(f'<w:{side} w:w="{_twips(padding)}" w:type="dxa"/>' for side in ("left", "right"))
    grid = "".join(f'<w:gridCol w:w="{_twips(width)}"/>' for width in widths)
    return (
        f'<w:tbl><w:tblPr><w:tblW w:w="{_twips(sum(widths))}" w:type="dxa"/><w:jc w:val="center"/><w:tblLayout '
        'w:type="fixed"/>'
        f"<w:tblCellMar>{margins}</w:tblCellMar></w:tblPr><w:tblGrid>{grid}</w:tblGrid>{rows}</w:tbl>"
    )


def _row(contents: Sequence[str], widths: Sequence[float], cell_style: str, *, repeats: bool = False) -> str:
    cells = "".join(
        f'<w:tc><w:tcPr><w:tcW w:w="{_twips(width)}" w:type="dxa"/>{cell_style}</w:tcPr>{content}</w:tc>'
        for content, width in zip(contents, widths, strict=True)
    )
    return f"<w:tr><w:trPr><w:cantSplit/>{'<w:tblHeader/>' if repeats else ''}</w:trPr>{cells}</w:tr>"
