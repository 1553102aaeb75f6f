"""The cards and cautions of a survey."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from metrics.meanings import always
from metrics.notice import Alternative, Notice
from metrics.result import Result
from metrics.survey.analysis import SurveyAnalysis
from metrics.survey.data import Means, Responses
from metrics.survey.usability import SUS_POINTS, alternating_start
from metrics.vocabulary.sus import EVEN_PLACES
from metrics.words import capitalised, counted, isolated, listed, named
from reports.sections.survey.figures import KEY
from reports.sections.survey.narrative import point_with_word

from ..core.overview import Breakdown, Overview
from ..core.parameters import Changes, Parameters
from .options import INSTRUMENT, REVERSE
from .permanent import permanent
from .scoring import is_for_shares, scale_problems


def overview(analysis: SurveyAnalysis, given: Parameters) -> Overview:
    criteria = f" under {counted(len(analysis.criteria), 'criterion', 'criteria')}" if analysis.criteria else ""
    who = f", rated by {counted(analysis.n, 'respondent')}" if analysis.n else ""
    ends = f"{point_with_word(analysis, 0)} to {point_with_word(analysis, -1)}"
    parts = analysis.criteria if analysis.criteria[1:] else analysis.statements
    return Overview(
        f"{counted(len(analysis.statements), *analysis.nouns)}{criteria}{who}, on a scale from {ends}.",
        list(_cards(analysis)),
        list(_cautions(analysis, given)),
        "item or criterion" if analysis.criteria else "item",
        breakdown=Breakdown([each.mean.scope for each in parts], ["mean", "sd"][: 1 + all(each.sd for each in parts)]),
        featured_figures=[KEY],
        problems=list(scale_problems(given, analysis.survey.scale)),
        permanent=_permanent(analysis, given),
        has_personal_rows=isinstance(analysis.survey.answers, Responses),
    )


def _permanent(analysis: SurveyAnalysis, given: Parameters) -> Changes | None:
    """Without the column of scores that showed it, a SUS has to be named."""
    parameters = permanent(analysis.survey)
    is_unnamed = analysis.survey.is_called_sus and not given.get(INSTRUMENT)
    return {**parameters, INSTRUMENT.name: ["sus"]} if parameters and is_unnamed else parameters


def _cards(analysis: SurveyAnalysis) -> Iterator[Result]:
    def rated(result: Result, remark: str) -> Result:
        said = f"{capitalised(isolated(analysis.rating(result) or ''))}. {remark}"
        return replace(result, metric=replace(result.metric, says=always(said)))

    overall = analysis.overall
    if analysis.usability:
        yield from filter(None, (analysis.usability.whole.result, analysis.usability.whole.sd))
    else:
        yield rated(overall.mean, f"It lies in the range {analysis.bands.of(overall.mean.number).span}")
        best, worst = analysis.ends(analysis.criteria if analysis.criteria[1:] else analysis.statements)
        for end, found in (("best", best), ("worst", worst)) if best != worst else ():
            tied = f", tied with {counted(len(found) - 1, 'other')}" if found[1:] else ""
            yield rated(found[0].mean, f"Rated {end}{tied}")
    if overall.alpha.exact is not None:
        yield rated(overall.alpha, overall.alpha.meaning)


def _cautions(analysis: SurveyAnalysis, given: Parameters) -> Iterator[Notice]:
    survey = analysis.survey
    if analysis.usability:
        if given.get(REVERSE):
            yield Notice("not_reversed", "The SUS reverses its negative statements itself, so no others were reversed.")
        yield from _sus_cautions(analysis, given, analysis.usability.negative)
    elif not survey.scale.words and not analysis.scoring.own_bands:
        yield Notice(
            "assumed_words",
            f"The answers have no words, so {point_with_word(analysis, -1)} and so on were assumed. "
            "If yours differ, give them under “Reading options”.",
        )
    if analysis.scoring.reversed and not given.get(REVERSE):
        numbers = listed(str(place + 1) for place in sorted(analysis.scoring.reversed))
        undo = Alternative("Reverse none", {REVERSE.name: "none"})
        yield Notice("sus_recognised", f"Negative statements of the SUS were reversed: {numbers}.", (undo,))
    elif _alternates(analysis):
        use = Alternative("Score it as a SUS", {INSTRUMENT.name: "sus"})
        yield Notice("looks_like_sus", "Ten statements in a row alternate between high and low, as a SUS does.", (use,))
    if is_for_shares(given, survey.scale):
        yield Notice("scale_unused", "Your rating scale is for values from 0 to 1, so it was not used for these means.")
    if isinstance(survey.answers, Means) and survey.groups[1:] and not analysis.sizes:
        yield Notice("unweighted", f"The sizes of {named(survey.groups)} are not given, so each group counts equally.")
    alphas = (each.alpha for each in (analysis.overall, *analysis.criteria))
    if negative := [isolated(each.of or "the questionnaire") for each in alphas if each.value and each.value < 0]:
        yield Notice(
            "negative_alpha",
            f"Cronbach’s α is negative for {listed(negative)}. Check whether a negative statement needs reversing.",
        )


def _sus_cautions(analysis: SurveyAnalysis, given: Parameters, negative: frozenset[int]) -> Iterator[Notice]:
    if not given.get(INSTRUMENT):
        other = Alternative("Score it as a rating scale", {INSTRUMENT.name: "likert"})
        yield Notice(
            "sus_recognised",
            "This is the System Usability Scale, so it was scored by that scale’s rule.",
            (other,),
        )
    elif negative == EVEN_PLACES and min(each.mean.number for each in analysis.statements) > 3:
        other = Alternative("They are worded positively", {INSTRUMENT.name: "sus_positive"})
        yield Notice(
            "sus_positive",
            "The even statements were taken to be negative, yet respondents agreed with them all.",
            (other,),
        )


def _alternates(analysis: SurveyAnalysis) -> bool:
    means = [each.mean.number for each in analysis.statements]
    return (
        not analysis.usability and analysis.survey.scale.points == SUS_POINTS and alternating_start(means) is not None
    )
