"""All that the tasks recognise in one of a project's files."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from inputs.files.decoding import is_picture
from inputs.files.file import File
from inputs.files.source import Source, read_file
from metrics.errors import InputError
from metrics.vocabulary.splits import split_named
from metrics.words import quoted

from ..core.evidence import Evidence, Stage
from ..core.ocr import NOT_INSTALLED, see
from ..core.parameters import Parameters
from ..core.task import AnyTask
from ..registry import TASKS
from .candidate import CandidateSection
from .minimise import without_figures
from .naming import named_tasks, split_of
from .picture_filter import TOO_MANY, may_show_results
from .saved_chapters import among_other_files, is_chapter_json

_NO_RESULTS = (
    "No results were recognised in it. If it holds some, open it on the page for them, which says what it needs."
)
_NO_MATRIX = "No confusion matrix was seen in this picture. It can be added to the chapter as a figure."


def finds_in(path: str, data: bytes) -> list[CandidateSection]:
    """It refuses a file that gives nothing, and says why."""
    file = File("file", PurePosixPath(path).name, data)
    if is_chapter_json(data):
        raise among_other_files()
    if is_picture(data) and not named_tasks(path) and not may_show_results(path, data):
        raise InputError("file", _NO_MATRIX)
    source = read_file(file)
    if source.is_picture:
        finds = _in_picture(path, file, source)
    else:
        finds = _printed(path, file, source) + (_pictured(path, file, source) if source.is_notebook else [])
        finds = finds or _by_name(path, file)
    if not finds:
        raise InputError("file", _NO_RESULTS)
    finds = [find.run() for find in _without_private_rows(finds)]
    # A script or a log is called "train" for what it does, not for the cases that it reports on.
    is_log = source.is_notebook or path.endswith(".log") or any(find.stage is Stage.TRAINING for find in finds)
    return [_with_split(find, is_named_for_it=not is_log) for find in finds]


def _printed(path: str, file: File, source: Source) -> list[CandidateSection]:
    if source.is_notebook:
        file = without_figures(file)
    return [_find(task, path, file, each) for task in TASKS.values() for each in task.find(source)]


def _pictured(path: str, file: File, source: Source) -> list[CandidateSection]:
    return [
        replace(_find(task, path, file, each), is_pictured=True)
        for task in TASKS.values()
        if task.find_in_pictures
        for each in task.find_in_pictures(source)
    ]


def _in_picture(path: str, file: File, source: Source) -> list[CandidateSection]:
    if finds := _pictured(path, file, source):
        return finds
    seen = see(file.data)
    is_worth_saying = named_tasks(path) or seen == NOT_INSTALLED or seen.refusal == TOO_MANY
    raise InputError("file", seen.refusal if is_worth_saying else _NO_MATRIX)


def _by_name(path: str, file: File) -> list[CandidateSection]:
    """A bare square of numbers could be anything, but not in a file called confusion_matrix.csv."""
    return [_find(task, path, file, Evidence(f"data for {quoted(task.navigation)}")) for task in named_tasks(path)]


def _find(task: AnyTask, path: str, file: File, recognised: Evidence) -> CandidateSection:
    return CandidateSection(task, path, recognised, Parameters(recognised.parameters), (file,))


def _without_private_rows(finds: list[CandidateSection]) -> Iterator[CandidateSection]:
    """No other task's section may carry a file that names people."""
    is_private = any(find.evidence.is_private for find in finds)
    return (find for find in finds if find.task.has_private_data or not is_private)


def _with_split(find: CandidateSection, *, is_named_for_it: bool) -> CandidateSection:
    if not find.is_on_a_set:
        return find
    from_name = split_named(find.parameters.value("sheet")) or (split_of(find.path) if is_named_for_it else "")
    return replace(find, split=find.evidence.context.split or from_name)
