"""A task's page becomes a section that gives the same results by itself."""

import base64
import io
import json
from dataclasses import replace
from urllib.parse import urlencode

import lxml.html
import pytest
from openpyxl import Workbook

from metrics.limits import LONGEST_LIVE_TEXT
from tasks.chapter.options import NEW_CHAPTER, OF_THE_DOCUMENT
from tasks.registry import TASKS
from tests.support import as_csv, form_data

PRESETS = [pytest.param(task.id, each, id=f"{task.id}-{each.key}") for task in TASKS.values() for each in task.presets]
PREDICTIONS = as_csv(actual="aaabbbb", predicted="aabbbba")
JSON = {"Accept": "application/json"}


def form_of(response):
    assert response.status_code == 200
    fields = {}
    for name, value in lxml.html.fromstring(response.text).get_element_by_id("calculator").form_values():
        fields.setdefault(name, []).append(value.removeprefix("\n"))
    return fields


def page_with(client, task, **parameters):
    return form_of(client.post(f"/{task}", data=form_data(parameters), follow_redirects=True))


def send(client, task, form, section_is="first", **settings):
    own = {"section_is": section_is, "chapter_settings": urlencode(settings, doseq=True)}
    return client.post(f"/{task}/section", data=form | own, headers=JSON)


def added(client, task, form, section_is="first", **settings):
    response = send(client, task, form, section_is, **settings)
    assert response.status_code == 200, response.json
    return response.json


def files_of(answer):
    return [(each["field"], each["name"], base64.b64decode(each["data"])) for each in answer["files"]]


def check_same_as_page(client, task, form):
    """Under the settings that the page had, the section alone gives the page's numbers and words."""
    settings = {name: form[name] for name in (*OF_THE_DOCUMENT, "depth") if name in form}
    answer = added(client, task, form, "next", **settings)
    parameters = settings | answer["section"]["parameters"]
    assert not {"upload", "preset", "stored", "cell", "source_key"} & set(parameters)
    for field, name, content in files_of(answer):
        parameters.setdefault(field, []).append((name, content))
    for extension in ("json", "md"):
        alone = client.post(f"/{task}/report.{extension}", data=form_data(parameters))
        assert alone.status_code == 200
        on_page = client.post(f"/{task}/report.{extension}", data=form)
        if extension == "json":
            # What the reader guessed or left out is settled now, and is said in the section's notes.
            assert alone.json | {"notices": []} == on_page.json | {"notices": []}
        else:
            assert alone.data == on_page.data
    return answer


@pytest.mark.slow
@pytest.mark.parametrize(("task", "preset"), PRESETS)
def test_an_example_gives_the_pages_results(client, task, preset):
    answer = check_same_as_page(client, task, form_of(client.get(f"/{task}?preset={preset.key}")))
    assert answer["section"]["parameters"].get("illustrative") == (None if preset.source else "1")


@pytest.mark.slow
@pytest.mark.parametrize(("task", "preset"), [each for each in PRESETS if each.values[1].data])
def test_an_upload_gives_the_pages_results_without_its_own_bytes(client, task, preset):
    content = preset.data().replace("\n", "\r\n").encode("utf-16")
    form = page_with(client, task, file=("my data.csv", content), **{k: list(v) for k, v in preset.parameters.items()})
    answer = check_same_as_page(client, task, form)
    assert not answer["is_whole"] and content not in [data for _, _, data in files_of(answer)]
    assert [each["file"] for each in answer["section"]["sources"]] == ["my data.csv"]


