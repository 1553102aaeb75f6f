"""Illustrative examples. Each is the text of an editable table, so that a correction keeps its settings."""

from __future__ import annotations

from ..core.example_data import typed_table
from ..core.task import Preset

PRESETS = (
    Preset(
        "leaves",
        "Leaf images",
        "An illustrative data set in three splits, with one class much smaller than the rest.",
        {
            "text": typed_table(
                "Class | Train | Validation | Test",
                "Healthy | 980 | 210 | 210",
                "Leaf blast | 672 | 144 | 144",
                "Brown spot | 518 | 111 | 111",
                "Tungro | 210 | 45 | 45",
            ),
            "noun": ["image"],
        },
    ),
    Preset(
        "reviews",
        "Balanced reviews",
        "An illustrative data set with classes of equal size.",
        {
            "text": typed_table(
                "Class | Train | Test", "Satisfied | 400 | 100", "Neutral | 400 | 100", "Unhappy | 400 | 100"
            ),
            "noun": ["review"],
        },
    ),
    Preset(
        "rare",
        "A class that is never tested",
        "An illustrative split in which the rarest class did not reach the test set.",
        {
            "text": typed_table(
                "Class | Train | Test", "Plastic | 212 | 58", "Paper | 171 | 39", "Glass | 88 | 23", "Battery | 9 | 0"
            )
        },
    ),
)
