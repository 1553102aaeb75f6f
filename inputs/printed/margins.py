"""Totals and rates beside the counts. A title only suggests one: the values have to bear it out."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from metrics.words import quoted

from ..numbers import read_number
from ..roles import ACTUAL, PREDICTED, opposite, split_role
from .lines import BLANKS, Cell, is_value
from .names import bare, class_key

_TOTAL = re.compile(
    r"(?:(?:grand|row|column|col|total) ?)?(?:totals?|totale|sum|suma|soma|jumlah|toplam)(?: \w+)?|all|σ|∑|n|support",
    re.IGNORECASE,
)
_RATE = re.compile(
    r"%.*|.*\(%\)|(?:(?:overall|percent(?:age)?|class|user[’']?s?|producer[’']?s?|[up])[ ._])?"
    r"(?:percent(?:age)?|correct|precision|recall|sensitivity|specificity|acc(?:uracy|\.)?|error(?: rate)?|rate|ppv|npv"
    r"|ua|pa|f1?(?:[- ](?:score|measure))|f1|omission|commission|kappa)",
    re.IGNORECASE,
)
_OF_ACTUAL = re.compile(r"recall|sensitivity|producer|^p_|^pa$|omission|support", re.IGNORECASE)
_OF_PREDICTED = re.compile(r"precision|ppv|user|^u_|^ua$|commission", re.IGNORECASE)
# These are ordinary names of classes as well.
_EVERYDAY = frozenset({"all", "error", "n"})
_LARGEST = Decimal(10) ** 15

Cells = Sequence[Sequence[Cell]]


@dataclass(frozen=True)
class Check:
    """What a margin turned out to be: its `name` for a notice, or a `problem`. It may show what its lines are."""

    name: str = ""
    problem: str = ""
    lines_are: str | None = None


@lru_cache(maxsize=8192)
def is_total(label: str) -> bool:
    return any(_TOTAL.fullmatch(form) for form in (bare(label), split_role(bare(label))[1]))


@lru_cache(maxsize=8192)
def is_title(label: str) -> bool:
    return is_total(label) or bool(_RATE.fullmatch(split_role(bare(label))[1]))


@lru_cache(maxsize=4096)
def value_of(cell: str) -> Decimal:
    """A cell's size for checking sums. What is no number counts as 0 here, and is refused later."""
    if len(cell) < 16 and cell.isdecimal():
        return Decimal(cell)
    number = None if cell in BLANKS else read_number(cell.removesuffix("%"))
    return number if number is not None and -_LARGEST < number < _LARGEST and number.adjusted() > -30 else Decimal()


def _last_place(cell: str) -> Decimal:
    return Decimal(1).scaleb(min(int(value_of(cell).as_tuple().exponent), 0))


def adds_up(cells: Sequence[str], total: str) -> bool:
    values = [value_of(cell) for cell in cells]
    are_whole = all(value == int(value) for value in values)
    slack = 0 if are_whole else sum(map(_last_place, [*cells, total])) / 2
    return abs(sum(values) - value_of(total)) <= slack


@lru_cache(maxsize=4096)
def shows(printed: str, part: Decimal | int, whole: Decimal | int) -> bool:
    """Whether a printed share or percentage is this fraction, rounded or cut short. Any stands for 0 / 0."""
    if not whole:
        return True
    share = Decimal(part) / whole
    value = value_of(printed)
    step = _last_place(printed) + Decimal("1e-7")
    is_share = "%" not in printed and (share == value or (step < 1 and abs(share - value) < step))
    return is_share or abs(100 * share - value) < step


def class_places(
    names: Sequence[str], lines: Cells, across: Sequence[str], classes_across: Sequence[str] = ()
) -> list[int]:
    """Which of the columns called `names` hold classes, given the names `across` them. Turn the table for rows."""
    titles = [place for place, name in enumerate(names) if name and is_title(name)]
    places = [place for place, name in enumerate(names) if name and not is_title(name)]
    if not titles:
        return places
    if summed := _in_last_total(names, lines, places, titles):
        return summed
    other_side = set(map(class_key, across))
    agreed = set(map(class_key, classes_across))
    has_margin = False
    for place in titles:
        name = names[place]
        key = class_key(name)
        fits = [adds_up([line[each] for each in places], line[place]) for line in lines if line[place].strip("0")]
        is_sum = is_total(name) and 2 * sum(fits) > len(lines) - (len(places) > 1) and len(places) + len(across) > 3
        # A few sums fit by chance, so they do not outweigh the other side, where it is a class.
        is_sum = is_sum and (all(fits) or key not in agreed)
        are_counts = all(_is_count(line[place]) for line in lines[: len(places) + 1])
        is_everyday = key in _EVERYDAY
        is_paired = key in other_side
        is_like_a_class = _cannot_be_total(lines, places, place) or _ends_alike(name, [names[each] for each in places])
        is_no_total = is_total(name) and not any(fits) and is_like_a_class
        could_be_class = (is_paired and is_everyday) or (are_counts and (is_paired or is_everyday or is_no_total))
        is_inside = is_paired and place < max(places, default=0)
        if could_be_class and (is_inside or not is_sum) and not has_margin:
            places.append(place)
        else:
            has_margin = has_margin or bool(places)
    return sorted(places)


