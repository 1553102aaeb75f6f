"""From the many ways to lay out a table to one: a row for each model or fold, and a column for each metric."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from metrics.errors import InputError
from metrics.notice import Notice
from metrics.vocabulary.headings import heading_named
from metrics.words import listed, quoted, was

from .cells import is_empty, is_figure, is_whole
from .entries import SCORE
from .grid import Grid, Rows
from .printouts import ALL
from .wording import FOLD, MEAN, SD, SET_NAMES, is_metric, read_words, statistic_named

AVERAGE = re.compile(r"(?i)(?:macro|weighted|micro|samples)[ _]av(?:g|erage)|avg / total")
FOLD_HEADING = re.compile(r"(?i)(?:cv[ _]?|k-?)?fold(?:[ _]?(?:id|no\.?|number|#|idx))?")
_VALUE_HEADING = re.compile(r"(?i)values?|scores?|results?|nilai|0|dataloader 0|")


def upright(grid: Grid, field: str) -> Grid:
    for row in grid.rows:
        if len(row) > len(grid.headings):
            raise InputError(
                field,
                f"The row that starts with {quoted(next(filter(None, row)))} has more cells than there are headings. "
                "If a cell holds the separator, such as a decimal comma, put it in quotation marks.",
            )
    if grid.kind == "table":
        for step in (_with_sections, _turned, _folds_from_columns, _models_from_columns):
            grid = step(grid)
    return _with_sds(_as_report(grid))


def is_fold_column(grid: Grid, index: int) -> bool:
    cells = [cell for cell in grid.column(index) if cell and not statistic_named(cell)]
    if FOLD_HEADING.fullmatch(grid.headings[index]) or (cells and all(map(FOLD.fullmatch, cells))):
        return True
    sums_up = any(statistic_named(cell) for cell in grid.column(index))
    is_counted = bool(cells) and all(map(is_whole, cells))
    return is_counted and (grid.headings[index].lower() == "split" or (sums_up and not grid.headings[index]))


def _with_sections(grid: Grid) -> Grid:
    """A row with only a name heads the rows below it, if their names come again under the next."""
    titles = [not any(row[1:]) for row in grid.rows]
    names = [row[0] for row, is_title in zip(grid.rows, titles, strict=True) if not is_title]
    if not titles[0] or len(set(names)) == len(names):
        return grid
    rows, title = [], ""
    for row, is_title in zip(grid.rows, titles, strict=True):
        if is_title:
            title = row[0]
        else:
            rows.append([title, *row])
    return replace(grid, headings=["Group", *grid.headings], rows=rows)


def _turned(grid: Grid) -> Grid:
    """Where a column names the metrics, the other headings name models, or there is one column of values."""
    places = range(len(grid.headings))
    across = [heading for heading in grid.headings if is_metric(read_words(heading).metric)]
    counts = [
        0 if grid.is_numeric(index) else sum(is_metric(read_words(cell).metric) for cell in grid.column(index))
        for index in places
    ]
    at = max(places, key=counts.__getitem__)
    is_named = grid.headings[at].lower() in ("metric", "metrics", "measure")
    is_report = any(map(AVERAGE.fullmatch, grid.headings))
    if not is_report and (across or not (is_named or 3 * counts[at] >= len(grid.rows))):
        return grid
    values = [index for index in places if index != at and grid.is_numeric(index) and not is_fold_column(grid, index)]
    values = [index for index in values if index > at or grid.headings[index]]
    keys = [
        index
        for index in places
        if index < at and index not in values and not (index == 0 and grid.is_numeric(0) and not grid.headings[0])
    ]
    keys += [index for index in places if index > at and index not in values and any(grid.column(index))]
    cells = []
    above = [""] * len(keys)
    for row in grid.rows:
        above = [row[index] or earlier for index, earlier in zip(keys, above, strict=True)]
        for index in values:
            heading = grid.headings[index]
            if statistic_named(heading):
                cells.append(((*above, ""), f"{row[at]} {heading}", row[index]))
            elif _VALUE_HEADING.fullmatch(heading) and len(values) == 1:
                cells.append(((*above, ""), row[at], row[index]))
            else:
                cells.append(((*above, heading), row[at], row[index]))
    is_folds = all(FOLD.fullmatch(grid.headings[index]) or statistic_named(grid.headings[index]) for index in values)
    if is_folds and any(key[-1] for key, _, _ in cells):
        cells = [cell for cell in cells if cell[0][-1]]
        grid = _noting(grid, [grid.headings[index] for index in values if statistic_named(grid.headings[index])])
    titles = [*(grid.headings[index] for index in keys), "Fold" if is_folds else "Model"]
    return _pivoted(grid, titles, cells) if cells else grid


def _pivoted(grid: Grid, titles: Sequence[str], cells: Iterable[tuple[tuple[str, ...], str, str]]) -> Grid:
    """From cells that each have their row's names and their column's heading. No cell overwrites another."""
    headings: dict[str, None] = {}
    runs: dict[tuple[str, ...], list[dict[str, str]]] = {}
    for key, heading, text in cells:
        headings[heading] = None
        own = runs.setdefault(key, [{}])
        if heading in own[-1]:
            own.append({})
        own[-1][heading] = text
    used = [index for index in range(len(titles)) if any(key[index] for key in runs)]
    rows = [
        [*(key[index] for index in used), *(run.get(heading, "") for heading in headings)]
        for key, own in runs.items()
        for run in own
    ]
    return replace(grid, headings=[*(titles[index] for index in used), *headings], rows=rows)


def _noting(grid: Grid, headings: Sequence[str]) -> Grid:
    if not headings:
        return grid
    names = listed(map(quoted, headings), 12)
    message = f"{names} {was(len(headings))} left out: only the scores by fold are read, and summed up afresh."
    return replace(grid, notices=(*grid.notices, Notice("recomputed", message)))


def _folds_from_columns(grid: Grid) -> Grid:
    """As in "Fold 1, Fold 2", or GridSearchCV's split0_test_score."""
    words = [read_words(heading) for heading in grid.headings]
    folds = [index for index, each in enumerate(words) if each.fold]
    if len(folds) < 2:
        return grid
    settings = [index for index, heading in enumerate(grid.headings) if heading.startswith("param_")]
    texts = [index for index in range(len(words)) if index not in folds and not grid.is_numeric(index)]
    keys = settings or texts or [index for index in range(folds[0]) if grid.headings[index]][:1]
    cells = []
    for number, row in enumerate(grid.rows, 1):
        names = tuple(row[index] for index in keys) or (f"Row {number}",)
        if settings:
            names = (
                ", ".join(f"{grid.headings[index][6:]}={row[index]}" for index in keys if not is_empty(row[index])),
            )
        for index in folds:
            metric = words[index].metric or words[index].rest or _titled_metric(grid)
            heading = f"{SET_NAMES['training']} {metric}" if words[index].split == "training" else metric
            cells.append(((*names, words[index].fold), heading, row[index]))
    titles = ["Parameters"] if settings else [grid.headings[index] for index in keys] or ["Model"]
    others = [heading for index, heading in enumerate(grid.headings) if heading and index not in (*keys, *folds)]
    return _pivoted(_noting(grid, [heading for heading in others if heading != "params"]), [*titles, "Fold"], cells)


