"""A student finds a start, and advice under the words that they know."""

import re

import pytest

from tasks.registry import TASKS

RELEASED_ANCHORS = (
    "which reading errors paradox trade-off harmonic thresholds averages curves chapter exporting glossary"
)


@pytest.fixture
def guide(client):
    return client.get("/guide").text.partition("<main")[2]


def test_it_starts_from_what_one_has_and_leads_to_every_task(guide):
    first = guide.split("<h2")[1]
    assert "What do you have?" in first
    assert set(re.findall(r'href="/(\w+)"', first)) == {*TASKS, "chapter"}


def test_every_anchor_is_there_once(guide):
    ids = re.findall(r' id="([^"]+)"', guide)
    wanted = {*re.findall(r'href="#([^"]+)"', guide), *RELEASED_ANCHORS.split()}
    assert [anchor for anchor in wanted if ids.count(anchor) != 1] == []


@pytest.mark.parametrize(
    "word", ["imbalanced", "unbalanced", "sensitivity", "SMOTE", "overfitting", "significant", "Likert", "YOLO", "PPV"]
)
def test_a_search_finds_advice_before_the_glossary(guide, word):
    assert word in guide.partition('id="glossary"')[0]


@pytest.mark.parametrize("answers", ["task=two", "task=two&cost=miss", "task=two&cost=alarm", "task=many"])
def test_medical_advice_pairs_sensitivity_with_specificity(client, answers):
    link = re.search(r'id="advised" href="([^"]+)"', client.get(f"/guide?{answers}&terms=medical").text)[1]
    assert "recall" in link and "specificity" in link
