"""Illustrative examples, made up from fixed seeds."""

from __future__ import annotations

import math
import random

from ..core.example_data import as_csv, as_probability
from ..core.task import Preset


def dropout_risk() -> str:
    rng = random.Random(4)
    outcomes = [rng.random() < 0.25 for _ in range(200)]
    return as_csv(
        "outcome,probability",
        (
            ("Dropped out" if left else "Stayed", as_probability(rng.gauss(0.3 if left else -2.1, 1.5)))
            for left in outcomes
        ),
    )


def platelet_counts() -> str:
    rng = random.Random(2)
    outcomes = [rng.random() < 0.35 for _ in range(120)]
    return as_csv(
        "diagnosis,platelets",
        (("Dengue" if ill else "Other fever", max(20, round(rng.gauss(135 if ill else 215, 55)))) for ill in outcomes),
    )


def ripeness_probabilities() -> str:
    rng, stages, rows = random.Random(3), ("Unripe", "Ripe", "Overripe"), []
    for _ in range(150):
        stage = rng.choices(range(3), (4, 5, 2))[0]
        seen = rng.gauss(stage, 0.45)
        weights = [math.exp(-2 * (seen - other) ** 2) + 0.01 for other in range(3)]
        first, second = (round(weight / sum(weights), 3) for weight in weights[:2])
        rows.append((stages[stage], first, second, round(1 - first - second, 3)))
    return as_csv("actual," + ",".join(stages), rows)


PRESETS = (
    Preset(
        "dropout",
        "Dropout risk",
        "Moving the threshold trades misses for false alarms, while the AUC stays put.",
        data=dropout_risk,
    ),
    Preset(
        "platelets",
        "Platelet count",
        "A marker is not a probability, and here a lower value means positive.",
        {"direction": ["lower"], "terms": ["medical"]},
        platelet_counts,
    ),
    Preset(
        "ripeness",
        "Fruit ripeness",
        "With three classes, each gets its own curve against the rest.",
        data=ripeness_probabilities,
    ),
)
