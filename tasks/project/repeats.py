"""One result is often printed, drawn and saved. It becomes one section, from the richest source."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from metrics.result import Result
from metrics.study.evaluation import ModelEvaluation
from metrics.vocabulary.models import model_named
from metrics.words import listed, quoted

from ..chapter.models import key_of
from .candidate import CandidateSection
from .class_names import is_numbered, with_classes_of
from .naming import is_one_name, is_short_for

# Accuracy alone could be a coincidence, unless the names agree too.
_FEWEST_SHARED = 3
# How far an error may move, as a share of itself, when the predictions were rounded for saving.
_DRIFT = 0.003
_CHECKPOINT = re.compile(r"(.*)checkpoint-(\d{1,12})/trainer_state\.json")


def without_repeats(finds: Sequence[CandidateSection]) -> list[CandidateSection]:
    """In the same order. A repeat gets its `why_not`, and leaves its names to the section that stays."""
    settled: list[CandidateSection | None] = [
        _unless_saved_again(_unless_another_reading(find, finds), finds) for find in finds
    ]
    staying: dict[int, CandidateSection] = {}
    for place in sorted(range(len(finds)), key=lambda place: _richness(finds[place]), reverse=True):
        find = settled[place]
        if find is None or not find.is_kept:
            continue
        if twins := [other for other, richer in staying.items() if _repeats(find, richer)]:
            twin = min(twins, key=lambda other: not is_one_name(find.name, staying[other].name))
            settled[twin] = staying[twin] = _with_names_of(staying[twin], find)
            settled[place] = _left_for(find, [staying[twin]], "The same result is taken from")
        elif sources := _sources_of_all(find, staying.values()):
            settled[place] = _left_for(find, sources, "The same results are taken from")
        else:
            staying[place] = find
    return _each_once(find if find.report else _unless_answered(find, staying.values()) for find in settled if find)


def _each_once(finds: Iterable[CandidateSection]) -> list[CandidateSection]:
    """Several tasks may read a repeat, but one line says that its file is not needed."""
    distinct: dict[object, CandidateSection] = {}
    for find in finds:
        distinct.setdefault((find.path, find.name, find.why_not) if find.why_not else find, find)
    return list(distinct.values())


def _unless_another_reading(find: CandidateSection, finds: Sequence[CandidateSection]) -> CandidateSection:
    """Where a table's predictions and its scores give different results, the first task's reading stands."""
    first = next((other for other in finds if other.report and _reads_same_cases(find, other)), find)
    if first is find or (find.report and _repeats(first, find)):
        return find
    return replace(find, why_not="This is another way to read the same table.")


def _unless_saved_again(find: CandidateSection, finds: Sequence[CandidateSection]) -> CandidateSection:
    """Each of Hugging Face's checkpoints holds the whole log up to its step."""
    if not (own := _CHECKPOINT.fullmatch(find.path)):
        return find
    saved = (_CHECKPOINT.fullmatch(other.path) for other in finds if other.report)
    last = max((each for each in saved if each and each[1] == own[1]), key=lambda each: int(each[2]), default=own)
    if int(last[2]) <= int(own[2]):
        return find
    return replace(find, why_not=f"The whole log is taken from {quoted(last[0], 80)}.", is_repeat=True)


def _richness(find: CandidateSection) -> tuple[int, ...]:
    """Cases go before counts, counts before printed metrics, and text before a picture."""
    results = list(find.report.analysis.results) if find.report else []
    is_computed = any(not each.is_reported for model in find.models for each in model.results)
    has_class_names = any(not is_numbered(model) for model in find.models)
    digits = sum(len(str(each.value)) for each in results if each.is_reported)
    return find.evidence.is_cases, is_computed, not find.is_pictured, len(results), has_class_names, digits


def _repeats(find: CandidateSection, richer: CandidateSection) -> bool:
    assert find.report and richer.report
    if _are_named_apart(find, richer):
        return False
    if not find.models:
        own, others = find.report.analysis, richer.report.analysis
        return find.task is richer.task and own.n == others.n and _mostly_same(own.results, others.results)
    if not richer.models:
        # A clustering offers no model, but its printed silhouette is still the same result.
        return all(_same_values(_overall(own), richer.report.analysis.results, 2) for own in find.models)
    return all(any(_is_same(find, own, richer, other) for other in richer.models) for own in find.models)


def _sources_of_all(find: CandidateSection, richer: Iterable[CandidateSection]) -> list[CandidateSection]:
    """For a table of several models, which the chapter would set side by side again."""
    pairs = [(other, model) for other in richer for model in other.models]
    found = [
        next((each for each, model in pairs if _is_same(find, own, each, model) and _adds_nothing(own, model)), None)
        for own in find.models
    ]
    return [each for each in found if each] if len(found) > 1 and all(found) else []


def _adds_nothing(own: ModelEvaluation, other: ModelEvaluation) -> bool:
    return all(each.id in other.results for each in _overall(own))


def _are_named_apart(one: CandidateSection, other: CandidateSection) -> bool:
    """Two models can get every case right, and a file's name says less than a model's."""
    if one.split and other.split and one.split != other.split:
        return True
    if is_short_for(*sorted((one.model, other.model), key=len)):
        return False
    if one.model and other.model:
        shorter, longer = sorted((key_of(one.model), key_of(other.model)), key=len)
        return shorter != longer and (one.path == other.path or not longer.startswith(shorter))
    are_cases = one.evidence.is_cases and other.evidence.is_cases
    return are_cases and bool(one.name and other.name) and not is_one_name(one.name, other.name)


