"""An empty Word document on a department's template. Our own styles fill in for those that it lacks."""

from __future__ import annotations

import io
from typing import Any

import docx
from docx.document import Document as WordDocument
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt

from metrics.template import CHAPTER_NUMBER, CHAPTER_TITLE, Template
from metrics.words import as_plain

from ..document import Document
from ..document_format import DocumentFormat
from .word_styles import Look, describe, looks, number_pages, set_look, set_margins, set_paper, set_typeface


def on_template(document: Document, template: Template) -> tuple[WordDocument, dict[str, str]]:
    """With the id of each role's style."""
    word = docx.Document(io.BytesIO(template.content))
    word.element.body.clear_content()
    describe(word, document)
    _set_page(word, document, template)
    format = document.format
    by_id = {style.style_id: style for style in _paragraph_styles(word)}
    styles = {role: by_id[style_id] for role, style_id in template.styles.items()}
    _overrule(word, styles, format)
    styles["flush"] = _emptied(word, "Body Text Flush", styles["body"])
    _unindent(styles["flush"], ("firstLine", "firstLineChars"))
    font = format.font if "font" in format.overruled else template.font
    for role, look in looks(format).items():
        if role not in styles:
            styles[role] = _own_style(word, look, format, font, taken=list(styles.values()))
    return word, {role: style.style_id for role, style in styles.items()}


def _set_page(word: WordDocument, document: Document, template: Template) -> None:
    format, section = document.format, word.sections[0]
    if "paper" in format.overruled:
        set_paper(section, format)
    if "margins" in format.overruled:
        set_margins(section, format)
        section.gutter = Pt(0)
    for relationship in word.part.rels.values():
        if relationship.reltype in (RELATIONSHIP_TYPE.HEADER, RELATIONSHIP_TYPE.FOOTER):
            for text in relationship.target_part.element.iter(qn("w:t")):
                numbered = (text.text or "").replace(CHAPTER_NUMBER, format.chapter.partition(".")[0])
                text.text = numbered.replace(CHAPTER_TITLE, as_plain(document.title))
    if template.first_page is None and not template.headers and not template.footers:
        number_pages(section)


def _overrule(word: WordDocument, styles: dict[str, Any], format: DocumentFormat) -> None:
    """What the student set goes before the template."""
    body = styles["body"]
    if "font" in format.overruled:
        for style in (*(each for each in _paragraph_styles(word) if each.name == "Normal"), *styles.values()):
            set_typeface(style, format.font)
    if "font_size" in format.overruled:
        body.font.size = Pt(format.font_size)
    if "spacing" in format.overruled:
        body.paragraph_format.line_spacing = float(format.spacing)
    if "align" in format.overruled:
        body.paragraph_format.alignment = WD_ALIGN_PARAGRAPH.JUSTIFY if format.justified else WD_ALIGN_PARAGRAPH.LEFT


def _own_style(word: WordDocument, look: Look, format: DocumentFormat, font: str, taken: list[Any]) -> Any:
    """It inherits nothing: an indent or an exact line height would cut into cells, pictures and equations."""
    is_in_use = any((style.name or "").lower() == look.name.lower() for style in taken)
    style = _emptied(word, f"{look.name} (Chapter)" if is_in_use else look.name, None)
    _unindent(style, ("firstLine", "left"))
    set_look(style, look, format, font)
    # A page with a grid of lines would round every row and note up to it.
    style.element.pPr.spacing.addprevious(OxmlElement("w:snapToGrid", {qn("w:val"): "0"}))
    if look.name.startswith("Heading"):
        style.element.pPr.get_or_add_outlineLvl().val = int(look.name[-1]) - 1
    return style


def _emptied(word: WordDocument, name: str, base: Any) -> Any:
    """The style of that name, new or without the formatting that it had."""
    style: Any = next((each for each in _paragraph_styles(word) if (each.name or "").lower() == name.lower()), None)
    if style is None or style == base:
        names = {(each.name or "").lower() for each in word.styles}
        ids = {each.style_id for each in word.styles}
        while name.lower() in names:
            name += " 2"
        style = word.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, builtin=name.startswith(("Heading", "Caption")))
        while style.style_id in ids:
            style.style_id += "2"
    style.element.remove_all("w:pPr", "w:rPr")
    style.base_style = base
    return style


def _paragraph_styles(word: WordDocument) -> list[Any]:
    return [style for style in word.styles if style.type == WD_STYLE_TYPE.PARAGRAPH]


def _unindent(style: Any, attributes: tuple[str, ...]) -> None:
    indent = style.element.get_or_add_pPr().get_or_add_ind()
    for attribute in attributes:
        indent.set(qn(f"w:{attribute}"), "0")
