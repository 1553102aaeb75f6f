"""The console of Ultralytics and YOLOv5, read as the results.csv that they save beside it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from metrics.notice import Notice

from ..readers.training.tables import Grid

EPOCH_LINE = re.compile(r"\s*(\d{1,6})/(\d{1,6})\s+[\d.]+G\s+([^:]*)")
MODEL_LINE = re.compile(r"(?m)^(YOLO\S+|rt-detr\S*) summary")
_HEADING = re.compile(r"\s*Epoch\s+GPU_mem\s+(.+?)\s+Instances\s+Size")
# In a notebook, this row can follow a progress bar on its line.
_ALL_CLASSES = re.compile(r"(?:^|\s{3})all((?:\s+[-+\de.]+){2,10})\s*$")
_OF_BOXES = ("precision(B)", "recall(B)", "mAP50(B)", "mAP50-95(B)")
# By the length of the row, whose first two numbers count images and objects unless it is a classifier's.
_SCORES = {
    2: ("accuracy_top1", "accuracy_top5"),
    6: _OF_BOXES,
    10: (*_OF_BOXES, *(name.replace("(B)", "(M)") for name in _OF_BOXES)),
}
_UNMATCHED = Notice(
    "left_out", "The console has no validation row for some epochs, so only its losses were read. Use results.csv."
)


@dataclass
class _Run:
    """`epochs` has each one's line number and cells. A progress bar's last drawing replaces the earlier ones."""

    name: str
    losses: list[str]
    is_pose: bool = False
    has_ended: bool = False
    epochs: dict[int, tuple[int, list[str]]] = field(default_factory=dict)
    scores: list[list[str]] = field(default_factory=list)


def grids_in_yolo_console(text: str) -> Iterator[Grid]:
    if "GPU_mem" in text:
        yield from map(_grid, _runs(text))


def _runs(text: str) -> list[_Run]:
    runs: list[_Run] = []
    name = ""
    losses: list[str] = []
    for number, line in enumerate(text.splitlines(), 1):
        if model := MODEL_LINE.match(line):
            name = model[1]
        elif heading := _HEADING.match(line):
            losses = heading[1].split()
        elif (found := EPOCH_LINE.match(line)) and losses and len(found[3].split()) == len(losses) + 2:
            epoch = int(found[1])
            if not runs or runs[-1].has_ended or epoch < max(runs[-1].epochs):
                runs.append(_Run(name, losses, is_pose="pose_loss" in losses))
            runs[-1].epochs[epoch] = (number, [found[2], *found[3].split()[:-2]])
        elif runs and "epochs completed" in line:
            runs[-1].has_ended = True
        elif runs and not runs[-1].has_ended and (row := _ALL_CLASSES.search(line)):
            runs[-1].scores.append(row[1].split())
    return runs


def _grid(run: _Run) -> Grid:
    """Rows are matched to epochs by counting, since a notebook can store the two streams out of order."""
    epochs, scores = list(run.epochs.items()), run.scores
    if not run.has_ended and scores and len(scores) == len(epochs) - 1:
        epochs.pop()
    widths = set(map(len, scores))
    names = _SCORES.get(widths.pop(), ()) if len(scores) == len(epochs) and len(widths) == 1 else ()
    if run.is_pose:
        names = tuple(name.replace("(M)", "(P)") for name in names)
    # YOLOv5 counts both the epoch and the last one from 0.
    shift = int(0 in run.epochs)
    rows = [
        (number, [f"{epoch + shift}/{int(last) + shift}", *losses, *(scores[place][-len(names) :] if names else ())])
        for place, (epoch, (number, (last, *losses))) in enumerate(epochs)
    ]
    headings = ["epoch", *(f"train/{loss}" for loss in run.losses), *(f"metrics/{name}" for name in names)]
    return Grid(headings, rows, run.name, notices=() if names else (_UNMATCHED,))
