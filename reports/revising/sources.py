"""The optional appendix that says where each section's data came from."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from metrics.study.origin import Origin
from metrics.words import isolated

from ..document import Heading
from ..section import Element, Prose, UnnumberedTable
from ..text.prose import Ref
from .facts import SectionFacts


def sources_appendix(sections: Sequence[SectionFacts]) -> list[Element]:
    rows = tuple(((isolated(each.title),), (_places(each),)) for each in sections if each.analysis)
    if not rows:
        return []
    ref = Ref("sources-of-results")
    return [
        Heading("Appendix: Sources of the Results", 1, key="sources"),
        Prose((ref, " gives the source of the data in each section.")),
        UnnumberedTable(ref, "Sources of the Results", (("Section",), ("Source",)), rows, (), frozenset({0, 1})),
    ]


def _places(section: SectionFacts) -> str:
    if section.settings and section.settings.is_illustrative:
        return "Made up for an example"
    return "; ".join(dict.fromkeys(_place(each) for each in section.sources if each.file)) or "No file is recorded"


def _place(origin: Origin) -> str:
    """Its folders may name a person, and mean nothing to a reader."""
    return replace(origin, file=PurePosixPath(origin.file).name).in_words
