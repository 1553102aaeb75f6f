"""From the candidates in a printout to counts with actual classes in rows, saying each assumption."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from metrics.errors import InputError
from metrics.matrix.confusion import check_shape
from metrics.notice import Alternative, Notice
from metrics.vocabulary.splits import Split
from metrics.words import listed, quoted

from ..readers.cases.classes import background_among, find_class
from ..readers.matrix.counts import read_cells
from ..readers.matrix.read_matrix import TURNED, Mark, ReadMatrix
from ..roles import ACTUAL, PREDICTED, opposite
from ..text import checked_name
from .candidate import BLANKS_AS_ZERO, MatrixCandidate
from .evidence import Evidence, Support, contradiction, fitting, hits_and_total, support_for
from .lines import BLANKS, Cell
from .margins import value_of
from .named import rows_from_tags
from .orientation import stated_rows
from .search import Printout
from .shares import REBUILT, from_shares, normalised_side
from .titles import split_of, tally

MOST_OFFERED = 12
MOST_CLASSES_MARKED = 100
_FLOAT = re.compile(r"\d+[.,]0{1,2}")


@dataclass(frozen=True)
class Instructions:
    """What the student said about the printout: its orientation, which matrix, and the class sizes."""

    rows: str = ""
    pick: int = 0
    sizes: tuple[int, ...] = ()


class TwoReadingsError(InputError):
    """The text can be read in full in two ways. `notice` has a button for each, and `doubt` says why."""

    notice: Notice
    doubt: str


def settle(printout: Printout, finds: Sequence[MatrixCandidate], field: str, read_options: Instructions) -> ReadMatrix:
    if read_options.pick > len(finds):
        raise InputError(
            "pick", f"Matrix {read_options.pick} was asked for, but the text holds {len(finds)}. Choose a lower number."
        )
    place = read_options.pick - 1 if read_options.pick else _likeliest(printout, finds)
    found = finds[place]
    if found.doubt and not read_options.pick:
        raise _question(found, finds, field)
    read = _read(printout, found, finds, field, read_options)
    return replace(read, notices=[*_choice_notices(finds, place), *read.notices])


def _likeliest(printout: Printout, finds: Sequence[MatrixCandidate]) -> int:
    """Counts before shares, held-out cases before training ones, and a model before SPSS's baseline in step 0."""

    def drawbacks(place: int) -> tuple[int, ...]:
        found = finds[place]
        used_columns = {column for row in found.cells for column, cell in enumerate(row) if cell != "0"}
        is_confirmed = bool(fitting(printout.evidence(found, finds), *map(int, tally(found))))
        is_normalised = normalised_side(found.cells) is not None
        return is_normalised, split_of(found.title).rank, len(used_columns) < 2, not is_confirmed

    return min(range(len(finds)), key=drawbacks) if len(finds) > 1 else 0


def _called(finds: Sequence[MatrixCandidate], place: int) -> str:
    title = finds[place].title
    if not title:
        return f"matrix {place + 1}"
    is_unique = sum(found.title == title for found in finds) == 1
    return quoted(title) if is_unique else f"{quoted(title)} (matrix {place + 1})"


def abridged(found: MatrixCandidate) -> str:
    rows = [" ".join(row[:5]) + " …" * (len(row) > 5) for row in found.cells[:4]]
    return "; ".join(rows)[:120] + "; …" * (len(found.cells) > 4)


def _question(found: MatrixCandidate, finds: Sequence[MatrixCandidate], field: str) -> TwoReadingsError:
    rivals = {number: each for number, each in enumerate(finds, 1) if each.start == found.start}
    shown = " ".join(f"Reading {number}: {each.title} ({abridged(each)})." for number, each in rivals.items())
    error = TwoReadingsError(field, f"{found.doubt} {shown} Pick one, or give rows and columns the same names.")
    error.doubt = found.doubt
    buttons = tuple(Alternative(each.title, {"pick": str(number)}) for number, each in rivals.items())
    error.notice = Notice("several_matrices", "The table can be read in two ways.", buttons)
    return error


