"""An empty Word document with a department's page layout, styles and page numbers."""

from __future__ import annotations

from datetime import UTC, datetime
from typing import Any, NamedTuple

import docx
from docx.document import Document as WordDocument
from docx.enum.section import WD_ORIENTATION
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.section import Section
from docx.shared import Inches, Mm, Pt, RGBColor

from metrics.words import as_plain

from ..document import Document
from ..document_format import DocumentFormat

CENTRE = WD_ALIGN_PARAGRAPH.CENTER
LEFT = WD_ALIGN_PARAGRAPH.LEFT


class Look(NamedTuple):
    """A paragraph style. `layout` has python-docx's names for a paragraph's format."""

    name: str
    size: float
    layout: dict[str, Any]
    bold: bool = False
    italic: bool = False


def looks(format: DocumentFormat) -> dict[str, Look]:
    """The style for each role."""
    size = format.font_size
    prose = {"alignment": WD_ALIGN_PARAGRAPH.JUSTIFY if format.justified else LEFT}
    kept = {"alignment": LEFT, "keep_with_next": True, "keep_together": True}
    single = {"alignment": LEFT, "line_spacing": 1.0}
    caption: dict[str, Any] = {**kept, "space_before": Pt(6)}
    note: dict[str, Any] = {**prose, "space_before": Pt(5), "space_after": Pt(12), "keep_together": True}
    small = size
    if format.ieee:
        small = size - 2
        caption |= {"line_spacing": 1.15, "space_after": Pt(4)}
        note |= {"line_spacing": 1.15}
    hanging = {"alignment": LEFT, "left_indent": Inches(0.5), "first_line_indent": Inches(-0.5)}
    return {
        "flush": Look("Normal", size, prose),
        "body": Look("Body Text", size, {**prose, "first_line_indent": Inches(0.5)}),
        "author": Look("Author", size, {"alignment": CENTRE}),
        "caption": Look("Caption", small, caption),
        "note": Look("Table Note", small, note),
        "reference": Look("Bibliography", size, hanging),
        "cell": Look("Table Text", size - 1, {**single, "space_before": Pt(3), "space_after": Pt(3)}),
        "picture": Look("Figure", size, {**single, "alignment": CENTRE, "space_after": Pt(6)}),
        "equation": Look("Equation", size, {**single, "space_before": Pt(4), "space_after": Pt(4)}),
        "heading1": Look("Heading 1", size, {**kept, "alignment": CENTRE}, bold=True),
        "heading2": Look("Heading 2", size, kept, bold=True),
        "heading3": Look("Heading 3", size, kept, bold=True, italic=True),
    }


def blank(document: Document) -> tuple[WordDocument, dict[str, str]]:
    """With the id of each role's style."""
    word = docx.Document()
    format, section = document.format, word.sections[0]
    describe(word, document)
    set_paper(section, format)
    set_margins(section, format)
    section.header_distance = Pt(min(36, format.margins.top / 2))
    number_pages(section)
    style_ids = {}
    for role, look in looks(format).items():
        if look.name not in word.styles:
            word.styles.add_style(look.name, WD_STYLE_TYPE.PARAGRAPH)
        set_look(word.styles[look.name], look, format, format.font)
        style_ids[role] = word.styles[look.name].style_id
    settings = word.settings.element
    # As the default and not on each equation, where LibreOffice would push every denominator left as well.
    for justification in settings.iter(qn("m:defJc")):
        justification.set(qn("m:val"), "left")
    for mode in settings.xpath("//w:compatSetting[@w:name='compatibilityMode']"):
        mode.set(qn("w:val"), "15")
    return word, style_ids


def describe(word: WordDocument, document: Document) -> None:
    """Replaces what the library's template says about itself."""
    properties = word.core_properties
    properties.title = as_plain(document.title)
    properties.author = as_plain(document.author)
    properties.comments = properties.last_modified_by = ""
    properties.created = properties.modified = datetime.now(UTC)
    parts = word.part.package.rels
    for key in [key for key, part in parts.items() if part.reltype == RELATIONSHIP_TYPE.THUMBNAIL]:
        del parts[key]


def set_paper(section: Section, format: DocumentFormat) -> None:
    section.orientation = WD_ORIENTATION.PORTRAIT
    section.page_width, section.page_height = (
        (Inches(8.5), Inches(11)) if format.paper == "letter" else (Mm(210), Mm(297))
    )


def set_margins(section: Section, format: DocumentFormat) -> None:
    for side, points in format.margins._asdict().items():
        setattr(section, f"{side}_margin", Pt(points))


def number_pages(section: Section) -> None:
    header = next(iter(section.header.paragraphs), None) or section.header.add_paragraph()
    header.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    header._p.append(parse_xml(f'<w:fldSimple {nsdecls("w")} w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'))


def set_look(style: Any, look: Look, format: DocumentFormat, typeface: str) -> None:
    spacing = {"line_spacing": float(format.spacing), "space_before": Pt(0), "space_after": Pt(0)}
    for setting, value in (spacing | look.layout).items():
        setattr(style.paragraph_format, setting, value)
    set_typeface(style, typeface)
    font = style.font
    font.size = Pt(look.size)
    font.bold = font.cs_bold = look.bold
    font.italic = font.cs_italic = look.italic
    font.color.rgb = RGBColor(0, 0, 0)
    properties = style.element.rPr
    # Right-to-left letters have a size of their own, which python-docx does not set.
    properties.remove_all("w:szCs")
    properties.sz.addnext(OxmlElement("w:szCs", {qn("w:val"): str(round(2 * look.size))}))


def set_typeface(style: Any, name: str) -> None:
    style.font.name = name
    properties = style.element.rPr
    # The template's theme fonts would win over the named one.
    for theme in ("asciiTheme", "hAnsiTheme", "cstheme"):
        properties.rFonts.attrib.pop(qn(f"w:{theme}"), None)
    properties.rFonts.set(qn("w:cs"), name)
