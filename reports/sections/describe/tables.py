"""The tables of statistics, frequencies and correlations."""

from __future__ import annotations

from collections.abc import Sequence

from metrics.describe.analysis import Correlation, Description, Distribution, Statistics, Summary
from metrics.describe.declarations import Frequency
from metrics.limits import MOST_PRINTED_ROWS
from metrics.result import Result
from metrics.words import isolated

from ...draft import Draft
from ...tables import DASH, dash_notes, value_cell
from ...text.prose import Piece, equals, italic, p_cell
from .narrative import is_time, missing_sentence

MOST_GROUP_COLUMNS = 4
_HEADINGS: dict[str, Piece] = {
    "mean": italic("M"),
    "sd": italic("SD"),
    "median": italic("Mdn"),
    "minimum": "Minimum",
    "maximum": "Maximum",
    "percentile_95": "95th percentile",
}


def statistic_ids(draft: Draft, summaries: Sequence[Summary]) -> list[str]:
    """The student's own choice, or else the usual ones. Times get their slow end too."""
    usual = list(_HEADINGS)
    if draft.depth == "brief" or not any(is_time(each) and each.sample.n >= 20 for each in summaries):
        usual.remove("percentile_95")
    return [each for each in draft.conventions.metric_ids if each in _HEADINGS] or usual


def _cells(statistics: Statistics, ids: Sequence[str]) -> list[Piece]:
    return [f"{statistics['mean'].data.n:,}", *(value_cell(statistics[each]) for each in ids)]


def _total(n: int) -> Piece:
    return equals("N", f"{n:,}"), "."


def statistics_table(draft: Draft, key: str, title: str, summaries: Sequence[Summary], n: int) -> None:
    ids = statistic_ids(draft, summaries)
    rows = [[isolated(each.variable.heading), *_cells(each.whole, ids)] for each in summaries]
    note = [
        _total(n),
        missing_sentence([each.variable for each in summaries]),
        *dash_notes([each.whole[name] for each in summaries for name in ids]),
    ]
    draft.table(key, title, ["Variable", italic("n"), *map(_HEADINGS.__getitem__, ids)], rows, note)


def statistics_by_group(draft: Draft, analysis: Description, group: str) -> None:
    ids = [each for each in statistic_ids(draft, analysis.summaries) if each != "percentile_95"] or ["percentile_95"]
    rows = [
        [isolated(summary.variable.heading) if not place else "", isolated(label), *_cells(part, ids)]
        for summary in analysis.summaries
        for place, (label, part) in enumerate(summary.by_group.items())
    ]
    shown = [part[name] for each in analysis.summaries for part in each.by_group.values() for name in ids]
    header = ["Variable", isolated(group), italic("n"), *map(_HEADINGS.__getitem__, ids)]
    title = f"Descriptive Statistics by {in_title(group)}"
    draft.table("by-group", title, header, rows, [_total(analysis.n), *dash_notes(shown)], [1])


def in_title(name: str) -> str:
    small = ("of", "in", "per", "to", "and", "the", "a", "for")
    words = (
        word.capitalize() if word.isalpha() and word.islower() and word not in small else word for word in name.split()
    )
    return isolated(" ".join(words))


def frequency_table(draft: Draft, key: str, title: str, distributions: Sequence[Distribution], n: int) -> None:
    rows: list[list[Piece]] = [
        [isolated(each.variable.name) if not place else "", isolated(label), f"{share.data.count:,}", share.percent]
        for each in distributions
        for place, (label, share) in enumerate(each.whole.items())
    ]
    gaps = missing_sentence([each.variable for each in distributions])
    note = [_total(n), gaps, "Percentages are of the values that were given." if gaps else ""]
    draft.table(key, title, ["Variable", "Category", italic("n"), "%"], rows, note, [1])


def frequencies_by_group(draft: Draft, distributions: Sequence[Distribution], groups: Distribution) -> None:
    """Groups across the page while they fit, and otherwise down it."""

    def cell(share: Result[Frequency]) -> str:
        return f"{share.data.count:,} ({share.percent})"

    name = groups.variable.name
    rows: list[list[Piece]] = []
    is_across = len(groups.whole) <= MOST_GROUP_COLUMNS
    for each in distributions:
        own: list[list[Piece]]
        if is_across:
            parts = [each.by_group.get(group) for group in groups.whole]
            own = [[isolated(label), *(cell(part[label]) if part else DASH for part in parts)] for label in each.whole]
        else:
            shares = ((group, *pair) for group, part in each.by_group.items() for pair in part.items())
            own = [
                [isolated(group), isolated(label), cell(share)] for group, label, share in shares if share.data.count
            ]
        rows += [[isolated(each.variable.name) if not place else "", *row] for place, row in enumerate(own)]
    header: list[Piece] = ["Variable", isolated(name), "Category", (italic("n"), " (%)")]
    if is_across:
        header = ["Variable", "Category", *map(isolated, groups.whole)]
    has_dash = is_across and any(len(each.by_group) < len(groups.whole) for each in distributions)
    note = [
        "Each count is followed by its percentage of the group’s values.",
        "A dash marks a group without values." if has_dash else "",
    ]
    draft.table("shares-by-group", f"Frequencies by {in_title(name)}", header, rows, note, [1])


def correlation_table(draft: Draft, analysis: Description) -> None:
    is_cut = len(analysis.correlations) > MOST_PRINTED_ROWS
    pairs = analysis.strongest[:MOST_PRINTED_ROWS] if is_cut else analysis.correlations
    has_tests = draft.conventions.with_intervals

    def cells(result: Result) -> list[Piece]:
        test = DASH if result.p is None else p_cell(result.p, draft.conventions)
        return [value_cell(result), test] if has_tests else [value_cell(result)]

    def row(each: Correlation) -> list[Piece]:
        names = f"{isolated(each.first.quantity)} and {isolated(each.second.quantity)}"
        return [names, f"{each.pearson.data.n:,}", *cells(each.pearson), *cells(each.spearman)]

    p: list[Piece] = [italic("p")] if has_tests else []
    note = [
        (italic("r"), " = Pearson’s correlation; ρ = Spearman’s rank correlation."),
        f"Only the {len(pairs)} strongest of the {len(analysis.correlations):,} pairs are shown." if is_cut else "",
        ("Each ", italic("p"), " is two-sided, and not adjusted for the number of pairs.")
        if has_tests and pairs[1:]
        else "",
        *dash_notes([result for each in pairs for result in (each.pearson, each.spearman)]),
    ]
    header = ["Variables", italic("n"), italic("r"), *p, "ρ", *p]
    draft.table("correlations", "Correlations Between the Variables", header, map(row, pairs), note)
