"""Whether the cases that models were scored on are those that a data set's section describes."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from metrics.notice import Notice
from metrics.vocabulary.splits import split_named, splits_in
from metrics.words import capitalised, isolated, listed, quoted

from .models import Model, key_of, listed_sizes

_KIND_OF_SET = re.compile(r"(?i)the|sets?|data|dataset|split|held|hold|out|cross")


def against_data_sets(models: Sequence[Model]) -> Iterator[Notice]:
    """A model that fits any part of a data set that it could be of is never doubted."""
    parts = [model for model in models if model.evaluated.part is not None]
    scored = [each for each in models if each.evaluated.kind and each.evaluated.n and not each.evaluated.counted]
    said = set()
    for model in scored:
        stated = split_named(model.settings.data_name)
        possible = [part for part in parts if _could_be_of(model, part) and stated in ("", part.evaluated.part)]
        if any(_fits(model, part) for part in possible):
            continue
        part = next((each for each in possible if each.evaluated.part == (stated or "test")), None)
        if part is None or any(_fits(each, part) and _name(each) != _name(model) != "" for each in scored):
            continue
        if (key := (part, model.evaluated.n, listed_sizes(model))) not in said:
            said.add(key)
            yield _notice(model, part)


def _name(model: Model) -> str:
    """Equal for "Farm" and "the Farm validation set", and empty for "Test set"."""
    words = re.split(r"[\W_]+", model.settings.data_name)
    return key_of(" ".join(word for word in words if not splits_in(word) and not _KIND_OF_SET.fullmatch(word)))


def _classes(model: Model) -> dict[str, int]:
    return {re.sub(r"[\s_]+", " ", label.casefold()): size for label, size in model.evaluated.class_sizes.items()}


def _present(model: Model) -> dict[str, int]:
    return {label: size for label, size in _classes(model).items() if size}


def _could_be_of(model: Model, part: Model) -> bool:
    if _name(model) and _name(part):
        return _name(model) == _name(part)
    return bool(_present(model)) and _present(part).keys() <= _classes(model).keys() and _has_own_classes(model, part)


def _has_own_classes(model: Model, part: Model) -> bool:
    return _present(model).keys() <= _classes(part).keys()


def _fits(model: Model, part: Model) -> bool:
    own, described = _present(model), _present(part)
    if model.evaluated.n != part.evaluated.n:
        return False
    if own and _has_own_classes(model, part):
        return own == described
    # Classes under other names are matched by their sizes. Merged ones leave only the total to go by.
    return len(own) != len(described) or sorted(own.values()) == sorted(described.values())


def _notice(model: Model, part: Model) -> Notice:
    own, described = model.evaluated, part.evaluated
    opening = f"{capitalised(part.outcome.name)} gives the {described.part} set"
    if own.n == described.n:
        found = f"the class sizes {_differing(part, model)}, but {model.outcome.name} has {_differing(model, part)}."
        found += " A transposed matrix does this too."
    else:
        found = f"N = {described.n:,}, but {model.outcome.name} has N = {own.n:,}."
        if _name(model) and not _name(part):
            remedy = f"If {quoted(model.settings.data_name)} is another set, give the data set its own name."
            return Notice("unnamed_sets", f"{opening} {found} {remedy} Otherwise correct one of them.")
    remedy = "Correct one of them or, if they are different sets, give each its own name."
    return Notice("inconsistent", f"{opening} {found} {remedy}")


def _differing(model: Model, other: Model) -> str:
    others = _classes(other)
    pairs = zip(model.evaluated.class_sizes, _classes(model).items(), strict=False)
    return listed((f"{isolated(label)} {size:,}" for label, (key, size) in pairs if others.get(key) != size), 8)