def _choice_notices(finds: Sequence[MatrixCandidate], place: int) -> list[Notice]:
    notices = []
    if len(finds) > 1:
        others = tuple(
            Alternative(f"Use {_called(finds, other)}: {abridged(found)}", {"pick": str(other + 1)})
            for other, found in enumerate(finds[:MOST_OFFERED])
            if other != place
        )
        message = f"The text can be read as {len(finds)} matrices, and {_called(finds, place)} was used."
        notices.append(Notice("several_matrices", message, others))
    if split_of(finds[place].title) is Split.TRAINING:
        message = (
            f"This matrix is headed {quoted(finds[place].title)}, so it seems to count the cases that the model was "
            "trained on. Report a test set or cross-validation if you have one."
        )
        notices.append(Notice("training_matrix", message))
    return notices


def _read(
    printout: Printout, found: MatrixCandidate, finds: Sequence[MatrixCandidate], field: str, read_options: Instructions
) -> ReadMatrix:
    _refuse_incomplete(found, field)
    text = printout.remarks
    stated = read_options.rows or found.rows_are or stated_rows(text)
    if not stated and not found.is_array:
        stated = rows_from_tags(text, found.cells)
    evidence = printout.evidence(found, finds)
    # caret always takes the rows as predictions.
    usual = PREDICTED if evidence.is_carets else ACTUAL
    background = background_among(found.labels)
    if background and not stated and normalised_side(found.cells, has_sizes=bool(read_options.sizes)) == "column":
        # So does Ultralytics, which divides each column by its total.
        usual = PREDICTED
    printed, notices = _counts(found, text, stated or usual, field, read_options.sizes)
    ways = {ACTUAL: printed, PREDICTED: [list(column) for column in zip(*printed, strict=True)]}
    supports = {way: support for way, rows in ways.items() if (support := support_for(rows, found.labels, evidence))}
    rows_are = stated or min(supports, key=lambda way: (supports[way].is_reordered, way != usual), default=usual)
    rows = ways[rows_are]
    support = supports.get(rows_are)
    others = [(int(hits), int(total)) for hits, total in (tally(each) for each in finds if each.start != found.start)]
    if REBUILT not in notices and (why := contradiction(rows, evidence, support is not None, others)):
        notices.append(Notice("contradicted", f"{why} Check that both come from the same run and the same cases."))
    # A DataFrame that was given no names numbers its rows and columns.
    is_numbered = list(found.labels) == list(map(str, range(len(rows)))) and support is not None
    names = _names_beside(rows, evidence, support) if is_numbered or not found.labels else ()
    if names and support and support.is_reordered:
        message = f"The report has another order. By its figures, the rows are {listed(map(quoted, names), 8)}."
        notices.append(Notice("matched_by_figures", message))
    labels = [checked_name(name, field) for name in names or found.labels]
    is_sklearn_pair = found.is_array and not labels and len(rows) == 2
    is_assumed = not stated and len(supports) != 1
    numbered = [str(index) if found.is_array else f"Class {index + 1}" for index in range(len(rows))]
    positive = found.positive or ("1" if is_sklearn_pair else evidence.positive)
    checked = [*found.checked, *(support.checked if support else ()), *fitting(evidence, *hits_and_total(rows))]
    return ReadMatrix(
        labels or numbered,
        rows,
        f"{found.kind} with {rows_are} classes in rows",
        [*_orientation_notices(rows_are, assumed=is_assumed, is_sklearn_pair=is_sklearn_pair), *notices],
        _among(labels or numbered, positive),
        has_names=bool(labels),
        marks=_marks(found, names, checked),
    )


