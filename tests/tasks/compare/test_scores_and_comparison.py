import numpy as np
import pytest
from hypothesis import given, settings
from scipy import stats
from sklearn import metrics as sk
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests

from tests.strategies import generators
from tests.support import as_csv, narrative


def scored(rng, models=1):
    """Classes with at least two cases each, and probabilities with plenty of ties."""
    actual = np.concatenate([[0, 0, 1, 1], rng.integers(0, 2, rng.integers(1, 60))])
    scores = np.clip(rng.normal(0.4 + 0.2 * actual, 0.25, (models, len(actual))).round(rng.integers(1, 4)), 0.01, 0.99)
    return actual, *scores


def delong(actual, *models):
    """DeLong's covariance of the areas, straight from every pair of cases."""
    wins = np.array(
        [(np.sign(np.subtract.outer(scores[actual == 1], scores[actual == 0])) + 1) / 2 for scores in models]
    )
    return np.atleast_2d(np.cov(wins.mean(axis=2)) / wins.shape[1] + np.cov(wins.mean(axis=1)) / wins.shape[2])


@pytest.mark.slow
@given(generators)
def test_scores_agree_with_scikit_learn_in_any_row_order(api, rng):
    actual, scores = scored(rng)
    reply = api("scores", text=as_csv(actual=actual, score=scores), threshold=scores[0])
    oracles = {
        "roc_auc": sk.roc_auc_score,
        "average_precision": sk.average_precision_score,
        "log_loss": sk.log_loss,
        "brier": sk.brier_score_loss,
    }
    assert {name: reply.value(name) for name in oracles} == pytest.approx(
        {name: oracle(actual, scores) for name, oracle in oracles.items()}
    )
    assert reply["matrix"] == sk.confusion_matrix(actual, scores >= scores[0]).tolist()
    if margin := 1.959964 * np.sqrt(delong(actual, scores)[0, 0]).round(12):
        assert reply.limits("roc_auc") == pytest.approx(
            np.clip(reply.value("roc_auc") + np.array([-margin, margin]), 0, 1), abs=1e-6
        )
    order = rng.permutation(len(actual))
    assert (
        api("scores", text=as_csv(actual=actual[order], score=scores[order]), threshold=scores[0])["results"]
        == reply["results"]
    )


@pytest.mark.slow
@given(generators)
def test_a_marker_works_in_either_direction_at_youdens_threshold(api, rng):
    actual, scores = scored(rng)
    marker = (200 - 100 * scores).round(1)
    reply = api("scores", text=as_csv(outcome=actual, marker=marker), direction="lower")
    false_alarms, recall, _ = sk.roc_curve(actual, -marker)
    assert reply.value("roc_auc") == pytest.approx(sk.roc_auc_score(actual, -marker))
    assert reply.value("youden") == pytest.approx(max(recall - false_alarms))
    assert reply["matrix"] == sk.confusion_matrix(actual, marker <= reply["threshold"]).tolist()
    assert reply.value("log_loss") is None and "threshold_chosen" in reply.codes


@settings(max_examples=25)
@given(generators)
def test_class_probabilities_agree_with_scikit_learn(api, rng):
    actual = np.concatenate([[0, 1, 2], rng.integers(0, 3, 30)])
    weights = rng.integers(1, 5, (len(actual), 3))
    table = weights / weights.sum(axis=1, keepdims=True)
    reply = api(
        "scores",
        text=as_csv(prob_c=table[:, 2], actual=np.array(list("abc"))[actual], prob_a=table[:, 0], prob_b=table[:, 1]),
    )
    for average in ("macro", "weighted"):
        assert reply.value(f"{average}_roc_auc") == pytest.approx(
            sk.roc_auc_score(actual, table, multi_class="ovr", average=average)
        )
    assert reply.value("macro_average_precision") == pytest.approx(sk.average_precision_score(np.eye(3)[actual], table))
    assert [reply.value("log_loss"), reply.value("brier")] == pytest.approx(
        [sk.log_loss(actual, table), sk.brier_score_loss(actual, table)]
    )


def test_an_area_below_chance_is_not_flipped(api):
    reply = api("scores", text=as_csv(actual=[1, 1, 1, 0, 0], score=[0.1, 0.3, 0.7, 0.6, 0.8]))
    assert reply.value("roc_auc") == 1 / 6 and "below_chance" in reply.codes


def test_no_area_from_hard_labels_and_no_loss_from_a_certain_mistake(api):
    assert api("scores", text=as_csv(actual=[1, 0, 1, 0], score=[1, 0, 0, 0])).value("roc_auc") is None
    actual, scores = [1, 0, 1, 0], [0.8, 0.2, 0, 0.1]
    reason = api("scores", text=as_csv(actual=actual, score=scores)).result("log_loss")["undefined"]
    assert "row 4" in reason and f"{sk.log_loss(actual, scores):.4f}" in reason


@pytest.mark.slow
@given(generators)
def test_mcnemar_and_holm_agree_with_statsmodels(api, rng):
    actual, *scores = scored(rng, 3)
    labels = {name: (each > 0.5).astype(int) for name, each in zip("abc", scores, strict=True)}
    reply = api("compare", text=as_csv(actual=actual, **labels), predicted=list("abc"))
    pairs = [reply.result("accuracy_difference", f"{first} vs {second}") for first, second in ("ab", "ac", "bc")]
    tables = [
        sk.confusion_matrix(labels[first] == actual, labels[second] == actual, labels=[0, 1])
        for first, second in ("ab", "ac", "bc")
    ]
    expected = [mcnemar(table).pvalue for table in tables]
    assert [pair["p"] for pair in pairs] == pytest.approx(expected)
    assert [pair["p_adjusted"] for pair in pairs] == pytest.approx(multipletests(expected, method="holm")[1])


