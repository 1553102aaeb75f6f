"""From a paste or a file to a table, ready for its columns to be picked."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from inputs.blocks.header import header_score
from inputs.blocks.lists import as_columns
from inputs.blocks.table import Table, read_table
from inputs.files.npy import is_npy, side_by_side
from inputs.files.sheet import Sheet
from inputs.files.source import Source, encoding_notices
from inputs.once import once_for_each
from inputs.readers.cases.classes import find_class, named_class, usual_positive
from inputs.text import clean
from metrics.errors import InputError, TooMuchError
from metrics.notice import Notice
from metrics.vocabulary.splits import split_named
from metrics.words import counted, listed, quoted, shortened

from ..core.choice import NONE, Choice
from ..core.parameters import Parameters
from ..core.reading import ReadingLog
from ..core.reading_options import FOOTER, HEADER
from .lone_lists import as_one_table
from .picks import Picks

PREVIEW_ROWS, PREVIEW_COLUMNS, PREVIEW_CHARACTERS = 4, 12, 24
_JSON_OBJECT = re.compile(r"""\s*+\[?\s*+\{\s*+["']""")


in_columns = once_for_each(as_columns)


def only_source(sources: Sequence[Source]) -> Source:
    if len(sources) > 1 and not all(is_npy(source.data) for source in sources) and (table := as_one_table(sources)):
        return table
    if len(sources) > 1 and all(is_npy(source.data) for source in sources):
        sheet = side_by_side([(source.name, source.sheets[0]) for source in sources], "file")
        return Source("file", " + ".join(source.name for source in sources), (sheet,))
    if is_npy(sources[0].data) and sources[0].sheets[0].cells.num_columns == 1:
        raise InputError(
            "file",
            f"{quoted(sources[0].name)} holds a single list. Drop the actual and the predicted values on this page "
            "together, or save both in one file with numpy.column_stack.",
        )
    if len(sources) > 1:
        raise InputError(
            "file",
            f"{len(sources)} files were given, and this page reads one. "
            "Choose one, or compare models on the comparison page.",
        )
    return in_columns(sources[0])


def given_columns(read_options: Parameters, fields: Iterable[str]) -> set[str]:
    return {clean(name) for field in fields for name in read_options.values(field)} - {NONE}


def sheets_to_try(read_options: Parameters, reading_log: ReadingLog, source: Source, wanted: set[str]) -> list[Sheet]:
    """The named sheet, or else all of them, the likeliest first."""

    def promise(sheet: Sheet) -> tuple[int, int, int]:
        return min(header_score(sheet, wanted), 4), -split_named(sheet.name).rank, sheet.cells.num_rows

    reading_log.note(*encoding_notices(source))
    name, sheets = read_options.value("sheet"), list(source.sheets)
    if not name or not sheets or not sheets[0].name:
        return sorted(sheets, key=promise, reverse=True) if len(sheets) > 1 else sheets
    named = [sheet for sheet in sheets if clean(sheet.name).casefold() == clean(name).casefold()]
    named = named or [sheet for number, sheet in enumerate(sheets, 1) if str(number) == name.strip()]
    if not named:
        offer_sheets(read_options, reading_log, source, sheets[0])
        raise InputError(
            "sheet",
            f"There is no sheet called {quoted(clean(name))}. "
            f"Choose {listed((quoted(sheet.name) for sheet in sheets), 12, 'or')}.",
        )
    return named[:1]


def offer_sheets(read_options: Parameters, reading_log: ReadingLog, source: Source, sheet: Sheet) -> None:
    if len(source.sheets) > 1:
        names = tuple(clean(each.name) for each in source.sheets)
        reading_log.ask(Choice("sheet", "Sheet", names, (clean(sheet.name),), not read_options.value("sheet")))


def origin(source: Source, sheet: Sheet | None) -> str:
    if not source.name:
        return "the text"
    return (f"sheet {quoted(clean(sheet.name))} of " if sheet and len(source.sheets) > 1 else "") + quoted(source.name)


def open_table(
    read_options: Parameters,
    reading_log: ReadingLog,
    source: Source,
    fields: Sequence[str],
    sheet: Sheet | None = None,
    nth: tuple[int, int] = (0, 1),
) -> Picks:
    """The source's table, ready for the parameters in `fields` to pick its columns.

    `nth` is the source's place among several; a parameter given once for each then names this one's column.
    """
    wanted = given_columns(read_options, fields)
    source = source if sheet else in_columns(source)
    _refuse_other_json(source)
    if source.too_much:
        raise TooMuchError(source.field, source.too_much)
    if not source.sheets:
        raise InputError(
            source.field,
            "No output of this notebook has a whole table with a row for each case. "
            "Save the predictions from it, as with to_csv(), and upload that file.",
        )
    sheet = sheet or sheets_to_try(read_options, reading_log, source, wanted)[0]
    offer_sheets(read_options, reading_log, source, sheet)
    table = read_table(sheet, source.field, wanted, header=read_options.get(HEADER), footer=read_options.get(FOOTER))
    reading_log.summarise(f"Read {counted(len(table), 'row')} from {origin(source, sheet)}")
    reading_log.show(_preview(table))
    reading_log.note(*table.notices)
    _refuse_shifted_headings(table)
    index, count = nth
    given = {field: read_options.values(field) for field in fields}
    return Picks(
        table,
        {field: [names[index]] if len(names) == count > 1 else names for field, names in given.items()},
        reading_log,
    )


def _refuse_other_json(source: Source) -> None:
    """Its braces would pass for the headings of a table."""
    if not _JSON_OBJECT.match(source.text):
        return
    fault = "is damaged or cut short" if source.json is None else "holds no table of cases"
    raise InputError(
        source.field,
        f"This JSON {fault}. Save it with a list of actual and a list of predicted values, or a record for each case.",
    )


def _refuse_shifted_headings(table: Table) -> None:
    """A heading too many leaves the last one over nothing, and the others over their neighbours' values."""
    last = table.columns[-1]
    # "None" is left out of a sample as missing, but it may be a class.
    is_empty = not last.sample and last.text(0).casefold() != "none"
    if len(table.columns) > 2 and is_empty and last.roles & {"actual", "predicted", "count"}:
        raise InputError(
            last.field,
            f"The last heading, {quoted(last.name)}, has no values under it, so the headings may not line up with the "
            "columns. Check the heading row for a stray separator, or delete that column.",
        )


def pick_positive(
    read_options: Parameters,
    reading_log: ReadingLog,
    labels: Sequence[str],
    sizes: Sequence[int],
    stated: str | None = None,
) -> str:
    """The positive one of two classes, with a picker, and the reason if it was a guess."""
    guess, why = (stated, "") if stated else usual_positive(labels, sizes)
    given = read_options.value("positive")
    chosen = find_class(labels, given) if given else None
    selected = guess if chosen is None else labels[chosen]
    reading_log.ask(Choice("positive", "Positive class", tuple(labels), (selected,), not given))
    if given:
        return named_class(labels, given)
    if why:
        reading_log.note(Notice("positive_guessed", why))
    return guess


def _preview(table: Table) -> list[list[str]]:
    columns = table.columns[:PREVIEW_COLUMNS]
    rows = ([column.text(row) for column in columns] for row in range(min(PREVIEW_ROWS, len(table))))
    return [
        [shortened(text, PREVIEW_CHARACTERS) for text in row] for row in ([column.name for column in columns], *rows)
    ]
