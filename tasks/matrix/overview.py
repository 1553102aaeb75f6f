"""The cards and cautions of the matrix task."""

from __future__ import annotations

from collections.abc import Sequence

from inputs.readers.matrix.claims import read_claim
from inputs.readers.matrix.counts import join_matrix
from metrics.limits import MOST_CLAIMS
from metrics.matrix.analysis import MatrixAnalysis
from metrics.matrix.claims import ClaimChecker, ClaimError, Verdict
from metrics.matrix.confusion import ConfusionMatrix
from metrics.matrix.detector import DetectorEvaluation
from metrics.matrix.detector_claims import DetectorClaimChecker
from metrics.notice import Notice
from metrics.scope import Scope
from metrics.terms import Terms
from metrics.words import counted, isolated, quoted, was

from ..core.choice import NONE
from ..core.overview import Breakdown, Overview
from ..core.parameters import Changes, Parameters
from ..core.settings import NOUN
from .options import BACKGROUND

CLASS_COLUMNS = ("precision", "recall", "specificity", "f1")


def overview(analysis: MatrixAnalysis, given: Parameters) -> Overview:
    evaluation = analysis.evaluation
    matrix = evaluation.matrix
    if isinstance(evaluation, DetectorEvaluation):
        return _of_detector(analysis, evaluation, given)
    cautions = evaluation.notices
    if evaluation.options.prevalence and matrix.size > 2:
        cautions.append(Notice("prevalence_unused", "A prevalence applies to two classes only, so it was not used."))
    verdicts, problems = _checked_claims(given.values("claim"), ClaimChecker(evaluation))
    return Overview(
        _said_back(matrix, evaluation.conventions.terms),
        evaluation.chosen(evaluation.conventions, evaluation.headline_ids),
        cautions,
        "class",
        Breakdown([Scope(label=label) for label in matrix.labels], CLASS_COLUMNS),
        claims=verdicts,
        problems=problems,
        permanent=None if analysis.folds else _as_counts(analysis, given),
    )


def _of_detector(analysis: MatrixAnalysis, detector: DetectorEvaluation, given: Parameters) -> Overview:
    cautions = detector.notices
    if detector.options.ordered or detector.options.prevalence:
        message = "Weighted κ and the values at a prevalence need true negatives, so a detector has neither."
        cautions.append(Notice("options_unused", message))
    if (noun := given.get(NOUN)) and noun[0] != detector.conventions.terms.case:
        message = f"A detector’s matrix counts objects, so the text says “objects” and not {quoted(noun[1])}."
        cautions.append(Notice("noun_unused", message))
    verdicts, problems = _checked_claims(given.values("claim"), DetectorClaimChecker(detector))
    mistaken = f", {detector.mistaken:,} taken for another class" if detector.mistaken else ""
    return Overview(
        f"Of {counted(detector.objects, 'object')}, {detector.found:,} {was(detector.found)} found{mistaken} and "
        f"{detector.missed:,} missed; there {was(detector.false)} {counted(detector.false, 'false detection')}.",
        detector.chosen(detector.conventions, detector.headline_ids),
        cautions,
        "class",
        Breakdown([Scope(label=label) for label in detector.matrix.class_sizes], ("precision", "recall", "f1")),
        claims=verdicts,
        problems=problems,
        permanent=_as_counts(analysis, given),
    )


def _said_back(matrix: ConfusionMatrix, terms: Terms) -> str:
    cases = counted(matrix.n, terms.case, terms.cases)
    if matrix.positive is None:
        return (
            f"{cases} in {matrix.size:,} classes, with actual classes in rows; {matrix.correct:,} on the diagonal "
            f"{was(matrix.correct)} predicted correctly."
        )
    name, index = isolated(matrix.positive), matrix.positive_index
    actual, predicted = matrix.actual_totals[index], matrix.predicted_totals[index]
    return (
        f"Of {cases}, {actual:,} {'is' if actual == 1 else 'are'} actually {name}; {predicted:,} "
        f"{was(predicted)} predicted {name}."
    )


def _checked_claims(claims: Sequence[str], checker: ClaimChecker) -> tuple[list[Verdict], list[ClaimError]]:
    verdicts = []
    problems = []
    if len(claims) > MOST_CLAIMS:
        message = f"There are {len(claims):,} numbers to check, and the limit is {MOST_CLAIMS}. Remove some."
        problems.append(ClaimError(message))
    for text in claims[:MOST_CLAIMS]:
        try:
            verdicts.append(checker.check(read_claim(text)))
        except ClaimError as error:
            problems.append(error)
    return verdicts, problems


def _as_counts(analysis: MatrixAnalysis, given: Parameters) -> Changes:
    matrix = analysis.evaluation.matrix
    return {
        "matrix": [join_matrix(matrix.rows)],
        "label": list(matrix.labels),
        "positive": [matrix.labels[1]] if matrix.positive_index else [],
        "skipped": [str(analysis.skipped)],
        "approximate": ["1"] * analysis.is_approximate,
        "background": [matrix.background or NONE] if given.get(BACKGROUND) else [],
    }
