"""Puts the student's answers in place of the highlighted prompts."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from metrics.words import isolated

from ..document import Document, Figure, Paragraph, Run, Table
from ..section import Element, Prose, UnnumberedFigure, UnnumberedTable
from ..text.prose import Cite, Phrase, Ref
from .topic import PlacedSection


def without_repeats(topics: Sequence[PlacedSection]) -> Iterator[Mapping[str, str]]:
    """Each topic's answers, which also dismiss what an earlier topic on the same cases has asked."""
    asked: dict[int, set[str]] = {}
    for topic in topics:
        earlier = set() if topic.cases is None else asked.setdefault(topic.cases, set())
        yield {**dict.fromkeys(earlier, ""), **topic.answers}
        pieces = (piece for block in topic.section.blocks if isinstance(block, Prose) for piece in block.phrase)
        earlier.update(piece.text[1:-1] for piece in pieces if isinstance(piece, Run) and piece.prompt)


def answered(element: Element, entry: int | None, answers: Mapping[str, str]) -> Element | None:
    """None for a paragraph that held only prompts that were dismissed."""
    if isinstance(element, Prose):
        phrase = with_answers(element.phrase, entry, answers)
        return Prose(phrase) if phrase else None
    if isinstance(element, UnnumberedTable | UnnumberedFigure):
        return replace(element, note=with_answers(element.note, entry, answers))
    return element


def with_answers(phrase: Phrase, entry: int | None, answers: Mapping[str, str]) -> Phrase:
    pieces: list[str | Run | Cite | Ref] = []
    for piece in phrase:
        if not isinstance(piece, Run) or not piece.prompt:
            if pieces or piece != " ":
                pieces.append(piece)
            continue
        asked = piece.text[1:-1]
        slot = f"{'' if entry is None else entry}:{asked}"
        if asked not in answers:
            pieces.append(piece._replace(slot=slot))
        elif answer := " ".join(answers[asked].split()):
            pieces.append(Run(isolated(answer), slot=slot))
            # Apart from the answer, so that editing it shows what was typed.
            if piece.text.endswith(".]") and answer.rstrip("”’\"')")[-1:].isalnum():
                pieces.append(".")
        elif pieces[-1:] == [" "]:
            pieces.pop()
    return tuple(pieces)


def prompts_left(document: Document) -> int:
    paragraphs: list[Paragraph] = []
    for block in document.blocks:
        if isinstance(block, Paragraph):
            paragraphs.append(block)
        elif isinstance(block, Table | Figure):
            paragraphs += block.below
    return sum(isinstance(run, Run) and run.prompt for paragraph in paragraphs for run in paragraph.text)
