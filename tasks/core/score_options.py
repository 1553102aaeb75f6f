"""Options and a caution that the scores and comparison tasks share."""

from __future__ import annotations

from metrics.analysis import Findings
from metrics.notice import Alternative, Notice
from metrics.scores.analysis import BelowChance
from metrics.words import isolated

from . import options

DIRECTION = options.choice("direction", "Positive cases score", "data", {"higher": "Higher", "lower": "Lower"})
SCORE_KIND = options.choice(
    "score_kind", "Scores from 0 to 1 are", "reading", {"probability": "Probabilities", "other": "Not probabilities"}
)


def below_chance_notices(findings: Findings, direction: str) -> list[Notice]:
    other = "lower" if direction == "higher" else "higher"
    return [
        Notice(
            "below_chance",
            f"The ROC-AUC{f' of {isolated(area.of)}' if area.of else ''} is {area.display}, below the .5 of chance. "
            "It was not flipped. "
            "Does the score belong to the other class?",
            (Alternative(f"Positive cases score {other}", {"direction": other}),) if area.of is None else (),
        )
        for area in [found.area for found in findings.all(BelowChance)[:12]]
    ]
