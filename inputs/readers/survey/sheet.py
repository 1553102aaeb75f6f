"""A sheet with a row for each respondent: its headings, and its columns as codes for their few different texts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from inputs.files.sheet import Sheet, cells_from_rows
from inputs.text import label_key
from metrics.errors import InputError, TooMuchError
from metrics.expression import Flags, Integers
from metrics.limits import PREAMBLE_ROWS, SURVEY_RESPONDENTS
from metrics.notice import Alternative, Notice
from metrics.words import counted, quoted, was

from .answers import Answer, is_skip, read_answer
from .headings import SUMMARY_LABEL, Topic, is_item_heading, is_sentence, topic_of
from .scales import Stated
from .statements import Row, StatementTable, rows_of, tidy

# A column with more different texts than this holds no ratings and no groups.
MOST_TEXTS = 400
_HEAD_ROWS = PREAMBLE_ROWS + 40


@dataclass(frozen=True, eq=False)
class Column:
    """`name` tells it from others with the same `heading`. `above` is the cell over the heading."""

    name: str
    heading: str
    above: str
    dictionary: pa.Array
    codes: Integers
    stated: Stated

    @cached_property
    def topic(self) -> Topic | None:
        return topic_of(self.heading)

    @cached_property
    def texts(self) -> list[str]:
        return [] if len(self.dictionary) > MOST_TEXTS else list(map(tidy, self.dictionary.to_pylist()))

    @cached_property
    def answers(self) -> list[Answer | None]:
        return [None if is_skip(text) else read_answer(text, self.stated.words) for text in self.texts]

    @cached_property
    def counts(self) -> list[int]:
        return list(np.bincount(self.codes, minlength=len(self.dictionary)).tolist())

    def where(self, by_text: Sequence[bool], otherwise: bool = False) -> Flags:
        return np.array(by_text)[self.codes] if self.texts else np.full(len(self.codes), otherwise)

    def matches(self, pattern: str) -> Flags:
        found: Flags = pc.match_substring_regex(self.dictionary, pattern).to_numpy(zero_copy_only=False)
        return found[self.codes]

    @cached_property
    def is_filled(self) -> Flags:
        return self.where([not is_skip(text) for text in self.texts]) if self.texts else self.matches(r"\S")

    @cached_property
    def is_answer(self) -> Flags:
        return self.where([answer is not None for answer in self.answers])

    @property
    def share_of_answers(self) -> float:
        return int(self.is_answer.sum()) / max(1, int(self.is_filled.sum()))

    @property
    def present(self) -> list[tuple[str, Answer | None, int]]:
        """Each text that is filled in, with its answer and how often it occurs."""
        rows = zip(self.texts, self.answers, self.counts, strict=False)
        return [(text, answer, count) for text, answer, count in rows if count and not is_skip(text)]

    @cached_property
    def counts_by_text(self) -> Counter[str]:
        """Each text under its first spelling."""
        spellings: dict[str, str] = {}
        counts: Counter[str] = Counter()
        for text, _, count in self.present:
            counts[spellings.setdefault(label_key(text), text)] += count
        return counts


@dataclass(frozen=True)
class ResponseSheet:
    """In a sheet that was turned, `row_numbers` are the columns that the respondents stood in."""

    columns: Sequence[Column]
    row_numbers: Integers
    field: str
    notices: tuple[Notice, ...] = ()
    is_turned: bool = False

    def only(self, rows: Flags) -> ResponseSheet:
        if rows.all():
            return self
        columns = [replace(column, codes=column.codes[rows]) for column in self.columns]
        return replace(self, columns=columns, row_numbers=self.row_numbers[rows])

    def place(self, row: int, column: Column) -> str:
        if self.is_turned:
            return f"Column {self.row_numbers[row]:,} of row {quoted(column.name)}"
        return f"Row {self.row_numbers[row]:,} of column {quoted(column.name)}"

    @property
    def labelled_summaries(self) -> Flags:
        """Rows that begin with a word such as Average or Total, or that repeat the headings."""
        found = np.zeros(len(self.row_numbers), dtype=bool)
        begun = found.copy()
        for column in self.columns[:4]:
            is_label = column.matches(SUMMARY_LABEL)
            # "Average" is also an answer.
            if sum(bool(answer and answer.word) for answer in column.answers) > 1:
                is_label &= ~column.is_answer
            found |= is_label & ~begun
            begun |= column.is_filled
        worded = [column for column in self.columns if column.texts and not read_answer(column.heading)]
        repeats = sum(column.where([text == column.heading for text in column.texts]) for column in worded)
        found |= 2 * np.asarray(repeats) > max(1, len(worded))
        return found


def open_sheet(sheet: Sheet, field: str, stated: Stated, header: int = -1) -> ResponseSheet:
    """`header` is the heading row's number, 0 for none, or negative to look for it."""
    head = rows_of(sheet, _HEAD_ROWS)
    if not head:
        raise InputError(field, "No rows were found. Put the headings first, and a row for each respondent below them.")
    top = _top(head, header)
    is_answers = _holds_answers(head[top], head[top + 1 :], stated)
    has_header = header > 0 or (header < 0 and (not is_answers or _numbers_the_items(head[top])))
    # A row of answers may have a name beside it, which must not become a heading.
    headings = [
        cell
        if has_header and (not is_answers or cell.isdigit() or topic_of(cell)) and "@" not in cell.split(" ")[0]
        else ""
        for cell in head[top].cells
    ]
    body = head[top + has_header :]
    if not body:
        raise InputError(field, "Only a row of headings was found. Add a row for each respondent below it.")
    if sheet.overlong_row and sheet.overlong_row >= head[top].number:
        raise InputError(
            field,
            f"Row {sheet.overlong_row:,} has more cells than the other rows. "
            "If a comment or a statement holds the separator, put it in quotation marks.",
        )
    cells = sheet.cells.slice(body[0].number - sheet.first_row)
    if cells.num_rows > 2 * SURVEY_RESPONDENTS:
        raise too_many_respondents(field)
    above = head[top - 1].cells if top and has_header else [""] * len(headings)
    headings = [own or (upper if topic_of(upper) else "") for own, upper in zip(headings, above, strict=True)]
    columns = _columns(cells, headings, above, stated)
    notices = []
    if top:
        notices.append(
            Notice("title_ignored", f"{counted(top, 'line')} above the headings {was(top)} not read as answers.")
        )
    if not has_header and header < 0:
        other = Alternative("It holds the headings", {"header": str(head[top].number)})
        notices.append(Notice("no_header", "The first row was read as answers, since it holds no headings.", (other,)))
    return ResponseSheet(columns, np.arange(cells.num_rows) + body[0].number, field, tuple(notices))


