"""What a check found, as plain values that any page or writer can show."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from metrics.notice import Notice
from metrics.words import amount, capitalised, counted

Level: TypeAlias = Literal["wrong", "question"]
WRONG: Level = "wrong"
QUESTION: Level = "question"
CAVEAT = "This does not show that the draft is right: a number can only be checked against others that it follows from."


@dataclass(frozen=True)
class Finding:
    """`written` stands between `before` and `after` in the passage at `place`. `follows` is the slip behind it."""

    level: Level
    kind: str
    where: str
    written: str
    right: str
    steps: tuple[str, ...]
    message: str
    place: int = 0
    before: str = ""
    after: str = ""
    follows: str = ""

    @property
    def working(self) -> list[str]:
        """A line for each named part, and then one chain of equal things."""
        parts = [step for step in self.steps if " = " in step]
        chain = [step for step in self.steps if " = " not in step]
        return [*parts, " = ".join(chain)] if len(chain) > 1 else parts


@dataclass(frozen=True)
class Outcome:
    """The counts are of numbers. Slips come before questions."""

    findings: Sequence[Finding]
    checked: int
    not_checked: int
    notices: Sequence[Notice] = ()

    @property
    def slips(self) -> list[Finding]:
        return [each for each in self.findings if each.level == WRONG]

    @property
    def questions(self) -> list[Finding]:
        return [each for each in self.findings if each.level == QUESTION]

    @property
    def headline(self) -> str:
        if not self.findings:
            return "No slip found among the numbers checked" if self.checked else "Nothing could be checked"
        counts = ((len(self.slips), "slip"), (len(self.questions), "question"))
        return capitalised(" and ".join(amount(count, noun) for count, noun in counts if count))

    @property
    def coverage(self) -> str:
        were = "was" if self.checked == 1 else "were"
        return f"{counted(self.checked, 'number')} {were} checked, and {self.not_checked:,} could not be. {CAVEAT}"
