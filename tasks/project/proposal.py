"""The sections that a project's files give, with an account of every file that gave none."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from inputs.files.file import File
from metrics.errors import InputError, OutOfMemoryError
from metrics.notice import Notice
from metrics.words import quoted

from ..chapter.outcome import outcome_of, section_cache
from ..chapter.plan import Entry, Plan
from ..core import options
from ..core.parameters import Parameters
from .candidate import CandidateSection
from .choosing import ON_TRAINING_SET, chosen
from .gathering import Gathered, Item, gather
from .ignore_rules import in_words
from .model_naming import with_distinct_titles
from .naming import named_tasks
from .picture_filter import TOO_MANY, Allowance, is_picture_name

INCLUDE_TRAINING = options.switch("include_training", "Keep results on the training set", "chapter")
_SET_NAMES = {"validation": "validation set", "training": "training set", "cross-validation": "cross-validation data"}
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
    finds: Sequence[CandidateSection]
    unused: Sequence[Unused]
    passed_over: Mapping[str, int]

    def plan(self) -> Plan:
        """Of the sections that are kept, for a program, which cannot be asked about the rest."""
        entries = tuple(entry_of(find) for find in self.finds if find.is_kept)
        if not entries:
            said = " ".join(notice.message for notice in self._notices())
            raise InputError("file", f"No section could be made. {said or 'Choose your results, or a chapter file.'}")
        return Plan(entries=entries, notices=tuple(self._notices()))

    def _notices(self) -> Iterator[Notice]:
        used = {find.path for find in self.finds if find.is_kept}
        left = [find for find in self.finds if not find.is_kept]
        unused = [*self.unused, *(_left_out(find) for find in left if find.path not in used or not find.why_not)]
        if unused:
            yield Notice("unused", f"These gave no section. {_each_with_its_reason(unused)}")
        if parts := [_left_out(find) for find in left if find.path in used and find.why_not and not find.is_repeat]:
            yield Notice("left_out", f"Parts of these were left out. {_each_with_its_reason(parts)}")
        for find in filter(lambda find: find.is_kept, self.finds):
            yield from (Notice(each.code, f"{quoted(find.path, 400)}: {each.message}") for each in find.lost)
        if passed := in_words(self.passed_over):
            yield Notice("passed_over", f"Passed over: {passed}.")


def _left_out(find: CandidateSection) -> Unused:
    remedy = f" Add {INCLUDE_TRAINING.name}=1 to keep them." * (find.why_not == ON_TRAINING_SET)
    return Unused(find.path, find.why_not + remedy or f"This looks like {find.evidence.what}. {find.question}")


def _each_with_its_reason(unused: Sequence[Unused]) -> str:
    names: dict[str, list[str]] = {}
    distinct = list(dict.fromkeys(unused))
    for name, reason in distinct[:_MOST_NAMED]:
        names.setdefault(reason, []).append(quoted(name, 400))
    said = " ".join(f"{', '.join(each)}: {reason}" for reason, each in names.items())
    return said + f" There are {len(distinct) - _MOST_NAMED:,} more." * (len(distinct) > _MOST_NAMED)


def entry_of(find: CandidateSection) -> Entry:
    """Without a title of its own, the chapter calls it after its model and set."""
    names = {"model": find.name, "data_name": find.evidence.context.data or _SET_NAMES.get(find.split, "")}
    parameters = find.parameters.changed({name: [text] for name, text in names.items() if text})
    return Entry(find.task.id, find.title if find.has_own_title else "", parameters=parameters, files=find.files)


def _as_a_section(find: CandidateSection) -> CandidateSection:
    """Run just as the chapter will run it, under its final names."""
    if find.report is None:
        return replace(find, title=": ".join(filter(None, (find.task.navigation, find.name))))
    outcome = outcome_of(0, entry_of(find), Parameters(), section_cache())
    if outcome.refusal:
        return replace(find, title=outcome.title, report=None, question=outcome.refusal.message)
    repeated = {notice.code for notice in outcome.notices}
    return replace(find, title=outcome.title, lost=[each for each in find.notes if each.code not in repeated])


def propose(files: Iterable[Item], *, include_training: bool = False) -> Proposal:
    *_, proposal = proposing(gather(files), include_training=include_training)
    assert isinstance(proposal, Proposal)
    return proposal


def proposing(gathered: Gathered, *, include_training: bool = False) -> Iterator[Progress | Proposal]:
    """Says which file is next, and at last gives the proposal."""
    finds: list[CandidateSection] = []
    unused: list[Unused] = []
    allowance = Allowance()
    for done, item in enumerate(sorted(gathered.items, key=_turn)):
        yield Progress(item.path, done, len(gathered.items))
        refused = allowance.refused
        with allowance.applied():
            found, reason = _tried(item)
        finds += found
        if allowance.refused > refused and reason != TOO_MANY:
            reason = f"Some of its figures were not read. {TOO_MANY}"
        if reason:
            unused.append(Unused(item.path, reason))
    finds, unused = _with_further_files(finds, unused, gathered.items)
    places = {item.path: place for place, item in enumerate(gathered.items)}
    finds.sort(key=lambda find: places[find.path])
    sections = list(map(_as_a_section, chosen(finds, include_training=include_training)))
    yield Proposal(with_distinct_titles(sections), sorted(unused), gathered.passed_over)


def _with_further_files(
    finds: list[CandidateSection], unused: list[Unused], items: Sequence[Item]
) -> tuple[list[CandidateSection], list[Unused]]:
    """A TREC run needs its qrels, which give nothing on their own."""
    finds, taken = list(finds), set()
    for place, find in enumerate(finds):
        for field in find.task.further_files if find.report is None else ():
            named = [item for item in items if field in item.path.lower() and item.path != find.path]
            # Among several, the choice is the student's.
            if len(named) == 1:
                with suppress(InputError):
                    finds[place] = replace(find, files=(*find.files, File(field, named[0].path, named[0].load()))).run()
                    taken.add(named[0].path)
    return finds, [each for each in unused if each.name not in taken]


def _turn(item: Item) -> int:
    """Only so many pictures are read, so those that are named for their results go first."""
    return 0 if named_tasks(item.path) else 2 if is_picture_name(item.path) else 1


def _tried(item: Item) -> tuple[list[CandidateSection], str]:
    """The finds, or why there are none. One bad file spoils nothing else."""
    from .finding import finds_in
    from .minimise import as_kept

    try:
        return [as_kept(find) for find in finds_in(item.path, item.load())], ""
    except InputError as refusal:
        return [], refusal.message
    except MemoryError:
        return [], OutOfMemoryError().message
    except Exception:
        logging.getLogger(__name__).exception("A reader failed on a project's file")
        return [], "Reading it failed, through no fault of yours. Try it again on its own."
