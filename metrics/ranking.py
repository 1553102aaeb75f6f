"""Metrics of ranked lists. Each formula serves one query, or all of them at once as columns."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .expression import Expr, Floats, Literal, Sum, Symbol, Undefined, as_term
from .ranked_lists import Cutoff, QuerySums
from .result import Conventions, Metric, Result, declare
from .rounding import SHARE, UNIT
from .words import counted

HITS = Symbol("r", meaning="relevant items in the top K")
CUTOFF = Symbol("K", meaning="cutoff rank")
RELEVANT = Symbol("R", meaning="all relevant items of the query")
FIRST = Symbol("i", "1", "rank of the first relevant item")
DCG = Symbol("DCG", meaning="discounted cumulative gain of the top K")
IDCG = Symbol("IDCG", meaning="that gain in the ideal order")
QUERIES = Symbol("Q", meaning="number of queries")
NOTHING_RELEVANT = "The query has no relevant item. The mean counts it as 0."
_NOTHING_RELEVANT = "the query has no relevant item"


@dataclass(frozen=True)
class Query:
    """One query of a cutoff, or with no index all of them."""

    cutoff: Cutoff
    index: int | None = None

    def value(self, symbol: Symbol, column: NDArray[Any]) -> Expr:
        return symbol.of(column if self.index is None else column[self.index].item())

    def total(self, sums: QuerySums) -> Expr:
        return Symbol("Σ").of(sums.totals) if self.index is None else sums.of(self.index)

    def nonzero(self, denominator: Expr) -> Expr:
        return denominator if self.index is None else denominator.unless_zero(_NOTHING_RELEVANT)


@declare(
    "Precision@K",
    SHARE,
    "The share of the top K places that hold a relevant item. It divides by K even for a shorter list.",
)
def precision_at_k(q: Query) -> Expr:
    return q.value(HITS, q.cutoff.hits) / CUTOFF.of(q.cutoff.k)


@declare("Recall@K", SHARE, "The share of all relevant items that reach the top K.", undefined_when=NOTHING_RELEVANT)
def recall_at_k(q: Query) -> Expr:
    return q.value(HITS, q.cutoff.hits) / q.nonzero(q.value(RELEVANT, q.cutoff.relevant))


@declare(
    "NDCG@K",
    UNIT,
    "The gain of the top K, discounted by rank, over that of the ideal order. It rewards putting the best items first.",
    undefined_when=NOTHING_RELEVANT,
    source="jarvelin2002",
)
def ndcg_at_k(q: Query) -> Expr:
    return DCG.worked_out(q.total(q.cutoff.dcg)) / q.nonzero(IDCG.worked_out(q.total(q.cutoff.ideal_dcg)))


@declare(
    "MRR",
    UNIT,
    "The mean reciprocal rank: 1 over the rank of the first relevant item, or 0 if there is none. It is not cut at K.",
)
def mrr(q: Query) -> Expr:
    if q.index is None:
        return 1 / FIRST.of(q.cutoff.first_rank)
    rank = float(q.cutoff.first_rank[q.index])
    return 1 / FIRST.of(int(rank)) if math.isfinite(rank) else Literal(0)


@declare(
    "MAP",
    UNIT,
    "The mean average precision: the precision at each relevant item, averaged over all relevant items. "
    "It is not cut at K.",
    undefined_when=NOTHING_RELEVANT,
    identifier="map",
)
def mean_average_precision(q: Query) -> Expr:
    return q.total(q.cutoff.precisions) / q.nonzero(q.value(RELEVANT, q.cutoff.relevant))


AT_K = (precision_at_k, recall_at_k, ndcg_at_k)
METRICS = (*AT_K, mrr, mean_average_precision)
_SHORT_NAMES = {"precision_at_k": "P", "recall_at_k": "R", "ndcg_at_k": "NDCG", "mrr": "RR", "map": "AP"}
_QUERY_NAMES = {"mrr": "Reciprocal rank", "map": "Average precision"}


def named(metric: Metric[Query], k: int, *, of_one_query: bool = False) -> Metric[Query]:
    name = _QUERY_NAMES.get(metric.id, metric.name) if of_one_query else metric.name
    name = name.replace("@K", f"@{k}")
    return replace(metric, name=name, symbol=Symbol(name))


def each_value(metric: Metric[Query], cutoff: Cutoff) -> Floats:
    """The metric of every query, with NaN where it is undefined."""
    return np.asarray(metric.formula(Query(cutoff)).value, dtype=float)


def mean_over_queries(metric: Metric[Query], cutoff: Cutoff, conventions: Conventions) -> Result:
    values, metric = each_value(metric, cutoff), named(metric, cutoff.k)
    defined = np.flatnonzero(~np.isnan(values))
    if cutoff.count == len(defined) == 1 and values[0]:
        return metric.measure(Query(cutoff, 0), conventions)
    counted_in = defined if conventions.skip_undefined else np.arange(cutoff.count)

    def term(index: int) -> Expr:
        expression = metric.formula(Query(cutoff, int(counted_in[index])))
        return Literal(0) if isinstance(expression.value, Undefined) else as_term(expression)

    short = _SHORT_NAMES[metric.id]
    general = Symbol(short, "q", f"{named(metric, cutoff.k, of_one_query=True).name} of query q")
    total = math.fsum(values[defined].tolist())
    queries = QUERIES.of(len(counted_in)).unless_zero("no query has a relevant item")
    result = Result(metric, Query(cutoff), Sum(general, len(counted_in), term, total) / queries, conventions)
    if 0 < len(defined) < cutoff.count:
        lacking = f"{counted(cutoff.count - len(defined), 'query', 'queries')} with no relevant item"
        if conventions.skip_undefined:
            result.note = (
                f"{metric.name} leaves out {lacking}; counted as 0, the mean is {result.show(total / cutoff.count)}."
            )
        else:
            result.note = (
                f"{metric.name} counts {lacking} as 0; left out, the mean is {result.show(total / len(defined))}."
            )
    return result
