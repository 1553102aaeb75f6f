"""A table's percentages against its counts. What they are percentages of is learnt from those that agree."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from inputs.check.manuscript import Number
from metrics.expression import Expr, Literal
from metrics.vocabulary import drafts as words
from metrics.vocabulary.drafts import has_any
from metrics.vocabulary.headings import heading_named
from reports.check.findings import QUESTION, WRONG

from .bounds import Bounds, fits
from .layout import Column, Layout, Row, stated_sizes
from .ledger import Check, Ledger, Read, written_like
from .ratios import counts_of_totals

# Only so many columns on each side of a percentage are tried for its count and its total.
REACH = 6
_COUNT_AND_SHARE = re.compile(r"[\d,.]+ ?\( ?[\d,.]+ ?%? ?\)")


@dataclass(frozen=True, eq=False)
class Pair:
    """`column` is that of the count."""

    count: Number
    share: Number
    row: Row
    column: Column
    factor: int = 100

    def fits(self, whole: int | None, count: int | None = None) -> bool:
        if not whole:
            return False
        share = self.factor * (self.count.units if count is None else count) / whole
        return fits(self.share, Bounds(share, share))


@dataclass(frozen=True)
class Base:
    """What the percentages may be of. One that `is_stated` needs less agreement than one that is only inferred."""

    of: Callable[[Pair], Number | int | None]
    is_stated: bool = True

    def size(self, pair: Pair) -> int | None:
        whole = self.of(pair)
        return whole.units if isinstance(whole, Number) else whole


def check_percentages(ledger: Ledger, table: Layout) -> None:
    if pairs := list(_pairs_in_cells(table)):
        _judge(ledger, table, [pairs], is_certain=True)
    counts = [column for column in table.columns if _holds_counts(table, column)]
    for column in table.columns:
        if (factor := _factor_of(table, column)) and counts:
            near = sorted(counts, key=lambda each: (abs(each.index - column.index), each.index))[:REACH]
            choices = [pairs for each in near if (pairs := _pairs_in_columns(table, each, column, factor))]
            is_plain = not (set(words.words_in(column.leaf)) - words.PERCENT) and len(counts) == 1
            _judge(ledger, table, choices, is_certain=is_plain and has_any(counts[0].leaf, words.COUNT))


def _pairs_in_cells(table: Layout) -> Iterator[Pair]:
    for row in table.rows:
        for column in table.columns:
            cell = row.cells[column.index]
            if len(cell.numbers) == 2 and _COUNT_AND_SHARE.fullmatch(cell.text):
                count, share = cell.numbers
                if count.is_count and (share.is_percent or column.is_percentage):
                    yield Pair(count, share, row, column)


def _values(table: Layout, column: Column) -> list[Number]:
    return [value for row in table.data_rows if (value := row.values[column.index])]


def _holds_counts(table: Layout, column: Column) -> bool:
    values = _values(table, column)
    return bool(values) and all(each.is_count for each in values) and not _factor_of(table, column)


def _factor_of(table: Layout, column: Column) -> int:
    """100 for a column of percentages, 1 for one of shares, and otherwise 0."""
    values = _values(table, column)
    if has_any(column.heading, words.CUMULATIVE) or any(len(each.passage.numbers) > 1 for each in values):
        return 0
    is_share = bool(column.metric) and heading_named(column.metric).scale.is_share
    if any(each.is_percent for each in values) or is_share or column.is_percentage:
        is_of_one = all(each.size <= 1 and each.places and not each.is_percent for each in values)
        return 1 if is_of_one else 100
    return 0


def _pairs_in_columns(table: Layout, counts: Column, shares: Column, factor: int) -> list[Pair]:
    cells = ((row.values[counts.index], row.values[shares.index], row) for row in table.rows)
    return [
        Pair(count, share, row, counts, factor) for count, share, row in cells if count and share and count.is_count
    ]


def _bases(ledger: Ledger, table: Layout, pairs: Sequence[Pair]) -> Iterator[Base]:
    columns = list(dict.fromkeys(pair.column for pair in pairs))
    sums: Counter[object] = Counter()
    for row in table.data_rows:
        for column in table.columns:
            if (value := row.values[column.index]) and value.is_count:
                sums.update({column: value.units, (column, row.group): value.units, (row, column.leaf): value.units})
                sums[row] += value.units * (column in columns or (len(columns) == 1 and not _is_total(column)))
    totals = {}
    closing = None
    for row in reversed(table.rows):
        closing = totals[row] = row if row.is_summary else closing
    yield Base(lambda pair: _count_at(totals[pair.row], pair.column))
    yield Base(lambda pair: pair.column.size)
    near = [each for each in table.columns if abs(each.index - columns[0].index) <= REACH and each not in columns]
    for other in near:
        yield Base(lambda pair, other=other: _count_at(pair.row, other))  # type: ignore[misc]
    yield Base(lambda pair: sums[pair.column])
    yield Base(lambda pair: sums[pair.column, pair.row.group])
    yield Base(lambda pair: sums[pair.row])
    yield Base(lambda pair: sums[pair.row, pair.column.leaf])
    for size in _sizes_around(ledger, table):
        yield Base(lambda _, size=size: size)  # type: ignore[misc]
    implied = Counter(round(pair.factor * pair.count.units / pair.share.size) for pair in pairs if pair.share.units > 0)
    for guess, _ in implied.most_common(3):
        yield Base(lambda _, guess=guess: guess, is_stated=False)  # type: ignore[misc]


def _is_total(column: Column) -> bool:
    return has_any(column.leaf, words.SUM)


def _count_at(row: Row | None, column: Column) -> Number | None:
    value = row.values[column.index] if row else None
    return value if value and value.is_count else None


def _sizes_around(ledger: Ledger, table: Layout) -> list[int]:
    """Those that its headings, its caption and the nearest paragraphs give."""
    around = ledger.draft.around(table)
    titles = [*table.table.rows[0], *(each for each in around if each.role == "caption")]
    sizes = [each.units for passage in titles for each in passage.numbers if each.is_count and each.units > 5]
    for passage in around:
        sizes += (each.units for each in stated_sizes(passage))
        sizes += (whole.units for _, whole in counts_of_totals(passage))
    return list(dict.fromkeys(sizes))[:12]


def _judge(ledger: Ledger, table: Layout, choices: Sequence[Sequence[Pair]], *, is_certain: bool) -> None:
    """`choices` pair the same percentages with different counts. If `is_certain`, they are shares of the first."""
    tried = [(pairs, base) for pairs in choices for base in _bases(ledger, table, pairs)]
    scores = [sum(pair.fits(base.size(pair)) for pair in _telling(pairs)) for pairs, base in tried]
    if not tried:
        return
    agreeing = max(scores)
    pairs, base = tried[scores.index(agreeing)]
    telling = len(_telling(pairs))
    is_proved = agreeing >= (2 if base.is_stated else 3) and 3 * agreeing >= 2 * telling
    is_likely = is_certain and base.is_stated and 2 * agreeing >= telling > 0
    if not is_proved and not is_likely:
        if is_certain and telling > 1 and agreeing < telling:
            _ask_about_all(ledger, *next((each for each in tried if all(map(each[1].size, each[0]))), tried[0]))
        return
    failing = [pair for pair in pairs if not pair.row.is_summary and not pair.fits(base.size(pair))]
    if not failing:
        ledger.borne_out.update(whole for pair in pairs if isinstance(whole := base.of(pair), Number))
    if len(failing) == 1 and is_proved and _blame_count(ledger, failing[0], pairs, base):
        return
    bases = [other for own, other in tried if own is pairs and other.is_stated]
    for group in _groups_of_their_own(pairs, failing):
        _ask_about_group(ledger, group, bases)
        pairs = [pair for pair in pairs if pair not in group]
    for pair in pairs:
        has_other_way = any(pair.fits(other.size(pair)) for other in bases)
        if base.size(pair) and (pair.fits(base.size(pair)) or not (pair.row.is_summary or has_other_way)):
            check = _check(pair, base)
            ledger.judge(check if is_proved else replace(check, level=QUESTION, advice="Is yours of another total?"))


def _groups_of_their_own(pairs: Sequence[Pair], failing: Sequence[Pair]) -> Iterator[list[Pair]]:
    """Rows under one heading that all differ, as for a question that only some were asked."""
    for name in dict.fromkeys(pair.row.group for pair in failing if pair.row.group):
        group = [pair for pair in _telling(pairs) if pair.row.group == name]
        if len(group) > 1 and all(pair in failing for pair in group):
            yield group


def _ask_about_group(ledger: Ledger, group: Sequence[Pair], bases: Sequence[Base]) -> None:
    def distance(base: Base) -> float:
        return sum(abs(pair.factor * pair.count.units / (base.size(pair) or 1) - pair.share.size) for pair in group)

    nearest = min((base for base in bases if all(map(base.size, group))), key=distance, default=None)
    if nearest and (all(pair.fits(nearest.size(pair)) for pair in group) or not _share_a_total(group, reach=2)):
        for pair in group:
            ledger.judge(replace(_check(pair, nearest), level=QUESTION, advice="Is yours of another total?"))


def _telling(pairs: Sequence[Pair]) -> list[Pair]:
    """Zero is the same share of any total, and a total row's is mostly 100%."""
    return [pair for pair in pairs if pair.count.units and not pair.row.is_summary]