def too_many_respondents(field: str) -> TooMuchError:
    return TooMuchError(field, f"There are more than {SURVEY_RESPONDENTS:,} respondents. Use a random sample of them.")


def _top(head: Sequence[Row], header: int) -> int:
    if header > 0:
        if header not in (numbers := [row.number for row in head]):
            raise InputError("header", f"Row {header:,} is empty, so it cannot hold the headings. Choose another row.")
        return numbers.index(header)
    fills = [sum(map(bool, row.cells)) for row in head]
    rated = (index for index, row in enumerate(head) if sum(read_answer(cell) is not None for cell in row.cells) > 1)
    first_rated = next(rated, len(head))
    return min(first_rated, next(index for index, fill in enumerate(fills) if fill > 0.6 * max(fills)))


def _is_answer(cell: str, stated: Stated) -> bool:
    """A numbered statement, such as "1. It is easy to use", is none."""
    answer = read_answer(cell, stated.words)
    return answer is not None and (not answer.word or read_answer(answer.word, stated.words) is not None)


def _holds_answers(row: Row, below: Sequence[Row], stated: Stated) -> bool:
    """Whether it goes on as the rows below it do."""
    filled = [index for index, cell in enumerate(row.cells) if cell]
    rated = [i for i in filled if not below or any(read_answer(each.cells[i], stated.words) for each in below[:8])]
    return 2 * sum(_is_answer(row.cells[i], stated) for i in rated) > len(rated)


def _numbers_the_items(row: Row) -> bool:
    numbers = [int(cell) for cell in row.cells if cell.isdecimal() and len(cell) < 4]
    is_counting = len(numbers) > 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    is_headed = topic_of(next(filter(None, row.cells))) is not None
    return is_headed or (is_counting and (len(numbers) > 5 or not row.cells[0]))


def _columns(cells: pa.Table, headings: Sequence[str], above: Sequence[str], stated: Stated) -> list[Column]:
    columns: dict[str, Column] = {}
    for number, (values, heading, upper) in enumerate(zip(cells.columns, headings, above, strict=True), 1):
        encoded = values.combine_chunks().dictionary_encode()
        codes = encoded.indices.to_numpy().astype(np.min_scalar_type(len(encoded.dictionary)))
        name = heading or f"Column {number}"
        name = f"{name} ({number})" if name in columns else name
        column = Column(name, heading, upper, encoded.dictionary, codes, stated)
        if heading or column.is_filled.any():
            columns[name] = column
    return list(columns.values())


def open_turned(rows: Sequence[Row], field: str, stated: Stated) -> ResponseSheet | None:
    """A sheet with the statements down its side. Its headings are people, so they are never kept."""
    top = _top(rows, -1)
    headings, body = rows[top].cells, rows[top + 1 :]

    def holds_answers(index: int) -> bool:
        cells = [row.cells[index] for row in body if row.cells[index]]
        return 2 * sum(_is_answer(cell, stated) for cell in cells) > len(cells)

    unknown = (index for index, text in enumerate(headings) if index and topic_of(text) in (None, Topic.PERSON))
    values = list(filter(holds_answers, unknown))
    if 2 * sum(is_sentence(headings[i]) or is_item_heading(headings[i]) for i in values) >= len(values):
        return None
    hidden = tuple("" if index in values else heading for index, heading in enumerate(headings))
    table = StatementTable(hidden, body, values, field)
    if not table.has_statements:
        return None
    lines = [line for line in table.lines if not line.is_summary]
    titles = [
        f"{line.item.criterion} [{line.item.wording}]" if line.item.criterion else f"[{line.item.wording}]"
        for line in lines
    ]
    if not lines:
        return None
    cells = cells_from_rows(([line.row.cells[index] for line in lines] for index in values), len(lines))
    notice = Notice("turned", "Each row was read as a statement, and each column of ratings as a respondent.")
    columns = _columns(cells, titles, [""] * len(titles), stated)
    return ResponseSheet(columns, np.array(values) + 1, field, (notice,), is_turned=True)
