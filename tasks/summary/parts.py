"""Which columns of a results table name the rows, the groups and the folds, and which hold figures."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from inputs.readers.reported.cells import is_empty, is_whole
from inputs.readers.reported.grid import Grid
from inputs.readers.reported.shapes import is_fold_column
from inputs.readers.reported.wording import is_metric, is_score, read_words
from inputs.text import clean
from metrics.errors import InputError
from metrics.vocabulary.headings import heading_named
from metrics.words import listed, quoted

from ..core.choice import NONE, Choice
from ..core.parameters import Parameters
from ..core.reading import ReadingLog

_NAME = re.compile(
    r"(?i)(?:model|modelo|classifier|algorithm|algoritma|method|architecture|estimator|class)s?(?:[ _]?name)?|name"
)
_GROUP = re.compile(r"(?i)group|data[ _]?set(?:[ _]?name)?|data|corpus|split|set|subset|task|target|scenario")
_INDEX = re.compile(r"(?i)|unnamed: ?\d+|index|#|no\.?|id|rank")


@dataclass(frozen=True)
class Parts:
    """Places among the grid's columns. `titles` has a different, non-empty name for every column."""

    titles: list[str]
    names: list[int]
    group: int | None
    fold: int | None
    figures: list[int]
    unused: list[int]


def filled_down(grid: Grid) -> Grid:
    """pandas and merged cells write a group's name only in its first row."""
    rows = [list(row) for row in grid.rows]
    for index in range(len(grid.headings) - 1):
        has_inner = not grid.is_numeric(index + 1) or is_fold_column(grid, index + 1)
        if grid.is_numeric(index) or not has_inner or grid.kind == "lines":
            break
        for above, row in pairwise(rows):
            row[index] = row[index] or above[index]
    return replace(grid, rows=rows)


def pick_parts(grid: Grid, read_options: Parameters, reading_log: ReadingLog) -> Parts:
    titles = _titles(grid.headings)
    given = {field: _given(field, titles, read_options) for field in ("name", "group", "fold")}
    taken = {index for places in given.values() for index in places or ()}
    free = [index for index in range(len(titles)) if index not in taken]
    free = [index for index in free if not all(is_empty(cell) or cell == "..." for cell in grid.column(index))]

    fold = given["fold"] if given["fold"] is not None else [i for i in free if is_fold_column(grid, i)][:1]
    free = [index for index in free if index not in fold and not _is_index(grid, index)]
    texts = [index for index in free if _is_text(grid, index)]
    group = given["group"] if given["group"] is not None else _guess_group(grid, texts, given["name"], fold)
    free = [index for index in free if index not in group]
    names = given["name"] if given["name"] is not None else _guess_names(grid, free, [*group, *fold])

    for field, label, places in (
        ("name", "Names of the rows", names),
        ("group", "Data set or group", group),
        ("fold", "Fold", fold),
    ):
        selected = tuple(titles[index] for index in places)
        many = field == "name"
        options = tuple(titles) if many else (NONE, *titles)
        reading_log.ask(
            Choice(field, label, options, selected if many else selected or (NONE,), given[field] is None, many, True)
        )
    _check(titles, read_options, [*names, *group, *fold])
    figures = [
        index for index in free if index not in names and (grid.is_numeric(index) or is_metric(grid.headings[index]))
    ]
    used = {*names, *group, *fold, *figures}
    unused = [
        index
        for index in range(len(titles))
        if index not in used and not (_is_index(grid, index) and not grid.headings[index])
    ]
    return Parts(titles, names, next(iter(group), None), next(iter(fold), None), figures, unused)


def _titles(headings: Sequence[str]) -> list[str]:
    titles: list[str] = []
    for number, heading in enumerate(headings, 1):
        title = heading or f"Unnamed {number}"
        titles.append(f"{title} ({number})" if title in titles else title)
    return titles


def _find(name: str, titles: Sequence[str]) -> int | None:
    alike = [index for index, title in enumerate(titles) if title.casefold() == clean(name).casefold()]
    return next((index for index in alike if titles[index] == clean(name)), next(iter(alike), None))


def _given(field: str, titles: Sequence[str], read_options: Parameters) -> list[int] | None:
    if not read_options.values(field):
        return None
    places = (
        _find(name, titles) for name in (read_options.values(field) if field == "name" else [read_options.value(field)])
    )
    return list(dict.fromkeys(place for place in places if place is not None))


def _check(titles: Sequence[str], read_options: Parameters, chosen: Sequence[int]) -> None:
    for field in ("name", "group", "fold"):
        for name in read_options.values(field):
            place = _find(name, titles)
            if place is None and name != NONE:
                found = listed(map(quoted, titles), 12)
                raise InputError(
                    field, f"There is no column called {quoted(name)}. The columns are {found}. Choose from those."
                )
            if place is not None and chosen.count(place) > 1:
                raise InputError(
                    field, f"{quoted(name)} was chosen for two parts. Choose another column for one of them."
                )


def _is_text(grid: Grid, index: int) -> bool:
    if _NAME.fullmatch(grid.headings[index]) or _GROUP.fullmatch(grid.headings[index]):
        return True
    return not grid.is_numeric(index) and not is_metric(grid.headings[index])


def _is_index(grid: Grid, index: int) -> bool:
    """Row numbers, which name the rows only if nothing else does."""
    return bool(_INDEX.fullmatch(grid.headings[index])) and all(map(is_whole, grid.column(index)))


def _distinct(grid: Grid, places: Sequence[int]) -> int:
    return len({tuple(row[index] for index in places) for row in grid.rows})


def _guess_group(grid: Grid, texts: Sequence[int], names: Sequence[int] | None, fold: Sequence[int]) -> list[int]:
    for index in texts:
        has_names = bool(names) or len(texts) > 1
        is_of_classes = grid.kind != "table" and grid.headings[index].lower() == "model" and "Class" in grid.headings
        is_named = _GROUP.fullmatch(grid.headings[index]) or is_of_classes
        if (
            is_named
            and has_names
            and all(grid.column(index))
            and 1 < _distinct(grid, [index]) < len(grid.rows) + (grid.kind == "lines")
        ):
            return [index]
    # Two levels of a pandas index have no headings to go by.
    if len(texts) > 1 and not any(grid.headings[index] for index in texts[:2]) and not fold:
        return list(texts[:1]) if _distinct(grid, texts[:1]) < len(grid.rows) else []
    return []


def _guess_names(grid: Grid, free: Sequence[int], others: Sequence[int]) -> list[int]:
    """The likeliest column, and as many more as it takes to tell the rows apart."""
    texts = [index for index in free if _is_text(grid, index)]
    texts.sort(key=lambda index: not _NAME.fullmatch(grid.headings[index]))
    settings = [index for index in free if index not in texts and not is_score(grid.headings[index])]
    settings = [index for index in settings if heading_named(grid.headings[index]).base != "support"]
    first = [index for index in free[:1] if index not in texts and not read_words(grid.headings[index]).metric]
    if not texts:
        numbered = [index for index in range(len(grid.headings)) if _is_index(grid, index) and index not in others]
        settings = list(dict.fromkeys([*(first if len(free) > 1 else []), *settings, *numbered]))
    names = texts[:1]
    for index in (*texts[1:], *settings):
        if _distinct(grid, [*others, *names, index]) > _distinct(grid, [*others, *names]):
            names.append(index)
    return sorted(names)
