"""Columns of class labels as codes, with spellings merged and missing values found."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from inputs.blocks.table import Column
from inputs.numbers import label_number
from inputs.text import MISSING_WORDS, checked_name, clean, label_key, natural_order
from metrics.errors import InputError, TooMuchError
from metrics.expression import Flags, Integers
from metrics.limits import MOST_CLASSES
from metrics.notice import Alternative, Notice
from metrics.words import listed, quoted

MISSING = -1
MOST_SPELLINGS = 5 * MOST_CLASSES
FEWEST_IDS = 12
_WRAPPED = re.compile(r"""b?'(.+)'|"(.+)"|\[([^\[\],]+)\]|(?:tensor|np\.\w+)\(([^(),]+)\)|\*\*(.+)\*\*""")
_WEKA_UNKNOWN = re.compile(r"\d{1,3}:\?")
_WEKA_LABEL = re.compile(r"([1-9]\d{0,2}):(.+)")


@dataclass(frozen=True)
class Labels:
    """`codes` has an array for each column, indexing `names`, with MISSING for an empty cell."""

    names: list[str]
    codes: list[Integers]
    notices: list[Notice]


@dataclass(frozen=True)
class _Spellings:
    """One column's distinct texts, how often each occurs, and each row's index into them."""

    column: Column
    texts: list[str]
    counts: list[int]
    indices: Integers

    @property
    def keys(self) -> set[str]:
        return {label_key(text) for text in self.texts if text}


def only_present(names: Sequence[str], codes: Integers) -> tuple[list[str], Integers]:
    """Renumber codes without gaps, after rows were left out."""
    is_present = np.bincount(codes, minlength=len(names)) > 0
    present = [name for name, occurs in zip(names, is_present, strict=True) if occurs]
    return present, codes if len(present) == len(names) else (np.cumsum(is_present) - 1)[codes]


def in_kept_rows(labels: Labels, kept: Flags) -> Labels:
    """Without the names that occur only in rows left out, such as the words of a stray line."""
    if kept.all():
        return labels
    occurs = np.any([np.bincount(codes[kept], minlength=len(labels.names)) for codes in labels.codes], axis=0)
    if occurs.sum() < 2:
        return labels
    recode = np.append(np.where(occurs, np.cumsum(occurs) - 1, MISSING), MISSING)
    names = [name for name, is_kept in zip(labels.names, occurs, strict=True) if is_kept]
    return Labels(names, [recode[codes] for codes in labels.codes], labels.notices)


def read_labels(columns: Sequence[Column], na: str = "", *, must_overlap: bool = True) -> Labels:
    """`na` is "class" or "missing", for words such as NA and None; left empty, the columns decide."""
    spelled = [_spellings(column) for column in columns]
    absent, notices = _missing_words(spelled, na)
    if must_overlap:
        for other in spelled[1:]:
            _check_comparable(spelled[0], other, absent)
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for each in spelled:
        for text, count in zip(each.texts, each.counts, strict=True):
            if text and label_key(text) not in absent:
                uses[label_key(text)][text] += count
    if len(uses) > MOST_CLASSES:
        raise _too_many(max(spelled, key=lambda each: len(each.texts)).column, len(uses))
    names = {key: _name(key, spellings) for key, spellings in uses.items()}
    names = _without_weka_numbers(names)
    order = {key: code for code, key in enumerate(sorted(names, key=lambda key: natural_order(names[key])))}
    codes = [
        np.array([order.get(label_key(text), MISSING) for text in each.texts], np.int32)[each.indices]
        for each in spelled
    ]
    merged = [f"{listed(map(quoted, uses[key]), 4)} as {quoted(names[key])}" for key in order if len(uses[key]) > 1]
    if merged:
        more = "; and others" if len(merged) > 5 else ""
        notices.append(Notice("labels_merged", f"Spellings of one label were merged: {'; '.join(merged[:5])}{more}."))
    for each in spelled:
        notices += mistyped_notices(each.column, each.texts, each.indices)
    return Labels([names[key] for key in order], codes, notices)


def mistyped_notices(column: Column, texts: Sequence[str], indices: Integers) -> list[Notice]:
    """A lone "2x" in a column of numbers. `indices` has each row's place among the distinct `texts`."""
    odd = [code for code, text in enumerate(texts) if label_number(text) is None and any(map(str.isdecimal, text))]
    if len(odd) != 1 or sum(label_number(text) is not None for text in texts) < 2:
        return []
    rows = np.flatnonzero(indices == odd[0])
    if len(rows) != 1:
        return []
    message = (
        f"{column.place(int(rows[0]))} is {quoted(clean(texts[odd[0]]))}, where other rows have plain numbers. "
        "It was read as a name of its own; correct it if it was mistyped."
    )
    return [Notice("odd_label", message)]


