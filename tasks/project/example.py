"""An illustrative project: three models that grade bananas, and a survey of the system. Every number is made up."""

from __future__ import annotations

import io
import math
import random
import zipfile
from functools import cache

from ..core.example_data import as_csv
from ..survey.examples import evaluation

NAME = "illustrative-project"
# Each class with its size in the training, validation and test sets.
_CLASSES = {"unripe": (420, 90, 90), "ripe": (560, 120, 120), "overripe": (280, 60, 60)}
# Each model's file, and how hard an image must be for it to go wrong.
_MODELS = {"mobilenetv2": 1.75, "cnn": 1.3, "svm": 0.9}
_EPOCHS = 20
_LARGEST_FILE = 50_000


def _predictions(model: str) -> str:
    """All models meet the same images, and so tend to fail on the same ones."""
    images, own = random.Random(18), random.Random(model)
    names = list(_CLASSES)
    rows: list[tuple[str, str, str]] = []
    for place, (actual, (*_, size)) in enumerate(_CLASSES.items()):
        neighbours = [name for other, name in enumerate(names) if abs(other - place) == 1]
        for _ in range(size):
            is_wrong = images.gauss(0, 0.8) + own.gauss(0, 0.6) > _MODELS[model]
            rows.append((f"banana_{len(rows) + 1:03}.jpg", actual, own.choice(neighbours) if is_wrong else actual))
    return as_csv("image,actual,predicted", rows)


def _history() -> str:
    chance = random.Random(4)
    rows = []
    for epoch in range(1, _EPOCHS + 1):
        left = math.exp(-epoch / 3.5)
        loss = 0.07 + 0.95 * left + chance.gauss(0, 0.004)
        val_loss = 0.13 + 0.9 * left + 0.006 * max(epoch - 14, 0) + chance.gauss(0, 0.006)
        # An accuracy is a whole number of images.
        accuracy, val_accuracy = (round(n * (1 - 0.36 * each)) / n for n, each in ((1260, loss), (270, val_loss)))
        rows.append([epoch, *(f"{value:.4f}" for value in (accuracy, loss, val_accuracy, val_loss))])
    return as_csv("epoch,accuracy,loss,val_accuracy,val_loss", rows)


def example_files() -> dict[str, str]:
    return {
        "dataset.csv": as_csv("class,train,validation,test", [(name, *sizes) for name, sizes in _CLASSES.items()]),
        "training/mobilenetv2_history.csv": _history(),
        **{f"results/{model}_test_predictions.csv": _predictions(model) for model in _MODELS},
        "survey.csv": evaluation(),
    }


def is_example(data: bytes) -> bool:
    """The mark of made-up numbers belongs to the data, whatever its file is called and wherever it lies."""
    return len(data) < _LARGEST_FILE and data.strip() in _example_contents()


@cache
def _example_contents() -> frozenset[bytes]:
    return frozenset(text.encode().strip() for text in example_files().values())


def example_zip() -> bytes:
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for path, text in example_files().items():
            member = zipfile.ZipInfo(f"{NAME}/{path}")
            member.external_attr = 0o644 << 16
            archive.writestr(member, text + "\n", zipfile.ZIP_DEFLATED)
    return output.getvalue()