def _is_same(find: CandidateSection, own: ModelEvaluation, richer: CandidateSection, other: ModelEvaluation) -> bool:
    if own.kind != other.kind or own.classes_differ_from(other) or (own.n and other.n and own.n != other.n):
        return False
    name = own.model or find.name
    if own.model and (others := other.model or richer.model) and _are_other_models(own.model, others):
        return False
    is_named_alike = bool(name) and is_one_name(name, other.model or richer.name)
    fewest = 1 if is_named_alike or find.path == richer.path else _FEWEST_SHARED
    if own.positive and other.positive and not own.has_positive_of(other):
        return _same_values(_whichever_is_positive(own), _whichever_is_positive(other), fewest)
    return _same_values(_overall(own), _overall(other), fewest) or (is_named_alike and _has_drifted(own, other))


def _has_drifted(own: ModelEvaluation, other: ModelEvaluation) -> bool:
    """Whether the errors of numeric predictions differ, but only as much as rounding those would explain."""
    is_same_cases = other.outline and own.outline in ((), other.outline)
    errors = _pairs((each for each in _overall(own) if each.id in ("mae", "rmse")), _overall(other))
    is_close = all(_agree(*pair, _DRIFT * float(pair[1].number)) for pair in errors)
    return bool(is_same_cases and errors) and is_close and not _same_values(_overall(own), _overall(other), 1)


def _are_other_models(one: str, other: str) -> bool:
    known = {model_named(one).casefold(), model_named(other).casefold()}
    shorter, longer = min(known, key=len), max(known, key=len)
    return "" not in known and not is_one_name(min(known), max(known)) and not is_short_for(shorter, longer)


def _overall(model: ModelEvaluation) -> list[Result]:
    return [replace(each, scope=each.scope._replace(model=None)) for each in model.results.within(model.results.scope)]


def _whichever_is_positive(model: ModelEvaluation) -> list[Result]:
    return [each for each in _overall(model) if each.id in ("accuracy", "balanced_accuracy", "mcc", "kappa")]


def _same_values(own: Iterable[Result], others: Iterable[Result], fewest: int) -> bool:
    pairs = _pairs(own, others)
    return len(pairs) >= fewest and all(_agree(*pair) for pair in pairs)


def _mostly_same(own: Iterable[Result], others: Iterable[Result]) -> bool:
    """Keras 3 prints running means for the training set, so only the validation half of a log matches its history."""
    pairs = _pairs(own, others)
    printed = [_agree(*pair) for pair in pairs if pair[0].is_reported]
    if not printed:
        return bool(pairs) and all(_agree(*pair) for pair in pairs)
    return all(printed) or sum(printed) >= max(len(printed) / 2, _FEWEST_SHARED)


def _pairs(own: Iterable[Result], others: Iterable[Result]) -> list[tuple[Result, Result]]:
    known = {(each.id, each.scope): each for each in others if each.value is not None}
    return [(each, known[key]) for each in own if each.value is not None and (key := (each.id, each.scope)) in known]


def _agree(one: Result, other: Result, drift: float = 0) -> bool:
    """As far as each was printed."""
    slack = float(max(one.slack or 0, other.slack or 0))
    return abs(float(one.number) - float(other.number)) <= 1.000001 * slack + drift + 1e-7


def _reads_same_cases(find: CandidateSection, other: CandidateSection) -> bool:
    is_same_table = find.path == other.path and find.parameters == other.parameters
    return is_same_table and find.evidence.is_cases and other.evidence.is_cases and find.stage is other.stage


def _with_names_of(find: CandidateSection, repeat: CandidateSection) -> CandidateSection:
    if not find.is_of_one_model:
        return find
    return replace(
        with_classes_of(find, repeat),
        model=max(find.model, repeat.model, key=len),
        nickname=find.nickname or repeat.nickname,
        split=find.split or repeat.split,
    )


def _left_for(find: CandidateSection, others: Sequence[CandidateSection], words: str) -> CandidateSection | None:
    """A repeat within one file is not worth a line."""
    paths = list(dict.fromkeys(other.path for other in others))
    why_not = f"{words} {listed(quoted(path, 80) for path in paths)}."
    pairs = ((own, each, other) for own in find.models for other in others for each in other.models)
    if any(_is_same(find, own, other, each) and _has_drifted(own, each) for own, each, other in pairs):
        why_not += " The last digits differ, as they do when predictions are saved rounded."
    elif paths == [find.path]:
        return None
    return replace(find, why_not=why_not, is_repeat=True)


def _unless_answered(find: CandidateSection, kept: Iterable[CandidateSection]) -> CandidateSection:
    """A picture of shares, or one in doubt, need not be asked about if its model has a section from counts."""
    for other in kept:
        is_alike = other.stage is find.stage and (not find.split or not other.split or find.split == other.split)
        is_namesake = bool(find.name) and is_one_name(find.name, other.name)
        if find.is_pictured and is_alike and (is_namesake or _is_its_normalised_copy(find, other)):
            said = f"By its name, this shows the result that is taken from {quoted(other.path, 80)}."
            return replace(find, why_not=said)
    return find


def _is_its_normalised_copy(find: CandidateSection, other: CandidateSection) -> bool:
    own, others = (re.sub(r"(?i)[-_ ]*norm(?:ali[sz]ed)?|\.\w+$", "", each.path) for each in (find, other))
    return own == others and find.path != other.path
