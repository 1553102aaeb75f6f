"""A notebook's numbers come from its outputs, and its code only says whose they are."""

import base64
import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import classification_report, confusion_matrix, mean_absolute_error

from inputs.files.file import File
from inputs.files.source import read_file
from inputs.files.store import UploadStore
from tasks.registry import TASKS
from tests.notebooks import code, markdown, notebook, printed, shown

TRAIN, TEST, OTHER = np.array([[208, 2], [3, 137]]), np.array([[61, 9], [7, 43]]), np.array([[55, 15], [11, 39]])
PRINT_TEST = code("print(confusion_matrix(y_test, y_pred))", printed(TEST))


def source_of(*cells):
    return read_file(File("file", *notebook(*cells)))


def names_in(*cells):
    return [(each.context.model, each.context.split) for each in TASKS["matrix"].find(source_of(*cells))]


@pytest.mark.parametrize("seed", range(12))
def test_the_test_matrix_is_read_with_its_reports_names(api, seed):
    random = np.random.default_rng(seed)
    names = ["blight", "healthy", "leaf spot", "rust"][: 2 + seed % 3]
    show = [lambda m: printed(m), shown, lambda m: shown(pd.DataFrame(m)), lambda m: printed(m.tolist())][seed % 4]
    cells, expected = [], {}
    for split in random.permutation(["train", "val", "test"]):
        actual = random.choice(names, 200)
        predicted = np.where(random.random(200) < 0.7, actual, random.choice(names, 200))
        expected[split] = confusion_matrix(actual, predicted)
        outputs = show(expected[split]), printed(classification_report(actual, predicted))
        cells.append(code(f"p = model.predict(X_{split})\ncm = confusion_matrix(y_{split}, p)\ncm", *outputs))
    reply = api("matrix", file=notebook(*cells))
    assert (reply["labels"], reply["matrix"]) == (names, expected["test"].tolist())


def test_each_matrix_is_offered_under_its_model_and_set(api):
    cells = (
        code("a = RandomForestClassifier().fit(X_train, y_train)\nb = SVC()\nb.fit(X_train, y_train)"),
        code("one = a.predict(X_train)\ntwo = b.predict(X_test)\nthree = cross_val_predict(a, X_train, y_train)"),
        code(
            "print(confusion_matrix(y_train, one))\nprint(confusion_matrix(y_test, two))", printed(f"{TRAIN}\n{TEST}")
        ),
        code("confusion_matrix(y_train, three)", shown(OTHER)),
    )
    assert names_in(*cells) == [("SVM", "test"), ("Random Forest", "cross-validation"), ("Random Forest", "training")]
    assert "3 matrices, and “SVM, test set” (cell 3) was used" in str(api("matrix", file=notebook(*cells))["notices"])
    training = api("matrix", file=notebook(*cells), pick=1)
    assert training["matrix"] == TRAIN.tolist()
    assert "training_matrix" in training.codes
    assert "holds 3" in api.refusal("matrix", file=notebook(*cells), pick=4)


def test_models_are_named_by_a_loops_lines_a_heading_or_a_reused_variable():
    loop = "for name, m in models.items():\n    print(confusion_matrix(y_test, m.predict(X_test)))"
    output = printed(f"Training Naive Bayes...\n{TEST}\nTraining XGBoost...\n{OTHER}")
    assert names_in(code(loop, output)) == [("Naive Bayes", "test"), ("XGBoost", "test")]
    assert names_in(markdown("## 4.2 Decision Tree\n### Evaluation"), PRINT_TEST) == [("Decision Tree", "test")]
    fit = "model = {}()\nmodel.fit(X_train, y_train)\ny_pred = model.predict(X_test)"
    cells = code(fit.format("GaussianNB")), PRINT_TEST, code(fit.format("KNeighborsClassifier")), PRINT_TEST
    assert names_in(*cells) == [("Naive Bayes", "test"), ("KNN", "test")]


@pytest.mark.parametrize(
    "cell",
    [
        code(
            "cm = np.array([[61, 9],\n  [7, 43]])\nprint('Confusion matrix', cm)", printed(f"Confusion matrix\n{TEST}")
        ),
        code("f([[61, 9], [7, 43]])", {"output_type": "error", "traceback": ["f([[61, 9], [7, 43]])"]}),
        code("f(x)", printed("/a/b.py:3: UserWarning: old\n  f([[61, 9], [7, 43]])", "stderr")),
        code("pd.crosstab(df.sex, df.smoker)", shown(pd.crosstab(pd.Series([0, 1, 1], name="sex"), [0, 1, 0]))),
        code("df.corr()", shown(pd.DataFrame([[1.0, 0.5], [0.5, 1.0]], list("ab"), list("ab")))),
        code("print(X_test[:2])", printed(TEST)),
    ],
    ids=["typed", "traceback", "warning", "crosstab", "correlations", "features"],
)
def test_other_squares_are_never_reported(api, cell):
    assert "No output of this notebook" in api.refusal("matrix", file=notebook(code("1", printed(1)), cell))


