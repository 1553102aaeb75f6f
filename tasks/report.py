"""What a task gives back."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from metrics.claims import Verdict
from metrics.evaluation import MatrixEvaluation
from metrics.result import Notice, Result
from reports.document import Document

from .options import Parameters


@dataclass(frozen=True)
class Breakdown:
    """Results for each class, model, cluster or query: `ids` are the columns of the page's table."""

    noun: str
    keys: Sequence[str]
    ids: Sequence[str]


@dataclass(frozen=True)
class Slider:
    low: float
    high: float
    step: float
    value: str
    suggestions: Mapping[str, str]


@dataclass
class Report:
    """Everything that the page, the JSON and the exports show. The chapter is only written when asked for."""

    n: int
    results: Sequence[Result]
    headline: Sequence[Result]
    notices: list[Notice]
    said: str
    meaning: Callable[[Result], str]
    write_chapter: Callable[[], Document]
    evaluation: MatrixEvaluation | None = None
    breakdown: Breakdown | None = None
    claims: list[Verdict] = field(default_factory=list)
    slider: Slider | None = None
    featured_figure: str = ""
    units: Mapping[str, str] = field(default_factory=dict)
    # Parameters that give the same results without the source, and so never expire.
    permanent: Parameters | None = None
    # Further entries for the JSON alone, where a result object for each would be too slow.
    bulk_results: Callable[[], list[dict[str, Any]]] = list
    labels: Sequence[str] = ()
    original_labels: Sequence[str] = ()
    positive: str | None = None

    @cached_property
    def chapter(self) -> Document:
        return self.write_chapter()
