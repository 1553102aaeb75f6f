"""Whose a parameter is: the data's, an example's or the student's. Only the student's outlast the data."""

from __future__ import annotations

from dataclasses import replace

from tasks.core.choice import NONE
from tasks.core.form import Submission
from tasks.core.parameters import Parameters
from tasks.core.request import SOURCES
from tasks.core.task import AnyTask, Preset

from .links import data_names

# They stand among the reading options, but describe the study rather than one file.
_OF_THE_STUDY = ("cuts", "grade", "direction")
_PLACES_OF_SETTINGS = ("data", "results", "metrics", "depth", "chapter", "format", "own")


def example_in(task: AnyTask, given: Parameters) -> Preset | None:
    """The example whose data or class names these are. The form's `example` names it through small corrections."""

    def is_shown(preset: Preset) -> bool:
        own = Parameters(preset.parameters)
        words = own.value("text").split()
        return bool(words and words == given.value("text").split()) or task.form.shows(own, given)

    named = task.preset_named(given.value("preset") or given.value("example"))
    return named or next(filter(is_shown, task.presets), None)


def without_example(task: AnyTask, given: Parameters) -> Parameters:
    """Without the settings that came with the example that the page last showed."""
    preset = example_in(task, given)
    brought = Parameters(preset.parameters if preset else {})
    same = [each.name for each in task.options if given.typed(each.name) == brought.typed(each.name) != ()]
    return given.without({"example", *same})


def with_new_data(task: AnyTask, submission: Submission) -> Submission:
    """Without what was chosen for the old data. Column names stay, in case the new data has them too."""
    given = without_example(task, submission.parameters)
    kept = {*SOURCES, *task.columns, *_OF_THE_STUDY}
    lapsed = (data_names(task) - kept) | {"show", *task.form.about_the_data}
    columns = {name: [column for column in given.values(name) if column != NONE] for name in task.columns}
    return replace(submission, parameters=given.without(lapsed).changed(columns), has_new_data=True)


def with_example(task: AnyTask, given: Parameters, key: str) -> Parameters:
    """An example, under the settings that the student has changed."""
    own = without_example(task, given)
    settings = [each for each in task.options if each.place in _PLACES_OF_SETTINGS]
    changed = [each.name for each in settings if own.values(each.name) not in ([], [each.default_text])]
    return own.only(changed).changed({"preset": [key]})
