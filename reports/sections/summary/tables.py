"""The tables of a results table's section. A data set's name stands on a row of its own, above its rows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from metrics.limits import MOST_PRINTED_RESULTS
from metrics.reported import Reported
from metrics.summary.analysis import Group, SummaryAnalysis
from metrics.summary.entries import Entry
from metrics.summary.table import Column
from metrics.words import amount, capitalised, isolated, was
from reports.text.prose import Piece, Ref, italic, p_cell, unbroken

from ...document import Run
from ...draft import Draft
from ...tables import DASH, value_cell
from ..contest import in_series
from .naming import in_cell, name_of, names_of, nouns, phrase_of, title_of


def _stub(analysis: SummaryAnalysis) -> str:
    if analysis.sweep and "=" not in analysis.names[0]:
        return isolated(analysis.sweep.setting)
    title = "" if analysis.is_of_classes or analysis.sweep else analysis.table.name_title
    return isolated(capitalised(title or nouns(analysis)[0]))


def _under_name(group: Group, rows: Sequence[Sequence[Piece]]) -> Sequence[Sequence[Piece]]:
    if group.name is None or not rows:
        return rows
    return [[italic(isolated(group.name)), *[""] * (len(rows[0]) - 1)], *rows]


def _printed_rows(analysis: SummaryAnalysis) -> list[tuple[Group, list[Entry]]]:
    """Of too many, the best of each group, still in the file's order."""
    if len(analysis.entries) <= MOST_PRINTED_RESULTS:
        return [(group, list(group.entries)) for group in analysis.groups]
    groups = analysis.groups[:MOST_PRINTED_RESULTS]
    printed = []
    for group in groups:
        ranking = group.rankings.get(analysis.lead.id) if analysis.lead else None
        order = [entry for level in ranking.levels for entry in level] if ranking else group.rivals
        kept = set(order[: MOST_PRINTED_RESULTS // len(groups)])
        printed.append((group, [each for each in group.entries if each in kept or each.kind == "average"]))
    return printed


def _is_bold(group: Group, entry: Entry, column: Column) -> bool:
    ranking = group.rankings.get(column.id)
    return ranking is not None and ranking.count > 1 and entry in ranking.best


def _cell(group: Group, entry: Entry, column: Column) -> Piece:
    value, deviation = entry.values.get(column.id), entry.deviations.get(column.id)
    if value is None:
        return "" if entry.kind == "average" or _is_only_of_averages(group, column) else DASH
    spread = f" ({in_cell(deviation)})" if deviation else ""
    return Run(in_cell(value), bold=_is_bold(group, entry, column)), spread


def _is_only_of_averages(group: Group, column: Column) -> bool:
    """Such as a report's accuracy, which no class has."""
    return {each.kind for each in group.entries if column.id in each.values} == {"average"}


def results_table(draft: Draft, analysis: SummaryAnalysis, title: str) -> None:
    printed = _printed_rows(analysis)
    body: list[Sequence[Piece]] = []
    for group, entries in printed:
        rows = [[_row_name(each), *(_cell(group, each, column) for column in analysis.shown)] for each in entries]
        body += _under_name(group, rows)
    count, total = sum(len(entries) for _, entries in printed), len(analysis.entries)
    which = ("those that lead in ", phrase_of(analysis.lead)) if analysis.lead else "the first"
    skipped = analysis.skipped
    note = [
        *_values_note(analysis),
        _bold_note(analysis),
        "A dash marks a value that was not reported." if any(DASH in row for row in body) else "",
        (f"Of the {total:,} rows, {count:,} are shown: ", which, ".") if count < total else "",
        f"{capitalised(amount(skipped, 'row'))} without a value {was(skipped)} left out." if skipped else "",
    ]
    draft.table("results", title, [_stub(analysis), *map(title_of, analysis.shown)], body, note)


def _row_name(entry: Entry) -> Piece:
    if entry.kind != "average":
        return isolated(entry.name)
    return "All classes" if entry.name.lower() == "all" else capitalised(isolated(entry.name).replace("avg", "average"))


def _values_note(analysis: SummaryAnalysis) -> Iterator[Piece]:
    if analysis.fold_counts:
        yield "Values are means of the reported folds, with sample standard deviations in parentheses."
        return
    values = [
        each.values[column.id] for each in analysis.entries for column in analysis.shown if column.id in each.values
    ]
    is_rounded = any(isinstance(each, Reported) and each.places < each.data.places for each in values)
    yield f"Values are as reported{', rounded' * is_rounded}."
    if any(each.deviations for each in analysis.entries):
        yield "Those with a standard deviation, in parentheses, are means."


def _bold_note(analysis: SummaryAnalysis) -> Piece:
    rankings = [group.rankings.get(column.id) for group in analysis.groups for column in analysis.shown]
    compared = [each for each in rankings if each and each.count > 1]
    if not compared:
        return ""
    looks_tied = any(each.levels[1:] and each.value().display == each.value(1).display for each in compared)
    what = "strongest class" if analysis.is_of_classes else "best value"
    which = "each column" if len(compared) == len(rankings) else "each ranked column"
    where = " of each group" if analysis.groups[1:] else ""
    lower = list(dict.fromkeys(each.column for each in compared if not each.column.heading.higher_is_better))
    bold = f"The {what} in {which}{where}{', judged before rounding,' * looks_tied} is in bold."
    if not lower:
        return bold
    return bold, " Lower is better for ", in_series(map(phrase_of, lower)), "."


def standings_table(draft: Draft, analysis: SummaryAnalysis) -> None:
    """Each metric's two ends."""
    body: list[Sequence[Piece]] = []
    for group, _ in analysis.leading:
        rankings = (group.rankings.get(column.id) for column in analysis.shown)
        rows = [
            [
                title_of(each.column),
                names_of(analysis, each.best),
                in_cell(each.value()),
                names_of(analysis, each.levels[-1]),
                in_cell(each.value(-1)),
            ]
            for each in rankings
            if each and each.levels[1:]
        ]
        body += _under_name(group, rows)
    if not 1 < len(body) <= MOST_PRINTED_RESULTS:
        return
    noun = nouns(analysis)[0]
    draft.say((Ref("standings"), f" names the strongest and the weakest {noun} by each metric."))
    title = draft.titled(f"Strongest and Weakest {noun.title()} by Metric")
    draft.table("standings", title, ["Metric", "Strongest", "Best value", "Weakest", "Worst value"], body, prose=[1, 3])


def folds_table(draft: Draft, analysis: SummaryAnalysis, column: Column) -> None:
    folds = list(dict.fromkeys(fold for entry in analysis.entries for fold in entry.folds))
    body: list[Sequence[Piece]] = []
    for group, entries in _printed_rows(analysis):
        by_fold = [(entry, entry.by_fold(column.id)) for entry in entries]
        rows = [[_row_name(entry), *(in_cell(own[f]) if f in own else DASH for f in folds)] for entry, own in by_fold]
        body += _under_name(group, rows)
    draft.say((Ref("folds"), " gives the reported ", phrase_of(column), " in each fold."))
    header = [_stub(analysis), *(unbroken(f"Fold {fold}") if fold.isdecimal() else isolated(fold) for fold in folds)]
    note = ["A dash marks a value that was not reported." if any(DASH in row for row in body) else ""]
    draft.table("folds", draft.titled("Results by Cross-Validation Fold", "data set"), header, body, note)


def pairs_table(draft: Draft, analysis: SummaryAnalysis, column: Column) -> None:
    body: list[Sequence[Piece]] = []
    for group in analysis.groups:
        rows = [
            [
                f"{name_of(analysis, pair.first)} vs {name_of(analysis, pair.second)}",
                value_cell(pair.difference),
                value_cell(pair.t),
                str(pair.t.data.degrees_of_freedom),
                *(
                    DASH if p is None else p_cell(p, draft.conventions)
                    for p in (pair.difference.p, pair.difference.p_adjusted)
                ),
            ]
            for pair in group.pairs
        ]
        body += _under_name(group, rows)
    within = " within each group" if analysis.groups[1:] else ""
    header: list[Piece] = [
        "Pair",
        "Mean difference",
        italic("t"),
        italic("df"),
        italic("p"),
        ("Adjusted ", italic("p")),
    ]
    as_share = ", as a proportion" if column.heading.scale.is_share else ""
    note = [
        ("A difference is the first ", phrase_of(column), f" minus the second{as_share}."),
        ("Tests are two-sided, and ", italic("p"), f" is adjusted by Holm’s method{within}."),
        "A dash marks a pair whose difference is the same in every fold." if any(DASH in row for row in body) else "",
    ]
    draft.table("pairs", "Corrected Resampled Tests of Each Pair", header, body, note)
