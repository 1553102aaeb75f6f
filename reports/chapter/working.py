"""The working of a whole chapter: each metric in full once, and the rest apart."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from metrics.words import isolated

from ..document import Heading
from ..section import Element, Prose, UnnumberedEquation
from .placed_section import PlacedSection

ByTopic = dict[int, list[Element]]
# With the index of its topic, or None for the chapter's own.
Part = tuple[int | None, Element]


def first_and_later(topics: Sequence[PlacedSection]) -> tuple[ByTopic, ByTopic]:
    """The working of metrics that no earlier topic worked, and the rest. A working table goes with its first part."""
    first: ByTopic = {}
    later: ByTopic = {}
    shown: set[str] = set()
    for index, topic in sorted(enumerate(topics), key=lambda each: each[1].is_abridged):
        working = topic.section.working
        metrics = {each.metric for each in working if isinstance(each, UnnumberedEquation)}
        is_all_known = bool(metrics) and metrics <= shown
        for element in working:
            is_known = element.metric in shown if isinstance(element, UnnumberedEquation) else is_all_known
            (later if is_known else first).setdefault(index, []).append(element)
        shown |= metrics
    return dict(sorted(first.items())), dict(sorted(later.items()))


def main_working(first: Mapping[int, Sequence[Element]], topics: Sequence[PlacedSection], rest: str) -> Iterator[Part]:
    """`rest` is a sentence on the working that is not here."""
    yield None, Heading("Worked Calculations", 2, key="working")
    if len(first) > 1:
        if rest:
            once = "Each metric is worked out once. "
            yield None, Prose((once, rest), key="working")
        yield from _under_titles(first, topics, 3)
        return
    ((index, elements),) = first.items()
    if sum(topic.has_heading for topic in topics) > 1:
        whose = f"The calculations below use the data of the section “{isolated(topics[index].title)}”."
        yield None, Prose((f"{whose} {rest}".strip(),), key="working")
    yield from ((index, element) for element in elements)


def appendix(later: Mapping[int, Sequence[Element]], topics: Sequence[PlacedSection]) -> Iterator[Part]:
    yield None, Heading("Appendix: Further Calculations", 1, key="further-working")
    yield from _under_titles(later, topics, 2)


def _under_titles(
    working: Mapping[int, Sequence[Element]], topics: Sequence[PlacedSection], level: int
) -> Iterator[Part]:
    for index, elements in working.items():
        yield index, Heading(isolated(topics[index].title), level, key=f"working-{level}")
        yield from ((index, element) for element in elements)
