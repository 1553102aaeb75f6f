"""Lists, and sheets laid out sideways, as an ordinary sheet with a column for each list."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from metrics.errors import InputError
from metrics.limits import TEXT_BYTES, check_extent
from metrics.notice import Notice
from metrics.words import counted, quoted

from ..files.sheet import Sheet, cells_from_rows
from ..files.source import Source
from ..left_out import lines_notice
from ..numbers import is_number
from ..roles import is_doubtful, is_never_a_class, names_only, roles_of, split_role
from ..text import MISSING_WORDS, clean, label_key
from .json_tables import lists_in
from .list_syntax import Listed, after_names, in_brackets, unnamed_pair

MOST_LISTS = 60
# A list's name comes this early in the text, if the text is one of lists.
_OPENING = 20_000
_OUTPUTS = {"predicted", "score", "cluster"}
_CLASS_NAMES = re.compile(r"\w*(labels|levels|classes|names|columns|categories)", re.IGNORECASE)
_CUT = re.compile(r"(?:^| )(?:\.\.\.|…)|(?:\.\.\.|…)$")


def as_columns(source: Source, *, has_queries: bool = False) -> Source:
    """The source itself, unless it holds lists. With `has_queries`, each row of a nested list is one query."""
    if source.is_notebook:
        sheets = tuple(_from_outputs(source, has_queries))
        return replace(source, sheets=sheets, text="") if sheets else source
    if sheets := _from_json(source, has_queries):
        return replace(source, sheets=sheets, text="", too_much="", data=source.data or source.text.encode())
    text = source.text.replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")
    if sheet := _from_text(text, source.field, has_queries):
        return replace(source, sheets=(sheet,), text="", too_much="")
    turned = [_turned(sheet, source.field) for sheet in source.sheets]
    if not any(turned):
        return source
    return replace(source, sheets=tuple(new or old for new, old in zip(turned, source.sheets, strict=True)), text="")


def _from_json(source: Source, has_queries: bool) -> tuple[Sheet, ...]:
    """A sheet for each table of cases in it, or else the whole if it is a list of records."""
    if any(sheet.is_from_lists for sheet in source.sheets):
        return ()
    sheets: dict[str, Sheet] = {}
    for part, found in lists_in(source.json):
        lists = _about_cases(found)
        if _are_cases(lists) or _heads_cases([each.name for each in lists]):
            others = [each.name for each in found if each not in lists]
            sheet = _sheet(_flattened(lists, source.field, has_queries), source.field, others)
        elif not part.path and isinstance(part.value, list):
            sheet = _sheet([each for each in found if each.is_flat] or found[:1], source.field, [])
        else:
            continue
        name = part.subject.title if part.subject.title not in sheets else ""
        sheets[name or " › ".join(part.path) or "top level"] = sheet
    return tuple(replace(sheet, name=name) if len(sheets) > 1 else sheet for name, sheet in sheets.items())


def _from_outputs(source: Source, has_queries: bool) -> Iterator[Sheet]:
    """A notebook's tables and printed lists of cases. Most show only some of the rows, and are of no use."""
    for excerpt in source.excerpts:
        if excerpt.is_sample:
            continue
        whole = (rows for rows in excerpt.tables if _heads_cases(rows[0]) and not any("..." in row for row in rows))
        sheets = [Sheet("", cells_from_rows(rows, len(rows[0])), 0, "\t", is_from_lists=True) for rows in whole]
        if not sheets and "[" in excerpt.text[:_OPENING] and len(excerpt.text) < TEXT_BYTES:
            with contextlib.suppress(InputError):
                sheets = list(filter(None, [_from_text(excerpt.text, source.field, has_queries)]))
        for sheet in sheets[:1]:
            message = (
                f"These are the {counted(sheet.cells.num_rows - 1, 'row')} that cell {excerpt.cell} shows. "
                "Check that they are all of your cases."
            )
            name = ", ".join(filter(None, (excerpt.title, f"cell {excerpt.cell}")))
            yield replace(sheet, name=name, notices=(*sheet.notices, Notice("rows_shown", message)))


def _heads_cases(names: Sequence[str]) -> bool:
    roles = {role for name in names for role in roles_of(name)}
    has_truth = any(map(is_never_a_class, names)) or (any(map(_is_truth, names)) and "predicted" in roles)
    return len(names) > 1 and (has_truth or {"query", "relevance"} <= roles)


