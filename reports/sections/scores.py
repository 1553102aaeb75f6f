"""The section of one model's scores."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

from metrics.analysis import ClassStanding, Standing
from metrics.result import Result
from metrics.results import Results
from metrics.scope import WHOLE
from metrics.scores.analysis import ScoreAnalysis
from metrics.scores.declarations import PROBABILITIES, average_precision, roc_auc
from metrics.scores.evaluation import BinaryScores, ClassScores, Threshold
from metrics.words import capitalised, class_name, isolated, listed

from ..draft import Draft
from ..section import Section
from ..settings import Settings
from ..tables import (
    interval_methods_sentence,
    metric_table,
    narrow_interval_note,
    sample_note,
    side_by_side,
    skipped_sentence,
)
from ..text.prose import Piece, Ref, cite, metric_name, prompt, value_of, with_interval
from .curves import curve_figures, optimism, rule_of
from .matrix.naming import members, values_sentences
from .matrix.parts import MatrixParts
from .matrix.plain import PlainSection
from .matrix.reported import method_sentences, usual_ids

CHANCE = Fraction(1, 2)


def scores_section(analysis: ScoreAnalysis, settings: Settings) -> Section:
    draft = Draft(settings, analysis.skipped)
    parts = MatrixParts(draft, analysis.evaluation, _condition(analysis.threshold))
    if draft.depth != "full":
        _plainly(draft, parts, analysis)
    elif isinstance(analysis.scores, ClassScores):
        _score_per_class(draft, parts, analysis, analysis.scores)
    else:
        _one_score(draft, parts, analysis, analysis.scores)
    return draft.finish()


def _condition(threshold: Threshold | None) -> str:
    if threshold is None:
        return "The prediction is the most likely class."
    return f"Threshold: score {rule_of(threshold)}{', chosen on these data' if threshold.best_for else ''}."


def prediction_rule(draft: Draft, analysis: ScoreAnalysis) -> str:
    """How scores became predictions."""
    if analysis.threshold is None:
        return f"Each {draft.terms.case} was assigned to the most likely class."
    positive = class_name(str(analysis.positive))
    return f"Each {draft.terms.case} with a score {rule_of(analysis.threshold)} was classified as {positive}."


def plainly_reported(draft: Draft, analysis: ScoreAnalysis) -> list[Result]:
    usual = ("macro_roc_auc", "accuracy", "macro_precision", "macro_recall", "macro_f1")
    if analysis.threshold:
        return analysis.results.chosen(draft.conventions, ("roc_auc", *usual_ids(draft, analysis.evaluation)))
    return analysis.results.chosen(draft.conventions, usual)


def area_meaning(draft: Draft, analysis: ScoreAnalysis) -> str:
    """What the ROC-AUC says of these cases."""
    area = analysis.results["roc_auc" if analysis.threshold else "macro_roc_auc"]
    if area.exact is None:
        return ""
    if area.number <= CHANCE:
        how = "no better" if area.exact == CHANCE else "worse"
        return f"{capitalised(draft.subject())} thus ranked the {draft.terms.cases} {how} than chance."
    if not analysis.threshold:
        return _extremes(analysis.findings.standing(ClassStanding, "roc_auc"))
    positive, negative = _sides(draft, analysis)
    if area.exact == 1:
        return f"Every {positive} was ranked ahead of every {negative}."
    return (
        f"This is the chance that a random {positive} was ranked ahead of a random {negative}; guessing gives one half."
    )


def _sides(draft: Draft, analysis: ScoreAnalysis) -> tuple[str, str]:
    negative = next(label for label in analysis.labels if label != analysis.positive)
    return members(draft.terms, str(analysis.positive)).case, members(draft.terms, negative).case


def _plainly(draft: Draft, parts: MatrixParts, analysis: ScoreAnalysis) -> None:
    reported = plainly_reported(draft, analysis)
    of_scores = [result for result in reported if result.id in analysis.of_scores]
    of_counts = [result for result in reported if result not in of_scores]
    section = PlainSection(parts, reported)
    names = metric_name(listed((result.with_article for result in of_scores), 10))
    section.methods(
        ("The scores were evaluated, without a threshold, by ", names, ".") if of_scores else "",
        "ROC-AUC stands for the area under the receiver operating characteristic curve."
        if any("roc_auc" in (result.id, result.metric.base) for result in of_scores)
        else "",
        *(method_sentences(draft, analysis.evaluation, of_counts) if of_counts else ()),
    )
    lead = section.lead()
    if reported[0].id in ("roc_auc", "macro_roc_auc"):
        lead.append(area_meaning(draft, analysis))
    rule = [prediction_rule(draft, analysis), optimism(analysis.threshold) if analysis.threshold else ""]
    section.opening(lead=lead, rule=rule)
    _figures(draft, analysis)
    section.performance()
    section.discussion()
    section.working()


def _figures(draft: Draft, analysis: ScoreAnalysis) -> None:
    scores = analysis.scores
    draw = partial(curve_figures, draft, with_calibration=scores.are_probabilities, of_one_model=True)
    if isinstance(scores, ClassScores):
        draw(scores.curves, share_prevalence=False)
        return
    assert analysis.threshold
    false_alarms, recall, precision = (analysis.evaluation[name].value for name in ("fpr", "recall", "precision"))
    points = (false_alarms or 0.0, recall or 0.0), None if precision is None else (recall or 0.0, precision)
    name = draft.settings.model or draft.terms.subject.capitalize()
    draw({name: scores.curve}, operating=(analysis.threshold, *points))


def _opening(draft: Draft, parts: MatrixParts, analysis: ScoreAnalysis, results: Sequence[Result]) -> list[Result]:
    """Gives back the student's leading result, where it has been said here."""
    how = "" if analysis.threshold else ", each class against the rest,"
    draft.methods(
        f"The scores were evaluated{how} by the area under the receiver operating characteristic "
        "curve (ROC-AUC), with ties counting one half, and by average precision, without interpolation.",
        ("The probabilities were also assessed by log loss and the Brier score ", cite("brier1950"), ".")
        if analysis.scores.are_probabilities
        else "",
        *parts.methods(),
        interval_methods_sentence(draft, [*results, *parts.reported]),
    )
    draft.heading("Discrimination")
    lead = [each for each in analysis.results.chosen(draft.conventions, ())[:1] if each.id != "roc_auc"]
    origin = prompt(f"State how the {draft.terms.cases} were obtained.", "sampling")
    draft.say(parts.narrative.sample(), skipped_sentence(draft), origin, *values_sentences(draft, lead), key="opening")
    return lead


