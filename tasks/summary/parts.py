"""Which columns of a results table name the rows, the groups and the folds, and what those are."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from inputs.blocks.cells import DOTS, is_empty, is_whole
from inputs.readers.reported.names import has_models, has_variants, with_settings
from inputs.readers.reported.shapes import is_fold_column
from inputs.readers.reported.table import TextTable
from inputs.text import clean
from metrics.errors import InputError
from metrics.summary.analysis import FEWEST_IN_A_SWEEP
from metrics.vocabulary.headings import heading_named, is_metric, words_in
from metrics.vocabulary.labels import is_score, read_label
from metrics.vocabulary.table_words import Role, counts_cases, is_total, role_named, role_of_names, sums_up
from metrics.words import listed, quoted

from ..core.choice import NONE, Choice
from ..core.parameters import Parameters
from ..core.reading import ReadingLog

_INDEX = re.compile(r"(?i)|unnamed: ?\d+|index|#|no\.?|id|rank")
_OF_RIVALS = (Role.MODEL, Role.SETTING, Role.UNKNOWN)
_OF_SETS = (Role.DATA_SET, Role.SPLIT)
_OF_REPEATS = (Role.FOLD, Role.RUN, Role.QUERY)
# More rows than this, each with a name and settings of its own, are the trials of a search.
_MOST_NAMED_TRIALS = 25


@dataclass(frozen=True)
class Parts:
    """Places among the table's columns, each of which has a role and a different, non-empty title."""

    titles: list[str]
    roles: list[Role]
    names: list[int]
    groups: list[int]
    folds: list[int]
    figures: list[int]
    unused: list[int]
    rows_are: Role


def filled_down(table: TextTable) -> TextTable:
    """pandas and merged cells write a group's name only in its first row."""
    rows = [list(row) for row in table.rows]
    for index in table.places[:-1]:
        has_inner = not table.is_numeric(index + 1) or is_fold_column(table, index + 1)
        if table.is_numeric(index) or not has_inner or table.kind == "lines":
            break
        for above, row in pairwise(rows):
            row[index] = row[index] or above[index]
    return replace(table, rows=rows)


def pick_parts(table: TextTable, read_options: Parameters, reading_log: ReadingLog) -> Parts:
    titles = _titles(table.headings)
    given = {field: _given(field, titles, read_options) for field in ("name", "group", "fold")}
    taken = {index for places in given.values() for index in places or ()}
    filled = [at for at in table.places if not all(is_empty(cell) or cell in DOTS for cell in table.column(at))]
    roles = [_role(table, index) for index in table.places]
    free = [index for index in filled if index not in taken]
    folds = given["fold"] if given["fold"] is not None else _guess_folds(table, roles, free)
    free = [index for index in free if index not in folds]
    keys = _keys(table, roles, free, [*taken, *folds], has_names=given["name"] is not None)
    groups = given["group"] if given["group"] is not None else _guess_groups(table, roles, keys, given["name"])
    names = given["name"] if given["name"] is not None else [index for index in keys if index not in groups]

    for field, label, places in (
        ("name", "Names of the rows", names),
        ("group", "Data set or group", groups[:1]),
        ("fold", "Fold", folds[-1:]),
    ):
        selected = tuple(titles[index] for index in places)
        many = field == "name"
        options = tuple(titles) if many else (NONE, *titles)
        reading_log.ask(
            Choice(field, label, options, selected if many else selected or (NONE,), given[field] is None, many, True)
        )
    _check(titles, read_options, [*names, *groups, *folds])
    figures = [
        at for at in free if at not in (*names, *groups) and _holds_figures(table, at) and not _is_index(table, at)
    ]
    used = {*names, *groups, *folds, *figures}
    unused = [at for at in table.places if at not in used and (table.headings[at] or not _is_index(table, at))]
    roles = _with_settings_known(table, roles, names)
    return Parts(titles, roles, names, groups, folds, figures, unused, _rows_are(table, roles, names))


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
    names = read_options.values(field) if field == "name" else [read_options.value(field)]
    places = (_find(name, titles) for name in names)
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


def _holds_figures(table: TextTable, index: int) -> bool:
    return table.is_numeric(index) or is_metric(table.headings[index])