@pytest.mark.slow
@given(generators)
def test_delong_test_agrees_with_the_pairwise_definition(api, rng):
    actual, first, second = scored(rng, 2)
    result = api("compare", text=as_csv(actual=actual, a=first, b=second)).result("auc_difference", "a vs b")
    difference, contrast = sk.roc_auc_score(actual, first) - sk.roc_auc_score(actual, second), np.array([1, -1])
    assert result["value"] == pytest.approx(difference, abs=1e-12)
    if (variance := contrast @ delong(actual, first, second) @ contrast) > 1e-12:
        assert result["p"] == pytest.approx(2 * stats.norm.sf(abs(difference) / np.sqrt(variance)))


@pytest.mark.parametrize(
    ("values", "name"), [([1, 0, 0, 1], "accuracy_difference"), ([0.9, 0.4, 0.3, 0.2], "auc_difference")]
)
def test_identical_models_give_p_of_one(api, values, name):
    assert api("compare", text=as_csv(actual=[1, 0, 1, 0], a=values, b=values)).result(name, "a vs b")["p"] == 1


def test_a_model_is_only_called_better_when_the_test_says_so():
    def verdict(only_first, only_second):
        a, b = [1] * only_first + [0] * only_second + [0] * 9, [0] * only_first + [1] * only_second + [0] * 9
        return narrative("compare", text=as_csv(actual=[1] * (only_first + only_second) + [0] * 9, svm=a, tree=b))

    assert "svm was significantly more accurate" in verdict(11, 1)
    assert "not statistically significant" in verdict(6, 2) and "more accurate" not in verdict(6, 2)


def test_one_file_for_each_model_must_line_up(api):
    svm = ("svm.csv", as_csv(y_true="aabb", y_pred="abbb").encode())
    reply = api("compare", file=[svm, ("tree.csv", as_csv(label="aabb", prediction="bbba").encode())])
    assert (reply.value("accuracy", "svm"), reply.value("accuracy", "tree")) == (0.75, 0.25)
    assert "Row 3" in api.refusal("compare", file=[svm, ("tree.csv", as_csv(y_true="abab", y_pred="abab").encode())])
    assert "has 4 rows" in api.refusal("compare", file=[svm, ("tree.csv", as_csv(y_true="aab", y_pred="aab").encode())])


def test_matrices_alone_give_a_table_but_no_test(api):
    reply = api("compare", matrix=["40,20;10,930", "48\t12\n31\t909"], model=["A", "B"], label=["Ill", "Well"])
    assert (reply.value("recall", "A"), reply.value("recall", "B")) == (40 / 60, 0.8)
    assert "no_test" in reply.codes and all(" vs " not in result["of"] for result in reply["results"])


@settings(max_examples=15)
@given(generators)
def test_folds(api, rng):
    actual, predicted, fold = rng.integers(0, 3, 60), rng.integers(0, 3, 60), np.arange(60) % 4 + 1
    reply = api("matrix", text=as_csv(actual=actual, predicted=predicted, fold=fold))
    each = [sk.f1_score(actual[fold == number], predicted[fold == number], average="macro") for number in (1, 2, 3, 4)]
    ours = [reply.value("macro_f1", f"fold {name}") for name in (1, 2, 3, 4, "mean", "sd")]
    assert ours == pytest.approx([*each, np.mean(each), np.std(each, ddof=1)])
    assert reply["matrix"] == sk.confusion_matrix(actual, predicted).tolist()


@pytest.mark.parametrize(
    ("text", "mention"),
    [
        (as_csv(actual=[1, 1], score=[0.2, 0.4]), "only one class"),
        (as_csv(actual=[1, 0, 1], score=[0.2, "high", 0.3]), "Row 3 of column “score” is “high”"),
        (as_csv(actual="abc", a=[0.5, 0.2, 0.1], b=[0.3, 0.2, 0.1], c=[0.2, 0.2, 0.8]), "row 3"),
        (as_csv(actual="abc", score=[0.5, 0.2, 0.1]), "for each"),
    ],
)
def test_bad_scores(api, text, mention):
    assert mention in api.refusal("scores", text=text)


def test_a_small_sample_below_chance_is_not_stated_as_certain():
    text = narrative("scores", text=as_csv(y=[1, 0, 1, 0], p=[0.2, 0.8, 0.4, 0.3]))
    assert "worse than chance. The interval includes the chance value of one half." in text


@pytest.mark.parametrize(
    ("threshold", "direction", "predicted"),
    [
        (50, "higher", "no"),
        (-1, "higher", "yes"),
        (50, "lower", "yes"),
        (2, "higher", None),
        (9, "higher", None),
    ],
)
def test_a_threshold_outside_the_scores_gets_a_caution(api, threshold, direction, predicted):
    text = "actual,score\nyes,9\nno,2\nyes,6\nno,7"
    notices = api("scores", text=text, threshold=threshold, direction=direction)["notices"]
    said = [notice["message"] for notice in notices if notice["code"] == "threshold_outside"]
    assert len(said) == (predicted is not None)
    assert all(f"from 2 to 9, so every case is predicted {predicted}." in message for message in said)
