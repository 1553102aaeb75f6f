"""The metric that a heading names: its id, its name and which end of it is good."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module

from ..family import CATALOGUE
from ..rounding import LOSS, SHARE, UNBOUNDED, Scale
from ..words import in_mid_sentence

SIZE = Scale(0, math.inf, higher_is_better=None)
_DECLARATIONS = (
    "matrix.binary",
    "matrix.overall",
    "matrix.averages",
    "matrix.evaluation",
    "scores.declarations",
    "regression.declarations",
    "ranking.declarations",
    "clustering.declarations",
)


@dataclass(frozen=True)
class Heading:
    """`base` is the id without its `split`: accuracy for val_accuracy. It is empty if the metric is unknown."""

    id: str
    name: str
    scale: Scale = UNBOUNDED
    base: str = ""
    split: str = ""
    definition: str = ""
    is_eponym: bool = False

    @property
    def is_known(self) -> bool:
        return bool(self.base)

    @property
    def higher_is_better(self) -> bool | None:
        return self.scale.higher_is_better

    @property
    def may_be_percent(self) -> bool:
        """Whether it ends at 1 and is commonly written out of 100, so that 91.5 can only mean 91.5%."""
        return self.scale.high == 1


# Metrics that tools print and that no task works out.
_ONLY_REPORTED = (
    ("map50", "mAP50", SHARE, "Average precision at an overlap (IoU) of .50, averaged over the classes."),
    ("map75", "mAP75", SHARE, "Average precision at an overlap (IoU) of .75, averaged over the classes."),
    ("map50_95", "mAP50-95", SHARE, "Average precision, averaged over the classes and overlaps from .50 to .95."),
    ("iou", "IoU", SHARE, "The overlap of the predicted and the true region, as a share of their union."),
    ("miou", "mIoU", SHARE, "The overlap of the predicted and the true region, averaged over the classes."),
    ("dice", "Dice coefficient", SHARE, "Twice the overlap of two regions, as a share of their summed sizes."),
    ("loss", "Loss", LOSS, "The error that training tries to make small."),
    ("rmsle", "RMSLE", LOSS, "The root mean squared error of the logarithms."),
    ("support", "Support", SIZE, "The number of cases that belong to the class."),
)
# Other spellings, without case, spaces or punctuation.
_SPELLINGS = {
    "accuracy": "acc overallaccuracy categoricalaccuracy sparsecategoricalaccuracy binaryaccuracy akurasi",
    "precision": "prec boxp positivepredictivevalue presisi",
    "recall": "rec sens tpr truepositiverate boxr recallsensitivity sensitivityrecall",
    "specificity": "spec tnr truenegativerate",
    "f1": "fscore fmeasure f1measure",
    "balanced_accuracy": "balancedacc balacc",
    "roc_auc": "auc aucroc auroc areaunderthecurve rocarea",
    "average_precision": "prauc aucpr auprc",
    "mcc": "matthewscorrcoef matthewscorrelation matthewscorrelationcoefficient",
    "kappa": "cohenkappa cohenskappa κ kappastatistic",
    "mae": "meanabsoluteerror",
    "mse": "meansquarederror meansquareerror",
    "rmse": "rootmeansquarederror rootmeansquareerror",
    "mape": "meanabsolutepercentageerror",
    "r2": "rsquared rsquare coefficientofdetermination",
    "adjusted_r2": "adjr2 adjustedrsquared adjrsquared",
    "davies_bouldin": "dbi",
    "ari": "adjustedrand adjustedrandindex",
    "map50": "map05 map5 map050",
    "map50_95": "map05095 map595 map0595 map050095",
}
_SPLITS = {
    **dict.fromkeys(("val", "valid", "validation", "eval"), ("val", "Validation")),
    **dict.fromkeys(("train", "training"), ("train", "Training")),
    **dict.fromkeys(("test", "testing"), ("test", "Test")),
    "cv": ("cv", "Cross-validation"),
}
_AVERAGES = ("macro", "weighted", "micro")
_DECORATION = re.compile(r"^metrics/|\(b\)$|\(\s*%\s*\)|\[%\]|\(in %\)|[%↑↓*]", re.IGNORECASE)


def heading_named(text: str) -> Heading:
    """What a column or series called `text` holds. One that is unknown keeps its words and has no direction."""
    bare = " ".join(_DECORATION.sub("", text.strip()).split()) or text.strip()
    words = re.findall(r"[^\W_]+", bare.lower().replace("²", "2"))
    if known := _known(words):
        return known
    for split, rest in ((words[:1], words[1:]), (words[-1:], words[:-1])):
        if split and split[0] in _SPLITS and (known := _known(rest)):
            short, adjective = _SPLITS[split[0]]
            name = f"{adjective} {known.name if known.is_eponym else in_mid_sentence(known.name)}"
            return replace(known, id=f"{short}_{known.id}", name=name, split=short, is_eponym=False)
    return Heading("_".join(words) or bare, bare)


def _known(words: list[str]) -> Heading | None:
    headings = _by_spelling()
    averages = [word for word in words if word in _AVERAGES]
    fillers = ("score", *(("avg", "average", "averaged") if averages else ()))
    rest = [word for word in words if word not in (*averages, *fillers)]
    return headings.get("".join(words)) or headings.get("".join(averages + rest))


@cache
def _by_spelling() -> dict[str, Heading]:
    """Only the metrics of models: a survey's "mean" and "alpha" stand for other things in a table of results."""
    modules = {import_module(f"..{module}", __package__).__name__ for module in _DECLARATIONS}
    known = {id_: Heading(id_, name, scale, id_, "", text, id_ == "dice") for id_, name, scale, text in _ONLY_REPORTED}
    spellings = {id_: others.split() for id_, others in _SPELLINGS.items()}
    for metric in (each for each in CATALOGUE if each.average or each.formula.__module__ in modules):
        known[metric.id] = Heading(
            metric.id, metric.name, metric.scale, metric.id, "", metric.definition, metric.is_eponym
        )
        spellings.setdefault(metric.id, []).extend(metric.aliases)
    return {
        re.sub(r"[\W_]", "", spelling.lower().replace("²", "2")): heading
        for id_, heading in known.items()
        for spelling in (id_, heading.name, *spellings.get(id_, ()))
    }
