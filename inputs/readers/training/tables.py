"""A log with a column for each series: a history, CSVLogger, results.csv, metrics.csv or Hugging Face's records."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from inputs.numbers import read_number
from inputs.text import MISSING_WORDS, clean
from metrics.errors import InputError
from metrics.notice import Notice
from metrics.training.series import Series, Side
from metrics.words import listed, quoted

from .headings import SIDES, is_by_step, is_epoch, is_step, series_of, side_in, words_of
from .log import GAP, Entry, Log, Value, Values, value_of

_NOTHING = (MISSING_WORDS - {"nan"}) | {"", "no log"}
_INDEX: Sequence[list[str]] = ([], ["index"], ["unnamed", "0"], ["unnamed"])
_RUN_COLUMNS = (["model"], ["run"], ["fold"], ["experiment"], ["model", "name"], ["run", "name"], ["architecture"])
_DECIMAL_COMMA = re.compile(r"-?(?:0,\d+|\d+,(?:\d\d?|\d{4,}))(?:[eE][-+]?\d+)? ?%?")
_COUNT = re.compile(r"(?:epoch )?(\d{1,9}(?:[.,]\d{1,30})?(?:e-\d\d)?)(?: ?/ ?(\d{1,9}))?", re.IGNORECASE)


@dataclass(frozen=True)
class Grid:
    """`rows` has each row of cells with its number in the source."""

    headings: Sequence[str]
    rows: Sequence[tuple[int, Sequence[str]]]
    name: str = ""
    # pandas prints NaN where a sparse log has nothing.
    is_printout: bool = False
    notices: tuple[Notice, ...] = ()

    def column(self, test: Callable[[str], bool]) -> int | None:
        return next((index for index, heading in enumerate(self.headings) if test(heading)), None)

    def cells(self, column: int) -> list[str]:
        return [row[column] for _, row in self.rows]


def are_headings(cells: Sequence[str]) -> bool:
    """A loss, or any known score beside a count of epochs."""
    if any(value_of(cell) or re.search(r"[:=]\s|[{}]", cell) or len(cell.split()) > 4 for cell in cells):
        return False
    scores = [series for series in map(series_of, cells) if series and series.higher_is_better is not None]
    is_counted = any(map(is_epoch, cells))
    is_paired = len({series.side for series in scores}) > 1
    return bool(scores) and (is_counted or is_paired or any(series.is_loss for series in scores))


def read_grid(grid: Grid, field: str) -> list[Log]:
    """A column that names the model or the fold gives a log for each."""
    column = grid.column(lambda heading: words_of(heading) in _RUN_COLUMNS)
    if column is None:
        return [log] if (log := _read(grid, field)) else []
    groups: dict[str, list[tuple[int, Sequence[str]]]] = {}
    for number, row in grid.rows:
        groups.setdefault(clean(row[column]), []).append((number, [*row[:column], *row[column + 1 :]]))
    if all(len(rows) == 1 for rows in groups.values()):
        return []
    headings = [*grid.headings[:column], *grid.headings[column + 1 :]]
    kind = grid.headings[column].capitalize()
    parts = (
        replace(grid, headings=headings, rows=rows, name=f"{kind} {name}" if name.isdecimal() else name)
        for name, rows in groups.items()
    )
    return [log for part in parts if (log := _read(part, field))]


def _read(grid: Grid, field: str) -> Log | None:
    log = Log([], "a training history", grid.name, notices=list(grid.notices))
    grid = _without_summaries(grid, log)
    epoch, step = grid.column(is_epoch), grid.column(is_step)
    index = 0 if words_of(grid.headings[0]) in _INDEX else None
    counter = next((each for each in (epoch, step, index) if each is not None), None)
    log.unit = "step" if epoch is None and step is not None else "epoch"
    grid = _without_cut_row(grid, log, is_sparse=step is not None)
    sides = next((each for each in range(len(grid.headings)) if _names_sides(grid.cells(each))), None)
    columns = _score_columns(grid, log, (epoch, step, index, sides))
    has_text = any(_is_text(grid.cells(each)) for each in range(len(grid.headings)) if each != sides)
    if not columns or (has_text and epoch is None and step is None):
        return None
    is_sparse = epoch is not None and step is not None
    read = {column: _values(grid, column, field, is_sparse=is_sparse) for column in columns}
    by_step = {column for column in columns if is_by_step(grid.headings[column])}
    steps = []
    for place, (number, row) in enumerate(grid.rows):
        for is_batch in (True, False) if by_step else (False,):
            values: Values = {
                replace(series, side=SIDES[row[sides].lower()]) if sides is not None else series: value
                for column, series in columns.items()
                if (column in by_step) == is_batch and (value := read[column][place])
            }
            if values:
                at, planned = (place + 1, 0) if counter is None else _count(grid, number, row[counter], counter, field)
                log.entries.append(Entry(at, values, planned, is_batch))
                steps.append(float(row[step]) if step is not None and row[step].replace(".", "", 1).isdecimal() else 0)
    if not log.entries:
        return None
    if counter is not None and counter == index and min(entry.epoch for entry in log.entries) == 0:
        for entry in log.entries:
            entry.epoch += 1
    is_trainer = any(heading.startswith("eval_") or heading == "grad_norm" for heading in grid.headings)
    is_whole = all(entry.epoch % 1 == 0 for entry in log.entries)
    log.is_elapsed = epoch is not None and (not is_whole or (is_trainer and "loss" in grid.headings and is_sparse))
    if is_sparse and not log.is_elapsed:
        _place_by_step(log, steps)
    log.is_clear = _is_clear(grid, log, is_counted=epoch is not None or step is not None)
    return log


def _is_clear(grid: Grid, log: Log, *, is_counted: bool) -> bool:
    """A table of results may have a loss and a column of epochs too, but they do not count up from the start."""
    logged = {series.id for entry in log.entries for series in entry.values}
    epochs = list(dict.fromkeys(entry.epoch for entry in log.entries))
    if not is_counted:
        are_scores = all(series.higher_is_better is not None for entry in log.entries[:1] for series in entry.values)
        is_sweep = grid.headings[0] and words_of(grid.headings[0]) not in _INDEX and not series_of(grid.headings[0])
        return {"loss", "val_loss"} <= logged and len(epochs) > 2 and are_scores and not is_sweep
    counts_up = len(epochs) > 1 and epochs[0] < epochs[1] and (epochs[0] <= 1 or log.unit == "step")
    return counts_up and any("loss" in each or "map50" in each for each in logged)


def _names_sides(cells: Sequence[str]) -> bool:
    return bool(cells) and all(cell.lower() in SIDES for cell in cells)


def _is_text(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells[:200] if cell.lower() not in _NOTHING]
    return sum(not value_of(cell) and read_number(cell.rstrip("% ")) is None for cell in filled) > len(filled) / 2


def _score_columns(grid: Grid, log: Log, taken: Sequence[int | None]) -> dict[int, Series]:
    named = {series_of(heading) for heading in grid.headings if side_in(heading)}
    # In Hugging Face's table, only the losses say their side.
    is_trainers = {"training loss", "validation loss"} <= {heading.lower() for heading in grid.headings}
    columns: dict[int, Series] = {}
    found: set[tuple[Series, bool]] = set()
    others = []
    for index, heading in enumerate(grid.headings):
        if index in taken or not heading:
            continue
        if not any(grid.cells(index)):
            if series_of(heading):
                log.notices.append(Notice("left_out", f"The column {quoted(clean(heading))} is empty."))
            continue
        side: Side = "validation" if is_trainers and series_of(heading, "validation") not in named else "training"
        series = series_of(heading, side)
        is_unknown_text = series and series.higher_is_better is None and _is_text(grid.cells(index))
        is_closing_test = series and series.side == "test" and sum(map(bool, grid.cells(index))) == 1 < len(grid.rows)
        if not series or is_unknown_text or is_closing_test or (series, is_by_step(heading)) in found:
            others.append(heading)
            continue
        columns[index] = series
        found.add((series, is_by_step(heading)))
    if others:
        log.notices.append(Notice("left_out", f"Not drawn as curves: {listed(map(quoted, others))}."))
    return columns


def _values(grid: Grid, column: int, field: str, *, is_sparse: bool) -> list[Value | None]:
    cells = grid.cells(column)
    decimal = "comma" if any(_DECIMAL_COMMA.fullmatch(cell) for _, row in grid.rows[:200] for cell in row) else ""
    # pandas saves NaN as an empty cell.
    blank = GAP if not is_sparse and 2 * cells.count("") < len(cells) else None
    values: list[Value | None] = []
    for (number, _), cell in zip(grid.rows, cells, strict=True):
        if cell.lower() in _NOTHING or (cell == "NaN" and is_sparse and grid.is_printout):
            values.append(None if cell.lower() == "no log" else blank)
            continue
        value = value_of(cell)
        if value is None and (typed := read_number(cell.rstrip("% "), decimal)) is not None:
            value = value_of(f"{typed}{'%' if cell.endswith('%') else ''}")
        if value is None:
            raise _not_a_number(grid, number, cell, column, field)
        values.append(value._replace(is_percent=True) if "%" in grid.headings[column] else value)
    return values


def _count(grid: Grid, number: int, cell: str, column: int, field: str) -> tuple[float, int]:
    found = _COUNT.fullmatch(re.sub(r"(?<=[1-9]),(?=000$)|(?<=\d),(?=\d00$)", "", cell))
    if not found:
        raise _not_a_number(grid, number, cell, column, field)
    return float(found[1].replace(",", ".")), int(found[2] or 0)


def _not_a_number(grid: Grid, number: int, cell: str, column: int, field: str) -> InputError:
    heading = quoted(clean(grid.headings[column])) if grid.headings[column] else str(column + 1)
    what = f"holds {quoted(clean(cell))}, which is not a number" if cell else "is empty"
    return InputError(field, f"Row {number:,} of column {heading} {what}. Correct it, or delete the row.")


def _without_summaries(grid: Grid, log: Log) -> Grid:
    """Hugging Face ends with the mean loss of the whole run, and `evaluate` may follow, on the best checkpoint."""
    runtime, epoch = grid.column(lambda heading: heading == "train_runtime"), grid.column(is_epoch)
    if runtime is None or epoch is None:
        return grid
    rows = []
    ended_at = None
    for number, row in grid.rows:
        if row[runtime] not in ("", "NaN"):
            ended_at = row[epoch]
        elif row[epoch] not in (ended_at, ""):
            ended_at = None
            rows.append((number, row))
    if len(grid.rows) - len(rows) > 1:
        log.notices.append(Notice("left_out", "An evaluation that was logged after training was left out."))
    kept = [index for index, heading in enumerate(grid.headings) if heading != "train_loss"]
    return replace(
        grid,
        headings=[grid.headings[index] for index in kept],
        rows=[(number, [row[index] for index in kept]) for number, row in rows],
    )


def _without_cut_row(grid: Grid, log: Log, *, is_sparse: bool) -> Grid:
    if is_sparse or len(grid.rows) < 3 or grid.rows[-1][1][-1] or not all(row[-1] for _, row in grid.rows[:-1]):
        return grid
    message = f"The last row (row {grid.rows[-1][0]:,}) is incomplete, as if the log was cut off, so it was left out."
    log.notices.append(Notice("cut_off", message))
    return replace(grid, rows=grid.rows[:-1])


def _place_by_step(log: Log, steps: list[float]) -> None:
    """Lightning's `validate` and `test` add rows after training, with no steps taken since."""
    entries = log.entries
    trained = [index for index, entry in enumerate(entries) if any(each.side == "training" for each in entry.values)]
    if trained and max(steps) > max(entry.epoch for entry in entries) + 1:
        for before, index in pairwise(range(trained[-1], len(entries))):
            has_moved = (entries[index].epoch, steps[index]) != (entries[before].epoch, steps[before])
            if has_moved and steps[index] <= steps[before] + 1:
                del entries[index:]
                log.notices.append(Notice("left_out", "An evaluation that was logged after training was left out."))
                break
    ends = {entry.epoch: step for entry, step in zip(entries, steps, strict=False)}
    for entry, step in zip(entries, steps, strict=False):
        start = ends.get(entry.epoch - 1, -1)
        entry.progress = (step - start) / (ends[entry.epoch] - start) if start < step <= ends[entry.epoch] else 1
