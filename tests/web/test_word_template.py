"""A department's template on the routes and from the command."""

import base64
import io
import json
import re

import docx
import pytest
from docx.shared import Inches, Pt

from chapterfour.command import main

from ..templates import department, parts_of, saved, with_macros, xml, zipped

TEMPLATE = saved(department())
COUNTS = {"matrix": "40,20;10,930"}
CHAPTER = {"version": 2, "settings": {"prefix": "4"}, "sections": [{"task": "matrix", "parameters": COUNTS}]}
CHAPTER_FILE = json.dumps(CHAPTER).encode()


@pytest.fixture
def post(client):
    def send(address, **given):
        data = {
            name: (io.BytesIO(value), f"{name}.docx" if name == "template" else "my-chapter.zip")
            if isinstance(value, bytes)
            else value
            for name, value in given.items()
        }
        return client.post(address, data=data, headers={"Accept": "application/json"})

    return send


def opened(data):
    return docx.Document(io.BytesIO(data))


def contents(data):
    """The words, the fields' codes, and how many equations, tables and figures there are."""
    body = opened(data).element.body
    counts = [len(body.xpath(f".//{name}")) for name in ("m:oMath", "w:tbl", "w:drawing")]
    return body.xpath("./w:p//w:t/text()"), body.xpath(".//w:instrText/text()"), counts


@pytest.mark.parametrize(("route", "given"), [("matrix", COUNTS), ("chapter", {"file": CHAPTER_FILE})])
def test_the_word_file_starts_from_the_template_and_loses_nothing(post, route, given):
    data = post(f"/{route}/report.docx", template=TEMPLATE, depth="full", **given).data
    word = opened(data)
    (section,) = word.sections
    assert (section.page_height, section.left_margin) == (Inches(13), Inches(1.5))
    assert section.header.paragraphs[0].text == "College of Computing"
    assert section.footer._element.xpath(".//w:instrText/text()") == ["PAGE"]
    assert word.paragraphs[0].style.font.size == Pt(18)
    assert {word.styles[name].font.name for name in ("Normal", "Table Text", "Caption", "Heading 2")} == {"Arial"}
    assert {each.style.name for each in word.paragraphs} >= {"Body Text", "Caption", "Heading 2"}
    # Equations are broken into lines to fit the text's width.
    alike = {"margins": "1,1,1,1.5in", "font": "Arial", "font_size": "11", "depth": "full"}
    assert contents(data) == contents(post(f"/{route}/report.docx", **alike, **given).data)
    assert all(contents(data)[2])


def test_headings_are_numbered_once_and_a_header_names_this_chapter(post):
    given = department()
    given.styles["Heading 1"].element.pPr.get_or_add_numPr().get_or_add_numId().val = 5
    copy = '<w:fldSimple w:instr="STYLEREF 1"><w:r><w:t>SAMPLE</w:t></w:r></w:fldSimple>'
    given.sections[0].header.add_paragraph()._p.append(xml(copy))
    word = opened(post("/matrix/report.docx", template=saved(given), title="Hasil <&>", **COUNTS).data)
    assert word.styles["Heading 1"].element.pPr.numPr.numId.val == 0
    assert word.sections[0].header.paragraphs[1].text == "Hasil <&>"


def test_the_print_takes_its_page_and_font(post):
    page = post("/chapter/report.html", file=CHAPTER_FILE, template=TEMPLATE).text
    assert "size: 612.00pt 936.00pt; margin: 72.00pt 72.00pt 72.00pt 108.00pt" in page
    assert re.search(r"html \{ font-family: 'Arial'[^;]*; font-size: 11pt; line-height: 1.5", page)


def test_the_students_own_settings_go_first(post):
    given = {"template": TEMPLATE, "paper": "letter", "margins": "1in", "font": "Georgia", **COUNTS}
    assert "size: letter; margin: 72.00pt 72.00pt 72.00pt 72.00pt" in post("/matrix/report.html", **given).text
    word = opened(post("/matrix/report.docx", **given).data)
    assert (word.sections[0].page_height, word.sections[0].left_margin) == (Inches(11), Inches(1))
    assert {word.styles[name].font.name for name in ("Body Text", "Heading 1", "Table Text")} == {"Georgia"}
    assert word.sections[0].header.paragraphs[0].text == "College of Computing"


def test_a_chapter_file_keeps_only_the_cleaned_template(post):
    whole = zipped({"chapter.json": json.dumps(CHAPTER | {"template": "ours.dotx"}), "ours.dotx": TEMPLATE})
    cleaned = base64.b64decode(post("/chapter/template", template=TEMPLATE).json["data"])
    assert b"SAMPLE" not in parts_of(cleaned)["word/document.xml"]
    kept = post("/chapter/save", file=whole).data
    assert parts_of(kept)["files/1/ours.docx"] == cleaned
    assert list(post("/chapter/open", file=whole).json["files"].values()) == [base64.b64encode(cleaned).decode()]
    assert opened(post("/chapter/report.docx", file=kept).data).sections[0].page_height == Inches(13)


def test_what_was_taken_is_said(post):
    assert post("/chapter/template/taken", file=CHAPTER_FILE, template=TEMPLATE, font="Georgia").json["taken"] == [
        "Page: long bond (8.5 by 13 in), with margins of 1, 1, 1, 1.5 in (top, right, bottom, left).",
        "Text: Arial, 11 pt, line spacing 1.5, justified.",
        "Styles, in Word: Heading 1.",
        "Header, in Word: “College of Computing”.",
        "If those words are only a sample, change them in the template and choose it again.",
        "Page numbers, in Word: as in the template, from 1.",
        "Not taken, because you set your own: font.",
    ]


@pytest.mark.parametrize("address", ["/matrix/report.docx", "/chapter/report.docx", "/chapter/template"])
def test_a_template_with_macros_is_refused(post, address):
    given = COUNTS if "matrix" in address else {"file": CHAPTER_FILE}
    response = post(address, template=with_macros(TEMPLATE), **given)
    assert response.status_code == 422
    assert response.json["error"]["field"] == "template" and "has macros" in response.json["error"]["message"]


def test_a_chapter_file_with_a_bad_template_opens_without_it(post):
    whole = zipped({"chapter.json": json.dumps(CHAPTER | {"template": "ours.docx"}), "ours.docx": TEMPLATE[:999]})
    reply = post("/chapter/open", file=whole).json
    assert "is damaged" in reply["note"] and "template" not in reply["chapter"] and reply["chapter"]["sections"]
    assert post("/chapter/report.docx", file=whole).json["error"]["field"] == "template"


@pytest.mark.parametrize("arguments", [["matrix", "--matrix", COUNTS["matrix"]], ["chapter", "chapter.json"]])
def test_the_command_takes_a_template_and_says_what_it_took(arguments, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "chapter.json").write_bytes(CHAPTER_FILE)
    (tmp_path / "ours.docx").write_bytes(TEMPLATE)
    (tmp_path / "bad.docx").write_bytes(with_macros(TEMPLATE))
    with pytest.raises(SystemExit, match=r"has macros.*--template"):
        main(["report", *arguments, "--template", "bad.docx", "-o", "out.docx"])
    assert not (tmp_path / "out.docx").exists()
    main(["report", *arguments, "--template", "ours.docx", "--depth", "brief", "-o", "out.docx"])
    assert docx.Document("out.docx").sections[0].page_height == Inches(13)
    assert "Text: Arial, 11 pt" in capsys.readouterr().err
