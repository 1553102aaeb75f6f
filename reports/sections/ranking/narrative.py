"""Sentences about ranked lists, for the section, the page's cautions and the panel's questions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from metrics.ranking.analysis import Judging, NothingRelevant, RankingAnalysis, ShortLists
from metrics.ranking.findings import Extremes, Placement, Shuffled, Tied
from metrics.result import Result
from metrics.words import amount, capitalised, isolated, listed, spelled, was
from reports.text.prose import Piece, Ref, equals, portion, span, value_of

from ...draft import Draft

MOST_NAMED = 3
_IN_PLAIN_WORDS = {
    "precision_at_k": "Precision is the share of {top} filled by relevant items",
    "recall_at_k": "Recall is the share of the relevant items that reached {top}",
    "ndcg_at_k": "Normalized discounted cumulative gain (NDCG) rewards putting the best items first, and is 1 for the "
    "ideal order",
    "mrr": "Mean reciprocal rank (MRR) averages 1 divided by the rank of the first relevant item in the whole list",
    "map": "Mean average precision (MAP) averages the precision at each relevant item, over the whole list",
}


def query_name(analysis: RankingAnalysis, name: str) -> str:
    return f"{capitalised(analysis.nouns[0])} {name}" if name.isdecimal() else isolated(name)


def top_places(analysis: RankingAnalysis) -> str:
    k = analysis.cutoff.k
    return f"the top {spelled(k)} places" if k > 1 else "first place"


def explained(analysis: RankingAnalysis, result: Result) -> str:
    if result.id == "precision_at_k" and analysis.cutoff.k == 1:
        return "Precision is how often the first item was relevant"
    return _IN_PLAIN_WORDS[result.id].format(top=top_places(analysis))


def gain_phrase(analysis: RankingAnalysis) -> str:
    if analysis.cutoff.exponential:
        return "an exponential gain (2 to the power of the grade, minus 1)"
    return "the grade itself as the gain"


def size_sentence(draft: Draft, analysis: RankingAnalysis) -> str:
    lengths = analysis.cutoff.lists.lengths
    shortest = int(lengths.min())
    longest = int(lengths.max())
    items = amount(longest, "ranked item") if shortest == longest else f"{span(shortest, longest)} ranked items"
    system = f" of {draft.subject('system')}" if draft.settings.model else ""
    each = " each" if analysis.n > 1 else ""
    return f"The evaluation{system}{draft.on_data()} covered {amount(analysis.n, *analysis.nouns)} with {items}{each}."


def judging_sentence(judging: Judging) -> str:
    if judging.unjudged is None:
        return (
            "Items outside the lists were assumed not to be relevant, so recall, average precision, and NDCG may be "
            "too high if any were."
        )
    if not judging.unjudged:
        return "Every returned item had a judgment."
    return f"Returned items without a judgment ({judging.unjudged:,} of {judging.returned:,}) counted as not relevant."


def empty_queries_sentence(analysis: RankingAnalysis) -> str:
    query, queries = analysis.nouns
    found = analysis.findings.first(NothingRelevant)
    if not found:
        return f"Every {query} had at least one relevant item." if analysis.n > 1 else ""
    empty = found.queries
    # NDCG goes by the grades themselves, so items below the threshold of relevance still earn it.
    has_gain = bool(analysis.cutoff.ideal_dcg.totals[analysis.cutoff.relevant == 0].any())
    treatment = "counted as 0 on every metric"
    if has_gain:
        treatment += " except NDCG, which also credits the lower grades"
    if analysis.conventions.skip_undefined:
        treatment = "left out of any mean that needs one"
    which = portion(empty, analysis.n, query, queries) if analysis.n > 1 else f"the {query}"
    return f"There was no relevant item for {which}, which {was(empty)} {treatment}."


def result_clause(analysis: RankingAnalysis, result: Result) -> str:
    if result.exact is None:
        return f"{result.with_article} was undefined because {result.reason}"
    value = value_of(result)
    on_average = " on average" if analysis.n > 1 else ""
    match result.id:
        case "precision_at_k" if analysis.cutoff.k == 1:
            return f"the precision in first place was {value}"
        case "precision_at_k":
            return f"relevant items filled {value} of {top_places(analysis)}{on_average} (precision)"
        case "recall_at_k":
            return (
                f"the share of the relevant items that reached {top_places(analysis)} was {value}{on_average} (recall)"
            )
        case "ndcg_at_k" if result.number == 1:
            return f"the {result.name} was {value}, the score of the ideal order"
        case "ndcg_at_k":
            return f"the {result.name} was {value}, where the ideal order scores 1"
        case _:
            return f"{result.with_article} was {value}"


def result_sentences(analysis: RankingAnalysis) -> Iterator[Piece]:
    lead, *others = analysis.reported
    yield "As ", Ref("performance"), f" shows, {result_clause(analysis, lead)}."
    whole_list = [each for each in others if each.id in ("mrr", "map") and each.exact is not None]
    for result in others:
        if result.exact is not None and result not in whole_list:
            yield f"{capitalised(result_clause(analysis, result))}."
    if whole_list:
        yield f"Over the whole list, {listed(result_clause(analysis, each) for each in whole_list)}."
    yield first_item_sentence(analysis)
    if analysis.reports("precision_at_k"):
        yield short_lists_sentence(analysis)


def first_item_sentence(analysis: RankingAnalysis) -> str:
    first = int(np.count_nonzero(analysis.cutoff.first_rank == 1))
    if analysis.n == 1:
        return f"The first item was {'relevant' if first else 'not relevant'}."
    if not first:
        return "No list began with a relevant item."
    return f"The first item was relevant for {portion(first, analysis.n, *analysis.nouns)}."


def short_lists_sentence(analysis: RankingAnalysis) -> str:
    short = analysis.findings.first(ShortLists)
    if not short:
        return ""
    lists = portion(short.queries, analysis.n, "list") if analysis.n > 1 else "the list"
    return f"Precision was calculated over {amount(analysis.cutoff.k, 'place')} even though {lists} had fewer items."


def trend_sentence(ks: Sequence[int], columns: Sequence[Sequence[Result]]) -> Piece:
    """What happened between the smallest cutoff and the largest. Each column holds one metric at every cutoff."""

    def change(first: Result, last: Result) -> str:
        name = first.phrase.removesuffix("@K")
        if value_of(first) == value_of(last):
            return f"{name} was {value_of(first)} at both ends"
        return f"{name} {'rose' if last.number > first.number else 'fell'} from {value_of(first)} to {value_of(last)}"

    changes = listed(change(column[0], column[-1]) for column in columns)
    return "From ", equals("K", f"{ks[0]:,}"), " to ", equals("K", f"{ks[-1]:,}"), f", {changes}."


def has_spread(analysis: RankingAnalysis) -> bool:
    """Whether the queries visibly differ."""
    found = analysis.findings.first(Extremes)
    return found is not None and found.best.result.display != found.worst.result.display


def extremes_sentence(analysis: RankingAnalysis) -> str:
    found = analysis.findings.first(Extremes)
    if not found:
        return ""
    query, queries = analysis.nouns
    best = found.best.result
    opening = capitalised(best.with_article)
    if not has_spread(analysis):
        which = " with a relevant item" if analysis.findings.first(NothingRelevant) else ""
        return f"{opening} was {value_of(best)} for every {query}{which}."

    def at(tied: Tied) -> str:
        if len(tied.names) > MOST_NAMED:
            return f"{amount(len(tied.names), query, queries)} ({value_of(tied.result)})"
        return f"{listed(query_name(analysis, name) for name in tied.names)} ({value_of(tied.result)})"

    return f"{opening} was highest for {at(found.best)} and lowest for {at(found.worst)}."


def placement_sentence(analysis: RankingAnalysis) -> str:
    found = analysis.findings.first(Placement)
    if not found:
        return ""
    fates = {
        f"reached {top_places(analysis)}": found.in_top,
        "ranked lower": found.lower,
        f"{was(found.not_returned)} never returned": found.not_returned,
    }
    met = {fate: count for fate, count in fates.items() if count}
    if len(met) == 1:
        fate = f"ranked below {top_places(analysis)}" if found.lower else next(iter(met))
        return f"{capitalised(portion(found.relevant, found.relevant, 'relevant item'))} {fate}."
    if not found.in_top:
        met = {f"reached {top_places(analysis)}": 0, **met}
    clauses = [f"{spelled(count) if count else 'none'} {fate}" for fate, count in met.items()]
    return f"Of the {amount(found.relevant, 'relevant item')} in all, {listed(clauses)}."


def unanswered_sentence(analysis: RankingAnalysis) -> str:
    found = analysis.findings.first(Placement)
    if not found or not 0 < found.answered < found.answerable:
        return ""
    which = amount(found.answerable - found.answered, *analysis.nouns)
    return f"For {which}, nothing relevant reached {top_places(analysis)} although something relevant existed."


def shuffled_sentence(analysis: RankingAnalysis) -> str:
    found = analysis.findings.first(Shuffled)
    if not found or found.is_beaten:
        return ""
    return (
        f"Shuffling the same lists would, on average, have put at least as many relevant items in "
        f"{top_places(analysis)}."
    )
