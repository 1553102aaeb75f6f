"""The one way through: a request is read, then analysed; its report writes the section and assembles the document."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from inputs.files.store import UploadStore
from inputs.text import clean
from metrics.errors import IncompleteError, InputError
from metrics.words import listed, quoted

from ..registry import TASKS
from . import settings
from .chosen_metrics import metric_notices, unknown_metrics, with_stand_ins
from .format_options import read_format
from .options import Option
from .parameters import Parameters
from .reading import Reading, read_with
from .reading_options import ENCODING
from .referral import read_or_refer
from .report import Report, TaskRun
from .request import Request
from .task import AnyTask
from .uploads import Uploads

if TYPE_CHECKING:
    from inputs.files.source import Source


def attempt(request: Request, uploads: Uploads | None = None) -> TaskRun:
    """It never raises for bad input, so that a page can show how far it got."""
    task = TASKS[request.task]
    reading: Reading[Any] = Reading()
    problems: list[InputError] = []
    try:
        request = _with_example(task, request)
        given, problems = usable(task.options, request.parameters)
        reading = _read(task, replace(request, parameters=given), uploads or Uploads(UploadStore()))
        if reading.refusal:
            return TaskRun(request, reading, problems)
        chosen = settings.read_settings(given.without(settings.redefined(task.options)))
        analysis = task.analyse(reading.data, given, chosen.conventions)
        wanted = chosen.conventions.metric_ids
        if (metric_ids := with_stand_ins(wanted, analysis)) != wanted:
            chosen = replace(chosen, conventions=replace(chosen.conventions, metric_ids=metric_ids))
            analysis = task.analyse(reading.data, given, chosen.conventions)
    except InputError as refusal:
        return TaskRun(request, replace(reading, data=None, refusal=refusal), problems)
    overview = task.overview(analysis, given)
    write = partial(task.write, analysis)
    ask = partial(task.questions, analysis)
    report = Report(
        reading, analysis, overview, write, ask, chosen, read_format(given), list(metric_notices(wanted, analysis))
    )
    problems += [*overview.problems, *unknown_metrics(wanted, analysis)]
    return TaskRun(request, reading, problems, report)


def _with_example(task: AnyTask, request: Request) -> Request:
    """The student's own data and settings go before the example's."""
    given = request.parameters
    key = clean(given.value("preset"))
    preset = task.preset_named(key)
    if key and preset is None:
        keys = listed((each.key for each in task.presets), 12, "or")
        raise InputError("preset", f"No example is called {quoted(key)}. Choose {keys}.")
    if task.has_own_data(request):
        return replace(request, parameters=given.without({"preset"}))
    if preset is None:
        raise IncompleteError(task.typed[0] if task.typed else "text", f"There is no data yet. {task.paste_hint}")
    added = {name: values for name, values in preset.parameters.items() if name not in given}
    if not preset.source:
        added[settings.ILLUSTRATIVE.name] = ["1"]
    return replace(request, parameters=given.changed(added), example_text=preset.data() if preset.data else "")


def usable(options: Sequence[Option[Any]], given: Parameters) -> tuple[Parameters, list[InputError]]:
    """The parameters without the bad settings, and what was wrong with those."""
    problems: dict[str, InputError] = {}
    own = settings.redefined(options)
    for option in (*options, *(each for each in settings.SHARED if each.name not in own)):
        try:
            given.get(option)
        except InputError as error:
            if option.place in ("data", "reading"):
                raise
            problems.setdefault(option.name, error)
    given = given.without(problems)
    return given, [*problems.values(), *settings.conflicts(given.without(own))]


def _read(task: AnyTask, request: Request, uploads: Uploads) -> Reading[Any]:
    given = request.parameters
    if task.read_typed:
        typed = read_with(partial(task.read_typed, given))
        if typed.data is not None or typed.refusal:
            return typed
    read_options = given.only(task.reading_names)
    reader = partial(read_or_refer, task)
    if request.token:
        reading = uploads.read(request.token, task.id, read_options, reader)
    else:
        reading = read_with(partial(reader, _sources(request), read_options))
    if task.arrange and not reading.refusal:
        return read_with(partial(task.arrange, reading.data, given), reading)
    return reading


def _sources(request: Request) -> list[Source]:
    from inputs.files.source import read_file, read_paste

    files = [read_file(file, request.parameters.get(ENCODING)) for file in request.files]
    text = request.parameters.value("text") or request.example_text
    # A paste can stand for the main file beside a further one, such as a run beside its judgements.
    if text and all(file.field != "file" for file in files):
        return [read_paste(text), *files]
    return files
