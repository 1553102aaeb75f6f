"""The section of one clustering, or of several on the same cases."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from metrics.clustering.analysis import ClusterAnalysis, NoiseLabel
from metrics.clustering.declarations import NEAREST, OWN
from metrics.clustering.evaluation import Clustering
from metrics.expression import Floats
from metrics.limits import MOST_PRINTED_ROWS
from metrics.words import capitalised, isolated, listed, spelled
from reports.text.prose import RUNS, Piece, Ref, cite, definition, italic, joined, prompt

from ...draft import Draft
from ...plots import Bars, Series, Silhouettes, bar_of
from ...section import Section
from ...settings import Settings
from ...tables import abbreviation_note, metric_table, sample_note, side_by_side, skipped_sentence, value_cell
from ...working_table import WorkingColumn, shown_rows, working_table
from .narrative import (
    cluster_name,
    cost_sentence,
    explained,
    extremes_sentence,
    features_used,
    misplaced_sentence,
    mixing_sentences,
    result_sentences,
    sample_remark,
    size_sentence,
    solution_labels,
    winner_sentence,
)

PROFILE_POINTS = 60
DATA = "dataset"
_INDICES: dict[str, Piece] = {
    "silhouette": ("the silhouette ", cite("rousseeuw1987")),
    "davies_bouldin": ("the Davies–Bouldin index ", cite("davies1979")),
    "calinski_harabasz": "the Calinski–Harabasz index",
}
_AGREEMENTS: dict[str, Piece] = {
    "ari": ("by the adjusted Rand index, or ARI ", cite("hubert1985")),
    "nmi": "by mutual information normalized by the arithmetic mean of the two entropies (NMI)",
}


def clustering_section(analysis: ClusterAnalysis, settings: Settings) -> Section:
    draft = Draft(settings, analysis.skipped)
    best = analysis.best
    is_brief = draft.depth == "brief"
    is_compared = len(analysis.solutions) > 1
    has_silhouette = any(result.id == "silhouette" and result.exact is not None for result in analysis.reported)
    if not is_brief:
        draft.methods(*_methods(draft, analysis), sample_remark(analysis, draft.terms))
    draft.heading("Clustering Results")
    note = [sample_note(draft, analysis.n), sample_remark(analysis, draft.terms)]
    if is_compared:
        _comparison(draft, analysis, note)
    has_noise = any(finding.model == best.name for finding in analysis.findings.all(NoiseLabel))
    has_table = not (is_brief and is_compared)
    # A comparison has given the values, so only those that come with a verdict are said again.
    said = [each for each in analysis.reported if not is_compared or each.id in ("silhouette", "ari")]
    draft.say(
        size_sentence(draft, analysis),
        "Cluster -1 may hold noise, but was treated like any other." if has_noise else "",
        skipped_sentence(draft),
        prompt("State the algorithm and how its settings were chosen."),
        *(result_sentences(draft, said) if has_table else ()),
        extremes_sentence(analysis, draft.terms) if is_brief and has_silhouette else "",
        (Ref("performance"), " sums up the quality of the clusters.") if has_table else "",
        key="opening",
    )
    if has_table:
        metric_table(
            draft, "performance", _title(draft, analysis, "Quality of the Clustering"), analysis.reported, note
        )
    if has_silhouette and not is_brief:
        _by_cluster(draft, analysis, note)
    _contingency(draft, analysis, note[0])
    if is_brief:
        return draft.finish()
    draft.begin_working()
    if has_silhouette:
        _working(draft, best.clustering)
    for result in analysis.reported:
        draft.worked(result)
    return draft.finish()


def _title(draft: Draft, analysis: ClusterAnalysis, title: str) -> str:
    name = analysis.best.name
    return draft.titled(f"{title} ({isolated(name)})" if name else title, DATA)


def _methods(draft: Draft, analysis: ClusterAnalysis) -> Iterator[Piece]:
    indices = [_INDICES[result.id] for result in analysis.reported if result.id in _INDICES]
    agreements = [_AGREEMENTS[result.id] for result in analysis.reported if result.id in _AGREEMENTS]
    if draft.depth == "standard":
        for result in analysis.reported:
            source = result.metric.source
            yield explained(result, draft.terms), draft.cited(source) if source else "", "."
        yield f"Distances were Euclidean, on {features_used(analysis)}." if indices else ""
        return
    if indices:
        names = list(joined(indices, " and "))
        if len(indices) > 2:
            names = [*joined(indices[:-1], ", "), ", and ", indices[-1]]
        distances = f", using Euclidean distances on {features_used(analysis)}."
        yield "Cohesion and separation were measured by ", names, distances
    if agreements:
        yield "Agreement with the actual classes was measured ", list(joined(agreements, ", and ")), "."


def _comparison(draft: Draft, analysis: ClusterAnalysis, note: list[Piece]) -> None:
    solutions = analysis.solutions
    labels = solution_labels(analysis)
    lead = analysis.reported[0]
    has_figure = draft.depth != "brief" and draft.includes("figures") and len(solutions) <= MOST_PRINTED_ROWS
    has_figure &= lead.exact is not None
    compare = (" and ", Ref("solutions", "figure"), " compare") if has_figure else " compares"
    draft.say(
        (Ref("solutions"), compare, f" {spelled(len(solutions))} clusterings of the same {draft.terms.cases}."),
        winner_sentence(analysis),
        cost_sentence(analysis),
        f"The rest of this section describes {isolated(str(analysis.best.name))}.",
    )
    rows = [(labels[each.name], [each.results[result.id] for result in analysis.reported]) for each in solutions]
    title = draft.titled("Comparison of the Clusterings", DATA)
    side_by_side(draft, "solutions", title, "Clustering", rows, note, bold_best=True)
    if has_figure:
        _bar_chart(draft, analysis)


def _bar_chart(draft: Draft, analysis: ClusterAnalysis) -> None:
    """The leading metric, with the others that can share its axis."""
    lead = analysis.reported[0]
    is_bounded = lead.metric.scale.high == 1
    drawn = [result for result in analysis.reported if result.metric.scale.high == 1] if is_bounded else [lead]
    columns = {result.title: [each.results[result.id] for each in analysis.solutions] for result in drawn}
    plot = Bars(
        tuple(solution_labels(analysis).values()),
        tuple((name, tuple(map(bar_of, results))) for name, results in columns.items()),
        "Clustering",
        lead.title if len(drawn) == 1 else "Value",
        1 if is_bounded else None,
    )
    has_dash = any(result.exact is None for results in columns.values() for result in results)
    note = [
        f"{'Higher' if lead.metric.scale.higher_is_better else 'Lower'} is better.",
        "A dash marks an undefined value." if has_dash else "",
        abbreviation_note(drawn),
    ]
    title = draft.titled(f"{listed(columns)} of Each Clustering".replace(" index", " Index"), DATA)
    draft.figure("solutions", title, plot, f"Bar chart of the {listed(each.phrase for each in drawn)}.", note)


def _by_cluster(draft: Draft, analysis: ClusterAnalysis, note: list[Piece]) -> None:
    solution = analysis.best
    each = analysis.silhouettes
    defined = [result for result in each if result.exact is not None]
    has_table = draft.includes("classes")
    # At standard, the bar chart is a comparison's one figure.
    has_room = draft.depth == "full" or len(analysis.solutions) == 1
    has_figure = has_room and draft.includes("figures") and len(each) <= MOST_PRINTED_ROWS
    draft.say(
        (Ref("clusters"), " gives each cluster’s size and silhouette.") if has_table else "",
        extremes_sentence(analysis, draft.terms),
        misplaced_sentence(analysis, draft.terms),
        (Ref("silhouettes", "figure"), f" shows the silhouettes of the {draft.terms.cases}.") if has_figure else "",
        key="clusters",
    )
    if has_table:
        rows = [
            [isolated(str(result.of)), f"{size:,}", value_cell(result)]
            for result, size in zip(each, solution.clustering.sizes, strict=True)
        ]
        dash = f"A dash marks a cluster with no {draft.terms.case} in the sample." if len(defined) < len(each) else ""
        title = _title(draft, analysis, "Size and Silhouette of Each Cluster")
        draft.table("clusters", title, ["Cluster", italic("n"), "Silhouette"], rows, [*note, dash])
    if has_figure:
        profiles = tuple(_profile(str(result.of), result.data.each.value) for result in defined)
        plot = Silhouettes(profiles, round(float(solution.results["silhouette"].number), 4))
        remark = (
            f"Each {draft.terms.case} is a bar, sorted within its cluster. "
            "A negative silhouette marks one that is closer to another cluster."
        )
        description = f"Silhouette width of each {draft.terms.case}, grouped by cluster."
        draft.figure("silhouettes", _title(draft, analysis, "Silhouette Plot"), plot, description, [remark, note[1]])


def _profile(name: str, widths: Floats) -> Series:
    ordered = np.sort(widths)[::-1].round(3)
    ranks = np.unique(np.linspace(0, len(ordered) - 1, PROFILE_POINTS).round().astype(int))
    return Series(name, (*ordered[ranks].tolist(), float(ordered[-1])), (*ranks.tolist(), len(ordered)))


def _contingency(draft: Draft, analysis: ClusterAnalysis, note: Piece) -> None:
    clustering = analysis.best.clustering
    table = clustering.table
    if table is None:
        return
    has_table = draft.includes("counts") and max(table.shape) <= MOST_PRINTED_ROWS
    draft.say(
        (Ref("counts"), " shows how the actual classes were spread over the clusters.") if has_table else "",
        *mixing_sentences(analysis, draft.terms),
        key="classes",
    )
    if not has_table:
        return
    counts = [*table.tolist(), table.sum(axis=0).tolist()]
    rows = [
        [label, *(f"{count:,}" for count in (*row, sum(row)))]
        for label, row in zip([*map(isolated, clustering.classes), "Total"], counts, strict=True)
    ]
    draft.table(
        "counts",
        _title(draft, analysis, "Actual Classes by Cluster"),
        ["Actual class", *map(cluster_name, clustering.names), "Total"],
        rows,
        [note],
    )


def _working(draft: Draft, clustering: Clustering) -> None:
    assert clustering.geometry and clustering.widths
    case = draft.terms.case
    widths = clustering.widths
    each = widths.each.value
    shown = shown_rows(len(widths.own))
    rows = clustering.geometry.measured_rows[:shown]
    labels = [
        f"{row + 1:,} ({cluster_name(clustering.names[code])})"
        for row, code in zip(rows.tolist(), clustering.geometry.codes[rows].tolist(), strict=True)
    ]
    columns = [
        WorkingColumn(RUNS.symbol(OWN), widths.own[:shown].tolist()),
        WorkingColumn(RUNS.symbol(NEAREST), widths.nearest[:shown].tolist()),
        WorkingColumn("Silhouette", each[:shown].tolist(), float(each.sum())),
    ]
    note: list[Piece] = [(definition(OWN, draft.terms), ";"), (definition(NEAREST, draft.terms), ".")]
    note.append(
        f"Any {case} alone in a cluster has a silhouette of 0, so both distances are shown as equal."
        if 1 in clustering.sizes
        else ""
    )
    title = draft.titled(f"Silhouettes {capitalised(case)} by {capitalised(case)}", DATA)
    working_table(draft, title, (capitalised(case), labels), columns, len(each), case, note)
