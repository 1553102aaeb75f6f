import random
import re

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import confusion_matrix, roc_auc_score

from tests.support import as_csv, report_of

ROWS = range(40)
CONTENTS = {
    "binary": lambda rng, row: rng.randint(0, 1),
    "group": lambda rng, row: rng.randint(0, 2),
    "share": lambda rng, row: round(rng.random(), 3),
    "amount": lambda rng, row: round(rng.uniform(200, 300), 1),
    "small": lambda rng, row: round(rng.uniform(-9, 9), 1),
    "number": lambda rng, row: row + 1,
    "block": lambda rng, row: row // 8,
    "place": lambda rng, row: row % 8 + 1,
    "name": lambda rng, row: f"x{row}",
}


def table(columns):
    """From "heading:contents" for each column."""
    rng, parts = random.Random(1), (column.split(":") for column in columns.split())
    return as_csv(**{heading: [CONTENTS[kind](rng, row) for row in ROWS] for heading, kind in parts})


@pytest.mark.parametrize(
    ("task", "columns", "chosen"),
    [
        ("matrix", "Predicted:binary True:binary", "True Predicted"),
        ("matrix", "status:binary churn:binary predicted_churn:binary", "churn predicted_churn"),
        ("matrix", "obs:number label:binary pred:binary", "label pred"),
        ("matrix", "ref_no:name class:group predicted:group", "class predicted"),
        ("matrix", "classification:group prediction:group", "classification prediction"),
        ("compare", "sex:binary actual:binary pred_svm:binary pred_rf:binary", "actual pred_svm pred_rf"),
        ("compare", "actual:binary svm:binary svm_correct:binary rf:binary", "actual svm rf"),
        ("compare", "sex:binary y_true:binary svm:binary rf:binary", "y_true svm rf"),
        ("compare", "age:amount actual:binary svm_prob:share rf_prob:share", "actual svm_prob rf_prob"),
        ("regression", "y:amount yhat:amount yhat_lower:amount yhat_upper:amount", "y yhat"),
        ("regression", "actual:amount forecast:amount forecast_error:small", "actual forecast"),
        ("regression", "Open:amount Close:amount Predicted_Close:amount", "Close Predicted_Close"),
        ("regression", "class:group price:amount predicted:amount", "price predicted"),
        ("regression", "EstimatedSalary:amount actual:amount predicted:amount", "actual predicted"),
        ("regression", "Obs:number Actual:amount ARIMA:amount LSTM:amount residual:small", "Actual ARIMA LSTM"),
        ("regression", "Year:block Actual:amount ARIMA:amount LSTM:amount", "Actual ARIMA LSTM"),
        ("clustering", "Customer:number a:small b:small cluster:group silhouette:share", "cluster a b"),
        ("clustering", "a:small b:small kmeans:group agglomerative:group", "kmeans agglomerative a b"),
        (
            "ranking",
            "customer_id:block product_id:name purchased:binary score:share",
            "customer_id product_id purchased score",
        ),
        ("ranking", "user:block user_rating:group item:name score:share", "user item user_rating score"),
        ("ranking", "uid:block iid:name r_ui:group est:share", "uid iid r_ui est"),
        ("ranking", "qid:block docid:name relevance_score:share label:group", "qid docid label relevance_score"),
    ],
)
def test_the_usual_headings(task, columns, chosen):
    report = report_of(task, text=table(columns))
    assert re.findall(r"“\W?(\w+)\W?”", report.reading.summary) == chosen.split()


@pytest.mark.parametrize(
    ("task", "columns"),
    [
        ("matrix", "Real_Estate:binary label:binary pred:binary"),
        ("compare", "actual:binary prob_0:share prob_1:share"),
        ("ranking", "query:block doc:name true_rank:place pred_rank:place"),
        ("ranking", "query:block doc:name grade:group score_a:share score_b:share"),
        ("ranking", "store_id:block item:name relevant:binary score:share"),
    ],
)
def test_a_doubtful_guess_is_asked_about(api, task, columns):
    assert "The columns are" in api.refusal(task, text=table(columns))


@pytest.mark.parametrize("heading", ["Probability of class 0", "prob_neg", "ProbNo"])
def test_a_score_is_for_the_class_that_its_heading_names(api, heading):
    reply = api("scores", text=as_csv(actual=[0, 0, 1, 1], **{heading: [0.9, 0.8, 0.3, 0.1]}))
    assert reply.value("roc_auc") == 1


def test_confidence_in_the_predicted_class_becomes_a_probability(api):
    actual, chances = [0, 0, 0, 1, 1, 1], [0.1, 0.3, 0.6, 0.4, 0.8, 0.95]
    predicted, confidence = [int(p > 0.5) for p in chances], [max(p, 1 - p) for p in chances]
    reply = api("scores", text=as_csv(label=actual, prediction=predicted, confidence=confidence))
    assert reply.value("roc_auc") == pytest.approx(roc_auc_score(actual, chances))
    assert reply["matrix"] == [[2, 1], [1, 2]] and "assumed_layout" in reply.codes


