"""Files that say nothing on their own, but complete another: y_true for y_pred, or a run's settings for its log."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import PurePosixPath

from inputs.files.source import Source
from metrics.limits import FILE_BYTES, MEGABYTE

from ..columns.paired_files import find_paired
from ..core.evidence import Stage
from ..registry import TASKS
from ..study.candidate import CandidateSection
from ..study.runs import runs_of, with_runs
from ..training.siblings import with_kept_epoch
from .finding import candidate_of

_SMALL_FILE = MEGABYTE // 4


class Siblings:
    """What is held of the files that have been read, which is never more than one file's worth."""

    def __init__(self) -> None:
        self._without_results: dict[str, Source] = {}
        self._texts: dict[PurePosixPath, list[str]] = {}
        self._held = 0

    def add(self, path: str, source: Source, *, has_results: bool) -> None:
        size = len(source.data)
        if source.is_picture or source.is_notebook or self._held + size > FILE_BYTES:
            return
        if size <= _SMALL_FILE:
            self._texts.setdefault(PurePosixPath(path).parent, []).append(source.text)
        if not has_results:
            self._without_results[path] = source
            self._held += size

    def completed(self, candidates: Sequence[CandidateSection]) -> list[CandidateSection]:
        paired = [
            candidate_of(TASKS[each.task_id], each.evidence, each.paths, each.sources).run()
            for each in find_paired(self._without_results)
        ]
        taken = {origin.file for each in paired for origin in each.sources}
        return [*(self._with_kept_epoch(each) for each in candidates if each.path not in taken), *paired]

    def _with_kept_epoch(self, candidate: CandidateSection) -> CandidateSection:
        if candidate.stage is not Stage.TRAINING or candidate.report is None:
            return candidate
        runs = runs_of(candidate)
        for text in self._texts.get(PurePosixPath(candidate.path).parent, ()):
            runs = with_kept_epoch(runs, text)
        return with_runs(candidate, runs)
