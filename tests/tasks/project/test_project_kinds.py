"""A detector's runs and a forecast's models, as their tools leave them."""

import io
import json

import numpy as np
import pandas as pd
import pytest
from docx import Document
from sklearn.datasets import make_blobs
from sklearn.metrics import davies_bouldin_score, root_mean_squared_error, silhouette_score
from statsmodels.api import OLS, add_constant

from metrics.expression import NO_VALUE, Literal
from metrics.notation import PLAIN
from reports.document import all_text
from reports.formats.html_math import STACKED_HTML
from reports.formats.word_math import OFFICE_MATH
from tasks.chapter.compose import compose, section_cache
from tasks.project.ignore_rules import passed_over_as
from tests.notebooks import code, markdown, notebook, printed
from tests.projects import chapter_from, proposed
from tests.tasks.summary.support import figures_of

PRICES = np.random.default_rng(1).normal(40, 3, 24).round(2)


def forecast(seed, actual=PRICES):
    predicted = actual + np.random.default_rng(seed).normal(0, seed, len(actual))
    return pd.DataFrame({"Date": pd.date_range("2023-01", periods=24, freq="MS"), "Actual": actual, "Pred": predicted})


def compared(*frames):
    names = ("arima_forecast.csv", "naive_forecast.csv")
    files = {name: frame.to_csv(index=False) for name, frame in zip(names, frames, strict=True)}
    blocks = compose(proposed(files).plan(), section_cache()).document.blocks
    return [block for block in blocks if getattr(block, "title", "") == "Performance of the Models" and block.rows]


def test_forecasts_of_the_same_values_stand_side_by_side():
    frames = forecast(1), forecast(2)
    (table,) = compared(*frames)
    for row, name, frame in zip(table.rows, ("ARIMA", "Naive"), frames, strict=True):
        assert name in str(row[0]) and f"{root_mean_squared_error(frame.Actual, frame.Pred):.3f}" in str(row)


def test_forecasts_of_other_values_do_not():
    assert not compared(forecast(1), forecast(2, PRICES + 1))


def test_a_question_with_the_same_answer_for_each_model_is_asked_once():
    files = {f"{name}.csv": forecast(seed).to_csv(index=False) for seed, name in enumerate(("arima", "naive"), 1)}
    sheet = compose(proposed(files).plan(), section_cache()).question_sheet
    assert str(sheet.blocks).count("Is the evaluation set large enough?") == 1


def test_a_column_for_each_model_is_recognised():
    frame = forecast(1).rename(columns={"Pred": "ARIMA"}).assign(Naive=forecast(2).Pred)
    (find,) = proposed({"all.csv": frame.to_csv(index=False)}).candidates
    found = {each.model: each.evaluation.results["rmse"].value for each in find.claims}
    assert found == pytest.approx({name: root_mean_squared_error(PRICES, frame[name]) for name in ("ARIMA", "Naive")})


@pytest.mark.parametrize(
    ("change", "sections"), [(lambda values: values.round(2), 1), (lambda values: values + 0.3, 2)]
)
def test_predictions_saved_rounded_are_a_repeat_and_other_ones_are_not(change, sections):
    frame = forecast(1)
    wide = frame.drop(columns="Pred").assign(ARIMA=change(frame.Pred), Naive=forecast(2).Pred)
    finds = proposed({"all.csv": wide.to_csv(index=False), "arima.csv": frame.to_csv(index=False)}).candidates
    assert sum(find.is_kept for find in finds) == sections
    assert all(find.is_repeat for find in finds if not find.is_kept)


def test_a_percent_sign_in_a_heading_counts_as_one_in_each_cell(client):
    def written(text):
        return client.post("/summary/report.md", data={"text": text}).text

    headed = written("Model,MAPE (%)\nARIMA,2.76\nNaive,1.98")
    assert "2.76%" in headed and headed == written("Model,MAPE\nARIMA,2.76%\nNaive,1.98%")


