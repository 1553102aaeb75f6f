"""Every metric in the catalogue, against a library that knows nothing of this product."""

from collections import Counter
from functools import cache
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pingouin
import pytest
import pytrec_eval
from pycm import ConfusionMatrix
from scipy.stats import ttest_rel
from sklearn import metrics as sk
from statsmodels.regression.linear_model import OLS
from statsmodels.tools import eval_measures

from metrics.family import CATALOGUE
from tests.support import as_csv

CASES = 120
BETA = 0.5
PREVALENCE = 0.02
K = 3

# Each maker of random data returns the request to send, and the same data for the oracles.


def _labels(rng, classes, accuracy=0.6):
    actual = rng.choice(classes, CASES, p=rng.dirichlet([20] * classes))
    return actual, _guesses(rng, actual, classes, accuracy)


def _guesses(rng, actual, classes, accuracy):
    return np.where(rng.random(CASES) < accuracy, actual, rng.integers(0, classes, CASES))


def _classified(rng, classes, **parameters):
    actual, predicted = _labels(rng, classes)
    request = {"task": "matrix", "text": as_csv(actual=actual, predicted=predicted), "beta": BETA, **parameters}
    return request, SimpleNamespace(pair=(actual, predicted), pycm=ConfusionMatrix(actual, predicted))


def two_classes(rng):
    return _classified(rng, 2, positive=1, prevalence=PREVALENCE)


def four_classes(rng):
    return _classified(rng, 4, ordered=1)


def _probabilities(rng, actual):
    return np.clip(rng.normal(0.4 + 0.2 * actual, 0.2).round(2), 0.01, 0.99)


def one_score(rng):
    actual = rng.integers(0, 2, CASES)
    score = _probabilities(rng, actual)
    return {"task": "scores", "text": as_csv(actual=actual, score=score)}, SimpleNamespace(pair=(actual, score))


def _surveyed(rng, **parameters):
    answers = np.clip(rng.normal(3.5, 0.7, (30, 1)) + rng.normal(0, 0.8, (30, 10)), 1, 5).round().astype(int)
    frame = pd.DataFrame(answers, columns=[f"Q{number}" for number in range(1, 11)])
    return {"task": "survey", "text": frame.to_csv(index=False), "points": 5, **parameters}, frame


def ratings(rng):
    return _surveyed(rng)


def measurements(rng):
    frame = pd.DataFrame({"a": rng.lognormal(0, 1, CASES).round(1), "kind": rng.choice(["S", "M", "L"], CASES)})
    frame["b"] = (frame.a + rng.normal(0, 2, CASES)).round(2)
    return {"task": "describe", "text": frame.to_csv(index=False), "correlate": 1}, frame


def two_criteria(rng):
    return _surveyed(rng, criterion=["A:1-3", "B:4-10"])


def usability(rng):
    request, frame = _surveyed(rng, instrument="sus")
    return request, 2.5 * ((frame.iloc[:, ::2] - 1).sum(axis=1) + (5 - frame.iloc[:, 1::2]).sum(axis=1))


def history(rng):
    loss, accuracy, val_accuracy = rng.random((3, 20))
    text = as_csv(val_loss=loss, accuracy=accuracy, val_accuracy=val_accuracy)
    return {"task": "training", "text": text}, SimpleNamespace(loss=loss, gaps=accuracy - val_accuracy)


def labelled_rows(rng):
    labels = rng.choice(["a", "b", "c"], 90, p=[0.5, 0.3, 0.2])
    return {"task": "dataset", "text": as_csv(id=range(90), label=labels)}, Counter(labels.tolist())


def class_scores(rng):
    actual = rng.integers(0, 3, CASES)
    weights = rng.integers(1, 6, (CASES, 3)) + np.eye(3)[actual]
    table = weights / weights.sum(axis=1, keepdims=True)
    text = as_csv(actual=actual, **{f"prob_{label}": table[:, label] for label in range(3)})
    return {"task": "scores", "text": text}, SimpleNamespace(pair=(actual, table))


