"""The chart of a questionnaire's answers."""

from __future__ import annotations

from collections.abc import Sequence

from metrics.survey.analysis import SurveyAnalysis
from metrics.survey.data import Means
from metrics.survey.statements import Rated, Statement
from reports.text.prose import Ref

from ...draft import Draft
from ...plots import Bar, Bars, StackedBars
from .narrative import point_with_word

KEY = "answers"
MOST_BARS = 30


def answers_figure(draft: Draft, analysis: SurveyAnalysis) -> None:
    """A bar for each criterion, or for each statement where there are no criteria to compare."""
    by_criterion = len(analysis.criteria) > 1
    parts: list[tuple[str, Rated, Sequence[Statement]]] = (
        [(each.name, each, each.statements) for each in analysis.criteria]
        if by_criterion
        else [(f"{each.number}. {each.name}", each, [each]) for each in analysis.statements]
    )
    kind = "criterion" if by_criterion else analysis.nouns[0]
    note = [f"Only the first {MOST_BARS} are shown."] if parts[MOST_BARS:] else []
    parts = parts[:MOST_BARS]
    labels = tuple(label for label, _, _ in parts)
    if analysis.scoring.reversed:
        note.append("Negative statements are reverse-scored.")
    if isinstance(analysis.survey.answers, Means):
        bars = tuple(Bar(float(rated.mean.number), rated.mean.display) for _, rated, _ in parts)
        means = Bars(labels, (("Mean", bars),), kind.capitalize(), "Mean rating", analysis.survey.scale.highest)
        draft.say((Ref(KEY, "figure"), f" shows the mean of each {kind}."))
        draft.figure(KEY, f"Mean Rating of Each {kind.capitalize()}", means, f"A bar for each {kind}’s mean.", note)
        return
    counts = tuple(tuple(map(sum, zip(*(each.counts for each in own), strict=True))) for _, _, own in parts)
    names = tuple(point_with_word(analysis, place) for place in range(len(analysis.words)))
    note.insert(0, "The numbers are percentages of the answers; the smallest are not printed.")
    if by_criterion:
        note.insert(0, "Each bar pools the answers to that criterion’s statements.")
    draft.say((Ref(KEY, "figure"), f" shows how the answers to each {kind} were spread over the scale."))
    draft.figure(
        KEY,
        f"Distribution of the Answers to Each {kind.capitalize()}",
        StackedBars(labels, names, counts, kind.capitalize(), "% of answers"),
        f"A bar for each {kind}, divided by the share of answers at each point of the scale.",
        note,
    )
