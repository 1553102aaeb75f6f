"""The section of a questionnaire."""

from __future__ import annotations

from collections.abc import Iterator

from metrics.describe.analysis import Description
from metrics.result import Result
from metrics.survey.analysis import SurveyAnalysis
from metrics.survey.bands import point_name
from metrics.survey.data import Means
from metrics.survey.usability import Usability
from metrics.words import isolated, listed
from reports.text.prose import Piece, Ref, joined, prompt

from ...draft import Draft
from ...section import Section
from ...settings import Settings
from ..describe.narrative import distribution_sentence, summary_sentence
from ..describe.tables import frequency_table, statistics_table
from .figures import answers_figure
from .narrative import (
    benchmark_sentences,
    criterion_sentence,
    ends_sentences,
    finding_sentence,
    groups_sentences,
    negative_statements,
    overfull_prompt,
    questionnaire_sentence,
    reliability_sentences,
    respondents_sentence,
    sampling_prompt,
    scope_sentence,
    standard_sentence,
    sus_rule,
    unrated_sentence,
)
from .tables import (
    groups_table,
    respondents_table,
    scale_table,
    scores_table,
    statements_table,
    summary_table,
    working_table,
)

MOST_BACKGROUND_TOLD = 3


def survey_section(analysis: SurveyAnalysis, settings: Settings) -> Section:
    draft = Draft(settings)
    is_brief = draft.depth == "brief"
    if not is_brief:
        draft.methods(*_methods(draft, analysis))
    draft.heading("Usability Evaluation" if analysis.usability else "Evaluation by the Respondents")
    _respondents(draft, analysis)
    if analysis.usability:
        _usability(draft, analysis, analysis.usability)
    else:
        _ratings(draft, analysis)
    if not is_brief:
        if draft.includes("figures"):
            answers_figure(draft, analysis)
        _discussion(draft, analysis)
        _working(draft, analysis)
    return draft.finish()


def _respondents(draft: Draft, analysis: SurveyAnalysis) -> None:
    is_brief = draft.depth == "brief"
    has_table = len(analysis.sizes) > 1 and not is_brief and not analysis.profile
    pointer = (Ref("respondents"), " gives each group’s share.") if has_table else ""
    told = "" if is_brief else sampling_prompt()
    draft.say(respondents_sentence(draft, analysis), pointer, overfull_prompt(analysis), told, key="opening")
    if has_table:
        respondents_table(draft, analysis)
    if analysis.profile and not is_brief:
        _profile(draft, analysis.profile, has_groups=bool(analysis.sizes))


def _profile(draft: Draft, profile: Description, *, has_groups: bool) -> None:
    if profile.distributions:
        told = profile.distributions[has_groups:][:MOST_BACKGROUND_TOLD]
        sentences = (distribution_sentence(each, ("respondent", "respondents")) for each in told)
        draft.say((Ref("respondents"), " describes the respondents."), *sentences)
        frequency_table(draft, "respondents", "Profile of the Respondents", profile.distributions, profile.n)
    if profile.summaries:
        pointer = Ref("background"), " summarises what they answered in numbers."
        draft.say(pointer, *map(summary_sentence, profile.summaries[:MOST_BACKGROUND_TOLD]))
        statistics_table(draft, "background", "Background of the Respondents", profile.summaries, profile.n)


def survey_summary(analysis: SurveyAnalysis, settings: Settings) -> Piece:
    draft = Draft(settings)
    usability = analysis.usability
    more = (
        benchmark_sentences(draft, usability, cites=False) if usability else ends_sentences(analysis, analysis.criteria)
    )
    return tuple(joined([finding_sentence(draft, analysis), *more]))


def _methods(draft: Draft, analysis: SurveyAnalysis) -> Iterator[Piece]:
    if analysis.usability:
        yield "Usability was measured with the System Usability Scale (SUS)", draft.cited("brooke1996"), "."
        yield f"A respondent’s score is found by {sus_rule(analysis.usability)}."
    else:
        yield "Opinions were gathered with Likert-type statements", draft.cited("likert1932"), "."
        yield standard_sentence(draft, analysis)
        if not isinstance(analysis.survey.answers, Means):
            noun = analysis.nouns[0]
            yield f"A {noun}’s weighted mean is the sum of its answers divided by the number who answered it."
        if analysis.criteria:
            yield "A criterion’s mean averages its statements’ means, and the overall mean averages the criteria’s."
        if places := sorted(analysis.scoring.reversed):
            which = f"Statement{'s' * (len(places) > 1)} {listed((str(place + 1) for place in places), len(places))}"
            ends = point_name(analysis.survey.scale.lowest + analysis.survey.scale.highest)
            yield f"{which} {'were' if places[1:] else 'was'} reverse-scored by taking each answer from {ends}."
    if any(each.alpha.exact is not None for each in (analysis.overall, *analysis.criteria)):
        usability = analysis.usability
        turned = f", with {negative_statements(usability)} reversed" if usability and usability.negative else ""
        yield "Internal consistency was estimated with Cronbach’s α", draft.cited("cronbach1951"), f"{turned}."


