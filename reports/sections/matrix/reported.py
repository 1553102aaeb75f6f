"""Which of a matrix's results a section reports, and the sentences on how they were found."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from metrics.matrix.evaluation import MatrixEvaluation
from metrics.result import Result
from metrics.terms import MAPPING, MEDICAL
from metrics.words import isolated, listed
from reports.text.prose import Cite, Piece, cite, metric_name

from ...draft import Draft

WEIGHTED_KAPPAS = ("kappa_linear", "kappa_quadratic")
AGREEMENT = ("mcc", "kappa", *WEIGHTED_KAPPAS)


def usual_ids(draft: Draft, evaluation: MatrixEvaluation) -> list[str]:
    """Some of them apply only with a setting, and are otherwise not among the results."""
    is_full = draft.depth == "full"
    if evaluation.matrix.size > 2:
        averages = ["macro_precision", "macro_recall", "macro_f1", "weighted_f1"]
        if is_full:
            return ["accuracy", "balanced_accuracy", *averages, *AGREEMENT]
        return ["accuracy", *averages, *(["kappa"] if draft.terms == MAPPING else []), *WEIGHTED_KAPPAS]
    medical = draft.terms == MEDICAL
    return [
        *("accuracy", "precision", "recall", "specificity"),
        *(["npv"] if medical else []),
        *(["f1"] if is_full or not medical else []),
        *(["f_beta"] if evaluation.options.beta != 2 else []),
        *(["lr_positive", "lr_negative", "dor"] if medical and is_full else []),
        *(AGREEMENT if is_full else ()),
        *("adjusted_precision", "adjusted_npv"),
    ]


def method_sentences(draft: Draft, evaluation: MatrixEvaluation, reported: Sequence[Result]) -> Iterator[Piece]:
    """They name no model, so that several sections can share them."""
    terms = draft.terms
    ids = {result.id for result in reported}
    is_full = draft.depth == "full"
    named = [each for each in reported if not is_full or each.id not in AGREEMENT] or reported
    names = listed((each.with_article if each.id in ("f1", "f_beta", "mcc") else each.phrase for each in named), 40)
    following = (", following ", Cite(("congalton1991",), in_sentence=True)) if terms == MAPPING and is_full else ""
    compared = f"The predictions were compared with the {terms.actual.lower()} classes and summarized by "
    yield compared, metric_name(names), following, "."
    if evaluation.matrix.size > 2 or any(result.metric.average for result in reported):
        yield (
            "Each class was scored against the rest; a macro average weights the classes equally, and a weighted "
            "average by their size."
        )
    if not is_full:
        return
    measures: list[Piece] = []
    if "mcc" in ids:
        source = "gorodkin2004" if evaluation.matrix.size > 2 else "matthews1975"
        measures.append(("by the Matthews correlation coefficient, or MCC ", cite(source)))
    if "kappa" in ids:
        measures.append((", and " if measures else "", "by Cohen’s κ ", cite("cohen1960")))
    if measures:
        yield "Agreement beyond chance was measured ", measures, "."
    if ids.intersection(WEIGHTED_KAPPAS):
        order = listed(map(isolated, evaluation.matrix.labels), 12)
        yield "For weighted κ ", cite("cohen1968"), f", the classes were ordered {order}."
    if draft.conventions.with_intervals:
        yield "Accuracy was compared with the share of the largest class by a one-sided exact binomial test."
