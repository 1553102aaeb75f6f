"""Where a study contradicts itself, and what was taken for granted in comparing its models."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from metrics.notice import Notice
from metrics.study.agreement import agreement
from metrics.study.names import data_key, is_one_model
from metrics.study.study import Claim, ResultSet, Study
from metrics.words import capitalised, named, quoted

from .described import listed_sizes

_REMEDY = "Correct one of them or, if they are different sets, give each its own name."


def contradictions(study: Study, sections: Sequence[str]) -> Iterator[Notice]:
    """`sections` are their names in a message. Each is said once, for the first two sections that show it."""
    for results in study.sets:
        yield from _two_values(results, sections)
    said: dict[tuple[str, str], Notice] = {}
    for one, other in combinations(study.sets, 2):
        if _go_by_one_name(one, other) and (notice := _other_cases(one.claims[0], other.claims[0], sections)):
            said.setdefault((notice.code, data_key(one.data)), notice)
    yield from said.values()


def _both(one: Claim, other: Claim, sections: Sequence[str]) -> str:
    return capitalised(f"{sections[one.section]} and {sections[other.section]}")


def _set_of(claim: Claim) -> str:
    noun = claim.split.noun or "test set"
    return f"the {noun} {quoted(claim.data)}" if claim.data else f"the {noun}"


def _two_values(results: ResultSet, sections: Sequence[str]) -> Iterator[Notice]:
    for one, other in combinations(results.results, 2):
        if not one.model or not is_one_model(one.model, other.model):
            continue
        for own, others in ((own, others) for own in one.claims for others in other.claims):
            if clash := agreement(own.evaluation, others.evaluation).clash:
                yield Notice(
                    "inconsistent",
                    f"{_both(own, others, sections)} give {quoted(one.model)} two values of {clash[0].with_article} on "
                    f"{_set_of(own)}: {clash[0].display} and {clash[1].display}. They stand side by side. "
                    "Leave one out or, if they are different models, rename one.",
                )
                break


def _go_by_one_name(one: ResultSet, other: ResultSet) -> bool:
    """With no names, only sets of the same classes, or with a model in common, are expected to be one."""
    own, others = one.results[0].evaluation, other.results[0].evaluation
    if (data_key(one.data), one.split, own.counted) != (data_key(other.data), other.split, others.counted):
        return False
    if one.sections & other.sections:
        return False
    has_same_classes = bool(own.class_sizes) and own.sizes_by_name.keys() == others.sizes_by_name.keys()
    shares_a_model = any(other.of_model(result.model) for result in one.results)
    return bool(one.data) or (own.kind == others.kind and (has_same_classes or shares_a_model))


def _other_cases(one: Claim, other: Claim, sections: Sequence[str]) -> Notice | None:
    own, others = one.evaluation, other.evaluation
    both, code = _both(one, other, sections), "inconsistent" if one.data else "unnamed_sets"
    opening = f"{both} both describe {_set_of(one)}, but"
    if own.n is not None and others.n is not None and own.n != others.n:
        return Notice(code, f"{opening} N is {own.n:,} in the first and {others.n:,} in the second. {_REMEDY}")
    if own.classes_differ_from(others):
        sizes = f"its class sizes are {listed_sizes(one)} in the first and {listed_sizes(other)} in the second"
        return Notice(code, f"{opening} {sizes}. A transposed matrix does this too. {_REMEDY}")
    if own.positive and others.positive and not own.has_positive_of(others):
        return Notice(
            "positive_differs",
            f"{both} take different classes of {_set_of(one)} as positive, {quoted(own.positive)} and "
            f"{quoted(others.positive)}, so they are not set side by side. Choose the same class in both.",
        )
    return None


def assumptions(results: ResultSet, tested: Sequence[str], *, with_tests: bool) -> Iterator[Notice]:
    """Of a comparison across sections. `tested` are the models with paired tests."""
    labels, cases = [each.label for each in results.results], results.results[0].evaluation
    if not results.data:
        if all(each.evaluation.class_sizes for each in results.results):
            reason = "their class sizes match"
        elif all(each.evaluation.outline for each in results.results):
            reason = "their actual values have the same number, mean and range"
        else:
            reason = "nothing shows that they were tested on different cases"
        message = f"{named(labels)} are set side by side because {reason}. If their test sets differ, give each a name."
        yield Notice("same_test_set", message)
    if not with_tests or not cases.class_sizes or cases.counted:
        return
    if tested:
        message = f"{named(tested)} are tested in pairs, taking each row of their files to be the same case."
        yield Notice("paired", message)
    if untested := [label for label in labels if label not in tested]:
        message = (
            f"No paired test is given for {named(untested)}: that needs each one’s prediction for the very same cases."
        )
        yield Notice("not_paired", message)


def unknown_roles(study: Study) -> Iterator[Notice]:
    for role, name in (("proposed model", study.proposed), ("baseline", study.baseline)):
        if name and not any(each.of_model(name) for each in study.sets):
            models = named(filter(None, study.models), 12, "or") or "one of your models"
            yield Notice("unknown_model", f"The {role} {quoted(name)} is no model of this chapter. Choose {models}.")


def distinct(notices: Iterable[Notice]) -> list[Notice]:
    return list({notice.message: notice for notice in notices}.values())
