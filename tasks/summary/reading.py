"""From a paste or a file of computed metrics to a results table."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from inputs.blocks.footer import KEEP
from inputs.files.source import Source, encoding_notices
from inputs.left_out import lines_notice, shown_row
from inputs.readers.reported.cells import Figure, figure_in, is_empty, is_figure
from inputs.readers.reported.grid import Grid
from inputs.readers.reported.printouts import ALL
from inputs.readers.reported.search import find_results, is_printed_sweep, metrics_in
from inputs.readers.reported.shapes import AVERAGE
from inputs.readers.reported.wording import FOLD, is_metric, is_score, statistic_named
from inputs.roles import roles_of
from inputs.text import checked_name, clean, label_key
from metrics.errors import InputError, TooMuchError
from metrics.limits import RESULT_COLUMNS, RESULT_ROWS
from metrics.notice import Alternative, Notice
from metrics.study.context import Context, Strength
from metrics.summary.table import UNNAMED, Column, ResultsTable, Row, RowKind
from metrics.vocabulary.headings import heading_named
from metrics.words import counted, listed, quoted, was

from ..columns.opening import PREVIEW_COLUMNS, PREVIEW_ROWS, origin
from ..core.choice import Choice
from ..core.evidence import Evidence
from ..core.parameters import Parameters
from ..core.reading import ReadingLog, read_with
from ..core.reading_options import DECIMAL, FOOTER, HEADER
from .figures import decimal_mark, read_columns
from .parts import Parts, filled_down, pick_parts

_KINDS = {
    "table": "a results table",
    "report": "a classification report",
    "detector": "a detector’s validation results",
    "lines": "a list of computed metrics",
}
_LOG_HEADING = re.compile(r"(?i)epoch|step|iter(?:ation)?|global_step")
_LOG_LINE = re.compile(r"(?i)\bepoch\b['\"]?[\s:=\[]*\d")
# Only a first look, which spares a long file of cases the search.
_METRIC_WORD = re.compile(
    r"(?i)acc|akurasi|prec|recall|sensitiv|f1|auc|mcc|kappa|map|iou|dice|ma[ep]|mse|error|r2|r²|r.squared|silhouet"
)
_OF_CLASSES = re.compile(r"(?i)class(?:es| name)?|label")
_MOST_BUTTONS = 6
_MOST_SCATTERED_CELLS = 100


def read_results(sources: Sequence[Source], read_options: Parameters, reading_log: ReadingLog) -> ResultsTable:
    if len(sources) > 1:
        raise InputError(
            "file", f"{len(sources)} files were given, and this page reads one. Put their rows in one table."
        )
    source = sources[0]
    reading_log.note(*encoding_notices(source))
    if read_options.get(HEADER) == 0:
        raise InputError("header", "A results table needs a row of headings that name its metrics. Add one.")
    found = find_results(source, max(read_options.get(HEADER) - 1, 0))
    if not found.grids:
        raise InputError(
            source.field,
            f"No computed metrics were found in {origin(source, None)}. Give a table with a heading row, as in "
            "“Model, Accuracy, F1”, a classification report, or lines such as “SVM accuracy: 0.91”.",
        )
    grid = _pick_grid(found.grids, read_options, reading_log)
    if (other := _other_kind(grid)) and not read_options.values("name"):
        raise InputError(source.field, other)
    table = read_grid(grid, read_options, reading_log, source.field)
    is_title_used = len(found.grids) > 1 or not grid.caption or any(row.name == grid.title for row in table.rows)
    if left_out := [*([] if is_title_used else [grid.caption]), *found.left_out]:
        reading_log.note(lines_notice("lines_ignored", left_out, "outside the results"))
    reading_log.summarise(
        f"Read {counted(len(table.rows), 'row')} of {counted(len(table.columns), 'column')} from {origin(source, None)}"
    )
    return table


def read_grid(grid: Grid, read_options: Parameters, reading_log: ReadingLog, field: str) -> ResultsTable:
    if len(grid.rows) > RESULT_ROWS or len(grid.headings) > RESULT_COLUMNS:
        raise TooMuchError(
            field,
            f"A results table may have {RESULT_ROWS:,} rows and {RESULT_COLUMNS} columns, and this one has "
            f"{len(grid.rows):,} and {len(grid.headings):,}. Keep those that you discuss.",
        )
    reading_log.note(*grid.notices)
    reading_log.show(
        [cell[:24] for cell in row[:PREVIEW_COLUMNS]] for row in (grid.headings, *grid.rows[:PREVIEW_ROWS])
    )
    grid = filled_down(grid)
    parts = pick_parts(grid, read_options, reading_log)
    rows = _rows_with_figures(grid, parts, read_options.get(FOOTER) == KEEP, reading_log)
    labels = _labels(replace(grid, rows=rows), parts, field, reading_log)
    columns = list(_columns(rows, labels, parts, read_options, field, reading_log))
    if not columns:
        raise InputError(
            field,
            f"No column of numbers was found. The columns are {listed(map(quoted, parts.titles), 12)}. "
            "Give each metric a column, with one number in each cell.",
        )
    cells = read_columns(columns, decimal_mark(columns, read_options.get(DECIMAL), reading_log), field, reading_log)
    filled = [
        replace(label, cells=own) for label, own in zip(labels, zip(*cells, strict=True), strict=True) if any(own)
    ]
    return ResultsTable(
        tuple(column for column, _ in columns),
        tuple(filled),
        " / ".join(filter(None, (grid.headings[index] for index in parts.names))),
        "" if parts.group is None else grid.headings[parts.group],
        len(grid.rows) - len(filled),
    )


def recognise(source: Source) -> Iterator[Evidence]:
    """Only known metrics under names or folds: not a row for each case, class count, epoch or respondent."""
    if source.rows > 2 * RESULT_ROWS or (source.text and not _METRIC_WORD.search(source.text)):
        return
    try:
        found = find_results(source)
    except InputError:
        return
    numbered = [(number, each) for number, each in enumerate(found.grids, 1) if not _is_scattered(each)]
    if not numbered or not _is_sure(grid := numbered[0][1]):
        return
    if grid.kind == "lines" and not source.is_notebook and _LOG_LINE.search(source.text):
        return
    table = read_with(lambda reading_log: read_grid(grid, Parameters(), reading_log, source.field)).data
    if table and any(column.heading.is_known and column.is_score for column in table.columns):
        yield _recognised(*numbered[0])
        # A notebook's own table, or a detector's classes, may say more than the lines that were gathered from it.
        for kind in ("table", "detector") if source.is_notebook else ("detector",):
            own = ((number, each) for number, each in numbered if each.kind == kind and _is_sure(each))
            if grid.kind != kind and (first := next(own, None)):
                yield _recognised(*first)
        yield from (
            _recognised(number, each) for number, each in numbered[1:] if is_printed_sweep(each) and _is_sure(each)
        )


def _recognised(number: int, grid: Grid) -> Evidence:
    model = grid.title if grid.kind in ("report", "detector") else ""
    return Evidence(
        _KINDS[grid.kind],
        {"sheet": [str(number)]} if number > 1 else {},
        Context.of(Strength.TITLE, model=model, split=grid.split),
    )


def _is_scattered(grid: Grid) -> bool:
    """The lines of some library's log give many rows that share few columns."""
    cells = [cell for row in grid.rows for cell in row]
    return grid.kind == "lines" and len(cells) > _MOST_SCATTERED_CELLS and sum(map(bool, cells)) < len(cells) / 3


