"""The sentences about a table's columns, which the section, the summary and the panel's answers share."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from metrics.describe.analysis import Correlation, Description, Distribution, Summary
from metrics.describe.data import Variable
from metrics.describe.declarations import strength
from metrics.result import Result
from metrics.rounding import as_given, trimmed
from metrics.terms import MACHINE_LEARNING
from metrics.words import amount, in_mid_sentence, isolated, listed, named, was, with_unit

from ...draft import Draft
from ...text.prose import Piece, equals, italic, p_is, portion, unbroken, value_of

MOST_TOLD = 4
_IS_TIME = re.compile(r"(?i)time|latency|duration")


def nouns(draft: Draft) -> tuple[str, str]:
    """What a row is, in the singular and the plural."""
    terms = draft.terms
    return ("observation", "observations") if terms.case == MACHINE_LEARNING.case else (terms.case, terms.cases)


def is_time(summary: Summary) -> bool:
    return bool(_IS_TIME.search(summary.variable.name))


def by_interest(analysis: Description) -> list[Summary]:
    """Times first, since they are what a table of trials was made for."""
    return sorted(analysis.summaries, key=lambda each: not is_time(each))


def leading_summary(analysis: Description) -> Summary | None:
    return next(iter(by_interest(analysis)), None)


def is_skewed(summary: Summary) -> bool:
    """The mean is over a third of an SD from the median, in more than a handful of values."""
    mean, median, sd = (summary.whole[name].value or 0 for name in ("mean", "median", "sd"))
    return summary.sample.n >= 10 and sd > 0 and abs(mean - median) > sd / 3


def called(name: str) -> str:
    """A heading in mid-sentence. One in title case keeps its capitals, and a question its quotation marks."""
    if name.endswith(("?", ".", ":")) or len(name.split()) > 5:
        return f"“{isolated(name.rstrip('.:'))}”"
    return isolated(in_mid_sentence(name) if name[1:] == name[1:].lower() and len(name) > 2 else name)


def mean_of(name: str) -> str:
    """As in "mean response time", but "mean of sepal_length"."""
    is_phrase = called(name).replace(" ", "").isalpha() and len(name) > 2
    return f"mean {called(name)}" if is_phrase else f"mean of {called(name)}"


def measured(result: Result) -> str:
    """As in "2.40 s"."""
    return unbroken(with_unit(result.display, result.conventions.unit))


def _as_measured(result: Result) -> str:
    """A value of the data needs no zeros after it."""
    is_short = len(as_given(float(result.number)).partition(".")[2]) <= result.conventions.decimals
    return trimmed(result.number, result.conventions.decimals) if is_short else result.display


def size_sentence(draft: Draft, analysis: Description) -> str:
    opening = f"{draft.sample('data set')} had" if draft.settings.data_name else "the data comprised"
    groups = ""
    if analysis.groups:
        sizes = [f"{isolated(label)} ({each.data.count:,})" for label, each in analysis.groups.whole.items()]
        groups = f", grouped by {called(analysis.groups.variable.name)}: {listed(sizes, 8)}"
    return f"T{opening[1:]} {amount(analysis.n, *nouns(draft))}{groups}."


def summary_sentence(summary: Summary) -> Piece:
    whole, quantity, unit = summary.whole, called(summary.variable.quantity), summary.variable.unit
    highest = unbroken(with_unit(_as_measured(whole["maximum"]), unit))
    if summary.sample.is_constant:
        return f"{'Every' if summary.sample.n > 1 else 'The only'} value of {quantity} was {highest}."
    return (
        f"The {mean_of(summary.variable.quantity)} was {measured(whole['mean'])} (",
        equals("SD", whole["sd"].display),
        ", ",
        equals("Mdn", whole["median"].display),
        f"), with values from {_as_measured(whole['minimum'])} to {highest}.",
    )


def skew_sentence(summaries: Sequence[Summary]) -> str:
    skewed = [called(each.variable.quantity) for each in summaries if is_skewed(each)]
    if not skewed:
        return ""
    return (
        f"For {listed(skewed)}, the mean lay far from the median, so the median is the better guide to a typical value."
    )


def group_sentence(summary: Summary) -> str:
    means = {label: part["mean"] for label, part in summary.by_group.items()}
    if len(means) < 2:
        return ""
    order = sorted(means, key=lambda label: means[label].number, reverse=True)
    high, low = means[order[0]], means[order[-1]]
    opening = f"The {mean_of(summary.variable.quantity)} was"
    if high.display == low.display:
        return f"{opening} {measured(high)} in every group."
    highest, lowest = (named(label for label in order if means[label].display == end.display) for end in (high, low))
    if len(means) == 2:
        return f"{opening} higher for {highest} ({measured(high)}) than for {lowest} ({measured(low)})."
    return f"{opening} highest for {highest} ({measured(high)}) and lowest for {lowest} ({measured(low)})."


def distribution_sentence(distribution: Distribution, rows: tuple[str, str]) -> Piece:
    commonest, name = distribution.commonest, called(distribution.variable.name)
    first = distribution.whole[commonest[0]]
    if len(commonest) == len(distribution.whole) > 1:
        each = amount(first.data.count, *rows)
        return f"For {name}, {named(commonest)} had {each} each ({value_of(first)})."
    if len(distribution.whole) <= 2:
        some = portion(first.data.count, first.data.total, *rows)
        return f"For {name}, {some} ({value_of(first)}) {was(first.data.count)} recorded as {isolated(commonest[0])}."
    most = "categories were" if commonest[1:] else "category was"
    return (
        f"For {name}, the most frequent {most} {named(commonest)} ",
        ("(", equals("n", f"{first.data.count:,}"), f", {value_of(first)}{' each' if commonest[1:] else ''})"),
        ".",
    )


def group_share_sentence(distribution: Distribution) -> str:
    """The share of the commonest category in each group."""
    if not 2 <= len(distribution.by_group) <= MOST_TOLD or len(distribution.whole) < 2:
        return ""
    label = distribution.commonest[0]
    shares = (f"{value_of(part[label])} for {isolated(group)}" for group, part in distribution.by_group.items())
    return f"The share of {isolated(label)} was {listed(shares)}."


def missing_sentence(variables: Sequence[Variable]) -> str:
    gaps = [f"{each.missing:,} in {isolated(each.name)}" for each in variables if each.missing]
    return f"Empty cells were left out: {listed(gaps, 12)}." if gaps else ""


def correlation_sentence(draft: Draft, correlation: Correlation) -> Piece:
    r = correlation.pearson
    word = strength(r.number)
    kind = word if word == "negligible" else f"{word} and {'positive' if r.number > 0 else 'negative'}"
    return (
        f"The correlation between {called(correlation.first.quantity)} and {called(correlation.second.quantity)} ",
        f"was {kind}, ",
        italic("r"),
        unbroken(f"({r.data.degrees_of_freedom:,}) {r.display if r.display[0] == '>' else f'= {r.display}'}"),
        "" if r.p is None else (", ", p_is(r.p, draft.conventions)),
        ".",
    )


def findings(draft: Draft, analysis: Description) -> Iterator[Piece]:
    """The leading result of each kind."""
    if leading := leading_summary(analysis):
        yield summary_sentence(leading)
        yield group_sentence(leading)
    yield from (distribution_sentence(each, nouns(draft)) for each in analysis.distributions[-1:])
    yield from (correlation_sentence(draft, each) for each in analysis.strongest[:1])
