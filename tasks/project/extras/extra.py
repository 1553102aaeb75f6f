"""A proposed section that no task computes: a picture or a table, as the student could have added it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from ...core.evidence import Stage
from ...study.candidate import CandidateSection


@dataclass(frozen=True, eq=False)
class Extra(CandidateSection):
    """Its `task_id` is "figure" or "table". It stands after `follows`, or else at the end of the stage `place`."""

    title: str = ""
    place: Stage = Stage.RESULTS
    follows: CandidateSection | None = None

    @property
    def is_kept(self) -> bool:
        return not self.why_not

    @property
    def stage(self) -> Stage:
        """Never that of results, which are of a set of cases."""
        return Stage.COMPARISON if self.place is Stage.RESULTS else self.place


def as_text(rows: Iterable[Iterable[str]]) -> str:
    return "\n".join(map("\t".join, rows))
