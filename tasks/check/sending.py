"""A draft's table as the start of a section."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from inputs.files.source import read_paste
from metrics.errors import InputError
from metrics.words import capitalised, unfenced

from ..core.task import AnyTask
from ..registry import TASKS
from .draft import Draft

MOST_OFFERED = 60


class Offer(NamedTuple):
    name: str
    text: str


def offers_of(draft: Draft) -> Iterator[Offer]:
    """The tables that have numbers. Which task reads one is only looked for once it is chosen."""
    for table in [each for each in draft.tables if each.columns and each.data_rows][:MOST_OFFERED]:
        has_number = table.table.caption and table.table.caption.number
        name = f"{table.name}. {table.title}" if has_number else table.title or table.name
        yield Offer(capitalised(unfenced(name)), table.table.as_text)


def task_for(text: str) -> AnyTask:
    """The first that is sure of it. Tables of cases are rare in a draft, so they come last."""
    source = read_paste(text)
    found = [(evidence, task) for task in TASKS.values() for evidence in task.find(source)]
    if not found:
        raise InputError(
            "table", "No task reads that table as it stands. You can paste it into “My chapter” as a table of your own."
        )
    return min(found, key=lambda each: (bool(each[0].doubt), each[0].is_cases))[1]