def _spellings(column: Column) -> _Spellings:
    encoded = pc.dictionary_encode(column.values).combine_chunks()
    if len(encoded.dictionary) > MOST_SPELLINGS:
        raise _too_many(column, len(encoded.dictionary))
    indices = np.asarray(encoded.indices)
    texts = [text if text.strip() else "" for text in encoded.dictionary.to_pylist()]
    counts = np.bincount(indices, minlength=len(texts)).tolist()
    return _Spellings(
        column,
        [_unwrapped(checked_name(text, column.field, f"A label in column {quoted(column.name)}")) for text in texts],
        counts,
        indices,
    )


def _unwrapped(text: str) -> str:
    """A value without the quotes or brackets that a careless export left around it."""
    while found := _WRAPPED.fullmatch(text):
        text = next(filter(None, found.groups())).strip()
    return "?" if _WEKA_UNKNOWN.fullmatch(text) else text


def _name(key: str, spellings: Counter[str]) -> str:
    """The commonest spelling, or a number in its plainest form."""
    commonest = spellings.most_common(1)[0][0]
    is_number = any(label_number(text) is not None for text in spellings)
    return key if is_number and (len(spellings) > 1 or not commonest.isdecimal()) else commonest


def _without_weka_numbers(names: dict[str, str]) -> dict[str, str]:
    """Weka writes "1:setosa", numbering the classes from 1. It may cut two names to the same few letters."""
    parts = [found for name in names.values() if (found := _WEKA_LABEL.fullmatch(name))]
    are_numbered = sorted(int(found[1]) for found in parts) == list(range(1, len(names) + 1))
    if are_numbered and len({label_key(found[2]) for found in parts}) == len(names):
        return {key: found[2].strip() for key, found in zip(names, parts, strict=True)}
    return names


def _missing_words(spelled: Sequence[_Spellings], na: str) -> tuple[set[str], list[Notice]]:
    """NA or None is a class when the actual and a predicted column both use it among other words."""
    keys = [each.keys for each in spelled]
    everything = set().union(*keys)
    are_numbers = (
        all(label_number(key) is not None for key in everything - MISSING_WORDS) and len(everything - MISSING_WORDS) > 1
    )
    absent, notices = set(), []
    for key in sorted(everything & MISSING_WORDS):
        shared = key in keys[0] and any(key in others for others in keys[1:])
        # Otherwise it is a class only as one of two in a lone column, or as the word "none" among the actual ones.
        lone = (key == "none" and key in keys[0]) or (len(keys) == 1 and len(everything) == 2)
        spelling = next(text for each in spelled for text in each.texts if label_key(text) == key)
        # No program writes a missing value so, and a grade of "none" may stand beside 1 and 2.
        is_grade = shared and spelling == "none"
        is_word = (shared or lone or (key == "-" and "+" in everything)) and not are_numbers
        is_class = na == "class" if na else is_word or is_grade
        text = quoted(spelling)
        if is_class:
            other = Alternative("Treat it as missing", {"na": "missing"})
            notices.append(Notice("na_as_class", f"{text} was read as a class, not as a missing value.", (other,)))
        else:
            absent.add(key)
            other = Alternative("Treat it as a class", {"na": "class"})
            notices.append(Notice("na_as_missing", f"{text} was read as a missing value, not as a class.", (other,)))
    return absent, notices


def _too_many(column: Column, count: int) -> InputError:
    if column.is_fractional:
        return _not_labels(column)
    return TooMuchError(
        column.field,
        f"Column {quoted(column.name)} brings the different labels to {count:,}, and the limit is {MOST_CLASSES:,} "
        "classes. "
        "If it holds IDs, choose the column that holds the classes.",
    )


def _not_labels(column: Column) -> InputError:
    example = next((text for text in column.sample if "." in label_key(text) or "," in text), column.sample[0])
    return InputError(
        column.field,
        f"Column {quoted(column.name)} holds probabilities, scores or measurements such as {quoted(example)}, not "
        "class labels. "
        "Choose another column, use the scores page (ROC) for probabilities or the regression page for numbers, "
        "or cut the actual measurement into grades.",
    )


def _check_comparable(actual: _Spellings, predicted: _Spellings, absent: set[str]) -> None:
    first, second = actual.keys - absent, predicted.keys - absent
    shared = first & second
    for each, keys in ((predicted, second), (actual, first)):
        own = keys - shared
        if not keys:
            raise InputError(
                each.column.field, f"Column {quoted(each.column.name)} has no labels. Choose another column."
            )
        if each.column.is_fractional and len(own) > len(shared) / 2 and any("." in key or "," in key for key in own):
            raise _not_labels(each.column)
        if len(own) >= FEWEST_IDS and len(own) > 2 * len(shared) and len(keys) > 0.9 * len(each.indices):
            raise InputError(
                each.column.field,
                f"Column {quoted(each.column.name)} has {len(keys):,} different values in {len(each.indices):,} rows, "
                "so it looks like IDs, not classes. Choose the column that holds the classes.",
            )
    if not shared:
        held = [
            f"{quoted(each.column.name)} holds {listed(map(quoted, sorted(filter(None, set(each.texts)))), 4)}"
            for each in (actual, predicted)
        ]
        raise InputError(
            predicted.column.field,
            f"The two columns have no label in common: {held[0]}, while {held[1]}. "
            "Use the same labels in both, or choose other columns.",
        )