def _reported(draft: Draft, analysis: ScoreAnalysis) -> list[Result]:
    """The student's, or else the overall results less those that need probabilities where there are none."""
    overall = analysis.of_scores.within(WHOLE)
    usual = [
        each.id for each in overall if analysis.scores.are_probabilities or each.metric not in PROBABILITIES.metrics
    ]
    return analysis.of_scores.chosen(draft.conventions, usual)


def _score_table(draft: Draft, results: list[Result], n: int, positive: str = "") -> None:
    title = draft.titled(f"Threshold-Free Performance of {draft.subject(in_title=True)}")
    metric_table(
        draft, "scores", title, results, [sample_note(draft, n, positive), narrow_interval_note(draft, results, n)]
    )


def _probability_sentence(results: Results) -> str:
    loss, brier = results["log_loss"], results["brier"]
    if brier.exact is None:
        return ""
    return (
        f"The Brier score was {value_of(brier)}, and the log loss was "
        f"{'infinite' if loss.exact is None else value_of(loss)}."
    )


def _area_sentences(draft: Draft, analysis: ScoreAnalysis, shown: Sequence[Result]) -> Iterator[Piece]:
    results = analysis.of_scores
    positive, negative = _sides(draft, analysis)
    area = results["roc_auc"]
    precision = results.of(average_precision)
    if area.exact is None:
        yield "As ", Ref("scores"), f" notes, the ROC-AUC and average precision were undefined because {area.reason}."
        return
    label = area.published_word
    verdict = (
        (f", which is labeled {label[0]} discrimination ", cite(label[1])) if label and area.number > CHANCE else ""
    )
    opening = ("As ", Ref("scores"), " shows, the") if area in shown else (Ref("scores"), " gives the results. The")
    yield opening, f" ROC-AUC was {with_interval(area)}", verdict, "."
    yield f"This is the chance that a randomly chosen {positive} ranked ahead of a randomly chosen {negative}."
    if area.number <= CHANCE:
        yield (
            f"{capitalised(draft.subject())} therefore ranked the {draft.terms.cases} "
            f"{'no better' if area.exact == CHANCE else 'worse'} than chance."
        )
    if area.interval and area.interval.low <= 0.5 <= area.interval.high:
        yield "The interval includes the chance value of one half."
    baseline = precision.show(Fraction(precision.data.positives, precision.data.n))
    yield f"Average precision was {value_of(precision)}, against a baseline of {baseline} (the prevalence)."


