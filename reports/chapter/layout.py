"""The order of a whole chapter: opening, methods, topics, working, summary, references, appendix."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from metrics.words import isolated

from ..assemble import assemble_parts
from ..document import Document, Heading
from ..document_format import DocumentFormat
from ..section import Element, Part, Prose
from .captions import told_apart
from .methods import method_paragraphs
from .prompts import answered, without_repeats
from .topic import PlacedSection
from .working import appendix, first_and_later, main_working


def chapter_document(
    topics: Sequence[PlacedSection],
    format: DocumentFormat,
    *,
    opening: Sequence[Prose],
    summary: Sequence[Prose],
    answers: Mapping[str, str],
    with_appendix: bool,
) -> Document:
    """`answers` are for the prompts of the opening, the methods and the summary."""

    def own(*elements: Element) -> list[Part]:
        return [(0, done) for each in elements if (done := answered(each, None, answers))]

    parts = own(*opening)
    if any(topic.section.methods for topic in topics):
        parts += own(Heading("Evaluation Method", 2), *method_paragraphs(topics, _numbers(topics, format)))
    caveats: list[Element] = []
    for index, (topic, its_answers) in enumerate(zip(topics, without_repeats(topics), strict=True)):
        body = [each for each in _body(topic) if each not in caveats]
        caveats += [each for each in body if isinstance(each, Prose) and each.is_caveat]
        parts += [(index, done) for each in body if (done := answered(each, topic.entry, its_answers))]
    first, later = first_and_later(topics)
    if first:
        rest = "The others are in the appendix." if with_appendix else "The others were calculated in the same way."
        parts += main_working(first, topics, rest if later else "")
    if summary:
        parts += own(Heading("Summary of Findings", 2), *summary)
    appended = list(appendix(later, topics)) if later and with_appendix else []
    distinct = told_apart([*parts, *appended], topics)
    return assemble_parts(distinct[: len(parts)], format, distinct[len(parts) :])


def _numbers(topics: Sequence[PlacedSection], format: DocumentFormat) -> dict[int, str]:
    """The methods are the first section."""
    headed = [index for index, topic in enumerate(topics) if topic.has_heading and format.numbered_sections]
    return {index: f"{format.chapter}.{number}" for number, index in enumerate(headed, 2)}


def _body(topic: PlacedSection) -> Iterator[Element]:
    if topic.has_heading:
        yield Heading(isolated(topic.title), 2, "" if topic.entry is None else f"section-{topic.entry}")
    blocks = topic.section.blocks
    has_several = sum(isinstance(block, Heading) for block in blocks) > 1
    for block in blocks:
        if not isinstance(block, Heading):
            yield block
        elif topic.keeps_subheadings and has_several:
            yield replace(block, level=3)
