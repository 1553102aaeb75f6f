"""A department's format: its options, decimal commas, headings, and tables of long names."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from metrics.notation import PLAIN
from metrics.words import ISOLATE, as_plain, isolated
from reports.assemble import assemble
from reports.document import Equation, Heading, Paragraph, Table, all_text, plain
from reports.document_format import DocumentFormat
from reports.formats import clipboard, markdown, printable
from reports.formats.columns import fit
from reports.formats.html_math import equation_as_mathml
from reports.section import Prose, Section
from tasks.core.parameters import Parameters
from tasks.core.pipeline import attempt
from tasks.core.request import Request
from tasks.registry import TASKS
from tests.calculator import NUMBERS_ONLY, gives, retype
from tests.support import as_csv, chapter, report_of

COMMAS = DocumentFormat(decimal_comma=True)
EXAMPLES = [(task.id, preset.key) for task in TASKS.values() for preset in task.presets[:2]]
DISEASES = [
    f"Tomato___{name}"
    for name in (
        *("Bacterial_spot", "Early_blight", "Late_blight", "Leaf_Mold", "Septoria_leaf_spot", "Target_Spot"),
        *("Spider_mites Two-spotted_spider_mite", "Tomato_Yellow_Leaf_Curl_Virus", "Tomato_mosaic_virus", "healthy"),
    )
]


def blocks_of(document, kind):
    return [block for block in document.blocks if isinstance(block, kind)]


@pytest.mark.parametrize(
    ("typed", "inches"),
    [
        ("1,1,1,1.5in", (1, 1, 1, 1.5)),
        ('1", 1", 1", 1.25"', (1, 1, 1, 1.25)),
        ("2.54, 2.54, 2.54, 5.08 CM", (1, 1, 1, 2)),
        ("2,54; 2,54; 2,54; 5,08 cm", (1, 1, 1, 2)),
        ("1in 25.4mm 72pt 1.5 inches", (1, 1, 1, 1.5)),
        ("2,54cm", (1, 1, 1, 1)),
    ],
)
def test_margins_as_people_type_them(typed, inches):
    margins = report_of("matrix", preset="dengue", margins=typed).format.margins
    assert [margin / 72 for margin in margins] == pytest.approx(inches)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("margins", value) for value in ("3,3,3,4in", "1,1,1,1.5", "1,1,1in", "-1,1,1,1in", "0in", "1,1,1,1,5in")),
        *(("font", value) for value in ("No Such Face", "Arial'; } body { color: red")),
        *(("font_size", value) for value in ("100", "11.3", "big")),
        *(("spacing", value) for value in ("0", "nan")),
        *((name, "maybe") for name in ("align", "figure_caption", "decimal_mark", "colour", "chapter_heading")),
    ],
)
def test_a_bad_format_is_reported_on_its_field_and_the_results_stay(name, value):
    outcome = attempt(Request("matrix", Parameters({"preset": ["dengue"], name: [value]})))
    assert [problem.field for problem in outcome.problems] == [name]
    assert outcome.report.format == DocumentFormat()


@pytest.mark.parametrize(
    ("ours", "printed"),
    [
        ("It was .95, or −.5, of 1,234,567.", "It was 0,95, or −0,5, of 1\u202f234\u202f567."),
        ("88.0%, 95% CI [70.0%, 95.8%]", "88,0%, 95% CI [70,0%; 95,8%]"),
        ("[−1,200.125, .773] and [3, 12]", "[−1\u202f200,125; 0,773] and [3; 12]"),
        ("[< .001, > .999]", "[< 0,001; > 0,999]"),
        (f"{isolated('YOLOv8.1')} and {isolated('1,000')} got .5", "YOLOv8.1 and 1,000 got 0,5"),
    ],
)
def test_decimal_commas(ours, printed):
    (paragraph,) = assemble([Section((), (Prose((ours,)),), ())], COMMAS).blocks
    assert plain(paragraph.text) == printed


@pytest.mark.parametrize(("task", "preset"), EXAMPLES)
def test_no_point_is_left_in_our_numbers_and_the_references_are_untouched(task, preset):
    report = report_of(task, preset=preset, prefix="4", model="Net 2.5", data_name="Set 1.25", decimal_mark="comma")
    text = all_text(report.document)
    body, _, references = text.partition("\nReferences\n")
    left = re.sub(r"(Table|Figure|Equation)\s4\.\d+|Net 2\.5|Set 1\.25", "", body)
    assert not re.findall(r".{0,20}\.\d.{0,20}", left)
    assert "Net 2,5" not in text and "Set 1,25" not in text and ISOLATE not in text
    with_points = assemble([report.section], replace(report.format, decimal_comma=False))
    assert all_text(with_points).endswith(references)


def chains_in(equation):
    chains = []
    for line in equation.lines:
        forms = [PLAIN.write(form) for form in line.forms]
        if line.name:
            chains.append(forms)
        elif line.continues:
            chains[-1][-1] += f" {forms[0]}"
        else:
            chains[-1] += forms
    return chains


@pytest.mark.parametrize("mark", ["point", "comma"])
@pytest.mark.parametrize(("task", "preset"), EXAMPLES)
def test_every_equation_retypes_with_either_mark(task, preset, mark):
    document = chapter(task, preset=preset, decimal_mark=mark, font="Arial", margins="3,3,3,4cm")
    retyped = 0
    for equation in blocks_of(document, Equation):
        for chain in chains_in(equation):
            if mark == "comma":
                assert not re.search(r"\.\d|(?<!\d),\d", " ".join(chain))
                chain = [form.replace("\u202f", "").replace(",", ".") for form in chain]
            *forms, last = chain
            for form in filter(NUMBERS_ONLY.fullmatch, forms):
                is_rounded = re.fullmatch(r"[<>−\s]*[\d,.]+%?", last)
                assert gives(retype(form), last) if is_rounded else gives(retype(form), f"{retype(last):.2f}"), chain
                retyped += 1
    assert retyped or not blocks_of(document, Equation)


def test_names_that_look_like_numbers_stay_as_typed():
    names = ["0.5", "1,000 mg", "v2.25"]
    text = as_csv(actual=[f'"{name}"' for name in names * 3], predicted=[f'"{name}"' for name in sorted(names * 3)])
    printed = as_plain(all_text(chapter("matrix", text=text, decimal_mark="comma")))
    assert all(name in printed for name in names)
    assert not re.search(r"Class 0,5|1\u202f000 mg|v2,25", printed)


def test_headings_in_every_writer():
    headings = [Heading("Data", 2), Heading("Split", 3), Heading("Size", 3), Heading("Models", 2), Heading("Best", 3)]
    format = DocumentFormat(prefix="5", chapter_heading=True, numbered_sections=True)
    document = assemble([Section((), tuple(headings), ())], format)
    assert markdown.text_of(document, with_images=False).split("\n\n") == [
        *("# CHAPTER 5", "# RESULTS AND DISCUSSION", "## 5.1 Data", "### 5.1.1 Split", "### 5.1.2 Size"),
        *("## 5.2 Models", "### 5.2.1 Best\n"),
    ]
    page = printable.write(document).decode()
    assert "<h1>CHAPTER 5<br>RESULTS AND DISCUSSION</h1>" in page and "<h3>5.1.1 Split</h3>" in page
    assert "<b><i>5.1.1 Split</i></b></h3>" in clipboard.clip(document)["html"]


def test_the_clipboard_names_the_font_and_spaces_notes_like_the_text():
    document = chapter("matrix", preset="dengue", font="calibri", font_size="11", spacing="1.5", omit="figures")
    html = clipboard.clip(document)["html"]
    notes = re.findall(r'<p style="([^"]*)"><i>Note\.', html)
    assert notes and all("'Calibri'" in style and "font-size:11pt;line-height:150%" in style for style in notes)


def test_an_equation_alone_is_one_element_of_mathml():
    equation = blocks_of(chapter("matrix", tp=40, fp=10, fn=20, tn=130), Equation)[0]
    mathml = equation_as_mathml(equation)
    root = ElementTree.fromstring(mathml)
    assert root.tag == "{http://www.w3.org/1998/Math/MathML}math" and mathml.isascii()
    assert "".join(root.itertext()).endswith("=170200=.850")


def test_a_matrix_of_long_names_stays_one_table_with_its_names_whole():
    document = chapter("matrix", text=as_csv(actual=DISEASES * 2, predicted=[*DISEASES, *DISEASES[::-1]]))
    counts = blocks_of(document, Table)[0]
    (panel,) = fit(counts, document.format)
    assert [plain(cell) for cell in panel.table.header[1:]] == [*map(str, range(1, 11)), "Total"]
    assert {plain(row[0]).partition("\u00a0")[2] for row in panel.table.rows[:10]} == set(DISEASES)
    assert "numbered like the rows" in plain(panel.table.below[-1].text)


def test_a_name_too_long_for_its_column_may_break_only_after_underscores():
    name = "Tomato___Yellow_leaf_curl_virus_seen_from_below_in_poor_light"
    table = Table("t", "1", "", (Paragraph(("Table 1",)),), (("Class",), ("n",)), (((name,), ("5",)),), (), frozenset())
    (panel,) = fit(table, DocumentFormat())
    assert plain(panel.table.rows[0][0]).split("\u200b") == re.findall(r"[^_]+_*", name)