def _from_text(text: str, field: str, has_queries: bool) -> Sheet | None:
    if re.search("[=:>]|<-", text[:_OPENING]):
        for search in (in_brackets, after_names):
            found = list(islice(search(text), MOST_LISTS + 1))
            lists = _about_cases(found)
            if len(found) <= MOST_LISTS and _are_cases(lists):
                used = {line for each in lists for line in each.lines}
                others = [line for index, line in enumerate(text.split("\n")) if index not in used]
                return _sheet(_flattened(lists, field, has_queries), field, others)
    pair = [] if has_queries else unnamed_pair(text)
    # Two rows of two or three numbers may be a matrix, with or without its totals.
    if pair and min(map(len, pair)) > 3:
        return _sheet([Listed(f"List {number}", [values]) for number, values in enumerate(pair, 1)], field, [])
    return None


def _turned(sheet: Sheet, field: str) -> Sheet | None:
    """A sheet with a name in the first cell of each row."""
    if sheet.is_from_lists or sheet.cells.num_rows > MOST_LISTS:
        return None
    rows = [row for row in sheet.rows(0, MOST_LISTS) if any(row)]
    full = [row for row in rows if sum(map(bool, row)) > 2]
    margin = min((next(index for index, cell in enumerate(row) if cell) for row in full), default=0)
    lists = [Listed(row[margin].rstrip(":"), [_without_padding(row[margin + 1 :])]) for row in full]
    if not _are_cases(lists):
        return None
    if opened := next((each.name for each in lists if each.name.count("[") > each.name.count("]")), ""):
        raise InputError(field, f"The list that begins {quoted(opened)} was split into cells. Paste it as plain text.")
    if sheet.overlong_row:
        raise InputError(field, f"Row {sheet.overlong_row:,} has more values than the others. Give one for every case.")
    others = [" ".join(row) for row in rows if row not in full]
    return replace(_sheet(lists, field, others), name=sheet.name, separator=sheet.separator)


def _without_padding(cells: list[str]) -> list[str]:
    return cells[: max(index for index, cell in enumerate(cells) if cell) + 1]


def _is_truth(name: str) -> bool:
    roles = roles_of(name)
    is_named = "actual" in roles and not is_doubtful(name)
    is_hinted = bool(roles & {"likely_actual", "relevance"}) and not roles & _OUTPUTS
    return (is_named or is_hinted) and "predicted" not in roles


def _is_output(name: str) -> bool:
    return bool(roles_of(name) & _OUTPUTS)


def _about_cases(found: Sequence[Listed]) -> list[Listed]:
    """Without what code has beside its cases: a single number, the names of the classes, a matrix."""
    longest = max(map(len, found), default=0)

    def is_aside(each: Listed) -> bool:
        if roles_of(each.name) & {"actual", *_OUTPUTS} and (each.is_bracketed or len(each) > 1):
            return False
        names_classes = _CLASS_NAMES.fullmatch(each.name) and len(set(each.values)) == len(each.values)
        is_shorter = len(each) < longest and bool(names_classes or not each.is_flat)
        return len(each) < 2 or is_shorter or each.is_unreadable

    return [each for each in found if not is_aside(each)]


def _are_cases(lists: Sequence[Listed]) -> bool:
    """Whether each list has a value for every case, and so is neither a row of a matrix nor of an ordinary table."""
    if len(lists) < 2:
        return False
    truths = [each for each in lists if _is_truth(each.name)]
    outputs = [each for each in lists if _is_output(each.name) and each not in truths]
    has_query_list = any(names_only("query", each.name) for each in lists)
    if truths and has_query_list and all(each.is_bracketed for each in lists):
        return True
    if all(each.is_bracketed for each in lists) and (outputs or not all(each.is_flat for each in lists)):
        has_clusters = any("cluster" in roles_of(each.name) for each in outputs)
        has_points = any(each.is_flat and len(each) > len(set(each.values)) for each in truths)
        return bool(truths and outputs) or has_clusters or (has_points and len(set(map(len, lists))) == 1)
    if _is_a_table(lists):
        return False
    sure = [each for each in truths if "actual" in roles_of(each.name)]
    if len(sure) > 1:
        return False
    if outputs and (sure or (truths and len(truths[0]) > len(lists))):
        return True
    # Without both names, it takes more values than a matrix with its totals would have.
    if min(map(len, lists)) <= len(lists) + 1:
        return False
    if any("cluster" in roles_of(each.name) for each in outputs):
        return len(outputs) < len(lists) and all(len(set(each.values)) < len(each) for each in outputs)
    return bool(sure) and is_never_a_class(sure[0].name) and _has_a_like(sure[0], lists)


