"""A table of means that the student has already worked out, perhaps with a column for each group."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from inputs.numbers import read_number
from metrics.errors import IncompleteError, InputError
from metrics.limits import PREAMBLE_ROWS
from metrics.notice import Notice
from metrics.survey.data import Means, Scale, Survey

from .answers import KNOWN_WORDS, read_answer
from .headings import Topic, is_clause, topic_of
from .scales import Key, Stated, scale_notices, span
from .statements import Line, Row, StatementTable, arranged, fits, shown, shown_groups, slips_notice, summary_slips

_SIZE = re.compile(r"(?i)[(,]? ?\bn ?= ?(\d{1,6})\)?")
_MEAN = re.compile(r"(?i)\b(?:(?:weighted )?(?:mean|average)|avg|a?wm)\b|\bM$|x̄")
_SD = re.compile(r"(?i)\b(?:s\.?d|std|stdev|deviation)\b")
_NOT_A_MEAN = re.compile(r"(?i)\b(?:rank\w*|interpretation|percent\w*|vi|variance|median|alpha)\b|%|(?<!=)\bn$")
_OVERALL = re.compile(r"(?i)overall|total|grand|combined|composite|general|all|both|")
_DECIMAL = re.compile(r"[-−]?\d{1,2}[.,]\d+(?: ?[(±].*)?")
_WITH_SD = re.compile(r"[(±] ?(?:SD ?= ?)?(\d*[.,]\d+)")


def find_means(rows: Sequence[Row], field: str) -> StatementTable | None:
    first = next((i for i, row in enumerate(rows) if any(map(_is_value, row.cells[1:]))), 0)
    tops = [index for index in range(min(first, PREAMBLE_ROWS)) if any(rows[index].cells[1:]) and _is_wide(rows[index])]
    if not tops:
        return None
    headings = _headings(rows, tops)
    body = rows[tops[-1] + 1 :]
    values = [index for index, heading in enumerate(headings) if index and _holds_means(heading, body, index)]
    if not values:
        return None
    table = StatementTable(headings, body, values, field, decimal="comma")
    is_named = any(_MEAN.search(headings[index]) for index in values)
    if table.label is None or table.has_people or not (table.has_statements or is_named):
        return None
    answers = [answer for answer in map(read_answer, table.labels) if answer and answer.key in KNOWN_WORDS]
    return None if len(rating_columns(table)) > 1 or 2 * len(answers) > len(table.labels) else table


def rating_columns(table: StatementTable) -> list[int]:
    """Columns of single answers. Means beside those are the student's own scores."""
    rest = (i for i, text in enumerate(table.headings) if i not in table.values and not topic_of(text))
    cells = {index: [row.cells[index] for row in table.body if row.cells[index]] for index in rest}
    is_digits = (i for i, texts in cells.items() if 2 * sum(map(str.isdigit, texts)) > len(texts))
    return [index for index in is_digits if not _NOT_A_MEAN.search(table.headings[index])]


def _is_value(cell: str) -> bool:
    return bool(_DECIMAL.fullmatch(cell)) or cell.isdigit()


def _is_wide(row: Row) -> bool:
    return sum(map(bool, row.cells)) > 1


def _headings(rows: Sequence[Row], tops: Sequence[int]) -> tuple[str, ...]:
    """A group's name may stand above its Mean and SD."""
    lower = rows[tops[-1]].cells
    if len(tops) < 2 or sum(topic_of(cell) is Topic.MEAN for cell in lower) < 2:
        return lower
    headings, group = [], ""
    for upper, own in zip(rows[tops[-2]].cells, lower, strict=True):
        group = upper or group
        headings.append(f"{group} {own}".strip() if topic_of(own) in (Topic.MEAN, Topic.SD) else own or upper)
    return tuple(headings)


def _holds_means(heading: str, body: Sequence[Row], index: int) -> bool:
    cells = [row.cells[index] for row in body if row.cells[index]]
    if _MEAN.search(heading) and not is_clause(heading) and not heading.endswith("]"):
        return any(map(_is_value, cells))
    if _SD.search(heading) or _NOT_A_MEAN.search(heading) or topic_of(heading) in (Topic.NUMBER, Topic.STATEMENT):
        return False
    return 2 * sum(bool(_DECIMAL.fullmatch(cell)) for cell in cells) > len(cells)


def _group_name(heading: str) -> str:
    return " ".join(_MEAN.sub("", _SIZE.sub("", re.sub(r"(?i)[(±] ?SD\)?", "", heading))).split()).strip("()-–:, ")


