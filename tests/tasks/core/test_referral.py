"""Data on the wrong page is named, and carried to the task that is sure of it."""

from dataclasses import replace

import pandas as pd
import pytest

from inputs.files.source import read_paste
from tasks.core.evidence import Evidence
from tasks.registry import TASKS
from tests.inputs.files.test_json_and_npy import TABLES

CSV = {task: pd.DataFrame(table).to_csv(index=False) for task, table in TABLES.items()}


def sure_of(text):
    return [name for name, task in TASKS.items() if list(task.find(read_paste(text)))]


@pytest.mark.parametrize("task", CSV)
def test_only_its_own_task_recognises_a_table_of_cases(task):
    assert sure_of(CSV[task]) == [task]


@pytest.mark.parametrize(
    "text", ["a,b\n1,2\n3,4\n5,6", "3 4\n5 6", "hello", "{}", "[]", "name,group,age,pay\na,1,3,4\nb,1,5,6\nc,2,7,8"]
)
def test_no_task_claims_what_could_be_anything(text):
    assert sure_of(text) == []


def test_no_task_claims_another_tasks_examples_as_other_than_cases():
    for task in TASKS.values():
        for text in (preset.data() for preset in task.presets if preset.data and task.reads_cases):
            others = (each for other in TASKS.values() if other is not task for each in other.find(read_paste(text)))
            assert all(each.is_cases for each in others)


def test_a_refusal_says_what_the_data_looks_like(api):
    assert api.refusal("ranking", text=CSV["clustering"]).startswith("This looks like a table of cases with their")
    assert api.refusal("scores", text="[[61  9]\n [ 7 43]]").startswith("This looks like a confusion matrix.")
    assert "looks like" not in api.refusal("scores", text=CSV["scores"], score="absent")


def test_any_task_is_offered_by_its_recognise_alone(api, client, monkeypatch):
    diary = replace(TASKS["ranking"], find=lambda source: [Evidence("a diary", {"sheet": ["2"]})])
    monkeypatch.setitem(TASKS, "ranking", diary)
    text = "mood,weather\ngood,good\nbad,good\nbad,bad\ngood,good"
    assert api.refusal("matrix", text=text).startswith("This looks like a diary.")
    page = client.post("/matrix", data={"text": text}).text
    assert 'formaction="/ranking?sheet=2"' in page
    assert "Read it here all the same" in page
    assert api("matrix", text=text, actual="mood", predicted="weather")["n"] == 4


@pytest.mark.parametrize("task", ["matrix", "scores", "ranking", "training", "dataset", "survey"])
def test_a_referral_leaves_out_how_the_wrong_reader_failed(api, task):
    table = pd.DataFrame({"Model": ["Extra Trees", "Dummy"], "Accuracy": [0.8612, 0.6104], "F1": [0.8139, 0.0]})
    assert api.refusal(task, text=table.to_string()).endswith("The “Results table” page reads it.")
