"""What a task declares, and how it is run."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from inputs.text import clean
from metrics.errors import IncompleteError, InputError
from metrics.words import listed, quoted

from .job import Job
from .options import Option, Parameters
from .report import Report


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
