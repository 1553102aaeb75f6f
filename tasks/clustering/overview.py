"""The cards and cautions of the clustering task."""

from __future__ import annotations

from collections.abc import Iterator

from metrics.clustering.analysis import ClusterAnalysis, NoiseLabel, Sampled
from metrics.limits import MOST_PRINTED_ROWS
from metrics.notice import Notice
from metrics.words import counted

from ..core.overview import Breakdown, Overview
from ..core.parameters import Parameters


def overview(analysis: ClusterAnalysis, _: Parameters) -> Overview:
    solutions, data = analysis.solutions, analysis.data
    terms = analysis.reported[0].conventions.terms
    cases = counted(analysis.n, terms.case, terms.cases)
    features = counted(len(data.features), "standardised feature" if data.is_standardised else "feature")
    distances = f" Distances are Euclidean, on {features}." if data.features else ""
    cautions = list(_cautions(analysis))
    if len(solutions) > 1:
        return Overview(
            f"{cases} in {len(solutions)} clusterings.{distances}",
            [solution.results[analysis.criterion] for solution in solutions],
            cautions,
            "clustering",
            Breakdown([each.results.scope for each in solutions], [result.id for result in analysis.best.results]),
        )
    return Overview(
        f"{cases} in {counted(len(analysis.labels), 'cluster')}.{distances}",
        analysis.reported,
        cautions,
        "cluster",
        Breakdown([result.scope for result in analysis.silhouettes], ["silhouette"]) if data.features else None,
        featured_figures=["silhouettes"],
    )


def _cautions(analysis: ClusterAnalysis) -> Iterator[Notice]:
    if analysis.findings.first(NoiseLabel):
        yield Notice(
            "noise_label",
            "Label −1 may be noise, as in DBSCAN. "
            "It was treated as one more cluster; empty those cells to leave the rows out.",
        )
    table = analysis.best.clustering.table
    if table is not None and max(table.shape) > MOST_PRINTED_ROWS:
        yield Notice(
            "table_omitted",
            f"With more than {MOST_PRINTED_ROWS} classes or clusters, the chapter leaves out their table of counts.",
        )
    if sampled := analysis.findings.first(Sampled):
        yield Notice(
            "sampled",
            f"Silhouettes are from a fixed random sample of {sampled.rows:,} of the {analysis.n:,} rows. "
            "The other results use every row.",
        )
