"""A questionnaire's statements, criteria and groups, each with its mean and rating."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TypeVar

from ..analysis import Analysis, Findings
from ..conventions import Conventions
from ..describe.analysis import Description
from ..describe.declarations import Sample
from ..result import Result
from ..results import Results
from ..rounding import scaled
from ..scope import WHOLE, Scope
from ..vocabulary.standards import ISO_CHARACTERISTICS
from .answers import complete_of, own_means, sizes_of, with_reversed
from .bands import Bands, own_bands, usual_bands, words_of
from .data import Background, Responses, Survey
from .declarations import Averaged, alpha, composite_mean, nearest_adjective, respondents_sd
from .profile import profile_of
from .statements import Rated, Statement, statements_of
from .usability import Usability, check_is_sus, usability_of

R = TypeVar("R", bound=Rated)
# With two, a value just above .70 would print as the boundary itself.
ALPHA_PLACES = 3


@dataclass(frozen=True)
class Scoring:
    """What the student said about the questionnaire. `reversed` holds places, which count from 0.

    For a SUS, they are those of its negative statements.
    """

    is_sus: bool = False
    reversed: frozenset[int] = frozenset()
    low_is_good: bool = False
    rule: str = "equal"
    own_bands: Mapping[Fraction, str] = field(default_factory=dict)
    source: str = ""
    # None leaves it to the depth.
    shows_frequencies: bool | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Criterion(Rated):
    statements: Sequence[Statement]
    alpha: Result
    # How many respondents answered all of its statements.
    complete: int

    @property
    def results(self) -> list[Result]:
        return [*super().results, self.alpha]

    @property
    def skipped(self) -> int:
        return sum(each.skipped for each in self.statements)


@dataclass(frozen=True, kw_only=True)
class SurveyAnalysis(Analysis):
    """`survey` is as it was read. `n` is 0 and `sizes` is empty where a table of means does not give them."""

    survey: Survey
    scoring: Scoring
    words: Sequence[str]
    bands: Bands
    sizes: Mapping[str, int]
    overall: Criterion
    criteria: Sequence[Criterion]
    usability: Usability | None
    profile: Description | None

    @property
    def lists_criteria(self) -> bool:
        """Whether what was rated are whole criteria, and no statements."""
        are_known = all(each.name.casefold() in ISO_CHARACTERISTICS for each in self.statements)
        return (self.survey.lists_criteria or are_known) and not self.criteria and not self.usability

    @property
    def nouns(self) -> tuple[str, str]:
        return ("criterion", "criteria") if self.lists_criteria else ("statement", "statements")

    @property
    def rates_agreement(self) -> bool:
        """Disagreeing with a negative statement is no poor rating, but other words are words of quality."""
        return any("agree" in band.word.casefold() for band in self.bands.bands)

    @property
    def statements(self) -> Sequence[Statement]:
        return self.overall.statements

    @property
    def shares(self) -> dict[str, Fraction]:
        return {group: Fraction(size, self.n) for group, size in self.sizes.items()}

    def rating(self, result: Result) -> str | None:
        if result.exact is None or isinstance(result.data, Sample):
            return None
        if result.id == "mean":
            places = self.usability.negative if self.usability and not self.rates_agreement else ()
            is_negative = any(result in self.statements[place].results for place in places)
            ends = self.survey.scale.lowest + self.survey.scale.highest
            return self.bands.of(ends - result.exact if is_negative else result.exact).word
        if result.id == "sus":
            return nearest_adjective(result.exact)
        return result.published_word[0] if result.published_word else None

    def merit(self, mean: Result) -> int:
        """Means that print alike are tied."""
        return scaled(mean.number, mean.conventions.decimals) * (-1 if self.scoring.low_is_good else 1)

    def ranks(self, rated: Sequence[Rated]) -> list[Fraction]:
        """Those that tie share the mean of their places."""
        merits = [self.merit(each.mean) for each in rated]
        return [sum(other > own for other in merits) + Fraction(merits.count(own) + 1, 2) for own in merits]

    def ends(self, rated: Sequence[R]) -> tuple[list[R], list[R]]:
        """The best and the worst, each with all that tie."""
        merits = {each: self.merit(each.mean) for each in rated}
        best, worst = max(merits.values()), min(merits.values())
        return [each for each in rated if merits[each] == best], [each for each in rated if merits[each] == worst]


def analyse_survey(survey: Survey, scoring: Scoring, conventions: Conventions) -> SurveyAnalysis:
    """A SUS keeps its answers as they were given; only its α needs the negative statements reversed."""
    negative = scoring.reversed
    if scoring.is_sus:
        check_is_sus(survey)
        scoring = replace(scoring, reversed=frozenset(), low_is_good=False)
    scored = with_reversed(survey, scoring.reversed)
    statements = statements_of(scored, conventions)
    if scoring.is_sus:
        usability = usability_of(survey, statements, negative, conventions)
        criteria = []
        overall = _criterion(with_reversed(survey, negative), "", statements, statements, conventions)
        leading = [*usability.results, overall.alpha]
    else:
        usability = None
        criteria = [
            _criterion(scored, name, own, own, conventions) for name, own in _grouped(survey, statements).items()
        ]
        overall = _criterion(scored, "", statements, criteria or statements, conventions)
        leading = overall.results
    words = words_of(survey.scale, low_is_good=scoring.low_is_good)
    sizes = sizes_of(survey)
    profile = _profile(survey, sizes, conventions) if survey.background else None
    parts = (result for each in (*criteria, *statements) for result in each.results)
    return SurveyAnalysis(
        n=sum(sizes),
        results=Results([*leading, *parts, *(profile.results if profile else ())]),
        findings=Findings(),
        survey=survey,
        scoring=scoring,
        words=words,
        bands=(
            own_bands(survey.scale, scoring.own_bands, scoring.source)
            if scoring.own_bands
            else usual_bands(survey.scale, words, scoring.rule, scoring.source)
        ),
        sizes=dict(zip(survey.groups, sizes, strict=False)),
        overall=overall,
        criteria=criteria,
        usability=usability,
        profile=profile,
    )


def _profile(survey: Survey, sizes: Sequence[int], conventions: Conventions) -> Description:
    """The groups head the table of respondents."""
    taken = {each.name for each in survey.background}
    name = "Group" if "Group" not in taken else "Kind of respondent"
    groups = [Background(name, dict(zip(survey.groups, sizes, strict=True)))] if survey.groups and sizes else []
    return profile_of([*groups, *survey.background], sum(sizes), conventions)


def _grouped(survey: Survey, statements: Sequence[Statement]) -> dict[str, list[Statement]]:
    grouped: dict[str, list[Statement]] = {}
    for item, statement in zip(survey.items, statements, strict=True):
        if item.criterion:
            grouped.setdefault(item.criterion, []).append(statement)
    return grouped


def _criterion(
    survey: Survey, name: str, statements: Sequence[Statement], parts: Sequence[Rated], conventions: Conventions
) -> Criterion:
    """Its mean is that of its `parts`. Without a name, it is the whole questionnaire."""
    # As a model, a criterion that is called "item 1" cannot take that item's place.
    scope = Scope(model=name) if name else WHOLE
    kind = "statements" if parts is statements else "criteria"
    metric = composite_mean if name else replace(composite_mean, name="Overall mean")

    def mean(means: Sequence[Result], group: str | None = None) -> Result:
        return metric.measure(Averaged([each.number for each in means], kind), conventions, scope._replace(group=group))

    answers, places = survey.answers, [each.number - 1 for each in statements]
    rated = {group: [part.by_group[group] for part in parts if group in part.by_group] for group in survey.groups}
    finer = replace(conventions, decimals=max(conventions.decimals, ALPHA_PLACES))
    own = own_means(answers, places) if isinstance(answers, Responses) else None
    complete = complete_of(answers, places)
    return Criterion(
        name=name,
        statements=statements,
        mean=mean([part.mean for part in parts]),
        sd=respondents_sd.measure(own, conventions, scope) if own else None,
        by_group={group: mean(means, group) for group, means in rated.items() if means},
        alpha=alpha.measure(complete, finer, scope),
        complete=complete.n,
    )