def _one_score(draft: Draft, parts: MatrixParts, analysis: ScoreAnalysis, scores: BinaryScores) -> None:
    assert analysis.threshold
    reported = _reported(draft, analysis)
    lead = _opening(draft, parts, analysis, [analysis.of_scores["roc_auc"]])
    draft.say(*_area_sentences(draft, analysis, reported), _probability_sentence(analysis.of_scores), key="areas")
    _score_table(draft, reported, scores.n, isolated(scores.positive))
    _figures(draft, analysis)
    draft.heading("Results at the Threshold")
    parts.counts(prediction_rule(draft, analysis), optimism(analysis.threshold))
    parts.performance(lead)
    parts.discussion()
    draft.begin_working()
    for result in reported:
        draft.worked(result)
    parts.equations(parts.reported)


def _score_per_class(draft: Draft, parts: MatrixParts, analysis: ScoreAnalysis, scores: ClassScores) -> None:
    results = analysis.of_scores
    overall = _reported(draft, analysis)
    areas = [results.of(roc_auc, label) for label in scores.curves]
    lead = _opening(draft, parts, analysis, areas)
    macro, weighted = results["macro_roc_auc"], results["weighted_roc_auc"]
    found = f"the ROC-AUC was undefined because {macro.reason}"
    if macro.exact is not None:
        found = (
            f"the ROC-AUC averaged {value_of(macro)} with the classes counting equally and {value_of(weighted)} "
            "weighted by their size"
        )
    shows = "As ", Ref("scores"), f" shows, {found}."
    gives = Ref("scores"), f" gives the results. {capitalised(found)}."
    draft.say(shows if macro in overall and weighted in overall else gives, _probability_sentence(results), key="areas")
    _score_table(draft, overall, scores.n)
    if draft.includes("classes"):
        draft.say(
            (Ref("areas"), " gives each class’s values."),
            _extremes(analysis.findings.standing(ClassStanding, "roc_auc")),
        )
        rows = [
            (isolated(label), [results[name, label] for name in ("roc_auc", "average_precision")])
            for label in scores.curves
        ]
        note = [
            sample_note(draft, scores.n),
            "Each class is scored against the rest.",
            narrow_interval_note(draft, areas, scores.n),
        ]
        title = draft.titled_for_model("ROC-AUC and Average Precision by Class")
        side_by_side(draft, "areas", title, "Class", rows, note, with_intervals=True)
    _figures(draft, analysis)
    draft.heading("Results for the Most Likely Class")
    parts.counts(prediction_rule(draft, analysis))
    parts.performance(lead)
    parts.classes()
    parts.discussion()
    example = max(areas, key=lambda area: area.data.positives)
    draft.begin_working()
    draft.worked(example, f"the ROC-AUC of one class, {class_name(str(example.of))}")
    for result in overall:
        draft.worked(result)
    parts.equations(parts.reported)


def _extremes(areas: Standing) -> str:
    if not areas.defined:
        return ""
    low, high = areas.worst[0], areas.best[0]
    if low.display == high.display:
        return f"The ROC-AUC was {value_of(low)} for every class that occurred."
    highest, lowest = (listed((class_name(str(area.of)) for area in end), 4) for end in (areas.best, areas.worst))
    return f"The ROC-AUC was highest for {highest} ({value_of(high)}) and lowest for {lowest} ({value_of(low)})."