def _other_kind(grid: Grid) -> str:
    """Why a table of numbers is no table of results, if it is plainly something else."""
    if _is_by_epoch(grid):
        return "This has a row for each epoch of training, not for each model. Use the page for training curves."
    if metrics_in(grid) or grid.kind != "table":
        return ""
    if len(grid.rows) > 1 and grid.column(0) == grid.headings[1:]:
        return "This has the same names on its rows and its columns, as a confusion matrix does. Use the page for that."
    if any("actual" in roles_of(heading) for heading in grid.headings) and len(set(grid.column(0))) < len(grid.rows):
        return "This has a row for each case, not for each model. Use a page that works out metrics from predictions."
    return ""


def _is_by_epoch(grid: Grid) -> bool:
    """Epochs that are counted off one by one, unlike those of a sweep or of each model's best."""
    for index, heading in enumerate(grid.headings):
        if _LOG_HEADING.fullmatch(heading):
            epochs = [cell.removesuffix(".0") for cell in dict.fromkeys(grid.column(index))]
            if epochs[:3] in (["0", "1", "2"], ["1", "2", "3"]):
                return True
    return False


def _is_sure(grid: Grid) -> bool:
    metrics = metrics_in(grid)
    if grid.kind in ("report", "detector"):
        return True
    is_named = any(not grid.is_numeric(index) and any(grid.column(index)) for index in range(len(grid.headings)))
    has_folds = any(heading.lower() == "fold" for heading in grid.headings)
    if _is_by_epoch(grid) or (not is_named and any(map(_LOG_HEADING.fullmatch, grid.headings))):
        return False
    figures = [cell for index, heading in enumerate(grid.headings) if heading in metrics for cell in grid.column(index)]
    # Ratings and counts are whole numbers, even under a heading such as Accuracy.
    has_decimals = any(re.search(r"[.,]\d*[1-9]|%", cell) for cell in figures)
    is_rated = all((figure := figure_in(cell)) and re.fullmatch(r"[1-7](?:[.,]\d+)?", figure.value) for cell in figures)
    is_rated = is_rated and all(heading_named(heading).may_be_percent for heading in metrics)
    is_one_model = len(grid.rows) == 1 and len(metrics) > 1
    return bool(metrics) and has_decimals and not is_rated and (is_named or has_folds or is_one_model)


