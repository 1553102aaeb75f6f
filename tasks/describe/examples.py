"""Illustrative tables. Their values are made up."""

from __future__ import annotations

import random

from ..core.example_data import as_csv, typed_table
from ..core.task import Preset

_TRIALS = typed_table(
    "Trial | Device | Response time (s) | Result",
    "1 | Phone | 2.4 | Pass",
    "2 | Phone | 3.1 | Pass",
    "3 | Phone | 2.7 | Pass",
    "4 | Phone | 4.6 | Fail",
    "5 | Laptop | 1.2 | Pass",
    "6 | Laptop | 1.5 | Pass",
    "7 | Laptop | 1.1 | Pass",
    "8 | Laptop | 1.8 | Pass",
)


def _fruit() -> str:
    chance = random.Random(26)
    rows = []
    for grade, length in [("Export", 13.2)] * 20 + [("Local", 11.4)] * 28 + [("Reject", 9.8)] * 12:
        long = chance.gauss(length, 0.9)
        rows.append([f"{long:.1f}", f"{chance.gauss(24 * long - 20, 22):.0f}", f"{chance.gauss(15, 1.6):.1f}", grade])
    return as_csv("Length (cm),Mass (g),Sugar (°Bx),Grade", rows)


def _respondents() -> str:
    chance = random.Random(4)
    years = ("1st year", "2nd year", "3rd year", "4th year")
    rows = []
    for _ in range(45):
        year = chance.choices(range(4), (2, 3, 4, 6))[0]
        device = chance.choices(("Phone", "Laptop", "Tablet"), (6, 3, 1))[0]
        rows.append([chance.choice(("Female", "Male")), years[year], device, 18 + year + chance.choice((0, 0, 1, 2))])
    return as_csv("Sex,Year level,Device,Age (years)", rows)


PRESETS = (
    Preset(
        "trials",
        "Timed trials to type over",
        "Eight illustrative trials on two devices. Type your own in the table, and the results follow.",
        {"text": _TRIALS},
    ),
    Preset(
        "fruit",
        "A data set’s features",
        "Illustrative measurements of 60 mangoes, by grade and with their correlations.",
        {"group": ["Grade"], "correlate": ["1"], "noun": ["mango"]},
        data=_fruit,
    ),
    Preset(
        "respondents",
        "A profile of respondents",
        "The illustrative background of 45 students, as frequencies and percentages.",
        {"noun": ["respondent"]},
        data=_respondents,
    ),
)
