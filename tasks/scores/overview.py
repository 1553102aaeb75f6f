"""The cards and cautions of the scores task."""

from __future__ import annotations

from collections.abc import Iterator

from metrics.notice import Notice
from metrics.rounding import as_given
from metrics.scope import Scope
from metrics.scores.analysis import HardLabels, ScoreAnalysis, ThresholdChosen, ThresholdOutside
from metrics.scores.evaluation import BinaryScores
from metrics.words import counted, isolated
from reports.sections.curves import rule_of

from ..core.overview import Breakdown, Overview
from ..core.parameters import Parameters
from ..core.score_options import DIRECTION, below_chance_notices


def overview(analysis: ScoreAnalysis, given: Parameters) -> Overview:
    scores, threshold = analysis.scores, analysis.threshold
    conventions = analysis.evaluation.conventions
    cases = counted(analysis.n, conventions.terms.case, conventions.terms.cases)
    breakdown = None
    if isinstance(scores, BinaryScores) and threshold:
        positives, name = scores.curve.positives, isolated(scores.positive)
        said = (
            f"Of {cases}, {positives:,} {'is' if positives == 1 else 'are'} actually {name}. "
            f"A score {rule_of(threshold)} is predicted {name}."
        )
        third = "brier" if scores.are_probabilities else "specificity"
        ids = ("roc_auc", "average_precision", third, "precision", "recall", "f1")
    else:
        said = (
            f"{cases} in {len(analysis.labels):,} classes. "
            "Each class is scored against the rest, and the most likely class is the prediction."
        )
        ids = ("macro_roc_auc", "weighted_roc_auc", "macro_average_precision", "log_loss", "accuracy", "macro_f1")
        classes = [Scope(label=label) for label in analysis.labels]
        breakdown = Breakdown(classes, ("roc_auc", "average_precision", "precision", "recall"))
    cautions = [*below_chance_notices(analysis.findings, given.get(DIRECTION)), *_cautions(analysis)]
    cards = analysis.results.chosen(conventions, ids)
    return Overview(said, cards, cautions, "class", breakdown, featured_figures=["roc", "precision-recall"])


def _cautions(analysis: ScoreAnalysis) -> Iterator[Notice]:
    if analysis.findings.first(HardLabels):
        yield Notice(
            "hard_labels",
            "The scores are only 0 and 1, so they are labels and give no curve. "
            "Export probabilities (predict_proba in scikit-learn) instead.",
        )
    if chosen := analysis.findings.first(ThresholdChosen):
        yield Notice(
            "threshold_chosen",
            f"The threshold {as_given(chosen.threshold.printed)} gives the best {chosen.threshold.best_for} and was "
            "chosen on these data, so results at it are optimistic.",
        )
    if outside := analysis.findings.first(ThresholdOutside):
        value, low, high = (as_given(each).replace("-", "−") for each in (outside.threshold.value, *outside.span))
        yield Notice(
            "threshold_outside",
            f"The threshold {value} is outside the scores, which run from {low} to {high}, so every case is predicted "
            f"{isolated(outside.predicted)}. Choose a threshold within that range.",
        )
    yield from analysis.evaluation.notices
