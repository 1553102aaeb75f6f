"""A run matched with separate judgements, as trec_eval matches them."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from inputs.blocks.table import Column
from metrics.errors import InputError
from metrics.notice import Notice
from metrics.ranking.lists import RankedLists
from metrics.words import counted, listed, quoted, was

from ..cases.measurements import read_numbers
from ..cases.rows import CompleteRows
from .rankings import Rankings, as_grades, encode, encode_queries, query_names, rank_order, refuse_repeats, tie_notices


@dataclass(frozen=True)
class Run:
    """`ordering` holds scores or ranks."""

    query: Column
    item: Column
    ordering: Column
    by_score: bool


@dataclass(frozen=True)
class Judgements:
    query: Column
    item: Column
    relevance: Column


def judged_run(run: Run, judgements: Judgements, decimal: str, *, is_trec: bool) -> Rankings:
    """In two TREC files, queries that differ in case stay apart."""
    both = (run.query, judgements.query)
    dictionary, (queries, judged_queries), notices = (*encode(*both), []) if is_trec else encode_queries(*both)
    documents, (items, judged_items) = encode(run.item, judgements.item)
    (scores,), remarks = read_numbers([run.ordering], decimal)
    (grades,), _ = read_numbers([as_grades(judgements.relevance)], decimal)
    rows, judged_rows = (
        CompleteRows(run.query, [queries, items, scores]),
        CompleteRows(judgements.query, [judged_queries, judged_items, grades]),
    )
    queries, items, scores = rows(queries), rows(items), rows(scores)
    judged_queries, grades = judged_rows(judged_queries), judged_rows(grades)
    pairs, judged_pairs = queries * len(documents) + items, judged_queries * len(documents) + judged_rows(judged_items)
    refuse_repeats(pairs, rows, run.query, run.item)
    refuse_repeats(judged_pairs, judged_rows, judgements.query, judgements.item)
    in_run, in_qrels = (np.bincount(each, minlength=len(dictionary)) > 0 for each in (queries, judged_queries))
    shared = in_run & in_qrels
    if not shared.any():
        raise InputError(
            "qrels",
            "The run and its judgements have no query in common. "
            "Check that they belong together and spell the query ids alike.",
        )
    order, ties = rank_order(queries, -scores if run.by_score else scores, (documents, items))
    order = order[shared[queries[order]]]
    by_pair = np.argsort(judged_pairs)
    matches = by_pair[np.minimum(np.searchsorted(judged_pairs[by_pair], pairs[order]), len(by_pair) - 1)]
    is_judged = judged_pairs[matches] == pairs[order]
    if not is_trec and not is_judged.any():
        raise InputError("qrels", "No item of the run is among its judgements. Check that both spell the items alike.")
    renumbered, counts = np.cumsum(shared) - 1, shared[judged_queries]
    lists = RankedLists.build(
        query_names(dictionary, np.flatnonzero(shared), "file"),
        renumbered[queries[order]],
        np.where(is_judged, grades[matches], 0.0),
        (renumbered[judged_queries[counts]], grades[counts]),
    )
    notices += [*remarks, *rows.notices, *judged_rows.notices, *tie_notices(ties, has_items=True)]
    for lone, where in (
        (in_run & ~shared, "in the run but not the qrels"),
        (in_qrels & ~shared, "in the qrels but not the run"),
    ):
        if count := int(lone.sum()):
            names = listed(map(quoted, dictionary.filter(lone)[:5].to_pylist()), 5)
            notices.append(
                Notice(
                    "queries_skipped",
                    f"{counted(count, 'query', 'queries')} {where} {was(count)} left out, as trec_eval 9 does"
                    f"{', among them' if count > 5 else ':'} {names}.",
                )
            )
    return Rankings(lists, notices, rows.skipped + judged_rows.skipped, is_judged)
