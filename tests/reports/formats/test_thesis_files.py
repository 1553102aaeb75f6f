"""Word and LaTeX files inside a thesis: fields, labels and a department's format."""

import io
import re
from dataclasses import replace
from datetime import UTC, datetime

import docx
import pytest
from docx.enum.text import WD_ALIGN_PARAGRAPH

from metrics.expression import Literal
from reports import formats
from reports.document import Equation, Figure, Heading, Table
from reports.document_format import DocumentFormat, Margins
from reports.formats.latex_math import LATEX
from tests.support import as_matrix, chapter

from .test_writers import compiled_text, latex_source, word_xml

DEPARTMENT = {
    "prefix": 4,
    "paper": "a4",
    "margins": "1,1,1.25,1.5in",
    "font": "Arial",
    "font_size": 11,
    "spacing": 1.5,
    "align": "justify",
    "figure_caption": "below",
    "chapter_heading": 1,
}
FIELD = re.compile(r"<w:instrText[^>]*> (.*?) </w:instrText>.*?<w:t [^>]*>(.*?)</w:t>")
BOOKMARK = re.compile(r'<w:bookmarkStart [^>]*w:name="(\w+)"/>(.*?)<w:bookmarkEnd')


def screening(**parameters):
    return chapter("matrix", preset="screening", **parameters)


def opened(document):
    return docx.Document(io.BytesIO(formats.write(document, "docx")))


def bookmarks(xml):
    return [(name, "".join(re.findall(r"<w:t [^>]*>(.*?)</w:t>", inside))) for name, inside in BOOKMARK.findall(xml)]


def with_subheading(document):
    return replace(document, blocks=(Heading("Third Level", 3), *document.blocks))


@pytest.mark.parametrize(
    ("parameters", "first_two"),
    [
        ({}, [(r"SEQ Table \* ARABIC", "1"), (r"SEQ Table \* ARABIC", "2")]),
        ({"prefix": 4}, [(r"SEQ Table \* ARABIC \s 1", "1"), (r"SEQ Table \* ARABIC \s 1", "2")]),
        ({"style": "ieee", "first_table": 9}, [(r"SEQ Table \* ROMAN \r 9", "IX"), (r"SEQ Table \* ROMAN", "X")]),
    ],
)
def test_word_counts_each_number_and_every_mention_shows_its_bookmark(parameters, first_two):
    document = screening(**parameters)
    xml = word_xml(document)
    fields = FIELD.findall(xml)
    assert [field for field in fields if field[0].startswith("SEQ Table")][:2] == first_two
    numbered = [block for block in document.blocks if isinstance(block, Table | Figure | Equation)]
    sequences = [code.split()[1] for code, _ in fields if code.startswith("SEQ")]
    assert sequences == [type(block).__name__ for block in numbered]
    marked = dict(bookmarks(xml))
    assert list(marked.values()) == [block.number for block in numbered]
    assert {(code.split()[1], value) for code, value in fields if code.startswith("REF")} == set(marked.items())


@pytest.mark.parametrize(("style", "opening"), [("apa", "Table 1\n"), ("ieee", "TABLE I\n")])
def test_a_caption_is_one_paragraph_with_its_title(style, opening):
    document = screening(style=style, omit="figures")
    title = next(block.title for block in document.blocks if isinstance(block, Table))
    assert next(each.text for each in opened(document).paragraphs if each.style.name == "Caption") == opening + title


def test_a_continued_table_is_counted_once():
    document = chapter("matrix", matrix=as_matrix([[1000] * 16] * 16), omit="figures,equations")
    xml = word_xml(document)
    assert "(continued)" in xml
    assert xml.count("SEQ Table") == sum(isinstance(block, Table) for block in document.blocks)


def test_two_documents_share_no_bookmark_or_label():
    documents = [chapter("matrix", matrix=matrix, omit="figures") for matrix in ("5,1;2,7", "5,2;1,7")]
    first, second = ({name for name, _ in bookmarks(word_xml(each))} for each in documents)
    assert first and first.isdisjoint(second)
    first, second = (set(re.findall(r"\\label{(.*?)}", latex_source(each))) for each in documents)
    assert first and first.isdisjoint(second)


def test_word_is_current_and_in_the_departments_format():
    word = opened(with_subheading(screening(**DEPARTMENT)))
    assert word.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']/@w:val") == ["15"]
    assert (datetime.now(UTC) - word.core_properties.created).days == 0
    page = word.sections[0]
    margins = (page.top_margin, page.right_margin, page.bottom_margin, page.left_margin)
    assert [margin.inches for margin in margins] == [1, 1, 1.25, 1.5]
    for name in ("Body Text", "Caption", "Table Note", "Heading 3"):
        style = word.styles[name]
        assert (style.font.name, style.font.size.pt, style.paragraph_format.line_spacing) == ("Arial", 11, 1.5)
        assert style.element.xpath("w:rPr/w:szCs/@w:val") == ["22"]
    assert word.styles["Body Text"].paragraph_format.alignment == WD_ALIGN_PARAGRAPH.JUSTIFY
    assert word.styles["Heading 3"].font.italic and word.styles["Heading 3"].font.cs_bold
    assert word.paragraphs[0].text == "CHAPTER 4\nRESULTS AND DISCUSSION"
    names = [each.style.name for each in word.paragraphs]
    assert names[1] == "Heading 3" and names[names.index("Figure") + 1] == "Caption"


def test_a_right_to_left_name_in_a_title_stays_italic():
    xml = word_xml(screening(model="غابة", omit="figures,equations"))
    assert re.search("<w:i/><w:iCs/><w:rtl/></w:rPr><w:t[^>]*>غابة<", xml)


@pytest.mark.slow
def test_latex_mentions_follow_a_table_inserted_above(tmp_path):
    document = with_subheading(screening(**DEPARTMENT, omit="figures"))
    source = latex_source(document)
    assert not re.search(r"(Table|Equation)~\d", source)
    own = r"\begin{document}\begin{table}[H]\caption{Own}\end{table}"
    text = compiled_text(document, tmp_path, passes=2, edit=lambda tex: tex.replace(r"\begin{document}", own))
    text = text.replace(" ", "")
    assert "??" not in text and text.count("Table4.1") == 1 and text.count("Table4.2") >= 2
    assert "Equation4.1gives" in text and "(4.1)" in text


def test_a_font_name_is_only_a_name():
    document = screening(omit="figures,equations")
    font = r'A"/>&}\input{x}%'
    document = replace(document, format=replace(document.format, font=font))
    assert opened(document).styles["Normal"].font.name == font
    assert r"\setmainfont{Ainputx}" in latex_source(document) and r"\input" not in latex_source(document)


def test_tex_keeps_a_decimal_comma_tight():
    assert LATEX.write(Literal(0, "1\u202f000,5 + 2,5^0,5")) == r"1\,000{,}5 + {2{,}5}^{0{,}5}"


def test_a_figure_leaves_room_for_its_caption_on_a_short_page():
    document = replace(screening(), format=DocumentFormat(margins=Margins(top=290, bottom=290)))
    tallest = document.format.text_height * 0.72
    pictures = opened(document).inline_shapes
    widths = re.findall(r"includegraphics\[width=([\d.]+)in", latex_source(document))
    assert max(picture.height.pt for picture in pictures) == pytest.approx(tallest, abs=0.1)
    for picture, width in zip(pictures, widths, strict=True):
        assert float(width) == pytest.approx(picture.width.inches, abs=0.02)
