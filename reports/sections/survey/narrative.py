"""The sentences about a questionnaire, which the section, the page and the panel's answers share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from metrics.result import Result
from metrics.rounding import rounded
from metrics.survey.analysis import Criterion, SurveyAnalysis
from metrics.survey.bands import point_name
from metrics.survey.data import Means
from metrics.survey.statements import Rated, Statement
from metrics.survey.usability import Usability
from metrics.vocabulary.standards import are_characteristics, edition_of
from metrics.vocabulary.sus import EVEN_PLACES
from metrics.words import amount, capitalised, isolated, listed, named, spelled, was
from reports.text.prose import Piece, equals, prompt, unbroken

from ...draft import Draft

MOST_QUOTED = 2
MOST_GROUPS_TOLD = 4


def system(draft: Draft, *, in_title: bool = False) -> str:
    return draft.subject("system", in_title=in_title)


def standard_sentence(draft: Draft, analysis: SurveyAnalysis) -> Piece:
    """A standard is cited only where the criteria's names show which one it is."""
    names = [each.name for each in (analysis.statements if analysis.lists_criteria else analysis.criteria)]
    if edition := edition_of(names):
        return "The criteria are quality characteristics of ISO/IEC 25010", draft.cited(edition), "."
    return (
        prompt("Name and cite the standard, with its edition, that the criteria come from.")
        if are_characteristics(names)
        else ""
    )


def sus_rule(usability: Usability) -> str:
    """As it follows "by"."""
    if not usability.negative:
        return "taking 1 from each answer, as all the statements were worded positively, and multiplying the sum by 2.5"
    if usability.negative == EVEN_PLACES:
        return "taking 1 from each odd answer, taking each even answer from 5, and multiplying the sum by 2.5"
    return (
        f"taking each answer to {negative_statements(usability)} from 5, taking 1 from each other answer, "
        "and multiplying the sum by 2.5"
    )


def negative_statements(usability: Usability) -> str:
    if usability.negative == EVEN_PLACES:
        return "the even statements"
    numbers = [str(place + 1) for place in sorted(usability.negative)]
    return f"{'Statements' if numbers[1:] else 'Statement'} {listed(numbers)}"


def overfull_prompt(analysis: SurveyAnalysis) -> Piece:
    numbers = [str(each.number) for each in analysis.statements if each.is_overfull]
    told = f"Check the counts in row {listed(numbers)}, which add up to more than the number of respondents."
    return prompt(told) if numbers else ""


def point_with_word(analysis: SurveyAnalysis, place: int) -> str:
    point, word = point_name(analysis.survey.scale.points[place]), analysis.words[place]
    return point if word == f"Level {point}" else f"{point} ({isolated(word)})"


def questionnaire_sentence(analysis: SurveyAnalysis) -> str:
    criteria = f" under {amount(len(analysis.criteria), 'criterion', 'criteria')}" if analysis.criteria else ""
    verb = "covered" if analysis.lists_criteria else "had"
    return (
        f"The questionnaire {verb} {amount(len(analysis.statements), *analysis.nouns)}{criteria}, rated from "
        f"{point_with_word(analysis, 0)} to {point_with_word(analysis, -1)}."
    )


def respondents_sentence(draft: Draft, analysis: SurveyAnalysis) -> str:
    groups = analysis.survey.groups
    who = amount(analysis.n, "respondent") if analysis.n else "respondents"
    names = [
        f"{isolated(group)} ({analysis.sizes[group]:,})" if analysis.sizes else isolated(group) for group in groups
    ]
    among = f" in {amount(len(groups), 'group')}: {listed(names)}" if groups[1:] else ""
    return f"{capitalised(system(draft))} was evaluated by {who}{among}."


def rating(analysis: SurveyAnalysis, mean: Result) -> str:
    return isolated(analysis.rating(mean) or "")


def _mean_in_brackets(analysis: SurveyAnalysis, mean: Result) -> Piece:
    return "(", equals("M", mean.display), f", {rating(analysis, mean)})"


def _spread(sd: Result | None) -> Piece:
    return (" (", equals("SD", sd.display), ")") if sd and sd.exact is not None else ""


def finding_sentence(draft: Draft, analysis: SurveyAnalysis) -> Piece:
    opening = capitalised(system(draft))
    if analysis.usability:
        whole = analysis.usability.whole
        score = "a mean System Usability Scale score" if whole.n != 1 else "a System Usability Scale score"
        return f"{opening} received {score} of {whole.result.display}", _spread(whole.sd), "."
    overall = analysis.overall
    said = f", interpreted as {rating(analysis, overall.mean)}."
    return f"{opening} received an overall mean of {overall.mean.display}", _spread(overall.sd), said


def criterion_sentence(analysis: SurveyAnalysis, criterion: Criterion) -> Piece:
    mean = criterion.mean
    return f"Its mean was {mean.display}", _spread(criterion.sd), f", interpreted as {rating(analysis, mean)}."


