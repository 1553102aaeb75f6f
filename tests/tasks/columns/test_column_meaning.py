"""What a column is taken for does not depend on its name, and what its name means is heeded."""

import random
import re
from html import unescape
from urllib.parse import parse_qs

import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score, mean_absolute_error, roc_auc_score, silhouette_score

from inputs.ordered_words import scale_order
from inputs.readers.cases.classes import usual_positive
from tests.support import as_csv, form_data, report_of

PHRASES = (  # noqa: SIM905
    "Study time, Time, Date of sale, Brand name, Heat index, Error correction model, Trial and error, Model, My model, "
    "Result, Test result, Credit score, Test score, LassoCV, CV model, Age group, Working class, Real time, "
    "Real estate, Test, Proposed, ARIMA, Naive forecast, Marital status, Reference model, Expected value, Upper body, "
    "Row spacing, File size, Risk level, Target heart rate, Market segment, Observed trend, Best match, Word count, "
    "Gold price, Output power, Image size, Room number, Decision tree, Estimated salary, User rating, Path length"
).split(", ")
RNG = np.random.default_rng(4)
SIZE = 48
CLASSES = RNG.integers(0, 2, SIZE)
AMOUNTS = RNG.permutation(SIZE) * 9 + 200


def guesses(share_right):
    return np.where(RNG.random(SIZE) < share_right, CLASSES, 1 - CLASSES)


def chances():
    return (0.3 * CLASSES + 0.7 * RNG.random(SIZE)).round(3)


def noise(scale):
    return RNG.normal(0, scale, SIZE)


# The columns in capitals are renamed.
TABLES = [
    (
        "regression",
        {"F": RNG.integers(1, 9, SIZE), "actual": AMOUNTS, "A": AMOUNTS + 4, "B": (AMOUNTS + noise(30)).round(1)},
    ),
    (
        "regression",
        {"actual": AMOUNTS, "pred_a": (AMOUNTS + noise(9)).round(), "A": (AMOUNTS + noise(40)).round(), "F": chances()},
    ),
    (
        "compare",
        {
            "F": np.arange(SIZE) % 2,
            "actual": CLASSES,
            "A": guesses(0.9),
            "pred_a": guesses(0.8),
            "pred_b": guesses(0.7),
        },
    ),
    (
        "compare",
        {"F": RNG.integers(18, 70, SIZE), "actual": CLASSES, "A": chances(), "B": chances(), "prob_c": chances()},
    ),
    ("scores", {"F": RNG.integers(18, 70, SIZE), "actual": CLASSES, "A": chances()}),
    ("clustering", {"A": AMOUNTS, "B": (CLASSES + noise(1)).round(3), "F": guesses(0.7), "cluster": CLASSES}),
]


def values(task, columns):
    return [result.value for result in report_of(task, text=as_csv(**columns)).analysis.results]


def offers(report):
    notices = [notice for notice in report.reading.notices if notice.code == "columns_left_out"]
    return [other.parameters for notice in notices for other in notice.alternatives]


@pytest.mark.slow
@pytest.mark.parametrize(("task", "columns"), TABLES)
def test_renaming_a_model_or_a_feature_changes_no_value(task, columns):
    expected = values(task, columns)
    phrases = random.Random(1).sample(PHRASES, len(PHRASES))
    renamed = [name for name in columns if name.isupper()]
    for start in range(len(phrases)):
        names = {name: phrases[(start + step) % len(phrases)] for step, name in enumerate(renamed)}
        assert values(task, {names.get(name, name): column for name, column in columns.items()}) == expected, names


def test_a_column_that_was_left_out_is_offered(api):
    text = as_csv(actual=AMOUNTS, ARIMA=AMOUNTS + 3, Diverged=AMOUNTS * 50)
    (offer,) = offers(report_of("regression", text=text))
    reply = api("regression", text=text, **offer)
    assert reply.value("mae", "Diverged") == pytest.approx(mean_absolute_error(AMOUNTS, AMOUNTS * 50))
    assert reply.value("mae", "ARIMA") == 3 and "columns_left_out" not in reply.codes


