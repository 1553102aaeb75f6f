"""New names for a results table's models and classes, and another order of its classes."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from inputs.text import checked_name, clean
from metrics.errors import InputError
from metrics.summary.table import ResultsTable, Row
from metrics.vocabulary.table_words import Role

from ..core.parameters import Parameters
from ..core.reading import ReadingLog
from ..core.renaming import RENAME_CLASS, RENAME_MODEL, class_order


def arrange(table: ResultsTable, given: Parameters, reading_log: ReadingLog) -> ResultsTable:
    from .rows import numbered_apart

    rows = list(table.rows)
    if table.groups_are is Role.MODEL:
        new = _new_names({row.group or "" for row in rows}, given, RENAME_MODEL)
        rows = [
            replace(row, group=new.get(row.group or "", row.group)) for row in rows if new.get(row.group or "") != ""
        ]
    elif not table.is_breakdown:
        new = _new_names({name for row in rows for name in (row.model, row.name)}, given, RENAME_MODEL)
        named = ((row, new.get(row.name, new.get(row.model))) for row in rows)
        rows = [row if name is None else _with_model(row, name) for row, name in named if name != ""]
    elif table.rows_are is Role.DATA_SET:
        new = _new_names({row.name for row in rows}, given, RENAME_MODEL)
        rows = [replace(row, name=new.get(row.name) or row.name) for row in rows]
    if table.groups_are is Role.DATA_SET:
        new = _new_names({row.group or "" for row in rows}, given, RENAME_MODEL)
        rows = [replace(row, group=new.get(row.group or "") or row.group) for row in rows]
    if table.rows_are is Role.CLASS:
        new = _new_names({row.name for row in rows if row.kind == "part"}, given, RENAME_CLASS)
        rows = [replace(row, name=new.get(row.name, row.name)) for row in rows if new.get(row.name) != ""]
        rows = [rows[place] for place in class_order([row.name for row in rows], given)]
    if not rows:
        field = RENAME_CLASS if table.rows_are is Role.CLASS else RENAME_MODEL
        raise InputError(field, "Every row was left out. Give at least one of them a name.")
    # A column whose values were all in the rows that went goes with them.
    used = [at for at in range(len(table.columns)) if any(row.cells[at] for row in rows)]
    rows = [replace(row, cells=tuple(row.cells[at] for at in used)) for row in numbered_apart(rows)]
    model = _new_names({table.model}, given, RENAME_MODEL).get(table.model) or table.model
    return replace(table, columns=tuple(table.columns[at] for at in used), rows=tuple(rows), model=model)


def _new_names(names: Collection[str], given: Parameters, field: str) -> dict[str, str]:
    """An empty one leaves its rows out. A name may hold the sign itself, as "KNN (k=5)" does."""
    new = {}
    for pair in map(clean, given.values(field)):
        cuts = ((pair[:place].strip(), pair[place + 1 :]) for place, sign in enumerate(pair) if sign == "=")
        for old, name in [(old, name) for old, name in cuts if old and old in names][-1:]:
            new[old] = checked_name(name, field, "A new name")
    return new


def _with_model(row: Row, model: str) -> Row:
    name = " / ".join([model, *(f"{key} = {value}" for key, value in row.setting)])
    return replace(row, name=name, model=model)