def _ends_alike(name: str, classes: Sequence[str]) -> bool:
    """As "Total loss" does beside "Partial loss"."""
    ending = class_key(name).partition(" ")[2]
    return bool(ending) and any(class_key(each).endswith(f" {ending}") for each in classes)


def _is_count(cell: str) -> bool:
    return value_of(cell) == int(value_of(cell)) and "%" not in cell


def _in_last_total(names: Sequence[str], lines: Cells, places: Sequence[int], titles: Sequence[int]) -> list[int]:
    """The columns before the last total, if that adds up only with those that are named like margins."""
    last = max((place for place in titles if is_total(names[place])), default=0)
    before = [place for place in range(last) if names[place]]
    filled = [line for line in lines if line[last] not in BLANKS and _is_count(line[last])]

    def is_sum_of(columns: Sequence[int]) -> bool:
        return all(adds_up([line[place] for place in columns], line[last]) for line in filled)

    has_titles = len(before) > len(places) and all(place < last for place in places)
    return before if has_titles and is_sum_of(before) and not is_sum_of(places) else []


def _cannot_be_total(lines: Cells, places: Sequence[int], place: int) -> bool:
    """Whether it is mostly smaller than a count beside it, or stands beside the only count of a table."""
    if not places or not all(line[place].isdigit() for line in lines):
        return False
    smaller = sum(value_of(line[place]) < max(value_of(line[each]) for each in places) for line in lines)
    return 2 * smaller > len(lines) or len(lines) == len(places) == 1


def check(
    title: str, margin: Sequence[Cell], counts: Cells, names: Sequence[str], across: Sequence[str], side: str
) -> Check:
    """A margin with a cell for each line of `counts`. `side` is "row" if those are rows, and else "column"."""
    kind = "column" if side == "row" else "row"
    called = f"the {kind} {quoted(bare(title))}" if title else f"a {kind} without a heading"
    wrong = [place for place, cell in enumerate(margin) if cell not in BLANKS and not adds_up(counts[place], cell)]
    if not wrong and (is_total(title) or not (title or BLANKS.intersection(margin))):
        return Check(f"the {side} totals", lines_are=ACTUAL if _OF_ACTUAL.search(title) else None)
    if is_total(title):
        place = wrong[0]
        return Check(
            problem=f"The total of {side} {quoted(names[place])} is given as {quoted(margin[place])}, but its cells "
            f"add up to {sum(map(value_of, counts[place])):,}. Correct the count or the total."
        )
    printed = [(place, cell) for place, cell in enumerate(margin) if cell not in BLANKS]
    fits = {
        way
        for way, fractions in _rates(counts, names, across)
        if all(is_value(cell) and shows(cell, *fractions[place]) for place, cell in printed)
    }
    # Without a heading, a few whole numbers are more likely counts out of place.
    if not fits or (not title and len(printed) < len(margin)):
        return Check(
            problem=f"{called[0].upper()}{called[1:]}, with {quoted(printed[0][1])}, does not follow from the counts "
            f"beside it. Correct the table, or paste it without that {kind}."
        )
    role = next(
        (role for role, words in ((ACTUAL, _OF_ACTUAL), (PREDICTED, _OF_PREDICTED)) if words.search(title)), None
    )
    if ("along" in fits) == ("across" in fits):
        return Check(called)
    return Check(called, lines_are=role if "along" in fits else opposite(role))


def _rates(
    counts: Cells, names: Sequence[str], across: Sequence[str]
) -> Iterator[tuple[str, list[tuple[Decimal, Decimal]]]]:
    """Each rate that a tool prints for every line, as fractions, and whether it divides by the line's own total."""
    numbers = [[value_of(cell) for cell in line] for line in counts]
    places = {name: place for place, name in enumerate(across)}
    crossing = dict(zip(across, (sum(line, Decimal()) for line in zip(*numbers, strict=True)), strict=True))
    everything = sum(crossing.values(), Decimal())
    classes = [
        (line[places[name]] if name in places else Decimal(), sum(line, Decimal()), crossing.get(name, Decimal()))
        for name, line in zip(names, numbers, strict=True)
    ]
    rates = {
        "along": [(hits, own) for hits, own, _ in classes],
        "across": [(hits, other) for hits, _, other in classes],
        "f1": [(2 * hits, own + other) for hits, own, other in classes],
        "share": [(own, everything) for _, own, _ in classes],
        "specificity": [(everything - own - other + hits, everything - own) for hits, own, other in classes],
        "npv": [(everything - own - other + hits, everything - other) for hits, own, other in classes],
        "accuracy": [(everything - own - other + 2 * hits, everything) for hits, own, other in classes],
    }
    for way, fractions in rates.items():
        yield way, fractions
        yield way, [(whole - part, whole) for part, whole in fractions]


def are_proportions(printed: Sequence[str], row: Sequence[str], counts: Cells) -> bool:
    """Whether a line under a row of R's CrossTable is one of the figures that it works out for each count."""
    columns = [sum(map(value_of, column), Decimal()) for column in zip(*counts, strict=True)]
    everything = sum(columns, Decimal())
    own = sum(map(value_of, row), Decimal())

    def fits(cell: str, count: Decimal, column: Decimal) -> bool:
        expected = own * column / (everything or 1)
        fractions = [(count, own), (count, column), (count, everything), ((count - expected) ** 2, expected)]
        return any(shows(cell, *fraction) for fraction in [*fractions, (expected, Decimal(1))])

    return all(map(fits, printed, map(value_of, row), columns))
