"""All that the tasks read in one of a project's files, cut down to what a chapter keeps."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath

from inputs.files.decoding import is_picture
from inputs.files.file import File
from inputs.files.source import Source, read_file
from metrics.errors import InputError
from metrics.notice import Notice
from metrics.words import as_plain, quoted

from ..core.evidence import Evidence
from ..core.ocr import NOT_INSTALLED, TIMED_OUT, see
from ..core.parameters import Parameters
from ..core.reading import read_with
from ..core.task import AnyTask
from ..registry import TASKS
from ..study.candidate import CandidateSection
from ..study.paths import named_tasks
from .picture_filter import TOO_MANY, may_show_results
from .saved_chapters import among_other_files, is_chapter_json

NO_RESULTS = (
    "No results were recognised in it. If it holds some, open it on the page for them, which says what it needs."
)
_NO_MATRIX = "No confusion matrix was seen in this picture. It can be added to the chapter as a figure."
# These say that a file holds more results, which are evidence of their own.
_OF_THE_REST = ("several_matrices", "several_in_picture", "one_run", "other_tables")
_QUOTATION = re.compile(r"“([^”]*?)…?”")


def source_at(path: str, data: bytes) -> Source:
    if is_chapter_json(data):
        raise among_other_files()
    if is_picture(data) and not named_tasks(path) and not may_show_results(path, data):
        raise InputError("file", _NO_MATRIX)
    return read_file(File("file", PurePosixPath(path).name, data))


def candidates_in(path: str, source: Source) -> list[CandidateSection]:
    """They have not been run yet. A picture that gives none is refused, with the reason."""
    pictured = [
        replace(candidate_of(task, each, {path: source}), is_pictured=True)
        for task in TASKS.values()
        if task.find_in_pictures and (source.is_picture or source.is_notebook)
        for each in task.find_in_pictures(source)
    ]
    if source.is_picture and not pictured:
        seen = see(bytes(source.data))
        is_worth_saying = named_tasks(path) or seen in (NOT_INSTALLED, TIMED_OUT) or seen.refusal == TOO_MANY
        raise InputError("file", seen.refusal if is_worth_saying else _NO_MATRIX)
    if source.is_picture:
        return pictured
    found = [(task, each) for task in TASKS.values() for each in task.find(source)]
    if all(each.doubt for _, each in found) and not pictured:
        found = [*_by_name(path, source), *found]
    return [*(candidate_of(task, each, {path: source}) for task, each in found), *pictured]


def _by_name(path: str, source: Source) -> Iterator[tuple[AnyTask, Evidence]]:
    """A bare square of numbers could be anything, but not in a file called confusion_matrix.csv."""
    for task in named_tasks(path):
        reading = read_with(partial(task.read, [source], Parameters()))
        if task.arrange and reading.data is not None:
            reading = read_with(partial(task.arrange, reading.data, Parameters()), reading)
        yield task, Evidence(f"data for {quoted(task.navigation)}", reading=reading)


def candidate_of(task: AnyTask, evidence: Evidence, sources: dict[str, Source]) -> CandidateSection:
    """`sources` are by path. The first is where the evidence stands."""
    picked, reading = Parameters(evidence.parameters), evidence.reading
    first, *others = sources
    origins = (replace(evidence.origin, file=first), *(replace(evidence.origin, file=path) for path in others))
    candidate = CandidateSection(
        task.id, evidence.what, origins, evidence.context, picked, is_cases=evidence.is_cases, why_not=evidence.doubt
    )
    if reading is None:
        return replace(candidate, question=f"It is large, so open it on the {quoted(task.navigation)} page to use it.")
    if reading.refusal:
        return replace(candidate, question=reading.refusal.message)
    assert task.keep
    kept = task.keep(reading, list(sources.values()), picked)
    candidate = replace(candidate, parameters=Parameters(kept.parameters), files=kept.files, said=reading.summary)
    return replace(candidate, notes=tuple(_notes_to_keep(reading.notices, candidate)))


def _notes_to_keep(notices: Sequence[Notice], candidate: CandidateSection) -> Iterator[Notice]:
    """One that quotes what was not read loses its quotations, which could be anyone's name or a key."""
    given = candidate.parameters
    texts = [text for name in given.names for text in given.typed(name)]
    kept = "\n".join([candidate.path, candidate.sources[0].quote, *texts])
    kept += "".join(file.data[:100_000].decode(errors="replace") for file in candidate.files)
    for notice in notices:
        if notice.code not in _OF_THE_REST:
            message = _QUOTATION.sub(lambda found: found[0] if as_plain(found[1]) in kept else "“…”", notice.message)
            yield Notice(notice.code, message)
