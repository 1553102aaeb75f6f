"""The CPU of proposing a chapter, with ten times the files and with ten times a notebook's cells."""

from __future__ import annotations

import json
import time
from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np
from sklearn.metrics import classification_report, confusion_matrix

from tasks.project.as_json import proposal_json
from tasks.project.gathering import Item
from tasks.project.proposal import propose

from .measure import Figure, time_ratio
from .project import ACTUAL, history, predicted

FEW, MANY = 30, 300
MOST_GROWTH = 12
_MODELS = ("svm", "knn", "xgboost", "random_forest", "resnet50", "vgg16", "lstm")


def _result(number: int) -> tuple[str, str]:
    """The end of a file's name, and its text. Five kinds take turns, and no two results are equal."""
    guesses = predicted(number)
    rows = "".join(f"{actual},{guess}\n" for actual, guess in zip(ACTUAL, guesses, strict=True))
    kinds = (
        lambda: ("predictions.csv", f"actual,predicted\n{rows}"),
        lambda: ("report.txt", classification_report(ACTUAL, guesses, digits=4)),
        lambda: ("confusion_matrix.txt", str(confusion_matrix(ACTUAL, guesses))),
        lambda: ("history.csv", history(number).to_csv(index_label="epoch")),
        lambda: ("metrics.json", json.dumps({"accuracy": np.mean(guesses == ACTUAL), "f1": 0.5 + number / 1000})),
    )
    return kinds[number % len(kinds)]()


def small_files(count: int) -> dict[str, str]:
    results = enumerate(map(_result, range(count)))
    return {f"run{number}/{_MODELS[number % len(_MODELS)]}_{name}": text for number, (name, text) in results}


def one_notebook(count: int) -> dict[str, str]:
    cells: list[dict[str, object]] = []
    for number in range(count):
        guesses = predicted(number)
        printed = (str(confusion_matrix(ACTUAL, guesses)), classification_report(ACTUAL, guesses), "Data loaded.")
        source = ("print(confusion_matrix(y_test, y_pred))", "print(classification_report(y_test, y_pred))", "load()")
        output = {"output_type": "stream", "text": printed[number % 3]}
        cells.append({"cell_type": "markdown", "source": f"## {_MODELS[number % len(_MODELS)]}"})
        cells.append({"cell_type": "code", "source": source[number % 3], "outputs": [output]})
    return {"thesis.ipynb": json.dumps({"nbformat": 4, "cells": cells})}


def proposed(files: Mapping[str, str]) -> None:
    assert proposal_json(propose(Item(path, text.encode) for path, text in files.items()))["sections"]


def project_growth() -> Iterator[Figure]:
    for name, make in (("small files", small_files), ("cells of a notebook", one_notebook)):
        many, few = (partial(proposed, make(count)) for count in (MANY, FEW))
        yield time_ratio(f"{MANY} {name} / {FEW}: CPU", many, few, MOST_GROWTH, 3, time.process_time)
