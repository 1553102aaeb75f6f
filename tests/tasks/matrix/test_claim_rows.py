import re

import numpy as np
import pytest
from sklearn.metrics import multilabel_confusion_matrix, precision_recall_fscore_support, precision_score

ROWS = [[50, 3, 2], [30, 10, 5], [9, 1, 20]]
NEVER_THIRD = [[8, 1, 0], [2, 9, 0], [3, 1, 0]]


def cases(rows):
    return np.array([cell for cell, count in np.ndenumerate(rows) for _ in range(count)]).T


def verdict(api, rows, claim, **settings):
    matrix = ";".join(",".join(map(str, row)) for row in rows)
    return api("matrix", matrix=matrix, claim=claim, **settings)["claims"][0]


@pytest.mark.parametrize("claim", ["precision:0", "precision:0.00", "precision:0.0%", "mcc:0.000"])
def test_scikit_learns_zero_is_not_blamed_on_transposing(api, claim):
    assert verdict(api, [[0, 100], [0, 9900]], claim)["cause"] == "undefined_as_zero"


def test_a_zero_inside_an_average(api):
    value = precision_score(*cases(NEVER_THIRD), average="macro", zero_division=0)
    assert verdict(api, NEVER_THIRD, f"macro_precision:{value:.3f}", undefined="skip")["cause"] == "undefined_as_zero"


@pytest.mark.parametrize(("name", "average"), [("macro_f1", "macro"), ("f1", "macro"), ("weighted_f1", "weighted")])
def test_the_f1_of_averaged_precision_and_recall(api, name, average):
    precision, recall, *_ = precision_recall_fscore_support(*cases(ROWS), average=average)
    value = 2 * precision * recall / (precision + recall)
    assert verdict(api, ROWS, f"{name}:{value:.3f}")["cause"] == "f1_of_averages"


def test_the_mean_accuracy_against_the_rest(api):
    value = np.mean([each.trace() / each.sum() for each in multilabel_confusion_matrix(*cases(ROWS))])
    found = verdict(api, ROWS, f"accuracy:{value:.2%}")
    assert found["cause"] == "one_against_rest"
    assert "(86 + 91 + 113) / (3 × 130) = 74.36%" in found["message"]


@pytest.mark.parametrize(
    ("claim", "cause"),
    [("accuracy:0.97%", "stray_percent"), ("precision:0.8%", "stray_percent"), ("accuracy:1%", "unknown")],
)
def test_a_stray_percent_sign(api, claim, cause):
    assert verdict(api, [[40, 20], [10, 930]], claim)["cause"] == cause


@pytest.mark.parametrize("claim", ["macro_f1:lots", "macro_f1:F1 = 0.8", "recall[Old name]:0.5", "macro_f1[Disease]:1"])
def test_a_row_that_cannot_be_checked_stops_only_the_json(client, claim):
    given = {"preset": "screening", "omit": "figures", "claim": claim}
    assert client.post("/matrix/report.md", data=given).status_code == 200
    assert client.post("/matrix/report.json", data=given).status_code == 422
    assert client.post("/matrix/report.md", data=given | {"beta": "-1"}).status_code == 422


@pytest.mark.parametrize("matrix", ["40,20;10,930", "40,;10,930", "8,1,0;1,9,0;0,1,5"])
def test_the_rows_show_names_and_no_ids(client, matrix):
    claims = ["macro_f1:a:b", "f_beta[Old]:0.5", "macro_f1[Class 1]:0.5", "balanced_accuracy:3", "macro_recall=0.5"]
    page = client.get("/matrix", query_string={"matrix": matrix, "claim": claims}).text
    panel = re.search(r'<details id="check".*?</details>', page, re.DOTALL)[0]
    shown = re.sub(r"<[^>]*>", " ", panel)
    assert "Macro F1" in shown
    assert not re.findall(r"\w+_\w+|\w+\[", shown)