@pytest.mark.slow
@settings(max_examples=150)
@given(
    st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=8, max_size=30),
    st.sampled_from([(0, 1), ("True", "Pred"), ("y_test", "y_pred"), ("a", "b")]),
    st.sampled_from(["none", "index", "words"]),
)
def test_rows_of_cases_are_never_taken_for_a_matrix(api, pairs, headings, first_column):
    pairs = [*pairs, (0, 0), (1, 1), (2, 2)]
    frame = pd.DataFrame(pairs, columns=headings)
    if first_column == "words":
        frame.index = pd.Index([("north", "south", "east")[row % 3] for row in range(len(pairs))], name="site")
    is_headed = headings != (0, 1) or first_column != "none"
    reply = api("matrix", text=frame.to_csv(index=first_column != "none", header=is_headed))
    assert reply["matrix"] == confusion_matrix(*zip(*pairs, strict=True)).tolist()


def test_counts_split_by_site_are_added_up(api):
    text = as_csv(site="NNNNSSSS", actual="AABB" * 2, predicted="ABBA" * 2, count=[30, 2, 14, 4, 31, 1, 15, 3])
    reply = api("matrix", text=text)
    assert reply["matrix"] == [[61, 3], [7, 29]] and "assumed_layout" in reply.codes
    assert api("matrix", text=text, count="(none)")["n"] == 8


def test_a_feature_called_n_is_offered_but_not_taken_for_counts():
    report = report_of("matrix", text=table("N:group P:amount actual:binary predicted:binary"))
    assert report.analysis.n == len(ROWS)
    assert "count" in [choice.field for choice in report.reading.choices]


@pytest.mark.parametrize(("classes", "headings"), [([0, 1, 2], ["p1", "p2", "p3"]), ([1, 2, 3], ["p0", "p1", "p2"])])
def test_probabilities_numbered_from_another_start_are_taken_in_order(api, classes, headings):
    columns = dict(zip(headings, [[0.8, 0.1, 0.1], [0.1, 0.8, 0.1], [0.1, 0.1, 0.8]], strict=True))
    reply = api("scores", text=as_csv(actual=classes, **columns), score=headings)
    assert reply.value("macro_roc_auc") == 1 and "assumed_layout" in reply.codes


def test_two_unrelated_scores_are_not_taken_for_two_classes(api):
    text = as_csv(y=[1, 0, 1, 0], prob=[0.9, 0.2, 0.6, 0.4], marker=[120, 80, 60, 90])
    assert "comparison page" in api.refusal("scores", text=text, score=["prob", "marker"])


@pytest.mark.parametrize("other", ["No Dengue", "non-dengue", "not_dengue"])
def test_a_class_is_positive_beside_its_negation(api, other):
    labels = ["Dengue", "Dengue", other]
    assert api("matrix", text=as_csv(actual=labels, predicted=labels))["positive"] == "Dengue"


def test_points_that_may_mark_thousands_are_remarked_on(api):
    text = "Actual;Forecast\n1.200;1.150\n950;1.400\n1.500;920"
    assert "assumed_layout" in api("regression", text=text).codes
    assert api("regression", text=text, decimal="comma").value("mae") == 360
    assert "assumed_layout" not in api("regression", text=text.replace(";", ",")).codes


@pytest.mark.parametrize("text", ["1. 0 1\n2. 0 1", "1) 0 1\n2) 0 1", "[0. 1.]\n[0. 1.]", "0. 1.\n0. 1."])
def test_line_numbers_are_not_grades(api, text):
    assert api("ranking", text=text).value("mrr") == 0.5


def test_files_with_their_ids_in_another_order_are_refused(api):
    def files(ids):
        return [as_csv(id=each, y_true=[0, 0, 1, 1], prob=[0.1, 0.6, 0.4, 0.9]).encode() for each in ("abcd", ids)]

    assert "Row 4 of column “id”" in api.refusal("compare", file=files("abdc"))
    assert "different cases" in api.refusal("compare", file=files("abcz"))
    assert "different cases" in api.refusal("compare", file=files("wxyz"))
    assert api("compare", file=files([f"test/{name}.jpg" for name in "ABCD"]))["n"] == 4


def test_matrices_given_as_predictions_are_sent_to_their_boxes(api):
    text = "SVM\n[[50 3]\n [7 40]]\nTree\n[[51 2]\n [5 42]]"
    assert "I only have each model’s confusion matrix" in api.refusal("compare", text=text)


def test_models_may_be_named_like_the_classes(api):
    assert api("compare", text=as_csv(actual="ABAB", A="ABBB", B="BBAA"))["n"] == 4
    assert api("matrix", text="gold,tin\ntin,tin\niron,iron\niron,tin")["n"] == 4