def test_the_button_for_a_column_names_the_chosen_ones_too(client):
    text = as_csv(actual=AMOUNTS, ARIMA=AMOUNTS + 3, Diverged=AMOUNTS * 50)
    buttons = re.findall(
        r'name="set" value="([^"]*)"', client.post("/regression", data={"text": text}, follow_redirects=True).text
    )
    assert {"predicted": ["ARIMA", "Diverged"]} in [parse_qs(unescape(button)) for button in buttons]


@pytest.mark.parametrize("ids", [{"Student no": AMOUNTS}, {"code": AMOUNTS + 20210000}, {"who": RNG.permutation(SIZE)}])
def test_a_numeric_id_is_offered_but_is_no_feature(api, ids):
    feature = (CLASSES + noise(1)).round(2)
    text = as_csv(**ids, x=feature, cluster=CLASSES)
    assert api("clustering", text=text).value("silhouette") == pytest.approx(
        silhouette_score(feature[:, None], CLASSES)
    )
    assert offers(report_of("clustering", text=text)) == [{"feature": [*ids, "x"]}]


def test_a_probability_of_the_other_class_is_turned_round(api):
    actual, first, second = np.array(["benign", "malignant"])[CLASSES], chances(), chances()
    one = api("scores", text=as_csv(actual=actual, prob_benign=1 - first))
    two = api("compare", text=as_csv(actual=actual, svm_prob_benign=1 - first, rf_prob_malignant=second))
    assert one["positive"] == "malignant" and "assumed_layout" in one.codes & two.codes
    assert (
        one.value("roc_auc") == two.value("roc_auc", "svm_prob_benign") == pytest.approx(roc_auc_score(CLASSES, first))
    )
    assert two.value("roc_auc", "rf_prob_malignant") == pytest.approx(roc_auc_score(CLASSES, second))


def test_confidence_is_compared_as_a_probability(api):
    models = {"a": chances(), "b": chances()}
    outputs = {name: ((p > 0.5).astype(int), np.maximum(p, 1 - p).round(3)) for name, p in models.items()}
    files = [
        (f"{name}.csv", as_csv(target=CLASSES, prediction_label=labels, prediction_score=scores).encode())
        for name, (labels, scores) in outputs.items()
    ]
    text = as_csv(target=CLASSES, pred_a=outputs["a"][0], a=outputs["a"][1], pred_b=outputs["b"][0], b=outputs["b"][1])
    for reply in (api("compare", file=files, score="prediction_score"), api("compare", text=text, score=["a", "b"])):
        for name, probabilities in models.items():
            assert reply.value("roc_auc", name) == pytest.approx(roc_auc_score(CLASSES, probabilities))


def test_each_file_has_its_own_picker(api, client):
    wanted = chances()
    files = [
        ("one.csv", as_csv(actual=CLASSES, a=chances(), b=chances()).encode()),
        ("two.csv", as_csv(actual=CLASSES, c=chances(), d=wanted).encode()),
    ]
    page = client.post("/compare", data=form_data({"file": files}), follow_redirects=True).text
    pickers = re.findall(r'<select id="[^"]*" name="score".*?</select>', page, re.DOTALL)
    assert [re.findall(r'value="(\w)"', picker) for picker in pickers] == [["a", "b"], ["c", "d"]]
    reply = api("compare", file=files, score=["a", "d"])
    assert reply.value("roc_auc", "two") == pytest.approx(roc_auc_score(CLASSES, wanted))


def test_a_summary_of_models_is_not_taken_for_cases(api):
    text = as_csv(Folds=[5, 5, 10, 10], Model="ABAB", Accuracy=[0.8, 0.7, 0.9, 0.6], Recall=[0.7, 0.6, 0.8, 0.5])
    assert "row for each model" in api.refusal("compare", text=text)


