"""The chapter of one clustering, or of several on the same cases."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from metrics.cluster_evaluation import Clustering
from metrics.clustering import NEAREST, OWN
from metrics.expression import Floats
from metrics.result import Result, Results
from metrics.verbal import published_word
from metrics.words import capitalised, isolated, listed, named, spelled, was

from ..chapter import Chapter
from ..document import Document
from ..plots import Series, Silhouettes
from ..prose import RUNS, Piece, amount, cite, definition, italic, prompt, span, value_of
from .common import (
    MOST_ROWS,
    metric_table,
    sample_note,
    side_by_side,
    skipped_sentence,
    value_cell,
    verbal_label,
    with_the,
)
from .matrix_meanings import against_chance
from .working_table import WorkingColumn, shown_rows, working_table

PROFILE_POINTS = 60


@dataclass(frozen=True)
class Solution:
    """One clustering's results. `name` is None when it is the only one."""

    name: str | None
    clustering: Clustering
    results: Results

    @property
    def overall(self) -> dict[str, Result]:
        return {result.id: result for result in self.results if result.of == self.name}


def clustering_meaning(result: Result) -> str:
    if result.id == "silhouette":
        return (
            "Cases were closer to their own cluster than to the next, on average"
            if result.number > 0
            else "Cases were no closer to their own cluster than to the next, on average"
        )
    if result.id == "ari":
        return against_chance(result)
    return {
        "davies_bouldin": "Overlap between neighboring clusters; lower is better",
        "calinski_harabasz": "Variance between clusters over that within them; higher is better",
        "nmi": "Information shared with the actual classes, from 0 to 1",
    }[result.id]


def _cluster(name: str) -> str:
    return isolated(name) if name.lower().startswith("cluster") else f"Cluster {isolated(name)}"


def clustering_chapter(
    chapter: Chapter, solutions: Sequence[Solution], features: Sequence[str], *, standardised: bool
) -> Document:
    criterion = "silhouette" if features else "ari"
    best = max(
        solutions,
        key=lambda solution: -2 if solution.overall[criterion].value is None else solution.overall[criterion].number,
    )
    clustering, overall = best.clustering, best.overall
    if chapter.includes("methods"):
        chapter.heading("Evaluation Method")
        chapter.say(*_methods(clustering, features, standardised))
    chapter.heading("Clustering Results")
    note = [sample_note(chapter, clustering.n), _sample_remark(clustering)]
    if len(solutions) > 1:
        _solution_table(chapter, solutions, best, criterion, note)
    low, high = min(clustering.sizes), max(clustering.sizes)
    sizes = (
        ""
        if len(clustering.names) == 1
        else f" of {amount(low, 'case')} each"
        if low == high
        else f" of {span(low, high)} cases"
    )
    noise = "Cluster -1 may hold noise, but was treated like any other." if "-1" in clustering.names else ""
    opening = f"The {amount(clustering.n, 'case')} formed {amount(len(clustering.names), 'cluster')}{sizes}."
    chapter.say(
        opening, noise, skipped_sentence(chapter), prompt("State the algorithm and how its settings were chosen.")
    )
    chapter.say(f"{chapter.next_table} gives the indices.", *_findings(overall))
    title = "Quality of the Clustering" + (f" {isolated(best.name)}" if best.name else "")
    metric_table(
        chapter,
        "performance",
        title,
        list(overall.values()),
        lambda result: verbal_label(result, "structure") or clustering_meaning(result),
        note,
    )
    if features and overall["silhouette"].exact is not None:
        _by_cluster(chapter, best, note)
    _contingency(chapter, clustering, note[0])
    if chapter.includes("equations") or (
        features and chapter.includes("working") and overall["silhouette"].exact is not None
    ):
        chapter.heading("Worked Calculations")
    if features and overall["silhouette"].exact is not None:
        _working(chapter, clustering)
    chapter.worked_equations([(with_the(result.name), result) for result in overall.values()], with_heading=False)
    return chapter.finish()


