"""The `criterion` parameter: `Usability:1-4`, with items by their position."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import groupby

from inputs.readers.survey.headings import criterion_name, with_criteria
from inputs.text import clean
from metrics.errors import InputError
from metrics.survey.data import Item
from metrics.words import counted, quoted

from ..core.choice import NONE

_RANGE = re.compile(r"(\d{1,4})(?:[-–—](\d{1,4}))?")


def with_given_criteria(items: Sequence[Item], entries: Sequence[str]) -> list[Item]:
    criteria = given_criteria(entries, len(items))
    return with_criteria([Item(item.wording, criteria.get(number, "")) for number, item in enumerate(items, 1)])


def given_criteria(entries: Sequence[str], count: int) -> dict[int, str]:
    """By the items' numbers, from 1."""
    criteria: dict[int, str] = {}
    for entry in (clean(entry) for entry in entries if entry != NONE):
        name, _, positions = entry.rpartition(":")
        ranges = [_RANGE.fullmatch(part) for part in re.sub(r" ?([-–—]) ?", r"\1", positions).replace(",", " ").split()]
        if not criterion_name(name) or not ranges or not all(ranges):
            raise InputError(
                "criterion", f"{quoted(entry)} is not a criterion with its items. Write it as in Usability:1-4."
            )
        for first, last in ((int(each[1]), int(each[2] or each[1])) for each in ranges if each):
            if not 1 <= first <= last <= count:
                raise InputError(
                    "criterion",
                    f"{quoted(entry)} does not fit the {counted(count, 'item')} that were read. "
                    f"Use numbers from 1 to {count}, the lower one first.",
                )
            for position in range(first, last + 1):
                if criteria.setdefault(position, criterion_name(name)) != criterion_name(name):
                    raise InputError(
                        "criterion",
                        f"Item {position} is in both {quoted(criteria[position])} and {quoted(name)}. Keep it in one.",
                    )
    return criteria


def positions_by_criterion(items: Sequence[Item]) -> dict[str, str]:
    """As in {"Usability": "1-4, 7"}."""
    runs: dict[str, list[str]] = {}
    for name, run in groupby(range(1, len(items) + 1), lambda position: items[position - 1].criterion):
        first, *rest = run
        runs.setdefault(name, []).append(f"{first}-{rest[-1]}" if rest else str(first))
    return {name: ", ".join(parts) for name, parts in runs.items() if name}


def as_parameter(items: Sequence[Item]) -> str:
    return "; ".join(f"{name}:{positions}" for name, positions in positions_by_criterion(items).items())
