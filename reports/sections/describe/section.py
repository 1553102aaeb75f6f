"""The section that describes a table."""

from __future__ import annotations

from collections.abc import Iterator

from metrics.describe.analysis import Description
from metrics.words import isolated

from ...draft import Draft
from ...section import Section
from ...settings import Settings
from ...text.prose import Piece, Ref, italic, joined, prompt
from .figures import SCATTER, distribution_figure, scatter_figure, summary_figure
from .narrative import (
    by_interest,
    called,
    correlation_sentence,
    distribution_sentence,
    findings,
    group_sentence,
    group_share_sentence,
    leading_summary,
    nouns,
    size_sentence,
    skew_sentence,
    summary_sentence,
)
from .tables import (
    correlation_table,
    frequencies_by_group,
    frequency_table,
    statistic_ids,
    statistics_by_group,
    statistics_table,
)

# By depth: how many columns of each kind get a sentence, and how many a figure.
_TOLD = {"brief": 2, "standard": 4, "full": 8}
_DRAWN = {"brief": 0, "standard": 1, "full": 4}


def description_section(analysis: Description, settings: Settings) -> Section:
    draft = Draft(settings)
    is_brief = draft.depth == "brief"
    if not is_brief:
        draft.methods(*_methods(analysis))
    draft.heading("Descriptive Statistics")
    told = prompt("State what was measured, how, and under what conditions.")
    draft.say(size_sentence(draft, analysis), "" if is_brief else told, key="opening")
    if analysis.summaries:
        _numbers(draft, analysis)
    if analysis.distributions:
        _categories(draft, analysis)
    if analysis.correlations:
        _correlations(draft, analysis)
    if not is_brief:
        _working(draft, analysis)
    return draft.finish()


def description_summary(analysis: Description, settings: Settings) -> Piece:
    return tuple(joined(findings(Draft(settings), analysis)))


def _methods(analysis: Description) -> Iterator[Piece]:
    if analysis.summaries:
        yield (
            "Numeric variables are described by their mean (",
            italic("M"),
            "), sample standard deviation (",
            italic("SD"),
            "), median (",
            italic("Mdn"),
            "), and range.",
        )
    if analysis.distributions:
        yield "Categorical variables are described by their frequencies and percentages."
    if analysis.correlations:
        yield "Associations were measured with Pearson’s ", italic("r"), " and Spearman’s ρ."
        yield (
            "An ",
            italic("r"),
            " is called weak from a size of one tenth, moderate from three tenths, and strong from one half.",
        )


def _drawn(draft: Draft) -> int:
    return _DRAWN[draft.depth] if draft.includes("figures") else 0


def _numbers(draft: Draft, analysis: Description) -> None:
    summaries = by_interest(analysis)
    told = summaries[: _TOLD[draft.depth]]
    figures = [summary_figure(draft, analysis, each) for each in summaries[: _drawn(draft)]]
    mentions = [each.mention for each in figures]
    what = "the numeric variables" if summaries[1:] else called(summaries[0].variable.quantity)
    pointer = Ref("statistics"), f" summarises {what}."
    draft.say(pointer, *map(summary_sentence, told), skew_sentence(summaries), *(() if analysis.groups else mentions))
    statistics_table(draft, "statistics", "Descriptive Statistics", analysis.summaries, analysis.n)
    if analysis.groups:
        differences = list(filter(None, map(group_sentence, told)))
        untested = "Differences between the groups were not tested." if differences else ""
        draft.say((Ref("by-group"), " sets the groups side by side."), *differences, untested, *mentions)
        statistics_by_group(draft, analysis, analysis.groups.variable.name)
    for figure in figures:
        figure.add_to(draft)


def _categories(draft: Draft, analysis: Description) -> None:
    """A table's last column is most often its outcome or its class, so the last ones are told and drawn."""
    distributions = analysis.distributions
    told = distributions[-_TOLD[draft.depth] :]
    drawn = distributions[-_drawn(draft) :] if _drawn(draft) else []
    figures = [distribution_figure(draft, analysis, each) for each in drawn]
    mentions = [each.mention for each in figures]
    sentences = [distribution_sentence(each, nouns(draft)) for each in told]
    pointer = Ref("frequencies"), " gives the frequency of each category."
    draft.say(pointer, *sentences, *(() if analysis.groups else mentions))
    frequency_table(draft, "frequencies", "Frequencies and Percentages", distributions, analysis.n)
    if analysis.groups:
        pointer = Ref("shares-by-group"), " gives the frequencies in each group."
        draft.say(pointer, *map(group_share_sentence, told), *mentions)
        frequencies_by_group(draft, distributions, analysis.groups)
    for figure in figures:
        figure.add_to(draft)


def _correlations(draft: Draft, analysis: Description) -> None:
    strongest = analysis.strongest
    is_drawn = bool(strongest) and _drawn(draft) > 0
    pair = "the strongest pair" if strongest[1:] else "the pair"
    draft.say(
        (
            Ref("correlations"),
            " gives the correlations",
            (", and ", Ref(SCATTER, "figure"), f" plots {pair}") if is_drawn else "",
            ".",
        ),
        *(correlation_sentence(draft, each) for each in strongest[: _TOLD[draft.depth] // 2 + 1]),
    )
    correlation_table(draft, analysis)
    if is_drawn:
        scatter_figure(draft, strongest[0])


def _working(draft: Draft, analysis: Description) -> None:
    """One calculation of each kind."""
    draft.begin_working()
    is_full = draft.depth == "full"
    if summary := leading_summary(analysis):
        wanted = ("mean", "sd", "median", "percentile_95") if is_full else ("mean", "sd")
        for result in (summary.whole[each] for each in statistic_ids(draft, analysis.summaries) if each in wanted):
            if result.exact is not None:
                draft.worked(result, f"{result.with_article} of {called(summary.variable.quantity)}")
    for distribution in analysis.distributions[-1:]:
        label = distribution.commonest[0]
        draft.worked(
            distribution.whole[label], f"the share of {isolated(label)} in {called(distribution.variable.name)}"
        )
    for each in analysis.strongest[:1]:
        between = f" between {called(each.first.quantity)} and {called(each.second.quantity)}"
        draft.worked(each.pearson, ("Pearson’s ", italic("r"), between))
        if is_full:
            draft.worked(each.spearman, f"Spearman’s ρ{between}")
