"""Actual classes with one column of scores, or with one for each class."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from inputs.blocks.table import Column
from inputs.readers.cases.labels import only_present, read_labels
from inputs.readers.cases.measurements import read_numbers
from inputs.readers.cases.rows import CompleteRows
from inputs.text import label_key
from metrics.errors import InputError
from metrics.expression import Floats, Integers
from metrics.notice import Notice
from metrics.words import listed, quoted, was

from .contents import add_up_to_one, classes_in, could_be_probabilities
from .guessing import could_be_labels, guess_actual, shares_labels
from .headings import says_only
from .picks import Picks

_AROUND_CLASS = re.compile(
    r"^\W*(?:y|pred(?:icted|iction)?|prob(?:a|s|ability|abilities)?|p|score|conf(?:idence)?|class|label|of|for)"
    r"(?:[\W_]+|(?=\d)|(?-i:(?<=[a-z])(?=[A-Z])))"
    r"|[\W_]+(?:prob(?:a|ability)?|score|conf(?:idence)?)$|[)\]]$|^.+?[\W_]+(?=prob(?:a|ability)?[\W_]+\w)",
    re.IGNORECASE,
)
_WORDS_FOR_BINARY = {"1": ("pos", "positive", "yes"), "0": ("neg", "negative", "no")}


@dataclass(frozen=True)
class Scored:
    """The complete rows: each one's class as an index into `labels`, and its scores."""

    labels: list[str]
    actual: Integers
    scores: list[Floats]
    rows: CompleteRows
    notices: list[Notice]

    @property
    def sizes(self) -> list[int]:
        sizes: list[int] = np.bincount(self.actual).tolist()
        return sizes


def _spellings(heading: str) -> list[str]:
    """A heading, and then the same with each layer of "prob_" or "_score" taken off."""
    spellings = [heading]
    while (shorter := _AROUND_CLASS.sub("", spellings[-1], count=1)) and shorter != spellings[-1]:
        spellings.append(shorter)
    return spellings


def class_of(column: Column, labels: Sequence[str]) -> str | None:
    return class_of_heading(column.name, labels)


def class_of_heading(heading: str, labels: Sequence[str]) -> str | None:
    """The class that a heading such as "prob_spam" or "P(leaf rust)" names."""
    keys = {label_key(label.replace("_", " ")): label for label in labels}
    if keys.keys() == _WORDS_FOR_BINARY.keys():
        keys |= {word: keys[key] for key, words in _WORDS_FOR_BINARY.items() for word in words}
    return next(filter(None, (keys.get(label_key(text.replace("_", " "))) for text in _spellings(heading))), None)


def guess_classes(picks: Picks) -> list[Column]:
    """The column of actual classes beside columns of numbers."""
    if named := picks.given("actual") or guess_actual(picks):
        return named
    columns = picks.table.columns if len(picks.table.columns) == 2 else picks.free()
    labelled = [
        column for column in columns if could_be_labels(column) and not column.roles & {"predicted", "score", "fold"}
    ]
    return [column for column in labelled if not column.is_numeric or len(column.keys) <= 2] or labelled


def numeric_columns(picks: Picks, actual: Column | None) -> list[Column]:
    """Columns of numbers that are neither folds nor a model's hard labels."""
    columns = picks.free(lambda column: column.is_numeric and (column.is_fractional or "fold" not in column.roles))
    if not columns and len(picks.table.columns) == 2:
        return [column for column in picks.table.columns if column is not actual]
    graded = [
        column
        for column in columns
        if not (
            actual and could_be_labels(column) and column.keys <= classes_in(actual) and shares_labels(actual, column)
        )
    ]
    return graded or columns


def _shared_prefix(names: Sequence[str]) -> str:
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    return "".join(letters[0] for letters in alike)