def _pick_grid(grids: Sequence[Grid], read_options: Parameters, reading_log: ReadingLog) -> Grid:
    """`sheet` chooses among several, by name or by number."""
    names = _numbered([_described(grid) for grid in grids])
    wanted = clean(read_options.value("sheet")).casefold()
    matching = [
        place
        for place, (name, grid) in enumerate(zip(names, grids, strict=True))
        if wanted in (name.casefold(), grid.title.casefold(), str(place + 1))
    ]
    chosen = matching[0] if wanted and matching else 0
    if len(grids) > 1:
        reading_log.ask(Choice("sheet", "Table", tuple(names), (names[chosen],), not wanted))
        if wanted and not matching:
            options = listed(map(quoted, names), 12, "or")
            raise InputError(
                "sheet", f"There is no table called {quoted(read_options.value('sheet'))}. Choose {options}."
            )
        others = [name for name in names if name != names[chosen]]
        message = f"{quoted(names[chosen], 80)} was read. {counted(len(others), 'other table')} can be read instead."
        buttons = tuple(Alternative(f"Read {quoted(name, 80)}", {"sheet": name}) for name in others[:_MOST_BUTTONS])
        reading_log.note(Notice("other_tables", message, buttons))
    if grids[chosen].split == "training":
        reading_log.note(
            Notice(
                "training_set",
                "These figures are from the training set, so they do not show how a model does on new cases.",
            )
        )
    return grids[chosen]


def _described(grid: Grid) -> str:
    what = {"report": "Classification report", "detector": "Validation results"}.get(grid.kind, "")
    what = what or (
        "Scores by fold" if "Fold" in grid.headings else "Printed metrics" if grid.kind == "lines" else "Table"
    )
    if "Group" in grid.headings and grid.kind != "lines":
        what = f"{what.removesuffix('s')}s together"
    return ", ".join(filter(None, (grid.title, what, grid.split)))


def _numbered(names: Sequence[str]) -> list[str]:
    seen: Counter[str] = Counter()
    numbered = []
    for name in names:
        seen[name] += 1
        numbered.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return numbered


def _rows_with_figures(grid: Grid, parts: Parts, keeps_all: bool, reading_log: ReadingLog) -> list[list[str]]:
    rows, blank, summaries = [], [], []
    for row in grid.rows:
        labels = [row[index] for index in (*parts.names, parts.fold) if index is not None]
        if all(is_empty(row[index]) or row[index] in ("..", "...") for index in parts.figures):
            blank.append(shown_row(row))
        elif grid.kind == "table" and not keeps_all and any(len(label) > 1 and _sums_up(label) for label in labels):
            summaries.append(shown_row(row))
        else:
            rows.append(row)
    if blank and parts.figures:
        reading_log.note(lines_notice("rows_skipped", blank, "without figures"))
    if summaries:
        keeping = [Alternative("Keep them as rows", {"footer": KEEP})] if parts.fold is None else []
        reading_log.note(lines_notice("recomputed", summaries, "summing up the other rows", *keeping))
    return rows


def _sums_up(label: str) -> bool:
    return label.lower().rstrip(":") in ("total", "totals", "grand total", "sum") or all(
        statistic_named(part) for part in re.split(r"±|\+/-", label)
    )


