"""What holds for every task at every depth."""

import itertools
import re
from html import unescape

import pytest

from reports.document import all_text
from tasks.registry import TASKS
from tests.support import PRESETS, chapter, visible
from web.chooser import QUESTIONS

INFERENCE = re.compile(r"\bCIs?\b|interval|significan|\bp\s[=<>]\s[.\d]|McNemar|DeLong|binomial|Wilson", re.IGNORECASE)


@pytest.mark.parametrize(("task", "preset"), PRESETS)
def test_intervals_and_tests_can_be_left_out(task, preset):
    for wording in ({"depth": "brief"}, {"depth": "standard", "omit": "intervals"}, {"omit": "intervals"}):
        assert not INFERENCE.findall(all_text(chapter(task, preset=preset, **wording))), wording
    assert not chapter(task, preset=preset, depth="brief").sources


@pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)
def test_each_depth_says_more_and_the_json_stays(api, task):
    example = {"preset": task.presets[0].key}
    lengths = [len(all_text(chapter(task.id, **example, depth=depth))) for depth in ("brief", "standard", "full")]
    assert lengths == sorted(set(lengths)) and lengths[-1] == len(all_text(chapter(task.id, **example)))
    worded = {"depth": "brief", "omit": "intervals", "leading_zero": 1, "decimal_mark": "comma"}
    assert api(task.id, **example, **worded) == api(task.id, **example)


@pytest.mark.parametrize(("task", "preset"), PRESETS)
def test_the_panels_questions_have_spoken_answers(client, task, preset):
    questions = client.get(f"/{task}/questions.json?preset={preset}").json["questions"]
    assert len({each["id"] for each in questions}) == len(questions) >= 6
    assert all(each["question"].endswith("?") and len(each["answer"]) > 30 for each in questions)
    assert any(each["arithmetic"] for each in questions)


def test_standard_is_the_depth_wherever_none_is_named(client):
    def depth(address):
        return re.search(r'name="depth".*?value="(\w+)" selected', client.get(address).text, re.DOTALL)[1]

    assert {depth(each) for each in ("/", "/regression", "/matrix?matrix=1,2;3,4")} == {"standard"}
    unnamed, standard, full = (
        client.post("/matrix/copy/chapter", data={"matrix": "1,2;3,4", "depth": each}).data
        for each in ("", "standard", "full")
    )
    assert unnamed == standard != full


@pytest.mark.parametrize(("name", "value"), [("metric", "luck"), ("margins", "9,9,9,9in"), ("font", "No Such Font")])
def test_a_bad_wording_or_format_gets_its_message_and_the_results_stay(client, api, name, value):
    page = client.get("/matrix", query_string={"preset": "screening", name: value}).text
    assert f'id="{name}-message"' in page and "40 of 60" in visible(page)
    assert api.send("matrix", preset="screening", **{name: value}).json["error"]["field"] == name


def test_the_guides_advice_opens_with_its_metrics_chosen(client):
    for task, picks in itertools.product(QUESTIONS[0].answers, [(0, 0, 0, 0), (1, 1, 1, 1), (1, 0, 1, 0)]):
        asked = [each for each in QUESTIONS if task in each.tasks]
        query = {each.name: list(each.answers)[pick] for each, pick in zip(asked, picks, strict=False)}
        guide = client.get("/guide", query_string={"task": task, **query}).text
        link = unescape(re.search(r'id="advised" href="([^"]+)"', guide)[1])
        assert "metric=" in link and client.get(link.replace("?", "/report.json?")).status_code == 200, link


def test_an_equation_copies_alone_as_mathml(client):
    text = client.post("/matrix/copy/4.1.mathml", data={"preset": "screening", "prefix": "4"}).json["text"]
    assert text.startswith("<math") and text.count("<math") == 1 and "<mfrac>" in text and "930" in text
