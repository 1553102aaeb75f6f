"""What a curve measures, and on which data."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, TypeAlias

from ..rounding import LOSS, SHARE
from ..vocabulary.headings import Heading, heading_named
from ..words import in_mid_sentence

Side: TypeAlias = Literal["training", "validation", "test"]
DETECTION = ("map50", "map50_95")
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
_PREFIXES = {"training": "", "validation": "val_", "test": "test_"}


@dataclass(frozen=True)
class Series:
    """`is_bare` marks a detector's score, which is of the validation data without saying so."""

    measure: str
    side: Side = "training"
    is_bare: bool = False

    @property
    def id(self) -> str:
        if self.side == "training" and self.measure in _PARTS:
            return f"train_{self.measure}"
        return self.measure if self.is_bare and self.side == "validation" else _PREFIXES[self.side] + self.measure

    @property
    def measure_name(self) -> str:
        return _heading(self.measure).name

    @property
    def measure_phrase(self) -> str:
        name = self.measure_name
        return name if _heading(self.measure).is_eponym else in_mid_sentence(name)

    @property
    def phrase(self) -> str:
        return f"{self.side} {self.measure_phrase}"

    @property
    def heading(self) -> Heading:
        name = f"{self.side.capitalize()} {self.measure_phrase}"
        return replace(_heading(self.measure), id=self.id, name=name, is_eponym=False)

    @property
    def higher_is_better(self) -> bool | None:
        return _heading(self.measure).higher_is_better

    @property
    def is_share(self) -> bool:
        return _heading(self.measure).scale.is_share

    @property
    def is_loss(self) -> bool:
        return self.measure == "loss" or self.measure.endswith("_loss")


@lru_cache(maxsize=1024)
def _heading(measure: str) -> Heading:
    heading = heading_named(measure.replace("_", " "))
    if heading.is_known:
        return heading
    name = _PARTS.get(measure) or heading.name.capitalize().replace("map50 95", "mAP50-95").replace("map50", "mAP50")
    name = name.replace("Accuracy top5", "Top-5 accuracy")
    if measure.endswith("_loss"):
        return Heading(
            measure, name, LOSS, measure, definition="One part of the error that training tries to make small."
        )
    is_share = measure.endswith(("_accuracy", "_acc")) or measure.startswith(("mask_", "pose_", "accuracy_top"))
    return Heading(measure, name, SHARE, measure) if is_share else replace(heading, name=name)
