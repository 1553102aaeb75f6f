"""How results are worked out, printed and named."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from .expression import Number
from .rounding import Scale, percent, show
from .terms import MACHINE_LEARNING, Terms


@dataclass(frozen=True)
class Conventions:
    """The choices that every result of one report shares."""

    decimals: int = 3
    leading_zero: bool = False
    confidence: float = 0.95
    exact_intervals: bool = False
    skip_undefined: bool = False
    terms: Terms = MACHINE_LEARNING
    unit: str = ""
    # Without them, no result has an interval or a test.
    with_intervals: bool = True
    # The ids that the student chose to report, in order. The first leads the text and ranks the models.
    metric_ids: tuple[str, ...] = ()
    keeps_usual_metrics: bool = False

    def chosen_ids(self, usual: Iterable[str]) -> list[str]:
        """The student's metrics, followed by the usual ones if those were to be kept. Empty if none was chosen."""
        kept = usual if self.keeps_usual_metrics and self.metric_ids else ()
        return list(dict.fromkeys([*self.metric_ids, *kept]))

    def show(self, value: Number, scale: Scale) -> str:
        return show(value, scale, self.decimals, leading_zero=self.leading_zero)

    def percent(self, value: Number) -> str:
        return percent(value, self.decimals) + "%"

    @property
    def level(self) -> str:
        return f"{self.confidence * 100:g}%"

    def is_significant(self, p: float) -> bool:
        return p < 1 - self.confidence - 1e-12
