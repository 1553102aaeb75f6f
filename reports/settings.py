"""What the student chose about the chapter."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from metrics.conventions import Conventions
from metrics.verbal import VerbalScale
from metrics.vocabulary.splits import Split

Depth: TypeAlias = Literal["brief", "standard", "full"]


@dataclass(frozen=True)
class Settings:
    """How one section is worded."""

    conventions: Conventions
    model: str = ""
    omit: frozenset[str] = frozenset()
    scale: VerbalScale | None = None
    depth: Depth = "standard"
    data_name: str = ""
    # None where nobody said. The text then takes the cases for a test set, as a student who types counts expects.
    split: Split | None = None
    # A chapter's table of several models holds this one's results, and another leads. It then repeats nothing.
    is_abridged: bool = False
    # The data is an example's, and the section says so.
    is_illustrative: bool = False

    @property
    def names_its_set(self) -> bool:
        """Whether a title has to say which cases it is of."""
        return bool(self.data_name) or self.split not in (None, Split.TEST, Split.UNKNOWN)
