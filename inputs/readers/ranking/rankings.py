"""Ranked lists from typed grades, a table, or a TREC run with its qrels."""

from __future__ import annotations

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from inputs.blocks.table import Column
from inputs.numbers import is_number, plain
from inputs.text import checked_name, clean, label_key
from metrics.errors import InputError
from metrics.expression import Flags, Floats, Integers
from metrics.limits import LONGEST_LABEL
from metrics.notice import Notice
from metrics.ranking.lists import RankedLists
from metrics.words import counted, listed, quoted

from ..cases.labels import MISSING, MOST_SPELLINGS, mistyped_notices
from ..cases.measurements import read_numbers
from ..cases.rows import CompleteRows

# A query's name ends with : or =. "1." or "1)" numbers it, unless NumPy printed every grade that way.
_TYPED_LINE = re.compile(r"(?:([^:=<\t]{1,200}?) ?(?::|=|<-)|(\d{1,6})[.)]\s(?!.*\d\.(?!\d)))?(.*)")
_GRADE = re.compile(f"-?{plain(15)}", re.ASCII)
_BETWEEN_GRADES = re.compile(r"(?:(?:np\.)?array|\bc)\(|[\s,;\[\]()]+")
_BETWEEN_LISTS = re.compile(r"(?<=\])[, ]*(?=\[)")
_LIST = re.compile(r"\[[^\[\]]*+\]")
_NUMBERED = Notice(
    "assumed_layout",
    "The first number of each line was read as a grade. If those numbers count the queries, put a colon after each.",
)


@dataclass(frozen=True)
class Rankings:
    """`is_judged` marks the returned items that the judgments have; it is None without separate judgments."""

    lists: RankedLists
    notices: list[Notice]
    skipped: int = 0
    is_judged: Flags | None = None

    @property
    def unjudged(self) -> int | None:
        return None if self.is_judged is None else int(np.count_nonzero(~self.is_judged))


def _typed_lines(text: str) -> list[tuple[int, str, list[str]]]:
    # A list is one query, whether it is wrapped over several lines or shares its line with others.
    text = _BETWEEN_LISTS.sub("\n", _LIST.sub(lambda found: " ".join(found[0].split()), text))
    text = re.sub(r"(?m)^\w{1,40} ?= ?(?:np\.array\()?\[(?=\s*\[)", "", text)
    parts = ((number, _TYPED_LINE.fullmatch(line.strip())) for number, line in enumerate(text.splitlines(), 1))
    lines = [
        (number, found[1] or found[2] or "", _BETWEEN_GRADES.sub(" ", found[3]).split())
        for number, found in parts
        if found
    ]
    return [line for line in lines if line[2]]


def is_typed_grades(text: str) -> bool:
    """Lines that open with a number, where a table would open with headings or a query's name."""
    lines = _typed_lines(text[:5000])
    return (
        bool(lines)
        and all(_GRADE.fullmatch(words[0]) for _, _, words in lines[:3])
        and (
            2 * sum(bool(_GRADE.fullmatch(word)) for _, _, words in lines for word in words)
            > 1.5 * sum(len(words) for _, _, words in lines)
            or len(lines) == 1
        )
    )


def read_typed_grades(text: str, field: str) -> Rankings:
    lines = _typed_lines(text)
    names = [checked_name(name, field, "A query’s name") or str(count) for count, (_, name, _) in enumerate(lines, 1)]
    if len(set(names)) < len(names):
        raise InputError(field, "Two lines have the same query name. Put all of a query’s grades on one line.")
    if strays := {word for word in {word for _, _, words in lines for word in words} if not _GRADE.fullmatch(word)}:
        number, place, word = next(
            (number, place, word) for number, _, words in lines for place, word in enumerate(words, 1) if word in strays
        )
        raise InputError(
            field,
            f"Line {number:,}, place {place:,} is {quoted(clean(word))}, which is not a grade. "
            "Use numbers, with 0 for not relevant.",
        )
    queries = np.repeat(np.arange(len(lines)), [len(words) for _, _, words in lines])
    grades = np.array([float(word) for _, _, words in lines for word in words])
    _refuse_negative(grades, field)
    firsts = [float(words[0]) for _, name, words in lines if not name]
    counts_up = len(firsts) >= 3 and firsts[0] in (0, 1) and bool((np.diff(firsts) == 1).all())
    return Rankings(RankedLists.build(names, queries, grades), [_NUMBERED] if counts_up else [])


