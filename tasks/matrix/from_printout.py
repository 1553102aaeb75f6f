"""A matrix as some tool printed it."""

from __future__ import annotations

from collections.abc import Sequence

from inputs.files.sheet import Sheet
from inputs.files.source import Source
from inputs.once import once_for_each
from inputs.printed.candidate import MatrixCandidate
from inputs.printed.search import Printout, sheet_as_text
from inputs.printed.settle import Instructions, TwoReadingsError, settle
from inputs.readers.matrix.class_names import with_suggested_names
from inputs.readers.matrix.count_rows import matrix_of_classes, role_of_rows
from inputs.readers.matrix.read_matrix import ReadMatrix
from metrics.vocabulary.table_words import Role

from ..columns.opening import origin
from ..core.parameters import Parameters
from ..core.reading import ReadingLog
from ..core.reading_options import BY_CLASS, ROWS
from .options import PICK, SIZES


def printout_in(source: Source, sheet: Sheet | None) -> Printout:
    """The same one each time, so that it is searched once."""
    return _of_text(source) if source.text or sheet is None else _of_sheet(sheet)


@once_for_each
def _of_text(source: Source) -> Printout:
    return Printout(source.text)


@once_for_each
def _of_sheet(sheet: Sheet) -> Printout:
    return Printout(sheet_as_text(sheet))


def is_by_class(found: MatrixCandidate) -> bool:
    return found.table is not None and role_of_rows(found.table) is Role.CLASS


def read_printed(
    printout: Printout,
    finds: Sequence[MatrixCandidate],
    source: Source,
    sheet: Sheet | None,
    read_options: Parameters,
    reading_log: ReadingLog,
) -> ReadMatrix:
    pick = read_options.get(PICK)
    first = finds[min(pick, len(finds)) - 1] if pick else finds[0]
    if first.table and (read_options.get(BY_CLASS) or (not pick and is_by_class(first))):
        read = matrix_of_classes(first.table, source.field)
    else:
        try:
            instructions = Instructions(read_options.get(ROWS), pick, read_options.get(SIZES))
            read = with_suggested_names(settle(printout, finds, source.field, instructions), printout.reports)
        except TwoReadingsError as question:
            reading_log.note(question.notice)
            raise
    reading_log.summarise(f"Read {read.summary} from {origin(source, sheet)}")
    return read
