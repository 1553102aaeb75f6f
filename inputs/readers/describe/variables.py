"""One column as measurements or as categories, with the risk that it tells of people."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pyarrow.compute as pc

from inputs.blocks.table import Column, Table
from inputs.numbers import is_number
from inputs.text import clean, label_key, natural_order
from metrics.describe.data import MISSING, Categories, Measurements, Variable
from metrics.errors import InputError
from metrics.limits import DESCRIBED_CATEGORIES
from metrics.notice import Notice
from metrics.words import quoted

from ..cases.measurements import read_numbers
from ..survey.answers import is_skip
from ..survey.headings import NO_GROUP, Topic, topic_of
from ..survey.people import Risk, risk_of

# Of a category: Pass, pass and "PASS " are one.
_MOST_SPELLINGS = 8 * DESCRIBED_CATEGORIES
_MOST_CODES = 12
_OUTCOME = re.compile(r"(?i)pass(?:ed)?|fail(?:ed|ure)?|(?:un)?success(?:ful)?|berhasil|gagal")
# As in "340 ms", "1.2s" and "85%", but not "3rd", "4A" or "2 Ana".
_WITH_UNIT = re.compile(r"[-+−]?\d[\d.,]* ?((?!st$|nd$|rd$|th$)[a-zµ][a-zA-Z/²³]{0,7}|[KMG]i?B|FPS|°[CF]?|%)")
_LONG_DIGITS = re.compile(r"\+?\d[\d -]{6,}")


@dataclass(frozen=True)
class ReadColumn:
    """Without a `variable` it cannot be described, and a notice says why unless that is its `risk`."""

    variable: Variable | None
    risk: Risk = Risk.NONE
    notices: tuple[Notice, ...] = ()


def is_outcome(text: str) -> bool:
    return bool(_OUTCOME.fullmatch(text))


def with_units_in_headings(table: Table) -> Table:
    """Instruments and laboratory sheets put a row of units under the headings."""
    numeric = [column for column in table.columns if column.is_numeric]
    units = {column: column.text(0).strip("()[] ") for column in table.columns}
    given = [units[column] for column in numeric if not is_skip(units[column])]
    is_bare = all(
        is_skip(units[column]) or column.text(0)[:1] in "([" for column in table.columns if column not in numeric
    )
    if len(table) < 3 or not given or not is_bare or not all(_WITH_UNIT.fullmatch(f"1 {unit}") for unit in given):
        return table
    if len(table.columns) == 1 and table.columns[0].text(0)[:1] not in "([":
        return table

    def below(column: Column) -> Column:
        unit, rows = units[column], column.row_numbers
        name = (
            column.name
            if is_skip(unit) or column not in numeric or column.name.endswith(")")
            else f"{column.name} ({unit})"
        )
        return replace(
            column,
            name=name,
            values=column.values.slice(1),
            row_numbers=rows + 1 if isinstance(rows, int) else rows[1:],
        )

    return replace(table, columns=list(map(below, table.columns)))


def read_column(column: Column, decimal: str = "") -> ReadColumn:
    if _holds_contacts(column):
        return ReadColumn(None, Risk.CERTAIN)
    unit = _unit_in_cells(column)
    if not unit and not column.is_numeric and column.sample:
        return read_categories(column)
    bare = replace(column, values=pc.replace_substring_regex(column.values, rf"\s?{unit}\s*$", "")) if unit else column
    try:
        (values,), notices = read_numbers([_with_nan_for_gaps(bare)], decimal, unit="%")
    except InputError as error:
        return _read_mixed(column, error)
    if np.isnan(values).all():
        return ReadColumn(None)
    return ReadColumn(Measurements(column.name, values, unit), notices=tuple(notices))


def _with_nan_for_gaps(column: Column) -> Column:
    """A column that Arrow can cast whole is read ten times as fast."""
    is_gap = pc.or_(pc.equal(column.values, ""), pc.equal(column.values, "NA"))
    return replace(column, values=pc.if_else(is_gap, "nan", column.values)) if pc.any(is_gap).as_py() else column


def _holds_contacts(column: Column) -> bool:
    """Telephone and student numbers: long, and headed as such or all of one length."""
    texts = column.sample
    if not texts or not all(map(_LONG_DIGITS.fullmatch, texts)):
        return False
    lengths = set(map(len, texts))
    is_code = any(text[0] in "0+" for text in texts) or (len(lengths) == 1 and min(lengths) > 8 and len(texts) > 2)
    return is_code or topic_of(column.name) in (Topic.NAME, Topic.PERSON, Topic.TIME)


def _unit_in_cells(column: Column) -> str:
    units = {
        found[1] if (found := _WITH_UNIT.fullmatch(text)) else ""
        for text in column.sample
        if not is_number(text) or "%" in text
    }
    return units.pop() if len(units) == 1 else ""


def _read_mixed(column: Column, error: InputError) -> ReadColumn:
    """0, 1, 2 and 3+ are categories. The cell at fault is never quoted, as it may hold a name."""
    if error.field == "decimal":
        choose = f"{error.message} Until then, that column is left out."
        return ReadColumn(None, notices=(Notice("mixed_column", choose),))
    words = [text for text in column.sample if not is_number(text)]
    if not column.is_fractional and len(column.keys) <= _MOST_CODES and all(re.search(r"\d", text) for text in words):
        as_categories = read_categories(column)
        if words and as_categories.variable:
            message = (
                f"Column {quoted(column.name)} is not all plain numbers, so its values were counted as categories."
            )
            return replace(as_categories, notices=(Notice("mixed_column", message),))
    place = found[0] if (found := re.match(r"Row [\d,]+", error.message)) else "A cell"
    message = (
        f"Column {quoted(column.name)} mixes numbers with something else, so it was left out. "
        f"{place} is the first that is no plain number: correct or empty it."
    )
    return ReadColumn(None, notices=(Notice("mixed_column", message),))


def read_categories(column: Column) -> ReadColumn:
    is_long = len(column.sample) > 2 * DESCRIBED_CATEGORIES
    if is_long and len(column.keys) > 0.9 * len(column.sample):
        return ReadColumn(None, Risk.CERTAIN)
    encoded = column.values.combine_chunks().dictionary_encode()
    if len(encoded.dictionary) > _MOST_SPELLINGS:
        return _too_many(column)
    indices = encoded.indices.to_numpy()
    texts = [clean(text) for text in encoded.dictionary.to_pylist()]
    spelling: dict[str, str] = {}
    labels = ["" if _is_missing(text) else spelling.setdefault(label_key(text), text) for text in texts]
    counts: Counter[str] = Counter()
    for label, count in zip(labels, np.bincount(indices).tolist(), strict=True):
        counts[label] += count
    del counts[""]
    if not counts:
        return ReadColumn(None)
    risk = Risk.NONE if all(is_outcome(text) or is_number(text) for text in counts) else risk_of(column.name, counts)
    if risk is Risk.CERTAIN:
        return ReadColumn(None, risk)
    if len(counts) > DESCRIBED_CATEGORIES:
        return _too_many(column)
    order = in_order(counts)
    codes = np.array([order.index(label) if label else MISSING for label in labels], dtype=np.int16)
    return ReadColumn(Categories(column.name, order, codes[indices]), risk)


def _is_missing(text: str) -> bool:
    """Among words, "None" and "Prefer not to say" are answers."""
    return is_skip(text) and text.casefold() not in ("none", "prefer not to say")


def in_order(counts: Mapping[str, int]) -> tuple[str, ...]:
    """By their numbers where they have any, as 2nd year does, and otherwise the commonest first."""
    labels = sorted(counts, key=natural_order)
    if 2 * sum(bool(re.search(r"\b\d", label)) for label in labels) <= len(labels):
        labels.sort(key=lambda label: -counts[label])
    return tuple(sorted(labels, key=lambda label: label == NO_GROUP))


def _too_many(column: Column) -> ReadColumn:
    message = f"Column {quoted(column.name)} has more than {DESCRIBED_CATEGORIES} categories, so it was left out."
    return ReadColumn(None, notices=(Notice("columns_left_out", message),))


def as_codes(measurements: Measurements) -> Categories | None:
    """A few whole numbers, such as 1 for male and 2 for female, as categories."""
    head = measurements.values[:1000]
    if len(np.unique(head)) > DESCRIBED_CATEGORIES + 1 or (head % 1 > 0).any():
        return None
    is_missing = np.isnan(measurements.values)
    numbers = np.unique(measurements.values[~is_missing])
    if len(numbers) > DESCRIBED_CATEGORIES or (numbers % 1).any():
        return None
    codes = np.where(is_missing, MISSING, np.searchsorted(numbers, measurements.values)).astype(np.int16)
    return Categories(measurements.name, tuple(str(int(number)) for number in numbers), codes)


def as_groups(categories: Categories) -> Categories:
    """Rows without a value become a group of their own."""
    if not categories.missing:
        return categories
    labels = tuple(dict.fromkeys([*categories.labels, NO_GROUP]))
    codes = np.where(categories.codes == MISSING, labels.index(NO_GROUP), categories.codes).astype(np.int16)
    return Categories(categories.name, labels, codes)
