import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pycm import ConfusionMatrix
from sklearn import metrics as sk

from metrics import InputError, evaluate_matrix
from tests.strategies import cases_of, matrices
from tests.support import as_matrix

pytestmark = pytest.mark.filterwarnings("ignore")


def same(ours, theirs):
    return ours is None if theirs == "None" or math.isnan(theirs) else ours == pytest.approx(theirs, abs=1e-12)


@given(matrices(), st.sampled_from(["zero", "skip"]), st.sampled_from([0.5, 2]))
def test_agrees_with_scikit_learn(api, rows, undefined, beta):
    labels = list(range(len(rows)))
    reply = api("matrix", matrix=as_matrix(rows), label=labels, undefined=undefined, beta=beta, ordered=1)
    actual, predicted = cases_of(rows)
    assert same(reply.value("accuracy"), sk.accuracy_score(actual, predicted))
    assert same(reply.value("error_rate"), sk.zero_one_loss(actual, predicted))
    assert same(reply.value("balanced_accuracy"), sk.balanced_accuracy_score(actual, predicted))
    assert same(reply.value("mcc") or 0, sk.matthews_corrcoef(actual, predicted))
    for name, weights in (("kappa", None), ("kappa_linear", "linear"), ("kappa_quadratic", "quadratic")):
        assert same(reply.value(name), sk.cohen_kappa_score(actual, predicted, labels=labels, weights=weights))
    zero_division = 0 if undefined == "zero" else math.nan
    for kind in ("macro", "weighted", "micro"):
        theirs = sk.precision_recall_fscore_support(actual, predicted, average=kind, zero_division=zero_division)
        for name, value in zip(("precision", "recall", "f1"), theirs, strict=False):
            assert same(reply.value(f"{kind}_{name}") or 0, value)
    by_class = sk.precision_recall_fscore_support(actual, predicted, labels=labels, beta=beta, zero_division=math.nan)
    for name, values in zip(("precision", "recall", "f_beta"), by_class, strict=False):
        assert all(same(reply.value(name, str(label)), values[label]) for label in labels)


@given(matrices(counts=st.integers(0, 30)))
def test_class_rates_agree_with_pycm(api, rows):
    theirs = ConfusionMatrix(matrix={str(a): {str(p): n for p, n in enumerate(row)} for a, row in enumerate(rows)})
    reply = api("matrix", matrix=as_matrix(rows), label=list(range(len(rows))))
    each = {"specificity": "TNR", "npv": "NPV", "f1": "F1", "fpr": "FPR", "fnr": "FNR", "jaccard": "J", "mcc": "MCC"}
    for name, key in each.items():
        assert all(same(reply.value(name, label), value) for label, value in getattr(theirs, key).items()), name
    if len(rows) == 2:
        binary = {
            "prevalence": "PRE",
            "fdr": "FDR",
            "false_omission_rate": "FOR",
            "youden": "Y",
            "g_mean": "GM",
            "lr_positive": "PLR",
            "lr_negative": "NLR",
        }
        for name, key in binary.items():
            assert same(reply.value(name), getattr(theirs, key)["0"]), name
    if min(map(min, rows)):
        assert same(reply.value("macro_specificity"), theirs.TNR_Macro)
        assert len(rows) > 2 or reply.value("dor") == pytest.approx(theirs.DOR["0"])


@given(
    matrices(largest=3, counts=st.sampled_from([0, 1, 7, 999_999, 10**12 - 1, 10**12])),
    st.integers(2, 6),
    st.sampled_from(["wilson", "exact"]),
)
def test_every_line_holds_at_the_extremes(api, rows, decimals, interval):
    reply = api("matrix", matrix=as_matrix(rows), decimals=decimals, interval=interval, ordered=1, prevalence=0.013)
    assert reply["n"] == sum(map(sum, rows))


def test_long_sums_are_shortened_and_then_totalled(api):
    rows = [[5 if row == column else (row + column) % 3 for column in range(14)] for row in range(14)]
    _, shortened, totalled, _ = api("matrix", matrix=as_matrix(rows)).result("accuracy")["steps"]
    assert (shortened, totalled) == ("(5 + 5 + 5 + … + 5) / 252", "70 / 252")


