import docx
from docx.shared import Inches
from playwright.sync_api import expect

from ..templates import department, saved, with_macros
from .support import axe_findings, open_panel, settled

ADD_A_SECTION = """chapterStore.change(({ sections }) =>
    sections.push({ task: "matrix", parameters: { matrix: "40,20;10,930", depth: "brief" } }))"""


def choose(page, name, data):
    with page.expect_file_chooser() as chooser:
        page.press("#choose-template", "Enter")
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def test_a_template_is_chosen_kept_overruled_and_removed(visit):
    template = saved(department())
    page = visit("/chapter")
    page.evaluate(ADD_A_SECTION)
    open_panel(page, "template")
    taken, paper = page.locator("#template-taken"), page.locator("#chapter-preview")
    choose(page, "college.dotx", template)
    expect(taken).to_contain_text("College of Computing")
    assert paper.evaluate("paper => getComputedStyle(paper).fontFamily").startswith("Arial")
    settled(page)
    before = page.evaluate("chapterStore.load()")

    choose(page, "other.docx", with_macros(template))
    expect(page.locator("#template-refusal")).to_contain_text("has macros")
    assert page.evaluate("chapterStore.load()") == before
    assert not axe_findings(page, "#template")

    page.reload()
    expect(page.locator("#template > summary")).to_contain_text("college.docx")
    with page.expect_download() as download:
        page.click("#download-docx")
    assert docx.Document(str(download.value.path())).sections[0].page_height == Inches(13)

    open_panel(page, "template")
    open_panel(page, "format")
    expect(page.locator("#paper")).to_have_value("")
    page.select_option("#paper", "letter")
    expect(taken).to_contain_text("you set your own: paper")
    page.select_option("#paper", "")
    expect(taken).not_to_contain_text("you set your own")

    page.click("#remove-template")
    expect(taken).to_be_empty()
    expect(page.locator("#paper")).to_have_value("letter")
    assert "template" not in page.evaluate("chapterStore.load()")
    assert "Arial" not in paper.evaluate("paper => getComputedStyle(paper).fontFamily")
