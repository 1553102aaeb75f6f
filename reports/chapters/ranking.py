"""The chapter of ranked lists."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

import numpy as np

from metrics import ranking
from metrics.expression import Operation, ratio_of
from metrics.ranked_lists import Cutoff
from metrics.result import Result, Results
from metrics.rounding import trimmed
from metrics.words import counted, isolated, spelled, was

from ..chapter import Chapter
from ..document import Document
from ..plots import Curves, Series
from ..prose import Piece, amount, cite, equals, in_sentence, italic, metric_name, portion, prompt, span, value_of
from .common import MOST_ROWS, metric_table, side_by_side, skipped_sentence, with_the
from .working_table import WorkingColumn, shown_rows, working_table

USUAL_CUTOFFS = (1, 3, 5, 10, 20)


def ranking_meaning(result: Result) -> str:
    cutoff, is_mean = result.data.cutoff, result.data.index is None
    top = f"the top {cutoff.k:,}"
    if is_mean:
        return {
            "precision_at_k": f"Share of {top} that was relevant, on average",
            "recall_at_k": f"Share of the relevant items that reached {top}, on average",
            "ndcg_at_k": f"Gain of {top} against the ideal order, on average",
            "mrr": "1 would mean that a relevant item always came first",
            "map": "Precision at each relevant item, over the whole list",
        }[result.id]
    part, whole = ratio_of(result.expression) or (0, 0)
    return {
        "precision_at_k": f"{part:,} of {top} {was(part)} relevant",
        "recall_at_k": f"{part:,} of {counted(whole, 'relevant item')} reached {top}",
        "ndcg_at_k": f"Gain of {top} against the ideal order",
        "mrr": f"The first relevant item was at rank {whole:,}" if whole else "No relevant item was returned",
        "map": "Precision at each relevant item, over the whole list",
    }[result.id]


def empty_queries_sentence(cutoff: Cutoff, skip_undefined: bool) -> str:
    empty = int(np.count_nonzero(cutoff.relevant == 0))
    if not empty:
        return "Every query had at least one relevant item." if cutoff.count > 1 else ""
    treatment = (
        "left out of the means that are undefined without one"
        if skip_undefined
        else "counted as 0 where a metric is undefined without one"
    )
    which = portion(empty, cutoff.count, "query", "queries") if cutoff.count > 1 else "the query"
    return f"Relevant items were absent for {which}, which {was(empty)} {treatment}."


def ranking_chapter(chapter: Chapter, cutoff: Cutoff, results: Results, judging: str) -> Document:
    names, lengths = cutoff.lists.names, cutoff.lists.lengths
    means = [results[metric.id] for metric in ranking.METRICS]
    gain: Piece = (
        "an exponential gain (2 to the power of the grade, minus 1)"
        if cutoff.exponential
        else "the grade itself as the gain",
    )
    relevant = f"Items graded {trimmed(cutoff.relevant_from, 6)} or higher counted as relevant."
    if chapter.includes("methods"):
        chapter.heading("Evaluation Method")
        chapter.say(
            (
                "Each ranked list was scored by precision and recall in the top ",
                equals("K", f"{cutoff.k:,}"),
                " and by normalized discounted cumulative gain, or NDCG ",
                cite("jarvelin2002"),
                ", with ",
                gain,
                ".",
            ),
            "Mean reciprocal rank (MRR) and mean average precision (MAP) used the whole list. "
            "Every query counted equally in the means.",
        )
    chapter.heading("Ranking Results")
    low, high = int(lengths.min()), int(lengths.max())
    each = (
        f"{amount(low, 'ranked item')}{' each' if len(names) > 1 else ''}"
        if low == high
        else f"{span(low, high)} ranked items each"
    )
    chapter.say(
        f"The evaluation covered {amount(len(names), 'query', 'queries')} with {each}.",
        relevant,
        judging,
        empty_queries_sentence(cutoff, chapter.conventions.skip_undefined),
        skipped_sentence(chapter),
        prompt("State how the queries were chosen and how relevance was judged."),
    )
    chapter.say(*_findings(chapter, cutoff, results))
    note: list[Piece] = [
        (equals("N", f"{len(names):,}"), f" {'query' if len(names) == 1 else 'queries'}."),
        f"The gain is {'exponential' if cutoff.exponential else 'linear'}.",
    ]
    metric_table(
        chapter,
        "performance",
        f"Ranking Performance of {chapter.subject('system', in_title=True)}",
        means,
        ranking_meaning,
        note,
    )
    _cutoffs(chapter, cutoff, note)
    if len(names) > 1 and chapter.includes("classes"):
        shown = names[:MOST_ROWS]
        chapter.say(
            f"{chapter.next_table} gives the results of "
            f"{'each query' if len(shown) == len(names) else f'the first {MOST_ROWS} queries'}."
        )
        rows = [(isolated(name), [results[metric.id, name] for metric in ranking.METRICS]) for name in shown]
        side_by_side(chapter, "queries", "Ranking Performance by Query", "Query", rows, note)
    _worked(chapter, cutoff, results, means)
    return chapter.finish()


def _findings(chapter: Chapter, cutoff: Cutoff, results: Results) -> Iterator[Piece]:
    precision, recall, ndcg, mrr, average = (results[metric.id] for metric in ranking.METRICS)
    first_places = "the queries’ first places" if cutoff.count > 1 else "the first place"
    top = f"the top {spelled(cutoff.k)} places" if cutoff.k > 1 else first_places
    on_average = " on average" if cutoff.count > 1 and cutoff.k > 1 else ""
    yield (
        f"As {chapter.next_table} shows, relevant items filled {value_of(precision)} of {top}{on_average} (precision)."
    )
    if recall.exact is not None:
        yield f"Recall, the share of a query’s relevant items that ranked there, was {value_of(recall)}."
    if ndcg.exact is not None:
        yield f"The {ndcg.name} was {value_of(ndcg)}, where 1 is the ideal order."
    first = int(np.count_nonzero(cutoff.first_rank == 1))
    if cutoff.count == 1:
        yield f"The first item was {'relevant' if first else 'not relevant'}."
    else:
        yield f"The first item was relevant for {portion(first, cutoff.count, 'query', 'queries')}."
    yield f"The MRR was {value_of(mrr)}{f', and the MAP was {value_of(average)}' if average.exact is not None else ''}."
    if short := int(np.count_nonzero(cutoff.lists.lengths < cutoff.k)):
        lists = portion(short, cutoff.count, "list") if cutoff.count > 1 else "the list"
        yield f"Precision was calculated over {amount(cutoff.k, 'place')} even though {lists} had fewer items."


def _cutoffs(chapter: Chapter, cutoff: Cutoff, note: list[Piece]) -> None:
    longest = int(cutoff.lists.lengths.max())
    ks = sorted({cutoff.k, *(k for k in (range(1, 6) if longest <= 5 else USUAL_CUTOFFS) if k <= longest)})
    if len(ks) < 2:
        return
    rows = []
    for k in ks:
        at_k = replace(cutoff, k=k)
        results = [ranking.mean_over_queries(metric, at_k, chapter.conventions) for metric in ranking.AT_K]
        for result, metric in zip(results, ranking.AT_K, strict=True):
            result.name = metric.name
        rows.append((f"{k:,}", results))
    has_figure = chapter.includes("figures")
    chapter.say(
        (
            f"{chapter.next_table}{f' and {chapter.next_figure} show' if has_figure else ' shows'} how the results "
            "change with ",
            italic("K"),
            ".",
        )
    )
    side_by_side(chapter, "cutoffs", "Ranking Performance at Several Cutoffs", italic("K"), rows, note)
    if has_figure:
        columns = zip(*(results for _, results in rows), strict=True)
        series = tuple(
            Series(column[0].name, tuple(ks), tuple(round(each.value or 0.0, 4) for each in column))
            for column in columns
            if column[0].exact is not None
        )
        plot = Curves(series, "Cutoff K", "Mean over the queries", dotted=True, ticks=tuple(ks))
        chapter.figure(
            "cutoffs",
            "Precision, Recall, and NDCG by Cutoff",
            plot,
            "Mean precision, recall and NDCG at several cutoffs.",
            ["NDCG = normalized discounted cumulative gain."],
        )


def _worked(chapter: Chapter, cutoff: Cutoff, results: Results, means: list[Result]) -> None:
    index = int(np.argmax(cutoff.dcg.totals[:MOST_ROWS] > 0))
    name, gains = cutoff.lists.names[index], cutoff.dcg.of(index)
    label = isolated(name) if not name.isdecimal() else f"Query {name}"
    if chapter.includes("equations") or (gains.count and chapter.includes("working")):
        chapter.heading("Worked Calculations")
    if gains.count:
        ranked, shown = cutoff.lists.ranked, shown_rows(gains.count)
        start = int(np.searchsorted(ranked.queries, index))
        terms = [cast(Operation, gains.term(row)) for row in range(shown)]
        columns = [
            WorkingColumn("Grade", ranked.grades[start : start + shown].tolist()),
            WorkingColumn("Gain", [term.left.value for term in terms]),
            WorkingColumn("log₂(rank + 1)", [term.right.value for term in terms]),
            WorkingColumn("Discounted gain", [term.value for term in terms], gains.value),
        ]
        ranks = [f"{rank:,}" for rank in ranked.ranks[start : start + shown].tolist()]
        note = [f"Only ranks in the top {cutoff.k:,} with a grade above 0 are listed; the others add nothing."]
        working_table(
            chapter,
            f"Discounted Cumulative Gain of {label}",
            ("Rank", ranks),
            columns,
            gains.count,
            "graded rank",
            note,
        )
    of_query = [results[metric.id, name] for metric in ranking.METRICS]
    equations: list[tuple[Piece, Result]] = [
        ((metric_name(with_the(result.name)), f" of {label}"), result) for result in of_query
    ]
    if cutoff.count > 1:
        equations += [
            (f"the {'mean ' if '@' in result.name else ''}{in_sentence(result.name)}", result) for result in means
        ]
    chapter.worked_equations(equations, with_heading=False)
