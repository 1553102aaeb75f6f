"""Names, addresses and comments are planted in a sheet, and looked for in all that leaves the page."""

import io
import json
import re
import zipfile
from html import unescape
from urllib.parse import unquote_plus

import pytest

from inputs.files.source import read_paste
from tasks.core.parameters import Parameters
from tasks.registry import TASKS
from tests.support import form_data, visible

SHEET = """Prepared by Quillon Zabrisky
Timestamp,Email Address,Name,Role,Speed [It is fast.],Speed [It is quick.],Safety [It is safe.],Comments
3/9/2026,zabrisky@example.org,Quillon Zabrisky,Expert,5,4,4,Xylophone screens please
3/9/2026,vontrapp@example.org,Ysolde Vontrappé,User,4,4,5,
3/9/2026,okonkwo@example.org,Thaddeus Okonkwo,User,3,,3,Ask Zabrisky
3/9/2026,marchbanks@example.org,Wilhelmina Marchbanks,Expert,5,5,4,
3/9/2026,,Ignatius Pettigrew,User,,,,Xylophone
Average,,Quillon Zabrisky,,4.25,4.33,4,"""
NO_HEADINGS = "Quillon Zabrisky,5,4,4\nYsolde Vontrapp,4,4,5\nThaddeus Okonkwo,3,3,3"
ACROSS = "Statement,Quillon Zabrisky,Okonkwo,Vontrapp\nIt is fast to use.,5,4,4\nIt is safe to use.,4,3,5"
MEANS = "Criteria,Quillon Zabrisky,Okonkwo\nUsability,4.50,4.25\nSecurity,4.00,3.75\nMean,4.90,4.00"
SLIPPED = SHEET.replace("User,4,4,5,", "User,4,Ysolde Vontrapp,5,")
PLANTED = re.compile(r"(?i)zabrisky|vontrapp|okonkwo|marchbanks|pettigrew|xylophone|example\.org")
LIVE = {"HX-Request": "true"}


def beyond_the_paste_box(html):
    return unquote_plus(
        unescape(re.sub(r"(?s)<textarea id=\"text\".*?</textarea>|<input[^>]* form=\"referral-form\"[^>]*>", "", html))
    )


def link_in(html):
    return unescape(re.search(r'data-link="([^"]*)"', html)[1])


@pytest.mark.parametrize("text", [SHEET, NO_HEADINGS, ACROSS, MEANS, SLIPPED])
@pytest.mark.parametrize("headers", [{}, LIVE])
def test_the_page_and_its_address_name_nobody(client, text, headers):
    response = client.post("/survey", data={"text": text}, headers=headers)
    assert response.status_code == (422 if text == SLIPPED else 200)
    assert not PLANTED.search(beyond_the_paste_box(response.text) + str(response.headers))


def test_an_upload_in_a_guessed_encoding_names_nobody(client):
    response = client.post("/survey", data=form_data({"file": SHEET.encode("cp1252")}), follow_redirects=True)
    assert "is not UTF-8" in response.text
    assert not PLANTED.search(unquote_plus(unescape(response.text)))


@pytest.mark.slow
@pytest.mark.parametrize(
    "route", ["report.json", "report.md", "report.html", "report.zip", "report.docx", "questions.json"]
)
def test_no_export_names_anybody(client, route):
    response = client.post(f"/survey/{route}", data={"text": SHEET})
    assert response.status_code == 200
    data = response.data
    if zipfile.is_zipfile(io.BytesIO(data)):
        archive = zipfile.ZipFile(io.BytesIO(data))
        data = b"".join(map(archive.read, archive.namelist()))
    assert not PLANTED.search(data.decode(errors="replace"))


@pytest.mark.parametrize("text", [SHEET, NO_HEADINGS, ACROSS, MEANS])
def test_a_link_and_a_saved_section_give_the_same_results_without_names(client, api, text):
    results = api("survey", text=text)["results"]
    link = link_in(client.post("/survey", data={"text": text}, headers=LIVE).text)
    assert (
        link == "/survey"
        if text != MEANS
        else client.get(link.replace("?", "/report.json?")).json["results"] == results
    )
    saved = client.post("/survey/section", data={"text": text}).json
    assert not PLANTED.search(json.dumps(saved))
    assert not saved["files"]
    assert api("survey", **saved["section"]["parameters"])["results"] == results


@pytest.mark.parametrize("column", ["Name", "Email Address", "Comments"])
@pytest.mark.parametrize("part", ["group", "item"])
def test_a_personal_column_is_refused_without_being_quoted(api, column, part):
    message = api.refusal("survey", text=SHEET, **{part: column})
    assert column in message
    assert not PLANTED.search(message)


@pytest.mark.parametrize("heading", ["Evaluator", "Group", "Who", "Role"])
@pytest.mark.parametrize("times", [1, 3])
def test_names_are_no_group_under_any_heading(api, heading, times):
    rows = ["Quillon Zabrisky,5,4", "Ysolde Vontrapp,4,4", "Thaddeus Okonkwo,3,5"] * times
    text = "\n".join([f"{heading},Q1,Q2", *rows])
    assert not PLANTED.search(json.dumps(api("survey", text=text)))
    assert "could identify people" in api.refusal("survey", text=text, group=heading)


@pytest.mark.parametrize("task", [task for task in TASKS if not TASKS[task].has_private_data])
def test_responses_on_the_wrong_page_are_offered_to_this_one(client, task):
    response = client.post(f"/{task}", data={"text": SHEET}, headers=LIVE)
    assert "The “Survey” page reads it" in visible(response.text)
    assert not PLANTED.search(beyond_the_paste_box(response.text))


@pytest.mark.parametrize("headings", ["5,4,3,2,1", "1,2,3,4,5", "SA,A,N,D,SD"])
@pytest.mark.parametrize("rows", [2, 5, 7])
def test_a_tally_on_the_matrix_page_is_offered_to_this_one(api, headings, rows):
    lines = [f"It does task {letter} well.,18,{9 - n},3,{n},0" for n, letter in enumerate("ABCDEFG"[:rows])]
    assert "The “Survey” page reads it" in api.refusal("matrix", text="\n".join([f"Statement,{headings}", *lines]))


@pytest.mark.parametrize("text", [SHEET, ACROSS + "\nIt is easy to use.,3,3,4", MEANS])
def test_what_is_found_and_kept_gives_the_same_results_without_names(api, text):
    source = read_paste(text)
    (evidence,) = TASKS["survey"].find(source)
    kept = TASKS["survey"].keep(evidence.reading, [source], Parameters(evidence.parameters))
    assert not PLANTED.search(repr(kept) + repr(evidence.origin))
    assert api("survey", **kept.parameters)["results"] == api("survey", text=text)["results"]
