"""Evidence that takes two of a project's files: `y_true` with `y_pred`, or a TREC run with its qrels."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import PurePosixPath
from typing import NamedTuple

from inputs.files.source import Source
from inputs.readers.ranking.trec import is_qrels, is_run
from inputs.roles import ACTUAL, roles_of
from metrics.errors import InputError
from metrics.vocabulary.splits import folded, split_named

from ..core.evidence import Evidence
from ..registry import TASKS
from .finding import read_as_evidence
from .kinds import KINDS
from .lone_lists import joined, lone_list


class Paired(NamedTuple):
    """The first of `paths` is the model's own file, whose name and folders may say whose it is.

    `sources` are what the task's `keep` is to be given.
    """

    task_id: str
    paths: tuple[str, str]
    sources: tuple[Source, ...]
    evidence: Evidence


def find_paired(sources: Mapping[str, Source]) -> list[Paired]:
    """`sources` are by path: those that gave no data alone."""
    return [*_predictions(sources), *_runs(sources)]


def is_half_of_a_pair(source: Source) -> bool:
    return is_run(source) or is_qrels(source) or lone_list(source) is not None


def _predictions(sources: Mapping[str, Source]) -> Iterator[Paired]:
    lists = {path: found for path, source in sources.items() if (found := lone_list(source))}
    truths = {path: each for path, each in lists.items() if each.role == ACTUAL}
    for path, output in lists.items():
        fitting = [other for other, truth in truths.items() if len(truth) == len(output)]
        nearest = None if path in truths else _nearest(path, fitting)
        if nearest is None:
            continue
        try:
            table = joined([truths[nearest], output])
        except InputError:
            continue
        for task_id in KINDS:
            yield from (Paired(task_id, (path, nearest), (table,), each) for each in TASKS[task_id].find(table))


def _runs(sources: Mapping[str, Source]) -> Iterator[Paired]:
    runs = [path for path, source in sources.items() if is_run(source)]
    judged = [path for path, source in sources.items() if runs and is_qrels(source)]
    judged = [path for path in judged if "qrel" in path.lower()] or judged
    for path in runs:
        if nearest := _nearest(path, judged):
            both = [sources[path], replace(sources[nearest], field="qrels")]
            reading = read_as_evidence(TASKS["ranking"].read, both, {})
            yield Paired("ranking", (path, nearest), tuple(both), Evidence("a TREC run", reading=reading))


def _nearest(path: str, others: list[str]) -> str | None:
    """The one of the same set that shares the most folders with it, and then the most words. A tie gives none."""
    own = PurePosixPath(path)

    def is_possible(other: str) -> bool:
        splits = {split_named(PurePosixPath(each).stem) for each in (path, other)}
        return len(set(filter(None, splits))) < 2

    def closeness(other: str) -> tuple[int, int, int]:
        theirs = PurePosixPath(other)
        shared = len(set(own.parents) & set(theirs.parents))
        return shared, -len(theirs.parents), len(_words(own) & _words(theirs))

    ranked = sorted(filter(is_possible, others), key=closeness, reverse=True)
    is_tied = len(ranked) > 1 and closeness(ranked[0]) == closeness(ranked[1])
    return ranked[0] if ranked and not is_tied else None


def _words(path: PurePosixPath) -> set[str]:
    return {word for word in re.findall(r"[^\W_]+", folded(path.stem)) if not roles_of(word) & {ACTUAL, "predicted"}}
