"""What the way through promises: no stale reading, no writing back, and numbers given only at the end."""

import re
from dataclasses import FrozenInstanceError

import pytest
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.test import Client

from reports.assemble import assemble
from reports.document import Equation, Figure, Heading, Table, all_text
from reports.document_format import DocumentFormat
from tasks.core.parameters import Parameters
from tasks.core.pipeline import attempt
from tasks.core.request import Request
from tasks.registry import TASKS
from tests.support import as_csv, form_data, report_of, visible


def test_a_remembered_upload_gives_each_name_its_own_file(client, api):
    files = [
        ("good.csv", as_csv(actual="aabb", predicted="aabb").encode()),
        ("poor.csv", as_csv(actual="aabb", predicted="abbb").encode()),
    ]
    token = client.post("/compare/upload", data=form_data({"file": files})).json["upload"]
    assert api("compare", upload=token, model=["Mine", ""]).value("accuracy", "Mine") == 1
    assert api("compare", upload=token, model=["", "Mine"]).value("accuracy", "Mine") == 0.75


@pytest.mark.parametrize(("typed", "threshold"), [("1,250", 1.25), ("1.125", 1.125), ("1.250,5", 1250.5)])
def test_a_threshold_follows_the_decimal_mark(api, typed, threshold):
    text = "actual;score\n1;1,750\n0;0,250\n1;1,500\n0;1,100"
    assert api("scores", text=text, decimal="comma", threshold=typed)["threshold"] == threshold


def test_cuts_follow_the_decimal_mark(api):
    text = "weight;predicted\n1,100;C\n1,300;B\n2,600;A"
    assert api("matrix", text=text, decimal="comma", cuts="1,250;2,500", grade="C,B,A").value("accuracy") == 1


def test_classes_may_be_named_like_folds(client, api):
    one, two = "fold 1", "fold 2"
    text = as_csv(actual=[one, one, two, two] * 2, predicted=[one, two, two, two] * 2, fold=[1] * 4 + [2] * 4)
    results = api("matrix", text=text, positive=two)["results"]
    assert [each["value"] for each in results if (each["id"], each["of"]) == ("recall", one)] == [0.5, 1]
    for shown, recall in ((one, "2 of 4 fold 1 cases were found"), (f"{one} (cross-validation)", "2 of 2 fold 2")):
        page = client.get("/matrix", query_string={"text": text, "positive": two, "show": shown})
        assert recall in visible(page.text.partition('id="each-rows"')[2].partition('id="check"')[0])
    assert client.get("/matrix", query_string={"text": text, "show": "fold mean"}).status_code == 200


@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_nothing_writes_back(task):
    given = {"preset": [task.presets[0].key], "decimals": ["many"]}
    request = Request(task.id, Parameters(given))
    report = attempt(request).leniently()
    assert report.document.blocks and request == Request(task.id, Parameters(given))
    for value in (request, report.reading, report.analysis, report.section, next(iter(report.analysis.results))):
        with pytest.raises(FrozenInstanceError):
            value.n = 0


def test_several_sections_share_one_numbering_method_and_reference_list():
    sections = [report_of("matrix", preset=preset).section for preset in ("screening", "spam")]
    document = assemble(sections, DocumentFormat(prefix="4"))
    text = all_text(document).replace("\u00a0", " ")
    for kind in (Table, Figure, Equation):
        blocks = [block for block in document.blocks if isinstance(block, kind)]
        numbers = [f"4.{serial}" for serial in range(1, len(blocks) + 1)]
        assert [block.number for block in blocks] == numbers
        assert set(re.findall(rf"{kind.__name__} (4\.\d+)", text)) == set(numbers)
        assert kind is Equation or len({block.key for block in blocks}) == len(blocks)
    assert "As Table 4.6 shows, the model classified 965 of the 1,000" in text
    headings = [block.text for block in document.blocks if isinstance(block, Heading)]
    assert headings.count("Evaluation Method") == headings.count("References") == 1
    assert text.count("Uncertainty is reported") == text.count("Wilson, E. B.") == 1


@pytest.mark.parametrize("path", ["/", "/guide?task=two", "/nothing", *(f"/{task}" for task in TASKS)])
def test_every_address_keeps_a_path_prefix(app, path):
    page = Client(DispatcherMiddleware(None, {"/thesis": app})).get(f"/thesis{path}").text
    addresses = re.findall(r'(?:href|src|action|hx-post|data-copy|data-figure|data-link)="(/[^"]*)"', page)
    assert len(addresses) > 5 and all(address.startswith("/thesis/") for address in addresses)


def test_a_redirect_keeps_a_path_prefix(app):
    response = Client(DispatcherMiddleware(None, {"/thesis": app})).post("/thesis/matrix", data={"matrix": "1,2;3,4"})
    assert response.location.startswith("/thesis/matrix?matrix=1,2;3,4")
