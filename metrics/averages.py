"""Macro, weighted and micro averages of the classes' precision, recall and F1, and macro specificity."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial

from . import binary, intervals
from .confusion import ConfusionMatrix, Counts
from .expression import Expr, Literal, Sum, Symbol, Undefined, as_term, sum_terms
from .overall import N_K, TP_K, K
from .result import Conventions, Interval, IntervalMethod, Metric, Result, declare
from .rounding import SHARE
from .words import named

FP_K = Symbol("FP", "k", "cases wrongly predicted as class k")
FN_K = Symbol("FN", "k", "missed cases of class k")
KINDS = ("macro", "weighted", "micro")
AVERAGED = {
    "precision": ("precision", Symbol("P", "k", "precision of class k")),
    "recall": ("recall", Symbol("R", "k", "recall of class k")),
    "specificity": ("specificity", Symbol("TNR", "k", "specificity of class k")),
    "f1": ("F1", Symbol("F", "k", "F1 of class k")),
}


@dataclass(frozen=True)
class ClassResults:
    """One metric's result for each class that occurs or is predicted."""

    matrix: ConfusionMatrix
    results: tuple[Result, ...]
    skip_undefined: bool

    def terms(self) -> list[tuple[int, Expr]]:
        """Each counted class's size and value. An undefined value is 0 unless it is skipped."""
        return [
            (
                result.data.tp.value + result.data.fn.value,
                Literal(0) if result.exact is None else as_term(result.expression),
            )
            for result in self.results
            if result.exact is not None or not self.skip_undefined
        ]


def _macro(symbol: Symbol, classes: ClassResults) -> Expr:
    values = [value for _, value in classes.terms()]
    return sum_terms(symbol, values) / K.of(len(values))


def _weighted(symbol: Symbol, classes: ClassResults) -> Expr:
    terms = classes.terms()
    sizes = sum_terms(N_K, [Literal(size) for size, _ in terms])
    weighted = sum_terms(N_K @ symbol, [Literal(size) * value for size, value in terms])
    return weighted / sizes.unless_zero("every class that occurs was left out as undefined")


def _micro(metric_id: str, classes: ClassResults) -> Expr:
    counts: list[Counts] = [result.data for result in classes.results]

    def pooled(symbol: Symbol, cell: str) -> Sum:
        return sum_terms(symbol, [getattr(each, cell) for each in counts])

    tp, fp, fn = pooled(TP_K, "tp"), pooled(FP_K, "fp"), pooled(FN_K, "fn")
    if metric_id == "f1":
        return 2 * tp / (2 * tp + fp + fn)
    return tp / (tp + (fp if metric_id == "precision" else fn))


def _micro_interval(classes: ClassResults, expression: Expr, conventions: Conventions) -> Interval:
    return intervals.of_micro_average(classes.matrix, expression, conventions)


def _macro_f1_interval(classes: ClassResults, expression: Expr, conventions: Conventions) -> Interval | Undefined:
    return intervals.of_macro_f1(classes.matrix, expression, conventions)


def _declare(kind: str, metric_id: str) -> Metric[ClassResults]:
    word, symbol = AVERAGED[metric_id]
    interval: IntervalMethod[ClassResults] | None = None
    if kind == "micro":
        formula, interval = partial(_micro, metric_id), _micro_interval
        meaning = f"The {word} of all classes’ counts pooled. With one label for each case it equals accuracy."
    elif kind == "weighted":
        formula, meaning = partial(_weighted, symbol), f"The mean of the classes’ {word}, weighted by class size."
    else:
        formula, meaning = partial(_macro, symbol), f"The mean of the classes’ {word}, each class counting the same."
        if metric_id == "f1":
            interval = _macro_f1_interval
    name = f"{kind.capitalize()} {word}"
    left_out = "" if kind == "micro" else "Never by default: a class whose own value is undefined counts as 0."
    declared = declare(
        name, SHARE, meaning, undefined_when=left_out, interval=interval, identifier=f"{kind}_{metric_id}"
    )
    return declared(formula)


METRICS = {
    (kind, metric_id): _declare(kind, metric_id)
    for kind in KINDS
    for metric_id in AVERAGED
    if kind == "macro" or metric_id != "specificity"
}


def measure_averages(
    matrix: ConfusionMatrix, counts: list[Counts], conventions: Conventions, of: str | None = None
) -> list[Result]:
    present = [
        (label, each)
        for label, each in zip(matrix.labels, counts, strict=True)
        if each.tp.value + each.fn.value + each.fp.value
    ]
    by_metric = {
        metric.id: ClassResults(
            matrix,
            tuple(metric.measure(each, conventions, label) for label, each in present),
            conventions.skip_undefined,
        )
        for metric in (binary.precision, binary.recall, binary.specificity, binary.f1)
    }
    results = []
    for (kind, metric_id), metric in METRICS.items():
        result = metric.measure(by_metric[metric_id], conventions, of)
        if kind != "micro":
            result.note = _undefined_note(result, by_metric[metric_id], AVERAGED[metric_id][0])
        results.append(result)
    return results


def _undefined_note(result: Result, classes: ClassResults, word: str) -> str:
    undefined = [str(each.of) for each in classes.results if each.exact is None]
    if not undefined:
        return ""
    other = result.metric.measure(replace(classes, skip_undefined=not classes.skip_undefined), result.conventions)
    if other.exact == result.exact:
        return ""
    like_others = "" if word == "specificity" else ", as in scikit-learn"
    subject = f"In {result.name[0].lower()}{result.name[1:]}, the undefined {word} of {named(undefined)}"
    if classes.skip_undefined:
        return f"{subject} was left out; counted as 0{like_others}, the average is {other.display}."
    return f"{subject} counted as 0{like_others}; without it, the average is {other.display}."