def _sample_remark(clustering: Clustering) -> str:
    measured = len(clustering.geometry.measured_rows) if clustering.geometry else clustering.n
    return f"Silhouettes are from a random sample of {measured:,} cases." if measured < clustering.n else ""


def _methods(clustering: Clustering, features: Sequence[str], standardised: bool) -> Iterator[Piece]:
    if features:
        yield (
            "Cohesion and separation were measured by the silhouette ",
            cite("rousseeuw1987"),
            ", the Davies–Bouldin index ",
            cite("davies1979"),
            ", and the Calinski–Harabasz index, using Euclidean distances on "
            f"{amount(len(features), 'standardized feature' if standardised else 'unscaled feature')}: "
            f"{named(features, 8)}.",
        )
        yield _sample_remark(clustering)
    if clustering.classes:
        yield (
            "Agreement with the actual classes was measured by the adjusted Rand index, or ARI ",
            cite("hubert1985"),
            ", and by mutual information normalized by the arithmetic mean of the two entropies (NMI).",
        )


def _solution_table(
    chapter: Chapter, solutions: Sequence[Solution], best: Solution, criterion: str, note: list[Piece]
) -> None:
    def label(solution: Solution) -> str:
        return f"{isolated(str(solution.name))} ({amount(len(solution.clustering.names), 'cluster')})"

    sentences = []
    for metric_id, result in best.overall.items():
        defined = [solution for solution in solutions if solution.overall[metric_id].exact is not None]
        if defined and metric_id != "nmi":
            pick, word = (min, "lowest") if metric_id == "davies_bouldin" else (max, "highest")
            top = pick(solution.overall[metric_id].number for solution in defined)
            leaders = listed(label(solution) for solution in defined if solution.overall[metric_id].exact == top)
            sentences.append(f"{capitalised(with_the(result.name))} was {word} for {leaders}.")
    why = (
        f", which had the highest {'silhouette' if criterion == 'silhouette' else 'ARI'}"
        if best.overall[criterion].exact is not None
        else ""
    )
    chapter.say(
        f"{chapter.next_table} compares {spelled(len(solutions))} clusterings of the same cases.",
        *sentences,
        f"The rest of this section describes {isolated(str(best.name))}{why}.",
    )
    side_by_side(
        chapter,
        "solutions",
        "Comparison of the Clusterings",
        "Clustering",
        [(label(each), list(each.overall.values())) for each in solutions],
        note,
    )


def _findings(overall: dict[str, Result]) -> Iterator[Piece]:
    if (silhouette := overall.get("silhouette")) and (label := published_word(silhouette)):
        yield (
            f"The mean silhouette was {value_of(silhouette)}, which suggests {label[0]} structure ",
            cite(label[1]),
            ".",
        )
    for opening, ids in (
        ("", ("davies_bouldin", "calinski_harabasz")),
        ("against the actual classes, ", ("ari", "nmi")),
    ):
        results = [overall[each] for each in ids if each in overall and overall[each].exact is not None]
        if results:
            yield (
                capitalised(opening + listed(f"{with_the(result.name)} was {value_of(result)}" for result in results))
                + "."
            )
    if (ari := overall.get("ari")) and ari.exact is not None and ari.number <= 0:
        yield "The clusters therefore matched the actual classes no better than chance."
    for reason in dict.fromkeys(result.reason for result in overall.values() if result.reason):
        names = [with_the(result.name) for result in overall.values() if result.reason == reason]
        yield f"{capitalised(listed(names))} {was(len(names))} undefined because {reason}."


