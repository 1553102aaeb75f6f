"""What the page is told for revising the preview: the text to start from, what can be inserted, and what is aside."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from metrics.limits import MOST_PRINTED_ROWS
from metrics.words import as_plain, shortened
from reports.document import Equation, Figure, Table
from reports.revising.blocks import NOTE, is_own, scope_of
from reports.revising.facts import IN_TITLE, Fact
from reports.revising.live import is_stale, live_name, live_result
from reports.revising.revised import Revised, kind_of
from reports.revising.revision import Live, Wording
from tasks.core.task import Json

MOST_OFFERED = 10 * MOST_PRINTED_ROWS
_OPENING_WORDS = 70


class SetAside(NamedTuple):
    """`words` are the student's own, if they wrote any."""

    key: str
    label: str
    words: str


class Revising:
    """A view of a revised chapter, for the page's templates and scripts."""

    def __init__(self, revised: Revised) -> None:
        self.revised = revised
        self._mentions = {
            each.key: f"{each.kind.capitalize()} {block.number}"
            for each in revised.shown
            for block in each.blocks
            if isinstance(block, Table | Figure | Equation)
        }

    def state(self, key: str) -> str:
        if is_own(key):
            return "own"
        return "reworded" if {key, key + NOTE} & self.revised.filled.keys() else ""

    def to_review(self, key: str) -> list[str]:
        return [each for each in (key, key + NOTE) if each in self.revised.to_review]

    def has_stale(self, key: str) -> bool:
        return any(map(is_stale, self.revised.filled[key]))

    def is_of_example(self, key: str) -> bool:
        return self.revised.work.facts_of(scope_of(key)).is_illustrative

    def our_words(self, key: str) -> str:
        pieces = self._pieces(key, self.revised.live.to_reword(key))
        return "".join(piece if isinstance(piece, str) else piece["text"] for piece in pieces)

    def label(self, key: str) -> str:
        """As in: Table “Confusion Matrix for the Model”."""
        if prompt := self.revised.live.prompts.get(key):
            return f"Prompt “{as_plain(prompt.text[1:-1])}”"
        if is_own(key):
            return "Your own paragraph"
        block = self.revised.placed[key.removesuffix(NOTE)]
        kind = kind_of(block.element)
        start = shortened(self.our_words(block.key), _OPENING_WORDS) or getattr(block.element, "metric", "")
        return f"Note of the {kind} “{start}”" if key.endswith(NOTE) else f"{kind.capitalize()} “{start}”"

    @property
    def removed(self) -> list[SetAside]:
        return [SetAside(key, self.label(key), each.plain) for key, each in self.revised.removed.items()]

    @property
    def unplaced(self) -> list[SetAside]:
        return [SetAside(key, each.label, each.plain) for key, each in self.revised.unplaced.items()]

    def editing(self, key: str) -> Json:
        revised = self.revised
        wording = revised.revisions[key].text if key in revised.filled else revised.live.to_reword(key)
        block = revised.placed[key.removesuffix(NOTE)]
        is_title = not key.endswith(NOTE) and kind_of(block.element) in ("heading", "table", "figure")
        return {
            "text": self._pieces(key, wording),
            "is_mine": key in revised.filled,
            "about": {
                "seen": revised.live.ours[key].seen,
                "label": self.label(key),
                "example": self.is_of_example(key),
            },
            "offered": [
                {"group": group, "label": as_plain(label), "piece": live._asdict()}
                for group, label, live in self._offered(key, with_mentions=not is_title)
            ],
        }

    def _pieces(self, key: str, wording: Wording) -> list[str | Json]:
        """Each live piece reads as it does today. A number that is out of date keeps its key, and so stays marked."""
        return [piece if isinstance(piece, str) else self._live(key, piece) for piece in wording]

    def _live(self, key: str, live: Live) -> Json:
        found = self.revised.live.look_up(scope_of(key), live)
        if found is None:
            return live._asdict() | {"is_stale": True}
        if live.kind == "mention":
            return live._replace(text=self._mentions[live.key])._asdict()
        if live.kind == "prompt" and live.key in self.revised.revisions:
            return live._replace(text=self.revised.revisions[live.key].plain or live.text)._asdict()
        if live.kind == "value" and isinstance(found, str):
            return self.revised.live.as_of_today(live, found)._asdict()
        return (live._replace(text=as_plain(found)) if isinstance(found, str) else live)._asdict()

    def _offered(self, key: str, *, with_mentions: bool) -> Iterator[tuple[str, str, Live]]:
        facts = self.revised.work.facts_of(scope_of(key))
        each_section = MOST_OFFERED // len(facts.sections or [None])
        for section in facts.sections:
            defined = (
                Fact(name, result, section) for name, result in section.results.items() if result.exact is not None
            )
            group = as_plain(section.title) if len(facts.sections) > 1 else "Results"
            for fact in islice(defined, each_section):
                live = live_result(fact)
                yield group, f"{', '.join([fact.result.title, *fact.owners])}: {live.text}", live
        names = {str(name): name for name in reversed(facts.names.values()) if not name.id.endswith(IN_TITLE)}
        for name in islice(reversed(names.values()), MOST_OFFERED):
            yield "Names", name, live_name(name)
        for each in self.revised.shown if with_mentions else ():
            if mention := self._mentions.get(each.key):
                title = getattr(each.blocks[0], "title", "")
                yield "Mentions", f"{mention} {title}".strip(), Live("mention", each.key, mention)
