"""The confusion matrices in JSON: lists of rows, or the four counts by name."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from inputs.blocks.json_parts import Part, parts_of
from inputs.printed.candidate import MatrixCandidate
from inputs.printed.lines import LONGEST_REMARKS, cell_at, is_value
from inputs.printed.named import from_named_counts
from inputs.printed.search import MOST_QUOTED, Printout
from inputs.roles import roles_of
from inputs.text import clean

from .plausible import SAYS_MATRIX, beats_chance

_NAMES_KEY = re.compile(r"(?i)(?:class|target|display)?[_ ]?(?:labels|names)|classes|categories")
_COUNT_KEY = re.compile(r"(?i)[tf][pn]|(?:true|false)[_ ]?(?:posi|nega)tives?")
_MOST_REMARKS, _LONGEST_REMARK = 50, 5000


class JsonMatrix(NamedTuple):
    """`beside` has the texts that stand beside it, which may say which way round it is."""

    part: Part
    found: MatrixCandidate
    beside: Printout
    is_named: bool

    @property
    def quote(self) -> str:
        labels = self.found.labels or [""] * len(self.found.cells)
        rows = zip(labels, self.found.cells[:MOST_QUOTED], strict=False)
        return "\n".join("\t".join([label, *row[:MOST_QUOTED]]).lstrip() for label, row in rows)


def json_matrices(content: Any) -> list[JsonMatrix]:
    """Those whose keys say so, or else any square that could be one. A bare array is an ordinary printout."""
    named, others = [], []
    for part in parts_of(content):
        matrix = _matrix_in(part) if part.path else None
        if matrix and matrix.is_named:
            named.append(matrix)
        elif matrix and not roles_of(part.key) - {"likely_predicted", "fold"} and beats_chance(matrix.found):
            others.append(matrix)
    return named or others


def _matrix_in(part: Part) -> JsonMatrix | None:
    value, is_named = part.value, any(map(SAYS_MATRIX.search, part.path))
    if isinstance(value, dict):
        counts = {key: count for key, count in value.items() if _COUNT_KEY.fullmatch(str(key)) and type(count) is int}
        found = from_named_counts([(cell_at(key), cell_at(str(n))) for key, n in counts.items()]) if counts else None
        return JsonMatrix(part, found, Printout(""), True) if found and len(counts) == 4 and not found.problem else None
    if isinstance(value, str) and is_named and len(value) < LONGEST_REMARKS:
        printout = Printout(f"{value}\n\n{_remarks(part)}")
        finds = printout.candidates()
        return JsonMatrix(part, finds[0], printout, True) if len(finds) == 1 else None
    found = _from_rows(value, part, is_named)
    return JsonMatrix(part, found, Printout(_remarks(part)), is_named) if found else None


def _remarks(part: Part) -> str:
    texts = ((key, each) for key, each in part.beside.items() if isinstance(each, str) and "[" not in each)
    remarks = [f"{key}:\n{each}" if "\n" in each else f"{key}: {each}" for key, each in texts if key != part.key]
    return "\n\n".join(remark[:_LONGEST_REMARK] for remark in remarks[:_MOST_REMARKS])


def _from_rows(rows: Any, part: Part, is_named: bool) -> MatrixCandidate | None:
    if not isinstance(rows, list) or len(rows) < 2 or not all(isinstance(row, list) and row for row in rows):
        return None
    is_square = all(len(row) == len(rows) for row in rows)
    kinds = {type(cell) for row in rows for cell in row} if is_square or is_named else {list}
    if kinds & {list, dict} or not (is_named or kinds == {int}):
        return None
    cells = [[cell_at(clean(str(cell))) for cell in row] for row in rows]
    if 2 * sum(is_value(cell) for row in cells for cell in row) <= sum(map(len, cells)):
        return None
    names = _class_names(rows, part.beside) if is_square and kinds <= {int, float} else []
    # It takes the first place in the text beside it, so that all of that text is its evidence.
    return MatrixCandidate(cells, "a list of rows", 0, 1, names, is_array=True)


def _class_names(rows: list[list[float]], beside: dict[str, Any]) -> list[str]:
    """From a list of them, or from a classification report whose supports are the rows' totals."""
    for key, value in beside.items():
        names = []
        if isinstance(value, list) and _NAMES_KEY.fullmatch(key):
            names = [clean(str(name)) for name in value if isinstance(name, str | int)]
        elif isinstance(value, dict):
            classes = {name: row for name, row in value.items() if isinstance(row, dict) and "avg" not in name}
            if [row.get("support") for row in classes.values()] == list(map(sum, rows)):
                names = list(map(clean, classes))
        is_only_numbering = names == list(map(str, range(len(rows))))
        if len(set(names) - {""}) == len(names) == len(rows) and not is_only_numbering:
            return names
    return []