def _called(analysis: SurveyAnalysis, rated: Sequence[Rated]) -> str:
    statements = [each for each in rated if isinstance(each, Statement)]
    if not statements or analysis.lists_criteria:
        return named((each.name for each in rated), 9)
    if len(statements) > MOST_QUOTED:
        return f"Statements {listed((str(each.number) for each in statements), 12)}"
    return listed(f"“{isolated(each.name.removesuffix('.'))}”" for each in statements)


def ends_sentences(analysis: SurveyAnalysis, rated: Sequence[Rated]) -> Iterator[Piece]:
    """The highest and the lowest of some statements or criteria."""
    if not rated[1:]:
        return
    best, worst = analysis.ends(rated)
    one, many = analysis.nouns if isinstance(rated[0], Statement) else ("criterion", "criteria")
    if best == worst:
        yield f"{'Both' if len(rated) == 2 else f'All {spelled(len(rated))}'} {many} had the same mean."
        return
    ends = (
        ("most favourably rated", "least favourably rated")
        if analysis.scoring.low_is_good
        else ("highest-rated", "lowest-rated")
    )
    for end, found in zip(ends, (best, worst), strict=True):
        turned = any(isinstance(each, Statement) and each.number - 1 in analysis.scoring.reversed for each in found)
        yield (
            f"{'After reverse scoring, the' if turned else 'The'} {end} {many if found[1:] else one} "
            f"{was(len(found))} {_called(analysis, found)} ",
            _mean_in_brackets(analysis, found[0].mean),
            ".",
        )


def groups_sentences(analysis: SurveyAnalysis) -> Iterator[Piece]:
    means = analysis.overall.by_group
    if len(means) < 2:
        return
    order = sorted(means, key=lambda group: means[group].number, reverse=True)

    def told(group: str) -> str:
        return f"{means[group].display} ({rating(analysis, means[group])}) for {isolated(group)}"

    if len(order) > MOST_GROUPS_TOLD:
        yield f"By group, the overall mean ranged from {told(order[-1])} to {told(order[0])}."
    else:
        yield f"By group, the overall mean was {listed(map(told, order))}."
    if any(len(each.by_group) < len(means) for each in analysis.statements):
        yield "The groups did not all rate the same statements, so these means are not directly comparable."


def unrated_sentence(analysis: SurveyAnalysis, rated: Rated, what: str) -> str:
    absent = [group for group in analysis.survey.groups if group not in rated.by_group]
    if not absent:
        return ""
    return f"{what} was not rated by the {named(absent)} group{'s' * (len(absent) > 1)}."


def skipped_sentence(statements: Sequence[Statement]) -> str:
    count = sum(each.skipped for each in statements)
    if not count:
        return ""
    opening = f"{capitalised(amount(count, 'answer'))}" if count < 10 else f"In all, {count:,} answers"
    return f"{opening} {was(count)} skipped; each statement’s mean uses those who answered it."


def reliability_sentences(draft: Draft, analysis: SurveyAnalysis) -> Iterator[Piece]:
    whole = analysis.overall.alpha
    if whole.exact is not None:
        n = analysis.overall.complete
        among = f"Among the {amount(n, 'respondent')} who answered every statement, " if n < analysis.n else ""
        yield (
            f"{among}Cronbach’s α for the whole questionnaire was {unbroken(whole.display)}, which is conventionally "
            f"described as {analysis.rating(whole)}",
            draft.cited("george2003"),
            ".",
        )
    weak = [
        each.name
        for each in analysis.criteria
        if analysis.rating(each.alpha) in ("questionable", "poor", "unacceptable")
    ]
    if weak and analysis.criteria[1:]:
        means, need = ("means", "need") if weak[1:] else ("mean", "needs")
        yield f"Internal consistency fell short of acceptable for {named(weak, 9)}, whose {means} {need} caution."


def benchmark_sentences(draft: Draft, usability: Usability, *, cites: bool = True) -> Iterator[Piece]:
    score = usability.whole.result
    printed = rounded(score.number, score.conventions.decimals)
    side = "equal to" if printed == usability.average else "above" if printed > usability.average else "below"
    yield (
        f"This is {side} the average of {usability.average} across published studies",
        draft.cited("sauro2016") if cites else "",
        ".",
    )
    yield (
        f"The adjective with the nearest published mean score is “{usability.whole.adjective}”",
        draft.cited("bangor2009") if cites else "",
        ".",
    )


def scope_sentence(analysis: SurveyAnalysis) -> str:
    given = " The means were taken as reported." if isinstance(analysis.survey.answers, Means) else ""
    return f"These ratings are the opinions of those who were asked, and are not measurements of performance.{given}"


def sampling_prompt() -> Piece:
    return prompt("State how the respondents were chosen, and how they used the system before rating it.")
