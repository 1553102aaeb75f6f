import io

import docx
import pytest
from docx.enum.section import WD_ORIENTATION
from docx.enum.style import WD_STYLE_TYPE
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.shared import Inches, Pt
from PIL import Image, PngImagePlugin

from inputs.files.file import File
from inputs.template.reading import open_template
from metrics.errors import InputError

from ...templates import SAMPLE, add_field, department, edited, parts_of, saved, with_macros, xml, zipped

PLAIN = saved(department())
TYPES, BODY = "[Content_Types].xml", "word/document.xml"
DOCUMENT_TYPE = b"application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"


def read(data):
    """Every template here also tests that what is kept reads to the same again."""
    template = open_template(File("template", "department.docx", data))
    again = open_template(File("template", "department.docx", template.content))
    assert again == template and again.styles == template.styles
    return template


def test_the_page_the_text_and_the_running_lines_are_read():
    template = read(PLAIN)
    assert (template.page, template.margins) == ((612, 936), (72, 72, 72, 108))
    assert (template.font, template.font_size, template.spacing, template.justified) == ("Arial", 11, 1.5, True)
    assert (template.headers, template.footers, template.first_page) == (("College of Computing",), (), 1)
    # Word's own blue headings, which nobody chose or used, are not the department's.
    assert template.styles == {"body": "BodyText", "heading1": "Heading1"}


def test_a_dotx_gives_what_the_docx_does():
    assert read(edited(PLAIN, TYPES, b"document.main+xml", b"template.main+xml")) == read(PLAIN)


def test_formatting_by_hand_counts_as_the_style():
    word = docx.Document()
    for font in ("Georgia", "Georgia", "Courier New"):
        paragraph = word.add_paragraph()
        paragraph.paragraph_format.line_spacing = 2.0
        run = paragraph.add_run(SAMPLE)
        run.font.name, run.font.size = font, Pt(12)
    template = read(saved(word))
    assert (template.font, template.font_size, template.spacing) == ("Georgia", 12, 2)


def test_the_departments_own_style_for_text_is_used():
    word = department()
    word.styles.add_style("Thesis Text", WD_STYLE_TYPE.PARAGRAPH).font.name = "Tahoma"
    word.add_paragraph(SAMPLE * 2, "Thesis Text")
    template = read(saved(word))
    assert (template.styles["body"], template.font) == ("ThesisText", "Tahoma")


def test_the_chapters_section_is_taken_with_the_header_that_it_inherits():
    word = department()
    word.add_heading("Abstract", 1)
    word.sections[0]._sectPr.append(xml('<w:pgNumType w:fmt="lowerRoman"/>'))
    chapters = word.add_section()
    chapters._sectPr.remove_all("w:pgNumType")
    chapters._sectPr.append(xml('<w:pgNumType w:start="41"/>'))
    chapters.left_margin, chapters.gutter = Inches(1), Inches(0.25)
    word.add_heading("Introduction", 1)
    wide = word.add_section()
    wide.orientation, wide.left_margin = WD_ORIENTATION.LANDSCAPE, Inches(2)
    word.add_heading("Appendix", 1)
    word.add_paragraph(SAMPLE * 5)
    template = read(saved(word))
    assert (template.margins[3], template.first_page, template.headers) == (90, 41, ("College of Computing",))


def test_a_header_that_copies_the_heading_loses_the_samples_words():
    word = department()
    header = word.sections[0].header.paragraphs[0]
    header.text = "Chapter "
    add_field(header, r'STYLEREF "Heading 1" \n', "2")
    header.add_run(": ")
    add_field(header, 'STYLEREF "Überschrift 1"', "SAMPLE heading")
    assert read(saved(word)).headers == ("Chapter {chapter number}: {chapter title}",)


