"""Weka's evaluation: its summary and its "Detailed Accuracy By Class"."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from metrics.vocabulary.splits import Split

from ..blocks.cells import is_empty, is_figure
from ..readers.reported.table import ALL, Owner, Rows, TextTable, on_lines

_BY_CLASS = re.compile(r"\s*TP Rate\s+FP Rate\s+Precision\s+Recall\s+F-Measure\s.*Class\s*")
_HEADING = re.compile(r"\S+(?: Rate| Area)?")
_AVERAGE = "Weighted Avg."
_SCHEME = re.compile(r"Scheme:\s*weka\.classifiers\.(?:\w+\.)*(\w+)")
_SETS = {
    "=== Stratified cross-validation ===": Split.CROSS_VALIDATION,
    "=== Cross-validation ===": Split.CROSS_VALIDATION,
    "=== Evaluation on test s": Split.TEST,
    "=== Error on test": Split.TEST,
    "=== Evaluation on training": Split.TRAINING,
    "=== Error on training": Split.TRAINING,
}
_OPENINGS = re.compile(r"Correctly Classified Instances\s|Correlation coefficient\s+-?\d")
# As in "Kappa statistic   0.6" and "Correctly Classified Instances   81   81 %".
_FIGURE = re.compile(r"(?P<label>[A-Z][^\d]*?)\s{2,}(?:\d+\s+)?(?P<value>-?[\d.,]+(?: +%)?)\s*")
_OF_CLASSES = {
    "Correctly Classified Instances": "Accuracy",
    "Kappa statistic": "Kappa",
    "Total Number of Instances": "n",
}
_OF_NUMBERS = {
    "Correlation coefficient": "Correlation coefficient",
    "Mean absolute error": "MAE",
    "Root mean squared error": "RMSE",
    "Total Number of Instances": "n",
}


def printed_tables(lines: Sequence[str]) -> Iterator[tuple[TextTable, range]]:
    """Each evaluation, with the lines above it that describe the run."""
    model, split, above = "", Split.UNKNOWN, None
    at = 0
    while at < len(lines):
        line = lines[at]
        if scheme := _SCHEME.match(line):
            model, above = scheme[1], at
        elif line.startswith("=== "):
            split = next((each for opening, each in _SETS.items() if line.startswith(opening)), split)
        elif _OPENINGS.match(line) or ("TP Rate" in line and _BY_CLASS.fullmatch(line)):
            table, end = _evaluation(lines, at, Owner(model, split=split))
            if table.rows:
                yield on_lines(table, range(at, end)), range(at if above is None else above, at)
                at, above = end - 1, None
        at += 1


def _evaluation(lines: Sequence[str], start: int, owner: Owner) -> tuple[TextTable, int]:
    """A classifier's errors are those of its probabilities, and would pass for a regression's, so they stay out."""
    labels = _OF_NUMBERS if lines[start].startswith("Correlation") else _OF_CLASSES
    overall: dict[str, str] = {}
    end = start
    while end < len(lines) and (figure := _FIGURE.fullmatch(lines[end][:200])):
        if figure["label"] in labels:
            overall[labels[figure["label"]]] = figure["value"].replace(" ", "")
        end += 1
    heading = next((at for at in range(end, min(end + 5, len(lines))) if _BY_CLASS.fullmatch(lines[at])), None)
    if heading is None:
        return TextTable(list(overall), [list(overall.values())] if overall else [], "lines", owner), end
    metrics = _HEADING.findall(lines[heading])[:-1]
    rows = _class_rows(lines[heading + 1 :], len(metrics))
    end = heading + 1 + len(rows)
    # Its first column is its recall again.
    rows = [[name, *figures, *[""] * len(overall)] for name, _, *figures in rows]
    rows += [[ALL, *[""] * (len(metrics) - 1), *overall.values()]] if overall else []
    return TextTable(["Class", *metrics[1:], *overall], rows, "report", owner), end


def _class_rows(lines: Sequence[str], count: int) -> Rows:
    """A class is named after its figures, and the average before them."""
    rows = []
    for line in lines:
        words = line.strip().removeprefix(_AVERAGE).split()
        if len(words) < count or not all(is_figure(word) or is_empty(word) for word in words[:count]):
            break
        rows.append([" ".join(words[count:]) or _AVERAGE, *words[:count]])
    return rows