def _refuse_negative(grades: Floats, field: str) -> None:
    """Only TREC's qrels give a grade below 0 a meaning. Anywhere else it is more likely a score."""
    if (lowest := grades.min(initial=0)) < 0:
        raise InputError(
            field,
            f"A grade of {lowest:g} was given, and NDCG is not defined for grades below 0. "
            "Use 0 for not relevant, and check that these are the grades and not the scores.",
        )


def encode(*columns: Column) -> tuple[pa.Array, list[Integers]]:
    """The distinct names in the columns, and each row's index into them. An empty cell is MISSING."""
    joined = pa.chunked_array([chunk for column in columns for chunk in column.values.chunks], pa.string())
    encoded = pc.dictionary_encode(pc.utf8_trim_whitespace(joined)).combine_chunks()
    codes = np.asarray(encoded.indices).astype(np.int64)
    if (blank := pc.index(encoded.dictionary, "").as_py()) >= 0:
        codes[codes == blank] = MISSING
    return encoded.dictionary, np.split(
        codes, np.cumsum([len(column.values) for column in columns[:-1]], dtype=np.int64)
    )


def _query_key(name: str) -> str:
    """As for a label, except that 1.1 and 1.10 are two queries."""
    if name.isascii() and name.isalnum():
        return name.lower()
    name = clean(name)
    return name.removesuffix(".0") if is_number(name) else label_key(name)


def encode_queries(*columns: Column) -> tuple[pa.Array, list[Integers], list[Notice]]:
    """As `encode`, with the spellings of one query merged into the first."""
    dictionary, codes = encode(*columns)
    keys = pa.array(map(_query_key, dictionary.to_pylist()), pa.string()).dictionary_encode()
    if len(keys.dictionary) == len(dictionary):
        return dictionary, codes, []
    groups = np.asarray(keys.indices).astype(np.int64)
    _, firsts, sizes = np.unique(groups, return_index=True, return_counts=True)
    merged = [
        listed(map(quoted, dictionary.filter(groups == group).to_pylist()), 4)
        for group in np.flatnonzero(sizes > 1)[:6]
    ]
    more = "; and others" if len(merged) > 5 else ""
    notice = Notice("labels_merged", f"Spellings of one query were merged: {'; '.join(merged[:5])}{more}.")
    return dictionary.take(firsts), [np.where(each == MISSING, MISSING, groups[each]) for each in codes], [notice]


def query_names(dictionary: pa.Array, used: Integers, field: str) -> list[str]:
    names = [
        name if name.isalnum() and len(name) <= LONGEST_LABEL else checked_name(name, field, "A query’s name")
        for name in dictionary.take(used).to_pylist()
    ]
    if len(set(names)) < len(names):
        raise InputError(
            field, "Two query names differ only in spacing or invisible characters. Spell each query one way."
        )
    return names


def refuse_repeats(pairs: Integers, rows: CompleteRows, query: Column | None, item: Column) -> None:
    """`pairs` has one number for each combination of query and item."""
    ordered = np.sort(pairs)
    repeated = ordered[1:][ordered[1:] == ordered[:-1]]
    if len(repeated):
        first, second = np.flatnonzero(rows.kept)[pairs == repeated[0]][:2].tolist()
        of_query = f" for query {quoted(query.text(second))}" if query else ""
        raise InputError(
            item.field,
            f"{item.place(second)} repeats {quoted(item.text(second))}{of_query}, first seen in row "
            f"{item.row_number(first):,}. "
            "List each item once for each query.",
        )


