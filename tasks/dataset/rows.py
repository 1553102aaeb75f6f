"""Counts a table that has a row for each case, or a column of counts, by the columns that are picked."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from inputs.blocks.cells import plain
from inputs.blocks.footer import KEEP
from inputs.blocks.table import Column
from inputs.files.sheet import Sheet, cells_from_rows
from inputs.files.source import Source
from inputs.readers.cases.labels import read_labels
from inputs.readers.cases.rows import CompleteRows
from inputs.readers.counts.layouts import long_cells
from inputs.readers.counts.tally import Tally
from inputs.readers.counts.words import heads_classes, heads_counts, heads_splits, is_split, role_of
from metrics.errors import IncompleteError, InputError, TooMuchError
from metrics.limits import MOST_COUNTED_ROWS
from metrics.words import listed, quoted

from ..columns.cases import Cases, is_measured
from ..columns.guessing import guess_actual
from ..columns.opening import only_source, open_table
from ..core.parameters import Parameters
from ..core.reading import ReadingLog
from ..core.reading_options import FOOTER, NA

PICKERS = {"actual": "Class", "split": "Split", "count": "Count"}
_USUAL_ORDER = ("training", "validation", "cross-validation", "test", "")


def count_rows(source: Source, read_options: Parameters, reading_log: ReadingLog) -> Tally:
    label, split, count = _pick(source, read_options, reading_log)
    if count and not read_options.get(FOOTER):
        # Its totals are checked, so they must not be dropped.
        reading_log.start_again()
        label, split, count = _pick(source, read_options.changed({FOOTER.name: [KEEP]}), reading_log)
    named = zip(("classes", "splits", "counts"), (label, split, count), strict=True)
    reading_log.add_to_summary(f"with {listed(f'{what} in {quoted(column.name)}' for what, column in named if column)}")
    tally = Tally(source.field)
    if count:
        _add_counts(tally, label, split, count)
    else:
        _add_cases(tally, label, split, read_options.get(NA), reading_log)
    return tally


def is_manifest(cases: Cases) -> bool:
    has_output = cases.having("predicted") or cases.having("score") or cases.scores
    columns = cases.table.columns
    has_classes = any(heads_classes(each.name) and not is_measured(each) for each in columns)
    return has_classes and not has_output and any(map(_holds_splits, columns))


def _holds_splits(column: Column) -> bool:
    return bool(column.sample) and is_split(column.sample[0]) and all(map(is_split, column.keys))


def _as_table(source: Source) -> Source:
    """Under a lone heading, the space in "sea lion" parts no columns."""
    lines = source.text.strip().splitlines()
    if not lines or not lines[0].strip().isalpha() or any(mark in source.text for mark in ",;\t|"):
        return only_source([source])
    return replace(source, sheets=(Sheet("", cells_from_rows(([line] for line in lines), 1)),), text="")


def _pick(
    source: Source, read_options: Parameters, reading_log: ReadingLog
) -> tuple[Column, Column | None, Column | None]:
    picks = open_table(read_options, reading_log, _as_table(source), list(PICKERS))
    splits = picks.unused(_holds_splits) or picks.unused(lambda column: heads_splits(column.name))
    classes = picks.unused(lambda column: heads_classes(column.name) and column not in splits)
    classes = [each for each in classes if not each.is_numeric] or classes or guess_actual(picks)
    repeated = picks.free(
        lambda each: each not in splits and 2 * len(each.keys) <= len(each.sample) and not each.is_fractional
    )
    label = picks.one("actual", PICKERS["actual"], classes or repeated)
    split = picks.one("split", PICKERS["split"], splits[:1], required=False)
    counts = picks.unused(lambda column: column.is_numeric and heads_counts(column.name))
    numeric = picks.unused(lambda column: column.is_numeric)
    count = picks.one("count", PICKERS["count"], counts if len(numeric) == 1 else [], required=False)
    picks.check()
    assert label
    if label in (split, count) or (split and split is count):
        raise InputError("actual", "One column is chosen for two parts. Choose a different column for each.")
    if not count and not picks.is_given("count"):
        if not split and len(label.keys) == len(label.sample) and picks.unused(lambda each: is_split(each.name)):
            raise IncompleteError(source.field, "No counts were found under the splits. Give each a cell of its own.")
        if numeric and not split and len(label.keys) == len(label.sample):
            raise InputError(
                "count",
                f"Each class has one row, but it is not clear which column counts its cases. The columns are "
                f"{picks.table.listing}. Choose one, or head the splits Train, Validation and Test.",
            )
        picks.offer("count", "counts, so each row is one case", counts)
    if not count and label.is_fractional:
        raise InputError("actual", f"Column {quoted(label.name)} holds measurements. Choose the column of classes.")
    return label, split, count


def _add_counts(tally: Tally, label: Column, split: Column | None, count: Column) -> None:
    if len(count.values) > MOST_COUNTED_ROWS:
        raise TooMuchError("count", f"A table of counts takes up to {MOST_COUNTED_ROWS:,} rows. Add them up first.")
    texts = (
        list(map(plain, each.values.to_pylist())) if each else [""] * len(count.values)
        for each in (label, split, count)
    )
    tally.add_cells(long_cells(list(zip(*texts, strict=True)), count.name, tally.source_field))


def _add_cases(tally: Tally, label: Column, split: Column | None, na: str, reading_log: ReadingLog) -> None:
    classes = read_labels([label], na)
    splits = read_labels([split], "missing") if split else None
    names = splits.names if splits else [""]
    codes = splits.codes[0] if splits else np.zeros(len(label.values), dtype=np.int64)
    rows = CompleteRows(label, [classes.codes[0], codes])
    reading_log.note(*classes.notices, *(splits.notices if splits else ()), *rows.notices)
    cells = np.bincount(rows(classes.codes[0]) * len(names) + rows(codes), minlength=len(classes.names) * len(names))
    counts = cells.reshape(-1, len(names))
    order = sorted(range(len(names)), key=lambda index: _USUAL_ORDER.index(role_of(names[index])))
    for name, row in zip(classes.names, counts.tolist(), strict=True):
        for index in order:
            tally.add(name, names[index], row[index])
    tally.incomplete = rows.skipped