def _is_index(table: TextTable, index: int) -> bool:
    """Row numbers, which name the rows only if nothing else does."""
    return bool(_INDEX.fullmatch(table.headings[index])) and all(map(is_whole, table.column(index)))


def _role(table: TextTable, index: int) -> Role:
    """By its heading, or else by its names. "Model size" and "Test images" hold figures, and have none."""
    heading, cells = table.headings[index], table.column(index)
    if is_fold_column(table, index):
        return Role.FOLD
    role = role_named(heading)
    if _holds_figures(table, index):
        is_counting = all(is_whole(cell) or sums_up(cell) for cell in cells if cell)
        is_one_word = len(words_in(re.sub(r"(?i)[ _](?:id|no|name)$|.*\(", "", heading))) == 1
        is_label = not is_score(heading) or (is_counting and is_one_word and not read_label(heading).metric)
        if counts_cases(heading) or not is_label or role is Role.FOLD:
            return Role.UNKNOWN
        return role or (role_of_names(cells) if not heading else role)
    cells = list(dict.fromkeys(cells))[:_MOST_NAMED_TRIALS]
    shown = role_of_names(cells)
    if shown in (Role.SPLIT, Role.PERIOD) and role in (Role.UNKNOWN, Role.DATA_SET):
        return shown
    # The titles of tables that were joined, and a plain "Name", may be anything's.
    if (not role or heading == "Group") and has_models(cells) and not (role and _has_column_of_models(table)):
        return Role.MODEL
    return role or shown


def _has_column_of_models(table: TextTable) -> bool:
    return any(role_named(heading) is Role.MODEL for heading in table.headings)


def _distinct(table: TextTable, places: Sequence[int]) -> int:
    return len({tuple(row[index] for index in places) for row in table.rows})


def _guess_folds(table: TextTable, roles: Sequence[Role], free: Sequence[int]) -> list[int]:
    """What a mean is taken over: folds with their repeats, or else runs or queries that every model had."""
    folds, runs, queries = ([at for at in free if roles[at] is role][:1] for role in _OF_REPEATS)
    runs, queries = ([at for at in places if _distinct(table, [at]) > 1] for places in (runs, queries))
    if folds:
        return [*runs, *folds]
    has_names = any(roles[at] is Role.MODEL for at in free)
    is_shared = [at for at in (*queries, *runs) if not has_names or _distinct(table, [at]) < len(table.rows)]
    is_sweep = sum(roles[at] is Role.SETTING and _distinct(table, [at]) > 1 for at in free) > 1
    return [] if is_sweep or any(map(is_total, table.column(is_shared[0]) if is_shared else ())) else is_shared[:1]


def _keys(
    table: TextTable, roles: Sequence[Role], free: Sequence[int], others: Sequence[int], *, has_names: bool
) -> list[int]:
    """The column of models or classes, any of data sets, and as few more as it takes to tell the rows apart."""
    texts = [at for at in free if not _holds_figures(table, at) or roles[at] in (Role.MODEL, Role.CLASS)]
    numbers = [
        at
        for at in free
        if at not in texts and not _is_index(table, at) and (roles[at] or not is_score(table.headings[at]))
    ]
    numbers = [
        at
        for at in numbers
        if not counts_cases(table.headings[at]) and heading_named(table.headings[at]).base != "support"
    ]
    texts = [at for at in texts if not any(cell.startswith("{") for cell in table.column(at)) or not texts[1:]]
    varying = [at for at in free if roles[at] is Role.SETTING and _distinct(table, [at]) > 1]
    if len(table.rows) > _MOST_NAMED_TRIALS and len(varying) > 1:
        texts = [
            at
            for at in texts
            if roles[at] is Role.SETTING
            or (
                roles[at] is Role.MODEL
                and 2 * _distinct(table, [at]) <= len(table.rows)
                and has_models(set(table.column(at)))
            )
        ]
        numbers = [at for at in numbers if at in varying]
    elif not texts:
        first = [
            at for at in free[:1] if free[1:] and not read_label(table.headings[at]).metric and not _is_index(table, at)
        ]
        numbers = list(dict.fromkeys([*first, *numbers, *(at for at in free if _is_index(table, at))]))
    texts.sort(
        key=lambda at: (
            roles[at] not in (Role.MODEL, Role.CLASS),
            role_named(table.headings[at]) != roles[at],
            not has_models(table.column(at)),
        )
    )
    keys = (
        []
        if has_names
        else [at for at in texts[:1] if roles[at] in (Role.MODEL, Role.CLASS) or len(table.rows) > 1 or len(texts) == 1]
    )
    keys += [at for at in free if roles[at] in _OF_SETS and at not in keys and _distinct(table, [at]) > 1]
    needed = list(keys)
    for index in (*texts, *numbers):
        if _distinct(table, [*others, *keys, index]) > _distinct(table, [*others, *keys]):
            keys.append(index)
    if any(roles[at] is Role.SETTING for at in keys):
        # Beside settings, words that come again and again are the methods that were swept.
        methods = [at for at in texts if not roles[at] and 1 < _distinct(table, [at]) < len(table.rows)]
        needed += [] if any(roles[at] is Role.MODEL for at in keys) else methods[:1]
        keys += [at for at in needed if at not in keys]
        keys += [at for at in varying if at not in keys]
    for index in [
        at
        for at in keys
        if roles[at] is not Role.SETTING and not (at in needed and roles[at] not in (Role.PART, Role.PERIOD))
    ]:
        rest = [at for at in keys if at != index]
        if rest and _distinct(table, [*others, *rest]) == _distinct(table, [*others, *keys]):
            keys = rest
    return sorted(keys)


