"""What the files beside a YOLO results.csv say of the epoch that was saved as best.pt."""

from __future__ import annotations

import re
from dataclasses import replace

from inputs.tools.ultralytics_training import BEST_EPOCH, fitness_weights
from metrics.training.run import Checkpoint, Run, Runs

# A line of args.yaml or opt.yaml.
_SETTING = re.compile(r"(?m)^(epochs|patience|time): *(\d{1,6})\b")


def epoch_lines(text: str) -> str:
    """All of the text that `with_kept_epoch` reads."""
    return "\n".join(found[0] for pattern in (BEST_EPOCH, _SETTING) for found in pattern.finditer(text))


def with_kept_epoch(data: Runs, text: str) -> Runs:
    """An epoch that the text names counts only if a rule of Ultralytics' chooses it, since it may be another run's."""
    run = data.runs[0]
    if data.runs[1:] or not run.fitness or run.checkpoints:
        return data
    named = _named_epochs(run, text)
    for weights in (run.fitness, fitness_weights(set(run.curves), is_weighted=True)):
        judged = replace(run, fitness=weights)
        if curve := judged.fitness_curve:
            tied = [moment for moment, value in curve.known.items() if value == curve.known[curve.best]]
            if any(moment.epoch in named for moment in tied):
                return replace(data, runs=[replace(judged, checkpoints=(Checkpoint(tied[-1]),))])
    return data


def _named_epochs(run: Run, text: str) -> set[int]:
    named = {int(epoch) + shift for epoch in BEST_EPOCH.findall(text) for shift in {0, int(run.is_from_zero)}}
    settings = {name: int(value) for name, value in _SETTING.findall(text)}
    # Training stops early once it has gone `patience` epochs past its best.
    if settings.get("patience") and "time" not in settings and run.epochs < settings.get("epochs", 0):
        named.add(run.epochs - settings["patience"])
    return named