@pytest.mark.parametrize(
    ("matrix", "settings", "metric_id", "display"),
    [
        ("5,3;171,29", {"decimals": 2}, "recall", ".63"),
        ("5,3;171,29", {"decimals": 2}, "specificity", ".15"),
        ("9996,4;0,10000", {}, "recall", "> .999"),
        ("9996,4;0,10000", {}, "precision", "1.000"),
        ("9996,4;0,10000", {}, "error_rate", "< .001"),
        ("5000,5001;5000,5000", {}, "mcc", ".000"),
        ("1,5;5,1", {}, "mcc", "−.667"),
        ("40,20;10,930", {}, "lr_negative", "0.337"),
        ("40,20;10,930", {"style": "ieee"}, "precision", "0.800"),
    ],
)
def test_rounding(api, matrix, settings, metric_id, display):
    assert api("matrix", matrix=matrix, **settings).result(metric_id)["display"] == display


def test_steps_show_formula_substitution_and_result(api):
    reply = api("matrix", matrix="40,20;10,930")
    assert reply.result("precision")["steps"] == ["TP / (TP + FP)", "40 / (40 + 10)", "40 / 50", ".800"]
    assert "2PR / (P + R)" in reply.result("f1")["steps"]
    chance = api("matrix", matrix="8,1,0;1,9,0;0,1,5").result("kappa")["steps"][2]
    assert chance == "pₑ = Σnₖmₖ / N² = (9 × 9 + 10 × 11 + 6 × 5) / 25² = 221 / 625"


def test_undefined_names_the_class_and_averages_give_the_other_value(api):
    reply = api("matrix", matrix="4,0,0;1,3,0;1,1,0", label=["A", "B", "Rot"])
    assert "no case was predicted as Rot" in reply.result("precision", "Rot")["undefined"]
    assert reply.result("macro_precision")["steps"][1] == "(4 / 6 + 3 / 4 + 0) / 3"
    assert "without it, the average is .708" in reply.result("macro_precision")["note"]


@pytest.mark.parametrize(
    ("matrix", "codes"),
    [
        ("50,5;5,50", set()),
        ("80,10;5,25", {"imbalance"}),
        ("0,40;0,50", {"not_above_baseline", "never_predicted"}),
        ("25,4;5,45", {"small_sample"}),
        ("90,10;20,80", {"looks_like_percentages"}),
        ("50,1,1;1,50,1;0,0,0", {"never_actual"}),
    ],
)
def test_notices(api, matrix, codes):
    assert api("matrix", matrix=matrix).codes == codes


@pytest.mark.parametrize(
    ("parameters", "mention"),
    [
        ({"matrix": "5,-2;1,7"}, "negative"),
        ({"matrix": "0.9,0.1;0.2,0.8"}, "0.9"),
        ({"matrix": "5,ten;1,7"}, "Row 1, column 2"),
        ({"matrix": "5,2,1;1,7"}, "Row 1 has 3"),
        ({"matrix": "0,0;0,0"}, "Every count is 0"),
        ({"matrix": "5,;1,7"}, "empty"),
        ({"matrix": "1.000,2;3,4"}, "decimal or thousands"),
        ({"matrix": "1,2;3,4", "label": ["cat", " cat"]}, "cat"),
        ({"matrix": "1,2;3,4", "label": ["cat"]}, "1 name"),
        ({"matrix": "1,2;3,4", "positive": "dog"}, "dog"),
        ({"matrix": "1,2;3,4", "decimals": 9}, "Decimals"),
        ({"matrix": "1,2;3,4", "confidence": 1}, "Confidence"),
        ({"matrix": "1,2;3,4", "beta": 0}, "β"),
        ({"tp": 1, "fn": 2, "fp": 3}, "TN"),
        ({}, "no data"),
    ],
)
def test_bad_input_names_its_cause(api, parameters, mention):
    assert mention in api.refusal("matrix", **parameters)


def test_counts_as_people_type_them(api):
    assert api("matrix", tp="1,200", fn=" 30 ", fp="45.0", tn="9 900")["matrix"] == [[1200, 30], [45, 9900]]


def test_named_counts_belong_to_the_positive_class(api):
    reply = api("matrix", tp=40, fn=20, fp=10, tn=930, label=["no", "yes"], positive="yes")
    assert (reply["matrix"], reply.value("precision")) == ([[930, 10], [20, 40]], 0.8)


def test_python_interface_checks_its_input():
    assert evaluate_matrix([[3, 3], [1, 3]], ["no", "yes"], positive="yes")["recall"].value == 0.75
    for rows in ([[1, 2], [3]], [[1, -2], [3, 4]], [[1.5, 2], [3, 4]]):
        with pytest.raises(InputError):
            evaluate_matrix(rows)
