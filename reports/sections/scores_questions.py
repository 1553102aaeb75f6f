"""The panel's questions about one model's scores."""

from __future__ import annotations

from collections.abc import Iterator

from metrics.scores.analysis import BelowChance, HardLabels, ScoreAnalysis
from metrics.words import class_name

from ..draft import Draft
from ..questions import Question, Urgency
from ..questions_common import answer
from ..settings import Settings
from ..text.prose import metric_name, prompt, value_of
from .matrix.naming import values_sentences
from .matrix.questions import MatrixQuestions, spoken_draft
from .scores import area_meaning, plainly_reported, prediction_rule


def scores_questions(analysis: ScoreAnalysis, settings: Settings) -> Iterator[Question]:
    draft = spoken_draft(settings)
    area = analysis.results["roc_auc" if analysis.threshold else "macro_roc_auc"]
    lead = plainly_reported(draft, analysis)[0]
    yield from _ranking(draft, analysis)
    if analysis.threshold:
        yield _threshold(draft, analysis)
    if area.exact is not None:
        general = "It tells how well the scores put the classes in order, whatever the threshold."
        told = answer(general, *values_sentences(draft, [area]), area_meaning(draft, analysis))
        yield Question("roc_auc", "What does the ROC-AUC mean?", told, arithmetic=[area])
    is_perfect = analysis.evaluation["accuracy"].exact == 1 or (lead is area and area.exact == 1)
    yield from MatrixQuestions(draft, analysis.evaluation, lead).all(is_perfect=is_perfect)


def _ranking(draft: Draft, analysis: ScoreAnalysis) -> Iterator[Question]:
    if below := analysis.findings.first(BelowChance):
        whose = "" if below.area.of is None else f" of {class_name(below.area.of)}"
        told = answer(
            f"The ROC-AUC{whose} was {value_of(below.area)}, where guessing gives one half.",
            "Either the scores are of no use there, or they run in the opposite direction.",
            prompt("Check which class the scores belong to before the defense."),
        )
        yield Question("below_chance", "Why is the ROC-AUC below chance?", told, Urgency.HARD, [below.area])
    if analysis.findings.first(HardLabels):
        told = answer(
            f"A curve needs scores that put the {draft.terms.cases} in order, and ours are only predicted classes.",
            prompt("Export the probabilities and evaluate those."),
        )
        yield Question("hard_labels", "Why is a ROC curve missing?", told, Urgency.HARD)


def _threshold(draft: Draft, analysis: ScoreAnalysis) -> Question:
    assert analysis.threshold
    rule = prediction_rule(draft, analysis)
    if best_for := analysis.threshold.best_for:
        told = answer(
            rule,
            (
                "That gives the best ",
                metric_name(best_for),
                " on these same data, so the results at it are optimistic.",
            ),
            prompt("Admit this, or choose the threshold on validation data and evaluate again."),
        )
        return Question("threshold", "Was the threshold chosen on the test data?", told, Urgency.HARD)
    told = answer(
        rule,
        "A stricter threshold tends to give fewer false alarms and more misses, and a looser one the reverse.",
        prompt("Say why this balance suits your setting, and whether you fixed it before seeing these results."),
    )
    return Question("threshold", "Why this threshold?", told)
