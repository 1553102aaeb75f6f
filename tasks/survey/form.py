"""The survey page's own part: the cells of its editable table, which never holds responses."""

from __future__ import annotations

from dataclasses import dataclass

from inputs.readers.survey.headings import VOUCHED_HEADING
from metrics.survey.data import Responses, Survey, Tallies

from ..core.form import Submission, TaskForm
from ..core.report import TaskRun
from .options import REVERSE


@dataclass(frozen=True)
class SurveyView:
    cells: list[list[str]]
    is_withheld: bool


class SurveyForm(TaskForm):
    about_the_data = (REVERSE.name,)

    def parts_of_columns(self, attempt: TaskRun) -> dict[str, str]:
        """The preview holds only what was used."""
        if attempt.reading.data is None:
            return {}
        named = {"Group": "group", VOUCHED_HEADING: "group", "Criterion": "criterion", "Statement": "item"}
        return {heading: named.get(heading, "ratings") for heading in attempt.reading.preview[0]}

    def view(self, submission: Submission, attempt: TaskRun) -> SurveyView:
        survey = attempt.reading.data
        if isinstance(survey, Survey):
            return SurveyView(cells_of(survey), isinstance(survey.answers, Responses))
        # A tally with a slip in it stays open to correction. Anything else that was refused may hold names.
        first_cell = attempt.request.parameters.value("text").partition("\t")[0].strip()
        return SurveyView([], first_cell not in ("Group", "Criterion", "Statement"))


def cells_of(survey: Survey) -> list[list[str]]:
    """A tally as it was read, in a layout that reads back the same."""
    if not isinstance(survey.answers, Tallies):
        return []
    scale, has_criteria = survey.scale, bool(survey.items[0].criterion)
    points = [f"{point} - {word}" for point, word in zip(scale.points, scale.words, strict=False)]
    names = [*["Group"] * bool(survey.groups), *["Criterion"] * has_criteria, "Statement"]
    rows = [
        [*[group] * bool(survey.groups), *[item.criterion] * has_criteria, item.wording, *map(str, counts[::-1])]
        for group, tally in zip(survey.groups or [""], survey.answers.counts.tolist(), strict=True)
        for item, counts in zip(survey.items, tally, strict=True)
        if any(counts)
    ]
    return [[*names, *(points or list(map(str, scale.points)))[::-1]], *rows]
