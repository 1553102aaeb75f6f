"""Files that say nothing on their own, but complete another: y_true for y_pred, or a run's settings for its log."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from inputs.files.source import Source
from metrics.limits import MEGABYTE

from ..columns.paired_files import find_paired, is_half_of_a_pair
from ..core.evidence import Stage
from ..registry import TASKS
from ..study.candidate import CandidateSection
from ..study.runs import runs_of, with_runs
from ..training.siblings import epoch_lines, with_kept_epoch
from .finding import candidate_of, source_at
from .gathering import Item

_SMALL_FILE = MEGABYTE // 4


def may_pair(source: Source) -> bool:
    return not source.is_picture and not source.is_notebook and is_half_of_a_pair(source)


def epoch_lines_in(source: Source) -> str:
    return epoch_lines(source.text) if len(source.data) <= _SMALL_FILE and not source.is_notebook else ""


def paired_in(items: Sequence[Item]) -> list[CandidateSection]:
    """They have not been run yet."""
    sources = {item.path: source_at(item.path, item.load()) for item in items}
    return [candidate_of(TASKS[each.task_id], each.evidence, each.paths, each.sources) for each in find_paired(sources)]


def with_kept_epochs(candidates: Sequence[CandidateSection], lines: Mapping[str, str]) -> list[CandidateSection]:
    """`lines` are what `epoch_lines_in` gave, by path."""
    by_folder: dict[PurePosixPath, list[str]] = {}
    for path, text in lines.items():
        by_folder.setdefault(PurePosixPath(path).parent, []).append(text)

    def completed(candidate: CandidateSection) -> CandidateSection:
        if candidate.report is None or candidate.stage is not Stage.TRAINING:
            return candidate
        runs = runs_of(candidate)
        for text in by_folder.get(PurePosixPath(candidate.path).parent, ()):
            runs = with_kept_epoch(runs, text)
        return with_runs(candidate, runs)

    return list(map(completed, candidates))
