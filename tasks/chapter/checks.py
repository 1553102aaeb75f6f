"""Where a chapter contradicts itself, and what it took for granted in comparing models."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from metrics.notice import Notice
from metrics.words import capitalised, named, quoted

from .described import against_data_sets
from .models import Model, Rivals, disagree, key_of, listed_sizes
from .outcome import SectionRun


def contradictions(models: Sequence[Model]) -> list[Notice]:
    """Each is said once, for the first two sections that show it."""
    found: dict[tuple[str, ...], Notice] = {}
    for one, other in combinations((each for each in models if each.evaluated.part is None), 2):
        if one.outcome is other.outcome or not _name_one_set(one, other):
            continue
        if message := _other_cases(one, other):
            sizes = sorted(f"{each.evaluated.n} {listed_sizes(each)}" for each in (one, other))
            if not one.data_key and one.evaluated.kind and other.evaluated.kind:
                found.setdefault(("unnamed",), Notice("unnamed_sets", message))
                continue
            found.setdefault(("cases", one.data_key, *sizes), Notice("inconsistent", message))
        elif message := _other_positive(one, other):
            found.setdefault(("positive", one.data_key), Notice("positive_differs", message))
        if message := _other_values(one, other):
            found.setdefault(("values", one.data_key, key_of(one.name)), Notice("inconsistent", message))
    return [*against_data_sets(models), *found.values()]


def _name_one_set(one: Model, other: Model) -> bool:
    """With no names, only the same model, or a description of the data, on the same classes is held to agree."""
    own, others = one.evaluated, other.evaluated
    if own.counted != others.counted:
        return False
    is_description = not own.kind or not others.kind
    has_same_classes = bool(own.class_sizes) and own.sizes_by_name.keys() == others.sizes_by_name.keys()
    if one.data_key and other.data_key:
        return one.data_key == other.data_key
    if is_description:
        return has_same_classes
    is_unnamed = not one.data_key and not other.data_key
    return is_unnamed and own.kind == others.kind and (has_same_classes or _is_same_model(one, other))


def _is_same_model(one: Model, other: Model) -> bool:
    return bool(one.settings.model) and key_of(one.settings.model) == key_of(other.settings.model)


def _both(one: Model, other: Model) -> str:
    return capitalised(f"{one.outcome.name} and {other.outcome.name}")


def _data(model: Model) -> str:
    return f"the test set {quoted(model.settings.data_name)}" if model.data_key else "the test set"


def _other_cases(one: Model, other: Model) -> str:
    own, others = one.evaluated, other.evaluated
    opening = f"{_both(one, other)} both describe {_data(one)}, but"
    remedy = "Correct one of them or, if they are different sets, give each its own name."
    if own.n is not None and others.n is not None and own.n != others.n:
        return f"{opening} N is {own.n:,} in the first and {others.n:,} in the second. {remedy}"
    if not own.classes_differ_from(others):
        return ""
    return (
        f"{opening} its class sizes are {listed_sizes(one)} in the first and {listed_sizes(other)} in the second. "
        f"A transposed matrix does this too. {remedy}"
    )


def _other_positive(one: Model, other: Model) -> str:
    own, others = one.evaluated, other.evaluated
    if own.positive is None or others.positive is None or own.has_positive_of(others):
        return ""
    return (
        f"{_both(one, other)} take different classes of {_data(one)} as positive, {quoted(own.positive)} and "
        f"{quoted(others.positive)}, so they are not set side by side. Choose the same class in both."
    )


def _other_values(one: Model, other: Model) -> str:
    own, others = one.evaluated, other.evaluated
    if not _is_same_model(one, other):
        return ""
    has_other_positive = own.positive and others.positive and not own.has_positive_of(others)
    for metric_id in [own.leading_id] if has_other_positive else dict.fromkeys([*own.usual_ids, *others.usual_ids]):
        if metric_id in own.results and metric_id in others.results:
            first, second = own.results[metric_id], others.results[metric_id]
            if disagree(first, second):
                return (
                    f"{_both(one, other)} give {quoted(one.name)} two values of {first.with_article} on {_data(one)}: "
                    f"{first.display} and {second.display}. Correct one or, if they are different runs, rename one."
                )
    return ""


def assumptions(rivals: Rivals, tested: Sequence[str]) -> Iterator[Notice]:
    names = named(rivals.contest.rows)
    cases = rivals.models[0].evaluated
    if not rivals.settings.data_name:
        alike = "class sizes match" if cases.class_sizes else "actual values have the same number, mean and range"
        yield Notice(
            "same_test_set",
            f"{names} are set side by side because their {alike}. If their test sets differ, give each a name.",
        )
    if not rivals.settings.conventions.with_intervals or not cases.class_sizes or cases.counted:
        return
    if tested:
        message = f"{named(tested)} are tested in pairs, taking each row of their files to be the same case."
        yield Notice("paired", message)
    if untested := [name for name in rivals.contest.rows if name not in tested]:
        message = (
            f"No paired test is given for {named(untested)}: that needs each one’s prediction for the very same cases."
        )
        yield Notice("not_paired", message)


def unused_metrics(chosen: Sequence[str], outcomes: Sequence[SectionRun]) -> Iterator[Notice]:
    reports = [outcome.report for outcome in outcomes if outcome.report]
    for metric_id in chosen:
        if reports and not any(metric_id in report.analysis.reportable for report in reports):
            message = f"No section has a metric called {quoted(metric_id)}. Check it under “Metrics to report”."
            yield Notice("unknown_metric", message)


def distinct(notices: Iterable[Notice]) -> list[Notice]:
    return list({notice.message: notice for notice in notices}.values())
