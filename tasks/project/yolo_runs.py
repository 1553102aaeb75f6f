"""Which set and model a matrix in one of YOLO's folders is of, where the folder's own name does not settle it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from ..core.evidence import Stage
from .candidate import CandidateSection
from .naming import is_in_a_run


def with_sets_of_runs(finds: Sequence[CandidateSection]) -> list[CandidateSection]:
    """Training draws its matrix on the validation set. A later run with other objects was given another set."""
    trained = _logs_by_folder(finds)
    matrices = [
        find for find in finds if PurePosixPath(find.path).name.startswith("confusion_matrix") and find.is_pictured
    ]
    of_training = [find for find in matrices if PurePosixPath(find.path).parent in trained]
    sizes = {model.n for find in of_training for model in find.models}

    tested = {
        PurePosixPath(find.path).parent
        for find in matrices
        if is_in_a_run(find.path) and sizes and any(model.n not in sizes for model in find.models)
    }

    def placed(find: CandidateSection) -> CandidateSection:
        if find in of_training:
            return replace(find, split=find.evidence.context.split or "validation")
        return replace(find, split="test") if find in matrices and PurePosixPath(find.path).parent in tested else find

    return list(map(placed, finds))


def with_models_of_runs(finds: Sequence[CandidateSection]) -> list[CandidateSection]:
    """A run's files are of the model that its log is of. With only one trained, so are the runs that test it."""
    logs = _logs_by_folder(finds)

    def named(find: CandidateSection) -> CandidateSection:
        folder = PurePosixPath(find.path).parent
        beside = [log for trained, log in logs.items() if trained.parent == folder.parent]
        is_only = len(beside) == 1 and is_in_a_run(find.path) and is_in_a_run(beside[0].path)
        if is_only and find.is_of_one_model:
            return replace(find, model=find.model or beside[0].model, nickname="")
        is_namesake = folder in logs and sum(log.model == logs[folder].model for log in beside) == 1
        return replace(find, model=find.model or logs[folder].model) if is_namesake and find.is_of_one_model else find

    return list(map(named, finds))


def _logs_by_folder(finds: Sequence[CandidateSection]) -> dict[PurePosixPath, CandidateSection]:
    logs = {PurePosixPath(find.path): find for find in finds if find.stage is Stage.TRAINING}
    return {path.parent: find for path, find in logs.items() if path.name == "results.csv"}
