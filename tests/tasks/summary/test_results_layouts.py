"""What pandas, tabulate, scikit-learn and json print for random results is read back. ROUNDS sets how many."""

import io
import json
import os
import pprint
import random

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_classification
from sklearn.metrics import classification_report
from sklearn.model_selection import GridSearchCV, cross_validate
from sklearn.neighbors import KNeighborsClassifier
from tabulate import tabulate

from tasks.summary.finding import find

from .support import figures_of, source_of

SEEDS = range(int(os.environ.get("ROUNDS", "4")))
MODELS = [
    *("SVM", "Random Forest", "Naive Bayes", "KNN (k=5)", "Extra Trees Classifier", "ResNet50", "Model 1"),
    *("XGBoost", "Linear SVM", "CNN + LSTM", "LogisticRegression", "Proposed", "Decision Tree", "bert-base"),
]
METRICS = {
    "accuracy": ["Accuracy", "accuracy", "Acc"],
    "precision": ["Precision", "Prec."],
    "recall": ["Recall", "Sensitivity"],
    "f1": ["F1", "F1 Score", "f1_score", "F1-Score"],
    "roc_auc": ["AUC", "ROC AUC", "roc_auc"],
    "balanced_accuracy": ["Balanced Accuracy"],
    "mcc": ["MCC"],
    "macro_f1": ["Macro F1", "f1_macro"],
}
CLASSES = ["cat", "leaf spot", "0", "1", "Grade 2", "very late blight", "-1"]


def random_frame(rng, rows=None):
    ids = rng.sample(list(METRICS), rng.randint(1, 7))
    rows = rows or rng.sample(MODELS, rng.randint(2, 6))
    places = rng.choice([2, 3, 4])
    values = [[round(rng.uniform(-0.3 if id_ == "mcc" else 0.3, 1), places) for id_ in ids] for _ in rows]
    frame = pd.DataFrame(values, rows, [rng.choice(METRICS[id_]) for id_ in ids])
    return frame, {
        (id_, row): value for row, own in zip(rows, values, strict=True) for id_, value in zip(ids, own, strict=True)
    }


def listed(frame):
    return frame.rename_axis("Model").reset_index()


def workbook(frame):
    file = io.BytesIO()
    frame.to_excel(file, startrow=2, startcol=1)
    return file.getvalue()


def lines(frame, title, pair, between):
    rows = ((name, between.join(pair.format(*item) for item in row.items())) for name, row in frame.iterrows())
    return "\n".join(title.format(name) + pairs for name, pairs in rows)


def numpy_dicts(frame):
    return {name: {key: np.float64(value) for key, value in row.items()} for name, row in frame.iterrows()}


