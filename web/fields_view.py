"""What the field macros see of a page's options."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from metrics.errors import InputError
from tasks.core.options import Option
from tasks.core.parameters import Parameters
from tasks.core.settings import METRICS, USUAL_METRICS

from .glossary import glossary

MOST_METRIC_ROWS = 60


class FieldsView:
    def __init__(self, declared: Sequence[Option[Any]], given: Parameters, errors: Sequence[InputError]) -> None:
        self.declared = declared
        self.given = given
        self.errors = errors

    def options(self, place: str) -> list[Option[Any]]:
        return [option for option in self.declared if option.place == place]

    def fields(self, place: str) -> list[str]:
        return [option.name for option in self.options(place)]

    def typed(self, option: Option[Any]) -> str:
        """A field's text, exactly as it was typed."""
        return ", ".join(self.given.typed(option.name)) if option.name in self.given else option.default_text

    @cached_property
    def metric_rows(self) -> list[str]:
        """The metrics that the student chose, and an empty row for one more."""
        own = [each for each in self.given.get(METRICS) if each != USUAL_METRICS]
        return [*own[:MOST_METRIC_ROWS], ""]

    @property
    def keeps_usual_metrics(self) -> bool:
        return USUAL_METRICS in self.given.get(METRICS)

    @staticmethod
    def glossary_name(metric_id: str) -> str:
        """For a chosen metric that has no result just now."""
        entry = glossary().get(metric_id)
        return entry.metric.name if entry else metric_id

    def message(self, *fields: str) -> str:
        return next((error.message for error in self.errors if error.field in fields), "")