def test_nothing_personal_unused_or_outside_is_kept():
    word = department()
    word.core_properties.author = word.core_properties.last_modified_by = "SECRET"
    word.add_comment(word.paragraphs[1].runs, "SECRET", author="SECRET")
    word.sections[0].first_page_header.paragraphs[0].text = "SECRET, and never shown"
    header = word.sections[0].header
    paragraph = header.paragraphs[0]
    notes, logo = PngImagePlugin.PngInfo(), io.BytesIO()
    notes.add_text("Author", "SECRET")
    Image.new("RGBA", (8, 8), (0, 0, 255, 40)).save(logo, "PNG", pnginfo=notes)
    paragraph.add_run().add_picture(logo)._inline.docPr.set("descr", r"C:\Users\SECRET\logo.png")
    link = header.part.relate_to("file:///SECRET", RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
    picture = header.part.relate_to("file:///SECRET.png", RELATIONSHIP_TYPE.IMAGE, is_external=True)
    attached = word.part.part_related_by(RELATIONSHIP_TYPE.SETTINGS).relate_to(
        "file:///SECRET.dotm", f"{RELATIONSHIP_TYPE.IMAGE[:-5]}attachedTemplate", True
    )
    word.settings.element.append(xml(f'<w:attachedTemplate r:id="{attached}"/>'))
    add_field(paragraph, "AUTHOR", "SECRET")
    add_field(paragraph, 'INCLUDETEXT "SECRET.docx"', " Studies")
    pieces = (
        f'<w:hyperlink r:id="{link}"><w:r><w:t xml:space="preserve"> at</w:t></w:r></w:hyperlink>',
        '<w:ins w:id="1" w:author="SECRET"><w:r><w:t xml:space="preserve"> Home</w:t></w:r></w:ins>',
        '<w:del w:id="2" w:author="SECRET"><w:r><w:delText>SECRET</w:delText></w:r></w:del>',
        "<w:r><w:rPr><w:vanish/></w:rPr><w:t>SECRET</w:t></w:r>",
        f'<w:r><w:pict><v:shape><v:imagedata r:id="{picture}"/></v:shape></w:pict></w:r>',
        '<w:fldSimple w:instr="INCLUDEPICTURE SECRET.png"/>',
        '<w:sdt><w:sdtPr><w:dataBinding w:xpath="/ns1:coreProperties[1]/ns0:creator[1]"/></w:sdtPr>'
        "<w:sdtContent><w:r><w:t>SECRET</w:t></w:r></w:sdtContent></w:sdt>",
    )
    paragraph._p.extend(map(xml, pieces))
    template = read(saved(word))
    parts = parts_of(template.content)
    assert not [
        name for name, data in parts.items() if any(each in data for each in (b"SECRET", b"SAMPLE", b"External"))
    ]
    assert template.headers == ("College of Computing Studies at Home",)
    (kept,) = (data for name, data in parts.items() if "media" in name)
    assert Image.open(io.BytesIO(kept)).getpixel((0, 0)) == (0, 0, 255, 40)


REFUSED = {
    "is empty": lambda: b"",
    "is damaged. Choose": lambda: b"Margins: one inch",
    "cut short": lambda: PLAIN[: len(PLAIN) // 2],
    "not a Word file": lambda: zipped({"content.xml": "<a/>"}),
    "older format": lambda: b"\xd0\xcf\x11\xe0" + bytes(600),
    "has macros": lambda: with_macros(PLAIN),
    "has macros. Save": lambda: edited(
        PLAIN, TYPES, DOCUMENT_TYPE, b"application/vnd.ms-word.document.macroEnabled.main+xml"
    ),
    "Word file is damaged": lambda: edited(PLAIN, "word/styles.xml", b"</w:style>", b""),
    "is damaged. Open": lambda: edited(PLAIN, "word/header1.xml", b"<w:hdr", b'<!DOCTYPE h [<!ENTITY a "b">]><w:hdr'),
    "which is missing": lambda: zipped({name: data for name, data in parts_of(PLAIN).items() if "header" not in name}),
    "more than 1,000 tables": lambda: edited(PLAIN, BODY, b"<w:body>", b"<w:body>" + b"<w:tbl></w:tbl>" * 1001),
    "is over 100 MB": lambda: bytes(100 * 2**20 + 1),
    "too little for a table": lambda: edited(PLAIN, BODY, b'w:left="2160"', b'w:left="9000"'),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_bad_template_is_refused_with_its_cause(message):
    with pytest.raises(InputError, match=message) as refusal:
        read(REFUSED[message]())
    assert refusal.value.field == "template"
