"""A program gives either one chapter file or a project's own files, and gets a plan from each."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import PurePosixPath

from inputs.files.archive import Archive
from inputs.files.file import File
from inputs.text import clean
from metrics.errors import InputError
from metrics.words import quoted

from ..chapter.plan import Plan
from ..chapter.saved import INDEX, open_chapter, parsed, plan_of
from ..core.parameters import Parameters
from .gathering import Item, is_archive
from .ignore_rules import passed_over_as
from .proposal import INCLUDE_TRAINING, Proposal, outcome, proposing
from .saved_chapters import chapter_index, is_chapter_json


def plan_from(items: Sequence[Item], given: Parameters) -> Plan:
    """Of `given`, only the choice about training sets is read here."""
    if not items:
        raise InputError("file", "No file was given. Choose a chapter file, or your notebooks, logs and results.")
    include_training = given.get(INCLUDE_TRAINING)
    if len(items) > 1:
        return _unpacked_chapter(items) or outcome(proposing(items, Proposal.plan, include_training=include_training))
    file = File("file", items[0].path, items[0].load())
    if _is_chapter_file(file):
        return open_chapter([file])
    return outcome(proposing([Item.of(file)], Proposal.plan, include_training=include_training))


def _is_chapter_file(file: File) -> bool:
    if is_archive(file.name, file.data):
        return bool(chapter_index(Archive(file.data, f"The file {quoted(clean(file.name))}").paths))
    return PurePosixPath(file.name).name == INDEX or is_chapter_json(file.data)


def _unpacked_chapter(items: Sequence[Item]) -> Plan | None:
    """chapter.json with just the files that it names, in its folder or loose."""
    index = chapter_index([item.path for item in items])
    by_path = {item.path.removeprefix(index.removesuffix(INDEX)): item for item in items}
    if not index or not is_chapter_json(data := by_path[INDEX].load()):
        return None
    left = {path for path in by_path if passed_over_as(path) != "system"} - {INDEX}

    def file_at(path: str) -> bytes:
        found = path if path in by_path else PurePosixPath(path).name
        if found not in by_path:
            raise InputError("file", f"The chapter names {quoted(clean(path))}, which is not with it.")
        left.discard(found)
        return by_path[found].load()

    try:
        plan = plan_of(parsed(data), file_at)
    except InputError:
        return None
    return None if left else plan
