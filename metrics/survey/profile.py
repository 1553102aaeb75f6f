"""The respondents' background, described from its counts."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..conventions import Conventions
from ..describe.analysis import Description, describe
from ..describe.data import MISSING, Categories, Measurements, Observations, Variable
from .data import Background

# More different numbers than this, as of ages, get a mean in place of frequencies.
MOST_LISTED_NUMBERS = 6


def profile_of(questions: Sequence[Background], respondents: int, conventions: Conventions) -> Description:
    n = max(respondents, *(sum(each.counts.values()) for each in questions))
    return describe(Observations(n, tuple(_variable(each, n) for each in questions)), conventions)


def _variable(question: Background, n: int) -> Variable:
    answers, counts = list(question.counts), list(question.counts.values())
    times = [*counts, n - sum(counts)]
    if len(answers) > MOST_LISTED_NUMBERS and all(each.replace(".", "", 1).isdecimal() for each in answers):
        return Measurements(question.name, np.repeat([*map(float, answers), np.nan], times))
    return Categories(question.name, tuple(answers), np.repeat([*range(len(answers)), MISSING], times).astype(np.int16))
