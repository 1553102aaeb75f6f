"""The chapter of one model's scores."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from metrics.evaluation import MatrixEvaluation
from metrics.result import Result, Results
from metrics.score_evaluation import BinaryScores, ClassScores, Threshold
from metrics.verbal import published_word
from metrics.words import capitalised, class_name, isolated, listed

from ..chapter import Chapter
from ..document import Document
from ..prose import Piece, cite, prompt, value_of, with_interval
from .common import (
    interval_methods_sentence,
    metric_table,
    sample_note,
    side_by_side,
    skipped_sentence,
    verbal_label,
    with_the,
)
from .matrix import MatrixSections
from .score_parts import curve_figures, optimism, rule_of, score_meaning


def _opening(
    chapter: Chapter, sections: MatrixSections, results: list[Result], how: str, are_probabilities: bool
) -> None:
    if chapter.includes("methods"):
        chapter.heading("Evaluation Method")
        chapter.say(
            f"The scores of {chapter.subject()} were evaluated{how} by the area under the receiver operating "
            "characteristic "
            "curve (ROC-AUC), with ties counting one half, and by average precision, without interpolation.",
            ("The probabilities were also assessed by log loss and the Brier score ", cite("brier1950"), ".")
            if are_probabilities
            else "",
            sections.methods(),
            interval_methods_sentence(chapter, [*results, *sections.reported]),
        )
    chapter.heading("Discrimination")
    chapter.say(
        sections.narrative.sample(),
        skipped_sentence(chapter),
        prompt(f"State how the {chapter.terms.case}s were obtained."),
    )


def _score_table(chapter: Chapter, results: list[Result], n: int, positive: str = "") -> None:
    def interpret(result: Result) -> Piece:
        return verbal_label(result, "discrimination") or str(score_meaning(result))

    title = f"Threshold-Free Performance of {chapter.subject(in_title=True)}"
    metric_table(chapter, "scores", title, results, interpret, [sample_note(chapter, n, positive)])


def _probability_sentence(results: Results) -> str:
    loss, brier = results["log_loss"], results["brier"]
    if brier.exact is None:
        return "Log loss and the Brier score do not apply because the scores are not probabilities."
    return (
        f"The Brier score was {value_of(brier)}, and the log loss was "
        f"{'infinite' if loss.exact is None else value_of(loss)}."
    )


def _area_sentences(chapter: Chapter, results: Results, positive: str, negative: str) -> Iterator[Piece]:
    area, precision, case = results["roc_auc"], results["average_precision"], chapter.terms.case
    if area.exact is None:
        yield f"As {chapter.next_table} notes, the ROC-AUC and average precision were undefined because {area.reason}."
        return
    label = published_word(area)
    verdict = (
        (f", which is labeled {label[0]} discrimination ", cite(label[1]))
        if label and area.number > Fraction(1, 2)
        else ""
    )
    yield f"As {chapter.next_table} shows, the ROC-AUC was {with_interval(area)}", verdict, "."
    yield (
        f"This is the chance that a randomly chosen {positive} {case} ranked ahead of a randomly chosen {negative} "
        f"{case}."
    )
    if area.number <= Fraction(1, 2):
        yield (
            f"{capitalised(chapter.subject())} therefore ranked the {case}s "
            f"{'no better' if area.exact == Fraction(1, 2) else 'worse'} than chance."
        )
    if area.interval and area.interval.low <= 0.5 <= area.interval.high:
        yield "The interval includes the chance value of one half."
    baseline = precision.show(Fraction(precision.data.positives, precision.data.n))
    yield f"Average precision was {value_of(precision)}, against a baseline of {baseline} (the prevalence)."


def binary_chapter(
    chapter: Chapter, scores: BinaryScores, results: Results, threshold: Threshold, evaluation: MatrixEvaluation
) -> Document:
    case, positive = chapter.terms.case, class_name(scores.positive)
    negative = class_name(next(label for label in scores.labels if label != scores.positive))
    chosen = ", chosen on these data" if threshold.best_for else ""
    sections = MatrixSections(chapter, evaluation, f"Threshold: score {rule_of(threshold)}{chosen}.")
    reported = [
        result for result in results if scores.are_probabilities or result.id in ("roc_auc", "average_precision")
    ]
    _opening(chapter, sections, reported, "", scores.are_probabilities)
    chapter.say(*_area_sentences(chapter, results, positive, negative), _probability_sentence(results))
    _score_table(chapter, reported, scores.n, isolated(scores.positive))
    false_alarms, recall, precision = (evaluation[name].value for name in ("fpr", "recall", "precision"))
    points = (false_alarms or 0.0, recall or 0.0), None if precision is None else (recall or 0.0, precision)
    name = chapter.settings.model or chapter.terms.subject.capitalize()
    curve_figures(
        chapter, {name: scores.curve}, with_calibration=scores.are_probabilities, operating=(threshold, *points)
    )
    chapter.heading("Results at the Threshold")
    sections.counts(
        f"A {case} was classified as {positive} when its score was {rule_of(threshold)}.", optimism(threshold)
    )
    sections.performance()
    chapter.worked_equations([*((with_the(result.name), result) for result in reported), *sections.equations()])
    return chapter.finish()


def class_chapter(chapter: Chapter, scores: ClassScores, results: Results, evaluation: MatrixEvaluation) -> Document:
    sections = MatrixSections(chapter, evaluation, "The prediction is the most likely class.")
    overall = [
        result
        for result in results
        if result.of is None and (scores.are_probabilities or result.id not in ("log_loss", "brier"))
    ]
    areas = [results["roc_auc", label] for label in scores.curves]
    _opening(chapter, sections, areas, ", each class against the rest,", scores.are_probabilities)
    macro, weighted = results["macro_roc_auc"], results["weighted_roc_auc"]
    found = f"the ROC-AUC was undefined because {macro.reason}"
    if macro.exact is not None:
        found = (
            f"the ROC-AUC averaged {value_of(macro)} with the classes counting equally and {value_of(weighted)} "
            "weighted by their size"
        )
    chapter.say(f"As {chapter.next_table} shows, {found}.", _probability_sentence(results))
    _score_table(chapter, overall, scores.n)
    if chapter.includes("classes"):
        chapter.say(
            f"{chapter.next_table} gives each class’s values.",
            _extremes([area for area in areas if area.exact is not None]),
        )
        rows = [
            (isolated(label), [results[name, label] for name in ("roc_auc", "average_precision")])
            for label in scores.curves
        ]
        note = [sample_note(chapter, scores.n), "Each class is scored against the rest."]
        side_by_side(
            chapter, "areas", "ROC-AUC and Average Precision by Class", "Class", rows, note, with_intervals=True
        )
    curve_figures(chapter, scores.curves, with_calibration=scores.are_probabilities, share_prevalence=False)
    chapter.heading("Results for the Most Likely Class")
    sections.counts(f"Each {chapter.terms.case} was assigned to its most likely class.")
    sections.performance()
    sections.classes()
    example = max(areas, key=lambda area: area.data.positives)
    first = (f"the ROC-AUC of one class, {class_name(str(example.of))}",), example
    chapter.worked_equations([first, *((with_the(result.name), result) for result in overall), *sections.equations()])
    return chapter.finish()


def _extremes(areas: list[Result]) -> str:
    if not areas:
        return ""
    low, high = min(areas, key=lambda area: area.number), max(areas, key=lambda area: area.number)
    if low.display == high.display:
        return f"The ROC-AUC was {value_of(low)} for every class that occurred."
    highest, lowest = (
        listed((class_name(str(area.of)) for area in areas if area.exact == end.exact), 4) for end in (high, low)
    )
    return f"The ROC-AUC was highest for {highest} ({value_of(high)}) and lowest for {lowest} ({value_of(low)})."
