"""A weighted mean against the tally of answers beside it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial

from inputs.check.manuscript import Number, Span
from metrics.expression import Expr, Literal
from metrics.survey.bands import words_of
from metrics.survey.data import Scale
from metrics.vocabulary import drafts as words
from metrics.vocabulary.drafts import has_any, words_in
from reports.check.findings import QUESTION

from .bounds import total
from .layout import Column, Layout, Row, are_points
from .ledger import Check, Ledger, Read

# As in "5", "5 (SA)" and "Agree (4)".
_POINT = re.compile(r"(?:\D*[^\w.])?(\d|10)(?:[^\w.]\D*)?")


def check_tallies(ledger: Ledger, table: Layout) -> None:
    points = _points(table)
    if not points:
        return
    tallies = {row: tally for row in table.data_rows if (tally := _tally(row, points))}
    sizes = Counter(_size(tally) for tally in tallies.values() if _is_of_counts(tally))
    means = [each for each in table.columns if each.is_mean and each not in points and each.index > min(_at(points))]
    ends = min(points.values()) + max(points.values())
    for column in means[:1]:
        checks = [
            Check(value, "weighted_mean", partial(_ways, tally, list(sizes)[:3], ends), "The answers in its row give")
            for row, tally in tallies.items()
            if (value := row.values[column.index]) and value.size <= max(points.values())
        ]
        ledger.judge_alike(checks)
    _check_sizes(ledger, tallies, sizes)


def _at(points: dict[Column, int]) -> list[int]:
    return [column.index for column in points]


def _points(table: Layout) -> dict[Column, int]:
    """The columns that count the answers at each point of a scale."""
    columns = [each for each in table.all_columns[1:] if not each.is_percentage or "(" in each.heading]
    numbered = {each: int(found[1]) for each in columns if (found := _POINT.fullmatch(each.heading))}
    if not are_points(list(numbered.values())):
        numbered = {each: int(found[1]) for each in columns if (found := _POINT.fullmatch(each.leaf))}
    if are_points(list(numbered.values())) and len(numbered) <= 7:
        return numbered
    for size in (7, 6, 5, 4):
        names = words_of(Scale(1, size), low_is_good=False)
        spellings = {spelling: point for point, name in enumerate(names, 1) for spelling in _spellings(name)}
        named = [each for each in columns if words_in(each.leaf) in spellings][: len(names)]
        points = {each: spellings[words_in(each.leaf)] for each in named}
        if len(named) == len(names) and are_points(list(points.values())):
            return points if named[-1].index - named[0].index == len(names) - 1 else {}
    return {}


def _spellings(name: str) -> list[tuple[str, ...]]:
    return [words_in(name), ("".join(word[0] for word in words_in(name)),)]


def _tally(row: Row, points: dict[Column, int]) -> dict[int, Number]:
    """An empty cell or a dash is no answers."""
    if any(not row.values[place] and re.search(r"\w", row.cells[place].text) for place in _at(points)):
        return {}
    tally = {point: value for column, point in points.items() if (value := row.values[column.index])}
    return tally if any(each.units for each in tally.values()) else {}


def _is_of_counts(tally: dict[int, Number]) -> bool:
    return all(each.is_count for each in tally.values())


def _size(tally: dict[int, Number]) -> int:
    return sum(each.units for each in tally.values())


def _ways(tally: dict[int, Number], sizes: Sequence[int], ends: int, read: Read) -> list[Expr]:
    """Over its own answers or the other rows' number, with the scale reversed, or with cells that are products."""
    counts = {point: read(number) for point, number in tally.items()}
    answers = total(list(counts.values()))
    size = Literal(answers.value) if _is_of_counts(tally) else answers
    points = total([Literal(point) * count for point, count in counts.items()])
    ways: list[Expr] = [points / size, *(points / each for each in sizes if each != answers.value)]
    ways.append(ends - points / size)
    if 0 not in counts and all(count.value % point == 0 for point, count in counts.items()):
        ways.append(answers / total([count / point for point, count in counts.items()]))
    return ways


def _check_sizes(ledger: Ledger, tallies: dict[Row, dict[int, Number]], sizes: Counter[int]) -> None:
    """Someone may have skipped a statement, but nobody answers one twice."""
    if not sizes or (usual := sizes.most_common(1)[0])[1] < max(3, 0.7 * len(tallies)):
        return
    for row, tally in tallies.items():
        counts = [ledger.read(each) for each in tally.values()]
        size = sum(each.value for each in counts)
        if _is_of_counts(tally) and size > usual[0] and not has_any(row.label, words.SUM):
            first = next(iter(tally.values()))
            message = f"This row has {size:,} answers, where the others have {usual[0]:,}. Is one count too high?"
            steps = [" + ".join(each.text for each in counts), f"{size:,}"]
            ledger.flag(Span(first.passage, first.start, first.end), QUESTION, "total", "", message, steps)
