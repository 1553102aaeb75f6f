"""Reads the runs in one or several logs, and the series that decides their best epochs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from inputs.files.source import Source, encoding_notices
from inputs.readers.training.find import find_logs
from inputs.readers.training.headings import series_of
from inputs.readers.training.log import Log
from inputs.readers.training.runs import Phase, phases_of, run_of
from inputs.text import clean
from metrics.errors import InputError, TooMuchError
from metrics.limits import MOST_RUNS
from metrics.notice import Alternative, Notice
from metrics.study.context import Context, Strength
from metrics.training.analysis import monitors_of
from metrics.training.run import Run, Runs
from metrics.words import counted, listed, quoted

from ..columns.opening import origin
from ..core.choice import Choice
from ..core.evidence import Evidence
from ..core.model_names import names_of_files
from ..core.parameters import Parameters
from ..core.reading import ReadingLog
from .options import RESTART, RUN


def read_runs(sources: Sequence[Source], read_options: Parameters, reading_log: ReadingLog) -> Runs:
    found: list[tuple[Source, str, list[Phase]]] = []
    for source, stem in zip(sources, names_of_files([source.name for source in sources]), strict=True):
        reading_log.note(*encoding_notices(source))
        found += [
            (source, stem if sources[1:] else "", run) for run in _grouped(_logs(source), read_options.get(RESTART))
        ]
    if only := read_options.get(RUN):
        if only > len(found):
            raise InputError(
                "run", f"There is no run {only}: {counted(len(found), 'run')} can be read. Choose another."
            )
        if found[1:]:
            everything = Alternative("Read them all", {"run": ""})
            reading_log.note(Notice("one_run", f"Only run {only} of {len(found):,} was read.", (everything,)))
        found = [found[only - 1]]
    if len(found) > MOST_RUNS:
        raise TooMuchError(
            "run",
            f"{len(found):,} runs were found, and a figure takes up to {MOST_RUNS}. Send fewer, or choose one by its "
            "number under the reading options.",
        )
    runs = []
    names = _names([phases[0].log.name or stem for _, stem, phases in found])
    for (source, _, phases), name in zip(found, names, strict=True):
        run, notices = run_of(phases, source.field)
        runs.append(replace(run, name=name))
        for notice in (*notices, *_phase_notices(run)):
            reading_log.note(replace(notice, message=f"{quoted(name)}: {notice.message}") if found[1:] else notice)
    whence = origin(sources[0], None) if len(sources) == 1 else counted(len(sources), "file")
    what = (
        counted(len(runs), "run")
        if runs[1:]
        else f"{found[0][2][0].log.kind} of {counted(runs[0].epochs, runs[0].unit)}"
    )
    reading_log.summarise(f"Read {what} from {whence}")
    if len(runs) > len(sources):
        phases_instead = Alternative("Read them as phases of one run", {"restart": "phase"})
        reading_log.note(Notice("several_runs", f"{len(runs)} runs were found in {whence}.", (phases_instead,)))
    if len({run.unit for run in runs}) > 1:
        raise InputError("file", "Some of these logs count epochs and some only steps. Report them separately.")
    return Runs(runs, _pick_monitor(runs, read_options, reading_log, sources[0].field))


def recognise(source: Source) -> Iterator[Evidence]:
    try:
        runs = _grouped(find_logs(source), "")
    except InputError:
        return
    for number, phases in enumerate(runs[:MOST_RUNS], 1):
        if all(phase.log.is_clear for phase in phases):
            yield Evidence(
                "a training log",
                {"run": [str(number)]} if runs[1:] else {},
                Context.of(Strength.CODE, model=phases[0].log.name),
            )


def _logs(source: Source) -> list[Log]:
    if logs := find_logs(source):
        return logs
    if source.too_much and source.json is None:
        raise TooMuchError(source.field, source.too_much)
    remedy = (
        "A fit with verbose=0 prints none, and a picture of the curves cannot be read. Print its history, and save "
        "the notebook again."
        if source.is_notebook
        else "Give a loss or an accuracy for each epoch: a Keras history or console log, results.csv, "
        "trainer_state.json, metrics.csv, or lines such as “Epoch 1, loss: 0.52, val_loss: 0.61”."
    )
    raise InputError(source.field, f"No training log was found in {origin(source, None)}. {remedy}")


def _grouped(logs: Sequence[Log], restart: str) -> list[list[Phase]]:
    """Unless told, a restart is a new phase, and a log under another name or in other units is another run."""
    runs: list[list[Phase]] = []
    for phase in phases_of(logs):
        before = runs[-1][-1].log if runs else None
        is_alike = before is not None and before.unit == phase.log.unit
        is_same = before is not None and phase.log.name in (before.name, "")
        if is_alike and {"phase": True, "run": phase.continues, "": is_same}[restart]:
            runs[-1].append(phase)
        else:
            runs.append([phase])
    return runs


def _names(given: Sequence[str]) -> list[str]:
    if len(given) == 1:
        return list(given)
    is_distinct = [bool(name) and given.count(name) == 1 for name in given]
    return [name if is_distinct[index] else f"{name or 'Run'} {index + 1}" for index, name in enumerate(given)]


def _phase_notices(run: Run) -> Iterator[Notice]:
    if starts := run.phase_starts:
        where = f"{run.unit}{'s' if starts[1:] else ''} {listed(f'{start:,}' for start in starts)}"
        message = (
            f"Training starts again in this log. That was read as a new phase of the same run, such as fine-tuning, "
            f"from {where}."
        )
        text = "Read them as other runs" if starts[1:] else "Read it as another run"
        yield Notice("second_phase", message, (Alternative(text, {"restart": "run"}),))


def _pick_monitor(runs: Sequence[Run], read_options: Parameters, reading_log: ReadingLog, field: str) -> str:
    possible = monitors_of(runs)
    if not possible:
        raise InputError(
            field,
            "These runs share no loss or score, so they cannot be compared. Report them separately."
            if runs[1:]
            else "Every loss and score in this log is NaN or missing, so it has no best epoch. Train the model again.",
        )
    ids = tuple(series.id for series in possible)
    given = clean(read_options.value("monitor"))
    meant = series_of(given)
    chosen = next((each for each in (given, meant and meant.id) if each in ids), None) if given else ids[0]
    reading_log.ask(Choice("monitor", "Best epoch by", ids, (chosen,) if chosen else (), not given))
    if not chosen:
        raise InputError(
            "monitor", f"{quoted(given)} cannot decide the best epoch here. Choose {listed(ids, 30, 'or')}."
        )
    if not given and possible[0].side == "training" and (tests := [each for each in possible if each.side == "test"]):
        message = (
            "The log has test values for each epoch, and no validation values. The best epoch was taken from the "
            f"{possible[0].phrase}, because choosing it on the test set makes the test results optimistic."
        )
        other = next((each for each in tests if each.is_loss), tests[0])
        reading_log.note(
            Notice("test_as_validation", message, (Alternative(f"Use the {other.phrase}", {"monitor": other.id}),))
        )
    return chosen
