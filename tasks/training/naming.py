"""What the chapter calls each run."""

from __future__ import annotations

from dataclasses import replace
from itertools import zip_longest

from metrics.notice import Notice
from metrics.training.analysis import TrainingAnalysis
from metrics.training.run import Runs
from metrics.words import counted, listed, quoted

from ..core.form import Submission, TaskForm
from ..core.model_names import model_names
from ..core.parameters import Parameters
from ..core.reading import ReadingLog
from ..core.report import TaskRun


def name_runs(data: Runs, given: Parameters, reading_log: ReadingLog) -> Runs:
    """The number of runs changes with how a restart is read, so a name too few or too many is no fault."""
    count = len(data.runs)
    typed = given.typed("model")
    if spare := list(filter(str.strip, typed[count:])):
        message = f"The log has {counted(count, 'run')}, so these names were not used: {listed(map(quoted, spare))}."
        reading_log.note(Notice("names_unused", message))
    own = Parameters({"model": [*typed, *[""] * count][:count]})
    names = model_names(own, [run.name for run in data.runs])
    return replace(data, runs=[replace(run, name=name) for run, name in zip(data.runs, names, strict=True)])


class TrainingForm(TaskForm):
    own_messages = ("model",)

    def translate(self, submission: Submission) -> Submission:
        """A file that is removed takes its name with it."""
        names = enumerate(submission.parameters.typed("model"))
        kept = [name for place, name in names if submission.action != f"discard:{place}"]
        return submission.changed({"model": kept}) if submission.action.startswith("discard:") else submission

    def view(self, submission: Submission, attempt: TaskRun) -> list[tuple[str, str]]:
        """For each run, its name and what was typed for it."""
        typed = attempt.request.parameters.typed("model")
        analysis = attempt.report and attempt.report.analysis
        if not isinstance(analysis, TrainingAnalysis):
            return [("", name) for name in typed]
        names = [trained.run.name for trained in analysis.runs]
        return list(zip_longest(names, typed[: len(names)], fillvalue=""))