def _models_from_columns(grid: Grid) -> Grid:
    """A row for each fold, under headings that name models and no metric."""
    places = range(len(grid.headings))
    fold = next((index for index in places if is_fold_column(grid, index)), None)
    models = [index for index in places if index != fold and grid.headings[index]]
    if fold is None or len(models) < 2 or not all(map(grid.is_numeric, models)):
        return grid
    words = {index: read_words(grid.headings[index]) for index in models}
    if not all(each.rest for each in words.values()) or len({bool(each.metric) for each in words.values()}) > 1:
        return grid
    cells = [
        (
            (words[index].rest if words[index].metric else grid.headings[index], row[fold]),
            words[index].metric or _titled_metric(grid),
            row[index],
        )
        for index in models
        for row in grid.rows
    ]
    return _pivoted(grid, ["Model", "Fold"], cells)


def _titled_metric(grid: Grid) -> str:
    return read_words(grid.title).metric or SCORE


def _as_report(grid: Grid) -> Grid:
    """A report prints its accuracy under F1, or repeats it across the row. It gets a column of its own."""
    ids = [heading_named(heading).id for heading in grid.headings]
    at = next((index for index in range(len(ids)) if any(map(AVERAGE.fullmatch, grid.column(index)))), None)
    if grid.kind == "detector" or ("map50" in ids and ids[0] == "class" and ALL in grid.column(0)):
        names = {"p": "Precision", "r": "Recall"}
        headings = [names.get(id_, heading) for id_, heading in zip(ids, grid.headings, strict=True)]
        return replace(grid, headings=headings, kind="detector")
    if "f1" not in ids or (at is None and grid.kind != "report"):
        return grid
    at = at or 0
    headings = [
        heading if index != at or heading not in ("", "Model") else "Class"
        for index, heading in enumerate(grid.headings)
    ]
    if "accuracy" in ids or not any(cell.lower() == "accuracy" for cell in grid.column(at)):
        return replace(grid, headings=headings, kind="report")
    rows: Rows = []
    for row in grid.rows:
        figures = [cell for id_, cell in zip(ids, row, strict=True) if id_ in ("precision", "recall", "f1") and cell]
        if row[at].lower() == "accuracy" and len(set(figures)) == 1:
            support = row[ids.index("support")] if "support" in ids else ""
            kept = [support if id_ == "support" and is_whole(support) and support != figures[0] else "" for id_ in ids]
            rows.append([*row[:at], ALL, *kept[at + 1 :], figures[0]])
        else:
            rows.append([*row, ""])
    return replace(grid, headings=[*headings, "Accuracy"], rows=rows, kind="report")


