"""A tally: for each statement, how many gave each answer."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

import numpy as np

from metrics.errors import IncompleteError, InputError, TooMuchError
from metrics.limits import PREAMBLE_ROWS, SURVEY_RESPONDENTS
from metrics.notice import Notice
from metrics.survey.answers import usual_total
from metrics.survey.data import Survey, Tallies
from metrics.words import quoted

from .answers import WORDINGS, Answer, is_skip, read_answer, word_key
from .headings import Topic, topic_of
from .scales import USUAL_POINTS, Stated, find_key, nearest_key, off_scale, span
from .statements import (
    Line,
    Row,
    StatementTable,
    arranged,
    fits,
    printed_mean,
    shown,
    shown_groups,
    slips_notice,
    summary_slips,
    turned,
)

_SCALE_HEADING = re.compile(r"(?i)(?:rating|scale|answer|response|option|choice)s?")


def find_tally(rows: Sequence[Row], stated: Stated, field: str) -> StatementTable | None:
    for top, row in enumerate(rows[:PREAMBLE_ROWS]):
        if run := _longest_run(row.cells, stated):
            # Below headings of their own, these are one respondent's answers.
            is_headed = any(len({above.cells[index] for index in run} - {""}) == len(run) for above in rows[:top])
            if is_headed and any(row.cells[: run[0]]):
                return None
            table = _table(rows, top, run, field, stated)
            return table if _holds_counts(table, stated) else None
        corner = next(filter(None, row.cells))
        if _SCALE_HEADING.fullmatch(corner) and sum(map(bool, row.cells)) > 1:
            columns = [column for column in turned(rows[top:]) if any(column.cells)]
            run = _longest_run(columns[0].cells, stated)
            if run and not any(read_answer(cell) for place, cell in enumerate(columns[0].cells) if place not in run):
                table = StatementTable(("Statement", *columns[0].cells[1:]), columns[1:], run, field, is_turned=True)
                if corner.casefold() != "response" or not _rises_from_one(table):
                    return table
        if sum(read_answer(cell) is not None for cell in row.cells) > 1:
            return None
    return None


def _table(rows: Sequence[Row], top: int, run: Sequence[int], field: str, stated: Stated) -> StatementTable:
    """Headings may take two rows, with the words in one and the numbers in the other."""
    above = rows[top - 1].cells if top and sum(map(bool, rows[top - 1].cells)) > 1 else [""] * len(rows[top].cells)
    headings = [own or (upper if topic_of(upper) else "") for own, upper in zip(rows[top].cells, above, strict=True)]
    body = rows[top + 1 :]
    if body and not any(body[0].cells[: run[0]]) and _longest_run(body[0].cells, stated) == run:
        for index in run:
            both = f"{body[0].cells[index]} = {headings[index]}"
            headings[index] = both if read_answer(both, stated.words) else headings[index]
        body = body[1:] if any(" = " in headings[index] for index in run) or not headings[run[0]].isdigit() else body
    return StatementTable(tuple(headings), body, run, field)


def _longest_run(cells: Sequence[str], stated: Stated) -> list[int]:
    """The columns whose headings step through a scale. Each may have a column of percentages beside it."""
    answers = [read_answer(cell, stated.words) for cell in cells[:100]]
    best: list[int] = []
    for start in (index for index, answer in enumerate(answers) if answer and index):
        for step in (1, 2):
            run: list[Answer] = []
            for index in range(start, len(answers), step):
                answer = answers[index]
                is_apart = step == 1 or index == start or cells[index - 1] in ("", "%")
                if not (answer and is_apart and _is_in_order([*run, answer], stated)):
                    break
                run.append(answer)
            if len(run) > len(best):
                best = list(range(start, start + step * len(run), step))
    fewest = 2 if 2 in (stated.points, len(stated.words)) else 3
    return best if len(best) >= fewest else []


def _is_in_order(run: Sequence[Answer], stated: Stated) -> bool:
    numbers = [answer.number for answer in run if answer.number is not None]
    if numbers:
        return len(numbers) == len(run) and {b - a for a, b in pairwise(numbers)} in (set(), {1}, {-1})
    own = {word_key(word): place for place, word in enumerate(stated.words)}
    return any(
        len({places[answer.key] for answer in run}) == len(run)
        and len({places[a.key] < places[b.key] for a, b in pairwise(run)}) <= 1
        for places in (own, *(wording.places for wording in WORDINGS))
        if all(answer.key in places for answer in run)
    )


def _rises_from_one(table: StatementTable) -> bool:
    return [table.headings[index] for index in table.values] == [str(n + 1) for n in range(len(table.values))]


def _holds_counts(table: StatementTable, stated: Stated) -> bool:
    """Digits may also head numbered items or respondents, or be the first row of answers."""
    if table.has_people or (table.label is None and table.labels):
        return False
    cells = [[row.cells[index] for index in table.values] for row in table.body]
    answers = [[read_answer(cell, stated.words) for cell in row if not is_skip(cell)] for row in cells]
    worded = [bool(answer and answer.word) for row in answers for answer in row]
    if 2 * sum(worded) > len(worded):
        return False
    if any(not table.headings[index].lstrip("-−").isdigit() for index in table.values):
        return True
    rows = [[int(cell) for cell in row if cell.isdecimal() and len(cell) < 9] for row in cells]
    rows = [row for row in rows if row]
    highest = stated.plain_scale.highest if stated.points else USUAL_POINTS
    could_be_answers = bool(rows) and all(stated.plain_scale.lowest <= n <= highest for row in rows for n in row)
    is_even = len(set(map(sum, rows))) <= 1
    if table.has_statements:
        return not (could_be_answers and _rises_from_one(table) and not is_even)
    return table.label is not None and not could_be_answers and (is_even or not _rises_from_one(table))


def read_tally(table: StatementTable, stated: Stated) -> tuple[Survey, list[Notice]]:
    if _longest_run(("", *table.headings[table.values[-1] + 1 :]), stated):
        raise InputError(
            table.field,
            "The answers head two sets of columns. Put one group’s rows below the other’s, with a Group column.",
        )
    answers = [answer for index in table.values if (answer := read_answer(table.headings[index], stated.words))]
    key = find_key(answers, stated, is_whole=True) or nearest_key(answers, stated)
    points = []
    for index, answer in zip(table.values, answers, strict=True):
        if (point := key.value(answer)) is None:
            raise off_scale(f"The heading of column {index + 1}", table.headings[index], key.scale, table.field)
        points.append(point)
    _refuse_unknown_answers(table)
    listed = _without_bare_total({line: _counts(table, line.row) for line in table.lines if not line.is_summary})
    counted = {line: counts for line, counts in listed.items() if any(counts)}
    if not counted:
        raise IncompleteError(table.field, "The tally has no counts yet. Type how many gave each answer.")
    _check_totals(table, counted)
    # A group that skipped a statement still holds its place in the order.
    rated, rating = {line.item for line in counted}, {line.group for line in counted}
    kept = {line: row for line, row in listed.items() if line.item in rated and line.group in rating}
    kept = kept if len(rating) > 1 and len({(line.group, line.item) for line in kept}) == len(kept) else counted
    items, names, places = arranged(list(kept))
    counts = np.zeros((len(names), len(items), len(key.scale.points)), dtype=np.int64)
    for (group, item), row in zip(places, kept.values(), strict=True):
        counts[group, item, [point - key.scale.lowest for point in points]] = row
    if counts.sum(axis=(0, 2)).max() > SURVEY_RESPONDENTS:
        raise TooMuchError(table.field, f"A statement has more than {SURVEY_RESPONDENTS:,} answers. Check its counts.")
    groups, notices = shown_groups(names)
    if len(points) < len(key.scale.points):
        message = f"The scale was taken to run from {span(key.scale)}, with nobody at the points that have no column."
        notices.append(Notice("scale_assumed", message))
    notices += _uneven_totals(table, counted)
    slips = list(_mean_slips(table, counted, points))
    notices += slips_notice("contradicted", slips, "The results are worked out from the counts.")
    notices += table.notices(list(kept), [*_totals(table), *_means(table), *table.columns(Topic.GROUP)])
    return Survey(tuple(items), key.scale, Tallies(counts), groups, table.lists_criteria), notices


def _uneven_totals(table: StatementTable, counted: dict[Line, list[int]]) -> list[Notice]:
    slips = []
    for group in dict.fromkeys(line.group for line in counted):
        totals = {line: sum(counts) for line, counts in counted.items() if line.group == group}
        usual = usual_total(list(totals.values()))
        slips += [
            f"Row {line.row.number:,} ({quoted(line.item.wording)}) adds up to {total:,}, not {usual:,}."
            for line, total in totals.items()
            if total != usual
        ]
    return slips_notice("uneven_totals", slips, "Correct the counts, unless some respondents skipped a statement.")


def _refuse_unknown_answers(table: StatementTable) -> None:
    """A column of counts beside the others, under a word that is not known, would change every mean."""
    for index in (table.values[0] - 1, table.values[-1] + 1):
        heading = table.headings[index] if index < len(table.headings) and index != table.label else ""
        cells = [line.row.cells[index] for line in table.lines if heading and not line.is_summary]
        is_known = topic_of(heading) or is_skip(heading) or re.search(r"(?i)%|total|fx|blank|missing", heading)
        if index > (table.label or 0) and not is_known and any(cells) and all(c.isdigit() or not c for c in cells):
            raise InputError(
                table.field,
                f"Column {quoted(heading)} holds counts, but is not on the scale of the columns beside it. "
                "Correct its heading, or list your scale’s answers in the reading options.",
            )


def _counts(table: StatementTable, row: Row) -> list[int]:
    counts = []
    for index in table.values:
        number = table.number(row, index) or 0
        if number < 0 or number != int(number):
            raise InputError(
                table.field,
                f"{table.place(row, index)} is {quoted(row.cells[index])}. "
                "A tally holds how many gave each answer, so enter a whole number, and no percentage.",
            )
        counts.append(int(number))
    return counts


def _column_sums(rows: Sequence[Sequence[int]]) -> list[int]:
    return [sum(column) for column in zip(*rows, strict=True)]


def _without_bare_total(counted: dict[Line, list[int]]) -> dict[Line, list[int]]:
    lines, rows = list(counted), list(counted.values())
    is_total = len(lines) > 2 and not lines[-1].item.wording and rows[-1] == _column_sums(rows[:-1])
    return {line: counted[line] for line in lines[:-1]} if is_total else counted


def _totals(table: StatementTable) -> list[int]:
    """A weighted total is no count of answers."""
    return [
        index for index in table.columns(Topic.TOTAL) if not re.search(r"(?i)weight|score|%", table.headings[index])
    ]


def _means(table: StatementTable) -> list[int]:
    return table.columns(Topic.MEAN)


def _check_totals(table: StatementTable, counted: dict[Line, list[int]]) -> None:
    def refuse(row: Row, column: int, total: int) -> InputError:
        return InputError(
            table.field,
            f"{table.place(row, column)} is {row.cells[column]}, but the counts add up to {total:,}. "
            "Correct the count or the total that is wrong.",
        )

    skips = [index for index, heading in enumerate(table.headings) if heading and is_skip(heading)]
    points = [answer.number or 0 for index in table.values if (answer := read_answer(table.headings[index]))]
    for column in _totals(table):
        printed = {line: table.number(line.row, column) for line in counted}
        weighted = {line: sum(n * x for n, x in zip(row, points, strict=False)) for line, row in counted.items()}
        if printed == weighted:
            continue
        for line, counts in counted.items():
            skipped = sum(table.number(line.row, index) or 0 for index in skips)
            if printed[line] not in (None, sum(counts), sum(counts) + skipped):
                raise refuse(line.row, column, sum(counts))
    for line in table.lines:
        cells = [line.row.cells[index] for index in table.values]
        above = [each for each in counted if each.row.number < line.row.number]
        if line.is_summary and above and "total" in line.item.wording.casefold() and all(map(str.isdecimal, cells)):
            group = [each for each in above if each.group == line.group]
            criterion = [each for each in group if each.item.criterion == line.item.criterion]
            sums = [_column_sums([counted[each] for each in lines]) for lines in (criterion, group, above) if lines]
            printed_row = _counts(table, line.row)
            if printed_row not in sums:
                nearest = max(sums, key=lambda row: sum(a == b for a, b in zip(row, printed_row, strict=True)))
                wrong = next(place for place, total in enumerate(nearest) if total != printed_row[place])
                raise refuse(line.row, table.values[wrong], nearest[wrong])


def _mean_slips(table: StatementTable, counted: dict[Line, list[int]], points: Sequence[int]) -> Iterator[str]:
    means = {
        line.row.number: Fraction(sum(n * x for n, x in zip(counts, points, strict=True)), sum(counts))
        for line, counts in counted.items()
    }
    for column in _means(table):
        for line in counted:
            printed, mean = printed_mean(line.row.cells[column]), means[line.row.number]
            if printed is not None and not fits(printed, mean):
                yield f"{table.place(line.row, column)} is {printed}, but its counts give {shown(mean, printed)}."
        # The student may have averaged means that were already rounded.
        yield from summary_slips(table, column, means, Fraction(1, 200))
