"""Projects are read in workers, with a queue and a deadline."""

import io
import json
import os
import pickle
import time

import pytest

from inputs.files import source
from metrics.errors import BusyError
from tasks.core.ocr import Sight
from tasks.project import proposal
from tasks.project.file_reading import read_item
from tasks.project.gathering import Item, gather
from tests.pictures import drawn
from tests.projects import predictions
from tests.tasks.chapter.test_chapter_file import zipped
from web.project_pool import ProjectPool

FILES = {"svm.csv": predictions(1), "knn.csv": predictions(2)}


def parts(files):
    return [(io.BytesIO(data.encode() if isinstance(data, str) else data), name) for name, data in files.items()]


def lines_of(response):
    return list(map(json.loads, response.text.splitlines()))


@pytest.fixture
def services(app):
    return app.extensions["chapterfour"]


@pytest.mark.parametrize("route", ["/chapter/propose", "/chapter/propose?progress=1", "/chapter/report.md", "/check"])
def test_a_full_queue_is_a_503_on_every_route_that_takes_a_project(client, services, monkeypatch, route):
    monkeypatch.setattr(services, "projects", ProjectPool(1, 1, 60))
    form = {"data": parts(FILES), "text": "The accuracy was 90%."} if route == "/check" else {"file": parts(FILES)}
    with services.projects.place():
        response = client.post(route, data=form)
    assert (response.status_code, response.headers["Retry-After"]) == (503, "3")


def test_a_stream_that_is_dropped_gives_up_its_place(client, services, monkeypatch):
    monkeypatch.setattr(services, "projects", ProjectPool(1, 1, 60))
    for _ in range(2):
        with client.post("/chapter/propose?progress=1", data={"file": parts(FILES)}) as response:
            assert response.status_code == 200
            with pytest.raises(BusyError), services.projects.place():
                pass


def test_the_server_parses_none_of_the_files(client, monkeypatch):
    monkeypatch.setattr(source, "read_delimited", None)
    sections = client.post("/chapter/propose", data={"file": parts(FILES)}).json["sections"]
    assert {each["source"] for each in sections if each["keep"]} == FILES.keys()


def test_a_busy_queue_for_pictures_ends_the_stream_with_a_retry(client, services, monkeypatch):
    def look(_):
        raise BusyError("Try again.")

    monkeypatch.setattr(services, "sight", Sight(look))
    files = {**FILES, "confusion_matrix.png": drawn(((40, 20, 1), (10, 93, 2), (0, 4, 50)))[1]}
    last = lines_of(client.post("/chapter/propose?progress=1", data={"file": parts(files)}))[-1]
    assert last == {"error": {"field": "file", "message": "Try again."}, "retry_after": 3}


def test_a_fault_of_ours_ends_the_stream_with_a_message(client, monkeypatch, caplog):
    monkeypatch.setattr("web.project.proposal_json", int)
    last = lines_of(client.post("/chapter/propose?progress=1", data={"file": parts(FILES)}))[-1]
    assert "not in your data" in last["error"]["message"] and "retry_after" not in last
    assert "TypeError" in caplog.text


@pytest.mark.parametrize(("job", "said"), [((time.sleep, 600), "was stopped"), ((os._exit, 1), "broken off")])
def test_a_file_that_never_ends_or_kills_its_worker_is_named(client, services, monkeypatch, job, said):
    run = services.projects.run

    def troubled(function, *arguments, seconds):
        if function is read_item and arguments[0].path == "knn.csv":
            return run(*job, seconds=0.2 if job[0] is time.sleep else seconds)
        return function(*arguments)

    monkeypatch.setattr(services.projects, "run", troubled)
    answer = lines_of(client.post("/chapter/propose?progress=1", data={"file": parts(FILES)}))[-1]
    assert [each["source"] for each in answer["sections"]] == ["svm.csv"]
    assert [(each["name"], said in each["reason"]) for each in answer["unused"]] == [("knn.csv", True)]


def test_files_past_the_time_of_the_whole_project_are_named(client, services, monkeypatch):
    monkeypatch.setattr("web.project_pool._ALL_FILES", 0)
    unused = client.post("/chapter/propose", data={"file": parts(FILES)}).json["unused"]
    assert {each["name"] for each in unused if "time was up" in each["reason"]} == FILES.keys()


def test_results_past_the_room_of_a_chapter_are_named(monkeypatch):
    items = [Item(path, text.encode) for path, text in FILES.items()]
    monkeypatch.setattr(proposal, "CHAPTER_FILES_BYTES", read_item(items[0], {}).size + 100)
    assert [name for name, _ in proposal.propose(items).unused] == ["svm.csv"]


def test_a_file_travels_in_its_zip_only_if_that_is_smaller():
    files = {"large.csv": "a,b\n" * 250_000, "small.csv": "a,b\n"}
    packed = io.BytesIO(zipped(files))
    large, small = (pickle.dumps(each.portable()) for each in gather([Item("all.zip", packed.getvalue)]).items)
    assert len(small) < 300 and len(large) < 10_000
    assert [pickle.loads(each).load().decode() for each in (large, small)] == list(files.values())
