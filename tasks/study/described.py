"""Whether the cases that models were scored on are those that a data set's section describes."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from metrics.notice import Notice
from metrics.study.names import data_key
from metrics.study.study import Claim
from metrics.vocabulary.splits import Split
from metrics.words import capitalised, isolated, listed, quoted


def against_data_sets(models: Sequence[Claim], sections: Sequence[str]) -> Iterator[Notice]:
    """A model that fits any part of a data set that it could be of is never doubted. `sections` are their names."""
    parts = [model for model in models if model.evaluation.part is not None]
    scored = [each for each in models if each.evaluation.kind and each.evaluation.n and not each.evaluation.counted]
    said = set()
    for model in scored:
        possible = [
            part for part in parts if _could_be_of(model, part) and model.split in (Split.UNKNOWN, part.evaluation.part)
        ]
        if any(_fits(model, part) for part in possible):
            continue
        part = next((each for each in possible if each.evaluation.part == (model.split or Split.TEST)), None)
        if part is None or any(_fits(each, part) and _name(each) != _name(model) != "" for each in scored):
            continue
        if (key := (part, model.evaluation.n, listed_sizes(model))) not in said:
            said.add(key)
            yield _notice(model, part, sections)


def listed_sizes(claim: Claim) -> str:
    return listed((f"{isolated(label)} {size:,}" for label, size in claim.evaluation.class_sizes.items()), 8)


def _name(model: Claim) -> str:
    return data_key(model.data)


def _classes(model: Claim) -> dict[str, int]:
    return {re.sub(r"[\s_]+", " ", label.casefold()): size for label, size in model.evaluation.class_sizes.items()}


def _present(model: Claim) -> dict[str, int]:
    return {label: size for label, size in _classes(model).items() if size}


def _could_be_of(model: Claim, part: Claim) -> bool:
    if _name(model) and _name(part):
        return _name(model) == _name(part)
    return bool(_present(model)) and _present(part).keys() <= _classes(model).keys() and _has_own_classes(model, part)


def _has_own_classes(model: Claim, part: Claim) -> bool:
    return _present(model).keys() <= _classes(part).keys()


def _fits(model: Claim, part: Claim) -> bool:
    own, described = _present(model), _present(part)
    if model.evaluation.n != part.evaluation.n:
        return False
    if own and _has_own_classes(model, part):
        return own == described
    # Classes under other names are matched by their sizes. Merged ones leave only the total to go by.
    return len(own) != len(described) or sorted(own.values()) == sorted(described.values())


def _notice(model: Claim, part: Claim, sections: Sequence[str]) -> Notice:
    own, described = model.evaluation, part.evaluation
    opening = f"{capitalised(sections[part.section])} gives the {described.part} set"
    if own.n == described.n:
        found = (
            f"the class sizes {_differing(part, model)}, but {sections[model.section]} has {_differing(model, part)}."
        )
        found += " A transposed matrix does this too."
    else:
        found = f"N = {described.n:,}, but {sections[model.section]} has N = {own.n:,}."
        if _name(model) and not _name(part):
            remedy = f"If {quoted(model.data)} is another set, give the data set its own name."
            return Notice("unnamed_sets", f"{opening} {found} {remedy} Otherwise correct one of them.")
    remedy = "Correct one of them or, if they are different sets, give each its own name."
    return Notice("inconsistent", f"{opening} {found} {remedy}")


def _differing(model: Claim, other: Claim) -> str:
    others = _classes(other)
    pairs = zip(model.evaluation.class_sizes, _classes(model).items(), strict=False)
    return listed((f"{isolated(label)} {size:,}" for label, (key, size) in pairs if others.get(key) != size), 8)