@pytest.mark.parametrize(
    "scale",
    [
        "Very low, Low, Medium, High, Very high",
        "low_risk, mid_risk, high_risk",
        "NonDemented, VeryMildDemented, MildDemented, ModerateDemented",
        "No_DR, Mild, Moderate, Severe, Proliferate_DR",
        "poor, fair, good, very good, excellent",
        "Strongly disagree, Disagree, Neutral, Agree, Strongly agree",
        "small, medium, large, extra large",
        "unripe, ripe, over-ripe",
        "Stage IV, Stage V, Stage IX",
    ],
)
def test_the_words_of_a_scale_are_put_in_order(scale):
    assert scale_order(sorted(scale.split(", "))) == scale.split(", ")


def test_weighted_kappa_follows_the_scale_unless_told_otherwise(api):
    words, actual, predicted = np.array(["low", "medium", "high"]), CLASSES + guesses(0.6), CLASSES + guesses(0.6)
    text = as_csv(actual=words[actual], predicted=words[predicted])
    reply = api("matrix", text=text, ordered=1)
    assert reply.value("kappa_linear") == pytest.approx(cohen_kappa_score(actual, predicted, weights="linear"))
    assert api("matrix", text=text, ordered=1, label=sorted(words))["labels"] == sorted(words)
    unknown = api("matrix", text=text.replace("low", "bronze"), ordered=1)
    assert "class_order" in reply.codes & unknown.codes


@pytest.mark.parametrize(
    "pair", ["Normal/Pneumonia", "Healthy leaf/Rust", "Tomato___healthy/Blight", "normal/not normal"]
)
def test_the_ordinary_class_is_not_positive_however_rare(pair):
    ordinary, other = pair.split("/")
    assert usual_positive([ordinary, other], [1, 9])[0] == usual_positive([other, ordinary], [9, 1])[0] == other


def test_repeated_pairs_keep_their_counts(api):
    text = as_csv(actual="AABB" * 2, predicted="ABBA" * 2, count=[30, 2, 14, 4, 31, 1, 15, 3])
    assert api("matrix", text=text)["matrix"] == [[61, 3], [7, 29]]
    assert offers(report_of("matrix", text=text.replace("count", "birds"))) == [{"count": ["birds"]}]


@pytest.mark.parametrize("sizes", [(200, 3, 200), (200, 200, 0), (0, 200, 200)])
def test_a_rare_or_absent_class_keeps_its_probabilities(sizes):
    shares = RNG.dirichlet([2, 2, 2], sum(sizes)).round(4)
    text = as_csv(actual=np.repeat([0, 1, 2], sizes), p0=shares[:, 0], p1=shares[:, 1], p2=shares[:, 2])
    assert report_of("scores", text=text).reading.choices[1].selected == ("p0", "p1", "p2")


@pytest.mark.parametrize("label", ["0", "1", "rust"])
def test_one_class_in_both_columns_is_answered(api, label):
    reply = api("matrix", text=as_csv(actual=[label] * 5, predicted=[label] * 5))
    assert (reply.value("accuracy"), reply.value("kappa"), reply.value("mcc")) == (1, None, None)
    assert "one_class" in reply.codes


def test_flags_beside_predictions_are_not_the_heading_of_a_matrix(api):
    flags = {"bruised": [True] * 3 + [False] * 3, "split": [False] * 6, "area": chances()[:6], "spots": [0, 0, 1] * 2}
    text = as_csv(true_grade=[1, 1, 1, 2, 2, 2], predicted_grade=[1, 2, 1, 2, 2, 1], **flags)
    assert api("matrix", text=text)["matrix"] == [[2, 1], [1, 2]]


def test_typed_classes_out_of_their_scale_get_a_notice(api):
    counts = {"matrix": "5,1,0;1,5,1;0,1,5", "ordered": 1}
    assert "class_order" in api("matrix", label=["high", "low", "medium"], **counts).codes
    assert "class_order" not in api("matrix", label=["high", "medium", "low"], **counts).codes


def test_two_lists_of_item_ids_are_not_grades_and_scores(api):
    text = "actual = [11, 25, 33, 4]\npredicted = [25, 7, 11, 90]"
    assert "item IDs" in api.refusal("ranking", text=text)
    assert api("ranking", text=text, relevance="actual")["n"] == 1
