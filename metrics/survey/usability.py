"""The System Usability Scale."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ..conventions import Conventions
from ..errors import InputError
from ..expression import Number
from ..result import Result
from ..scope import WHOLE, Scope
from ..words import counted
from .answers import by_group, complete_rows
from .data import Responses, Survey
from .declarations import (
    BANGOR,
    SUS_AVERAGE,
    SUS_ITEMS,
    OwnValues,
    SusAnswers,
    Tally,
    nearest_adjective,
    respondents_sd,
    sus,
)
from .statements import Statement

SUS_POINTS = range(1, 6)


@dataclass(frozen=True)
class Score:
    """`n` is None where the score comes from the statements' means."""

    result: Result
    n: int | None
    sd: Result | None = None

    @property
    def adjective(self) -> str:
        return nearest_adjective(self.result.number)


@dataclass(frozen=True)
class Usability:
    """`left_out` counts the respondents who skipped a statement. `negative` has the places that are reversed."""

    whole: Score
    by_group: Mapping[str, Score]
    left_out: int
    adjectives: Mapping[str, Fraction]
    negative: frozenset[int]
    average: int = SUS_AVERAGE

    @property
    def results(self) -> list[Result]:
        return [each for score in (self.whole, *self.by_group.values()) for each in (score.result, score.sd) if each]


def alternating_start(means: Sequence[Number]) -> int | None:
    """Where the only ten in a row begin whose odd statements are all rated above their even ones."""
    windows = ((start, means[start : start + SUS_ITEMS]) for start in range(len(means) - SUS_ITEMS + 1))
    starts = [start for start, ten in windows if min(ten[::2]) > max(ten[1::2])]
    return starts[0] if len(starts) == 1 else None


def check_is_sus(survey: Survey) -> None:
    if len(survey.items) != SUS_ITEMS:
        raise InputError(
            "instrument",
            f"The System Usability Scale has 10 statements, and {counted(len(survey.items), 'was', 'were')} found. "
            "Choose its 10 columns, in their order, or change the questionnaire to a rating scale.",
        )
    if survey.scale.points != SUS_POINTS:
        raise InputError(
            "instrument",
            f"The System Usability Scale is answered from 1 to 5, and this scale runs from {survey.scale.lowest} to "
            f"{survey.scale.highest}. Correct the scale, or change the questionnaire to a rating scale.",
        )


def usability_of(
    survey: Survey, statements: Sequence[Statement], negative: frozenset[int], conventions: Conventions
) -> Usability:
    answers = survey.answers
    if not isinstance(answers, Responses):
        groups = {
            group: _from_means([each.by_group[group] for each in statements], negative, conventions, Scope(group=group))
            for group in survey.groups
            if all(group in each.by_group for each in statements)
        }
        return Usability(
            _from_means([each.mean for each in statements], negative, conventions, WHOLE), groups, 0, BANGOR, negative
        )
    whole = _from_responses(answers, negative, conventions, WHOLE)
    if whole is None:
        raise InputError(
            "instrument", "Nobody answered all 10 statements, so nobody has a SUS score. Check the chosen columns."
        )
    groups = {
        group: score
        for group, members in zip(survey.groups, by_group(survey, answers), strict=False)
        if (score := _from_responses(members, negative, conventions, Scope(group=group)))
    }
    return Usability(whole, groups, int(answers.skipped.any(axis=1).sum()), BANGOR, negative)


def _from_responses(
    responses: Responses, negative: frozenset[int], conventions: Conventions, scope: Scope
) -> Score | None:
    rows = complete_rows(responses, range(SUS_ITEMS))
    if not len(rows):
        return None
    points = np.where([place in negative for place in range(SUS_ITEMS)], 5 - rows, rows - 1).sum(axis=1)
    scores = OwnValues((5 * points).tolist(), np.full(len(rows), 2).tolist())
    result = sus.measure(SusAnswers(rows.sum(axis=0).tolist(), len(rows), negative), conventions, scope)
    return Score(result, len(rows), respondents_sd.measure(scores, conventions, scope))


def _from_means(means: Sequence[Result], negative: frozenset[int], conventions: Conventions, scope: Scope) -> Score:
    """Whole numbers serve where every statement has as many answers."""
    tallies = [each.data for each in means if isinstance(each.data, Tally)]
    answers = SusAnswers([each.number for each in means], None, negative)
    if len({tally.n for tally in tallies}) == 1:
        answers = SusAnswers([tally.total for tally in tallies], tallies[0].n, negative)
    return Score(sus.measure(answers, conventions, scope), answers.n)
