"""Tables with a row for each statement, among rows that name a criterion or sum one up."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import zip_longest

from inputs.blocks.cells import plain
from inputs.files.sheet import Sheet
from inputs.left_out import rows_notice
from inputs.numbers import is_number, read_number
from inputs.text import clean
from metrics.errors import InputError
from metrics.limits import LARGEST_COUNT
from metrics.notice import Notice
from metrics.rounding import fixed
from metrics.survey.data import Item
from metrics.words import listed, quoted

from .answers import is_skip
from .headings import NO_GROUP, SUMMARY_LABEL, Topic, criterion_name, is_clause, is_sentence, topic_of, with_criteria
from .people import could_name_someone

_RULE = re.compile(r"[-:=+\s]*")
_NUMBERED = re.compile(r"\d+(?:\.\d+)*[.)]? ")
_OF_PEOPLE = (Topic.NAME, Topic.PERSON, Topic.TIME)


def tidy(cell: str) -> str:
    return clean(plain(cell)).strip("* ")


@dataclass(frozen=True)
class Row:
    number: int
    cells: tuple[str, ...]


def rows_of(sheet: Sheet, count: int) -> list[Row]:
    """The first rows that are not blank or ruled."""
    rows = (Row(number, tuple(map(tidy, cells))) for number, cells in enumerate(sheet.rows(0, count), sheet.first_row))
    return [row for row in rows if not all(map(_RULE.fullmatch, row.cells))]


def turned(rows: Sequence[Row]) -> list[Row]:
    return [Row(number, cells) for number, cells in enumerate(zip(*(row.cells for row in rows), strict=True), 1)]


@dataclass(frozen=True)
class Line:
    """A statement, or else a summary of the statements above it. A summary may also head its criterion."""

    row: Row
    item: Item
    group: str = ""
    is_summary: bool = False
    is_heading: bool = False


@dataclass(frozen=True)
class StatementTable:
    """`values` are the columns of counts or means. In a table that was turned, each row stands for a column."""

    headings: tuple[str, ...]
    body: Sequence[Row]
    values: Sequence[int]
    field: str
    is_turned: bool = False
    # 1,250 is in thousands as a count, but not as a mean.
    decimal: str = ""

    def columns(self, *topics: Topic) -> list[int]:
        return [i for i, text in enumerate(self.headings) if i not in self.values and topic_of(text) in topics]

    @cached_property
    def _texts(self) -> list[int]:
        """The columns of words before the values."""
        filled = ([row.cells[index] for row in self.body if row.cells[index]] for index in range(self.values[0]))
        return [index for index, cells in enumerate(filled) if 2 * sum(map(is_number, cells)) < len(cells)]

    @cached_property
    def label(self) -> int | None:
        """The column of statements."""
        named = [index for index in self.columns(Topic.STATEMENT) if index < self.values[0]]
        texts = [index for index in self._texts if index not in self.columns(Topic.GROUP)]
        found = [index for index in named if index in texts] or texts or named
        return found[-1] if found else None

    @cached_property
    def labels(self) -> list[str]:
        rows = (row for row in self.body if self._has_values(row))
        return [] if self.label is None else [row.cells[self.label] for row in rows]

    @property
    def has_statements(self) -> bool:
        """Whether its heading or its sentences show that the rows are statements."""
        if self.label is None or self.has_people:
            return False
        is_headed = topic_of(self.headings[self.label]) in (Topic.STATEMENT, Topic.CRITERION)
        is_unknown = topic_of(self.headings[self.label]) in (None, Topic.VERDICT)
        return is_headed or (is_unknown and 2 * sum(map(is_sentence, self.labels)) > len(self.labels))

    @property
    def lists_criteria(self) -> bool:
        """Whether each row is a whole criterion, and no statement."""
        is_headed = self.label is not None and topic_of(self.headings[self.label]) is Topic.CRITERION
        return is_headed and not any(map(is_clause, self.labels))

    @property
    def has_people(self) -> bool:
        if any(index < self.values[0] for index in self.columns(*_OF_PEOPLE)):
            return True
        if self.label is None or topic_of(self.headings[self.label]) in (Topic.STATEMENT, Topic.CRITERION):
            return False
        return 2 * sum(could_name_someone(text, fewest_words=2) for text in self.labels) > len(self.labels)

    def place(self, row: Row, column: int) -> str:
        label = row.cells[self.label or 0]
        if self.is_turned:
            return f"Row {quoted(self.headings[column])} of column {quoted(label)}"
        return f"Row {row.number:,}{f' ({quoted(label)})' if label else ''} of column {quoted(self.headings[column])}"

    def number(self, row: Row, column: int) -> Decimal | None:
        """None for an empty cell. What follows in brackets, such as a share or an SD, is not read."""
        text = re.sub(r" ?[(±].*", "", row.cells[column]) or row.cells[column]
        if is_skip(text):
            return None
        if (
            (number := read_number(text, self.decimal)) is None
            or abs(number) > LARGEST_COUNT
            or number.adjusted() < -20
        ):
            raise InputError(
                self.field, f"{self.place(row, column)} is {quoted(text)}, which is not a plain number. Correct it."
            )
        return number

    def _has_values(self, row: Row) -> bool:
        return any(re.search(r"\d", row.cells[index]) for index in self.values)

    @cached_property
    def lines(self) -> list[Line]:
        return list(self._lines())

    def _lines(self) -> Iterator[Line]:
        groups = self.columns(Topic.GROUP)[:1]
        outer = [index for index in self._texts if index != self.label and index not in groups][:1]
        heading = self.headings[self.label or 0]
        # A chapter's table often has its criterion in place of the heading "Statement".
        criterion = heading if any(map(self._repeats_headings, self.body)) and not topic_of(heading) else ""
        group = ""
        for row, following in zip_longest(self.body, self.body[1:]):
            label = row.cells[self.label] if self.label is not None else ""
            text = label or next((cell for cell in row.cells[: self.values[0]] if cell and not is_number(cell)), "")
            group = next((row.cells[index] for index in groups if row.cells[index]), group)
            if self._repeats_headings(row):
                criterion = criterion if topic_of(text) or not text else text
            elif _is_summary(text) and any(map(is_number, row.cells[self.values[0] :])):
                yield Line(row, Item(text, criterion_name(criterion)), group, is_summary=True)
            elif not self._has_values(row) and all(is_skip(row.cells[index]) for index in self.values):
                is_criterion = text and not text.endswith((".", "?")) and not _is_summary(text)
                if is_criterion and following and not (self._is_numbered(row) and is_sentence(text)):
                    criterion = text
                    yield Line(row, Item(text, criterion_name(text)), group, is_summary=True, is_heading=True)
            elif following and not outer and not is_clause(text) and self._heads(row, following):
                criterion = text
                yield Line(row, Item(text, criterion_name(text)), group, is_summary=True, is_heading=True)
            elif text or self._has_values(row):
                criterion = next((row.cells[index] for index in outer if row.cells[index]), criterion)
                yield Line(row, Item(label, criterion_name(criterion)), group)

    def _repeats_headings(self, row: Row) -> bool:
        is_same = all(row.cells[index].casefold() == self.headings[index].casefold() for index in self.values)
        # Counts of 5, 4, 3, 2 and 1 are possible too.
        label = row.cells[self.label or 0]
        is_headed = label == self.headings[self.label or 0] or topic_of(label) in (Topic.STATEMENT, Topic.CRITERION)
        has_words = any(
            cell == self.headings[i] and cell and not is_number(cell)
            for i, cell in enumerate(row.cells)
            if i >= self.values[0]
        )
        return is_same and (is_headed or has_words)

    def _heads(self, row: Row, following: Row) -> bool:
        """Among numbered statements, a row without a number is their criterion, with its own figures."""
        return self._is_mostly_numbered and self._is_numbered(following) and not self._is_numbered(row)

    def _is_numbered(self, row: Row) -> bool:
        return any(_NUMBERED.match(f"{cell} ") for cell in row.cells[: (self.label or 0) + 1])

    @cached_property
    def _is_mostly_numbered(self) -> bool:
        return 2 * sum(map(self._is_numbered, self.body)) > len(self.body)

    def notices(self, used: Sequence[Line], columns: Sequence[int]) -> list[Notice]:
        """Names the rows and the columns that gave nothing."""
        known = {line.row.number for line in (*used, *(line for line in self.lines if line.is_summary))}
        rows = [row.number for row in self.body if row.number not in known and not self._repeats_headings(row)]
        rest = range(self.values[0], len(self.headings))
        names = [self.headings[i] for i in rest if i not in (*self.values, *columns) and self.headings[i]]
        notices = (
            [rows_notice("rows_skipped", rows, len(rows), "without ratings")] if rows and not self.is_turned else []
        )
        if summaries := [line.row.number for line in self.lines if line.is_summary and not line.is_heading]:
            notices.append(rows_notice("rows_skipped", summaries, len(summaries), "of totals or averages"))
        if names:
            message = f"These columns were not used: {listed(map(quoted, dict.fromkeys(names)), 12)}."
            notices.append(Notice("columns_left_out", message))
        return notices


def _is_summary(text: str) -> bool:
    return bool(re.match(SUMMARY_LABEL, text)) and not is_clause(text)


def arranged(lines: Sequence[Line]) -> tuple[list[Item], list[str], list[tuple[int, int]]]:
    """The items, the groups, and each line's group and item among them."""
    times: Counter[tuple[str, Item]] = Counter()
    items: dict[tuple[Item, int], int] = {}
    groups: dict[str, int] = {}
    places = []
    for line in lines:
        times[line.group, line.item] += 1
        item = items.setdefault((line.item, times[line.group, line.item]), len(items))
        places.append((groups.setdefault(line.group or NO_GROUP, len(groups)), item))
    worded = [replace(item, wording=item.wording or f"Item {number}") for number, (item, _) in enumerate(items, 1)]
    return with_criteria(worded), list(groups), places


