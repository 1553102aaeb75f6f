"""One thing that a task recognised in one file, and what came of running it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from inputs.files.file import File
from metrics.notice import Notice
from metrics.study.evaluation import ModelEvaluation

from ..core.evidence import Evidence, Stage
from ..core.parameters import Parameters
from ..core.pipeline import attempt
from ..core.report import Report
from ..core.request import Request
from ..core.task import AnyTask

# These say that a file holds more results, which are finds of their own.
_OF_THE_REST = ("several_matrices", "several_in_picture", "one_run")


@dataclass(frozen=True, eq=False)
class CandidateSection:
    """It has a `report`, or else a `question`. With `why_not` it is offered, but not kept.

    `model` is a name that surely is a model's, and `nickname` what else its file is called. `lost` are the
    notes on its source that the section cannot give again, because it keeps only counts.
    """

    task: AnyTask
    path: str
    evidence: Evidence
    parameters: Parameters = field(default_factory=Parameters)
    files: tuple[File, ...] = ()
    is_pictured: bool = False
    model: str = ""
    nickname: str = ""
    split: str = ""
    report: Report | None = None
    title: str = ""
    has_own_title: bool = False
    question: str = ""
    why_not: str = ""
    is_repeat: bool = False
    lost: Sequence[Notice] = ()

    def run(self) -> CandidateSection:
        tried = attempt(Request(self.task.id, self.parameters, self.files))
        refusal = tried.reading.refusal
        return replace(self, report=tried.report, question=refusal.message if refusal else "")

    @property
    def name(self) -> str:
        return self.model or self.nickname

    @property
    def notes(self) -> list[Notice]:
        """What its reader assumed."""
        return [each for each in self.report.reading.notices if each.code not in _OF_THE_REST] if self.report else []

    @property
    def is_kept(self) -> bool:
        return self.report is not None and not self.why_not

    @property
    def models(self) -> Sequence[ModelEvaluation]:
        return [each for each in self.report.analysis.evaluated if each.kind] if self.report else []

    @property
    def stage(self) -> Stage:
        """A table of one model's results is no comparison, and a file with several models is one."""
        if self.task.stage in (Stage.RESULTS, Stage.COMPARISON) and self.models:
            names = {each.model or each.data for each in self.models}
            return Stage.COMPARISON if len(names) > 1 else Stage.RESULTS
        return self.task.stage

    @property
    def is_of_one_model(self) -> bool:
        return self.stage in (Stage.TRAINING, Stage.RESULTS)

    @property
    def is_on_a_set(self) -> bool:
        return self.stage in (Stage.RESULTS, Stage.COMPARISON)
