"""Cells, notes and tables that every task's section uses."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

from metrics.analysis import Standing
from metrics.intervals import EXACT, WILSON, Method, of_proportion
from metrics.result import Result
from metrics.words import amount, capitalised, listed, was
from metrics.working import symbols_in

from .document import Run
from .draft import Draft
from .plots import Estimate
from .text.prose import (
    RUNS,
    Piece,
    Value,
    cite,
    definition,
    equals,
    joined,
    metric_name,
    unbroken,
    value_of,
    with_interval,
)

DASH = "—"
# Below this many cases the intervals of κ and ROC-AUC cover the true value less often than they claim.
NARROW_BELOW = 50
_RUN_NARROW = ("kappa", "kappa_linear", "kappa_quadratic", "roc_auc")


def prints_interval(draft: Draft, result: Result) -> bool:
    """Whether this depth gives this metric's interval: any at full, and that of a proportion at standard."""
    if not draft.conventions.with_intervals or result.metric.interval is None:
        return False
    return draft.depth == "full" or result.metric.interval is of_proportion


def stated(draft: Draft, result: Result) -> str:
    """A result in a sentence, with its interval at full depth."""
    return with_interval(result) if draft.depth == "full" else value_of(result)


def narrow_interval_note(draft: Draft, results: Iterable[Result], n: int) -> str:
    if n >= NARROW_BELOW:
        return ""
    names = dict.fromkeys(
        each.phrase for each in results if each.id in _RUN_NARROW and prints_interval(draft, each) and each.interval
    )
    if not names:
        return ""
    return f"In a sample this small, intervals for {listed(names)} tend to be too narrow."


def value_cell(result: Result) -> str:
    return DASH if result.exact is None else Value(result, "cell")


def interval_cell(result: Result) -> str:
    lacks_its_interval = result.metric.interval is not None and result.interval is None
    return DASH if lacks_its_interval else Value(result, "interval")


def interval_heading(draft: Draft) -> str:
    return unbroken(f"{draft.conventions.level} CI")


def estimate_of(result: Result) -> Estimate | None:
    """A result as a dot with its bar; the bar has no length where there is no interval."""
    if result.value is None:
        return None
    low, high = (result.interval.low, result.interval.high) if result.interval else (result.value, result.value)
    return Estimate(result.value, low, high)


def positive_clause(positive: str) -> str:
    """A class that is called Positive needs no such remark."""
    return f"; the positive class is {positive}" if positive.casefold() not in ("", "positive") else ""


def sample_note(draft: Draft, n: int, positive: str = "") -> Piece:
    skipped = draft.skipped_rows
    return (
        equals("N", f"{n:,}"),
        positive_clause(positive),
        f"; {amount(skipped, 'row')} with a missing value {was(skipped)} left out" if skipped else "",
        ".",
    )


def skipped_sentence(draft: Draft) -> str:
    skipped = draft.skipped_rows
    if not skipped:
        return ""
    opening = "One further row" if skipped == 1 else f"A further {amount(skipped, 'row')}"
    return f"{opening} had a missing value and {was(skipped)} left out."


def approximate_sentence(draft: Draft) -> str:
    if not draft.has_approximate_counts:
        return ""
    return "The counts were rebuilt from rounded values, so they and the results may be slightly off."


def _described(result: Result) -> str:
    return result.phrase + (f" for {result.of}" if result.of is not None else "")


def dash_notes(results: Sequence[Result], uncertain: Iterable[Result] | None = None) -> Iterator[Piece]:
    """Why each dash of a table is there. `uncertain` are the results whose intervals it prints, if not all."""
    undefined: dict[str, list[str]] = {}
    without_interval: dict[str, list[str]] = {}
    for result in results:
        if result.exact is None:
            undefined.setdefault(result.reason, []).append(_described(result))
    for result in results if uncertain is None else uncertain:
        if result.why_no_interval:
            without_interval.setdefault(result.why_no_interval, []).append(_described(result))
    if undefined:
        clauses = [f"{listed(names)}, because {reason}" for reason, names in list(undefined.items())[:6]]
        more = "; and others for like reasons" if len(undefined) > 6 else ""
        yield f"A dash marks an undefined value: {'; '.join(clauses)}{more}."
    for reason, names in without_interval.items():
        yield "No interval is given for ", metric_name(listed(names, joiner="or")), f" because {reason}."


def methods_used(results: Iterable[Result], *, with_sources: bool) -> Piece:
    """As in "the Wilson score interval for proportions; the log method for …"."""
    users: dict[Method, dict[str, None]] = {}
    for result in results:
        if result.interval:
            is_proportion = result.interval.estimator in (WILSON, EXACT)
            name = "proportions" if is_proportion else result.phrase
            users.setdefault(result.interval.estimator, {})[name] = None
    clauses: list[Piece] = []
    for method, names in users.items():
        citation = (" ", cite(method.source)) if with_sources and method.source else ""
        clauses.append((f"the {method.title} for ", metric_name(listed(names)), citation, method.addition))
    if len(clauses) < 3:
        return list(joined(clauses, " and "))
    return [*joined(clauses[:-1], ", "), ", and ", clauses[-1]]


def interval_note(results: Iterable[Result]) -> Piece:
    methods = methods_used(results, with_sources=False)
    return ("Confidence intervals (CI) use ", methods, ".") if methods else ""


