"""The models of a chapter, and which of them were evaluated on the same test set."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from metrics.comparison.contest import Contest, contest_of
from metrics.limits import MOST_MODELS
from metrics.result import Result
from metrics.study.evaluation import ModelEvaluation
from metrics.words import as_plain, isolated, listed, plural
from reports.settings import Settings

from .outcome import SectionRun

_FILLER = re.compile(r"^the\s+|\s+(model|classifier|test set|data ?set|set|data)$")


def key_of(name: str) -> str:
    """Equal for "CNN" and "the cnn model"."""
    return re.sub(r"[\s_-]+", "", _FILLER.sub("", as_plain(name).casefold().strip()))


@dataclass(frozen=True, eq=False)
class Model:
    """One model in one section. `settings` are the section's, with this model's name and that of its test set."""

    outcome: SectionRun
    evaluated: ModelEvaluation
    settings: Settings

    @property
    def name(self) -> str:
        return self.settings.model or as_plain(self.outcome.title)

    @property
    def data_key(self) -> str:
        return key_of(self.settings.data_name)

    def can_stand_beside(self, other: Model) -> bool:
        own, others = self.evaluated, other.evaluated
        is_alike = (self.data_key, own.kind) == (other.data_key, others.kind)
        # A size alone is too little to go on.
        is_known = bool(self.data_key or own.class_sizes or (own.outline and own.outline == others.outline))
        return is_alike and is_known and own.n is not None and own.fits_cases_of(others) and own.has_positive_of(others)


@dataclass(frozen=True)
class Rivals:
    """Models of one kind on the same test set, each under a name of its own."""

    models: Sequence[Model]

    @property
    def settings(self) -> Settings:
        first = self.models[0]
        settings = replace(first.settings, model="")
        if noun := first.evaluated.counted:
            terms = replace(settings.conventions.terms, case=noun, cases=plural(noun))
            return replace(settings, conventions=replace(settings.conventions, terms=terms))
        return settings

    @property
    def entries(self) -> set[int]:
        return {model.outcome.index for model in self.models}

    @property
    def leading_entries(self) -> set[int]:
        return {model.outcome.index for model in self.models if model.name == self.contest.winner}

    @cached_property
    def contest(self) -> Contest:
        each = [model.evaluated for model in self.models]
        shared = (one for one in each if all(one.leading_id in other.results for other in each))
        usual = next(shared, each[0])
        results = {model.name: model.evaluated.results for model in self.models}
        return contest_of(results, self.settings.conventions.metric_ids, usual.usual_ids, usual.leading_id)


def may_be_one_name(one: str, other: str) -> bool:
    """Also "MobileNet" and "MobileNetV2", or "CNN" and "Custom CNN", but not "VGG16" and "VGG19"."""
    shorter, longer = sorted((key_of(one), key_of(other)), key=len)
    return bool(shorter) and (longer.startswith(shorter) or longer.endswith(shorter))


def is_restated(own: Sequence[Model], rivals: Rivals) -> bool:
    """Whether a section's table ranks the very models of a comparison, by the same values."""
    is_apart = not any(model.outcome.index in rivals.entries for model in own)
    has_all = all(any(_is_same_result(model, rival) for model in own) for rival in rivals.models)
    return is_apart and len(own) == len(rivals.models) and has_all


def disagree(one: Result, other: Result) -> bool:
    """As the reader would see it: neither rounds to what the other prints."""
    if one.exact is None or other.exact is None:
        return False
    # A tool may have rounded a half the other way.
    if abs(float(one.exact) - float(other.exact)) <= 1.000001 * float(max(one.slack or 0, other.slack or 0)):
        return False
    return one.show(other.exact) != one.display and other.show(one.exact) != other.display


def models_of(outcomes: Iterable[SectionRun]) -> list[Model]:
    models = []
    for outcome in outcomes:
        if report := outcome.report:
            for each in report.analysis.evaluated:
                given = report.settings
                named = replace(given, model=each.model or given.model, data_name=each.data or given.data_name)
                models.append(Model(outcome, each, named))
    return models


def rivals_among(models: Iterable[Model]) -> list[Rivals]:
    """Only groups that no single section already sets side by side."""
    groups: list[list[Model]] = []
    for model in models:
        if not model.evaluated.kind:
            continue
        group = next((group for group in groups if model.can_stand_beside(group[0])), None)
        if group is None:
            groups.append([model])
        else:
            group.append(model)
    found = []
    for group in groups:
        by_name: dict[str, Model] = {}
        for model in group:
            by_name.setdefault(key_of(model.name), model)
        held = ({key_of(each.name) for each in group if each.outcome is model.outcome} for model in group)
        if len(by_name) <= MOST_MODELS and all(names != by_name.keys() for names in held):
            found.append(Rivals(list(by_name.values())))
    return found


def distinct_names(models: Iterable[Model]) -> list[str]:
    """Each once, though one section may shorten the name that another gives to the same result."""
    kept: list[Model] = []
    for model in models:
        if not any(_is_named_again(model, other) for other in kept):
            kept.append(model)
    return [model.settings.model for model in kept]


def _is_named_again(one: Model, other: Model) -> bool:
    is_namesake = key_of(one.settings.model) == key_of(other.settings.model)
    return is_namesake or (one.outcome is not other.outcome and _is_same_result(one, other))


def _is_same_result(one: Model, other: Model) -> bool:
    own, others = one.evaluated.results, other.evaluated.results
    leading = one.evaluated.leading_id or other.evaluated.leading_id
    is_alike = may_be_one_name(one.settings.model, other.settings.model) and leading in own and leading in others
    return is_alike and not disagree(own[leading], others[leading])


def listed_sizes(model: Model) -> str:
    return listed((f"{isolated(label)} {size:,}" for label, size in model.evaluated.class_sizes.items()), 8)
