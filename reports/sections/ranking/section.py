"""The section of ranked lists."""

from __future__ import annotations

from collections.abc import Iterator
from typing import cast

import numpy as np

from metrics.expression import Operation
from metrics.limits import MOST_PRINTED_ROWS
from metrics.ranking.analysis import NothingRelevant, RankingAnalysis
from metrics.ranking.declarations import AT_K
from metrics.rounding import trimmed
from metrics.words import capitalised, isolated, listed
from reports.text.prose import Piece, Ref, cite, equals, italic, metric_name, prompt

from ...draft import Draft
from ...plots import Curves, Series
from ...section import Section
from ...settings import Settings
from ...tables import abbreviation_note, metric_table, side_by_side, skipped_sentence
from ...working_table import WorkingColumn, shown_rows, working_table
from .narrative import (
    empty_queries_sentence,
    explained,
    extremes_sentence,
    gain_phrase,
    has_spread,
    judging_sentence,
    placement_sentence,
    query_name,
    result_sentences,
    shuffled_sentence,
    size_sentence,
    top_places,
    trend_sentence,
    unanswered_sentence,
)


def ranking_section(analysis: RankingAnalysis, settings: Settings) -> Section:
    draft = Draft(settings, analysis.skipped)
    query, queries = analysis.nouns
    is_brief = draft.depth == "brief"
    if not is_brief:
        draft.methods(*_methods(draft, analysis))
    draft.heading("Ranking Results")
    has_empty = analysis.findings.first(NothingRelevant)
    draft.say(
        size_sentence(draft, analysis),
        f"Items graded {trimmed(analysis.cutoff.relevant_from, 6)} or higher counted as relevant.",
        judging_sentence(analysis.judging) if not is_brief or analysis.judging.unjudged else "",
        empty_queries_sentence(analysis) if has_empty or draft.depth == "full" else "",
        skipped_sentence(draft),
        prompt(f"State how the {queries} were chosen and how relevance was judged.", "sampling"),
        key="opening",
    )
    extremes = extremes_sentence(analysis) if is_brief and has_spread(analysis) else ""
    draft.say(*result_sentences(analysis), shuffled_sentence(analysis), extremes, key="performance")
    gain = f"The gain is {'exponential' if analysis.cutoff.exponential else 'linear'}."
    note: list[Piece] = [
        (equals("N", f"{analysis.n:,}"), f" {query if analysis.n == 1 else queries}."),
        gain if analysis.reports("ndcg_at_k") else "",
    ]
    title = draft.titled(f"Ranking Performance of {draft.subject('system', in_title=True)}")
    metric_table(draft, "performance", title, analysis.reported, note)
    if is_brief:
        return draft.finish()
    _cutoffs(draft, analysis, note)
    _by_query(draft, analysis, note)
    draft.begin_working()
    _worked(draft, analysis)
    return draft.finish()


def _title(draft: Draft, title: str) -> str:
    system = f" for {draft.subject('system', in_title=True)}" if draft.settings.model else ""
    return draft.titled(title + system)


def _methods(draft: Draft, analysis: RankingAnalysis) -> Iterator[Piece]:
    if draft.depth == "full" and len(analysis.reported) == len(analysis.means):
        yield (
            f"Each ranked list was scored in {top_places(analysis)} (",
            equals("K", f"{analysis.cutoff.k:,}"),
            ") by precision, recall, and normalized discounted cumulative gain, or NDCG ",
            cite("jarvelin2002"),
            ".",
        )
        yield "Mean reciprocal rank (MRR) and mean average precision (MAP) used the whole list."
    else:
        for result in analysis.reported:
            source = result.metric.source
            yield explained(analysis, result), draft.cited(source) if source else "", "."
    if analysis.reports("ndcg_at_k"):
        yield f"NDCG used {gain_phrase(analysis)}, and each gain was divided by log₂(rank + 1)."
    if analysis.n > 1:
        yield f"Every {analysis.nouns[0]} counted equally in the means."


def _by_query(draft: Draft, analysis: RankingAnalysis, note: list[Piece]) -> None:
    query, queries = analysis.nouns
    shown = analysis.cutoff.lists.names[:MOST_PRINTED_ROWS]
    has_table = analysis.n > 1 and draft.includes("classes")
    which = f"each {query}" if len(shown) == analysis.n else f"the first {len(shown)} {queries}"
    draft.say(
        (Ref("queries"), f" gives the results of {which}.") if has_table else "",
        extremes_sentence(analysis),
        placement_sentence(analysis),
        unanswered_sentence(analysis),
        key="queries",
    )
    if has_table:
        rows = [(isolated(name), analysis.of_query(name)) for name in shown]
        title = _title(draft, f"Ranking Performance by {capitalised(query)}")
        side_by_side(draft, "queries", title, capitalised(query), rows, note)


def _cutoffs(draft: Draft, analysis: RankingAnalysis, note: list[Piece]) -> None:
    by_k = analysis.at_other_cutoffs
    ks = tuple(by_k)
    columns = [column for column in zip(*by_k.values(), strict=True) if column[0].exact is not None]
    has_figure = draft.includes("figures")
    has_table = draft.depth == "full"
    if len(ks) < 2 or not columns or not (has_figure or has_table):
        return
    shows: Piece = (Ref("cutoffs", "figure" if has_figure else "table"), " shows")
    if has_figure and has_table:
        shows = (Ref("cutoffs"), " and ", Ref("cutoffs", "figure"), " show")
    draft.say(
        (shows, " how the results changed with the cutoff, ", italic("K"), "."),
        trend_sentence(ks, columns),
        key="cutoffs",
    )
    if has_table:
        rows = [(f"{k:,}", results) for k, results in by_k.items()]
        side_by_side(draft, "cutoffs", _title(draft, "Ranking Performance at Several Cutoffs"), italic("K"), rows, note)
    if has_figure:
        series = tuple(
            Series(column[0].name, ks, tuple(round(each.value or 0.0, 4) for each in column)) for column in columns
        )
        axis = f"Mean over the {analysis.nouns[1]}" if analysis.n > 1 else "Value"
        plot = Curves(series, "Cutoff K", axis, dotted=True, ticks=ks)
        names = listed(each.name.removesuffix("@K") for each in series)
        abbreviations = abbreviation_note(column[0] for column in columns)
        title = _title(draft, f"{names} by Cutoff")
        draft.figure("cutoffs", title, plot, f"{names} at several cutoffs.", [abbreviations])


def _worked(draft: Draft, analysis: RankingAnalysis) -> None:
    cutoff = analysis.cutoff
    index = int(np.argmax(cutoff.dcg.totals[:MOST_PRINTED_ROWS] > 0))
    name = cutoff.lists.names[index]
    gains = cutoff.dcg.of(index)
    label = query_name(analysis, name)
    if gains.count and analysis.reports("ndcg_at_k"):
        ranked = cutoff.lists.ranked
        shown = shown_rows(gains.count)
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
            draft,
            _title(draft, f"Discounted Cumulative Gain of {label}"),
            ("Rank", ranks),
            columns,
            gains.count,
            "graded rank",
            note,
        )
    for result in analysis.of_query(name):
        draft.worked(result, (metric_name(result.with_article), f" of {label}"))
    for mean in analysis.reported if cutoff.count > 1 else ():
        is_at_k = any(metric.id == mean.id for metric in AT_K.metrics)
        draft.worked(mean, metric_name(f"the mean {mean.phrase}" if is_at_k else mean.with_article))