PRINTERS = {
    "csv": lambda frame: frame.to_csv(),
    "csv with row numbers": lambda frame: listed(frame).to_csv(),
    "csv with decimal commas": lambda frame: frame.to_csv(sep=";", decimal=","),
    "quoted decimal commas": lambda frame: frame.to_csv(decimal=","),
    "tabs under a title": lambda frame: "Table 4. Results\n\n" + listed(frame).to_csv(sep="\t", index=False),
    "turned csv": lambda frame: frame.T.to_csv(),
    "long csv": lambda frame: listed(frame).melt("Model", var_name="Metric").to_csv(index=False),
    "percentages": lambda frame: frame.map(lambda value: f"{value:.2%}").to_string(),
    "workbook": workbook,
    "printed": lambda frame: frame.to_string(),
    "printed and trimmed": lambda frame: frame.to_string().strip(),
    "printed with row numbers": lambda frame: listed(frame).to_string(),
    "printed without index": lambda frame: listed(frame).to_string(index=False),
    "printed turned": lambda frame: frame.T.to_string(),
    "wrapped": lambda frame: listed(frame).to_string(line_width=45),
    "LazyPredict": lambda frame: frame.rename_axis("Model").to_string(line_width=60),
    "latex": lambda frame: frame.style.highlight_max(props="textbf:--rwrap;").to_latex(hrules=True),
    **{
        f"tabulate {style}": lambda frame, style=style: tabulate(listed(frame), "keys", style, showindex=False)
        for style in ("simple", "plain", "github", "pipe", "grid", "fancy_grid", "psql", "rst", "latex_booktabs", "tsv")
    },
    **{f"json {form}": lambda frame, form=form: frame.to_json(orient=form) for form in ("index", "columns", "split")},
    "json records": lambda frame: listed(frame).to_json(orient="records"),
    "json lines": lambda frame: listed(frame).to_json(orient="records", lines=True),
    "json by row number": lambda frame: listed(frame).to_json(),
    "json lists": lambda frame: json.dumps(listed(frame).to_dict("list")),
    "nested json": lambda frame: json.dumps(
        {"results": {name: {"test": row} for name, row in frame.to_dict("index").items()}}, indent=2
    ),
    "pprint": lambda frame: "Results:\n" + pprint.pformat(numpy_dicts(frame)),
    "a dict a line": lambda frame: "\n".join(f"{name} {row}" for name, row in numpy_dicts(frame).items()),
    "blocks": lambda frame: lines(frame, "\n=== {} ===\n", "{:<12}: {}", "\n"),
    "blocks under Model": lambda frame: lines(frame, "Model: {}\n", "  {} = {}", "\n"),
    "a line each": lambda frame: lines(frame, "{} - ", "{}: {}", ", "),
    "a line each with bars": lambda frame: lines(frame, "Model: {} | ", "{}: {:.2%}", " | "),
}


@pytest.mark.slow
@pytest.mark.parametrize("layout", PRINTERS)
def test_a_table_of_models_is_read_back(layout):
    for seed in SEEDS:
        frame, expected = random_frame(random.Random(f"{layout}{seed}"))
        printed = PRINTERS[layout](frame)
        assert figures_of(printed) == pytest.approx(expected), printed
        assert list(find(source_of(printed))), printed


def with_summary(frame):
    return pd.concat([frame, frame.agg(["mean", "std"]).rename(str.capitalize)]).rename_axis("Fold")


def long_folds(frames):
    return pd.concat(frames, names=["model", "fold"])


FOLD_PRINTERS = {
    "rows": lambda frames: long_folds(frames).to_csv(),
    "two levels of index": lambda frames: long_folds(frames).to_string(),
    "PyCaret": lambda frames: "\n\n".join(
        f"{name}\n{with_summary(frame).to_string()}" for name, frame in frames.items()
    ),
    "arrays": lambda frames: "\n".join(
        f"{name}:\n"
        + "".join(f"{key} per fold: {own.to_numpy()}\nMean: {own.mean():.4f}\n" for key, own in frame.items())
        for name, frame in frames.items()
    ),
    "lines": lambda frames: "\n".join(
        f"{name}\n" + lines(frame, "Fold {}: ", "{}={}", ", ") for name, frame in frames.items()
    ),
    "json": lambda frames: json.dumps({name: {"folds": frame.to_dict("records")} for name, frame in frames.items()}),
}


@pytest.mark.parametrize("layout", FOLD_PRINTERS)
def test_folds_are_read_back(layout):
    for seed in SEEDS:
        rng = random.Random(f"{layout}{seed}")
        first, values = random_frame(rng, list(range(1, rng.choice([4, 6, 11, 16]))))
        frames = {name: (first * (1 - place / 10)).round(5) for place, name in enumerate(rng.sample(MODELS, 3))}
        expected = {
            (id_, name, str(fold)): value * (1 - place / 10)
            for place, name in enumerate(frames)
            for (id_, fold), value in values.items()
        }
        printed = FOLD_PRINTERS[layout](frames)
        assert figures_of(printed) == pytest.approx(expected, abs=1e-5), printed


