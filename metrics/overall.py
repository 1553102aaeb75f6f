"""Metrics of a whole confusion matrix."""

from __future__ import annotations

from functools import partial

import numpy as np

from . import intervals
from .confusion import FN, FP, TN, TP, ConfusionMatrix, N
from .expression import Expr, Literal, Sum, Symbol, sqrt, sum_terms
from .intervals import of_proportion
from .result import declare
from .rounding import CORRELATION, ERROR_SHARE, NEUTRAL_SHARE, SHARE
from .words import class_name

TP_K = Symbol("TP", "k", "correct predictions of class k")
N_K = Symbol("n", "k", "actual cases of class k")
M_K = Symbol("m", "k", "predictions of class k")
K = Symbol("K", meaning="number of classes counted")
LARGEST = Symbol("n", "max", "cases in the largest class")
CORRECT = Symbol("C", meaning="number of correct predictions")
OBSERVED = Symbol("p", "o", "observed agreement")
EXPECTED = Symbol("p", "e", "chance agreement")
PRODUCTS = Symbol("S", "nm", "sum of the products of each class’s two totals")
ACTUAL_SQUARES = Symbol("S", "n", "sum of the squared actual totals")
PREDICTED_SQUARES = Symbol("S", "m", "sum of the squared predicted totals")
STEPS = Symbol("d", meaning="steps between the actual and the predicted class")
CASES_AT = Symbol("o", "d", "cases d steps off")
PRODUCTS_AT = Symbol("e", "d", "sum of actual total × predicted total over the cells d steps off")
DISAGREEMENT = Symbol("q", "o", "observed weighted disagreement")
CHANCE_DISAGREEMENT = Symbol("q", "e", "chance weighted disagreement")

SINGLE_CLASS = "All cases are, and are predicted as, one class."


def _correct(m: ConfusionMatrix) -> Expr:
    if m.size == 2:
        own, other = m.positive_index, 1 - m.positive_index
        return TP.of(m.rows[own][own]) + TN.of(m.rows[other][other])
    return sum_terms(TP_K, [Literal(m.rows[index][index]) for index in range(m.size)])


def _products(m: ConfusionMatrix) -> Sum:
    pairs = zip(m.actual_totals, m.predicted_totals, strict=True)
    return sum_terms(N_K @ M_K, [Literal(actual) * predicted for actual, predicted in pairs])


def _single_class(m: ConfusionMatrix) -> str:
    return f"every case is, and was predicted as, {class_name(m.largest_classes[0])}"


@declare("Accuracy", SHARE, "The share of all cases that were classified correctly.", interval=of_proportion)
def accuracy(m: ConfusionMatrix) -> Expr:
    return _correct(m) / N.of(m.n)


@declare("Error rate", ERROR_SHARE, "The share of all cases that were classified wrongly.", interval=of_proportion)
def error_rate(m: ConfusionMatrix) -> Expr:
    if m.size == 2:
        own, other = m.positive_index, 1 - m.positive_index
        return (FP.of(m.rows[other][own]) + FN.of(m.rows[own][other])) / N.of(m.n)
    return (N.of(m.n) - _correct(m)) / N.of(m.n)


@declare("Balanced accuracy", SHARE, "The mean recall of the classes that occur, so that small classes count in full.")
def balanced_accuracy(m: ConfusionMatrix) -> Expr:
    recalls = [Literal(m.rows[index][index]) / total for index, total in enumerate(m.actual_totals) if total]
    return sum_terms(TP_K / N_K, recalls) / K.of(len(recalls))


@declare(
    "Baseline accuracy",
    NEUTRAL_SHARE,
    "The accuracy of always predicting the largest class. Also called the no-information rate.",
    interval=of_proportion,
)
def baseline_accuracy(m: ConfusionMatrix) -> Expr:
    return LARGEST.of(max(m.actual_totals)) / N.of(m.n)


@declare(
    "MCC",
    CORRELATION,
    "For more than two classes it takes Gorodkin’s form.",
    source="gorodkin2004",
    interval=intervals.of_mcc,
    in_scikit_learn="0",
    identifier="mcc",
)
def multiclass_mcc(m: ConfusionMatrix) -> Expr:
    n, empty = N.of(m.n), None
    if m.n in m.predicted_totals:
        empty = f"every case was predicted as {class_name(m.labels[m.predicted_totals.index(m.n)])}"
    elif m.n in m.actual_totals:
        empty = f"every case is actually {class_name(m.largest_classes[0])}"
    actual = ACTUAL_SQUARES.worked_out(sum_terms(N_K**2, [Literal(total) ** 2 for total in m.actual_totals]))
    predicted = PREDICTED_SQUARES.worked_out(sum_terms(M_K**2, [Literal(total) ** 2 for total in m.predicted_totals]))
    covariance = CORRECT.of(m.correct) * n - PRODUCTS.worked_out(_products(m))
    return covariance / sqrt((n**2 - actual) @ (n**2 - predicted)).unless(empty)


@declare(
    "Cohen’s κ",
    CORRELATION,
    "Agreement with the actual classes beyond what chance would give: 1 is perfect and 0 is chance.",
    undefined_when=SINGLE_CLASS,
    source="cohen1960",
    symbol=Symbol("κ"),
    interval=intervals.of_kappa,
    in_scikit_learn="nan",
)
def kappa(m: ConfusionMatrix) -> Expr:
    observed = OBSERVED.worked_out(accuracy.formula(m))
    expected = EXPECTED.worked_out(_products(m) / N.of(m.n) ** 2)
    return (observed - expected) / (1 - expected).unless_zero(_single_class(m))


def _weighted_kappa(m: ConfusionMatrix, power: int) -> Expr:
    def weight(steps: Expr) -> Expr:
        return steps if power == 1 else steps**power

    def by_steps(symbol: Symbol, totals: list[int]) -> Sum:
        terms = [weight(Literal(steps)) * total for steps, total in enumerate(totals, 1)]
        return sum_terms(weight(STEPS) * symbol, terms)

    offsets = range(1, m.size)
    actual, predicted = np.array(m.actual_totals, dtype=object), np.array(m.predicted_totals, dtype=object)
    cases = [int(m.cells.trace(steps) + m.cells.trace(-steps)) for steps in offsets]
    products = [actual[steps:] @ predicted[:-steps] + actual[:-steps] @ predicted[steps:] for steps in offsets]
    observed = DISAGREEMENT.worked_out(by_steps(CASES_AT, cases) / N.of(m.n))
    expected = CHANCE_DISAGREEMENT.worked_out(by_steps(PRODUCTS_AT, products) / N.of(m.n) ** 2)
    return 1 - observed / expected.unless_zero(_single_class(m))


@declare(
    "Linear weighted κ",
    CORRELATION,
    "κ for ordered classes, where an error counts as many times as the steps that it is off.",
    undefined_when=SINGLE_CLASS,
    source="cohen1968",
    symbol=Symbol("κ", "linear"),
    interval=partial(intervals.of_kappa, power=1),
)
def kappa_linear(m: ConfusionMatrix) -> Expr:
    return _weighted_kappa(m, 1)


@declare(
    "Quadratic weighted κ",
    CORRELATION,
    "κ for ordered classes, where an error counts as the square of the steps that it is off.",
    undefined_when=SINGLE_CLASS,
    source="cohen1968",
    symbol=Symbol("κ", "quadratic"),
    interval=partial(intervals.of_kappa, power=2),
)
def kappa_quadratic(m: ConfusionMatrix) -> Expr:
    return _weighted_kappa(m, 2)