def _guess_groups(
    table: TextTable, roles: Sequence[Role], keys: Sequence[int], names: Sequence[int] | None
) -> list[int]:
    """Rivals are compared within each data set or part, and classes are listed within each model."""
    if names is not None:
        return [at for at in keys if roles[at] in _OF_SETS][:1]
    if len(keys) < 2:
        return []
    if any(roles[at] is Role.CLASS for at in keys):
        return [at for at in keys if roles[at] is not Role.CLASS]
    rivals = [at for at in keys if roles[at] in _OF_RIVALS]
    if not rivals:
        return list(keys[:-1])
    groups = [at for at in keys if at not in rivals]
    # A column of unknown meaning that all the models run through may be of data sets, so nothing is ranked across it.
    models = [at for at in rivals if roles[at] is Role.MODEL] or [at for at in rivals[1:2] if not table.headings[at]]
    for index in (at for at in rivals if models and not roles[at] and at not in models and not table.is_numeric(at)):
        is_crossed = all(count > 1 for count in Counter(table.column(index)).values())
        if is_crossed and not has_variants(table.column(index)):
            groups.append(index)
    return sorted(groups)


def _with_settings_known(table: TextTable, roles: Sequence[Role], names: Sequence[int]) -> list[Role]:
    """Numbers that tell the rows apart are the values of a setting, unless they only count the rows."""

    def is_setting(index: int) -> bool:
        heading = table.headings[index]
        counts_rows = _INDEX.fullmatch(heading) or re.search(r"(?i)\b(?:run|trial|experiment|test)s?\b", heading)
        is_open = not roles[index] or (roles[index] is Role.MODEL and len(names) > 1)
        return is_open and table.is_numeric(index) and not counts_rows

    return [Role.SETTING if index in names and is_setting(index) else role for index, role in enumerate(roles)]


def _rows_are(table: TextTable, roles: Sequence[Role], names: Sequence[int]) -> Role:
    """Unknown where nothing shows it."""
    own = [roles[index] for index in names]
    if table.kind in ("report", "detector") or Role.CLASS in own:
        return Role.CLASS
    if Role.SETTING in own or (len(names) == 1 and _are_settings(table.column(names[0]))):
        return Role.SETTING
    if not names or Role.MODEL in own:
        return Role.MODEL
    if any(own):
        return next(filter(None, reversed(own)))
    if any(map(is_total, table.column(names[-1]))) and not has_variants(table.column(names[-1])):
        is_by_class = {"precision", "recall", "f1"} & {heading_named(heading).base for heading in table.headings}
        return Role.CLASS if is_by_class else Role.PART
    return Role.MODEL if has_variants(table.column(names[-1])) else Role.UNKNOWN


def _are_settings(names: Sequence[str]) -> bool:
    """As in "k=3". A few models with their settings, as in "KNN (k=5)", are still models."""
    methods = Counter(method for method, settings in map(with_settings, set(names)) if settings)
    return methods[""] > 1 or any(count >= FEWEST_IN_A_SWEEP for count in methods.values())
