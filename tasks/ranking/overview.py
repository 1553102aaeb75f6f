"""The cards and cautions of the ranking task."""

from __future__ import annotations

from collections.abc import Iterator

from metrics.limits import LISTED_QUERIES, WORKED_QUERIES
from metrics.notice import Notice
from metrics.ranking.analysis import NothingRelevant, RankingAnalysis
from metrics.scope import Scope
from metrics.words import counted
from reports.sections.ranking.narrative import empty_queries_sentence, judging_sentence

from ..core.overview import Breakdown, Overview
from ..core.parameters import Parameters


def overview(analysis: RankingAnalysis, _: Parameters) -> Overview:
    cutoff = analysis.cutoff
    scopes = [Scope(label=name) for name in cutoff.lists.names[:WORKED_QUERIES]]
    return Overview(
        f"{counted(analysis.n, *analysis.nouns)} with {counted(analysis.judging.returned, 'ranked item')}. "
        f"Items graded {cutoff.relevant_from:g} or higher are relevant.",
        analysis.reported,
        list(_cautions(analysis)),
        "query",
        Breakdown(scopes, [mean.id for mean in analysis.means]),
    )


def _cautions(analysis: RankingAnalysis) -> Iterator[Notice]:
    if analysis.findings.first(NothingRelevant):
        yield Notice("nothing_relevant", empty_queries_sentence(analysis))
    yield Notice("judgements", judging_sentence(analysis.judging))
    if analysis.n > WORKED_QUERIES:
        in_json = "all of them" if analysis.n <= LISTED_QUERIES else f"the first {LISTED_QUERIES:,}"
        yield Notice(
            "queries_omitted",
            f"The means use all {analysis.n:,} queries. "
            f"The page lists the first {WORKED_QUERIES}, and the JSON report {in_json}.",
        )
