"""The analysis of ranked lists."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..analysis import Analysis, Finding, Findings
from ..conventions import Conventions
from ..limits import WORKED_QUERIES
from ..result import Result
from ..results import Results
from ..scope import Scope
from ..study.evaluation import ModelEvaluation
from .declarations import AT_K, Query, query_nouns
from .findings import discussed
from .lists import Cutoff
from .means import mean_over_queries, of_one_query, ranking_metrics

USUAL_CUTOFFS = (1, 3, 5, 10, 20)


@dataclass(frozen=True)
class Judging(Finding):
    """How many of the returned items had no judgment; None when only the listed items were judged."""

    unjudged: int | None
    returned: int


@dataclass(frozen=True)
class NothingRelevant(Finding):
    queries: int


@dataclass(frozen=True)
class ShortLists(Finding):
    """Lists with fewer than K items."""

    queries: int


@dataclass(frozen=True, kw_only=True)
class RankingAnalysis(Analysis):
    cutoff: Cutoff
    conventions: Conventions
    means: Sequence[Result]
    reported: Sequence[Result]
    judging: Judging

    @property
    def nouns(self) -> tuple[str, str]:
        return query_nouns(self.conventions.terms)

    @property
    def evaluated(self) -> list[ModelEvaluation]:
        """Systems are comparable only at one cutoff and one meaning of relevant."""
        ids = [mean.id for mean in self.reported]
        kind = f"ranking at {self.cutoff.k} from {self.cutoff.relevant_from}"
        return [ModelEvaluation(kind=kind, results=Results(self.means), usual_ids=ids, leading_id=ids[0], n=self.n)]

    def reports(self, metric_id: str) -> bool:
        return any(mean.id == metric_id for mean in self.reported)

    def of_query(self, name: str) -> list[Result]:
        return [self.results[mean.id, name] for mean in self.reported]

    @property
    def at_other_cutoffs(self) -> dict[int, list[Result]]:
        """The means at K and at the usual cutoffs that the lists reach, under their general names."""
        longest = int(self.cutoff.lists.lengths.max())
        usual = range(1, 6) if longest <= 5 else USUAL_CUTOFFS
        general = {metric.id: metric for metric in AT_K.metrics}
        metrics = [general[mean.id] for mean in self.reported if mean.id in general]
        by_k: dict[int, list[Result]] = {}
        for k in sorted({self.cutoff.k, *(k for k in usual if k <= longest)}):
            cutoff = replace(self.cutoff, k=k)
            by_k[k] = [
                replace(mean_over_queries(metric, cutoff, self.conventions), metric=metric) for metric in metrics
            ]
        return by_k


def analyse_rankings(cutoff: Cutoff, conventions: Conventions, unjudged: int | None, skipped: int) -> RankingAnalysis:
    means = [mean_over_queries(metric, cutoff, conventions) for metric in ranking_metrics()]
    metrics = [of_one_query(metric, cutoff.k) for metric in ranking_metrics()]
    of_queries = [
        metric.measure(Query(cutoff, index), conventions, Scope(label=name))
        for index, name in enumerate(cutoff.lists.names[:WORKED_QUERIES])
        for metric in metrics
    ]
    judging = Judging(unjudged, int(cutoff.lists.lengths.sum()))
    overall = Results(means)
    # NDCG tells queries apart where precision, with its few possible values, ties them.
    telling = overall.chosen(conventions, ["ndcg_at_k"])[0]
    metric = next(each for each in ranking_metrics() if each.id == telling.id)
    findings: list[Finding] = [judging, *discussed(metric, cutoff, conventions)]
    if empty := int(np.count_nonzero(cutoff.relevant == 0)):
        findings.append(NothingRelevant(empty))
    if short := int(np.count_nonzero(cutoff.lists.lengths < cutoff.k)):
        findings.append(ShortLists(short))
    return RankingAnalysis(
        n=cutoff.count,
        results=Results([*means, *of_queries]),
        findings=Findings(findings),
        skipped=skipped,
        cutoff=cutoff,
        conventions=conventions,
        means=means,
        reported=overall.chosen(conventions, (mean.id for mean in means)),
        judging=judging,
    )
