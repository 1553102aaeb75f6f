"""A questionnaire as it was read. Nothing here is reversed, and nothing names a respondent."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Item:
    """A statement that was rated. Once any item has a criterion, all have one."""

    wording: str
    criterion: str = ""


@dataclass(frozen=True)
class Scale:
    """`words` has one for each point from low to high, or is empty where the data gave none."""

    lowest: int = 1
    highest: int = 5
    words: tuple[str, ...] = ()

    @property
    def points(self) -> range:
        return range(self.lowest, self.highest + 1)


@dataclass(frozen=True, eq=False)
class Responses:
    """A row for each respondent, and a column for each item. `group_of` has each one's place in `Survey.groups`."""

    answers: NDArray[np.integer]
    skipped: NDArray[np.bool_]
    group_of: NDArray[np.integer] | None = None


@dataclass(frozen=True, eq=False)
class Tallies:
    """Counts by group, item and point, from low to high. Without groups, the first axis has a length of one."""

    counts: NDArray[np.integer]


@dataclass(frozen=True)
class Means:
    """Means as the student printed them, by group and item, with None where a group did not rate an item.

    Without groups there is one row. `sds` has the same shape, and `sizes` each group's respondents, if they were given.
    """

    means: tuple[tuple[Decimal | None, ...], ...]
    sds: tuple[tuple[Decimal | None, ...], ...] = ()
    sizes: tuple[int, ...] = ()


@dataclass(frozen=True)
class Background:
    """A question about the respondents themselves, and how many gave each answer."""

    name: str
    counts: Mapping[str, int]


@dataclass(frozen=True, eq=False)
class Survey:
    """Every item has at least one answer, and every group at least one respondent."""

    items: tuple[Item, ...]
    scale: Scale
    answers: Responses | Tallies | Means
    groups: tuple[str, ...] = ()
    # Each item is a whole criterion, as in a table that sums up a questionnaire.
    lists_criteria: bool = False
    # Its sheet has the student’s own SUS scores beside it.
    is_called_sus: bool = False
    background: tuple[Background, ...] = ()