def _refuse_incomplete(found: MatrixCandidate, field: str) -> None:
    if any("..." in row for row in (*found.cells, found.labels)):
        raise InputError(
            field, "The printout leaves out part of the matrix (“...”). Print it in full, or upload the predictions."
        )
    if found.problem:
        raise InputError(field, found.problem)
    try:
        check_shape([len(row) for row in found.cells])
    except InputError as error:
        raise type(error)(field, error.message) from error


def _counts(
    found: MatrixCandidate, text: str, rows_are: str, field: str, sizes: Sequence[int]
) -> tuple[list[list[int]], list[Notice]]:
    """The counts in the rows that they were printed in."""
    notices = list(found.notices)
    cells: Sequence[Sequence[str]] = found.cells
    if not found.is_array and any(cell in BLANKS for row in cells for cell in row):
        cells = [["0" if cell in BLANKS else cell for cell in row] for row in cells]
        notices = notices if BLANKS_AS_ZERO in notices else [*notices, BLANKS_AS_ZERO]
    if "entries are percentual" in text:  # caret's average over folds, which can look like whole counts.
        cells = [[f"{cell}%" for cell in row] for row in cells]
    if side := normalised_side(cells, has_sizes=bool(sizes)):
        return from_shares(cells, side, rows_are, sizes, background_among(found.labels)), [*notices, REBUILT]
    others = [cell for row in cells for cell in row if not cell.isdigit()]
    if len(others) == 1 and _FLOAT.fullmatch(others[0]) and value_of(others[0]):
        raise InputError(field, f"Only the count {quoted(others[0])} has a decimal mark. Write it in plain digits.")
    # 12.000 among other floats is twelve. 12.408 could be thousands, and is refused as such.
    are_floats = len(others) == len(cells) ** 2 and all(value_of(cell) % 1 == 0 for cell in others)
    floats = found.is_array or are_floats
    return read_cells(cells, found.labels, field, rows_predicted=rows_are == PREDICTED, floats=floats), notices


def _names_beside(rows: Sequence[Sequence[int]], evidence: Evidence, support: Support | None) -> Sequence[Cell]:
    """From a report that fits, or one that at least has the same class sizes, or from MATLAB's `order`."""
    sizes = [str(sum(row)) for row in rows]
    alike = [report.classes for report in evidence.reports if [row.support for row in report.classes] == sizes]
    offers = [support.names if support else (), *([row.name for row in classes] for classes in alike), evidence.order]
    return next((names for names in offers if len(set(names)) == len(names) == len(rows)), ())


def _among(labels: Sequence[str], positive: str | None) -> str | None:
    place = find_class(labels, positive) if positive and len(labels) == 2 else None
    return None if place is None else labels[place]


def _marks(found: MatrixCandidate, names: Sequence[Cell], checked: Sequence[Cell]) -> tuple[Mark, ...]:
    if len(found.cells) > MOST_CLASSES_MARKED:
        return ()
    marks = {
        *(Mark(cell.start, cell.end, "count") for row in found.cells for cell in row),
        *(Mark(cell.start, cell.end, "name") for cell in (*found.names, *names)),
        *(Mark(cell.start, cell.end, "checked") for cell in checked),
    }
    return tuple(sorted((mark for mark in marks if mark.end > mark.start), key=lambda mark: mark.start))


def _orientation_notices(rows_are: str, *, assumed: bool, is_sklearn_pair: bool) -> list[Notice]:
    flip = (Alternative(f"No, the rows are {opposite(rows_are)}", {"rows": str(opposite(rows_are))}),)
    if rows_are == PREDICTED:
        return [replace(TURNED, alternatives=flip)]
    if not assumed:
        return []
    layout = "It was read in scikit-learn’s order, [[TN, FP], [FN, TP]], with actual classes in rows and 1 as positive."
    return [
        Notice(
            "assumed_layout",
            "The text does not say which way round it is. "
            f"{layout if is_sklearn_pair else 'Rows were taken as actual classes.'}",
            flip,
        )
    ]