def test_a_stored_paste_keeps_its_cases(client):
    text = as_csv(actual="ab" * LONGEST_LIVE_TEXT, predicted="aabb" * (LONGEST_LIVE_TEXT // 2))
    form = page_with(client, "matrix", text=text)
    assert form["upload"] != [""]
    answer = check_same_as_page(client, "matrix", form)
    assert [data.count(b"\n") for _, _, data in files_of(answer)] == [2 * LONGEST_LIVE_TEXT + 1]


def test_several_files_keep_their_models_and_are_named_as_sources(client):
    files = [("svm.csv", PREDICTIONS.encode()), ("tree.csv", as_csv(actual="aaabbbb", predicted="aaabbba").encode())]
    form = page_with(client, "compare", file=files) | {"file_model": ["", "Forest"]}
    sources = check_same_as_page(client, "compare", form)["section"]["sources"]
    assert [each["file"] for each in sources] == ["svm.csv", "tree.csv"]
    run, qrels = b"q1 Q0 d1 1 2.0 mine\nq1 Q0 d2 2 1.0 mine\n", b"q1 0 d1 0\nq1 0 d2 1\n"
    form = page_with(client, "ranking", file=("run.txt", run), qrels=("qrels.txt", qrels))
    assert not check_same_as_page(client, "ranking", form)["is_whole"]


def test_typed_matrices_keep_their_names(client):
    form = page_with(client, "compare", matrix=["8,2;1,9", "7,3;2,8"], model=["SVM", "Tree"])
    assert check_same_as_page(client, "compare", form)["section"]["parameters"]["matrix"] == ["8,2;1,9", "7,3;2,8"]


def test_a_workbook_keeps_only_its_chosen_sheet(client):
    book, content = Workbook(), io.BytesIO()
    for sheet, predicted in ((book.active, "aabb"), (book.create_sheet("Second"), "abbb")):
        for row in [("actual", "predicted"), *zip("aabb", predicted, strict=True)]:
            sheet.append(row)
    book.save(content)
    form = page_with(client, "matrix", file=("book.xlsx", content.getvalue()), sheet="Second")
    answer = check_same_as_page(client, "matrix", form)
    assert "sheet" not in answer["section"]["parameters"] and not files_of(answer)[0][2].startswith(b"PK")


def test_the_cases_stay_until_the_grid_is_edited(client):
    form = page_with(client, "matrix", file=PREDICTIONS.encode()) | {"name": ["Ripe", "Rotten"]}
    assert [data.count(b"\n") for _, _, data in files_of(check_same_as_page(client, "matrix", form))] == [8]
    answer = check_same_as_page(client, "matrix", form | {"cell": ["2", "1", "1", "30"]})
    assert not answer["files"]
    assert answer["section"]["parameters"] == {"matrix": "2,1;1,30", "label": ["Ripe", "Rotten"]}


def test_private_data_is_never_kept_whole(client, monkeypatch):
    monkeypatch.setitem(TASKS, "regression", replace(TASKS["regression"], has_private_data=True, keep=None))
    refused = send(client, "regression", page_with(client, "regression", text=as_csv(actual="135", predicted="234")))
    assert refused.status_code == 422 and "private" in refused.json["error"]["message"]


def test_the_first_section_gives_the_chapter_its_format_depth_and_noun(client):
    chosen = {"paper": "a4", "prefix": "5", "depth": "brief", "noun": "leaf"}
    answer = added(client, "matrix", page_with(client, "matrix", matrix="1,2;3,4", model="CNN", decimals=2, **chosen))
    assert answer["settings"] == NEW_CHAPTER | chosen
    assert answer["section"]["parameters"].keys() == {"matrix", "label", "model", "decimals"}
    assert added(client, "matrix", form_of(client.get("/")))["settings"] == NEW_CHAPTER


@pytest.mark.parametrize(
    ("section_is", "on_page", "of_chapter", "kept"),
    [
        ("next", {"noun": "leaf", "confidence": "99%"}, {"noun": "leaf", "confidence": "0.99"}, {}),
        ("next", {"noun": "leaf", "paper": "a4", "title": "Mine"}, {"noun": "image"}, {"noun": "leaf"}),
        ("next", {}, {"noun": "image", "decimals": "2", "depth": "brief"}, {}),
        ("next", {"depth": "full"}, {}, {"depth": "full"}),
        ("edited", {}, {"noun": "image", "decimals": "2"}, {"noun": "", "decimals": "3"}),
        ("edited", {"metric": "rmse", "margins": "wide"}, {"metric": "rmse", "margins": "wide"}, {}),
        ("edited", {"omit": "figures"}, {"omit": ["figures", "working"]}, {}),
    ],
)
def test_a_section_keeps_only_what_differs_from_the_chapter(client, section_is, on_page, of_chapter, kept):
    form = form_of(client.get("/")) | on_page
    parameters = added(client, "matrix", form, section_is, **NEW_CHAPTER | of_chapter)["section"]["parameters"]
    assert parameters == {"matrix": "40,20;10,930", "label": ["Disease", "Healthy"], "illustrative": "1", **kept}


@pytest.mark.parametrize(
    ("fields", "status", "field"),
    [
        ({"cell": ["1", "x", "3", "4"]}, 422, "matrix"),
        ({"confidence": "200"}, 422, "confidence"),
        ({"margins": "wide"}, 422, "margins"),
        ({"cell": [], "name": [], "upload": "0" * 32}, 410, "file"),
    ],
)
def test_what_the_page_refuses_is_not_added(client, fields, status, field):
    response = send(client, "matrix", form_of(client.get("/")) | fields)
    assert (response.status_code, response.json["error"]["field"]) == (status, field)


@pytest.mark.parametrize("task", TASKS)
def test_the_button_comes_with_the_results(client, task):
    assert 'id="add-to-chapter"' in client.get(f"/{task}").text
    assert 'id="add-to-chapter"' not in client.get(f"/{task}?text=").text


def test_deleting_an_upload_forgets_the_chapters_copy_on_the_server(app, client):
    form, path = page_with(client, "matrix", file=PREDICTIONS.encode()), f"files/{'c' * 32}/data.csv"
    chapter = {"chapter": json.dumps({"version": 1, "sections": [{"task": "matrix", "files": {"file": [path]}}]})}
    for files in ({path: PREDICTIONS.encode()}, {}):
        assert client.post("/chapter/report.json", data=form_data(chapter | files)).status_code == 200
    client.post("/matrix", data=form | {"do": "delete"})
    assert len(app.extensions["chapterfour"].sections) == 0
    assert client.post("/chapter/report.json", data=chapter).status_code == 409