def _labels(grid: Grid, parts: Parts, field: str, reading_log: ReadingLog) -> list[Row]:
    """The rows without their cells. Rows of one name are numbered, so that none hides another."""
    labels, repeated = [], []
    # A name that stands on several rows keeps its first spelling.
    spellings: dict[str, str] = {}
    seen: Counter[tuple[str, str | None, str | None]] = Counter()
    for number, row in enumerate(grid.rows, 1):
        named = [_name_in(grid, index, row, len(parts.names)) for index in parts.names if row[index]]
        is_one_model = len(grid.rows) == 1 or parts.fold is not None
        name = " / ".join(named) or ((grid.title or UNNAMED) if is_one_model else f"Row {number}")
        name = checked_name(name, field, "A row’s name")
        group = None if parts.group is None else checked_name(row[parts.group], field, "A group’s name") or "Other"
        fold = None if parts.fold is None else row[parts.fold]
        if fold == "":
            raise InputError("fold", f"A row of {quoted(name)} has no fold. Give it one, or choose no column of folds.")
        if fold:
            fold = label_key(found[1] if (found := FOLD.fullmatch(fold)) else fold)
            name = spellings.setdefault(label_key(name), name)
        if group:
            group = spellings.setdefault(label_key(group), group)
        kind: RowKind = "model"
        if grid.kind in ("report", "detector") or any(_OF_CLASSES.fullmatch(grid.headings[at]) for at in parts.names):
            kind = (
                "average"
                if any(part.lower() in (ALL, "overall") or AVERAGE.fullmatch(part) for part in named)
                else "class"
            )
        seen[name, group, fold] += 1
        if (count := seen[name, group, fold]) > 1:
            repeated.append(quoted(name))
            while (f"{name} ({count})", group, fold) in seen:
                count += 1
            name = f"{name} ({count})"
            seen[name, group, fold] += 1
        labels.append(Row(name, (), group, fold, kind))
    if repeated:
        message = f"{listed(dict.fromkeys(repeated))} came more than once, so the later rows were numbered."
        reading_log.note(Notice("names_repeated", f"{message} Delete any that are from an earlier run."))
    return labels


def _name_in(grid: Grid, index: int, row: Sequence[str], count: int) -> str:
    """A setting that is joined to a name says what it is, as in "KNN / k = 5"."""
    is_setting = count > 1 and grid.headings[index] and is_figure(row[index])
    return f"{grid.headings[index]} = {row[index]}" if is_setting else row[index]


def _columns(
    rows: Sequence[Sequence[str]],
    labels: Sequence[Row],
    parts: Parts,
    read_options: Parameters,
    field: str,
    reading_log: ReadingLog,
) -> Iterator[tuple[Column, list[Figure | None]]]:
    """A cell that is not a number refuses the table, unless `metric` leaves its column out."""
    wanted = {heading_named(name).id for name in read_options.values("metric")}
    unused = list(parts.unused)
    ids: Counter[str] = Counter()
    for index in parts.figures:
        title = parts.titles[index]
        heading = heading_named(title)
        figures = [figure_in(row[index]) for row in rows]
        bad = [
            (label, row[index])
            for label, row, figure in zip(labels, rows, figures, strict=True)
            if not figure and not is_empty(row[index])
        ]
        if bad and (not wanted or heading.id in wanted):
            others = [parts.titles[other] for other in parts.figures if other != index]
            if others:
                button = Alternative(f"Leave out {quoted(title)}", {"metric": others})
                reading_log.note(Notice("not_a_number", "The other columns can be read without it.", (button,)))
            label, cell = bad[0]
            raise InputError(
                field,
                f"{quoted(cell)} under {quoted(title)}, in the row of {quoted(label.name)}, is not a number. "
                "Correct it, or leave the cell empty.",
            )
        if bad or not any(figures):
            unused.append(index)
            continue
        ids[heading.id] += 1
        if ids[heading.id] > 1:
            heading = replace(heading, id=f"{heading.id}_{ids[heading.id]}", name=title)
        yield Column(title, heading, is_score(title)), figures
    if unused:
        titles = [parts.titles[index] for index in sorted(unused)]
        named = [parts.titles[index] for index in parts.names]
        buttons = [
            Alternative(f"Add {quoted(title)} to the names", {"name": [*named, title]})
            for title in titles
            if not is_metric(title) and title != "..."
        ]
        message = f"{listed(map(quoted, titles), 30)} {was(len(titles))} left out, as no column of figures."
        if "..." in titles:
            message += " The dots stand for columns that pandas did not print: print the table with to_string()."
        reading_log.note(Notice("columns_left_out", message, tuple(buttons[:_MOST_BUTTONS])))
