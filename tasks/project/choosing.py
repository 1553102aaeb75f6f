"""Which of a project's results belong in its chapter, and in what order."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from metrics.limits import CHAPTER_FILES_BYTES, MEGABYTE, MOST_SECTIONS
from metrics.vocabulary.splits import Split

from ..chapter.models import key_of
from .candidate import CandidateSection
from .class_names import with_shared_classes
from .model_naming import with_full_names, with_model_names, with_variants_named
from .naming import is_one_name
from .repeats import without_repeats
from .yolo_runs import with_models_of_runs, with_sets_of_runs

ON_TRAINING_SET = "These are results on the training set, which say little about new cases."


def chosen(finds: Sequence[CandidateSection], *, include_training: bool) -> list[CandidateSection]:
    finds = [_unless_nameless(find, finds) for find in with_sets_of_runs(finds)]
    finds = with_full_names(with_models_of_runs(without_repeats(with_model_names(finds))))
    finds = with_shared_classes(with_variants_named(finds))
    tested = [find for find in finds if find.is_kept and find.is_on_a_set and find.split == "test"]
    finds = [replace(find, why_not=find.why_not or _other_set(find, tested, include_training)) for find in finds]
    names = list(dict.fromkeys(key_of(find.name) for find in finds))
    finds.sort(key=lambda find: (find.stage, names.index(key_of(find.name)), Split(find.split).rank))
    return _within_limits(finds)


def _unless_nameless(find: CandidateSection, finds: Sequence[CandidateSection]) -> CandidateSection:
    """Lines gathered from all over a file may not say whose they are."""
    has_others = any(other is not find and other.path == find.path and other.models for other in finds)
    if has_others and any(re.fullmatch(r"Row \d+", each.model or "") for each in find.models):
        return replace(find, why_not="Some of these printed metrics name no model, and the file has other results.")
    return find


def _other_set(find: CandidateSection, tested: Sequence[CandidateSection], include_training: bool) -> str:
    if find.split == "training" and not include_training:
        return ON_TRAINING_SET
    if find.split == "validation" and any(_is_of_same_models(find, other) for other in tested):
        return "These are results on the validation set, and the same model has results on the test set."
    return ""


def _is_of_same_models(find: CandidateSection, other: CandidateSection) -> bool:
    if find.is_of_one_model:
        return other.is_of_one_model and is_one_name(find.name, other.name)
    return bool(find.models) and {each.model for each in find.models} <= {each.model for each in other.models}


def _within_limits(finds: list[CandidateSection]) -> list[CandidateSection]:
    count, held = 0, set[bytes]()
    for place, find in enumerate(finds):
        if not find.is_kept:
            continue
        with_it = held | {file.data for file in find.files}
        if count == MOST_SECTIONS:
            finds[place] = replace(find, why_not=f"A chapter has at most {MOST_SECTIONS} sections.")
        elif sum(map(len, with_it)) > CHAPTER_FILES_BYTES:
            finds[place] = replace(find, why_not=f"A chapter’s files may have {CHAPTER_FILES_BYTES // MEGABYTE} MB.")
        else:
            count, held = count + 1, with_it
    return finds