def test_a_fits_summary_is_no_result_and_headings_name_the_forecasts():
    summary = str(OLS(PRICES, add_constant(np.arange(24))).fit().summary())
    cells = [markdown("## ARIMA"), code("print(fit.summary())", printed(summary))]
    cells += [code("print(a)", printed("MAE: 1.2443\nRMSE: 1.5054"))]
    cells += [markdown("## Naive"), code("print(b)", printed("MAE: 0.8804\nRMSE: 1.0344"))]
    study = chapter_from({"Untitled3.ipynb": notebook(*cells)[1]}).study
    assert {each.model: set(each.values) for each in study.results} == {
        name: {"mae", "rmse"} for name in ("ARIMA", "Naive")
    }


@pytest.mark.parametrize(
    ("folders", "names"),
    [(["train", "train2"], ["Run 1", "Run 2"]), (["train3"], [""]), (["yolov8n", "yolov8s"], ["YOLOv8n", "YOLOv8s"])],
)
def test_a_detectors_runs_are_named_apart(folders, names):
    files = {f"runs/detect/{each}/confusion_matrix.csv": f"4{at},20\n1{at},930" for at, each in enumerate(folders)}
    assert [find.model for find in proposed(files).candidates if find.is_kept] == names


def test_a_runs_charts_are_no_training_images():
    assert not passed_over_as("thesis/runs/detect/train/PR_curve.png")
    assert passed_over_as("thesis/dataset/train/0001.png") == "images"


def test_a_form_too_wide_to_stack_keeps_its_powers_raised():
    flat = Literal(NO_VALUE, "(2^3 − 1) / log₂(2) + (2^1.5 − 1)")
    assert PLAIN.write(flat) == flat.text
    assert STACKED_HTML.write(flat) == "(2<sup>3</sup> − 1) / log₂(2) + (2<sup>1.5</sup> − 1)"
    assert OFFICE_MATH.write(flat).count("<m:sSup>") == 2 and "^" not in OFFICE_MATH.write(flat)


def test_a_long_line_is_not_broken_inside_an_absolute_value(client):
    text = client.post("/regression/report.md", data={"text": forecast(1).to_csv(index=False)}).text
    lines = [line for line in text.splitlines() if line.startswith(" &") and "|" in line]
    assert lines and all(line.count("|") % 2 == 0 for line in lines)


def test_a_data_sets_name_stays_with_the_row_under_it(client):
    rows = [f"Set {group},Model {model},0.{group}{model}1" for group in range(1, 7) for model in range(1, 9)]
    text = {"text": "\n".join(["Dataset,Model,Accuracy", *rows])}
    table = Document(io.BytesIO(client.post("/summary/report.docx", data=text).data)).tables[0]
    kept = [row.cells[0].text for row in table.rows[1:] if row.cells[0].paragraphs[0].paragraph_format.keep_with_next]
    assert kept == [f"Set {group}" for group in range(1, 7)]
    assert client.post("/summary/report.html", data=text).text.count('<tr class="name">') >= 6


@pytest.mark.parametrize(
    "line",
    [
        "[{0}]\tvalidation_0-logloss:0.3{0}1\tvalidation_1-logloss:0.4{0}2",
        "[{0}]\tvalid_0's binary_logloss: 0.3{0}1",
        "{0}:\tlearn: 0.6{0}1\ttotal: 5{0}ms\tremaining: 1.2s",
        "Iteration {0}, loss = 0.5{0}1",
        "/site-packages/lightning/utilities.py:2{0}: this is deprecated",
    ],
)
def test_a_librarys_rounds_are_no_results(line):
    rounds = "\n".join(line.format(number) for number in range(20))
    _, data = notebook(
        code("svm.fit(X, y)", printed("Trainable params: 2.2 K\nTotal size (MB): 0.009")),
        code("p = svm.predict(X_test); print(accuracy_score(y_test, p))", printed("Accuracy: 79.44%")),
        code("print(accuracy_score(y_test, p))", printed("Accuracy: 0.79")),
        code("p = xgb.predict(X_test); print(accuracy_score(y_test, p))", printed(f"{rounds}\nAccuracy: 0.72")),
    )
    assert figures_of(data) == {("accuracy", "SVM"): 0.7944, ("accuracy", "XGBoost"): 0.72}


