"""The results table page's own parts: the cells of its editable table, and the direction of unknown columns."""

from __future__ import annotations

from dataclasses import dataclass

from metrics.reported import Printed
from metrics.summary.analysis import SummaryAnalysis, column_called
from metrics.summary.table import Cell, Column, ResultsTable
from metrics.vocabulary.headings import heading_named

from ..core.form import Submission, TaskForm, paired
from ..core.parameters import Changes, Parameters
from ..core.report import Report, TaskRun
from .options import DIRECTIONS


@dataclass(frozen=True)
class SummaryView:
    """`directions` pairs a column's title with "higher", "lower" or nothing."""

    cells: list[list[str]]
    directions: list[tuple[str, str]]


class SummaryForm(TaskForm):
    def translate(self, submission: Submission) -> Submission:
        if "better" not in submission.parameters:
            return submission
        rows = paired(submission.parameters, "better_in", "better")
        return submission.changed({end: [title for title, chosen in rows if chosen == end] for end in DIRECTIONS})

    def options_after_reading(self, submission: Submission, report: Report) -> Changes | None:
        """A direction goes with its column, when that is renamed or removed."""
        analysis, given = report.analysis, submission.parameters
        if not submission.from_form or not isinstance(analysis, SummaryAnalysis):
            return None
        columns = analysis.table.columns
        kept = {end: [name for name in given.values(end) if column_called(columns, name)] for end in DIRECTIONS}
        return kept if any(kept[end] != given.values(end) for end in DIRECTIONS) else None

    def parts_of_columns(self, attempt: TaskRun) -> dict[str, str]:
        table, preview = attempt.reading.data, attempt.reading.preview
        titles = [each.title for each in table.columns] if isinstance(table, ResultsTable) else []
        # The preview cuts long headings short.
        return {shown: "values" for shown in preview[0] if shown and any(each.startswith(shown) for each in titles)}

    def view(self, submission: Submission, attempt: TaskRun) -> SummaryView:
        table = attempt.reading.data
        if not isinstance(table, ResultsTable):
            return SummaryView([], [])
        given = attempt.request.parameters
        chosen = directions(table, given)
        open_columns = [each for each in table.columns if each.id in chosen or _lacks_direction(table, each)]
        return SummaryView(cells_of(table), [(each.title, chosen.get(each.id, "")) for each in open_columns])


def directions(table: ResultsTable, given: Parameters) -> dict[str, str]:
    """The better end that the student gave, by column id."""
    found = ((column_called(table.columns, name), end) for end in DIRECTIONS for name in given.values(end))
    return {column.id: end for column, end in found if column}


def _lacks_direction(table: ResultsTable, column: Column) -> bool:
    """A model's size is no score, but a student may still rank by it."""
    return not column.heading.is_known and (column.is_score or table.rows[0].kind == "model")


def cells_of(table: ResultsTable) -> list[list[str]]:
    """The table as it was read, in a layout that reads back the same."""
    first = table.rows[0]
    header = [
        table.name_title or ("Model" if first.kind == "model" else "Class"),
        *([] if first.group is None else [table.group_title or "Dataset"]),
        *([] if first.fold is None else ["Fold"]),
        *(each.title if heading_named(each.title).id == each.id else each.heading.name for each in table.columns),
    ]
    rows = (
        [*(part for part in (row.name, row.group, row.fold) if part is not None), *map(_typed, row.cells)]
        for row in table.rows
    )
    return [header, *rows]


def _typed(cell: Cell | None) -> str:
    def digits(printed: Printed) -> str:
        return f"{printed.number:f}{'%' * printed.is_percent}"

    return " ± ".join(digits(each) for each in (cell.value, cell.sd) if each) if cell else ""
