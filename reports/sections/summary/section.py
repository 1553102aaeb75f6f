"""The section of a table of reported metrics, and its sentences in a chapter's summary."""

from __future__ import annotations

from collections.abc import Iterator

from metrics.summary.analysis import SummaryAnalysis
from metrics.summary.table import Column
from metrics.words import isolated
from reports.text.prose import Piece, Ref, flat, italic, joined, prompt

from ...draft import Draft
from ...section import Section
from ...settings import Settings
from .figures import results_figure
from .naming import name_of, nouns, phrase_of, title_of
from .narrative import (
    across_groups,
    agreement,
    leading_column,
    other_rankings,
    scope_sentence,
    top_pair,
    unranked_sentences,
    verdict_sentences,
    who_leads,
    who_trails,
)
from .tables import folds_table, pairs_table, results_table, standings_table

MOST_GROUPS_TOLD = 6
MOST_WORKED = 6


def summary_section(analysis: SummaryAnalysis, settings: Settings) -> Section:
    draft = Draft(settings)
    is_brief = draft.depth == "brief"
    if not is_brief:
        draft.methods(*_methods(draft, analysis))
    heading, title = _titles(draft, analysis)
    draft.heading(heading)
    whose = f" of {draft.subject()}" if settings.model and (analysis.is_of_classes or analysis.sweep) else ""
    draft.say(
        (Ref("results"), f" gives the reported results{whose} for {scope_sentence(analysis)}{draft.on_data()}."),
        prompt(f"State which program gave these values{'' if settings.data_name else ', and on which data'}."),
    )
    results_table(draft, analysis, title)
    if settings.is_abridged and _only_repeats_ranking(analysis):
        return draft.finish()
    _discussion(draft, analysis)
    if is_brief:
        return draft.finish()
    if draft.includes("figures"):
        results_figure(draft, analysis)
    if draft.depth == "full":
        standings_table(draft, analysis)
    if analysis.fold_counts:
        _cross_validation(draft, analysis)
    draft.begin_working()
    _working(draft, analysis)
    return draft.finish()


def summarise(analysis: SummaryAnalysis, settings: Settings) -> Piece:
    sentences: list[Piece] = []
    if analysis.is_of_classes or not analysis.leading:
        for group in analysis.groups[:MOST_GROUPS_TOLD]:
            sentences += unranked_sentences(analysis, group)[:1]
    for group, ranking in analysis.leading[:MOST_GROUPS_TOLD]:
        sentences.append(who_leads(analysis, group, ranking))
        if top_pair(group, ranking):
            sentences.append(next(verdict_sentences(analysis, group, ranking)))
    return flat(joined(sentences))


def _only_repeats_ranking(analysis: SummaryAnalysis) -> bool:
    """Whether its words would add nothing to a chapter's own comparison of the same models."""
    if not analysis.leading or analysis.is_of_classes or analysis.fold_counts:
        return False
    return all(
        set(each.best) == set(ranking.best)
        for group, ranking in analysis.leading
        for each in other_rankings(analysis, group, ranking)
    )


def _titles(draft: Draft, analysis: SummaryAnalysis) -> tuple[str, str]:
    if analysis.is_of_classes:
        return "Results by Class", draft.titled_for_model("Reported Results by Class")
    if analysis.sweep:
        by = f"Results by {isolated(analysis.sweep.setting)}"
        return "Comparison of Settings", draft.titled_for_model(f"Reported {by}")
    kind = "Cross-Validated" if analysis.fold_counts else "Reported"
    if analysis.names[1:]:
        return "Comparison of Models", draft.titled(f"{kind} Performance of the Models")
    return "Model Performance", draft.titled(f"{kind} Performance of the Model")


def _methods(draft: Draft, analysis: SummaryAnalysis) -> Iterator[Piece]:
    if analysis.fold_counts:
        yield "Each fold’s values are as reported; their means and standard deviations were calculated from them."
    else:
        yield "Values called reported were taken from saved output and were not recalculated."
    if analysis.lead and analysis.leading:
        yield f"The {nouns(analysis)[1]} were ranked by ", phrase_of(analysis.lead), "."
    if analysis.pairs:
        yield (
            "Pairs were compared over the same folds with the corrected resampled ",
            italic("t"),
            " test",
            draft.cited("nadeau2003"),
            ", which allows for the training data that folds share.",
        )
        if analysis.pairs[1:]:
            yield "Holm’s method", draft.cited("holm1979"), " adjusted for making several comparisons."
        level = f"{1 - draft.conventions.confidence:.4f}".rstrip("0")
        yield f"The significance level was {level if draft.conventions.leading_zero else level[1:]}."
    if draft.depth == "full":
        yield from filter(None, (_definition(draft, column) for column in analysis.shown))


