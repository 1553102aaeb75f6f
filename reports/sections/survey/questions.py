"""What a panel is likely to ask about a questionnaire."""

from __future__ import annotations

from collections.abc import Iterator

from metrics.survey.analysis import SurveyAnalysis
from metrics.survey.usability import Usability
from metrics.words import isolated
from reports.text.prose import Piece, prompt

from ...draft import Draft
from ...questions import Question, Urgency
from ...questions_common import answer, limitations_question, objectives_question
from ...settings import Settings
from .narrative import (
    benchmark_sentences,
    ends_sentences,
    finding_sentence,
    groups_sentences,
    questionnaire_sentence,
    reliability_sentences,
    respondents_sentence,
    sampling_prompt,
    scope_sentence,
    skipped_sentence,
    sus_rule,
)

FEW_RESPONDENTS = 10


def survey_questions(analysis: SurveyAnalysis, settings: Settings) -> Iterator[Question]:
    draft = Draft(settings)
    is_few = 0 < analysis.n < FEW_RESPONDENTS
    yield Question(
        "respondents",
        "Who were the respondents, and were there enough of them?",
        answer(
            respondents_sentence(draft, analysis),
            "With so few, one person’s answers can change an interpretation." if is_few else "",
            sampling_prompt(),
        ),
        Urgency.HARD if is_few else Urgency.LIKELY,
    )
    yield from _of_usability(draft, analysis, analysis.usability) if analysis.usability else _of_ratings(analysis)
    yield _reliability(draft, analysis)
    if skipped := skipped_sentence(analysis.statements):
        yield Question("skipped", "What did you do with skipped answers?", answer(skipped, "Nothing was filled in."))
    told = prompt("Say whether you adopted, adapted or wrote the statements, and who checked or piloted them.")
    question = "Where did the questionnaire come from, and was it validated?"
    yield Question("instrument", question, answer(questionnaire_sentence(analysis), told), Urgency.USUAL)
    yield objectives_question(finding_sentence(draft, analysis))
    yield limitations_question(scope_sentence(analysis), "Respondents who know the developers may rate kindly.")


def _of_usability(draft: Draft, analysis: SurveyAnalysis, usability: Usability) -> Iterator[Question]:
    how = f"We found each respondent’s score by {sus_rule(usability)}."
    finding = finding_sentence(draft, analysis)
    yield Question(
        "sus", "How was the SUS score calculated?", answer(how, finding), arithmetic=[usability.whole.result]
    )
    yield Question(
        "benchmark",
        "Is that a good score, and is it a percentage?",
        answer(
            f"The score of {usability.whole.result.display} is not a percentage.",
            *benchmark_sentences(draft, usability),
        ),
        Urgency.HARD if usability.whole.result.number < usability.average else Urgency.LIKELY,
    )


def _of_ratings(analysis: SurveyAnalysis) -> Iterator[Question]:
    overall, first = analysis.overall.mean, analysis.statements[0].mean
    parts = "criteria’s" if analysis.criteria or analysis.lists_criteria else "statements’"
    yield Question(
        "mean",
        "How were the means calculated?",
        answer(
            "For a statement, each point of the scale is multiplied by the number who chose it, and the sum is "
            "divided by the number who answered.",
            f"The overall mean of {overall.display} is the mean of the {parts} means, taken before rounding.",
        ),
        arithmetic=[each for each in (first, overall) if not each.is_reported],
    )
    bands = analysis.bands
    band = bands.of(overall.number)
    made = {
        "equal": "The ranges divide the scale into equal parts.",
        "half": "The ranges give a mean the word of the nearest point.",
    }
    source: Piece = prompt("Name the source of the ranges; they are a convention, and are not Likert’s.")
    if bands.source:
        source = f"They follow {isolated(bands.source.removesuffix('.'))}."
    found = f"The overall mean of {overall.display} lies in the range {band.span}, which is {isolated(band.word)}."
    said = answer(found, made.get(bands.rule.removesuffix("_from"), "The ranges are a convention."), source)
    yield Question("ranges", "Where do the verbal interpretations come from?", said)
    if ends := list(ends_sentences(analysis, analysis.criteria if analysis.criteria[1:] else analysis.statements)):
        told = prompt("Say why, from the respondents’ comments, and what you changed.")
        yield Question("weakest", "What was rated best and worst, and why?", answer(*ends, told))
    if groups := list(groups_sentences(analysis)):
        yield Question("groups", "Did the groups agree?", answer(*groups, "The difference was not tested."))
    yield Question(
        "ordinal",
        "Can answers on a rating scale be averaged?",
        answer(
            "Averaging treats the steps of the scale as equal, which is an assumption, though a usual one.",
            "We therefore read the means as summaries, and make little of small differences between them.",
        ),
        Urgency.USUAL,
    )


def _reliability(draft: Draft, analysis: SurveyAnalysis) -> Question:
    question, alpha = "Is the questionnaire reliable?", analysis.overall.alpha
    if alpha.exact is None:
        told = prompt("If you ran a pilot test, give its result.")
        return Question("reliability", question, answer(f"Cronbach’s α is undefined because {alpha.reason}.", told))
    meaning = "Alpha shows how consistently the statements were answered, and not whether they measure the right thing."
    is_weak = analysis.rating(alpha) in ("poor", "unacceptable")
    said = answer(*reliability_sentences(draft, analysis), meaning)
    return Question("reliability", question, said, Urgency.HARD if is_weak else Urgency.LIKELY, [alpha])
