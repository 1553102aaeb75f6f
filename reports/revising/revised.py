"""A chapter with the student's changes made, and an account of each: printed, set aside, or in need of a review."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from metrics.notice import Notice
from metrics.words import as_plain, counted

from ..assemble import assemble_parts, with_leads
from ..chapter.prompts import answers_by_key, prompts_in, repeated_slots, with_answers
from ..document import Block, Document, Heading, Run
from ..document_format import DocumentFormat
from ..section import Element, Numbered, Prose, UnnumberedEquation, UnnumberedFigure, UnnumberedTable
from ..text.prose import Phrase, Ref
from .blocks import NOTE, Placed, arranged, is_own, keyed, scope_of
from .live import BREAK, LiveText, OurText, is_stale, stale
from .mentions import without_mentions
from .revision import Revision
from .sentences import text_of
from .work import Work


class Shown(NamedTuple):
    """What the student can revise as one: its key, its kind, and the blocks of the document that it became."""

    key: str
    kind: str
    blocks: list[Block]


class Revised:
    """`cases_of` has a number for each section's key. Sections that share one are put each prompt only once."""

    def __init__(
        self, blocks: Sequence[Placed], work: Work, format: DocumentFormat, cases_of: Mapping[str, int]
    ) -> None:
        self.work = work
        ours = list(keyed(blocks, work.facts_of))
        prompts = list(prompts_in(ours))
        self.revisions = answers_by_key(work, prompts) | dict(work.revisions)
        self._in_force = {key: each for key, each in self.revisions.items() if self._holds(key, each)}
        self._answers = dict.fromkeys(repeated_slots(prompts, cases_of), Revision(is_removed=True)) | self._in_force
        self.placed = {block.key: block for block in ours if block.key}
        order = [block for block in arranged(ours, work.moves) if not self._is_removed(block)]
        leads = with_leads([block.element for block in order])
        order = [block._replace(element=element) for block, element in zip(order, leads, strict=True)]
        self.placed |= {block.key: block for block in order if block.key}
        self.live = self._live_text(order, prompts)
        # The student's texts that are in the document, with their live pieces filled in.
        self.filled: dict[str, Phrase] = {}
        self._answered: set[str] = set()
        self._parts = [block._replace(element=element) for block in order for element in self._elements(block)]
        self._parts.sort(key=lambda block: block.is_appended)
        main = [(block.section, block.element) for block in self._parts if not block.is_appended]
        appendix = [(block.section, block.element) for block in self._parts if block.is_appended]
        self.document: Document = assemble_parts(main, format, appendix)

    def _holds(self, key: str, revision: Revision) -> bool:
        return not revision.is_of_example or self.work.facts_of(scope_of(key)).is_illustrative

    def _is_removed(self, block: Placed) -> bool:
        revision = self._in_force.get(block.key) if block.key else None
        return revision.is_removed if revision else is_own(block.key)

    def _live_text(self, order: Sequence[Placed], prompts: Sequence[Run]) -> LiveText:
        texts = {
            key: OurText(block.section, phrase, self.work.facts_of(block.scope))
            for block in self.placed.values()
            for key, phrase in _texts_of(block)
        }
        targets = {
            block.key: block.element.ref._replace(section=block.section)
            for block in order
            if isinstance(block.element, Numbered)
        }
        keys_of_refs = {
            (block.section, block.element.ref): key
            for key, block in self.placed.items()
            if isinstance(block.element, Numbered)
        }
        by_slot = {each.slot: each for each in prompts}
        return LiveText(texts, targets, keys_of_refs, by_slot, self.work.facts_of, self.work.whole)

    def _elements(self, block: Placed) -> Iterator[Element]:
        element, key = block.element, block.key
        if not key:
            yield element
        elif isinstance(element, Prose):
            yield from map(Prose, _paragraphs(self._text(key)))
        elif isinstance(element, Heading):
            yield replace(element, text=_as_title(self._text(key)) or element.text)
        elif isinstance(element, UnnumberedEquation):
            yield replace(element, lead=_one_paragraph(self._text(key)) or element.lead)
        else:
            title = _as_title(self._text(key)) or element.title
            yield replace(element, title=title, note=_one_paragraph(self._text(key + NOTE)))

    def _text(self, key: str) -> Phrase:
        if not self._answers:
            return self.live.ours[key].phrase
        revision = self._in_force.get(key, Revision())
        if revision.is_removed:
            return ()
        if revision.plain.strip():
            phrase = self.filled[key] = self.live.filled(key, revision.text)
        else:
            phrase = self._without_removed(self.live.ours[key])
        self._answered.update(piece.slot for piece in phrase if isinstance(piece, Run))
        return with_answers(phrase, self._answers)

    def _without_removed(self, ours: OurText) -> Phrase:
        if len(self.live.targets) == len(self.live.keys_of_refs):
            return ours.phrase

        def is_gone(piece: object) -> bool:
            return isinstance(piece, Ref) and self.live.keys_of_refs.get((ours.section, piece)) not in self.live.targets

        pieces = without_mentions(ours.phrase, lambda piece: isinstance(piece, Ref), is_gone)
        return tuple(
            stale(f"a removed {each.kind}") if isinstance(each, Ref) and is_gone(each) else each for each in pieces
        )

    @cached_property
    def shown(self) -> list[Shown]:
        """The whole document, in order. What cannot be revised has no key."""
        shown: list[Shown] = []
        for block, made_from in zip(self.document.blocks, self.document.made_from, strict=True):
            part = None if made_from is None else self._parts[made_from]
            key = part.key if part else ""
            if not shown or not key or shown[-1].key != key:
                shown.append(Shown(key, kind_of(part.element) if part else "", []))
            shown[-1].blocks.append(block)
        return shown

    @cached_property
    def to_review(self) -> list[str]:
        """The student's texts whose subject has changed, or that hold something out of date."""
        return [
            key
            for key, phrase in self.filled.items()
            if any(map(is_stale, phrase)) or self.live.ours[key].has_changed_since(self._in_force[key].seen)
        ]

    @cached_property
    def removed(self) -> dict[str, Revision]:
        """The blocks and prompts that the student took out, and can bring back."""
        known = self.live.ours.keys() | self.live.prompts.keys()
        return {key: each for key, each in self._in_force.items() if each.is_removed and key in known}

    @cached_property
    def unplaced(self) -> dict[str, Revision]:
        """All else that the student wrote and that is not in the document."""
        answered = self._answered & self._in_force.keys()
        accounted_for = self.filled.keys() | answered | self.removed.keys()
        return {key: each for key, each in self.revisions.items() if each.plain.strip() and key not in accounted_for}

    @property
    def notices(self) -> list[Notice]:
        notices = []
        if self.to_review:
            texts = counted(len(self.to_review), "text")
            notices.append(Notice("review", f"The results have changed under {texts} of yours. Review the wording."))
        if self.unplaced:
            texts = counted(len(self.unplaced), "text")
            message = f"The document leaves out {texts} of yours, which the chapter’s page lists for reuse."
            notices.append(Notice("unplaced", message))
        return notices