def _by_cluster(chapter: Chapter, solution: Solution, note: list[Piece]) -> None:
    clustering = solution.clustering
    assert clustering.geometry
    results = solution.results if solution.name is None else clustering.evaluate(chapter.conventions)
    each = [results["silhouette", name] for name in clustering.names]
    defined = [result for result in each if result.exact is not None]
    weakest = min(defined, key=lambda result: result.number)
    has_table, has_figure = chapter.includes("classes"), chapter.includes("figures") and len(each) <= MOST_ROWS
    lowest = [_cluster(str(result.of)) for result in defined if result.display == weakest.display]
    chapter.say(
        f"{chapter.next_table} gives each cluster’s size and silhouette." if has_table else "",
        f"The silhouette was lowest for {listed(lowest, 4)} ({value_of(weakest)})."
        if len(lowest) < len(defined)
        else "",
        f"{chapter.next_figure} shows the silhouettes of the cases." if has_figure else "",
    )
    if has_table:
        rows = [
            [isolated(str(result.of)), f"{size:,}", value_cell(result)]
            for result, size in zip(each, clustering.sizes, strict=True)
        ]
        dash = "A dash marks a cluster with no case in the sample." if len(defined) < len(each) else ""
        chapter.table(
            "clusters",
            "Size and Silhouette of Each Cluster",
            ["Cluster", italic("n"), "Silhouette"],
            rows,
            [*note, dash],
        )
    if has_figure:
        profiles = tuple(_profile(str(result.of), result.data.each.value) for result in defined)
        plot = Silhouettes(profiles, round(float(solution.overall["silhouette"].number), 4))
        remark = (
            "Each case is a bar, sorted within its cluster. A negative width marks a case closer to another cluster."
        )
        chapter.figure(
            "silhouettes",
            "Silhouette Plot",
            plot,
            "Silhouette width of each case, grouped by cluster.",
            [remark, note[1]],
        )


def _profile(name: str, widths: Floats) -> Series:
    ordered = np.sort(widths)[::-1].round(3)
    ranks = np.unique(np.linspace(0, len(ordered) - 1, PROFILE_POINTS).round().astype(int))
    return Series(name, (*ordered[ranks].tolist(), float(ordered[-1])), (*ranks.tolist(), len(ordered)))


def _contingency(chapter: Chapter, clustering: Clustering, note: Piece) -> None:
    table = clustering.table
    if table is None or not chapter.includes("counts"):
        return
    if max(table.shape) > MOST_ROWS:
        chapter.say(f"With more than {MOST_ROWS} classes or clusters, the contingency table is too large to print.")
        return
    chapter.say(f"{chapter.next_table} shows how the actual classes were spread over the clusters.")
    counts = [*table.tolist(), table.sum(axis=0).tolist()]
    rows = [
        [label, *(f"{count:,}" for count in (*row, sum(row)))]
        for label, row in zip([*map(isolated, clustering.classes), "Total"], counts, strict=True)
    ]
    chapter.table(
        "counts", "Actual Classes by Cluster", ["Actual class", *map(_cluster, clustering.names), "Total"], rows, [note]
    )


def _working(chapter: Chapter, clustering: Clustering) -> None:
    assert clustering.geometry and clustering.widths
    widths = clustering.widths
    each, shown = widths.each.value, shown_rows(len(widths.own))
    rows = clustering.geometry.measured_rows[:shown]
    labels = [
        f"{row + 1:,} ({_cluster(clustering.names[code])})"
        for row, code in zip(rows.tolist(), clustering.geometry.codes[rows].tolist(), strict=True)
    ]
    columns = [
        WorkingColumn(RUNS.symbol(OWN), widths.own[:shown].tolist()),
        WorkingColumn(RUNS.symbol(NEAREST), widths.nearest[:shown].tolist()),
        WorkingColumn("Silhouette", each[:shown].tolist(), float(each.sum())),
    ]
    note: list[Piece] = [(definition(OWN, OWN.meaning), ";"), (definition(NEAREST, NEAREST.meaning), ".")]
    note.append(
        "A case alone in its cluster has a silhouette of 0, so both distances are shown as equal."
        if 1 in clustering.sizes
        else ""
    )
    working_table(chapter, "Silhouettes Case by Case", ("Case", labels), columns, len(each), "case", note)
