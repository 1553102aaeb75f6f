"""The glossary, from the metric declarations. Each formula is taken from a result of the presets."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from metrics.ranking import Query
from metrics.result import CATALOGUE, Metric, Result
from metrics.rounding import Scale
from metrics.working import Working
from reports.document import Line
from tasks import TASKS
from tasks.job import Job
from tasks.report import Report

# Without these, some metrics would have no result to take a formula from.
_EVERY_METRIC = {"ordered": ["1"], "prevalence": ["0.1"]}


@dataclass(frozen=True)
class Form:
    metric: Metric[Any]
    working: Working

    @property
    def lines(self) -> list[Line]:
        return [Line(chain.name, chain.forms[:1]) for chain in (self.working.main, *self.working.parts)]


@dataclass(frozen=True)
class Entry:
    """A metric has a second form where more than two classes need one."""

    task: str
    forms: list[Form]

    @property
    def metric(self) -> Metric[Any]:
        return self.forms[0].metric

    @property
    def range(self) -> str:
        return _range(self.metric.scale)


@cache
def example(task: str, preset: str) -> Report:
    return TASKS[task].run(Job({"preset": [preset], **_EVERY_METRIC}))


def _examples() -> Iterator[tuple[str, Result]]:
    for task in TASKS.values():
        for preset in task.presets:
            for result in example(task.id, preset.key).results:
                is_mean = result.data is None or (isinstance(result.data, Query) and result.data.index is None)
                if result.exact is not None and not is_mean:
                    yield task.id, result


@cache
def glossary() -> dict[str, Entry]:
    first: dict[object, tuple[str, Result]] = {}
    for task, result in _examples():
        first.setdefault(result.metric.formula, (task, result))
    entries: dict[str, Entry] = {}
    for metric in CATALOGUE:
        task, result = first[metric.formula]
        entries.setdefault(metric.id, Entry(task, [])).forms.append(Form(metric, result.workings[0]))
    return entries


def _range(scale: Scale) -> str:
    low, high = (f"{bound:g}".replace("-", "−") for bound in (scale.low, scale.high))
    span = {
        (True, True): f"{low} to {high}",
        (True, False): f"{low} upwards",
        (False, True): f"Up to {high}",
        (False, False): "Any number",
    }
    direction = {True: "; higher is better", False: "; lower is better", None: ""}
    return span[math.isfinite(scale.low), math.isfinite(scale.high)] + direction[scale.higher_is_better]
