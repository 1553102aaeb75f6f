"""JSON and .npy files give the same results as the CSV of the same data."""

import io
import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import classification_report, confusion_matrix

from inputs.files.source import read_paste

RANDOM = np.random.default_rng(3)
TRUTH = RANDOM.integers(0, 2, 40)
GUESS = np.where(RANDOM.random(40) < 0.8, TRUTH, 1 - TRUTH)
NUMBERS = RANDOM.normal(50, 9, (2, 40)).round(3)
TABLES = {
    "matrix": {"y_true": TRUTH, "y_pred": GUESS},
    "scores": {"y_true": TRUTH, "y_prob": RANDOM.random(40).round(3)},
    "compare": {"actual": TRUTH, "svm": GUESS, "tree": np.r_[TRUTH[:20], GUESS[20:]]},
    "regression": {"actual": NUMBERS[0], "predicted": NUMBERS[1]},
    "clustering": {"age": NUMBERS[0], "income": NUMBERS[1], "cluster": TRUTH},
    "ranking": {"query": np.arange(40) // 8, "relevance": TRUTH, "score": NUMBERS[0]},
}
COUNTS = confusion_matrix(TRUTH, GUESS)


def npy(array, name="data.npy"):
    file = io.BytesIO()
    np.save(file, array)
    return name, file.getvalue()


def values_of(reply):
    return [(each["id"], each["of"], each["value"]) for each in reply["results"]]


def as_json(content):
    return "results.json", json.dumps(content, indent=2).encode()


@pytest.mark.parametrize("task", TABLES)
def test_every_layout_of_a_table_reads_alike(api, task):
    frame = pd.DataFrame(TABLES[task])
    texts = [frame.to_json(orient=orient) for orient in ("records", "columns", "index", "split")]
    texts += [frame.to_json(orient="records", lines=True), str(frame.to_dict("list"))]
    files = [("data.json", text.encode()) for text in texts]
    files += [as_json({"run": 1, "cases": frame.to_dict("records")}), npy(frame.to_records(index=False))]
    expected = values_of(api(task, text=frame.to_csv(index=False)))
    for file in files:
        assert values_of(api.send(task, file=file).json) == expected, file[1][:80]


def test_the_test_sets_lists_go_before_the_longer_training_ones(api):
    lists = {"y_true": TRUTH.tolist(), "y_pred": GUESS.tolist()}
    file = as_json({"train": {name: values * 3 for name, values in lists.items()}, "test": lists})
    assert api("matrix", file=file)["matrix"] == COUNTS.tolist()
    assert api("matrix", file=file, sheet="training set")["n"] == 120


@pytest.mark.parametrize(
    "matrix", [COUNTS.tolist(), str(COUNTS), dict(zip(["tn", "fp", "fn", "tp"], COUNTS.ravel().tolist(), strict=True))]
)
def test_a_nested_matrix_is_named_by_its_keys(api, matrix):
    content = {"Mine": {"train": {"confusion_matrix": [[90, 1], [2, 70]]}, "test": {"confusion_matrix": matrix}}}
    reply = api("matrix", file=as_json(content))
    assert (reply["n"], reply.value("recall")) == (40, pytest.approx(COUNTS[1, 1] / COUNTS[1].sum()))
    assert "“Mine, test set”" in str(reply["notices"])


def test_class_names_stand_beside_the_matrix(api):
    report = classification_report(TRUTH, GUESS, target_names=["ham", "spam"], output_dict=True)
    for beside in ({"labels": ["ham", "spam"]}, {"report": report}):
        reply = api("matrix", file=as_json({"cm": COUNTS.tolist(), **beside}))
        assert (reply["labels"], reply["matrix"]) == (["ham", "spam"], COUNTS.tolist())


def test_printed_values_are_parsed_and_never_run():
    assert read_paste("{'f1': np.float64(0.5), 'cm': array([[1, -2]])}").json == {"f1": 0.5, "cm": [[1, -2]]}
    assert read_paste("{'f1': print(1)}").json is None
    assert read_paste("[" * 5000).json is None


@pytest.mark.parametrize("kind", ["<i8", ">i4", "u1", "f2", "f4", "f8"])
def test_npy_matrices_and_columns(api, kind):
    pair = np.array([TRUTH, GUESS], kind)
    for array in (COUNTS.astype(kind), np.asfortranarray(COUNTS.astype(kind)), pair, pair.T):
        assert api("matrix", file=npy(array))["matrix"] == COUNTS.tolist()


def test_npy_lists_are_joined_by_their_names(api):
    words = np.array(["ham", "spam"])
    files = [npy(words[GUESS], "y_pred.npy"), npy(words[TRUTH], "y_true.npy")]
    assert api("matrix", file=files)["matrix"] == COUNTS.tolist()
    assert "single list" in api.refusal("matrix", file=files[0])
    assert "40 rows" in api.refusal("matrix", file=[files[0], npy(TRUTH[:9], "y_true.npy")])


def test_unreadable_npy_files_are_named(api):
    assert "pickled" in api.refusal("matrix", file=npy(np.array({"a": 1})))
    assert "shape (2, 2, 2)" in api.refusal("matrix", file=npy(np.ones((2, 2, 2))))
    name, data = npy(COUNTS)
    for end in range(6, len(data), 7):
        assert "damaged" in api.refusal("matrix", file=(name, data[:end]))
    huge = data.replace(b"(2, 2), }        ", b"(900000000, 2), }")
    assert "5,000,000 rows" in api.refusal("matrix", 413, file=(name, huge))


def test_fenced_json_is_read_and_other_json_is_named(api):
    text = pd.DataFrame(TABLES["matrix"]).to_json(orient="records", indent=1)
    assert api("matrix", text=f"```json\n{text}\n```\n")["matrix"] == COUNTS.tolist()
    assert "JSON is damaged or cut short" in api.refusal("matrix", text=text[:-30])
    assert "holds no table of cases" in api.refusal("regression", file=as_json({"seed": 1, "folder": "runs"}))