def shown_groups(names: Sequence[str]) -> tuple[tuple[str, ...], list[Notice]]:
    """Groups that could be people are numbered. One group alone is no grouping."""
    if len(names) < 2:
        return (), []
    if not any(map(could_name_someone, names)):
        return tuple(names), []
    message = "The groups could be people’s names, so they were numbered. To keep a name, add “group” or a role to it."
    return tuple(f"Group {number}" for number in range(1, len(names) + 1)), [Notice("groups_numbered", message)]


def printed_mean(cell: str) -> Decimal | None:
    """A figure that is only checked, so any other text is passed over."""
    found = re.match(r"[-−]?\d{1,6}(?:[.,]\d{1,20})?(?![\d%])", cell)
    return read_number(found[0], "comma") if found else None


def fits(printed: Decimal, value: Fraction, slack: Fraction = Fraction()) -> bool:
    half_unit = Fraction(1, 2) * Fraction(10) ** min(0, int(printed.as_tuple().exponent))
    return abs(Fraction(printed) - value) <= max(half_unit, Fraction(1, 10**9)) + slack


def _mean(values: Sequence[Fraction]) -> Fraction:
    return sum(values, Fraction()) / len(values)


def summary_slips(table: StatementTable, column: int, means: dict[int, Fraction], slack: Fraction) -> Iterator[str]:
    """The printed means of criteria, or of all, that their statements do not give. `means` is by row number."""
    for line in table.lines:
        printed = printed_mean(line.row.cells[column]) if line.is_summary else None
        if printed is None or re.search(
            r"(?i)\b(?:sd|std|stdev|deviation|median|variance|mode|sum|n)\b", line.item.wording
        ):
            continue
        rated = [each for each in table.lines if each.row.number in means]
        own = [each for each in rated if each.group == line.group]
        criterion = [means[each.row.number] for each in own if each.item.criterion == line.item.criterion]
        is_last = all(each.row.number < line.row.number for each in own)
        candidates = [_mean(criterion)] if criterion else []
        if rated and not line.is_heading and (is_last or not criterion):
            wholes = [whole for lines in (own, rated) if lines for whole in _overall_means(lines, means)]
            is_overall = re.search(r"(?i)overall|grand|general", line.item.wording)
            candidates = [*wholes, *candidates] if is_overall else [*candidates, *wholes]
        if candidates and not any(fits(printed, each, slack) for each in candidates):
            found = shown(candidates[0], printed)
            yield f"{table.place(line.row, column)} is {printed}, but its statements give {found}."


def _overall_means(lines: Sequence[Line], means: dict[int, Fraction]) -> list[Fraction]:
    """By criterion and by statement, since chapters use both."""
    criteria: dict[str, list[Fraction]] = {}
    for line in lines:
        criteria.setdefault(line.item.criterion, []).append(means[line.row.number])
    return [_mean([_mean(each) for each in criteria.values()]), _mean([means[line.row.number] for line in lines])]


def shown(value: Fraction, printed: Decimal) -> str:
    return fixed(value, min(6, max(2, -int(printed.as_tuple().exponent))))


def slips_notice(code: str, slips: Sequence[str], remedy: str) -> list[Notice]:
    more = f" {len(slips) - 5} more do not fit." if len(slips) > 5 else ""
    return [Notice(code, f"{' '.join(slips[:5])}{more} {remedy}")] if slips else []