def test_an_unknown_log_is_not_proposed_as_a_table_of_models():
    rounds = "\n".join(f"round{number} gain: 0.3{number}1, accuracy: 0.{50 + number}" for number in range(20))
    finds = proposed(dict([notebook(code("svm.fit(X, y)", printed(rounds)))])).candidates
    assert all(len(find.claims) < 3 for find in finds if find.is_kept)


def test_a_column_of_percentages_and_shares_is_printed_in_one_way(api):
    table = api.send("summary", "md", text="Model,Accuracy\nCNN,79.44%\nMLP,0.72").text
    assert "| CNN | **.7944** |" in table and "| MLP | .72 |" in table


def test_only_the_last_checkpoint_gives_a_section():
    def state(epochs):
        history = [{"epoch": float(at), "step": 10 * at, "eval_loss": 1 / at} for at in range(1, epochs + 1)]
        return json.dumps({"log_history": history})

    finds = proposed(
        {f"out/checkpoint-{10 * epochs}/trainer_state.json": state(epochs) for epochs in (3, 9, 12)}
    ).candidates
    assert [find.path for find in finds if find.is_kept] == ["out/checkpoint-120/trainer_state.json"]
    assert passed_over_as("out/checkpoint-30/tokenizer.json") == "weights"


def test_lightnings_test_table_names_no_model():
    widget = {"text/plain": "Output()", "application/vnd.jupyter.widget-view+json": {}}
    table = "┃ Test metric ┃ DataLoader 0 ┃\n┡━━━━━━━━━━━━━╇━━━━━━━━━━━━━━┩\n│ test_acc │ 0.8 │\n│ test_loss │ 0.59 │"
    _, data = notebook(code("trainer.test(model)", {"output_type": "display_data", "data": widget}, printed(table)))
    assert figures_of(data) == {("test_accuracy", "Model"): 0.8, ("test_loss", "Model"): 0.59}


def test_a_sweep_and_a_search_stay_out_of_the_table_of_models():
    sweep = "\n".join(f"k={k}: accuracy=0.8{k}" for k in (1, 3, 5))
    _, data = notebook(
        code("study.optimize(objective)", printed("Best trial:\n  Value: 0.827")),
        code("for k in ks: show(k)", printed(sweep)),
        code("show(svm)", printed("Intercept: 153.07\nAccuracy: 0.91")),
        code("show(xgb)", printed("Accuracy: 0.93")),
    )
    assert figures_of(data) == {("accuracy", "SVM"): 0.91, ("accuracy", "XGBoost"): 0.93}
    tables = [[row.name for row in find.report.analysis.table.rows] for find in proposed({"a.ipynb": data}).candidates]
    assert sorted(tables) == [["SVM"], ["XGBoost"], ["k=1", "k=3", "k=5"]]


def test_counts_of_the_training_set_or_of_clusters_are_not_the_whole_data_set():
    counts = "Before SMOTE: Counter({0: 356, 1: 169})\nAfter SMOTE: Counter({0: 356, 1: 356})"
    proposal = proposed(dict([notebook(code("print(Counter(y_train))", printed(counts)))]))
    assert proposal.candidates and not any(each.is_kept for each in proposal.candidates)
    clusters = pd.Series([0, 0, 1, 2, 2, 2], name="Cluster").value_counts()
    assert not proposed(dict([notebook(code("df.Cluster.value_counts()", printed(clusters)))])).candidates


def test_printed_metrics_of_an_unnamed_model_name_none():
    text = all_text(compose(proposed({"results.txt": "Accuracy: 0.81\nF1: 0.78"}).plan()).document)
    assert "For the model, the reported accuracy was 81%" in text and "(Model)" not in text


def test_a_printed_silhouette_repeats_its_clustering():
    features, clusters = make_blobs(60, random_state=0)
    saved = pd.DataFrame(features, columns=["income", "spend"]).assign(cluster=clusters).to_csv(index=False)
    scores = silhouette_score(features, clusters), davies_bouldin_score(features, clusters)
    lines = "Silhouette Score: {:.4f}\nDavies-Bouldin Index: {:.4f}".format(*scores)
    finds = proposed(dict([("clusters.csv", saved), notebook(code("show(kmeans)", printed(lines)))])).candidates
    assert {find.task.id: find.is_kept for find in finds} == {"clustering": True, "summary": False}
