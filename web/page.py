"""What the templates see of one run of a task."""

from __future__ import annotations

import contextlib
import hashlib
import json
from collections.abc import Iterator
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from inputs.counts import CountError
from inputs.store import ExpiredError, StoreError
from metrics.errors import IncompleteError, InputError, TooMuchError
from metrics.result import Notice, Result
from reports.document import Figure
from tasks.options import Option
from tasks.report import Report
from tasks.task import Preset, Task

from . import typed_rows
from .grid import Grid, grid_of_matrix, grid_of_refused, live_state
from .links import address, lasting_parameters
from .submission import Submission, source_key

MOST_TABLE_ROWS = 1000
_STATUSES = ((ExpiredError, 410), (TooMuchError, 413), (StoreError, 503))


def status_of(error: InputError) -> int:
    return next((status for kind, status in _STATUSES if isinstance(error, kind)), 422)


class Page:
    """A whole page shows every panel. A partial fills only the open ones, which keeps typing quick."""

    def __init__(
        self, task: Task, submission: Submission, *, is_partial: bool, refusal: InputError | None = None
    ) -> None:
        self.task, self.job, self.submission, self.is_partial = task, submission.job, submission, is_partial
        self.report: Report | None = None
        self.error: InputError | None = None
        try:
            self.report = task.run(self.job)
        except InputError as error:
            self.error = error
        self.errors = [each for each in (refusal, self.error, *self.job.problems) if each]
        self._open = set(" ".join(self.job.parameters.get("open", ())).split())

    @property
    def is_waiting(self) -> bool:
        return isinstance(self.error, IncompleteError)

    @property
    def status(self) -> int:
        if not self.errors or (self.is_partial and isinstance(self.errors[0], IncompleteError)):
            return 200
        return status_of(self.errors[0])

    def is_open(self, panel: str, *fields: str) -> bool:
        return panel in self._open or any(error.field in fields for error in self.errors)

    def fills(self, panel: str) -> bool:
        return not self.is_partial or panel in self._open

    def options(self, place: str) -> list[Option[Any]]:
        return [option for option in self.task.options if option.place == place]

    def fields(self, place: str) -> list[str]:
        return [option.name for option in self.options(place)]

    def typed(self, option: Option[Any]) -> str:
        """A field's text, exactly as it was typed."""
        values = self.job.parameters.get(option.name)
        return option.default_text if values is None else ", ".join(values)

    def message(self, *fields: str) -> str:
        return next((error.message for error in self.errors if error.field in fields), "")

    @cached_property
    def data_error(self) -> InputError | None:
        """A refusal that has no field of its own on the page, and so stands by the grid or the paste box."""
        own = {option.name for option in self.task.options if option.place != "hidden"} | {"claim"}
        own |= {"matrix", "model", "label", "positive"} if self.task.id == "compare" else set()
        own |= {choice.field for choice in self.job.reading.choices}
        return next((error for error in self.errors if error.field not in own), None)

    @property
    def error_is_in_grid(self) -> bool:
        typed = (*self.task.typed, "label", "rename", "positive", "skipped", "preset")
        return self.task.id == "matrix" and self.data_error is not None and self.data_error.field in typed

    @cached_property
    def link(self) -> str | None:
        return address(self.task, lasting_parameters(self.task, self.job.parameters, self.report))

    @property
    def source_key(self) -> str:
        return source_key(self.job.parameters)

    @property
    def guessed(self) -> str:
        guesses = {choice.field: list(choice.selected) for choice in self.job.reading.choices if choice.guessed}
        if self.report and self.report.slider and not self.job.value("threshold"):
            guesses["threshold"] = [self.report.slider.value]
        return urlencode(guesses, doseq=True)

    @property
    def upload(self) -> str:
        return "" if isinstance(self.error, ExpiredError) else self.job.value("upload")

    @cached_property
    def file_names(self) -> list[str]:
        with contextlib.suppress(InputError):
            return [source.name or "the pasted text" for source in self.job.sources] if self.job.token else []
        return []

    def preset_link(self, preset: Preset) -> str | None:
        """The example, under the student's own chapter settings."""
        of_presets = {name for each in self.task.presets for name in each.parameters}
        own = {*self.fields("chapter"), *self.fields("results")} - of_presets
        settings = {name: self.job.values(name) for name in own}
        return address(self.task, {"preset": [preset.key], **settings}) or address(self.task, {"preset": [preset.key]})

    @cached_property
    def preset(self) -> Preset | None:
        """The example on show, for as long as its data is unchanged."""
        counts = self.report.permanent if self.report else None
        for preset in self.task.presets:
            if counts and all(counts[name] == preset.parameters[name] for name in ("matrix", "label")):
                return preset
            if not counts and preset.key == self.job.value("preset"):
                return preset
        return None

    @cached_property
    def grid(self) -> Grid | None:
        if self.task.id != "matrix":
            return None
        if self.report and self.report.evaluation and (self.submission.action == "read" or not self.submission.grid):
            return grid_of_matrix(self.report.evaluation.matrix, list(self.report.original_labels))
        return self.submission.grid or grid_of_refused(self.job.parameters)

    @property
    def replaces_grid(self) -> bool:
        return self.task.id == "matrix" and bool(self.submission.action)

    @cached_property
    def grid_state(self) -> dict[str, object]:
        matrix = self.report.evaluation.matrix if self.report and self.report.evaluation else None
        bad_cell = self.error.cell if isinstance(self.error, CountError) and self.error.field == "matrix" else None
        return live_state(self.grid, matrix, bad_cell) if self.grid else {}

    @property
    def grid_json(self) -> str:
        return json.dumps(self.grid_state, ensure_ascii=False, separators=(",", ":"))

    @property
    def cautions(self) -> list[Notice]:
        """Notices about the results; those about the reading stand by the input."""
        return self.report.notices[len(self.job.reading.notices) :] if self.report else []

    @cached_property
    def _by_owner(self) -> dict[str | None, dict[str, Result]]:
        owners: dict[str | None, dict[str, Result]] = {}
        for result in self.report.results if self.report else ():
            owners.setdefault(result.of, {})[result.id] = result
        return owners

    @property
    def other_results(self) -> list[Result]:
        headline = self.report.headline if self.report else ()
        return [result for result in self._by_owner.get(None, {}).values() if result not in headline]

    @cached_property
    def owners(self) -> list[str]:
        """The classes, models, pairs, folds or queries that have results of their own."""
        return [owner for owner in self._by_owner if owner is not None][:MOST_TABLE_ROWS]

    @property
    def shown_owner(self) -> str:
        return self.job.value("show") if self.job.value("show") in self._by_owner else self.owners[0]

    def results_of(self, owner: str) -> list[Result]:
        return list(self._by_owner[owner].values())

    def breakdown_rows(self) -> Iterator[tuple[str, list[Result]]]:
        breakdown = self.report.breakdown if self.report else None
        for key in breakdown.keys[:MOST_TABLE_ROWS] if breakdown else ():
            yield key, [self._by_owner[key][metric_id] for metric_id in (breakdown.ids if breakdown else ())]

    def name(self, result: Result) -> str:
        return self.job.settings.terms.name(result)

    def panel_of(self, result: Result, place: str) -> str:
        """An id that stays the same while the numbers and class names change."""
        return f"{place}-{result.id}" + (
            f"-{self.owners.index(result.of)}" if place == "card" and result.of in self.owners else ""
        )

    @property
    def featured_figure(self) -> Figure | None:
        if not self.report or not self.report.featured_figure:
            return None
        figures = (block for block in self.report.chapter.blocks if isinstance(block, Figure))
        return next((figure for figure in figures if figure.key == self.report.featured_figure), None)

    def matrix_rows(self) -> list[tuple[str, str]]:
        return typed_rows.matrix_rows(self.job.parameters)

    def claim_rows(self) -> Iterator[tuple[str, str, str, str]]:
        return typed_rows.claim_rows(self.job, self.report.claims if self.report else (), self.claim_choices)

    @cached_property
    def claim_choices(self) -> dict[str, str]:
        if not self.report or not self.report.evaluation or not (self.fills("check") or self.message("claim")):
            return {}
        labels = self.report.evaluation.matrix.labels[:30]
        of_classes = [
            self._by_owner[label][metric_id] for label in labels for metric_id in ("precision", "recall", "f1")
        ]
        results = [*self.report.headline, *self.other_results, *of_classes]
        return {result.key: self.name(result) + (f": {result.of}" if result.of else "") for result in results}


def fingerprint(*things: object) -> str:
    return hashlib.blake2b(repr(things).encode(errors="replace"), digest_size=8).hexdigest()
