"""Works out whether a paste or file is a printed matrix or rows of predictions, and reads it."""

from __future__ import annotations

from dataclasses import replace

from inputs.classes import in_order, named_class, usual_positive
from inputs.counts import read_names
from inputs.predictions import Grading, read_predictions
from inputs.printed.named import report_classes
from inputs.printed.search import MOST_SHEET_ROWS, Printout
from inputs.printed.settle import Instructions, settle
from inputs.read_matrix import ReadMatrix
from inputs.roles import roles_of
from inputs.sheet import Sheet
from inputs.source import Source
from metrics.confusion import check_labels
from metrics.errors import InputError, TooMuchError
from metrics.result import Notice
from metrics.words import counted, quoted, was

from .job import Job
from .reading import given_columns, offer_sheets, only_source, open_table, origin, sheets_to_try
from .reading_options import CUTS, DECIMAL, GRADES, NA, PICK, ROWS, SIZES

COLUMNS = ("actual", "predicted", "fold", "count")
_NOTHING_FOUND = (
    "No confusion matrix or table of predictions was found there. "
    "Paste a square table of counts as your tool printed it, "
    "or two columns with the actual and the predicted class of each case."
)
_ONLY_A_REPORT = (
    "This is a classification report, which has rounded scores but not the counts. "
    "Paste it together with the output of print(confusion_matrix(y_true, y_pred))."
)


def read_matrix(job: Job) -> ReadMatrix:
    names = (*COLUMNS, "sheet", *(option.name for option in (ROWS, PICK, SIZES, CUTS, GRADES, NA, DECIMAL)))
    read = job.remember(names, lambda: _read_source(job))
    if set(job.earlier_arrangement.get("label", ())) == set(read.labels):
        job.parameters |= job.earlier_arrangement
    read = _arranged(job, read)
    if len(read.labels) == 2 and not job.value("positive") and read.positive is None:
        read.positive, why = usual_positive(read.labels, list(map(sum, read.rows)))
        job.reading.notices.append(Notice("positive_guessed", why))
    return read


def _read_source(job: Job) -> ReadMatrix:
    source = only_source(job)
    sheets: list[Sheet | None] = [*sheets_to_try(job, source, given_columns(job, COLUMNS))[:5]] or [None]
    start, failures = job.reading.copy(), []
    for sheet in sheets:
        try:
            read = _read_sheet(job, source, sheet)
        except InputError as error:
            failures.append((error, job.reading))
            job.reading = start.copy()
            continue
        job.reading.notices += read.notices
        job.reading.weight += len(read.labels) ** 2
        return read
    refusal, job.reading = failures[0]
    raise refusal


def _read_sheet(job: Job, source: Source, sheet: Sheet | None) -> ReadMatrix:
    if sheet:
        offer_sheets(job, source, sheet)
    has_columns = sheet is not None and _names_its_columns(job, sheet)
    is_long = sheet is not None and sheet.cells.num_rows > MOST_SHEET_ROWS
    if (
        not (has_columns and is_long)
        and not (given_columns(job, COLUMNS) and not job.has_new_data)
        and not job.get(CUTS)
    ):
        printout = Printout(source.text, sheet, source.field)
        if finds := printout.unmistakable() or ([] if has_columns else printout.others()):
            read = settle(
                finds, printout.remarks, source.field, Instructions(job.get(ROWS), job.get(PICK), job.get(SIZES))
            )
            job.reading.summary = f"Read {read.summary} from {origin(source, sheet)}"
            return read
        if not has_columns and any(names for names, _ in report_classes(printout.remarks)):
            raise InputError(source.field, _ONLY_A_REPORT)
    if source.too_much or sheet is None:
        raise TooMuchError(source.field, source.too_much)
    if sheet.cells.num_columns < 2 or (sheet.cells.num_rows < 2 and not has_columns):
        raise InputError(source.field, _NOTHING_FOUND)
    try:
        picks = open_table(job, source, COLUMNS, sheet)
    except InputError as error:
        if has_columns or isinstance(error, TooMuchError) or sheet.separator != " ":
            raise
        raise InputError(source.field, _NOTHING_FOUND) from error
    read = read_predictions(picks, _grading(job), job.get(NA), job.get(DECIMAL))
    job.reading.summary += f", with {read.summary}"
    return read


def _names_its_columns(job: Job, sheet: Sheet) -> bool:
    for row in sheet.rows(0, 30):
        roles = [roles_of(cell) for cell in row if len(cell) < 60 and not roles_of(cell) >= {"actual", "predicted"}]
        if any("predicted" in each for each in roles) and any(
            each & {"actual", "likely_actual"} and "predicted" not in each for each in roles
        ):
            return sheet.separator != " " or len(list(filter(None, row))) <= 6
    return bool(given_columns(job, COLUMNS)) and not job.has_new_data


def _grading(job: Job) -> Grading | None:
    cuts, grades = job.get(CUTS), job.get(GRADES)
    if grades and not cuts:
        raise InputError(
            "cuts", "Grades were named but no cuts. Enter the values at which each higher grade begins, as in 300, 600."
        )
    if cuts and len(grades) != len(cuts) + 1:
        raise InputError(
            "grade",
            f"{counted(len(cuts), 'cut')} {'makes' if len(cuts) == 1 else 'make'} {len(cuts) + 1} grades, but "
            f"{len(grades)} {was(len(grades))} named. List them from low to high.",
        )
    return Grading(cuts, grades) if cuts else None


def _arranged(job: Job, read: ReadMatrix) -> ReadMatrix:
    """With the student's order of classes (`label`) and their names for them (`rename`)."""
    wanted, renames = job.values("label"), job.parameters.get("rename", [])
    if not read.has_names and len(wanted) == len(read.labels) and set(wanted) != set(read.labels):
        wanted, renames = [], wanted
    order = in_order(read.labels, wanted)
    check_labels(order, len(order))
    if len(order) < 2:
        raise InputError(
            "actual",
            f"Both columns hold only {quoted(order[0])}, and a matrix needs two classes. "
            "Check that the data is complete.",
        )
    places = [read.labels.index(label) if label in read.labels else None for label in order]

    def moved(rows: list[list[int]]) -> list[list[int]]:
        return (
            rows
            if order == read.labels
            else [[0 if r is None or c is None else rows[r][c] for c in places] for r in places]
        )

    names = read_names(
        [new.strip() or old for new, old in zip(renames, order, strict=True)]
        if len(renames) == len(order)
        else renames or order,
        len(order),
    )
    check_labels(names, len(order))
    positive = read.positive and names[order.index(named_class(order, read.positive))]
    folds = {fold: moved(rows) for fold, rows in read.folds.items()}
    return replace(read, labels=names, rows=moved(read.rows), positive=positive, folds=folds, original_labels=order)
