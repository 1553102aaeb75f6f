"""Cells, notes and tables that every task's chapter uses."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

from metrics.result import Result
from metrics.verbal import published_word
from metrics.words import capitalised, listed, was
from metrics.working import symbols_in

from ..chapter import Chapter
from ..plots import Estimate
from ..prose import RUNS, Piece, amount, cite, definition, equals, in_sentence, joined, metric_name, unbroken

DASH = "—"
MOST_ROWS = 30

INTERVAL_METHODS = {
    "wilson": ("Wilson score interval", "wilson1927"),
    "exact": ("Clopper–Pearson exact interval", "clopper1934"),
    "wilson_jaccard": ("transformed Wilson interval", "lam2023"),
    "delta_logit": ("delta method on the logit scale", "takahashi2022"),
    "fisher_z": ("delta method with Fisher’s transformation", "itaya2025"),
    "large_sample": ("large-sample standard error", "fleiss1969"),
    "log": ("log method", ""),
    "delong": ("DeLong standard error", "delong1988"),
}
ABBREVIATIONS = {
    "MCC": "Matthews correlation coefficient",
    "NPV": "negative predictive value",
    "PPV": "positive predictive value",
    "ROC-AUC": "area under the receiver operating characteristic curve",
    "MAE": "mean absolute error",
    "MSE": "mean squared error",
    "RMSE": "root mean squared error",
    "MAPE": "mean absolute percentage error",
    "ARI": "adjusted Rand index",
    "NMI": "normalized mutual information",
    "NDCG": "normalized discounted cumulative gain",
    "MRR": "mean reciprocal rank",
    "MAP": "mean average precision",
}


def value_cell(result: Result) -> str:
    return DASH if result.exact is None else unbroken(result.display)


def interval_cell(result: Result) -> str:
    lacks_its_interval = result.metric.interval is not None and result.interval is None
    return DASH if lacks_its_interval else unbroken(result.interval_display)


def interval_heading(chapter: Chapter) -> str:
    return unbroken(f"{chapter.conventions.level} CI")


def estimate_of(result: Result) -> Estimate | None:
    """A result as a dot with its bar; the bar has no length where there is no interval."""
    if result.value is None:
        return None
    low, high = (result.interval.low, result.interval.high) if result.interval else (result.value, result.value)
    return Estimate(result.value, low, high)


def sample_note(chapter: Chapter, n: int, positive: str = "") -> Piece:
    skipped = chapter.skipped_rows
    return (
        equals("N", f"{n:,}"),
        f"; the positive class is {positive}" if positive else "",
        f"; {amount(skipped, 'row')} with a missing value {was(skipped)} left out" if skipped else "",
        ".",
    )


def skipped_sentence(chapter: Chapter) -> str:
    skipped = chapter.skipped_rows
    if not skipped:
        return ""
    opening = "One further row" if skipped == 1 else f"A further {amount(skipped, 'row')}"
    return f"{opening} had a missing value and {was(skipped)} left out."


def _described(chapter: Chapter, result: Result) -> str:
    return in_sentence(chapter.terms.name(result)) + (f" for {result.of}" if result.of is not None else "")


def dash_notes(chapter: Chapter, results: Iterable[Result], *, with_intervals: bool = True) -> Iterator[Piece]:
    """Why each dash of a table is there."""
    undefined: dict[str, list[str]] = {}
    without_interval: dict[str, list[str]] = {}
    for result in results:
        if result.exact is None:
            undefined.setdefault(result.reason, []).append(_described(chapter, result))
        elif with_intervals and result.why_no_interval:
            without_interval.setdefault(result.why_no_interval, []).append(_described(chapter, result))
    if undefined:
        clauses = [f"{listed(names)}, because {reason}" for reason, names in list(undefined.items())[:6]]
        more = "; and others for like reasons" if len(undefined) > 6 else ""
        yield f"A dash marks an undefined value: {'; '.join(clauses)}{more}."
    for reason, names in without_interval.items():
        yield f"No interval is given for {listed(names)} because {reason}."


def methods_used(chapter: Chapter, results: Iterable[Result], *, with_sources: bool) -> Piece:
    """As in "the Wilson score interval for proportions; the log method for …"."""
    users: dict[str, dict[str, None]] = {}
    for result in results:
        if result.interval:
            is_proportion = result.interval.method in ("wilson", "exact")
            name = "proportions" if is_proportion else in_sentence(chapter.terms.name(result))
            users.setdefault(result.interval.method, {})[name] = None
    clauses: list[Piece] = []
    for method, names in users.items():
        title, source = INTERVAL_METHODS[method]
        citation = (" ", cite(source)) if with_sources and source else ""
        clauses.append((f"the {title} for ", metric_name(listed(names)), citation))
    if len(clauses) < 3:
        return list(joined(clauses, " and "))
    return [*joined(clauses[:-1], ", "), ", and ", clauses[-1]]


def interval_note(chapter: Chapter, results: Iterable[Result]) -> Piece:
    methods = methods_used(chapter, results, with_sources=False)
    return ("Confidence intervals (CI) use ", methods, ".") if methods else ""


def interval_methods_sentence(chapter: Chapter, results: Iterable[Result]) -> Piece:
    methods = methods_used(chapter, results, with_sources=True)
    opening = f"Uncertainty is reported as {chapter.conventions.level} confidence intervals (CIs), using "
    return (opening, methods, ".") if methods else ""


def abbreviation_note(names: Iterable[str], symbols: Iterable[Piece] = ()) -> Piece:
    words = {word for name in names for word in name.replace("@", " ").split()}
    entries = [*symbols, *(f"{short} = {long}" for short, long in ABBREVIATIONS.items() if short in words)]
    return (list(joined(entries, "; ")), ".") if entries else ""


def verbal_label(result: Result, noun: str = "") -> Piece:
    """A published word for the value with its citation, or nothing."""
    found = published_word(result)
    return (" ".join(filter(None, (capitalised(found[0]), noun))), " ", cite(found[1])) if found else ""


def metric_table(
    chapter: Chapter,
    key: str,
    title: str,
    results: Sequence[Result],
    interpret: Callable[[Result], Piece],
    note: Iterable[Piece],
) -> None:
    """Metric, formula, value and interpretation, with percentage and interval columns where any row has them."""
    has_percent = any(result.percent for result in results)
    has_interval = any(result.interval for result in results)
    names = [chapter.terms.name(result) for result in results]
    formulas = [result.workings[0].main.forms[0] for result in results]

    def optional(percent: Piece, interval: Piece) -> list[Piece]:
        return [cell for cell, wanted in ((percent, has_percent), (interval, has_interval)) if wanted]

    header = ["Metric", "Formula", "Value", *optional("%", interval_heading(chapter)), "Interpretation"]
    rows = [
        [
            metric_name(name),
            RUNS.write(formula),
            value_cell(result),
            *optional(
                DASH if result.exact is None and result.metric.scale.is_share else unbroken(result.percent),
                interval_cell(result),
            ),
            "Undefined" if result.exact is None else interpret(result),
        ]
        for name, formula, result in zip(names, formulas, results, strict=True)
    ]
    symbols = {symbol.meaning: symbol for formula in formulas for symbol in symbols_in(formula) if symbol.base != "N"}
    legend = [definition(symbol, chapter.terms.reworded(meaning)) for meaning, symbol in symbols.items() if meaning]
    notes = [
        *note,
        interval_note(chapter, results),
        *dash_notes(chapter, results, with_intervals=has_interval),
        *(result.note for result in results),
        abbreviation_note(names, legend),
    ]
    chapter.table(key, title, header, rows, notes, prose=[len(header) - 1])


def side_by_side(
    chapter: Chapter,
    key: str,
    title: str,
    stub: Piece,
    rows: Sequence[tuple[Piece, Sequence[Result]]],
    note: Iterable[Piece],
    *,
    with_intervals: bool = False,
) -> None:
    """A row of the same metrics for each model, fold or query. An interval stands under its value."""
    names = [chapter.terms.name(result) for result in rows[0][1]]
    results = [result for _, row in rows for result in row]

    def cell(result: Result) -> str:
        shown = with_intervals and result.interval
        return f"{value_cell(result)} {interval_cell(result)}" if shown else value_cell(result)

    notes = [*note, *dash_notes(chapter, results, with_intervals=with_intervals), abbreviation_note(names)]
    if with_intervals and (methods := methods_used(chapter, results, with_sources=False)):
        notes.insert(1, (f"Brackets hold {chapter.conventions.level} confidence intervals, using ", methods, "."))
    body = [[label, *map(cell, row)] for label, row in rows]
    chapter.table(key, title, [stub, *map(metric_name, names)], body, notes)


def with_the(name: str) -> str:
    """A metric's name as the object of a sentence."""
    return in_sentence(name) if name.startswith(("Cohen", "Youden")) else f"the {in_sentence(name)}"