def kind_of(element: Element) -> str:
    if isinstance(element, Prose):
        return "paragraph"
    return "heading" if isinstance(element, Heading) else element.ref.kind


def _texts_of(block: Placed) -> Iterator[tuple[str, Phrase]]:
    match block.element:
        case Prose(phrase=phrase) | UnnumberedEquation(lead=phrase):
            yield block.key, phrase
        case Heading(text=text):
            yield block.key, (text,)
        case UnnumberedTable(title=title, note=note) | UnnumberedFigure(title=title, note=note):
            yield block.key, (title,)
            yield block.key + NOTE, note


def _paragraphs(phrase: Phrase) -> Iterator[Phrase]:
    """Without spaces at their ends, and none that is blank."""
    start = 0
    for end in [*(index for index, piece in enumerate(phrase) if piece == BREAK), len(phrase)]:
        pieces = list(phrase[start:end])
        start = end + 1
        while pieces and isinstance(pieces[0], str) and not as_plain(pieces[0]).strip():
            del pieces[0]
        if pieces and type(pieces[0]) is str:
            pieces[0] = pieces[0].lstrip()
        if pieces and type(pieces[-1]) is str:
            pieces[-1] = pieces[-1].rstrip()
        if pieces:
            yield tuple(filter(None, pieces))


def _one_paragraph(phrase: Phrase) -> Phrase:
    return tuple(piece for paragraph in _paragraphs(phrase) for piece in (" ", *paragraph))[1:]


def _as_title(phrase: Phrase) -> str:
    return "".join(map(text_of, _one_paragraph(phrase)))
