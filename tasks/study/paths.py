"""What a file's name and folders say of it."""

from __future__ import annotations

import re
from pathlib import PurePosixPath

from metrics.vocabulary.file_words import PROSE, RESULTS, SET_ASIDE, has_word, is_general, words_of
from metrics.vocabulary.models import model_named
from metrics.vocabulary.splits import Split, split_named

from ..core.task import AnyTask
from ..registry import TASKS

_WRITTEN_BY_HAND = (".md", ".markdown", ".tex", ".rst", ".docx", ".odt", ".rtf")
# As in runs/detect/train2/results.csv.
_RUN_FOLDER = re.compile(r"(?i)(?:^|/)(?:runs|detect|segment|classify)/(?:train|val)\d*/[^/]*$")


def named_tasks(path: str) -> list[AnyTask]:
    """Those whose data a file of this name is said to hold."""
    stem = PurePosixPath(path).stem
    return [task for task in TASKS.values() if task.file_names and re.search(task.file_names, stem, re.IGNORECASE)]


def is_picture_name(path: str) -> bool:
    return path.lower().endswith((".png", ".jpg", ".jpeg", ".webp"))


def is_in_a_run(path: str) -> bool:
    return bool(_RUN_FOLDER.search(path))


def is_prose(path: str) -> bool:
    """Whether a person wrote it, and not a program."""
    route = PurePosixPath(path)
    suffix = route.suffix.lower()
    return suffix in _WRITTEN_BY_HAND or (suffix in (".txt", "") and has_word(route.stem, PROSE))


def is_named_for_results(path: str) -> bool:
    stem = PurePosixPath(path).stem
    return has_word(stem, RESULTS) and not has_word(stem, PROSE)


def is_set_aside(path: str) -> bool:
    """As results_old.csv and backup/results.csv are."""
    return has_word(str(PurePosixPath(path).with_suffix("")), SET_ASIDE)


def split_of(path: str) -> Split:
    """YOLO keeps its results on the validation set in a folder called train."""
    route = PurePosixPath(path)
    if named := split_named(route.stem):
        return named
    if is_in_a_run(path):
        return Split.VALIDATION
    folder = route.parent.name
    named = split_named(folder)
    # A folder such as train_cnn is called after the work, but cnn_test after the cases.
    is_only_a_set = all(map(is_general, words_of(folder))) and not folder[-1:].isdigit()
    return named if is_only_a_set or (model_named(folder) and named is not Split.TRAINING) else Split.UNKNOWN
