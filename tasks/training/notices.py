"""What the student should know of how a run was read."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from inputs.tools.ultralytics_training import fitness_weights
from metrics.notice import Alternative, Notice
from metrics.training.run import Run
from metrics.words import listed


def notices_of(run: Run) -> Iterator[Notice]:
    if run.is_from_zero:
        yield Notice("epochs_from_zero", "The log counts epochs from 0. They are reported from 1, so its 0 is epoch 1.")
    if run.unit == "step":
        yield Notice("steps", "The log names steps and no epochs, so the results are given by step.")
    yield from _cuts(run)
    yield from _gaps(run)
    yield from _fitness(run)
    if starts := [phase.first for phase in run.phases[1:]]:
        message = (
            "Training starts again in this log. That was read as a new phase of the same run, such as fine-tuning, "
            f"from {_epochs(run, starts)}."
        )
        text = "Read them as other runs" if starts[1:] else "Read it as another run"
        yield Notice("second_phase", message, (Alternative(text, {"restart": "run"}),))


def _epochs(run: Run, numbers: list[int]) -> str:
    return f"{run.unit}{'s' if numbers[1:] else ''} {listed(f'{number:,}' for number in numbers)}"


def _cuts(run: Run) -> Iterator[Notice]:
    for phase in run.phases:
        if phase.lacks_start:
            yield Notice("cut_off", f"The log begins at {_epochs(run, [phase.first])}. Those before it are not known.")
        if phase.lacks_end and phase.planned:
            yield Notice(
                "cut_off",
                f"The log ends at epoch {phase.last - phase.added:,} of {phase.planned - phase.added:,}. Either "
                "training stopped early, or the log is cut off and later epochs are missing.",
            )


def _gaps(run: Run) -> Iterator[Notice]:
    gaps: dict[tuple[int, ...], list[str]] = {}
    for curve in run.curves.values():
        if epochs := tuple(dict.fromkeys(moment.epoch for moment, value in curve.values.items() if value is None)):
            gaps.setdefault(epochs, []).append(curve.series.phrase)
    for epochs, names in gaps.items():
        where = _epochs(run, list(epochs))
        yield Notice("gaps", f"The log has NaN or no value for {listed(names)} at {where}, which is drawn as a gap.")


def _fitness(run: Run) -> Iterator[Notice]:
    """Where best.pt may be of another epoch than the one reported."""
    curve = run.fitness_curve
    if curve is None or run.checkpoints:
        return
    older = replace(run, fitness=fitness_weights(set(run.curves), is_weighted=True)).fitness_curve
    if older and older.best != curve.best:
        yield Notice(
            "fitness",
            f"Up to version 8.3.190, Ultralytics gave mAP50 a tenth of the weight, and saved epoch "
            f"{older.best.epoch:,} as best.pt. Later versions save epoch {curve.best.epoch:,}, which is reported here.",
        )
    tied = [moment.epoch for moment, value in curve.known.items() if value == curve.known[curve.best]]
    if tied[1:]:
        yield Notice("fitness", f"The best value was reached at {_epochs(run, tied)}. best.pt holds the last of a tie.")
