"""What a student has in hand. The navigation lists the tasks under these, in this order."""

from __future__ import annotations

from enum import Enum


class Group(Enum):
    COUNTS = "Counts or a picture"
    PREDICTIONS = "Predictions"
    RESULTS = "Results or a log"
    ANSWERS = "A questionnaire"
