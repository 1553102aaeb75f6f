"""What the chapter calls each run."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from inputs.text import checked_name, natural_order
from metrics.notice import Notice
from metrics.training.analysis import TrainingAnalysis
from metrics.training.run import Run, Runs
from metrics.words import counted, listed, quoted

from ..core.form import Submission, TaskForm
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
    runs: list[Run] = []
    for run, given_name in zip(data.runs, [*typed, *[""] * count], strict=False):
        name = checked_name(given_name, "model", "A model’s name")
        before = data.runs[len(runs) - 1] if runs else None
        if not name and before and run.fold and before.name == run.name and _is_later_fold(run, before):
            name = runs[-1].name
        runs.append(replace(run, name=name or run.name))
    return replace(data, runs=told_apart(runs))


def _is_later_fold(run: Run, before: Run) -> bool:
    """A model is named once for all its folds."""
    return bool(before.fold) and natural_order(run.fold) > natural_order(before.fold)


def told_apart(runs: Sequence[Run]) -> list[Run]:
    """Runs of one name are numbered among themselves, and those without a name by their place."""
    keys = [(run.name, run.fold) for run in runs]
    numbered = []
    for place, (run, key) in enumerate(zip(runs, keys, strict=True), 1):
        number = 0
        if runs[1:] and not any(key):
            number = place
        elif keys.count(key) > 1:
            number = keys[:place].count(key)
        numbered.append(replace(run, number=number))
    # A name may itself read "Run 2".
    titles = [run.title for run in numbered]
    if len(set(titles)) < len(titles):
        return [replace(run, number=place) for place, run in enumerate(runs, 1)]
    return numbered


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
        names = [trained.run.title for trained in analysis.runs]
        return list(zip_longest(names, typed[: len(names)], fillvalue=""))
