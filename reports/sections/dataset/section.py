"""The section of a data set: its table, its chart and its working."""

from __future__ import annotations

from collections.abc import Sequence

from metrics.dataset.analysis import Balance, DatasetAnalysis
from metrics.limits import MOST_PRINTED_ROWS
from metrics.result import Result
from metrics.rounding import rounded
from metrics.words import class_name
from reports.text.prose import Piece, Ref, italic, joined, prompt, unbroken

from ...document import Run
from ...draft import Draft
from ...plots import Bar, Bars
from ...section import Section
from ...settings import Settings
from ...tables import sample_note, skipped_sentence
from .narrative import (
    balance_sentences,
    data_set,
    missing_sentences,
    size_sentence,
    split_heading,
    split_phrase,
    split_sentence,
    weak_points,
)

KEY = "composition"
MOST_SPLIT_COLUMNS = 7
MOST_SERIES, MOST_BARS = 4, 36
MOST_WORKED = 12


def dataset_section(analysis: DatasetAnalysis, settings: Settings) -> Section:
    draft = Draft(settings, analysis.skipped)
    terms, is_brief = draft.terms, draft.depth == "brief"
    if not is_brief and analysis.ratio:
        draft.methods("Balance was measured by the imbalance ratio: the largest class over the smallest.")
    draft.heading("The Data Set")
    by = "class and split" if analysis.labels and _columns(analysis) else "class" if analysis.labels else "split"
    draft.say(
        size_sentence(draft, analysis),
        skipped_sentence(draft),
        split_sentence(analysis, terms),
        (Ref(KEY), f" gives the counts by {by}."),
        prompt(f"State where the {terms.cases} came from, and how they were labelled and split."),
    )
    role = analysis.composition.only_role
    whole = f"the {role.title()} Set" if role else data_set(draft, in_title=True)
    title = f"Composition of {whole} by {by.title().replace('And', 'and')}"
    (_class_table if analysis.labels else _split_table)(draft, analysis, title)
    balance = analysis.findings.first(Balance)
    is_explained = not is_brief and balance and balance.is_imbalanced
    is_drawn = len(analysis.labels or analysis.composition.splits) > 1
    draft.say(
        *balance_sentences(analysis, terms),
        "With classes this uneven, accuracy mostly reflects the larger ones." if is_explained else "",
        *missing_sentences(analysis, terms),
        *([] if is_brief else weak_points(analysis, terms)),
        (Ref(KEY, "figure"), " shows the distribution.") if is_drawn and draft.includes("figures") else "",
    )
    if is_drawn and draft.includes("figures"):
        _figure(draft, analysis)
    if not is_brief:
        draft.begin_working()
        _working(draft, analysis)
    return draft.finish()


def summarise(analysis: DatasetAnalysis, settings: Settings) -> Piece:
    draft = Draft(settings)
    balance = list(balance_sentences(analysis, draft.terms))
    told = [each for each in balance if "largest" not in each] if balance[1:] else balance
    return tuple(joined([size_sentence(draft, analysis), *told, *missing_sentences(analysis, draft.terms)[:1]]))


def _columns(analysis: DatasetAnalysis) -> Sequence[str]:
    splits = analysis.composition.splits
    return splits if 1 < len(splits) <= MOST_SPLIT_COLUMNS else ()


def _percent(result: Result) -> str:
    return unbroken(result.percent)


def _whole(draft: Draft) -> str:
    return f"{100:.{draft.conventions.decimals - 2}f}"


def _bold(*cells: str) -> list[Piece]:
    return [Run(cell, bold=True) for cell in cells]


def _rounding_note(draft: Draft, *groups: Sequence[Result]) -> str:
    sums = (sum(rounded(each.number, draft.conventions.decimals) for each in group) for group in groups if group)
    return "Because of rounding, the percentages do not add up exactly." if any(each != 1 for each in sums) else ""


def _class_table(draft: Draft, analysis: DatasetAnalysis, title: str) -> None:
    data, splits = analysis.composition, _columns(analysis)
    shares = [analysis.of_class(label) for label in data.labels]
    split_shares = [analysis.of_split(split) for split in splits]
    rows: list[Sequence[Piece]] = [
        [label, *(f"{count:,}" for count in counts[: len(splits)]), f"{sum(counts):,}", _percent(share)]
        for label, counts, share in zip(data.labels, data.counts, shares, strict=True)
    ]
    rows.append(_bold("Total", *(f"{data.split_sizes[split]:,}" for split in splits), f"{data.n:,}", _whole(draft)))
    if splits:
        rows.append(["%", *map(_percent, split_shares), _whole(draft), ""])
    headings = [split_heading(data, split) for split in splits]
    header: list[Piece] = ["Class", *headings, "Total" if splits else italic("n"), "%"]
    note = [sample_note(draft, data.n), "Percentages are of the total.", _rounding_note(draft, shares, split_shares)]
    draft.table(KEY, title, header, rows, note)


def _split_table(draft: Draft, analysis: DatasetAnalysis, title: str) -> None:
    sizes = analysis.composition.split_sizes
    shares = [analysis.of_split(split) for split in sizes]
    rows: list[Sequence[Piece]] = [
        [split_heading(analysis.composition, split), f"{size:,}", _percent(share)]
        for (split, size), share in zip(sizes.items(), shares, strict=True)
    ]
    rows.append(_bold("Total", f"{analysis.n:,}", _whole(draft)))
    note = [sample_note(draft, analysis.n), _rounding_note(draft, shares)]
    draft.table(KEY, title, ["Split", italic("n"), "%"], rows, note)


def _figure(draft: Draft, analysis: DatasetAnalysis) -> None:
    data = analysis.composition
    by_split = {split_heading(data, split): size for split, size in data.split_sizes.items()}
    kind, sizes = ("Class", data.class_sizes) if data.labels else ("Split", by_split)
    names, note = list(sizes), ""
    if len(names) > MOST_PRINTED_ROWS:
        names.sort(key=sizes.__getitem__, reverse=True)
        names = names[: MOST_PRINTED_ROWS // 2] + names[-MOST_PRINTED_ROWS // 2 :]
        note = "Only the largest and the smallest are drawn; the table has them all."
    is_by_split = data.labels and 1 < len(data.splits) <= MOST_SERIES and len(sizes) * len(data.splits) <= MOST_BARS
    counts = (
        {split_heading(data, split): data.classes_in(split) for split in data.splits}
        if is_by_split
        else {"Total": sizes}
    )
    series = tuple((name, tuple(Bar(own[each], f"{own[each]:,}") for each in names)) for name, own in counts.items())
    plot = Bars(tuple(names), series, kind, f"Number of {draft.terms.cases}")
    by = f"{kind} and Split" if is_by_split else kind
    title = f"Distribution of {data_set(draft, in_title=True)} by {by}"
    draft.figure(KEY, title, plot, f"Bar chart of the number of {draft.terms.cases} by {by.lower()}.", [note])


def _working(draft: Draft, analysis: DatasetAnalysis) -> None:
    """At standard depth one share stands for the rest, which are worked out alike."""
    data = analysis.composition
    shares = [(analysis.of_class(label), class_name(label)) for label in data.labels[:MOST_WORKED]]
    shares += [(analysis.of_split(split), split_phrase(data, split)) for split in data.splits[:MOST_WORKED]]
    for result, name in shares if draft.depth == "full" else shares[:1]:
        draft.worked(result, f"the share of {name}")
    if analysis.ratio:
        draft.worked(analysis.ratio)