def interval_methods_sentence(draft: Draft, results: Iterable[Result]) -> Piece:
    if draft.depth != "full":
        return _plain_interval_sentence(draft, results)
    methods = methods_used(results, with_sources=True)
    opening = f"Uncertainty is reported as {draft.conventions.level} confidence intervals (CIs), using "
    return (opening, methods, ".") if methods else ""


def _plain_interval_sentence(draft: Draft, results: Iterable[Result]) -> Piece:
    interval = next((each.interval for each in results if prints_interval(draft, each) and each.interval), None)
    if not interval:
        return ""
    return (
        f"Each proportion has a {draft.conventions.level} confidence interval (CI), the range of true values that "
        f"is plausible for a sample of this size, found as the {interval.estimator.title}."
    )


def abbreviation_note(results: Iterable[Result], symbols: Iterable[Piece] = ()) -> Piece:
    used = dict(
        result.metric.abbreviation
        for result in results
        if result.metric.abbreviation and result.metric.abbreviation[0] in result.title
    )
    entries = [*symbols, *(f"{short} = {long}" for short, long in used.items())]
    return (list(joined(entries, "; ")), ".") if entries else ""


def interpretation(result: Result) -> Piece:
    """A published word for the value with its citation, or else what the value means."""
    scale = result.metric.published_scale
    found = result.published_word
    if not scale or not found:
        return result.meaning
    return f"{capitalised(found[0])} {scale.noun}".strip(), " ", cite(found[1])


def metric_table(
    draft: Draft,
    key: str,
    title: str,
    results: Sequence[Result],
    note: Iterable[Piece],
    interpret: Callable[[Result], Piece] | None = None,
) -> None:
    """Metric, value and interpretation, with percentages and intervals where any row has them and formulas at full."""
    uncertain = [result for result in results if prints_interval(draft, result)]
    if not any(result.interval for result in uncertain):
        uncertain = []
    formulas = [result.workings[0].main.forms[0] for result in results] if draft.depth == "full" else []

    def percent_cell(result: Result) -> str:
        return DASH if result.exact is None and result.metric.scale.is_share else Value(result, "percent")

    def interpretation_cell(result: Result) -> Piece:
        if result.exact is None:
            return "Undefined"
        if interpret:
            return interpret(result)
        return result.meaning if draft.depth == "brief" else interpretation(result)

    columns: dict[str, Sequence[Piece]] = {"Metric": [metric_name(result.title) for result in results]}
    if formulas:
        columns["Formula"] = [RUNS.write(formula) for formula in formulas]
    columns["Value"] = [value_cell(result) for result in results]
    if any(result.percent for result in results):
        columns["%"] = [percent_cell(result) for result in results]
    if uncertain:
        columns[interval_heading(draft)] = [interval_cell(each) if each in uncertain else "" for each in results]
    columns["Interpretation"] = [interpretation_cell(result) for result in results]
    symbols = {symbol.meaning: symbol for formula in formulas for symbol in symbols_in(formula) if symbol.base != "N"}
    legend = [definition(symbol, draft.terms) for meaning, symbol in symbols.items() if meaning]
    notes = [
        *note,
        interval_note(uncertain),
        *dash_notes(results, uncertain),
        *(result.note for result in results),
        abbreviation_note(results, legend),
    ]
    draft.table(key, title, list(columns), zip(*columns.values(), strict=True), notes, prose=[len(columns) - 1])


def best_of_columns(rows: Iterable[Sequence[Result]]) -> set[Result]:
    """The results that lead their column, with all that tie. A metric without a better end has none."""
    columns = [Standing(column) for column in zip(*rows, strict=True)]
    return {
        result
        for column in columns
        if column.results[0].metric.scale.higher_is_better is not None
        for result in column.best
    }


def side_by_side(
    draft: Draft,
    key: str,
    title: str,
    stub: Piece,
    rows: Sequence[tuple[Piece, Sequence[Result]]],
    note: Iterable[Piece],
    *,
    with_intervals: bool = False,
    bold_best: bool = False,
) -> None:
    """A row of the same metrics for each model, fold or query. An interval stands under its value."""
    names = [result.title for result in rows[0][1]]
    results = [result for _, row in rows for result in row]
    uncertain = [result for result in results if with_intervals and prints_interval(draft, result)]
    bracketed = {result for result in uncertain if result.interval}
    best = best_of_columns(row for _, row in rows) if bold_best and len(rows) > 1 else set()

    def cell(result: Result) -> Piece:
        value = Run(value_cell(result), bold=True) if result in best else value_cell(result)
        return (value, f" {interval_cell(result)}") if result in bracketed else value

    notes = [*note, _bold_note(best, results), *dash_notes(results, uncertain), abbreviation_note(rows[0][1])]
    if methods := methods_used(uncertain, with_sources=False):
        notes.insert(1, (f"Brackets hold {draft.conventions.level} confidence intervals, using ", methods, "."))
    body = [[label, *map(cell, row)] for label, row in rows]
    draft.table(key, title, [stub, *map(metric_name, names)], body, notes)


def _bold_note(best: set[Result], results: Sequence[Result]) -> str:
    if not best:
        return ""
    printed = {(result.id, result.display) for result in best}
    looks_tied = any((result.id, result.display) in printed for result in results if result not in best)
    return f"The best value in each column{', judged before rounding,' if looks_tied else ''} is in bold."
