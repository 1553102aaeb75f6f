"""Headings that say one thing only. A role word inside a longer phrase, as in "Study time", says much less."""

from __future__ import annotations

import re

from inputs.blocks.table import Column, Table
from inputs.roles import names_only

_WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*")
_CASE = (
    "(?:case|row|record|sample|serial|student|customer|client|patient|respondent|participant|subject|employee|user"
    "|member|account|person|item|point|instance|observation|roll|s|sl|sr)"
)
_IDENTIFIER = re.compile(
    rf"(?:.* )?(?:ids?|idx|uuid)|id .*|unnamed|index|inst|no|nr|number|nomor|nim|nis|obs|ref"
    rf"|{_CASE} ?(?:id|no|nr|num|number|code|index)?"
)
_PREDICTION = re.compile(r"y?pred(?:s|icted|ictions?)?|y?hat")
_QUALIFIER = re.compile(r"abs|absolute|squared?|sq|pct|percent|percentage|relative|bound|limit|is|y|of|pred\w*")


def words_of(column: Column) -> list[str]:
    return [word.lower() for word in _WORD.findall(column.name)]


def says_only(column: Column, *roles: str) -> bool:
    """Whether every word of the heading has one of these roles: "true_label", but not "Marital status"."""
    words = words_of(column)

    def has_role(word: str) -> bool:
        return any(names_only(role, word) for role in roles)

    if not words:
        return False
    # "ground truth" and "y_score" are one word, but "Estimated salary" is two.
    return all(map(has_role, words)) if has_role(words[0]) else has_role("".join(words))


def says_identifier(column: Column) -> bool:
    """True for "CustomerID", "Student no." and "#", but not for "Heat index"."""
    return column.name == "#" or bool(_IDENTIFIER.fullmatch(" ".join(words_of(column))))


def says_prediction(column: Column) -> bool:
    """True for "pred_tree" and "Forecast", but not for "Weather forecast"."""
    return says_only(column, "predicted") or any(map(_PREDICTION.fullmatch, words_of(column)))


def says_derived(column: Column, table: Table) -> bool:
    """True for "Abs error", and for "svm_correct" beside "svm", but not for "Error correction model"."""
    if "derived" not in column.roles:
        return False
    rest = {word for word in words_of(column) if not (names_only("derived", word) or _QUALIFIER.fullmatch(word))}
    return any(rest <= set(words_of(other)) for other in table.columns if other is not column)
