"""From the answers as read to the sums that the formulas take."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import numpy as np

from ..expression import Integers
from .data import Means, Responses, Survey, Tallies
from .declarations import Complete, OwnValues


def with_reversed(survey: Survey, places: Collection[int]) -> Survey:
    """With the answers to the items at these places turned round."""
    if not places:
        return survey
    ends = survey.scale.lowest + survey.scale.highest
    flips = np.isin(np.arange(len(survey.items)), list(places))
    answers = survey.answers
    if isinstance(answers, Responses):
        answers = replace(answers, answers=np.where(flips, ends - answers.answers, answers.answers))
    elif isinstance(answers, Tallies):
        answers = Tallies(np.where(flips[:, None], answers.counts[..., ::-1], answers.counts))
    else:

        def turned(place: int, mean: Decimal | None) -> Decimal | None:
            return ends - mean if place in places and mean is not None else mean

        answers = replace(
            answers, means=tuple(tuple(turned(*each) for each in enumerate(row)) for row in answers.means)
        )
    return replace(survey, answers=answers)


def by_group(survey: Survey, responses: Responses) -> list[Responses]:
    if responses.group_of is None or not survey.groups:
        return [responses]
    members = (responses.group_of == place for place in range(len(survey.groups)))
    return [Responses(responses.answers[rows], responses.skipped[rows]) for rows in members]


def counts_of(survey: Survey, answers: Responses | Tallies) -> Integers:
    """By group, item and point."""
    if isinstance(answers, Tallies):
        return answers.counts.astype(np.int64)
    counts = [
        [((group.answers == point) & ~group.skipped).sum(axis=0) for point in survey.scale.points]
        for group in by_group(survey, answers)
    ]
    return np.array(counts, dtype=np.int64).transpose(0, 2, 1)


def sizes_of(survey: Survey) -> tuple[int, ...]:
    """Each group's respondents. In a tally, they are as many as answered its fullest item, slips aside."""
    answers = survey.answers
    if isinstance(answers, Responses):
        return tuple(len(group.answers) for group in by_group(survey, answers))
    if isinstance(answers, Means):
        return answers.sizes
    return tuple(_respondents([total for total in totals if total]) for totals in answers.counts.sum(axis=2).tolist())


def usual_total(totals: Sequence[int]) -> int:
    """The commonest of the rows' totals, and of those the largest."""
    times = Counter(_without_outlier(totals))
    return max(times, key=lambda total: (times[total], total))


def _respondents(totals: Sequence[int]) -> int:
    """One row above a total that most rows share is a slip, since the others would not all have as many skips."""
    usual = usual_total(totals)
    is_shared = totals.count(usual) > max(1, len(totals) / 2)
    return usual if is_shared and sum(total > usual for total in totals) == 1 else max(_without_outlier(totals))


def _without_outlier(totals: Sequence[int]) -> Sequence[int]:
    """A row with over twice as many answers as any other has a digit too many."""
    *rest, largest = sorted(totals)
    return rest if len(rest) > 1 and largest > 2 * rest[-1] else totals


def own_means(responses: Responses, places: Sequence[int]) -> OwnValues:
    """Over the items that each respondent answered."""
    answered = ~responses.skipped[:, places]
    counts = answered.sum(axis=1)
    totals = (responses.answers[:, places] * answered).sum(axis=1)
    return OwnValues(totals[counts > 0].tolist(), counts[counts > 0].tolist())


def complete_rows(responses: Responses, places: Sequence[int]) -> Integers:
    return responses.answers[:, places][~responses.skipped[:, places].any(axis=1)].astype(np.int64)


def complete_of(answers: Responses | Tallies | Means, places: Sequence[int]) -> Complete:
    k = len(places)
    if not isinstance(answers, Responses):
        kind = "tallies" if isinstance(answers, Tallies) else "means"
        return Complete(k, lacking=f"it needs each respondent’s answers, and these are {kind}")
    if k < 2:
        return Complete(k, lacking="it needs at least two statements")
    rows = complete_rows(answers, places)
    n = len(rows)
    if n < 2:
        return Complete(k, n, lacking="fewer than two respondents answered all the statements")
    sums, squares = rows.sum(axis=0).tolist(), np.einsum("ij,ij->j", rows, rows).tolist()
    variances = [Fraction(n * square - total**2, n * (n - 1)) for total, square in zip(sums, squares, strict=True)]
    totals = rows.sum(axis=1)
    return Complete(k, n, variances, int(totals.sum()), int(totals @ totals))