def rank_order(queries: Integers, keys: Floats, items: tuple[pa.Array, Integers] | None) -> tuple[Integers, int]:
    """Rows by query and rising key, and how many tie. As in trec_eval, ties go by item id, descending."""
    is_sorted = bool(np.all((np.diff(queries) > 0) | ((np.diff(queries) == 0) & (np.diff(keys) >= 0))))
    order = np.arange(len(keys)) if is_sorted else np.argsort(keys, kind="stable" if items is None else "quicksort")
    if not is_sorted:
        order = order[
            np.argsort(queries[order].astype(np.uint16 if queries.max() < 2**16 else np.int64), kind="stable")
        ]
    ties = (np.diff(queries[order]) == 0) & (np.diff(keys[order]) == 0)
    if ties.any() and items:
        tied = np.flatnonzero(np.append(ties, False) | np.append(False, ties))
        runs = np.cumsum(np.append(True, ~ties))[tied]
        names = pa.table({"run": runs, "item": items[0].take(items[1][order[tied]])})
        order[tied] = order[tied][np.asarray(pc.sort_indices(names, [("run", "ascending"), ("item", "descending")]))]
    return order, int(np.count_nonzero(ties))


def tie_notices(ties: int, *, has_items: bool) -> list[Notice]:
    rule = "by item id, descending, as trec_eval does" if has_items else "in the order of the rows"
    return (
        [Notice("ties", f"{counted(ties, 'item')} tied with the one above; ties were ranked {rule}.")] if ties else []
    )


def read_ranking_table(
    query: Column | None,
    item: Column | None,
    relevance: Column,
    ordering: Column | None,
    *,
    by_score: bool,
    decimal: str,
) -> Rankings:
    count = len(relevance.values)
    dictionary, (queries,), merged = (
        encode_queries(query) if query else (pa.array(["1"]), [np.zeros(count, dtype=np.int64)], [])
    )
    item_names, (items,) = encode(item) if item else (pa.array([""]), [np.arange(count)])
    if query and len(dictionary) <= MOST_SPELLINGS:
        merged += mistyped_notices(query, dictionary.to_pylist(), queries)
    (grades, *keys), notices = read_numbers([as_grades(relevance), *([ordering] if ordering else [])], decimal)
    rows = CompleteRows(relevance, [queries, items, grades, *keys])
    queries, items, grades = rows(queries), rows(items), rows(grades)
    _refuse_negative(grades, relevance.field)
    if item:
        refuse_repeats(queries * len(item_names) + items, rows, query, item)
    ranks = rows(keys[0]) * (-1 if by_score else 1) if keys else np.arange(rows.count, dtype=float)
    order, ties = rank_order(queries, ranks, (item_names, items) if item else None)
    is_used = np.bincount(queries, minlength=len(dictionary)) > 0
    sorted_queries = (np.cumsum(is_used) - 1)[queries[order]]
    notices += [*merged, *rows.notices, *tie_notices(ties, has_items=item is not None)]
    if ordering is None:
        notices.append(
            Notice(
                "assumed_layout",
                "No column of ranks or scores was chosen, so each query’s rows were taken to be in rank order.",
            )
        )
    elif not by_score and np.any((np.diff(ranks[order]) > 1) & (np.diff(sorted_queries) == 0)):
        notices.append(
            Notice(
                "rank_gaps",
                "Some ranks are skipped. "
                "Ranks only set the order, so list every returned item, with relevance 0 where it has none.",
            )
        )
    lists = RankedLists.build(
        query_names(dictionary, np.flatnonzero(is_used), relevance.field), sorted_queries, grades[order]
    )
    return Rankings(lists, notices, rows.skipped)


def as_grades(column: Column) -> Column:
    """Yes and no, or true and false, as 1 and 0."""
    if column.is_numeric or not column.keys <= {"1", "0", "yes", "no"}:
        return column
    words = pc.ascii_lower(pc.utf8_trim_whitespace(column.values))
    digits = pc.replace_substring_regex(pc.replace_substring_regex(words, "^(true|yes)$", "1"), "^(false|no)$", "0")
    return Column(column.name, digits, column.row_numbers, column.field)
