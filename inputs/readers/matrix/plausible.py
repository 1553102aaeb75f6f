"""Whether a square of numbers that nobody called a confusion matrix is one."""

from __future__ import annotations

import re

from inputs.printed.evidence import hits_and_total
from inputs.printed.found import MatrixCandidate
from inputs.printed.margins import value_of
from inputs.printed.search import Printout
from inputs.printed.titles import tally
from inputs.roles import is_never_a_class

from .read_matrix import ReadMatrix

SAYS_MATRIX = re.compile(r"(?i)confusi|conf_?mat|(?<![a-z])(?:cf?m|cnf|matri[xzk]\w*)(?![a-z])")
# A title is looked for in so many characters above the counts.
_NEARBY = 300


def beats_chance(found: MatrixCandidate) -> bool:
    hits, total = tally(found)
    size = len(found.cells)
    return hits * size > total and max(value_of(cell) for row in found.cells for cell in row) > 1


def is_unmistakable(found: MatrixCandidate, printout: Printout) -> bool:
    """By its axes. Without them it needs a title, or a diagonal, and no cell to spare."""
    if found.doubt or found.problem:
        return False
    if found.rows_are:
        return True
    has_classes = bool(found.labels) and not found.notices and not any(map(is_never_a_class, found.labels))
    is_titled = bool(SAYS_MATRIX.search(printout.text, max(found.start - _NEARBY, 0), found.start))
    return (found.is_array or has_classes) and (is_titled or bool(printout.reports) or beats_chance(found))


def doubt_about(read: ReadMatrix) -> str:
    if not hits_and_total(read.rows)[0]:
        return "Its diagonal is empty, so it may count only the mistakes."
    return ""