@pytest.mark.parametrize("write", [pd.DataFrame.to_csv, pd.DataFrame.to_string])
def test_means_and_sds_under_two_levels_of_headings(write):
    for seed in SEEDS:
        frame, values = random_frame(random.Random(seed))
        summary = pd.concat([frame, frame - 0.02]).groupby(level=0).agg(["mean", "std"]).rename_axis("Model").round(4)
        expected = {key: value - 0.01 for key, value in values.items()} | {(*key, "sd"): 0.0141 for key in values}
        assert figures_of(write(summary)) == pytest.approx(expected), write(summary)


REPORT_PRINTERS = {
    "text": lambda report: report(digits=4),
    "trimmed": lambda report: report(digits=4).strip(),
    "after words": lambda report: "Classification Report: " + report(digits=4),
    "json": lambda report: json.dumps(report(output_dict=True)),
    "dict": lambda report: str(report(output_dict=True)),
    "csv": lambda report: pd.DataFrame(report(output_dict=True)).T.to_csv(),
    "turned csv": lambda report: pd.DataFrame(report(output_dict=True)).to_csv(),
    "frame": lambda report: pd.DataFrame(report(output_dict=True)).T.to_string(),
    "markdown": lambda report: pd.DataFrame(report(output_dict=True)).T.to_markdown(),
}


def random_report(rng):
    classes = rng.sample(CLASSES, rng.randint(2, 5))
    actual = classes + rng.choices(classes, k=60)
    predicted = [label if rng.random() < 0.7 else rng.choice(classes) for label in actual]
    return lambda **how: classification_report(actual, predicted, zero_division=0, **how)


@pytest.mark.parametrize("layout", REPORT_PRINTERS)
def test_a_classification_report_is_read_back(layout):
    for seed in SEEDS:
        report = random_report(random.Random(f"{layout}{seed}"))
        rows = report(output_dict=True)
        expected = {("accuracy", "all"): rows.pop("accuracy")}
        expected |= {
            (key.removesuffix("-score"), name): value for name, row in rows.items() for key, value in row.items()
        }
        printed = REPORT_PRINTERS[layout](report)
        read = figures_of(printed)
        assert read.pop(("support", "all"), None) in (None, expected["support", "macro avg"])
        assert read == pytest.approx(expected, abs=6e-5), printed


def test_reports_under_model_names_give_a_row_for_each_model():
    for seed in SEEDS:
        rng = random.Random(seed)
        reports = {name: random_report(rng) for name in rng.sample(MODELS, 3)}
        title = rng.choice(["{}", "=== {} ===", "Classification Report for {}:", "Model: {}\nClassification report:"])
        printed = "\n".join(f"{title.format(name)}\n{report(digits=4)}" for name, report in reports.items())
        read = figures_of(printed)
        together = figures_of(printed, sheet="Classification reports together")
        for name, report in reports.items():
            rows = report(output_dict=True)
            assert read["accuracy", name] == pytest.approx(rows["accuracy"], abs=6e-5)
            assert read["macro_f1", name] == pytest.approx(rows["macro avg"]["f1-score"], abs=6e-5)
            assert together["recall", name, "weighted avg"] == pytest.approx(rows["accuracy"], abs=6e-5)


def test_scikit_learns_own_cross_validation():
    cases = make_classification(80, random_state=0)
    scores = cross_validate(KNeighborsClassifier(), *cases, cv=4, scoring=["accuracy", "f1"], return_train_score=True)
    read = figures_of(str(scores))
    assert [read["f1", "Model", fold] for fold in "1234"] == pytest.approx(scores["test_f1"])
    assert [read["train_f1", "Model", fold] for fold in "1234"] == pytest.approx(scores["train_f1"])

    search = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [3, 5]}, cv=3).fit(*cases).cv_results_
    expected = {
        ("score", f"n_neighbors={k}", str(fold)): search[f"split{fold}_test_score"][place]
        for place, k in enumerate([3, 5])
        for fold in range(3)
    }
    frame = pd.DataFrame(search)
    for printed in (frame.to_csv(), frame.to_string(), frame.to_string(line_width=80), frame.to_json(), str(search)):
        assert figures_of(printed) == pytest.approx(expected, abs=1e-6), printed
