"""The working of a whole chapter: each metric in full once, and the rest apart."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from metrics.words import isolated

from ..document import Heading
from ..section import Element, Part, Prose, UnnumberedEquation
from .topic import PlacedSection

ByTopic = dict[int, list[Element]]


def first_and_later(topics: Sequence[PlacedSection]) -> tuple[ByTopic, ByTopic]:
    """The working of metrics that no earlier topic worked, and the rest. A working table goes with its first part."""
    first: ByTopic = {}
    later: ByTopic = {}
    shown: set[str] = set()
    for index, topic in enumerate(topics):
        working = topic.section.working
        metrics = {each.metric for each in working if isinstance(each, UnnumberedEquation)}
        is_all_known = bool(metrics) and metrics <= shown
        for element in working:
            is_known = element.metric in shown if isinstance(element, UnnumberedEquation) else is_all_known
            (later if is_known else first).setdefault(index, []).append(element)
        shown |= metrics
    return first, later


def main_working(first: Mapping[int, Sequence[Element]], topics: Sequence[PlacedSection], rest: str) -> Iterator[Part]:
    """`rest` is a sentence on the working that is not here."""
    yield 0, Heading("Worked Calculations", 2)
    if len(first) > 1:
        if rest:
            yield 0, Prose(("Each metric is worked out once, for the first section that reports it. ", rest))
        yield from _under_titles(first, topics, 3)
        return
    ((index, elements),) = first.items()
    if sum(topic.has_heading for topic in topics) > 1:
        whose = f"The calculations below use the data of the section “{isolated(topics[index].title)}”."
        yield index, Prose((f"{whose} {rest}".strip(),))
    yield from ((index, element) for element in elements)


def appendix(later: Mapping[int, Sequence[Element]], topics: Sequence[PlacedSection]) -> Iterator[Part]:
    yield 0, Heading("Appendix: Further Calculations", 1)
    yield from _under_titles(later, topics, 2)


def _under_titles(
    working: Mapping[int, Sequence[Element]], topics: Sequence[PlacedSection], level: int
) -> Iterator[Part]:
    for index, elements in working.items():
        yield index, Heading(isolated(topics[index].title), level)
        yield from ((index, element) for element in elements)
