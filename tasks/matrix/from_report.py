"""Counts from a classification report that came without its matrix."""

from __future__ import annotations

from collections.abc import Sequence

from inputs.files.sheet import Sheet
from inputs.files.source import Source
from inputs.printed.candidate import MatrixCandidate
from inputs.printed.margins import value_of
from inputs.printed.search import Printout
from inputs.printed.settle import MOST_OFFERED
from inputs.readers.matrix.lone_report import LoneReport, lone_reports
from inputs.readers.matrix.read_matrix import ReadMatrix
from inputs.readers.matrix.recovery import recover
from metrics.errors import InputError
from metrics.notice import Alternative, Notice
from metrics.words import quoted

from ..core.parameters import Parameters
from ..core.reading import ReadingLog
from .options import PICK


def reports_alone(
    source: Source, sheet: Sheet | None, printout: Printout, finds: Sequence[MatrixCandidate]
) -> list[LoneReport]:
    """None beside a matrix. The scores of a report in a table or in JSON can pass for one, but not for counts."""
    has_counts = any(
        not found.problem and all(value_of(cell) % 1 == 0 for row in found.cells for cell in row) for found in finds
    )
    return [] if has_counts or (finds and printout.reports) else lone_reports(source, sheet)


def read_report(
    found: Sequence[LoneReport], field: str, origin: str, read_options: Parameters, reading_log: ReadingLog
) -> ReadMatrix:
    """Another report never stands in for one that cannot be solved: it may be another model's."""
    place = (read_options.get(PICK) or 1) - 1
    if place >= len(found):
        raise InputError(
            "pick", f"Report {place + 1} was asked for, but the text holds {len(found)}. Choose a lower number."
        )
    if len(found) > 1:
        others = tuple(
            Alternative(f"Use {_called(found, other)}", {"pick": str(other + 1)})
            for other in range(min(len(found), MOST_OFFERED))
            if other != place
        )
        message = f"There are {len(found)} classification reports, and {_called(found, place)} was used."
        reading_log.note(Notice("several_matrices", message, others))
        reading_log.summarise(f"Found {len(found)} classification reports in {origin}")
    read = recover(found[place], field)
    if found[place].subject.split == "training":
        message = (
            "This report seems to be of the training cases. Report a test set or cross-validation if you have one."
        )
        reading_log.note(Notice("training_matrix", message))
    reading_log.summarise(f"Read {read.summary} from {origin}")
    return read


def _called(found: Sequence[LoneReport], place: int) -> str:
    report = found[place]
    about = [quoted(report.subject.title)] if report.subject.title else []
    about += [f"accuracy {report.accuracy[:6]}"] if report.accuracy else []
    return f"report {place + 1}" + (f" ({', '.join(about)})" if about else "")