def _definition(draft: Draft, column: Column) -> Piece:
    """The first sentence of the glossary's, where it can follow "is"."""
    first, _, rest = draft.terms.reworded(column.heading.definition).partition(". ")[0].partition(" ")
    if column.heading.split or first not in ("The", "Of", "Average", "Twice"):
        return ""
    return title_of(column), f" is{',' * (first == 'Of')} {first.lower()} {rest.removesuffix('.')}."


def _discussion(draft: Draft, analysis: SummaryAnalysis) -> None:
    rankings = {group.name: ranking for group, ranking in analysis.leading}
    disagrees = False
    paragraphs: list[list[Piece]] = []
    for group in analysis.groups[:MOST_GROUPS_TOLD]:
        said = unranked_sentences(analysis, group)
        if ranking := rankings.get(group.name):
            if said and draft.depth != "brief":
                paragraphs.append(said)
                said = []
            said += [who_leads(analysis, group, ranking), who_trails(analysis, ranking)]
            said += agreement(analysis, group, ranking)
            disagrees |= any(set(each.best) != set(ranking.best) for each in other_rankings(analysis, group, ranking))
        paragraphs.append(said)
    closing: list[Piece] = [across_groups(analysis)]
    if rankings and draft.depth != "brief":
        if analysis.is_of_classes:
            closing.append(prompt("Suggest why the weakest class was harder, and say what its errors cost."))
        else:
            if draft.conventions.with_intervals and not analysis.pairs and not draft.settings.is_abridged:
                closing.append("The differences were not tested, so a small lead may be due to chance.")
            closing.append(prompt("State which metric matters most in your setting, and why.") if disagrees else "")
    if closing[0]:
        paragraphs.append([])
    paragraphs[-1] += closing
    for sentences in paragraphs:
        draft.say(*sentences)


def _cross_validation(draft: Draft, analysis: SummaryAnalysis) -> None:
    column = leading_column(analysis)
    if draft.depth == "full":
        folds_table(draft, analysis, column)
    if not analysis.pairs:
        return
    draft.say((Ref("pairs"), " tests the differences in ", phrase_of(column), "."), *_verdicts(analysis))
    pairs_table(draft, analysis, column)


def _verdicts(analysis: SummaryAnalysis) -> Iterator[Piece]:
    for group, ranking in analysis.leading[:MOST_GROUPS_TOLD]:
        if group.pairs and group.name is not None:
            yield f"The results for {isolated(group.name)} were as follows."
        yield from verdict_sentences(analysis, group, ranking)
    if not all(pair.is_significant for pair in analysis.pairs):
        yield "A difference that is not significant does not show that the models are equally good."


def _working(draft: Draft, analysis: SummaryAnalysis) -> None:
    """That of the leaders, and at full depth of the others too."""
    column, is_full = leading_column(analysis), draft.depth == "full"
    leading = analysis.leading[: MOST_WORKED if is_full else 1]
    entries = analysis.entries if is_full or not leading else leading[0][1].best[:1]
    for entry in [each for each in entries if each.by_fold(column.id)][:MOST_WORKED]:
        whose = phrase_of(column), f" of {name_of(analysis, entry)}", _within(entry.group)
        draft.worked(entry.values[column.id], ("the mean ", whose))
        if deviation := entry.deviations.get(column.id):
            draft.worked(deviation, ("the standard deviation of the ", whose))
    for group, ranking in leading:
        pairs = group.pairs[:MOST_WORKED] if is_full else list(filter(None, [top_pair(group, ranking)]))
        for pair in pairs:
            between = f" between {name_of(analysis, pair.first)} and {name_of(analysis, pair.second)}"
            draft.worked(pair.difference, f"the mean difference{between}{_within(group.name)}")
            draft.worked(pair.t, ("the corrected ", italic("t"), " statistic for that difference"))
        if not pairs and (margin := ranking.margin) and margin.number:
            ends = (name_of(analysis, ranking.levels[level][0]) for level in (0, ranking.rival_level))
            subject = "the difference in ", phrase_of(column), f" between {' and '.join(ends)}{_within(group.name)}"
            draft.worked(margin, subject)


def _within(group: str | None) -> str:
    return "" if group is None else f" for {isolated(group)}"
