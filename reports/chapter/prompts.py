"""Puts the student's answers in place of the highlighted prompts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from metrics.words import as_plain, isolated

from ..document import Document, Figure, Paragraph, Run, Table
from ..revising.blocks import CHAPTER, Placed, scope_of, slot_of
from ..revising.live import BREAK
from ..revising.revision import Revision
from ..revising.work import Work
from ..section import Prose, UnnumberedFigure, UnnumberedTable
from ..text.prose import Cite, Phrase, Ref


def prompts_in(blocks: Iterable[Placed]) -> Iterator[Run]:
    for block in blocks:
        phrase: Phrase = ()
        if isinstance(block.element, Prose):
            phrase = block.element.phrase
        elif isinstance(block.element, UnnumberedTable | UnnumberedFigure):
            phrase = block.element.note
        yield from (piece for piece in phrase if isinstance(piece, Run) and piece.prompt)


def question_of(prompt: Run) -> str:
    return as_plain(prompt.text[1:-1])


def answers_by_key(work: Work, prompts: Sequence[Run]) -> dict[str, Revision]:
    """The answers that a file gives by their prompts' words. One whose prompt is not asked now keeps a key too."""
    by_scope = {each.key: answers for each, answers in zip(work.sections, work.answers_of_sections, strict=True)}
    slots = {
        (scope if (scope := scope_of(each.slot)) in by_scope else CHAPTER, question_of(each)): each.slot
        for each in prompts
    }
    revisions = {}
    for scope, answers in {**by_scope, CHAPTER: work.answers}.items():
        facts = work.facts_of(scope)
        for words, answer in answers.items():
            question = as_plain(words)
            slot = slots.get((scope, question)) or slot_of(scope, question, facts)
            text = (answer,) if answer else ()
            revisions[slot] = Revision(text, not answer, label=question, is_of_example=facts.is_illustrative)
    return revisions


def repeated_slots(prompts: Iterable[Run], cases_of: Mapping[str, int]) -> set[str]:
    """Those that an earlier section on the same cases has asked. `cases_of` goes by the sections' keys."""
    first: dict[tuple[int, str], str] = {}
    repeated = set()
    for prompt in prompts:
        scope, _, asked = prompt.slot.partition("/")
        if scope in cases_of and first.setdefault((cases_of[scope], asked), scope) != scope:
            repeated.add(prompt.slot)
    return repeated


def with_answers(phrase: Phrase, answers: Mapping[str, Revision]) -> Phrase:
    """A dismissed prompt takes the space before it along."""
    pieces: list[str | Run | Cite | Ref] = []
    for piece in phrase:
        answer = answers.get(piece.slot) if isinstance(piece, Run) and piece.slot else None
        if answer is None or not isinstance(piece, Run):
            pieces.append(piece)
        elif not answer.is_removed:
            pieces += _answer_to(piece, answer.plain) or [piece]
        elif pieces and isinstance(pieces[-1], str) and pieces[-1].endswith(" "):
            pieces[-1] = pieces[-1][:-1]
    return tuple(filter(None, pieces))


def _answer_to(prompt: Run, answer: str) -> list[str | Run]:
    paragraphs = [" ".join(line.split()) for line in answer.splitlines() if line.strip()]
    pieces = [each for text in paragraphs for each in (BREAK, Run(isolated(text), slot=prompt.slot))]
    # Apart from the answer, so that editing it shows what was typed.
    lacks_stop = prompt.text.endswith(".]") and answer.strip().rstrip("”’\"')")[-1:].isalnum()
    return [*pieces[1:], "."] if lacks_stop else [*pieces[1:]]


def prompts_left(document: Document) -> int:
    paragraphs: list[Paragraph] = []
    for block in document.blocks:
        if isinstance(block, Paragraph):
            paragraphs.append(block)
        elif isinstance(block, Table | Figure):
            paragraphs += block.below
    runs = (run for paragraph in paragraphs for run in paragraph.text if isinstance(run, Run))
    return sum(run.prompt and bool(run.slot) for run in runs)
