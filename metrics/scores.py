"""Metrics of scores and probabilities."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from .confusion import N
from .curves import ScoreCurve
from .expression import Expr, Floats, Literal, Symbol, Undefined, as_term, ln, sum_rows, sum_terms
from .intervals import symmetric
from .overall import N_K, K
from .result import Conventions, Interval, Result, declare
from .rounding import LOSS, UNIT, Scale, fixed
from .words import listed

WON = Symbol("W", meaning="positive–negative pairs in which the positive case ranks higher")
TIED = Symbol("T", meaning="pairs with tied scores")
POSITIVES = Symbol("n", "pos", "positive cases")
NEGATIVES = Symbol("n", "neg", "negative cases")
NEW = Symbol("d", "t", "positive cases first found at threshold t")
FOUND = Symbol("TP", "t", "positive cases found by threshold t")
FLAGGED = Symbol("m", "t", "all cases flagged by threshold t")
TRUE_CLASS = Symbol("q", "i", "probability given to the actual class of case i")
SQUARED_ERROR = Symbol("e", "i", "squared errors of case i’s probabilities, summed over the classes")
CLASS_AUC = Symbol("AUC", "k", "ROC-AUC of class k against the rest")
CLASS_AP = Symbol("AP", "k", "average precision of class k against the rest")

NOT_PROBABILITIES = "the scores are not probabilities"
HARD_LABELS = "the scores are only 0 and 1, which are labels and give no ranking"
OF_CLASSES = "The scores are hard labels."
ONE_CLASS = "Only one class occurs, or the scores are hard labels."


def _no_ranking(curve: ScoreCurve) -> str | None:
    if not curve.positives or not curve.negatives:
        return "the class does not occur"
    return HARD_LABELS if curve.are_hard_labels else None


def _delong(curve: ScoreCurve, expression: Expr, conventions: Conventions) -> Interval | Undefined:
    if min(curve.positives, curve.negatives) < 2:
        return Undefined("it needs at least two cases on each side")
    return symmetric(float(expression.value), curve.delong_error, conventions, "delong", lowest=0)


@declare(
    "ROC-AUC",
    UNIT,
    "The share of positive–negative pairs that the scores rank rightly, a tie counting half. Chance is .5.",
    undefined_when=ONE_CLASS,
    source="delong1988",
    symbol=Symbol("AUC"),
    interval=_delong,
)
def roc_auc(curve: ScoreCurve) -> Expr:
    won, tied = curve.pairs
    pairs = POSITIVES.of(curve.positives) * NEGATIVES.of(curve.negatives)
    return ((WON.of(won) + TIED.of(tied) / 2) / pairs).unless(_no_ranking(curve))


@declare(
    "Average precision",
    UNIT,
    "The mean precision at the point where each positive case is found: the area under the precision–recall steps. "
    "Chance is the prevalence.",
    undefined_when=ONE_CLASS,
    symbol=Symbol("AP"),
)
def average_precision(curve: ScoreCurve) -> Expr:
    rises = np.flatnonzero(curve.new_tp)
    found = curve.tp[rises]
    precisions = NEW.of(curve.new_tp[rises]) * (FOUND.of(found) / FLAGGED.of(found + curve.fp[rises]))
    return (sum_rows(precisions) / POSITIVES.of(curve.positives)).unless(_no_ranking(curve))


@dataclass(frozen=True)
class Forecasts:
    """`of_actual` is the probability given to each case's class, sorted so that row order cannot matter.

    It is None when the scores are not probabilities. `impossible_rows` names the rows where it is 0.
    """

    n: int
    of_actual: Floats | None
    impossible_rows: Callable[[], Sequence[int]] = tuple
    squared_errors: Floats | None = None


def _sum(body: Expr) -> Expr:
    return sum_terms(body, [body]) if isinstance(body.value, Undefined) else sum_rows(body)


def _of_actual(forecasts: Forecasts) -> Expr:
    return TRUE_CLASS.of(Undefined(NOT_PROBABILITIES) if forecasts.of_actual is None else forecasts.of_actual)


@declare(
    "Log loss",
    LOSS,
    "The mean penalty −ln of the probability given to the actual class. It punishes confident mistakes; 0 is perfect.",
    undefined_when="The scores are not probabilities, or an actual class was given probability 0.",
)
def log_loss(forecasts: Forecasts) -> Expr:
    reason = None
    if forecasts.of_actual is not None and forecasts.of_actual.min() <= 0:
        rows, smallest = forecasts.impossible_rows(), np.finfo(float).eps
        clipped = float(-np.log(np.clip(forecasts.of_actual, smallest, 1 - smallest)).mean())
        reason = (
            f"{'row' if len(rows) == 1 else 'rows'} {listed(f'{row:,}' for row in rows)} gave the actual class a "
            "probability "
            f"of 0, which makes the loss infinite (scikit-learn clips it and prints {fixed(clipped, 4)})"
        )
    return (-_sum(ln(_of_actual(forecasts))) / N.of(forecasts.n)).unless(reason)


@declare(
    "Brier score",
    Scale(0, 1, higher_is_better=False),
    "The mean squared error of the probabilities; 0 is perfect.",
    undefined_when="The scores are not probabilities.",
    source="brier1950",
)
def brier(forecasts: Forecasts) -> Expr:
    return _sum((1 - _of_actual(forecasts)) ** 2) / N.of(forecasts.n)


@declare(
    "Brier score",
    Scale(0, 2, higher_is_better=False),
    "With more than two classes the errors are summed over the classes, so it runs to 2.",
    source="brier1950",
    identifier="brier",
)
def multiclass_brier(forecasts: Forecasts) -> Expr:
    errors = Undefined(NOT_PROBABILITIES) if forecasts.squared_errors is None else forecasts.squared_errors
    return _sum(SQUARED_ERROR.of(errors)) / N.of(forecasts.n)


def _macro(symbol: Symbol, results: Sequence[Result]) -> Expr:
    return sum_terms(symbol, [as_term(result.expression) for result in results]) / K.of(len(results))


macro_roc_auc = declare(
    "Macro ROC-AUC",
    UNIT,
    "The mean of the one-against-the-rest AUCs of the classes that occur.",
    undefined_when=OF_CLASSES,
    identifier="macro_roc_auc",
)(partial(_macro, CLASS_AUC))
macro_average_precision = declare(
    "Macro average precision",
    UNIT,
    "The mean of the average precisions of the classes that occur.",
    undefined_when=OF_CLASSES,
    symbol=Symbol("Macro AP"),
    identifier="macro_average_precision",
)(partial(_macro, CLASS_AP))


@declare(
    "Weighted ROC-AUC",
    UNIT,
    "The mean of the one-against-the-rest AUCs, weighted by class size.",
    undefined_when=OF_CLASSES,
)
def weighted_roc_auc(results: Sequence[Result]) -> Expr:
    terms = [Literal(result.data.positives) * as_term(result.expression) for result in results]
    return sum_terms(N_K @ CLASS_AUC, terms) / N.of(results[0].data.n)
