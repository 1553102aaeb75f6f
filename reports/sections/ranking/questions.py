"""What a panel asks about a search engine or a recommender."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from metrics.ranking.analysis import NothingRelevant, RankingAnalysis, ShortLists
from metrics.ranking.findings import TIE, Extremes, Placement, Shuffled
from metrics.rounding import trimmed
from metrics.scope import Scope
from metrics.words import amount, as_plain, capitalised
from reports.text.prose import prompt, value_of

from ...draft import Draft
from ...questions import Question, Urgency
from ...questions_common import (
    answer,
    data_question,
    earlier_work_question,
    limitations_question,
    objectives_question,
    overfitting_question,
)
from ...settings import Settings
from .narrative import (
    empty_queries_sentence,
    explained,
    extremes_sentence,
    first_item_sentence,
    gain_phrase,
    has_spread,
    judging_sentence,
    placement_sentence,
    query_name,
    result_clause,
    short_lists_sentence,
    size_sentence,
    top_places,
    unanswered_sentence,
)

FEW_QUERIES = 25


def ranking_questions(analysis: RankingAnalysis, settings: Settings) -> Iterator[Question]:
    draft = Draft(settings, analysis.skipped)
    query, queries = analysis.nouns
    lead = analysis.reported[0]
    finding = f"{capitalised(result_clause(analysis, lead))}."
    size = size_sentence(draft, analysis)
    yield from _baseline(analysis)
    yield _overfitting(draft, analysis, finding)
    yield from _hard(analysis)
    ours = finding if lead.exact is None else f"Ours was {value_of(lead)}."
    why = answer(f"{explained(analysis, lead)}.", ours, prompt("Say why that is what your users care about."))
    yield Question("metric", f"Why did you use {lead.phrase}?", why, arithmetic=[lead])
    ndcg = analysis.results["ndcg_at_k"]
    if analysis.reports(ndcg.id) and ndcg.exact is not None:
        on_average = " on average" if analysis.n > 1 else ""
        how = answer(
            f"We used {gain_phrase(analysis)}, divided each gain by log₂(rank + 1), and added these up.",
            f"Dividing by the same sum for the ideal order gave {value_of(ndcg)}{on_average}.",
        )
        yield Question("calculation", "How was NDCG calculated?", how, arithmetic=[ndcg])
    extremes = analysis.findings.first(Extremes)
    if extremes and has_spread(analysis):
        label = as_plain(query_name(analysis, extremes.worst.names[0]))
        worst = replace(extremes.worst.result, scope=Scope(label=label))
        said = answer(
            extremes_sentence(analysis),
            unanswered_sentence(analysis),
            prompt("Look at the weakest lists, and say what went wrong in them."),
        )
        yield Question("weakest", f"Which {query} was served worst, and why?", said, arithmetic=[worst])
    told = prompt("Say how many results your users see at once.")
    said = answer(placement_sentence(analysis), first_item_sentence(analysis), told)
    yield Question("cutoff", f"Why did you cut the lists at rank {analysis.cutoff.k:,}?", said)
    said = answer(
        f"Items graded {trimmed(analysis.cutoff.relevant_from, 6)} or higher counted as relevant.",
        judging_sentence(analysis.judging),
        prompt("Say who gave the grades, and by what rule."),
    )
    yield Question("relevance", "Who decided what is relevant?", said)
    said = answer(
        f"These results hold only for {queries} like the ones that we evaluated.",
        prompt("Say what your system returns when it has no good match or no history to go on."),
    )
    yield Question("unfamiliar_input", "What happens with unfamiliar input?", said, Urgency.USUAL)
    yield data_question(size)
    yield earlier_work_question(finding)
    yield objectives_question(finding)
    yield limitations_question(size, "The scores rest on relevance grades, not on how satisfied users were.")


def _baseline(analysis: RankingAnalysis) -> Iterator[Question]:
    shuffled = analysis.findings.first(Shuffled)
    if not shuffled:
        return
    precision = analysis.results["precision_at_k"]
    chance = analysis.conventions.percent(shuffled.precision)
    compared = f"about {chance}" if chance != value_of(precision) else "about the same"
    verdict = "So our order did no better than a random one."
    if shuffled.is_beaten:
        verdict = "So our order did better, although a random one is easy to beat."
    said = answer(
        f"Our precision in {top_places(analysis)} was {value_of(precision)}, and shuffling the same lists would give "
        f"{compared}.",
        verdict,
        prompt("Give the result of a simple method, such as ranking by popularity or by keyword."),
    )
    urgency = Urgency.LIKELY if shuffled.is_beaten else Urgency.HARD
    yield Question("baseline", "Would a random order do as well?", said, urgency, [precision])


def _overfitting(draft: Draft, analysis: RankingAnalysis, finding: str) -> Question:
    perfect = next((each for each in analysis.reported if each.id != "recall_at_k" and _is_one(each.value)), None)
    if not perfect or not (analysis.conventions.metric_ids or _is_one(analysis.results["ndcg_at_k"].value)):
        return overfitting_question(draft, finding)
    said = answer(
        f"{capitalised(result_clause(analysis, perfect))}.",
        "That can also happen when the grades were used in training, or when the lists were sorted by grade.",
        prompt("Say how you checked for both."),
    )
    question = "A perfect score is unusual. How do you know that it is not overfitting or leakage?"
    return Question("overfitting", question, said, Urgency.HARD, [perfect])


def _is_one(value: float | None) -> bool:
    return value is not None and value >= 1 - TIE


def _hard(analysis: RankingAnalysis) -> Iterator[Question]:
    query, queries = analysis.nouns
    placement = analysis.findings.first(Placement)
    if placement and not placement.in_top:
        said = answer(placement_sentence(analysis), prompt("Check the direction of the scores, and say what failed."))
        yield Question("nothing_found", f"Why did nothing relevant reach {top_places(analysis)}?", said, Urgency.HARD)
    is_few = analysis.n < FEW_QUERIES
    weight = f"so any one {query} weighs heavily in the means" if is_few else "each with the same weight"
    if analysis.n == 1:
        weight = "which is only an example"
    said = answer(
        f"We evaluated {amount(analysis.n, query, queries)}, {weight}.",
        prompt("Say how you chose what to test, and why that represents real use."),
    )
    yield Question("size", f"Did you test enough {queries}?", said, Urgency.HARD if is_few else Urgency.USUAL)
    if analysis.findings.first(NothingRelevant):
        said = answer(empty_queries_sentence(analysis), prompt("Say why nothing was relevant there."))
        yield Question("nothing_relevant", f"What about {queries} with no relevant item?", said, Urgency.HARD)
    if analysis.findings.first(ShortLists) and analysis.reports("precision_at_k"):
        said = answer(short_lists_sentence(analysis), "The empty places count as misses, which lowers the precision.")
        yield Question("short_lists", "What about lists that are shorter than the cutoff?", said)
