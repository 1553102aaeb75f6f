"""JSON entries for the queries past those that are worked out in full, where a result for each would be too slow."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cache

from metrics.limits import LISTED_QUERIES, WORKED_QUERIES
from metrics.ranking.analysis import RankingAnalysis
from metrics.ranking.declarations import Query
from metrics.ranking.means import each_value, ranking_metrics
from metrics.result import Metric

from ..core.report_json import result_json
from ..core.task import Json


def with_later_queries(analysis: RankingAnalysis, shared: Json) -> Json:
    if analysis.n <= WORKED_QUERIES:
        return shared
    later = [entry for metric in ranking_metrics() for entry in _entries(analysis, metric)]
    return shared | {"results": [*shared["results"], *later]}


def _entries(analysis: RankingAnalysis, metric: Metric[Query]) -> Iterator[Json]:
    names = analysis.cutoff.lists.names
    worked = [analysis.results[metric.id, name] for name in names[:WORKED_QUERIES]]
    example = next((result for result in worked if result.exact), worked[0])
    template = result_json(example) | {"undefined": None}
    formula = example.steps[0]
    show = cache(example.show)
    undefined = {
        "value": None,
        "display": "undefined",
        "steps": [formula, "undefined"],
        "undefined": "Undefined because the query has no relevant item.",
    }
    later = slice(WORKED_QUERIES, LISTED_QUERIES)
    for name, value in zip(names[later], each_value(metric, analysis.cutoff)[later].tolist(), strict=True):
        if math.isnan(value):
            yield template | {"of": name} | undefined
        else:
            yield template | {"of": name, "value": value, "display": show(value), "steps": [formula, show(value)]}