def guess_scores(picks: Picks, actual: Column | None) -> list[Column]:
    columns = numeric_columns(picks, actual)
    labels = sorted(classes_in(actual)) if actual else []
    by_class = [column for column in columns if class_of(column, labels)]
    named = [column for column in columns if "score" in column.roles] or [
        column for column in columns if "predicted" in column.roles
    ]
    shares = [column for column in columns if could_be_probabilities(column)]
    for candidates in (shares, [column for column in named if column in shares or column.keys <= {"0", "1"}]):
        if len(candidates) >= max(len(labels), 2) and add_up_to_one(candidates):
            return candidates
    if len(by_class) >= len(labels) > 0:
        # "prob_c" belongs with "prob_a" and "prob_b" even if class c has no cases.
        prefix = _shared_prefix([column.name for column in by_class])
        alike = [c for c in picks.table.columns if c is not actual and c.is_numeric and c.name.startswith(prefix)]
        return alike if prefix.endswith("_") or add_up_to_one(alike) else by_class
    plainly_named = [column for column in columns if says_only(column, "score")]
    for candidates in (by_class, plainly_named, shares, [c for c in named if c in shares], named, columns):
        if len(candidates) == 1 or len(candidates) == len(labels) > 2:
            return candidates
    return picks.named("score") if not columns else []


def read_scored(actual: Column, columns: Sequence[Column], na: str, decimal: str) -> Scored:
    if actual in columns:
        raise InputError(
            "score", f"{quoted(actual.name)} is chosen as both the actual class and a score. Choose different columns."
        )
    if actual.is_fractional and len(actual.keys) > 10:
        raise InputError(
            "actual",
            f"Column {quoted(actual.name)} holds measurements, not classes. "
            "Choose the column of classes, or use the regression page.",
        )
    classes = read_labels([actual], na)
    numbers, notices = read_numbers(columns, decimal)
    rows = CompleteRows(actual, [*classes.codes, *numbers])
    labels, codes = only_present(classes.names, rows(classes.codes[0]))
    if len(labels) < 2:
        raise InputError(
            "actual",
            f"Column {quoted(actual.name)} holds only one class, {quoted(labels[0])}. "
            "Scores can only be judged with cases of both classes; add some, or choose another column.",
        )
    return Scored(
        labels, codes, [rows(values) for values in numbers], rows, [*classes.notices, *notices, *rows.notices]
    )


def match_to_classes(columns: Sequence[Column], labels: Sequence[str]) -> tuple[list[str], list[Notice]]:
    """The class of each column. A column beyond the classes that occur stands for a class without cases."""
    named = [class_of(column, labels) for column in columns]
    found = [label for label in named if label]
    if sorted(found) == sorted(labels):
        classes = [label or _spellings(column.name)[-1] for label, column in zip(named, columns, strict=True)]
        if len(set(classes)) == len(classes):
            return classes, []
    if len(columns) != len(labels):
        raise InputError(
            "score",
            f"The actual column has {len(labels):,} classes ({listed(map(quoted, labels))}), so it needs a column of "
            "probabilities for each, "
            f"but {len(columns)} {was(len(columns))} chosen. "
            "Choose one for each class; to compare models, use the comparison page.",
        )
    if all(_spellings(column.name)[-1].isdecimal() for column in columns):
        # The columns are numbered from another start than the classes, so a shared number means nothing.
        named, found = [None] * len(columns), []
    unnamed = iter(label for label in labels if label not in found or len(set(found)) < len(found))
    classes = [label if label and len(set(found)) == len(found) else next(unnamed) for label in named]
    pairs = listed(
        (f"{quoted(column.name)} for {quoted(label)}" for column, label in zip(columns, classes, strict=True)), 12
    )
    which = "the other columns" if 0 < len(set(found)) == len(found) else "the columns"
    return classes, [
        Notice("assumed_layout", f"The headings do not name every class, so {which} were taken in order: {pairs}.")
    ]


def are_class_probabilities(scored: Scored, columns: Sequence[Column]) -> bool:
    """False for margins or logits. Probabilities that fail to add up are refused."""
    totals = np.sum(scored.scores, axis=0)
    # Each probability may have been rounded to two decimals.
    is_off = np.abs(totals - 1) > min(0.005 * len(columns), 0.05) + 1e-9
    is_outside = np.logical_or.reduce([(values < 0) | (values > 1) for values in scored.scores])
    if is_outside.any() and (is_off | is_outside).mean() > 0.5:
        return False
    if (wrong := is_off | is_outside).any():
        first = np.arange(len(wrong)) == wrong.argmax()
        problem = f"add up to {totals[first][0]:.6g}, not 1" if is_off[first][0] else "include one outside 0 to 1"
        raise InputError(
            "score",
            f"In row {scored.rows.numbers(first)[0]:,}, the probabilities in "
            f"{listed(quoted(column.name) for column in columns)} {problem}. "
            "Choose exactly one column for each class, or correct that row.",
        )
    return True
