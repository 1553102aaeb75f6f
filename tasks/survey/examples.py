"""Illustrative questionnaires. The statements and the answers are made up."""

from __future__ import annotations

import random

from ..core.example_data import as_csv
from ..core.task import Preset

_ANSWERS = ("1 - Strongly Disagree", "2 - Disagree", "3 - Neutral", "4 - Agree", "5 - Strongly Agree")
# Each statement with its typical answer.
_QUALITY = {
    "Functional Suitability": {
        "The system covers every task that I need.": 4.5,
        "The results that it gives are correct.": 4.6,
        "Its features help me finish my work.": 4.4,
    },
    "Performance Efficiency": {
        "Pages and results appear without a long wait.": 3.9,
        "It runs well on the device that I have.": 3.6,
        "It stays quick when there are many records.": 3.7,
    },
    "Usability": {
        "I learned to use it quickly.": 4.5,
        "Its labels and messages are clear.": 4.2,
        "It helps me avoid and undo mistakes.": 4.0,
    },
    "Maintainability": {
        "The code is divided into clear modules.": 4.3,
        "The cause of a fault is easy to trace.": 3.9,
        "A change can be tested on its own.": 4.0,
    },
}
_USABILITY = (
    "I would gladly open this app every day.",
    "Simple jobs take too many steps.",
    "Getting things done takes little effort.",
    "I have to ask someone what to press.",
    "The screens work together as one app.",
    "The same button does different things.",
    "A newcomer would manage within minutes.",
    "Moving around the app is a chore.",
    "I always know what will happen next.",
    "There is too much to memorise at first.",
)


def _answer(chance: random.Random, typical: float) -> int:
    return min(5, max(1, round(chance.gauss(typical, 0.3))))


def _tally() -> str:
    chance = random.Random(3)
    rows = []
    for statements in list(_QUALITY.values())[:2]:
        for wording, typical in statements.items():
            answers = [_answer(chance, chance.gauss(typical, 0.6)) for _ in range(30)]
            rows.append([wording, *(answers.count(point) for point in range(5, 0, -1))])
    return as_csv("Statement,5,4,3,2,1", rows)


def evaluation() -> str:
    chance = random.Random(2011)
    items = [(criterion, *each) for criterion, statements in _QUALITY.items() for each in statements.items()]
    rows = []
    for group in ["IT Experts"] * 8 + ["End Users"] * 32:
        leaning = chance.gauss(-0.05, 0.7)
        answers = [
            ""
            if (group, criterion) == ("End Users", "Maintainability")
            else _ANSWERS[_answer(chance, typical + leaning) - 1]
            for criterion, _, typical in items
        ]
        rows.append([group, *answers])
    return as_csv(",".join(["Type of respondent", *(f"{name} [{wording}]" for name, wording, _ in items)]), rows)


def _usability() -> str:
    chance = random.Random(68)
    rows = []
    for _ in range(20):
        ease = chance.gauss(1, 0.4)
        rows.append([_answer(chance, 3 - ease if place % 2 else 3 + ease) for place in range(len(_USABILITY))])
    return as_csv(",".join(_USABILITY), rows)


PRESETS = (
    Preset(
        "tally",
        "A tally to type over",
        "A tally of 30 respondents. Type your own counts in the table, and the means follow.",
        data=_tally,
    ),
    Preset(
        "iso25010",
        "ISO/IEC 25010, experts and users",
        "The statements are our own. Only the experts rated maintainability.",
        {"group": ["Type of respondent"]},
        data=evaluation,
    ),
    Preset(
        "sus",
        "System Usability Scale",
        "The statements are stand-ins: use the published ten in your own study.",
        {"instrument": ["sus"]},
        data=_usability,
    ),
)
