"""A question about the data, as the page asks it."""

from __future__ import annotations

from dataclasses import dataclass

NONE = "(none)"


@dataclass(frozen=True)
class Choice:
    """A picker for the page: its options, what is selected, and whether that was a guess.

    With a file for each model, a field has a picker for each, and `model` says whose this one is.
    """

    field: str
    label: str
    options: tuple[str, ...]
    selected: tuple[str, ...]
    guessed: bool
    many: bool = False
    optional: bool = False
    model: str = ""
