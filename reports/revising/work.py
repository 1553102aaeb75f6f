"""All that the student did to a chapter's text, with the facts that it may refer to."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from .facts import Facts, SectionFacts
from .revision import Move, Revision


@dataclass(frozen=True)
class Work:
    """`answers` and those of the sections go by their prompts' words, as in a file that was written by hand."""

    sections: Sequence[SectionFacts] = ()
    answers_of_sections: Sequence[Mapping[str, str]] = ()
    answers: Mapping[str, str] = field(default_factory=dict)
    revisions: Mapping[str, Revision] = field(default_factory=dict)
    moves: Sequence[Move] = ()
    lists_sources: bool = False

    @cached_property
    def whole(self) -> Facts:
        return Facts(self.sections)

    @cached_property
    def _by_section(self) -> dict[str, Facts]:
        return {each.key: Facts([each]) for each in self.sections}

    def facts_of(self, scope: str) -> Facts:
        return self._by_section.get(scope, self.whole)