def _check(pair: Pair, base: Base) -> Check:
    whole = base.of(pair)

    def ways(read: Read) -> list[Expr]:
        return [read(pair.count) / (read(whole) if isinstance(whole, Number) else Literal(whole or 0))]

    says = f"{pair.count.text} of {base.size(pair):,} is"
    return Check(pair.share, "percentage", ways, says, factor=pair.factor)


def _ask_about_all(ledger: Ledger, pairs: Sequence[Pair], base: Base) -> None:
    failing = [pair for pair in _telling(pairs) if base.size(pair) and not pair.fits(base.size(pair))]
    if failing and not _share_a_total(pairs):
        advice = "No one total gives the percentages of this table. What are they percentages of?"
        ledger.judge(replace(_check(failing[0], base), level=QUESTION, advice=advice))


def _share_a_total(pairs: Sequence[Pair], reach: int = 20) -> bool:
    largest = max(_telling(pairs), key=lambda pair: pair.share.size)
    guess = round(largest.factor * largest.count.units / (largest.share.size or 1))
    return any(all(pair.fits(size) for pair in _telling(pairs)) for size in range(guess - reach, guess + reach + 1))


def _blame_count(ledger: Ledger, pair: Pair, pairs: Sequence[Pair], base: Base) -> bool:
    """One wrong count explains both a percentage and a total that differ."""
    whole = base.size(pair) or 0
    others = [each for each in pairs if each is not pair and not each.row.is_summary]
    lines = (
        [each for each in others if each.column is pair.column and each.row.group == pair.row.group],
        [each for each in others if each.row is pair.row],
    )
    for line in filter(None, lines):
        right = whole - sum(each.count.units for each in line)
        if right != pair.count.units and pair.fits(whole, right):
            text = written_like(pair.count, right)
            message = f"Both its percentage, {pair.share.text}, and the total of {whole:,} need a count of {text}."
            steps = [" − ".join(f"{each:,}" for each in (whole, *(other.count.units for other in line))), text]
            ledger.flag(pair.count, WRONG, "percentage", text, message, steps)
            ledger.correct(pair.count, right)
            for each in (pair, *others):
                if base.size(each):
                    ledger.judge(_check(each, base))
            return True
    return False