def _ratings(draft: Draft, analysis: SurveyAnalysis) -> None:
    draft.say(questionnaire_sentence(analysis), (Ref("scale"), " gives the ranges by which a mean was interpreted."))
    scale_table(draft, analysis)
    for number, criterion in enumerate(analysis.criteria, 1):
        key = f"criterion-{number}"
        draft.say(
            (Ref(key), f" gives the ratings of {isolated(criterion.name)}."),
            criterion_sentence(analysis, criterion),
            unrated_sentence(analysis, criterion, "It"),
            *(() if draft.depth == "brief" else ends_sentences(analysis, criterion.statements)),
        )
        statements_table(draft, analysis, criterion, key)
    finding = finding_sentence(draft, analysis)
    if analysis.criteria[1:]:
        draft.say((Ref("summary"), " ranks the criteria."), finding, *ends_sentences(analysis, analysis.criteria))
        summary_table(draft, analysis)
    elif analysis.criteria:
        draft.say(finding, key="findings")
    else:
        pointer = Ref("statements"), f" gives the rating of each {analysis.nouns[0]}."
        draft.say(pointer, finding, *ends_sentences(analysis, analysis.statements))
        statements_table(draft, analysis, analysis.overall, "statements")
    if len(analysis.overall.by_group) > 1:
        draft.say((Ref("groups"), " sets the groups side by side."), *groups_sentences(analysis))
        groups_table(draft, analysis)


def _usability(draft: Draft, analysis: SurveyAnalysis, usability: Usability) -> None:
    draft.say(questionnaire_sentence(analysis), (Ref("statements"), " gives the answers to each."))
    statements_table(draft, analysis, analysis.overall, "statements")
    pointer = Ref("sus"), " gives the score."
    draft.say(pointer, finding_sentence(draft, analysis), *benchmark_sentences(draft, usability))
    scores_table(draft, analysis, usability)


def _discussion(draft: Draft, analysis: SurveyAnalysis) -> None:
    if analysis.criteria[1:] and (ends := list(ends_sentences(analysis, analysis.statements))):
        draft.say("The statements were also compared across all the criteria.", *ends, key="across-criteria")
    told = prompt("Say what the respondents found weakest, and what was or will be changed because of it.")
    draft.say(*reliability_sentences(draft, analysis), scope_sentence(analysis), told, key="discussion")


def _working(draft: Draft, analysis: SurveyAnalysis) -> None:
    """One calculation of each kind. At full depth, a table has every mean's."""
    draft.begin_working()
    first, overall, is_full = analysis.statements[0], analysis.overall, draft.depth == "full"
    worked: list[tuple[Result | None, str]] = [(first.mean, f"the weighted mean of the first {analysis.nouns[0]}")]
    if is_full:
        worked.append((first.sd, f"the standard deviation of the first {analysis.nouns[0]}"))
    if analysis.usability:
        whole = analysis.usability.whole
        worked += [(whole.result, "the SUS score"), (whole.sd if is_full else None, "its standard deviation")]
    else:
        for criterion in analysis.criteria[:1]:
            worked.append((criterion.mean, f"the mean of {isolated(criterion.name)}"))
            worked.append((criterion.sd if is_full else None, f"the standard deviation of {isolated(criterion.name)}"))
        worked.append((overall.mean, "the overall mean"))
    worked.append((overall.alpha, "Cronbach’s α for the whole questionnaire"))
    if is_full and analysis.criteria[1:]:
        worked += [(each.alpha, f"Cronbach’s α for {isolated(each.name)}") for each in analysis.criteria]
    for result, subject in worked:
        if result and result.exact is not None and not result.is_reported:
            draft.worked(result, subject)
    composites = [] if analysis.usability else [*analysis.criteria, overall]
    means = [each.mean for each in (*analysis.statements, *composites)]
    means += [mean for each in composites for mean in each.by_group.values() if analysis.survey.groups[1:]]
    if is_full and draft.includes("working") and (means := [each for each in means if not each.is_reported]):
        draft.say((Ref("working"), " gives the calculation of each mean."))
        working_table(draft, means)
