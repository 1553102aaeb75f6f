"""Saved predictions often number their classes, while the picture of the same matrix names them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from metrics.study.evaluation import ModelEvaluation

from .candidate import CandidateSection

_RENAME = "rename"


def is_numbered(model: ModelEvaluation) -> bool:
    return all(label.split()[-1].isdecimal() for label in model.class_sizes if label.strip())


def with_classes_of(find: CandidateSection, repeat: CandidateSection) -> CandidateSection:
    """Only where each class has counts of its own, so that no name can go to the wrong one."""
    if not _can_be_renamed(find) or len(repeat.models) != 1 or is_numbered(repeat.models[0]):
        return find
    (own,), (other,) = find.models, repeat.models
    names = {mark: label for label, mark in _marks(other).items()}
    marks = list(_marks(own).values())
    if len(names) != len(marks) or set(marks) != names.keys():
        return find
    renamed = _renamed(find, [names[mark] for mark in marks])
    return renamed if renamed.models and _marks(renamed.models[0]) == _marks(other) else find


def _marks(model: ModelEvaluation) -> dict[str, tuple[float | None, ...]]:
    results = model.results
    return {
        label: (size, *(results[name, label].value for name in ("recall", "precision") if (name, label) in results))
        for label, size in model.class_sizes.items()
    }


def with_shared_classes(finds: Sequence[CandidateSection]) -> list[CandidateSection]:
    """Another model's classes get the names too, if they have the same unequal sizes in the same order."""
    named = {_sizes(find): find.parameters.typed(_RENAME) for find in finds if _RENAME in find.parameters}

    def shared(find: CandidateSection) -> CandidateSection:
        sizes = _sizes(find)
        if sizes not in named or len(set(sizes)) < len(sizes) or not _can_be_renamed(find):
            return find
        renamed = _renamed(find, named[sizes])
        return renamed if renamed.report else find

    return list(map(shared, finds))


def _can_be_renamed(find: CandidateSection) -> bool:
    return _RENAME in find.task.parameters and len(find.models) == 1 and is_numbered(find.models[0])


def _renamed(find: CandidateSection, names: Sequence[str]) -> CandidateSection:
    return replace(find, parameters=find.parameters.changed({_RENAME: names})).run()


def _sizes(find: CandidateSection) -> tuple[int, ...]:
    return tuple(size for model in find.models for size in model.class_sizes.values())
