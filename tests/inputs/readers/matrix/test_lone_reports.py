"""Counts solved from scikit-learn's own reports."""

import itertools
import json
import random
import warnings

import pandas as pd
import pytest
from sklearn.metrics import classification_report

from inputs.files.source import read_paste
from tasks.core.parameters import Parameters
from tasks.core.pipeline import attempt
from tasks.core.request import Request
from tasks.matrix.task import MATRIX

NAMES = ["not spam", "spam"]
KNOWN = [[149, 38], [29, 114]]


def report(rows, **options):
    actual, predicted = (
        [
            place[side]
            for place in itertools.product(range(len(rows)), repeat=2)
            for _ in range(rows[place[0]][place[1]])
        ]
        for side in (0, 1)
    )
    names = NAMES if len(rows) == 2 else None
    with warnings.catch_warnings(action="ignore"):
        return classification_report(actual, predicted, labels=range(len(rows)), target_names=names, **options)


def frame(rows):
    return pd.DataFrame(report(rows, output_dict=True))


def markdown(table):
    heading, *rows = (f"|{line}|" for line in table.splitlines())
    return "\n".join([heading, "|:--|--:|--:|--:|--:|", *rows])


LAYOUTS = {
    "text": report,
    "four digits": lambda rows: report(rows, digits=4),
    "one digit": lambda rows: report(rows, digits=1),
    "zero_division": lambda rows: report(rows, zero_division=1),
    "nan": lambda rows: report(rows, zero_division=float("nan")),
    "json": lambda rows: json.dumps(report(rows, output_dict=True), indent=2),
    "nested json": lambda rows: json.dumps({"test": {"report": report(rows, output_dict=True)}}),
    "text in json": lambda rows: json.dumps({"report": report(rows)}),
    "markdown": lambda rows: markdown(frame(rows).T.round(3).to_csv(sep="|")),
    "dict": lambda rows: str(report(rows, output_dict=True)),
    "csv": lambda rows: frame(rows).T.to_csv(),
    "csv by column": lambda rows: frame(rows).to_csv(),
    "rounded csv": lambda rows: frame(rows).T.round(2).to_csv(),
    "decimal commas": lambda rows: frame(rows).T.round(3).to_csv(sep=";", decimal=","),
    "tabs": lambda rows: frame(rows).T.round(3).to_csv(sep="\t"),
    "frame": lambda rows: frame(rows).T.to_string(),
    "frame as json": lambda rows: frame(rows).T.to_json(),
}


def read(text):
    return attempt(Request("matrix", Parameters({"text": [text]}))).reading


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_recovered_matrix_is_the_true_one(layout):
    chance = random.Random(layout)
    recovered = 0
    for _ in range(25):
        most = chance.choice([2, 8, 40, 400])
        rows = [[chance.randint(0, most) for _ in range(2)] for _ in range(2)]
        rows[0][0] += not any(map(any, rows))
        reading = read(LAYOUTS[layout](rows))
        if reading.refusal:
            assert "Several matrices fit" in reading.refusal.message, rows
        else:
            assert (reading.data.labels, reading.data.rows) == (NAMES, rows)
            assert "recovered" in {notice.code for notice in reading.notices}
            recovered += 1
    assert recovered >= 5


@pytest.mark.slow
def test_it_is_solved_exactly_when_no_other_matrix_prints_the_same():
    printing = {}
    for first, second in itertools.product(range(17), range(9)):
        rows = [[first, 16 - first], [8 - second, second]]
        printing.setdefault(report(rows, digits=1), []).append(rows)
    assert {len(matrices) > 1 for matrices in printing.values()} == {True, False}
    for text, matrices in printing.items():
        data = read(text).data
        assert (data and data.rows) == (matrices[0] if len(matrices) == 1 else None)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (report(KNOWN).replace("0.75", "0.57"), "No matrix fits"),
        # Only a tie, rounded down in one place and up in another, would give these.
        (frame([[422, 78], [76, 424]]).T.round(2).to_csv().replace("accuracy,0.85", "accuracy,0.84"), "No matrix fits"),
        (report(KNOWN).replace("187", "178"), "add up to 321"),
        (report([[1335, 165], [120, 880]]), "results table"),
        (report([[5, 1, 0], [1, 6, 2], [0, 1, 7]]), "results table"),
        (frame([[5, 1, 0], [1, 6, 2], [0, 1, 7]]).T.to_csv(), "results table"),
        ("\n".join(report([[50, 5, 0], [6, 40, 0], [0, 0, 9]]).splitlines()[:4]), "may have more classes"),
        (report(KNOWN).replace("macro avg", "micro avg"), "further classes"),
    ],
)
def test_a_report_that_gives_no_counts_says_why(api, text, why):
    assert why in api.refusal("matrix", text=text)
    assert not list(MATRIX.find(read_paste(text)))


def test_the_test_sets_report_comes_first(api):
    text = f"Training\n{report([[30, 1], [2, 20]])}\nTest\n{report(KNOWN)}"
    assert api("matrix", text=text)["matrix"] == KNOWN
    other = api("matrix", text=text, pick=2)
    assert other["matrix"] == [[30, 1], [2, 20]] and "training_matrix" in other.codes
    assert [each.context.split for each in MATRIX.find(read_paste(text))] == ["test", "training"]


def test_a_matrix_beside_the_report_is_read_instead(api):
    text = json.dumps({"report": report(KNOWN, output_dict=True), "confusion_matrix": KNOWN})
    reply = api("matrix", text=text)
    assert reply["matrix"] == KNOWN and "recovered" not in reply.codes
