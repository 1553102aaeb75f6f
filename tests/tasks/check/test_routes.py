import io
import json

import docx
import lxml.html

from chapterfour.command import main

from .support import table, word

ROWS = ["Group | Frequency | Percentage", "Experts | 5 | 10.0%", "Teachers | 8 | 16.0%", "<b>Us</b> | 37 | 78.0%"]


def post(client, address, content, name="Kabanata ñ.docx"):
    return client.post(address, data={"file": (io.BytesIO(content), name)})


def test_the_json(client):
    reply = post(client, "/check/report.json", word("Table 5", ROWS)).json
    assert (reply["task"], reply["checked"], reply["not_checked"], reply["notices"]) == ("check", 3, 3, [])
    assert reply["findings"] == [
        {
            "level": "wrong",
            "kind": "percentage",
            "where": "Table 5, row “<b>Us</b>”, column “Percentage”",
            "written": "78.0%",
            "right": "74.0%",
            "steps": ["37 / 50", "74.0%"],
            "message": "37 of 50 is 74.0%.",
            "follows": None,
        }
    ]


def test_the_page_shows_the_draft_as_text_and_stores_nothing(app, client):
    folder = app.config["UPLOAD_FOLDER"]
    before = set(folder.rglob("*"))
    page = lxml.html.fromstring(post(client, "/check", word(ROWS)).text)
    assert page.get_element_by_id("headline").text == "One slip"
    assert "<b>Us</b>" in page.get_element_by_id("outcome").text_content()
    assert set(folder.rglob("*")) == before


def test_a_refusal_keeps_the_paste(client):
    response = client.post("/check", data={"text": "kept", "file": (io.BytesIO(b"%PDF-1.7"), "a.pdf")})
    page = lxml.html.fromstring(response.text)
    assert response.status_code == 422 and "PDF" in page.get_element_by_id("refusal").text
    assert page.get_element_by_id("draft-text").text.strip() == "kept"


def test_word_comes_back_with_comments_and_other_drafts_as_a_report(client):
    response = post(client, "/check/report.docx", word("My words", ROWS))
    document = docx.Document(io.BytesIO(response.data))
    assert document.paragraphs[0].text == "My words" and len(list(document.comments)) == 1
    assert "Kabanata%20%C3%B1-comments.docx" in response.headers["Content-Disposition"]
    report = docx.Document(io.BytesIO(client.post("/check/report.docx", data={"text": table(*ROWS)}).data))
    assert "37 of 50 is 74.0%." in [each.text for each in report.paragraphs]


def test_each_table_of_the_example_goes_to_the_task_that_reads_it(client):
    page = lxml.html.fromstring(client.get("/check?example=1").text)
    assert page.get_element_by_id("headline").text == "Two slips and one question"
    texts = page.xpath("//button[@name='text']/@value")[1:]
    replies = [client.post("/check/table", data={"text": text}) for text in texts]
    assert [(each.status_code, each.location) for each in replies] == [
        (307, "/matrix"),
        (307, "/summary"),
        (307, "/survey"),
    ]


def test_the_command(tmp_path, capsys):
    draft = tmp_path / "draft.docx"
    draft.write_bytes(word(ROWS))
    main(["report", "check", str(draft)])
    assert "37 of 50 is 74.0%." in capsys.readouterr().out
    main(["report", "check", str(draft), "-o", str(tmp_path / "found.json")])
    assert json.loads((tmp_path / "found.json").read_text("utf-8"))["findings"][0]["right"] == "74.0%"
