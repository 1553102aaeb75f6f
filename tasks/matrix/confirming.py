"""Counts from a picture that someone must look at before they are used."""

from __future__ import annotations

from inputs.readers.matrix.read_matrix import ReadMatrix
from metrics.errors import IncompleteError
from metrics.words import counted, quoted

from ..core.parameters import Parameters
from .options import CONFIRMED

MOST_CELLS_NAMED = 12


class UnconfirmedError(IncompleteError):
    """`read` is the doubtful reading, for a page to show beside its picture."""

    read: ReadMatrix


def refuse_doubtful(read: ReadMatrix, given: Parameters) -> None:
    """No confirmation fills a cell that could not be read."""
    transcript = read.transcript
    if transcript is None:
        return
    cells = [cell for cell in transcript.cells if not cell.is_rounding]
    has_gaps = any(not cell.shown for cell in cells)
    if not has_gaps and (given.get(CONFIRMED) or not (cells or transcript.others)):
        return
    sentences = [f"The picture leaves {counted(len(cells), 'cell')} in doubt." if cells else "The picture is in doubt."]
    for cell in cells[:MOST_CELLS_NAMED]:
        name = f"Actual {quoted(cell.actual)}, predicted {quoted(cell.predicted)}"
        sentences.append(
            f"{name}, read as {quoted(cell.shown)}: {cell.reason}" if cell.shown else f"{name}: {cell.reason}"
        )
    if more := cells[MOST_CELLS_NAMED:]:
        sentences.append(f"The page marks the other {len(more)}.")
    remedy = "Type the counts instead." if has_gaps else "If it is right, add confirmed=1; if not, type the counts."
    error = UnconfirmedError(CONFIRMED.name, " ".join([*sentences, *transcript.others, remedy]))
    error.read = read
    raise error
