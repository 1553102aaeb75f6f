"""Nothing that the student typed or chose changes unless they change it."""

import json

import pytest

from reports.illustrative import ILLUSTRATIVE_LINE
from tasks.registry import TASKS
from tests.support import form_data

from .open_page import OpenPage

WEEDS = "/matrix?matrix=52,17;9,122&label=Plant&label=Weed"


@pytest.mark.parametrize(("chosen", "precision"), [("0", ".852"), ("1", ".878")])
def test_a_name_only_suggests_the_positive_class(client, chosen, precision):
    page = OpenPage(client, WEEDS).edit(positive_index=chosen)
    for name in ("O", "Ok", "Okr", "Okra", "Weed", "background", "Healthy"):
        page.edit(name=[name, "Weed"])
        assert name in ("Weed", "background") or page.cards["Precision"] == precision
    assert ("Weed is usually the positive class" in page.text) == (chosen == "0")


@pytest.mark.parametrize("presses", [["add", "remove"], ["add", "raise:2", "raise:1", "remove:0"]])
def test_the_positive_class_outlasts_a_third_class(client, presses):
    page = OpenPage(client, f"{WEEDS}&positive=Weed")
    for press in presses:
        page.edit(do=press)
    assert page.cards["Precision"] == ".878" and page.link.endswith("positive=Weed")


def test_a_keystroke_in_the_paste_box_keeps_corrections_to_the_grid(client):
    page = OpenPage(client, "/").edit(text="[[5 1]\n [2 12]]", reread="new")
    page.edit(text="[[5 1]\n [2 13]]", reread="same")
    assert "matrix=5,1;2,13" in page.link
    page.edit(cell=["50", "1", "2", "13"]).edit(text="[[5 1]\n [2 14]]", reread="same")
    assert "matrix=50,1;2,13" in page.link and "Read the text again" in page.text
    assert "matrix=5,1;2,14" in page.edit(do="read").link


def test_a_leading_metric_keeps_the_others_until_they_are_unticked(client):
    page = OpenPage(client, WEEDS)
    usual = list(page.cards)
    page.edit(lead_metric="f1", open="settings")
    assert list(page.cards) == ["F1 score", *(each for each in usual if each != "F1 score")]
    table = page.tree.xpath("//table[.//th[1] = 'Metric']/tbody/tr/*[1]")
    assert [each.text_content() for each in table] == ["F1 score", "Accuracy", "Precision", "Recall", "Specificity"]
    assert list(page.edit(metric="f1").cards) == ["F1 score"]


def is_marked(page):
    """On the page, through its link and in "Add to my chapter" alike."""
    section = page.client.post(f"{page.action}/section", data=page.fields | page.typed).json["section"]
    shown = ILLUSTRATIVE_LINE in page.text
    assert shown == (ILLUSTRATIVE_LINE in page.client.get(page.link).text) == ("illustrative" in section["parameters"])
    return shown


def test_the_mark_of_made_up_counts_lasts_until_they_are_replaced(client):
    page = OpenPage(client, "/")
    assert is_marked(page)
    assert is_marked(page.edit(cell=["41", "20", "10", "930"], name=["Ill", "Well"]).edit(do="transpose"))
    page = OpenPage(client, page.link)
    assert is_marked(page.edit(cell=["41", "7", "20", "930"]))
    assert not is_marked(page.edit(cell=["41", "7", "8", "930"]))
    assert not is_marked(OpenPage(client, "/").edit(text="[[40 20]\n [11 900]]", reread="new"))
    assert not is_marked(OpenPage(client, "/").edit(cell=["4", "2", "10", "930"]).edit(set="illustrative=0"))
    assert not is_marked(OpenPage(client, "/matrix?preset=liver-scan"))


@pytest.mark.parametrize("task", [each for each in TASKS.values() if each.id != "matrix"], ids=lambda task: task.id)
def test_the_mark_outlasts_a_correction_on_every_page(client, task):
    example = task.presets[0]
    text = example.data() if example.data else example.parameters["text"][0]
    page = OpenPage(client, f"/{task.id}").edit(text=f"{text}\n", reread="same")
    assert ILLUSTRATIVE_LINE in page.text
    page.edit(text=text.rstrip().rpartition("\n")[0], reread="new")
    assert "illustrative" not in page.fields


def test_data_of_the_example_project_keeps_its_mark_through_a_correction(client):
    page = OpenPage(client, f"{WEEDS}&illustrative=1")
    assert is_marked(page.edit(cell=["53", "17", "9", "122"]))
    assert not is_marked(page.edit(text="[[5 1]\n [2 12]]", reread="new"))


@pytest.mark.parametrize("task", TASKS.values(), ids=lambda task: task.id)
def test_the_mark_reaches_a_saved_chapter(client, task):
    preset = task.presets[0].key
    added = client.post(f"/{task.id}/section", data={"preset": preset}).json["section"]
    assert added["parameters"]["illustrative"] == "1"
    section = {"task": task.id, "parameters": {"preset": preset}}
    chapter = json.dumps({"version": 1, "settings": {"depth": "brief"}, "sections": [section]})
    saved = client.post("/chapter/save", data={"chapter": chapter}).data
    assert ILLUSTRATIVE_LINE in client.post("/chapter/preview", data=form_data({"file": ("my.zip", saved)})).text
