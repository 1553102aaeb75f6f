"""The sections that a project's files give, with an account of every file that gave none."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

from metrics.errors import BusyError, InputError, OutOfMemoryError
from metrics.notice import Notice
from metrics.words import quoted

from ..chapter.plan import Entry, Plan
from ..core import options
from ..core.evidence import Stage
from ..core.settings import DATA_NAME, ILLUSTRATIVE, MODEL, SET
from ..study.candidate import CandidateSection
from ..study.choosing import ON_TRAINING_SET, chosen
from ..study.options import RENAME_CLASS, RENAME_MODEL
from ..study.paths import is_picture_name, named_tasks
from .example import is_example
from .gathering import Gathered, Item, gather
from .ignore_rules import in_words
from .picture_filter import TOO_MANY, Allowance

if TYPE_CHECKING:
    from .siblings import Siblings

INCLUDE_TRAINING = options.switch("include_training", "Keep results on the training set", "chapter")
NAME_GUESSED = "name_guessed"
_MOST_NAMED = 100


class Unused(NamedTuple):
    name: str
    reason: str


class Progress(NamedTuple):
    reading: str
    done: int
    total: int


@dataclass(frozen=True)
class Proposal:
    candidates: Sequence[CandidateSection]
    unused: Sequence[Unused]
    passed_over: Mapping[str, int]

    def plan(self) -> Plan:
        """Of the sections that are kept, for a program, which cannot be asked about the rest."""
        entries = tuple(entry_of(each) for each in self.candidates if each.is_kept)
        if not entries:
            said = " ".join(notice.message for notice in self._notices())
            raise InputError("file", f"No section could be made. {said or 'Choose your results, or a chapter file.'}")
        return Plan(entries=entries, notices=tuple(self._notices()))

    def _notices(self) -> Iterator[Notice]:
        used = {origin.file for each in self.candidates if each.is_kept for origin in each.sources}
        left = [each for each in self.candidates if not each.is_kept]
        unused = [*self.unused, *(_left_out(each) for each in left if each.path not in used or not each.why_not)]
        if unused:
            yield Notice("unused", f"These gave no section. {_each_with_its_reason(unused)}")
        if parts := [_left_out(each) for each in left if each.path in used and each.why_not and not each.is_repeat]:
            yield Notice("left_out", f"Parts of these were left out. {_each_with_its_reason(parts)}")
        if passed := in_words(self.passed_over):
            yield Notice("passed_over", f"Passed over: {passed}.")


def _left_out(candidate: CandidateSection) -> Unused:
    if candidate.why_not == ON_TRAINING_SET:
        return Unused(candidate.path, f"{ON_TRAINING_SET} Add {INCLUDE_TRAINING.name}=1 to keep them.")
    return Unused(candidate.path, candidate.why_not or f"This looks like {candidate.what}. {candidate.question}")


def _each_with_its_reason(unused: Sequence[Unused]) -> str:
    names: dict[str, list[str]] = {}
    distinct = list(dict.fromkeys(unused))
    for name, reason in distinct[:_MOST_NAMED]:
        names.setdefault(reason, []).append(quoted(name, 400))
    said = " ".join(f"{', '.join(each)}: {reason}" for reason, each in names.items())
    return f"{said} There are {len(distinct) - _MOST_NAMED:,} more." if len(distinct) > _MOST_NAMED else said


def entry_of(candidate: CandidateSection) -> Entry:
    """It has no title, so the chapter calls it after its model and set."""
    names = {
        MODEL.name: [candidate.model],
        DATA_NAME.name: [candidate.data],
        SET.name: [candidate.split or "unknown"] if candidate.stage is Stage.RESULTS else [],
        RENAME_MODEL.name: [f"{old}={new}" for old, new in candidate.models.items()],
        RENAME_CLASS.name: [f"{old}={new}" for old, new in candidate.classes.items()],
        ILLUSTRATIVE.name: ["1"] if candidate.is_illustrative else [],
    }
    parameters = candidate.parameters.changed(
        {name: list(map(str, texts)) for name, texts in names.items() if any(texts)}
    )
    repeated = {notice.code for notice in candidate.report.notices} if candidate.report else set()
    notes = [notice for notice in candidate.notes if notice.code not in repeated]
    if candidate.is_guess:
        notes.append(Notice(NAME_GUESSED, "The model’s name is a guess, from how your files or headings differ."))
    return Entry(
        candidate.task_id, parameters=parameters, files=candidate.files, sources=candidate.sources, notes=tuple(notes)
    )


def propose(files: Iterable[Item], *, include_training: bool = False) -> Proposal:
    *_, proposal = proposing(gather(files), include_training=include_training)
    assert isinstance(proposal, Proposal)
    return proposal


def proposing(gathered: Gathered, *, include_training: bool = False) -> Iterator[Progress | Proposal]:
    """Says which file is next, and at last gives the proposal."""
    from .siblings import Siblings

    candidates: list[CandidateSection] = []
    unused: list[Unused] = []
    allowance, siblings = Allowance(), Siblings()
    for done, item in enumerate(sorted(gathered.items, key=_turn)):
        yield Progress(item.path, done, len(gathered.items))
        refused = allowance.refused
        with allowance.applied():
            found, reason = _tried(item, siblings)
        candidates += found
        if allowance.refused > refused and reason != TOO_MANY:
            reason = f"Some of its figures were not read. {TOO_MANY}"
        if reason:
            unused.append(Unused(item.path, reason))
    places = {item.path: place for place, item in enumerate(gathered.items)}
    candidates = sorted(siblings.completed(candidates), key=lambda each: places[each.path])
    used = {origin.file for each in candidates for origin in each.sources}
    unused = [each for each in unused if each.name not in used or TOO_MANY in each.reason]
    yield Proposal(chosen(candidates, include_training=include_training), sorted(unused), gathered.passed_over)


def _turn(item: Item) -> int:
    """Only so many pictures are read, so those that are named for their results go first."""
    return 0 if named_tasks(item.path) else 2 if is_picture_name(item.path) else 1


def _tried(item: Item, siblings: Siblings) -> tuple[list[CandidateSection], str]:
    """Its candidates, or why there are none. One bad file spoils nothing else."""
    from .finding import NO_RESULTS, candidates_in, source_at

    try:
        data = item.load()
        source = source_at(item.path, data)
        found = [replace(each, is_illustrative=is_example(data)).run() for each in candidates_in(item.path, source)]
        siblings.add(item.path, source, has_results=any(each.is_kept for each in found))
        return found, "" if found else NO_RESULTS
    except BusyError:
        raise
    except InputError as refusal:
        return [], refusal.message
    except MemoryError:
        return [], OutOfMemoryError().message
    except Exception:
        logging.getLogger(__name__).exception("A reader failed on a project's file")
        return [], "Reading it failed, through no fault of yours. Try it again on its own."
