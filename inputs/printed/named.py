"""Layouts that name their own parts: Weka's legend, TP = 40, and pandas' counts for each pair of classes."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from metrics.limits import MOST_CLASSES
from metrics.words import listed, quoted

from ..numbers import COUNT_IN_TEXT
from ..roles import ACTUAL, PREDICTED, axis_role, opposite, roles_of
from ..text import natural_order
from .candidate import CountRows, MatrixCandidate, left_over
from .lines import Cell, Line, cell_at, cells_in, is_value

MOST_ROWS_OFFERED = 12
_CELLS = ("TP", "FN", "FP", "TN")
_WEKA_ROW = re.compile(r"(?m)^([^|\n]*+)\|[ \t]++([a-z]{1,3}) = ([^\n]*\S)")
_NAME = (
    r"(?:(?<![A-Za-z])|(?-i:(?<=[a-z])(?=[TF])))"
    r"([TVF][PN]|(?:true|false|verdad(?:er|eir)[oa]s?|fals[oa]s?)[ _-]?(?:pos|neg)(?:[ia]tiv[eoa])?)s?"
    r"(?:[ _]?count)?(?![A-Za-z])"
)
# What clings to a count is kept with it, so that "4O" is refused and not read as 4.
_COUNT = rf"{COUNT_IN_TEXT}(?:[^\s\d,;]\d+|[A-Za-z]\b|,\d+\b|[ \t]\d+(?=[ \t]*(?:[,;\n]|$)))?"
_NAME_THEN_COUNT = re.compile(
    rf"{_NAME}(?: {{0,40}}\([\w ]{{1,20}}\))?[\"']?[ \t]{{0,40}}[=:,;|\t (-][ \t]{{0,40}}({_COUNT})", re.IGNORECASE
)
_COUNT_THEN_NAME = re.compile(rf"(?<![\w.])({COUNT_IN_TEXT}) ?\(?{_NAME}", re.IGNORECASE)
_LEGEND = re.compile(r"\W{1,12}".join([r"\b([TVF][PN])"] * 4 + [r"(\d{1,13})\b"] * 4) + r"(?![ \t]*\d)", re.IGNORECASE)
_ONLY_NAME = re.compile(rf"{_NAME}(?: ?\(\w+\))?", re.IGNORECASE)
_SERIES_END = re.compile(r"(?m)^(?:Name: \w{1,40}, )?dtype: int[^\n]{0,4} *$")
_PHRASE = re.compile(r"\S+(?: \S+)*")


def _group(found: re.Match[str], number: int) -> Cell:
    return cell_at(found[number], *found.span(number))


def weka(text: str) -> Iterator[MatrixCandidate]:
    """Each matrix begins at the class lettered a. A row that cannot be read leaves it short, and so refused."""
    rows = [row for row in _WEKA_ROW.finditer(text) if any(map(str.isdigit, row[1]))] if " = " in text else []
    starts = [place for place, row in enumerate(rows) if row[2] == "a" or not place]
    for start, end in pairwise([*starts, len(rows)]):
        block = rows[start:end]
        names = [_group(row, 3) for row in block]
        cells = [cells_in(text, *row.span(1)) for row in block]
        if len(block) > 1 or "classified as" in text:
            yield MatrixCandidate(
                cells, "Weka’s confusion matrix", block[0].start(), block[-1].end(), names, ACTUAL, names=names
            )


def _abbreviation(name: str) -> str:
    truth = "F" if name[0] in "fF" else "T"
    return truth + ("P" if "p" in name.lower() else "N")


def from_named_counts(pairs: Sequence[tuple[Cell, Cell]]) -> MatrixCandidate:
    counts = {_abbreviation(name): count for name, count in pairs}
    used = [cell for pair in pairs for cell in pair]
    start = min(cell.start for cell in used)
    end = max(cell.end for cell in used)
    found = MatrixCandidate([], "four named counts", start, end, ("Positive", "Negative"), ACTUAL, "Positive")
    if lacking := [name for name in _CELLS if name not in counts]:
        return replace(found, problem=f"{listed(counts)} were found, but not {listed(lacking)}. Give all four counts.")
    cells = [[counts["TP"], counts["FN"]], [counts["FP"], counts["TN"]]]
    return replace(found, cells=cells, names=[name for name, _ in pairs])


def counts_after_legend(text: str) -> list[MatrixCandidate]:
    """Four names and then their four counts, as in "[[TP FP] [FN TN]]" above an array."""
    legends = (
        [(_group(found, place), _group(found, place + 4)) for place in range(1, 5)] for found in _LEGEND.finditer(text)
    )
    return [found for found in map(from_named_counts, legends) if not found.problem]


def _named_counts(text: str) -> list[tuple[Cell, Cell]]:
    before = [(_group(found, 1), _group(found, 2)) for found in _NAME_THEN_COUNT.finditer(text)]
    after = [(_group(found, 2), _group(found, 1)) for found in _COUNT_THEN_NAME.finditer(text)]
    return max(before, after, key=len)


def counts_in_sentences(text: str) -> list[MatrixCandidate]:
    """As in "TP = 40, FN = 20" or "40 true positives"."""
    pairs = _named_counts(text)
    finds = [from_named_counts(pairs[start : start + 4]) for start in range(0, len(pairs), 4)]
    is_unfinished = len(pairs) == len({_abbreviation(name) for name, _ in pairs}) >= 2
    return finds if is_unfinished or not any(found.problem for found in finds) else []


def counts_in_columns(lines: Sequence[Line]) -> Iterator[MatrixCandidate]:
    """A heading line of TP, FN, FP and TN, with counts in the lines below."""
    for index, line in enumerate(lines):
        places = [place for place, cell in enumerate(line.cells[:40]) if _ONLY_NAME.fullmatch(cell)]
        if len(places) != 4:
            continue
        rows = list(_rows_of_counts(line, places, lines[index + 1 : index + 1 + MOST_CLASSES]))
        if not rows or any(found.problem for _, found in rows):
            yield from (found for _, found in rows[:MOST_ROWS_OFFERED])
            continue
        counts = [[*found.cells[0], *found.cells[1]] for _, found in rows]
        table = CountRows(" ".join(line.cells[: places[0]][:1]), [name for name, _ in rows], counts)
        yield from (replace(found, table=table) for _, found in rows[:MOST_ROWS_OFFERED])


def _rows_of_counts(
    heading: Line, places: Sequence[int], below: Sequence[Line]
) -> Iterator[tuple[str, MatrixCandidate]]:
    """Each with its name, which is a number only where no word stands before its counts."""
    for above, row in pairwise([heading, *below]):
        shift = len(row.cells) - len(heading.cells)
        if above.filled and not row.filled:
            continue
        if shift < 0 or (shift and not above.filled) or not all(is_value(row.cells[place + shift]) for place in places):
            return
        found = from_named_counts([(heading.cells[place], row.cells[place + shift]) for place in places])
        before = row.cells[: places[0] + shift]
        title = " ".join(cell for cell in before if not is_value(cell))
        after = (cell for cell in row.cells[places[-1] + shift :] if not is_value(cell))
        yield title.strip() or "".join(before[-1:]) or next(after, ""), replace(found, title=title, start=row.start)


def rows_from_tags(text: str, cells: Sequence[Sequence[str]]) -> str | None:
    """What the rows of a 2×2 table are, if its cells are tagged as in "40 (TP)"."""
    if [len(row) for row in cells] != [2, 2]:
        return None
    (a, b), (c, d) = cells
    tags = {_abbreviation(name): count for name, count in _named_counts(text)}
    counts = tuple(tags.get(name) for name in _CELLS)
    as_actual = counts in ((a, b, c, d), (d, c, b, a))
    as_predicted = counts in ((a, c, b, d), (d, b, c, a))
    if as_actual == as_predicted:
        return None
    return ACTUAL if as_actual else PREDICTED


def grouped_counts(text: str) -> Iterator[MatrixCandidate]:
    """From pandas' `groupby(...).size()` or `value_counts()`, which leave a repeated first class blank."""
    last = _SERIES_END.search(text) if "dtype: int" in text else None
    if not last:
        return
    rows: list[list[Cell]] = []
    lines = cells_in(text, max(last.start() - 100 * MOST_CLASSES, 0), last.start(), re.compile(r"[^\n]+"))
    for line in reversed(lines):
        cells = cells_in(text, line.start, line.end, _PHRASE)
        roles = [axis_role(cell) for cell in cells]
        if len(cells) == 2 and roles[0] != roles[1] and not is_value(cells[1]) and len(rows) > 1:
            found = MatrixCandidate(
                [], "a list of counts", line.start, last.end(), rows_are=roles[0] or opposite(roles[1])
            )
            yield _tabulated(found, rows[::-1])
            return
        cells = [cell_at(cell.strip("\"'"), cell.start, cell.end) for cell in cells]
        rows.append([cell_at(""), *cells] if line.startswith("  ") else cells)
    # Under a heading that cannot be read, these lines must not pass for cases.
    heading = next((line for line in reversed(lines) if not line.rstrip()[-1:].isdigit()), None)
    if heading and roles_of(heading) & {ACTUAL, PREDICTED} and rows[1:] and len(rows[0]) == 3:
        problem = f"The line {quoted(heading)} should name the actual and the predicted class, two spaces apart."
        yield MatrixCandidate([], "a list of counts", heading.start, last.end(), problem=f"{problem} Correct it.")


def _tabulated(found: MatrixCandidate, rows: Sequence[Sequence[Cell]]) -> MatrixCandidate:
    counts: dict[tuple[str, str], Cell] = {}
    first = ""
    for row in rows:
        first = row[0] or first
        if len(row) != 3 or not first or (first, row[1]) in counts:
            return replace(found, problem=left_over(" ".join(row)))
        counts[first, row[1]] = row[2]
    labels = sorted({name for pair in counts for name in pair}, key=natural_order)[: MOST_CLASSES + 1]
    zero = cell_at("0")
    cells = [[counts.get((row, column), zero) for column in labels] for row in labels]
    return replace(found, cells=cells, labels=labels, names=[name for row in rows for name in row[:2]])
