"""What the student changed in a chapter's text. It is kept by key, so that it outlives renames and new data."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

LIVE_KINDS = ("value", "name", "mention", "citation", "prompt", "symbol")


class Live(NamedTuple):
    """A piece of the student's text that the chapter fills in. `text` is how it read when they wrote it."""

    kind: str
    key: str
    text: str


# A line break in it ends a paragraph.
Wording: TypeAlias = tuple[str | Live, ...]


@dataclass(frozen=True)
class Revision:
    """Of one block, note or prompt, or a paragraph of the student's own. Without `text`, our wording stands."""

    text: Wording = ()
    is_removed: bool = False
    # Fingerprints of the data and of our wording when the student last looked. If both differ, it needs a review.
    seen: str = ""
    # What it was written for, in words, for when that is gone.
    label: str = ""
    # Written about made-up numbers, and so never printed beside real ones.
    is_of_example: bool = False

    @property
    def plain(self) -> str:
        return "".join(piece if isinstance(piece, str) else piece.text for piece in self.text)


class Move(NamedTuple):
    """Puts a block straight after another. Moves are made in order, so none can contradict another."""

    key: str
    after: str
