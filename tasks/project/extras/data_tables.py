"""Tables that could be described: the one that a notebook loads is offered, and the rest are only mentioned."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from metrics.vocabulary.file_words import has_word
from metrics.vocabulary.plots import DATA
from metrics.words import quoted

from ...core.parameters import Parameters
from ...describe.finding import ONLY_DATA
from ...study.candidate import CandidateSection

MOST_OFFERED = 3
LOADED = "Your notebook loads this table. Tick it to describe its columns with their means and frequencies."


def data_offers(
    tables: Sequence[CandidateSection], loaded: Collection[str], *, are_all: bool
) -> tuple[list[CandidateSection], list[CandidateSection]]:
    """Those that a notebook loads, and a few others, which hold no cells. `are_all` if nothing else was found."""
    if are_all and len(tables) <= MOST_OFFERED:
        return list(tables), []
    names = {name.casefold() for name in loaded}
    own = [each for each in tables if PurePosixPath(each.path).name.casefold() in names][:MOST_OFFERED]
    in_data = [each for each in tables if has_word(each.path, DATA)]
    others = [] if own else (in_data or tables)[:MOST_OFFERED]
    offered = [replace(each, why_not="" if each.question else LOADED) for each in own]
    return offered, list(map(_without_cells, others))


def is_only_data(candidate: CandidateSection) -> bool:
    return candidate.why_not == ONLY_DATA


def how_to_describe(table: CandidateSection) -> str:
    return f"To describe its columns, open it on the {quoted(table.task.navigation)} page."


def _without_cells(table: CandidateSection) -> CandidateSection:
    sheet = table.sources[0].sheet
    parameters = Parameters({"sheet": [sheet]} if sheet else {})
    question = how_to_describe(table)
    return replace(table, parameters=parameters, files=(), notes=(), report=None, why_not="", question=question)
