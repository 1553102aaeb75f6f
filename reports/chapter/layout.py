"""The order of a whole chapter: opening, methods, topics, working, summary, references, appendices."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from metrics.words import isolated

from ..document import Heading
from ..document_format import DocumentFormat
from ..revising.blocks import CHAPTER, Placed, as_key
from ..revising.revised import Revised
from ..revising.sources import sources_appendix
from ..revising.work import Work
from ..section import Element, Prose
from .captions import told_apart
from .methods import method_paragraphs
from .placed_section import PlacedSection
from .working import appendix, first_and_later, main_working


def lay_out(
    topics: Sequence[PlacedSection],
    format: DocumentFormat,
    *,
    opening: Sequence[Prose],
    summary: Sequence[Prose],
    work: Work,
    with_appendix: bool,
) -> Revised:
    """`with_appendix` is for the working of later sections."""
    scopes = [_scope(topic, work) for topic in topics]
    numbers = _numbers(topics, format)

    def placed(parts: Iterable[tuple[int | None, Element]], *, is_appended: bool = False) -> list[Placed]:
        """A part without an index is the chapter's own."""
        return [
            Placed(CHAPTER if index is None else scopes[index], index or 0, each, is_appended) for index, each in parts
        ]

    def own(*elements: Element, is_appended: bool = False) -> list[Placed]:
        return placed(((None, each) for each in elements), is_appended=is_appended)

    blocks = own(*opening)
    if any(topic.section.methods for topic in topics):
        methods = method_paragraphs(topics, numbers)
        blocks += own(Heading("Evaluation Method", 2, key="methods"), *methods)
    blocks += placed(_bodies(topics, appended=False))
    first, later = first_and_later(topics)
    if first:
        rest = "The others are in the appendix." if with_appendix else "The others were calculated in the same way."
        blocks += placed(main_working(first, topics, rest if later else ""))
    if summary:
        blocks += own(Heading("Summary of Findings", 2, key="summary"), *summary)
    if others := placed(_bodies(topics, appended=True), is_appended=True):
        blocks += [*own(Heading("Appendix: Results of the Other Models", 1, key="others"), is_appended=True), *others]
    if later and with_appendix:
        blocks += placed(appendix(later, topics), is_appended=True)
    if work.lists_sources:
        blocks += own(*sources_appendix(work.sections), is_appended=True)
    cases_of = {scope: topic.cases for scope, topic in zip(scopes, topics, strict=True) if topic.cases is not None}
    return Revised(told_apart(blocks, topics, numbers), work, format, cases_of)


def _scope(topic: PlacedSection, work: Work) -> str:
    return as_key(topic.key or "comparison") if topic.entry is None else work.sections[topic.entry].key


def _numbers(topics: Sequence[PlacedSection], format: DocumentFormat) -> dict[int, str]:
    """The methods are the first section."""
    headed = [index for index, topic in enumerate(topics) if topic.has_heading and not topic.is_appended]
    return {index: f"{format.chapter}.{number}" for number, index in enumerate(headed, 2) if format.numbered_sections}


def _bodies(topics: Sequence[PlacedSection], *, appended: bool) -> Iterator[tuple[int, Element]]:
    caveats: list[Element] = []
    for index, topic in enumerate(topics):
        if topic.is_appended == appended:
            body = [each for each in _body(topic) if each not in caveats]
            caveats += [each for each in body if isinstance(each, Prose) and each.is_caveat]
            yield from ((index, each) for each in body)


def _body(topic: PlacedSection) -> Iterator[Element]:
    if topic.has_heading:
        yield Heading(isolated(topic.title), 2, "" if topic.entry is None else f"section-{topic.entry}", "title")
    blocks = topic.section.blocks
    has_several = sum(isinstance(block, Heading) for block in blocks) > 1
    for block in blocks:
        if not isinstance(block, Heading):
            yield block
        elif topic.keeps_subheadings and has_several:
            yield replace(block, level=3)
