"""What a task declares, and the report that it gives."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from inputs.text import clean
from metrics.claims import Verdict
from metrics.errors import IncompleteError, InputError
from metrics.evaluation import MatrixEvaluation
from metrics.result import Notice, Result
from metrics.words import END_ISOLATE, ISOLATE, listed, quoted
from reports.document import Document

from .job import Job
from .options import Option, Parameters


@dataclass(frozen=True)
class Preset:
    """`data` makes the text that a student would paste."""

    key: str
    name: str
    lesson: str
    parameters: Parameters
    data: Callable[[], str] | None = None
    source: str = ""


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


@dataclass(frozen=True)
class Task:
    """`parameters` describes those that have no option, for the command's help; `columns` are among them.

    `typed` parameters hold data themselves.
    """

    id: str
    navigation: str
    heading: str
    first_step: str
    paste_hint: str
    placeholder: str
    evaluate: Callable[[Job], Report]
    presets: Sequence[Preset]
    options: Sequence[Option[Any]]
    columns: Mapping[str, str]
    parameters: Mapping[str, str] = field(default_factory=dict)
    typed: Sequence[str] = ()
    takes_several_files: bool = False

    def has_data(self, job: Job) -> bool:
        return job.has_source or any(job.values(name) for name in (*self.typed, "preset"))

    def run(self, job: Job) -> Report:
        """The report, with bad settings left in `job.problems`."""
        self._apply_preset(job)
        if not self.has_data(job):
            raise IncompleteError(self.typed[0] if self.typed else "text", f"There is no data yet. {self.paste_hint}")
        for option in self.options:
            job.get(option)
        report = self.evaluate(job)
        report.notices[:0] = job.reading.notices
        return report

    def run_strictly(self, job: Job) -> Report:
        """For programs and exports, where a setting that was ignored would go unseen."""
        report = self.run(job)
        if job.problems:
            raise job.problems[0]
        return report

    def _apply_preset(self, job: Job) -> None:
        key = clean(job.value("preset"))
        if not key:
            return
        preset = next((preset for preset in self.presets if preset.key == key), None)
        if preset is None:
            raise InputError(
                "preset",
                f"No example is called {quoted(key)}. Choose {listed((each.key for each in self.presets), 12, 'or')}.",
            )
        if job.has_source or any(job.values(name) for name in self.typed):
            del job.parameters["preset"]
            return
        job.parameters.update(
            {name: list(values) for name, values in preset.parameters.items() if name not in job.parameters}
        )
        job.preset_text = preset.data() if preset.data else ""


def without_isolates(text: str) -> str:
    return text.replace(ISOLATE, "").replace(END_ISOLATE, "")


def as_json(task: Task, report: Report) -> dict[str, Any]:
    matrix = report.evaluation.matrix if report.evaluation else None
    return {
        "task": task.id,
        "n": report.n,
        "labels": matrix.labels if matrix else report.labels,
        "matrix": matrix.rows if matrix else None,
        "positive": matrix.positive if matrix else report.positive,
        "results": [*map(result_json, report.results), *report.bulk_results()],
        "notices": [{"code": notice.code, "message": without_isolates(notice.message)} for notice in report.notices],
        "threshold": float(report.slider.value) if report.slider else None,
        "claims": [{**asdict(verdict), "message": without_isolates(verdict.message)} for verdict in report.claims],
    }


def result_json(result: Result) -> dict[str, Any]:
    interval, undefined = result.interval, result.undefined
    why = f"No interval is given because {result.why_no_interval}." if result.why_no_interval else ""
    return {
        "id": result.id,
        "of": result.of,
        "name": result.name,
        "value": result.value,
        "display": result.display,
        "steps": result.steps,
        "interval": interval and {"low": interval.low, "high": interval.high, "method": interval.method},
        "p": result.p,
        "p_adjusted": result.p_adjusted,
        "undefined": undefined and without_isolates(undefined),
        "note": without_isolates(f"{result.note} {why}".strip()) or None,
    }
