"""What the survey task declares."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from metrics.conventions import Conventions
from metrics.survey.analysis import SurveyAnalysis, analyse_survey
from metrics.survey.data import Survey
from metrics.survey.declarations import FAMILIES
from reports.sections.survey.questions import survey_questions
from reports.sections.survey.section import survey_section, survey_summary

from ..core import settings
from ..core.evidence import Evidence, Stage
from ..core.groups import Group
from ..core.parameters import Parameters
from ..core.reading import ReadingLog
from ..core.reading_options import DECIMAL, TABLE_OPTIONS
from ..core.task import Json, Task
from .examples import PRESETS
from .form import SurveyForm
from .options import COLUMNS, INSTRUMENT, READING_OPTIONS
from .overview import overview
from .permanent import keep
from .profile import PROFILE
from .scoring import DECIMALS, SCORING_OPTIONS, read_scoring

if TYPE_CHECKING:
    from inputs.files.source import Source


def _read(sources: Sequence[Source], read_options: Parameters, reading_log: ReadingLog) -> Survey:
    from .reading import read_survey

    return read_survey(sources, read_options, reading_log)


def _find(source: Source) -> Iterable[Evidence]:
    from .finding import find_surveys

    return find_surveys(source)


def _analyse(survey: Survey, given: Parameters, conventions: Conventions) -> SurveyAnalysis:
    return analyse_survey(survey, read_scoring(survey, given), replace(conventions, decimals=int(given.get(DECIMALS))))


def _with_ratings(analysis: SurveyAnalysis, shared: Json) -> Json:
    results = zip(shared["results"], analysis.results, strict=True)
    return {
        **shared,
        "n": analysis.n or None,
        "results": [{**fields, "rating": analysis.rating(result)} for fields, result in results],
        "items": [each.name for each in analysis.statements],
        "criteria": {each.name: [item.number for item in each.statements] for each in analysis.criteria},
        "groups": list(analysis.survey.groups),
    }


SURVEY = Task(
    id="survey",
    navigation="Survey",
    group=Group.ANSWERS,
    needs="Responses, a tally or a table of means",
    heading="A survey of users and experts",
    first_step="Add your survey",
    paste_hint="Or paste a sheet of responses, a tally of answers or a table of means.",
    placeholder="Statement,5,4,3,2,1\nIt is easy to learn.,18,9,3,0,0",
    presets=PRESETS,
    options=(
        # A survey has no test set, but a chapter may pass it the name of one.
        replace(settings.DATA_NAME, place="hidden"),
        PROFILE,
        *READING_OPTIONS,
        DECIMAL,
        *TABLE_OPTIONS,
        *SCORING_OPTIONS,
        replace(settings.MODEL, label="System name"),
        *settings.NUMBERING,
        settings.omit_option("working"),
    ),
    columns=COLUMNS,
    families=FAMILIES,
    has_private_data=True,
    read=_read,
    other_read_options=(INSTRUMENT.name, PROFILE.name),
    find=_find,
    keep=keep,
    stage=Stage.SURVEY,
    analyse=_analyse,
    overview=overview,
    write=survey_section,
    questions=survey_questions,
    summarise=survey_summary,
    extend_json=_with_ratings,
    form=SurveyForm(),
)
