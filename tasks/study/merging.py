"""One result is often printed, drawn and saved. It becomes one section, from its richest source."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from metrics.study.agreement import agreement, may_be_same_cases
from metrics.study.names import is_one_model, is_within, may_be_one_model, model_key
from metrics.study.study import Claim
from metrics.vocabulary.headings import heading_named
from metrics.vocabulary.models import model_named, models_in
from metrics.words import listed, named, quoted

from ..core.evidence import Stage
from .candidate import CandidateSection
from .class_names import with_classes_of
from .identify import fullest_name, is_one_result, may_be_one_set

# Fewer printed values than this are more likely a step on the way than a result.
FEWEST_VALUES = 3

Candidates = Sequence[CandidateSection]


def with_names_of_equals(candidates: Sequence[CandidateSection]) -> list[CandidateSection]:
    """What lacks a model, a data set or a split takes that of the one result that it equals."""
    claims = [claim for each in candidates if each.is_kept for claim in each.claims]

    in_text = [claim.model for each in candidates if not each.is_pictured for claim in each.claims]
    by_look = {_look_of(name): name for name in in_text}

    def completed(candidate: CandidateSection) -> CandidateSection:
        if candidate.is_pictured and candidate.model not in in_text:
            candidate = replace(candidate, model=by_look.get(_look_of(candidate.model), candidate.model))
        equals = [other for own in candidate.claims for other in claims if is_one_result(own, other)]
        names = {model_key(other.model): other.model for other in equals if other.model}
        if candidate.needs_a_name and not candidate.model and len(names) > 1:
            return candidate.offered(f"It names no model, and equals the results of {named(names.values())}.")
        unplaced = [own for own in candidate.claims if not own.split]
        splits = {other.split for own in unplaced for other in equals if other.split and is_one_result(own, other)}
        data = {other.data for other in equals if other.data}
        return replace(
            candidate,
            model=candidate.model or (fullest_name(names.values()) if candidate.needs_a_name else ""),
            split=candidate.split or (splits.pop() if len(splits) == 1 else candidate.split),
            data=candidate.data or (data.pop() if len(data) == 1 and len(candidate.claims) == 1 else ""),
        )

    return [completed(each) if each.is_kept and each.claims else each for each in candidates]


def _look_of(name: str) -> str:
    """In a picture's title, an l cannot be told from an I."""
    return name.lower().replace("i", "l")


def with_names_of_rows(candidates: Sequence[CandidateSection]) -> list[CandidateSection]:
    """A table that sums up a study has the student's own names, where code calls all its variants by one.

    A second table that equals it row for row has the same models, however it spells them.
    """
    kept = [each for each in candidates if each.is_kept and each.claims]
    tables = [each for each in kept if len({model_key(claim.model) for claim in each.claims} - {""}) > 1]
    tables.sort(key=_richness, reverse=True)
    lone = [claim for each in kept if each not in tables for claim in each.claims if models_in(claim.model)]

    def stands_for_several(own: Claim) -> bool:
        namesakes = [other for other in lone if is_one_model(own.model, other.model) and other.split is own.split]
        return any(
            may_be_one_set(one, other) and agreement(one.evaluation, other.evaluation).clash
            for one, other in combinations(namesakes, 2)
        )

    def new_names(candidate: CandidateSection, table: CandidateSection) -> dict[str, str]:
        """By the names in its data: one for each of its models, or none."""
        own_names = {claim.evaluation.model or "" for claim in candidate.claims}
        names = {own.evaluation.model or "": row for own in candidate.claims if (row := _equal_row(own, table))}
        return names if len(set(names.values())) == len(own_names) else {}

    def named(candidate: CandidateSection) -> CandidateSection:
        if candidate in tables:
            others = [each for each in tables[: tables.index(candidate)] if each.path == candidate.path]
        else:
            others = tables if tables and any(map(stands_for_several, candidate.claims)) else []
        for table in others:
            if names := new_names(candidate, table):
                return replace(candidate, model=names.pop("", candidate.model), models={**candidate.models, **names})
        return candidate

    return [named(each) if each.is_kept and each.claims else each for each in candidates]


def _equal_row(own: Claim, table: CandidateSection) -> str:
    """The name of the one row that it equals, unless that is of another family."""
    equal = []
    for row in table.claims:
        found = agreement(own.evaluation, row.evaluation)
        splits_differ = own.split and row.split and own.split is not row.split
        if not splits_differ and found.holds and len(found.shared) >= FEWEST_VALUES:
            equal.append(row.model)
    if len(equal) != 1:
        return ""
    families, own_families = models_in(equal[0]), models_in(own.model)
    is_rival = families and own_families and not may_be_one_model(families[0], own_families[0])
    return "" if is_rival else equal[0]


