import random
import re

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import confusion_matrix, roc_auc_score

from tasks import TASKS
from tasks.job import Job

from .support import as_csv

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
    job = Job({"text": [table(columns)]})
    TASKS[task].run_strictly(job)
    assert re.findall(r"“\W?(\w+)\W?”", job.reading.summary) == chosen.split()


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
