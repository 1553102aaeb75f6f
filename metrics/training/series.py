"""What a curve measures, and on which data."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import lru_cache

from ..rounding import LOSS, SHARE, Scale
from ..vocabulary.headings import Heading, heading_named
from ..vocabulary.splits import Split
from ..words import capitalised, in_mid_sentence

DETECTION = ("map50", "map50_95")
# What Ultralytics scores beside the boxes.
OUTPUTS = ("mask", "pose")
# The parts of a detector's loss.
_PARTS = {
    "box_loss": "Box loss",
    "cls_loss": "Class loss",
    "dfl_loss": "Distribution focal loss",
    "obj_loss": "Objectness loss",
    "seg_loss": "Segmentation loss",
    "pose_loss": "Pose loss",
    "kobj_loss": "Keypoint objectness loss",
}
_OWN = {
    "accuracy_top5": ("Top-5 accuracy", SHARE),
    "fitness": ("Fitness", Scale(0, math.inf, higher_is_better=True)),
}
_PREFIXES = {Split.TRAINING: "", Split.VALIDATION: "val_", Split.TEST: "test_"}


@dataclass(frozen=True)
class Series:
    """`is_bare` marks a detector's score, which is of the validation data without saying so."""

    measure: str
    side: Split = Split.TRAINING
    is_bare: bool = False

    @property
    def id(self) -> str:
        if self.side is Split.TRAINING and self.measure in _PARTS:
            return f"train_{self.measure}"
        return self.measure if self.is_bare and self.side is Split.VALIDATION else _PREFIXES[self.side] + self.measure

    @property
    def measure_phrase(self) -> str:
        return _phrase(_heading(self.measure))

    @property
    def phrase(self) -> str:
        return f"{self.side} {self.measure_phrase}"

    @property
    def heading(self) -> Heading:
        return replace(_heading(self.measure), id=self.id, name=capitalised(self.phrase), is_eponym=False)

    @property
    def higher_is_better(self) -> bool | None:
        return _heading(self.measure).higher_is_better

    @property
    def is_share(self) -> bool:
        return _heading(self.measure).scale.is_share

    @property
    def is_loss(self) -> bool:
        return self.measure == "loss" or self.measure.endswith("_loss")


FITNESS = Series("fitness", Split.VALIDATION, is_bare=True)


def _phrase(heading: Heading) -> str:
    return heading.name if heading.is_eponym else in_mid_sentence(heading.name)


@lru_cache(maxsize=1024)
def _heading(measure: str) -> Heading:
    if measure in _OWN:
        return Heading(measure, *_OWN[measure], measure)
    output, _, score = measure.partition("_")
    if output in OUTPUTS and score and not measure.endswith("_loss"):
        of_boxes = _heading(score)
        return replace(of_boxes, id=measure, name=f"{output.capitalize()} {_phrase(of_boxes)}", is_eponym=False)
    heading = heading_named(measure.replace("_", " "))
    if heading.id == measure and heading.is_known:
        return heading
    name = _PARTS.get(measure) or measure.replace("_", " ").capitalize()
    if measure.endswith("_loss"):
        definition = "One part of the error that training tries to make small."
        return Heading(measure, name, LOSS, measure, definition=definition)
    if measure.endswith(("_accuracy", "_acc")):
        return Heading(measure, name, SHARE, measure)
    return replace(heading, id=measure, name=name)
