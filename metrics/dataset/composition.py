"""A data set's counts, by class and by split."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Composition:
    """`counts` has a row for each class and a column for each split; without classes or splits, a single one.

    `roles` says of each split whether it is for "training", "validation" or "test", where its name tells.
    """

    labels: Sequence[str]
    splits: Sequence[str]
    roles: Sequence[str]
    counts: Sequence[Sequence[int]]
    skipped: int = 0

    @cached_property
    def n(self) -> int:
        return sum(map(sum, self.counts))

    @cached_property
    def class_sizes(self) -> dict[str, int]:
        return dict(zip(self.labels, map(sum, self.counts), strict=False))

    @cached_property
    def split_sizes(self) -> dict[str, int]:
        return dict(zip(self.splits, map(sum, zip(*self.counts, strict=True)), strict=False))

    @property
    def only_role(self) -> str:
        """That of its one split, if the cases of no other were counted."""
        return self.roles[0] if len(self.roles) == 1 else ""

    def classes_in(self, split: str) -> dict[str, int]:
        column = self.splits.index(split)
        return {label: row[column] for label, row in zip(self.labels, self.counts, strict=False)}

    def splits_for(self, role: str) -> list[str]:
        return [split for split, own in zip(self.splits, self.roles, strict=True) if own == role]
