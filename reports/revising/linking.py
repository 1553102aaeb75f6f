"""Which result a printed number is."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from metrics.words import as_plain

from ..document import Run
from ..text.prose import Cite, Form, Ref, Value
from .facts import Fact, Facts
from .sentences import Number, text_of

# A limit is only thought of for a number that is no value.
_FORMS: Sequence[Sequence[Form]] = (("sentence", "cell"), ("limits", "interval", "low", "high"))


class Link(NamedTuple):
    fact: Fact
    form: Form


class Linker:
    """Prints every result to compare with, so it is only made when the student opens a block."""

    def __init__(self, facts: Facts) -> None:
        self._facts = list(facts.results)
        self._is_of_many = len(facts.sections) > 1

    @cached_property
    def _by_text(self) -> dict[str, list[Link]]:
        by_text: dict[str, list[Link]] = {}
        for forms in _FORMS:
            found: dict[str, dict[str, Link]] = {}
            for fact in self._facts:
                for form in forms:
                    found.setdefault(Value(fact.result, form), {}).setdefault(fact.key, Link(fact, form))
            by_text = {text: list(links.values()) for text, links in found.items()} | by_text
        return by_text

    def links(self, number: Number | Value, sentence: Sequence[str | Run | Cite | Ref]) -> list[Link]:
        """None for a count or a p value, and several where the sentence does not tell equal results apart."""
        if isinstance(number, Value):
            return [Link(fact, number.form) for fact in self._facts if fact.result is number.result][:1]
        if number.replace(",", "").isalnum() or _is_p_value(number, sentence):
            return []
        words = as_plain("".join(map(text_of, sentence))).casefold()
        fits = [(self._fit(link.fact, words), link) for link in self._by_text.get(number, ())]
        best = max((fit for fit, _ in fits), default=None)
        return [link for fit, link in fits if fit == best]

    def _fit(self, fact: Fact, words: str) -> tuple[bool, int]:
        """Whether the sentence names its metric, and how far it names the model or class that it is of."""
        owners = fact.owners
        if self._is_of_many and fact.section.settings and fact.section.settings.model:
            owners.append(fact.section.settings.model)
        named = sum(1 if owner.casefold() in words else -1 for owner in owners)
        return fact.result.phrase.casefold() in words, named


def _is_p_value(number: Number, sentence: Sequence[str | Run | Cite | Ref]) -> bool:
    place = next(index for index, piece in enumerate(sentence) if piece is number)
    return Run("p", italic=True) in sentence[max(place - 2, 0) : place]
