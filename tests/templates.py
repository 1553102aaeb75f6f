"""Illustrative Word templates."""

import io
import zipfile

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Inches, Pt

SAMPLE = "SAMPLE text that the department wrote to show how a paragraph of a chapter should look on the page."


def xml(text):
    """One element, with Word's usual prefixes."""
    return parse_xml(f'<x {nsdecls("w", "r")} xmlns:v="urn:schemas-microsoft-com:vml">{text}</x>')[0]


def add_field(paragraph, code, shown):
    steps = (
        '<w:fldChar w:fldCharType="begin"/>',
        f"<w:instrText>{code}</w:instrText>",
        '<w:fldChar w:fldCharType="separate"/>',
        f"<w:t>{shown}</w:t>",
        '<w:fldChar w:fldCharType="end"/>',
    )
    paragraph._p.extend(xml(f"<w:r>{step}</w:r>") for step in steps)


def department():
    """Long bond paper, a wide left margin, Arial 11 justified at 1.5, a header, and page numbers in the footer."""
    word = docx.Document()
    section = word.sections[0]
    section.page_width, section.page_height = Inches(8.5), Inches(13)
    section.left_margin, section.right_margin = Inches(1.5), Inches(1)
    normal = word.styles["Normal"]
    normal.font.name, normal.font.size = "Arial", Pt(11)
    normal.paragraph_format.line_spacing = 1.5
    normal.paragraph_format.alignment = WD_ALIGN_PARAGRAPH.JUSTIFY
    word.styles["Heading 1"].font.size = Pt(18)
    section.header.paragraphs[0].text = "College of Computing"
    add_field(section.footer.paragraphs[0], "PAGE", "1")
    word.add_heading("SAMPLE heading", 1)
    word.add_paragraph(SAMPLE)
    return word


def saved(word):
    output = io.BytesIO()
    word.save(output)
    return output.getvalue()


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return output.getvalue()


def edited(data, part, old, new):
    parts = parts_of(data)
    assert old in parts[part]
    return zipped(parts | {part: parts[part].replace(old, new, 1)})


def with_macros(data):
    return zipped(parts_of(data) | {"word/vbaProject.bin": b"\xd0\xcf\x11\xe0"})