def _compared(actual, a, b, column):
    request = {"task": "compare", "text": as_csv(actual=actual, a=a, b=b), column: ["a", "b"]}
    return request, SimpleNamespace(actual=actual, a=a, b=b)


def two_classifiers(rng):
    actual, first = _labels(rng, 3)
    return _compared(actual, first, _guesses(rng, actual, 3, 0.3), "predicted")


def two_scorers(rng):
    actual = rng.integers(0, 2, CASES)
    return _compared(actual, _probabilities(rng, actual), _probabilities(rng, actual), "score")


def fitted_line(rng):
    features = np.column_stack([np.ones(CASES), rng.normal(size=(CASES, 2))])
    actual = features @ [50, 4, -3] + rng.normal(0, 3, CASES)
    fit = OLS(actual, features).fit()
    request = {"task": "regression", "text": as_csv(actual=actual, predicted=fit.fittedvalues), "predictors": 2}
    return request, SimpleNamespace(fit=fit)


def fold_scores(rng):
    a, b = rng.uniform(0.7, 0.95, (2, 7)).round(4)
    text = as_csv(model=["A"] * 7 + ["B"] * 7, fold=[*range(1, 8)] * 2, accuracy=[*a, *b])
    return {"task": "summary", "text": text}, SimpleNamespace(a=a, b=b)


def forecast(rng):
    actual = rng.normal(50, 8, CASES).round(2)
    predicted = (actual + rng.normal(1, 4, CASES)).round(2)
    data = SimpleNamespace(pair=(actual, predicted), baseline=(actual, np.full(CASES, actual.mean())))
    return {"task": "regression", "text": as_csv(actual=actual, predicted=predicted)}, data


def clusters(rng):
    actual, cluster = _labels(rng, 3)
    points = rng.normal(cluster[:, None], 1, (CASES, 2)).round(3)
    text = as_csv(x=points[:, 0], y=points[:, 1], cluster=cluster, actual=actual)
    return {"task": "clustering", "text": text}, SimpleNamespace(pair=(actual, cluster), placed=(points, cluster))


def rankings(rng):
    grades = rng.choice(4, (8, 7), p=[0.55, 0.15, 0.15, 0.15]).tolist()
    qrels = {f"q{query}": {f"d{rank}": grade for rank, grade in enumerate(row)} for query, row in enumerate(grades)}
    run = {query: {item: -float(rank) for rank, item in enumerate(items)} for query, items in qrels.items()}
    text = "\n".join(f"q{query}: {' '.join(map(str, row))}" for query, row in enumerate(grades))
    return {"task": "ranking", "text": text, "k": K, "gain": "linear"}, SimpleNamespace(qrels=qrels, run=run)


# An oracle takes that data. It gives the overall value, or a dictionary of values by the result's `of`.


def of_pair(function, **settings):
    return lambda data: function(*data.pair, **settings)


def of_positive(statistic):
    return {two_classes: lambda data: getattr(data.pycm, statistic)[1]}


def of_each_class(statistic):
    def by_class(data):
        return {str(label): value for label, value in getattr(data.pycm, statistic).items()}

    return of_positive(statistic) | {four_classes: by_class}


def of_labels(function, **settings):
    return dict.fromkeys((two_classes, four_classes), of_pair(function, **settings))


def of_scores(function):
    def by_class(data):
        actual, table = data.pair
        return {str(label): function(actual == label, table[:, label]) for label in range(3)}

    return {one_score: of_pair(function), class_scores: by_class}


def difference(function):
    return lambda data: {"a vs b": function(data.actual, data.a) - function(data.actual, data.b)}


def at_prevalence(label):
    """The predictive value of a class, with the cases weighted to the stated prevalence."""

    def oracle(data):
        actual = data.pair[0]
        weights = np.where(actual == 1, PREVALENCE / actual.mean(), (1 - PREVALENCE) / (1 - actual.mean()))
        return sk.precision_score(*data.pair, pos_label=label, sample_weight=weights)

    return {two_classes: oracle}


def trec(measure):
    def oracle(data):
        found = pytrec_eval.RelevanceEvaluator(data.qrels, {measure}).evaluate(data.run)
        values = {query: each[measure.replace(".", "_")] for query, each in found.items()}
        judged = {query: value for query, value in values.items() if any(data.qrels[query].values())}
        return {None: np.mean(list(values.values())), **judged}

    return {rankings: oracle}