def _with_sds(grid: Grid) -> Grid:
    """A column of means and its column of SDs become one, with ± between them."""
    parts = [_statistic_of(heading) for heading in grid.headings]
    partners = {}
    for index, (statistic, metric) in enumerate(parts):
        means = [
            at
            for at, (other, name) in enumerate(parts)
            if other != SD and name.lower() == metric.lower() and grid.headings[at]
        ]
        means.sort(key=lambda at: (parts[at][0] != MEAN, abs(at - index + 0.5)))
        if statistic == SD and not metric and index and grid.is_numeric(index - 1):
            partners[index - 1] = index
        elif statistic == SD and means:
            partners[means[0]] = index
    kept = [index for index in range(len(parts)) if index not in partners.values()]

    def is_lone_mean(index: int) -> bool:
        statistic, metric = parts[index]
        return statistic == MEAN and is_metric(metric) and sum(name.lower() == metric.lower() for _, name in parts) == 1

    def cell(row: Sequence[str], index: int) -> str:
        has_sd = index in partners and is_figure(row[index]) and not is_empty(row[partners[index]])
        return f"{row[index]} ± {row[partners[index]].lstrip('± ')}" if has_sd else row[index]

    headings = [
        (parts[index][1] or _titled_metric(grid)) if index in partners or is_lone_mean(index) else grid.headings[index]
        for index in kept
    ]
    return replace(grid, headings=headings, rows=[[cell(row, index) for index in kept] for row in grid.rows])


def _statistic_of(heading: str) -> tuple[str, str]:
    """Whether a heading is of a mean or an SD, and of what."""
    if is_metric(heading):
        return "", heading
    for statistic, words in ((SD, r"standard deviation|std[ ._]*dev|stdev|std|sd|±"), (MEAN, r"mean|average|avg|^m$")):
        rest, count = re.subn(rf"(?i)(?<![a-z])(?:{words})(?![a-z])\.?", "", heading, count=1)
        if count:
            return statistic, " ".join(re.sub(r"\(\s*\)|_", " ", rest).split()).strip("- ")
    return "", heading.replace("_", " ")
