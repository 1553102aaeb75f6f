"""The scores task's own options."""

from __future__ import annotations

from ..core import options

THRESHOLD = options.number(
    "threshold",
    "Threshold",
    "threshold",
    options.fraction,
    "Enter a number on the scale of the scores, such as 0.5.",
    None,
    hint="Positive from this score on.",
)
