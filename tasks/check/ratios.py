"""A percentage that is written with its count and its total, as in "16 out of 20 respondents (80%)"."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from inputs.check.manuscript import Number, Passage, Span
from metrics.vocabulary import drafts as words
from metrics.vocabulary.drafts import any_of, has_any
from reports.check.findings import QUESTION, WRONG

from .bounds import Bounds, fits
from .ledger import Check, Ledger, written_like

_OVER = re.compile(rf" ?/ ?|(?: [^\W\d]+)? (?:out )?{any_of(words.OUT_OF)} (?:the |all )?")
# From the total to its percentage: "respondents (", ", or ".
_THEN_SHARE = re.compile(r"(?: [^\W\d]+){0,3}(?: ?\(|,? or |,? atau )")
_THEN_RATIO = re.compile(r" ?\(")


class Ratio(NamedTuple):
    count: Number  # type: ignore[assignment]
    whole: Number
    share: Number

    @property
    def check(self) -> Check:
        says = f"{self.count.text} of {self.whole.text} is"
        return Check(self.share, "percentage", lambda read: [read(self.count) / read(self.whole)], says, factor=100)


def _between(first: Number, second: Number) -> str:
    return first.passage.text[first.end : second.start]


def counts_of_totals(passage: Passage) -> Iterator[tuple[Number, Number]]:
    for count, whole in pairwise(passage.numbers):
        is_part = count.is_count and whole.is_count and count.units <= whole.units > 0
        if is_part and _OVER.fullmatch(_between(count, whole)):
            yield count, whole


def ratios_in(passage: Passage) -> Iterator[Ratio]:
    numbers = list(passage.numbers)
    for count, whole in (
        counts_of_totals(passage) if len(numbers) > 2 and any(each.is_percent for each in numbers) else ()
    ):
        place = numbers.index(count)
        before, after = numbers[max(place - 1, 0) : place], numbers[place + 2 : place + 3]
        if before and before[0].is_percent and _THEN_RATIO.fullmatch(_between(before[0], count)):
            if passage.text[whole.end : whole.end + 1] == ")":
                yield Ratio(count, whole, before[0])
        elif after and after[0].is_percent and _THEN_SHARE.fullmatch(gap := _between(whole, after[0])):
            goes_on = re.match(r" ?[^\W\d]", passage.text[after[0].end :]) and "(" in gap
            if not goes_on and not has_any(gap, words.HEDGES):
                yield Ratio(count, whole, after[0])


def check_ratios(ledger: Ledger, passages: Sequence[Passage]) -> None:
    """`passages` are one paragraph, or the cells of one table."""
    ratios = [ratio for passage in passages for ratio in ratios_in(passage)]
    totals = Counter(ratio.whole.units for ratio in ratios)
    for ratio in ratios:
        usual = totals.most_common(1)[0][0]
        share = 100 * ratio.count.units / usual
        is_odd_total = totals[ratio.whole.units] == 1 < totals[usual] and not ledger.holds(ratio.check)
        if is_odd_total and fits(ratio.share, Bounds(share, share)):
            _blame_total(ledger, ratio, usual)
        elif ledger.holds(ratio.check) or not _is_of_the_rest(ratio):
            ledger.judge(ratio.check)
        else:
            ledger.judge(replace(ratio.check, level=QUESTION, advice="Is yours the share of the others?"))


def shares_in(sentence: Span) -> Iterator[tuple[Number, Number]]:
    """Each count with its percentage, as in "45 farmers or 75%"."""
    numbers = [each for each in sentence.passage.numbers if sentence.start <= each.start < sentence.end]
    wholes = {whole for _, whole in counts_of_totals(sentence.passage)}
    for count, share in pairwise(numbers):
        if (
            count.is_count
            and share.is_percent
            and count not in wholes
            and _THEN_SHARE.fullmatch(_between(count, share))
        ):
            yield count, share


def check_breakdown(ledger: Ledger, sentence: Span) -> None:
    """Counts that one sentence divides a whole into, if most of their percentages show that it does."""
    pairs = list(shares_in(sentence))
    whole = sum(count.units for count, _ in pairs)
    checks = [
        Check(
            share,
            "percentage",
            lambda read, count=count: [read(count) / whole],  # type: ignore[misc]
            f"{count.text} of the {whole:,} in this sentence is",
            QUESTION,
            factor=100,
            advice="Is yours of another total?",
        )
        for count, share in pairs
    ]
    if len(pairs) > 1 and whole and 2 * sum(map(ledger.holds, checks)) >= len(checks):
        for check in checks:
            ledger.judge(check)


def _is_of_the_rest(ratio: Ratio) -> bool:
    rest = 100 - 100 * ratio.count.units / ratio.whole.units
    return fits(ratio.share, Bounds(rest, rest))


def _blame_total(ledger: Ledger, ratio: Ratio, usual: int) -> None:
    right = written_like(ratio.whole, usual)
    share = written_like(ratio.share, Fraction(100 * ratio.count.units, usual))
    message = f"{ratio.share.text} is {ratio.count.text} of {right}, the total that the others have."
    ledger.flag(ratio.whole, WRONG, "percentage", right, message, [f"{ratio.count.text} / {right}", share])
    ledger.correct(ratio.whole, usual)
    ledger.checked.add(ratio.share)
