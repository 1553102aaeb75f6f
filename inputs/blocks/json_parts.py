"""The parts of a JSON value, each with the model and the set that the keys above it name."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from metrics.study.context import Context, Strength
from metrics.vocabulary.models import model_named
from metrics.vocabulary.splits import split_named

from ..text import clean
from .excerpt import Subject

DEEPEST, MOST_PARTS, MOST_ITEMS = 8, 20_000, 200
_MODEL_KEY = re.compile(r"(?i)(?:model|classifier|algorithm|estimator)(?:[_ ]?name)?|name|method")
_SPLIT_KEY = re.compile(r"(?i)split|set|subset|dataset|phase|stage")
_CONTAINER = re.compile(r"(?i).*(?:confusion|matri|result|metric|predict|score).*|c[fm]m?|data|models?|eval\w*|\d+")


@dataclass(frozen=True)
class Part:
    """`path` has the keys that lead to it, and `beside` is the dict that it stands in."""

    value: Any
    path: tuple[str, ...] = ()
    subject: Subject = field(default_factory=Subject)
    beside: dict[str, Any] = field(default_factory=dict)
    # A key such as "model" gave the subject's model, which is otherwise only the name of a key.
    is_stated: bool = False

    @property
    def key(self) -> str:
        return self.path[-1] if self.path else ""

    @property
    def context(self) -> Context:
        """A key that is no known model may as well be a class or a data set, so it is only a caption."""
        name = self.subject.model
        model = name if self.is_stated else model_named(name)
        return Context.of(Strength.LABEL, model=model, split=self.subject.split, caption=name)


def parts_of(content: Any, stop: Callable[[Any], bool] = lambda value: False) -> Iterator[Part]:
    """The whole first, and then what is in it. Long lists, and values for which `stop` holds, are not entered."""
    return islice(_walk(Part(content), stop), MOST_PARTS)


def _walk(part: Part, stop: Callable[[Any], bool]) -> Iterator[Part]:
    value = part.value
    subject = _stated(value, part.subject) if isinstance(value, dict) else part.subject
    is_stated = part.is_stated or (isinstance(value, dict) and _states_model(value))
    yield Part(value, part.path, subject, part.beside, is_stated)
    if len(part.path) == DEEPEST or not isinstance(value, dict | list) or len(value) > MOST_ITEMS or stop(value):
        return
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value, 1):
        if isinstance(value, dict):
            name = clean(str(key)[:80])
            yield from _walk(Part(inner, (*part.path, name), _under(name, inner, subject), value, is_stated), stop)
        elif isinstance(inner, dict) or (isinstance(inner, list) and inner and isinstance(inner[0], list)):
            yield from _walk(Part(inner, (*part.path, str(key)), subject, part.beside, is_stated), stop)


def _states_model(record: dict[str, Any]) -> bool:
    """A "name" may be anything's."""
    texts = (key for key, value in islice(record.items(), MOST_ITEMS) if isinstance(value, str) and value.strip())
    return any(_MODEL_KEY.fullmatch(key) and key.lower() != "name" for key in texts)


def _stated(record: dict[str, Any], above: Subject) -> Subject:
    texts = {key: clean(value[:80]) for key, value in islice(record.items(), MOST_ITEMS) if isinstance(value, str)}
    model = next((text for key, text in texts.items() if _MODEL_KEY.fullmatch(key)), "")
    splits = (split_named(text) for key, text in texts.items() if _SPLIT_KEY.fullmatch(key))
    return Subject(model or above.model, next(filter(None, splits), above.split))


def _under(key: str, value: Any, above: Subject) -> Subject:
    split = split_named(key)
    is_own_name = isinstance(value, dict | list) and not split and not _CONTAINER.fullmatch(key)
    return Subject(above.model or (key if is_own_name else model_named(key)), split or above.split)
