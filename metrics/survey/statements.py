"""Each statement's mean and standard deviation, pooled and by group."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any

from ..conventions import Conventions
from ..expression import Symbol
from ..result import Metric, Result
from ..scope import Scope
from ..working import Working
from .answers import counts_of, sizes_of
from .data import Item, Means, Responses, Survey, Tallies
from .declarations import Averaged, Tally, composite_mean, item_mean, item_sd

# As in "1. It is fast", "(b) It is fast", "2.3 It is fast" and "4 It is fast", but not "3 clicks are enough".
_OWN_NUMBER = re.compile(
    r"^(?:\(?(?:Q?\d{1,3}(?:\.\d{1,2})*[.):]+ ?|[a-z][.)] )|\d{1,3}(?:\.\d{1,2})* (?:- )?(?=[A-Z]))(?=[^\W\d])"
)


@dataclass(frozen=True, eq=False, kw_only=True)
class Rated:
    """A statement, a criterion or the whole questionnaire. `by_group` has the means of the groups that rated it."""

    name: str
    mean: Result
    sd: Result | None
    by_group: Mapping[str, Result]

    @property
    def results(self) -> list[Result]:
        return [self.mean, *([self.sd] if self.sd else []), *self.by_group.values()]


@dataclass(frozen=True, eq=False, kw_only=True)
class Statement(Rated):
    """`counts` run from low to high. `skipped` leaves out a group in which nobody rated it."""

    number: int
    counts: Sequence[int] = ()
    n: int = 0
    skipped: int = 0
    # It has more answers than there were respondents.
    is_overfull: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class _Copied(Result[Decimal]):
    @property
    def slack(self) -> Fraction:
        return Fraction(10) ** int(self.data.as_tuple().exponent) / 2

    @property
    def meaning(self) -> str:
        return "As given in your table"

    @cached_property
    def workings(self) -> tuple[Working, ...]:
        return ()


def statements_of(survey: Survey, conventions: Conventions) -> list[Statement]:
    survey = replace(survey, items=_without_numbers(survey.items))
    if isinstance(survey.answers, Means):
        return list(_reported(survey, survey.answers, conventions))
    return list(_counted(survey, survey.answers, conventions))


def _without_numbers(items: Sequence[Item]) -> tuple[Item, ...]:
    """The report numbers the statements itself."""
    return tuple(replace(item, wording=_OWN_NUMBER.sub("", item.wording)) for item in items)


def _scope(place: int, group: str | None = None) -> Scope:
    return Scope(label=f"item {place + 1}", group=group)


def _counted(survey: Survey, answers: Responses | Tallies, conventions: Conventions) -> Iterator[Statement]:
    def tally(counts: Sequence[int]) -> Tally:
        return Tally(tuple(pair for pair in zip(survey.scale.points, counts, strict=True) if pair[1])[::-1])

    counts, sizes = counts_of(survey, answers), sizes_of(survey)
    for place, item in enumerate(survey.items):
        rows, pooled = counts[:, place].tolist(), counts[:, place].sum(axis=0).tolist()
        yield Statement(
            name=item.wording,
            number=place + 1,
            mean=item_mean.measure(tally(pooled), conventions, _scope(place)),
            sd=item_sd.measure(tally(pooled), conventions, _scope(place)),
            by_group={
                group: item_mean.measure(tally(row), conventions, _scope(place, group))
                for group, row in zip(survey.groups, rows, strict=False)
                if any(row)
            },
            counts=pooled,
            n=sum(pooled),
            skipped=sum(max(0, size - sum(row)) for size, row in zip(sizes, rows, strict=True) if any(row)),
            is_overfull=any(sum(row) > size for size, row in zip(sizes, rows, strict=True)),
        )


def _reported(survey: Survey, answers: Means, conventions: Conventions) -> Iterator[Statement]:
    def copied(metric: Metric[Any], value: Decimal, scope: Scope) -> Result:
        return _Copied(metric, value, Symbol("x").of(Fraction(value)), conventions, scope)

    for place, item in enumerate(survey.items):
        given = {group: mean for group, row in enumerate(answers.means) if (mean := row[place]) is not None}
        first = next(iter(given))
        sizes = [answers.sizes[group] for group in given] if answers.sizes else []
        sd = answers.sds[first][place] if answers.sds and len(given) == 1 else None
        pooled = Averaged(list(map(Fraction, given.values())), "groups", sizes)
        yield Statement(
            name=item.wording,
            number=place + 1,
            mean=(
                copied(item_mean, given[first], _scope(place))
                if len(given) == 1
                else composite_mean.measure(pooled, conventions, _scope(place))
            ),
            sd=None if sd is None else copied(item_sd, sd, _scope(place)),
            by_group={
                name: copied(item_mean, given[group], _scope(place, name))
                for group, name in enumerate(survey.groups)
                if group in given
            },
            n=sum(sizes),
        )
