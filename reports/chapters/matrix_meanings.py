"""What each result of a matrix says, in the student's own classes. Cards and tables share these lines."""

from __future__ import annotations

from metrics.confusion import Counts
from metrics.evaluation import MatrixEvaluation
from metrics.expression import ratio_of
from metrics.result import Result
from metrics.rounding import trimmed
from metrics.words import class_name, counted, was

from ..terms import Terms

# The things counted below the line, and what happened to those above it.
_COUNTED = {
    "accuracy": ("{case}", "classified correctly"),
    "error_rate": ("{case}", "classified wrongly"),
    "precision": ("{own} prediction", "right"),
    "fdr": ("{own} prediction", "wrong"),
    "recall": ("{own} {case}", "found"),
    "fnr": ("{own} {case}", "missed"),
    "specificity": ("{rest} {case}", "{cleared}"),
    "fpr": ("{rest} {case}", "wrongly predicted as {own}"),
    "npv": ("{rest} prediction", "right"),
    "false_omission_rate": ("{rest} prediction", "really {own}"),
    "prevalence": ("{case}", "{own}"),
}
_CHANCE_BASED = ("mcc", "kappa", "kappa_linear", "kappa_quadratic", "youden")


def meaning(result: Result, evaluation: MatrixEvaluation, terms: Terms) -> str:
    if result.exact is None:
        return ""
    own, rest = _sides(result, evaluation)
    if result.id in _COUNTED:
        part, whole = ratio_of(result.expression) or (0, 0)
        cleared = f"predicted as {rest}" if evaluation.matrix.size == 2 else f"kept out of {own}"
        noun, outcome = (
            text.format(case=terms.case, own=own, rest=rest, cleared=cleared) for text in _COUNTED[result.id]
        )
        return f"{part:,} of {counted(whole, noun)} {was(1 if whole == 1 else part)} {outcome}"
    if result.id == "mcc" and result.number > 0 and result.interval and result.interval.low > 0:
        classes = (
            f"{own} from {rest}" if evaluation.matrix.size == 2 else "the classes apart" if result.of is None else ""
        )
        if classes:
            return f"Tells {classes} better than chance (0)"
    if result.id in _CHANCE_BASED:
        return against_chance(result)
    if result.id == "f1":
        return _f1_meaning(result.data, own, terms)
    return _other_meaning(result, evaluation, terms, own, rest)


def against_chance(result: Result) -> str:
    if result.exact == 1:
        return "Complete agreement with the actual classes"
    if result.number <= 0:
        return "At the chance value of 0" if result.exact == 0 else "Below the chance value of 0"
    if result.interval and result.interval.low <= 0:
        return "Above 0, but compatible with chance"
    return "Above the chance value of 0"


def _sides(result: Result, evaluation: MatrixEvaluation) -> tuple[str, str]:
    matrix = evaluation.matrix
    index = evaluation.counts.index(result.data) if isinstance(result.data, Counts) else matrix.positive_index
    rest = class_name(matrix.labels[1 - index]) if matrix.size == 2 else "other-class"
    return class_name(matrix.labels[index]), rest


def _f1_meaning(counts: Counts, own: str, terms: Terms) -> str:
    found, missed, alarms = counts.tp.value, counts.fn.value, counts.fp.value
    if not found:
        return f"No {own} {terms.case} was found"
    if missed == alarms:
        return "Misses and false alarms were equally common" if missed else f"No {own} misses and no false alarms"
    if missed > alarms:
        return f"Limited mainly by {terms.word('recall')}: missed {own} {terms.case}s"
    return f"Limited mainly by {terms.word('precision')}: false {own} alarms"


def _other_meaning(result: Result, evaluation: MatrixEvaluation, terms: Terms, own: str, rest: str) -> str:
    kind, _, base = result.id.partition("_")
    word = "F1" if base == "f1" else terms.word(base)
    if kind == "macro":
        return f"Mean {word} of {counted(len(result.data.terms()), 'class', 'classes')}, each counting equally"
    if kind == "weighted":
        return f"Mean {word} of the classes, larger ones counting more"
    if kind == "micro":
        return "All classes pooled; it equals accuracy"
    if kind == "adjusted" and evaluation.options.prevalence:
        share = trimmed(evaluation.options.prevalence * 100, 6)
        return f"Expected share of right {own if base == 'precision' else rest} predictions at {share}% prevalence"
    recall, precision, case = terms.word("recall"), terms.word("precision"), terms.case
    return {
        "baseline_accuracy": f"The accuracy of always predicting {class_name(evaluation.matrix.largest_classes[0])}",
        "balanced_accuracy": f"Mean {recall} of the classes that occur",
        "f_beta": f"{recall.capitalize()} weighted by β = {trimmed(evaluation.options.beta, 6)} against {precision}",
        "jaccard": f"Overlap of the actual and the predicted {own} {case}s",
        "g_mean": f"Geometric mean of {recall} and specificity",
        "lr_positive": f"Multiplies the odds of {own} when {own} is predicted",
        "lr_negative": f"Multiplies the odds of {own} when {rest} is predicted",
        "dor": f"Odds of predicting {own} for {own} {case}s over those for {rest} {case}s",
    }[result.id]