def test_a_report_in_the_next_cell_names_the_classes_only_if_it_fits(api):
    actual = ["no"] * 70 + ["yes"] * 50
    for hits, labels in ((61, ["no", "yes"]), (50, ["0", "1"])):
        predicted = ["no"] * hits + ["yes"] * (70 - hits) + ["no"] * 7 + ["yes"] * 43
        report = code("print(classification_report(y_test, p))", printed(classification_report(actual, predicted)))
        assert api("matrix", file=notebook(PRINT_TEST, report))["labels"] == labels


def test_swapped_arguments_are_pointed_out(api):
    swapped = notebook(code("confusion_matrix(y_pred, y_test)", shown(TEST)))
    assert "arguments_swapped" in api("matrix", file=swapped).codes
    assert api("matrix", file=swapped, rows="predicted")["matrix"] == TEST.T.tolist()


def test_a_wide_frame_is_read_from_its_html(api):
    counts = np.random.default_rng(0).integers(0, 9, (18, 18)) + 100 * np.eye(18, dtype=int)
    names = [f"species {letter}" for letter in "abcdefghijklmnopqr"]
    output = shown(pd.DataFrame(counts, names, names))
    output["data"]["text/plain"] = pd.DataFrame(counts, names, names).to_string(max_cols=4)
    reply = api("matrix", file=notebook(code("pd.DataFrame(confusion_matrix(y_test, p), names, names)", output)))
    assert (reply["labels"], reply["matrix"]) == (names, counts.tolist())


def test_only_a_whole_frame_is_taken_for_the_cases(api):
    frame = pd.DataFrame(np.random.default_rng(1).normal(50, 9, (200, 2)).round(2), columns=["Actual", "Predicted"])
    reply = api("regression", file=notebook(code("results", shown(frame[:30]))))
    assert reply.value("mae") == pytest.approx(mean_absolute_error(frame.Actual[:30], frame.Predicted[:30]))
    assert "rows_shown" in reply.codes
    for cell in (code("results.head()", shown(frame.head())), code("results", shown(frame))):
        assert "whole table" in api.refusal("regression", file=notebook(cell))


def test_old_and_pasted_notebooks_are_read(api):
    cell = {"cell_type": "code", "input": "confusion_matrix(y_test, p)", "outputs": []}
    cell["outputs"] = [{"output_type": "pyout", "text": [repr(TEST)]}]
    old = json.dumps({"nbformat": 3, "worksheets": [{"cells": [cell]}]})
    assert api("matrix", text=old)["matrix"] == TEST.tolist()
    for encoding in ("utf-8-sig", "utf-16"):
        assert api("matrix", file=("old.ipynb", old.encode(encoding)))["matrix"] == TEST.tolist()


def test_cleared_and_damaged_notebooks_are_named(api):
    assert "cleared" in api.refusal("matrix", file=notebook(code("cm = [[45, 5], [8, 42]]")))
    name, data = notebook(code("cm = [[45, 5], [8, 42]]"), PRINT_TEST)
    assert "damaged or cut short" in api.refusal("matrix", file=(name, data[:-40]))
    odd = json.dumps({"nbformat": 4, "cells": [3, {"cell_type": "code", "source": 5, "outputs": [None, {"data": 1}]}]})
    assert "without outputs" in api.refusal("matrix", text=odd)


def test_a_stored_notebook_has_the_same_excerpts(tmp_path):
    bar = printed("Epoch 1/2\n\x1b[1m1/9\x1b[0m - loss: 0.9\b\b\b\r\x1b[1m9/9\x1b[0m - loss: 0.5")
    picture = {"output_type": "display_data", "data": {"image/png": base64.b64encode(b"picture").decode()}}
    store = UploadStore(tmp_path)
    sent = source_of(markdown("# LSTM"), code("model.fit(X_train, y_train)", bar, picture))
    (stored,) = store.load(store.save([sent]))
    assert stored.is_notebook and stored.json is None
    assert stored.text == "LSTM\nEpoch 1/2\n9/9 - loss: 0.5"
    assert stored.excerpts == sent.excerpts
    assert stored.excerpts[0].pictures == (b"picture",)


def test_the_set_is_that_of_the_cases_predicted():
    fitted = code("net = build(X_train.shape[1])\nrf_cv = GridSearchCV(RandomForestClassifier(), grid)")
    for model in ("net", "rf_cv"):
        output = printed(f"Training set size: 350\nAccuracy on training data: 98%\n{TEST}")
        cell = code(f"pred_cv = {model}.predict(X_test)\nprint(confusion_matrix(y_test, pred_cv))", output)
        assert [split for _, split in names_in(fitted, cell)] == ["test"]