ORACLES = {
    "precision": of_each_class("PPV"),
    "recall": of_each_class("TPR"),
    "specificity": of_each_class("TNR"),
    "npv": of_each_class("NPV"),
    "f1": of_each_class("F1"),
    "f_beta": {two_classes: of_pair(sk.fbeta_score, beta=BETA)},
    "fpr": of_each_class("FPR"),
    "fnr": of_each_class("FNR"),
    "jaccard": of_each_class("J"),
    "prevalence": of_positive("PRE"),
    "fdr": of_positive("FDR"),
    "false_omission_rate": of_positive("FOR"),
    "youden": of_positive("Y"),
    "g_mean": of_positive("GM"),
    "lr_positive": of_positive("PLR"),
    "lr_negative": of_positive("NLR"),
    "dor": of_positive("DOR"),
    "adjusted_precision": at_prevalence(1),
    "adjusted_npv": at_prevalence(0),
    "accuracy": of_labels(sk.accuracy_score),
    "error_rate": of_labels(sk.zero_one_loss),
    "balanced_accuracy": of_labels(sk.balanced_accuracy_score),
    "baseline_accuracy": {four_classes: lambda data: data.pycm.NIR},
    "mcc": {
        two_classes: of_pair(sk.matthews_corrcoef),
        four_classes: lambda data: {None: sk.matthews_corrcoef(*data.pair), **of_each_class("MCC")[four_classes](data)},
    },
    "kappa": of_labels(sk.cohen_kappa_score),
    "kappa_linear": {four_classes: of_pair(sk.cohen_kappa_score, weights="linear")},
    "kappa_quadratic": {four_classes: of_pair(sk.cohen_kappa_score, weights="quadratic")},
    "macro_precision": of_labels(sk.precision_score, average="macro"),
    "macro_recall": of_labels(sk.recall_score, average="macro"),
    "macro_specificity": {four_classes: lambda data: data.pycm.TNR_Macro},
    "macro_f1": of_labels(sk.f1_score, average="macro"),
    "weighted_precision": of_labels(sk.precision_score, average="weighted"),
    "weighted_recall": of_labels(sk.recall_score, average="weighted"),
    "weighted_f1": of_labels(sk.f1_score, average="weighted"),
    "micro_precision": of_labels(sk.precision_score, average="micro"),
    "micro_recall": of_labels(sk.recall_score, average="micro"),
    "micro_f1": of_labels(sk.f1_score, average="micro"),
    "roc_auc": of_scores(sk.roc_auc_score),
    "average_precision": of_scores(sk.average_precision_score),
    "log_loss": dict.fromkeys((one_score, class_scores), of_pair(sk.log_loss)),
    "brier": dict.fromkeys((one_score, class_scores), of_pair(sk.brier_score_loss)),
    "macro_roc_auc": {class_scores: of_pair(sk.roc_auc_score, multi_class="ovr", average="macro")},
    "weighted_roc_auc": {class_scores: of_pair(sk.roc_auc_score, multi_class="ovr", average="weighted")},
    "macro_average_precision": {class_scores: of_pair(sk.average_precision_score, average="macro")},
    "accuracy_difference": {two_classifiers: difference(sk.accuracy_score)},
    "auc_difference": {two_scorers: difference(sk.roc_auc_score)},
    "mean_difference": {fold_scores: lambda data: {"A vs B": np.mean(data.a - data.b)}},
    # The correction only rescales the ordinary paired t, by the root of (1/k) / (1/k + 1/(k − 1)).
    "corrected_t": {fold_scores: lambda data: {"A vs B": ttest_rel(data.a, data.b).statistic * (6 / 13) ** 0.5}},
    "mae": {forecast: of_pair(sk.mean_absolute_error)},
    "mse": {forecast: of_pair(sk.mean_squared_error)},
    "rmse": {forecast: of_pair(sk.root_mean_squared_error)},
    "mape": {forecast: lambda data: 100 * sk.mean_absolute_percentage_error(*data.pair)},
    "r2": {forecast: of_pair(sk.r2_score)},
    "adjusted_r2": {fitted_line: lambda data: data.fit.rsquared_adj},
    "mean_error": {forecast: of_pair(eval_measures.bias)},
    "baseline_mae": {forecast: lambda data: sk.mean_absolute_error(*data.baseline)},
    "baseline_rmse": {forecast: lambda data: sk.root_mean_squared_error(*data.baseline)},
    "silhouette": {clusters: lambda data: sk.silhouette_score(*data.placed)},
    "davies_bouldin": {clusters: lambda data: sk.davies_bouldin_score(*data.placed)},
    "calinski_harabasz": {clusters: lambda data: sk.calinski_harabasz_score(*data.placed)},
    "ari": {clusters: of_pair(sk.adjusted_rand_score)},
    "nmi": {clusters: of_pair(sk.normalized_mutual_info_score)},
    "precision_at_k": trec(f"P.{K}"),
    "recall_at_k": trec(f"recall.{K}"),
    "ndcg_at_k": trec(f"ndcg_cut.{K}"),
    "mrr": trec("recip_rank"),
    "map": trec("map"),
    "median": {measurements: lambda frame: {"a": frame.a.median()}},
    "minimum": {measurements: lambda frame: {"a": frame.a.min()}},
    "maximum": {measurements: lambda frame: {"a": frame.a.max()}},
    "percentile_95": {measurements: lambda frame: {"a": frame.a.quantile(0.95)}},
    "pearson_r": {measurements: lambda frame: {"a vs b": frame.a.corr(frame.b)}},
    "spearman_rho": {measurements: lambda frame: {"a vs b": frame.a.corr(frame.b, method="spearman")}},
    "share": {
        labelled_rows: lambda sizes: {label: size / sizes.total() for label, size in sizes.items()},
        measurements: lambda frame: {"kind, S": (frame.kind == "S").mean()},
    },
    "imbalance_ratio": {labelled_rows: lambda sizes: max(sizes.values()) / min(sizes.values())},
    "mean": {
        measurements: lambda frame: {"a": frame.a.mean()},
        ratings: lambda frame: {"item 2": frame.Q2.mean(), None: frame.mean().mean()},
        two_criteria: lambda frame: (frame.mean().iloc[:3].mean() + frame.mean().iloc[3:].mean()) / 2,
    },
    "sd": {
        measurements: lambda frame: {"a": frame.a.std()},
        ratings: lambda frame: {"item 2": frame.Q2.std()},
        two_criteria: lambda frame: {"A": frame.iloc[:, :3].mean(axis=1).std()},
        usability: lambda scores: scores.std(),
    },
    "alpha": {ratings: lambda frame: pingouin.cronbach_alpha(frame)[0]},
    "sus": {usability: lambda scores: scores.mean()},
    "change_after_best": {history: lambda data: data.loss[-1] - data.loss.min()},
    "accuracy_gap": {history: lambda data: data.gaps[data.loss.argmin()]},
}


@pytest.fixture(scope="module")
def reported(api):
    """One request serves all the metrics that share its data."""

    @cache
    def report(make, seed):
        request, data = make(np.random.default_rng(seed))
        return api(**request), data

    return report


def test_every_metric_has_an_oracle():
    """An id that is declared twice, as for two classes and for more, needs two kinds of data."""
    declared = Counter(metric.id for metric in CATALOGUE)
    assert [name for name, times in declared.items() if len(ORACLES.get(name, ())) < times] == []
    assert ORACLES.keys() - declared.keys() == set()


@pytest.mark.parametrize("metric_id", ORACLES)
def test_a_metric_agrees_with_its_oracle(reported, metric_id):
    for make, oracle in ORACLES[metric_id].items():
        for seed in range(5):
            reply, data = reported(make, seed)
            theirs = oracle(data)
            expected = theirs if isinstance(theirs, dict) else {None: theirs}
            ours = {of: reply.value(metric_id, of) for of in expected}
            assert ours == pytest.approx(expected, rel=1e-9, abs=1e-12), (make.__name__, seed)