def _are_equal(one: Claim, other: Claim) -> bool:
    """Whatever their names."""
    if one.section == other.section or not may_be_one_set(one, other):
        return False
    found = agreement(one.evaluation, other.evaluation)
    return found.holds and len(found.shared) >= FEWEST_VALUES


def _lone(candidates: Candidates) -> list[CandidateSection]:
    return [each for each in candidates if each.is_kept and len(each.claims) == 1]


def _renamed(candidate: CandidateSection, claim: Claim, name: str) -> CandidateSection:
    if claim.evaluation.model:
        return replace(candidate, models={**candidate.models, claim.evaluation.model: name})
    return replace(candidate, model=name, is_guess=False)


def with_guesses_tested(candidates: Candidates) -> Candidates:
    """Files on different cases that each equal a result of one known model are called after its targets."""
    lone = _lone(candidates)
    known = [each for each in lone if not each.is_guess and each.claims[0].model]
    pairs: dict[str, list[tuple[CandidateSection, CandidateSection]]] = defaultdict(list)
    for guess in lone:
        if guess.is_guess and guess.needs_a_name and not guess.data and not models_in(guess.model):
            equals = [each for each in known if _are_equal(guess.claims[0], each.claims[0])]
            if len(equals) == 1:
                pairs[model_key(equals[0].claims[0].model)].append((guess, equals[0]))
    settled = {}
    for own in pairs.values():
        first, *others = (guess.claims[0].evaluation for guess, _ in own)
        if not all(may_be_same_cases(first, other) for other in others):
            for guess, equal in own:
                settled[guess] = replace(guess, model=equal.claims[0].model, data=guess.model, is_guess=False)
                settled[equal] = replace(equal, data=equal.data or guess.model)
    return [settled.get(each, each) for each in candidates]


def with_names_confirmed(candidates: Candidates) -> Candidates:
    """Code may fit one estimator under the heading of another, as a stack's last step is. An equal result decides."""
    lone = _lone(candidates)

    def is_called(candidate: CandidateSection, name: str) -> bool:
        context = candidate.context
        hinted = [hint.value for hint in context.models] + [model_named(hint.value) for hint in context.captions]
        return any(is_one_model(name, each) for each in hinted if each)

    def confirmed(candidate: CandidateSection) -> CandidateSection:
        own = candidate.claims[0]
        if own.evaluation.is_computed or not own.model:
            return candidate
        counted = [each for each in lone if each.claims[0].evaluation.is_computed and _are_equal(own, each.claims[0])]
        if len({model_key(each.claims[0].model) for each in counted}) != 1:
            return candidate
        name = counted[0].claims[0].model
        beside = [each for each in counted if each.path == candidate.path]
        has_both_names = is_called(candidate, name) or any(is_called(each, own.model) for each in beside)
        is_other = name and not may_be_one_model(name, own.model)
        return _renamed(candidate, own, name) if has_both_names and is_other else candidate

    return [confirmed(each) if each in lone else each for each in candidates]


def with_tables_matched(candidates: Candidates) -> Candidates:
    """A table that repeats other results row for row has their models, though it says Hard for Hard Voting."""
    lone = [each for each in _lone(candidates) if each.claims[0].model]
    settled: dict[CandidateSection, CandidateSection] = {}
    for table in (each for each in candidates if each.is_kept and each.claims[1:]):
        matches = {row: _spellings_of(row, lone) for row in table.claims}
        if not all(matches.values()) or max(Counter(each for own in matches.values() for each in own).values()) > 1:
            continue
        for row, own in matches.items():
            name = fullest_name([row.model, *(each.claims[0].model for each in own)])
            for candidate, claim in ((table, row), *((each, each.claims[0]) for each in own)):
                if not is_one_model(name, claim.model):
                    settled[candidate] = _renamed(settled.get(candidate, candidate), claim, name)
    return [settled.get(each, each) for each in candidates]


def _spellings_of(row: Claim, lone: Candidates) -> Candidates:
    """The results of one model that equal the row, under its name or else under a longer or a shorter one."""
    if not row.evaluation.model:
        return []
    if namesakes := [each for each in lone if is_one_model(row.model, each.claims[0].model)]:
        return [each for each in namesakes if _are_equal(row, each.claims[0])]
    alike = [
        each
        for each in lone
        if (is_within(row.model, each.claims[0].model) or is_within(each.claims[0].model, row.model))
        and _are_equal(row, each.claims[0])
    ]
    return alike if len({model_key(each.claims[0].model) for each in alike}) == 1 else []