def _is_a_table(lists: Sequence[Listed]) -> bool:
    """Its first column holds values, its rows are named after classes, or its first row holds headings."""
    names = [each.name for each in lists]
    keys = {label_key(value) for each in lists for value in set(each.values[:1000]) if value}
    if len(set(names)) < len(names) or any(is_number(name) or label_key(name) in keys for name in names):
        return True
    if any(name.startswith(("#", ">")) for name in names):  # A console's prefix hides the classes.
        return True
    role = split_role(names[0])[0]
    if role and any(split_role(value)[0] == role for value in lists[0].values[:MOST_LISTS]):  # actual_A actual_B
        return True
    words = [value for each in lists[:2] for value in each.values[:MOST_LISTS] if not is_number(value)]
    return any(
        (is_never_a_class(word) or roles_of(word) & {"predicted", "score"}) and words.count(word) == 1 for word in words
    )


def _has_a_like(truth: Listed, lists: Sequence[Listed]) -> bool:
    """Whether another list holds the same kind of values: numbers, or some of the same labels."""
    others = [each for each in lists if each is not truth]
    if all(is_number(value) or value.casefold() in {"", *MISSING_WORDS} for value in truth.values):
        return any(is_number(each.values[0]) for each in others)
    return any(set(each.values) & set(truth.values) for each in others)


def _flattened(lists: Sequence[Listed], field: str, has_queries: bool) -> list[Listed]:
    """A nested list has a row for each case, and becomes a column for each class or feature."""
    for each in lists:
        if each.is_unreadable:
            raise InputError(
                field,
                f"The list {quoted(each.name)} is code to be run, or lacks its closing bracket. "
                "Print its values and paste those.",
            )
        _refuse_cut(each, field)
    nested_truth = next((each for each in lists if _is_truth(each.name) and not each.is_flat), None)
    if nested_truth and has_queries:
        return _by_query(lists, nested_truth, field)
    if nested_truth:
        raise InputError(
            field,
            f"The list {quoted(nested_truth.name)} has several values for each case. "
            "Give one for each: for one-hot rows, take argmax(axis=1).",
        )
    return [column for each in lists for column in _columns_of(each, field)]


def _columns_of(nested: Listed, field: str) -> list[Listed]:
    if nested.is_flat:
        return [nested]
    if len(set(map(len, nested.rows))) > 1:
        raise InputError(field, f"The rows of {quoted(nested.name)} differ in length. Give each the same values.")
    columns = enumerate(zip(*nested.rows, strict=True))
    return [Listed(f"{nested.name}_{index}", [list(values)]) for index, values in columns]


def _by_query(lists: Sequence[Listed], truth: Listed, field: str) -> list[Listed]:
    sizes = list(map(len, truth.rows))
    for each in lists:
        if list(map(len, each.rows)) != sizes:
            raise InputError(
                field,
                f"{quoted(truth.name)} and {quoted(each.name)} differ in shape. "
                "Give a row for each query, with a grade and a score for each of its items.",
            )
    queries = [str(number) for number, size in enumerate(sizes, 1) for _ in range(size)]
    return [Listed("query", [queries]), *lists]


def _refuse_cut(listed: Listed, field: str) -> None:
    if any(map(_CUT.search, set(listed.values))):
        raise InputError(
            field,
            f"The list {quoted(listed.name)} was cut short with “...”, so most of its values are missing. "
            "Print it in full, as with print(values.tolist()), or save it as a CSV file.",
        )


def _sheet(lists: Sequence[Listed], field: str, other_lines: Sequence[str]) -> Sheet:
    columns = [[each.name, *each.values] for each in lists]
    for each, column in zip(lists, columns, strict=True):
        _refuse_cut(each, field)
        if len(column) != len(columns[0]):
            raise InputError(
                field,
                f"{quoted(lists[0].name)} has {counted(len(columns[0]) - 1, 'value')} and {quoted(each.name)} has "
                f"{len(column) - 1:,}. Give one of each for every case.",
            )
    check_extent(field, len(columns[0]), len(columns))
    unused = [clean(line) for line in other_lines if any(map(str.isalnum, line))]
    return Sheet(
        "",
        cells_from_rows(zip(*columns, strict=True), len(columns)),
        first_row=0,
        separator="\t",
        is_from_lists=True,
        notices=(lines_notice("lines_ignored", unused, "beside the lists"),) if unused else (),
    )