def read_means(table: StatementTable, stated: Stated) -> tuple[Survey, list[Notice]]:
    scale = stated.plain_scale
    columns = [index for index in table.values if not _OVERALL.fullmatch(_group_name(table.headings[index]))]
    if len(columns) < 2:
        columns = list(table.values)
    overall = [index for index in table.values if index not in columns]
    cells = [
        (line, column, mean)
        for column in columns
        for line in table.lines
        if not line.is_summary and (mean := _mean(table, line.row, column, scale)) is not None
    ]
    if not cells:
        raise IncompleteError(table.field, "The table has no means yet. Type each statement’s mean.")
    titles = [_group_name(table.headings[index]) for index in columns]
    is_named = all(titles) and len(set(titles)) == len(titles)
    title_of = {index: titles[n] if is_named else f"Group {n + 1}" for n, index in enumerate(columns)}
    lines = sorted({line for line, _, _ in cells}, key=lambda line: line.row.number)
    items, row_groups, places = arranged(lines)
    place_of = dict(zip(lines, places, strict=True))
    by_group: dict[str, dict[int, tuple[Decimal, Decimal | None]]] = {}
    sizes: dict[str, set[int | None]] = {}
    for line, column, mean in cells:
        group, item = place_of[line]
        parts = [row_groups[group]] if row_groups[1:] else []
        if columns[1:]:
            parts.append(title_of[column])
        by_group.setdefault(name := " / ".join(parts), {})[item] = mean, _sd(table, line.row, column)
        sizes.setdefault(name, set()).add(_size(table, line.row, column))
    rows = [[found.get(item, (None, None)) for item in range(len(items))] for found in by_group.values()]
    sds = tuple(tuple(sd for _, sd in row) for row in rows)
    known = tuple(size for each in sizes.values() if len(each) == 1 for size in each if size)
    means = Means(
        tuple(tuple(mean for mean, _ in row) for row in rows),
        sds if any(sd is not None for row in sds for sd in row) else (),
        known if len(known) == len(rows) else (),
    )
    groups, notices = shown_groups(list(by_group))
    if notices:
        # Messages name their columns, so those are numbered too.
        hidden = [
            f"column {i + 1}" if i >= table.values[0] and not topic_of(text) else text
            for i, text in enumerate(table.headings)
        ]
        table = replace(table, headings=tuple(hidden))
    slips = [*_summary_slips(table), *_overall_slips(table, lines, columns, overall, means.sizes)]
    notices += slips_notice("inconsistent", slips, "The results are worked out from the statements’ own means.")
    notices += scale_notices(Key(scale, {}), [], stated)
    used = [i for i, text in enumerate(table.headings) if _SD.search(text) or topic_of(text) is Topic.TOTAL]
    return Survey(tuple(items), scale, means, groups, table.lists_criteria), [*notices, *table.notices(lines, used)]


def _mean(table: StatementTable, row: Row, column: int, scale: Scale) -> Decimal | None:
    mean = table.number(row, column)
    if mean is not None and not scale.lowest <= mean <= scale.highest:
        raise InputError(
            table.field,
            f"{table.place(row, column)} is {row.cells[column]}, which is outside the scale from {span(scale)}. "
            "Correct it, or set the scale’s points and its lowest point in the reading options.",
        )
    return mean


def _beside(table: StatementTable, column: int) -> range:
    """The columns that belong to a column of means."""
    start = column + 1 if len(table.values) > 1 else 0
    return range(start, next((each for each in table.values if each > column), len(table.headings)))


def _sd(table: StatementTable, row: Row, column: int) -> Decimal | None:
    if found := _WITH_SD.search(row.cells[column]):
        return read_number(found[1], table.decimal)
    own = next((i for i in _beside(table, column) if i != column and _SD.search(table.headings[i])), None)
    sd = None if own is None else table.number(row, own)
    if own is not None and sd is not None and sd < 0:
        raise InputError(table.field, f"{table.place(row, own)} is {sd}, but an SD cannot be negative. Correct it.")
    return sd


def _size(table: StatementTable, row: Row, column: int) -> int | None:
    if found := _SIZE.search(table.headings[column]):
        return int(found[1])
    cells = (row.cells[index] for index in _beside(table, column) if table.headings[index].casefold() == "n")
    return next((int(cell) for cell in cells if cell.isdecimal() and len(cell) <= 6), None)


def _printed(table: StatementTable, row: Row, column: int) -> Decimal | None:
    return table.number(row, column) if _is_value(row.cells[column]) else None


def _slack(means: Sequence[Decimal]) -> Fraction:
    """How far rounding may have moved them. A spreadsheet drops the zeros of 4.50, so the longest one tells."""
    return Fraction(1, 2 * 10 ** max([1, *(-int(mean.as_tuple().exponent) for mean in means)]))


def _summary_slips(table: StatementTable) -> Iterator[str]:
    for column in table.values:
        rows = (line.row for line in table.lines if not line.is_summary)
        means = {row.number: mean for row in rows if (mean := _printed(table, row, column)) is not None}
        exact = {number: Fraction(mean) for number, mean in means.items()}
        yield from summary_slips(table, column, exact, _slack(list(means.values())))


def _overall_slips(
    table: StatementTable, lines: Sequence[Line], columns: Sequence[int], overall: Sequence[int], sizes: Sequence[int]
) -> Iterator[str]:
    """Without the groups' sizes, a pooled mean may lie anywhere between theirs."""
    for line, column in ((line, column) for line in lines for column in overall):
        printed = _printed(table, line.row, column)
        parts = [mean for index in columns if (mean := _printed(table, line.row, index)) is not None]
        if printed is None or not parts:
            continue
        exact = list(map(Fraction, parts))
        plain = sum(exact, Fraction()) / len(exact)
        pooled = min(max(Fraction(printed), min(exact)), max(exact))
        if len(sizes) == len(exact):
            pooled = sum((n * mean for n, mean in zip(sizes, exact, strict=True)), Fraction()) / sum(sizes)
        if not any(fits(printed, value, _slack(parts)) for value in (plain, pooled)):
            found = shown(plain, printed)
            yield f"{table.place(line.row, column)} is {printed}, but its groups’ means average {found}."