def without_repeats(candidates: Sequence[CandidateSection]) -> list[CandidateSection]:
    """In the same order. A repeat is marked, and leaves its names and its origin to the section that stays."""
    settled = list(candidates)
    staying: list[int] = []
    for place in sorted(range(len(settled)), key=lambda place: _richness(settled[place]), reverse=True):
        candidate = settled[place]
        if not candidate.is_kept or candidate.stage is Stage.TRAINING:
            continue
        twins = _twins(candidate, {other: settled[other] for other in staying})
        for twin in twins:
            settled[twin] = _confirmed_by(settled[twin], candidate)
        if twins:
            paths = dict.fromkeys(quoted(settled[twin].path, 80) for twin in twins)
            settled[place] = candidate.offered(f"The same result is taken from {listed(paths)}.", is_repeat=True)
        else:
            staying.append(place)
    return settled


def _richness(candidate: CandidateSection) -> tuple[int, ...]:
    """Cases go before counts, counts before printed metrics, and text before a picture."""
    if candidate.report is None:
        return ()
    analysis = candidate.report.analysis
    is_computed = any(claim.evaluation.is_computed for claim in candidate.claims)
    has_class_names = any(each.has_class_names for each in analysis.evaluated)
    values = sum(len(claim.evaluation.overall) for claim in candidate.claims) or len(list(analysis.results))
    has_classes = any(claim.evaluation.class_sizes for claim in candidate.claims)
    is_saved = candidate.sources[0].cell is None
    source = is_computed, candidate.is_cases, not candidate.is_pictured, has_classes, analysis.has_detail
    # Of two breakdowns of the same results, the shorter is the one that was made to be read.
    return *source, values, has_class_names, is_saved, -len(list(analysis.results))


def _twins(candidate: CandidateSection, richer: dict[int, CandidateSection]) -> list[int]:
    """The places of the richer candidates that together say all that this one says, or none."""
    if not candidate.claims:
        return [place for place, other in richer.items() if _has_same_results(candidate, other)][:1]
    assert candidate.report
    twins = []
    for own in candidate.claims:
        is_alone = len(candidate.claims) == 1
        equal = [
            (place, other)
            for place, each in richer.items()
            for other in each.claims
            if _says_all(other, _as_a_row_of(each, own), is_alone=is_alone)
        ]
        if not equal:
            return []
        twins.append(min(equal, key=lambda each: not is_one_model(own.model, each[1].model)))
    if not candidate.claims[0].evaluation.is_computed and not all(
        _has_detail_of(richer[at], candidate) for at, _ in twins
    ):
        return []
    return list(dict.fromkeys(place for place, _ in twins))


def _as_a_row_of(table: CandidateSection, own: Claim) -> Claim:
    """Code names the estimator, where a table in the same file may name the condition that it was fitted under."""
    is_beside = not table.needs_a_name and table.path in {origin.file for origin in own.sources}
    names_no_family = not any(models_in(claim.model) for claim in table.claims)
    is_telling = len(own.evaluation.overall) >= FEWEST_VALUES
    return replace(own, model="") if is_beside and names_no_family and is_telling and models_in(own.model) else own


def _has_detail_of(richer: CandidateSection, candidate: CandidateSection) -> bool:
    """Counts have all that a table by class has. Any other breakdown is repeated only by one of its kind."""
    assert richer.report and candidate.report
    if not candidate.report.analysis.has_detail or any(claim.evaluation.class_sizes for claim in richer.claims):
        return True
    return richer.report.analysis.has_detail and richer.report.section.heading == candidate.report.section.heading


def _says_all(richer: Claim, own: Claim, *, is_alone: bool) -> bool:
    """One model's loss or time beside the same scores is not worth a table of its own."""
    if not is_one_result(own, richer):
        return False
    shared = {each.id for each in agreement(own.evaluation, richer.evaluation).shared}
    added = own.evaluation.overall.keys() - shared - richer.evaluation.overall.keys()
    return own.evaluation.is_computed or all(is_alone and heading_named(each).base in ("", "loss") for each in added)


def _has_same_results(one: CandidateSection, other: CandidateSection) -> bool:
    assert one.report and other.report
    if one.task_id != other.task_id or not is_one_model(one.model or other.model, other.model or one.model):
        return False
    own, others = one.report.analysis, other.report.analysis
    values = {(each.id, each.scope): each.value for each in others.results}
    is_part = all(values.get((each.id, each.scope), "none") == each.value for each in own.results)
    return own.n == others.n and set(own.labels) <= set(others.labels) and is_part


def _confirmed_by(candidate: CandidateSection, repeat: CandidateSection) -> CandidateSection:
    sources = tuple(dict.fromkeys((*candidate.sources, *repeat.sources)))
    if not (candidate.needs_a_name and repeat.needs_a_name):
        return replace(candidate, sources=sources)
    return replace(
        with_classes_of(candidate, repeat),
        sources=sources,
        model=fullest_name([candidate.model, repeat.model]),
        split=candidate.split or repeat.split,
        is_guess=candidate.is_guess and (repeat.is_guess or not repeat.model),
    )
