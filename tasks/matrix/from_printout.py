"""A matrix as some tool printed it."""

from __future__ import annotations

from collections.abc import Sequence

from inputs.files.sheet import Sheet
from inputs.files.source import Source
from inputs.once import once_for_each
from inputs.printed.found import MatrixCandidate
from inputs.printed.search import Printout, sheet_as_text
from inputs.printed.settle import Instructions, TwoReadingsError, settle
from inputs.readers.matrix.read_matrix import ReadMatrix

from ..columns.opening import origin
from ..core.parameters import Parameters
from ..core.reading import ReadingLog
from ..core.reading_options import ROWS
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


def read_printed(
    printout: Printout,
    finds: Sequence[MatrixCandidate],
    source: Source,
    sheet: Sheet | None,
    read_options: Parameters,
    reading_log: ReadingLog,
) -> ReadMatrix:
    instructions = Instructions(read_options.get(ROWS), read_options.get(PICK), read_options.get(SIZES))
    try:
        read = settle(printout, finds, source.field, instructions)
    except TwoReadingsError as question:
        reading_log.note(question.notice)
        raise
    reading_log.summarise(f"Read {read.summary} from {origin(source, sheet)}")
    return read
