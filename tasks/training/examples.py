"""Illustrative examples, made up from fixed seeds."""

from __future__ import annotations

import math
import random

from ..core.example_data import as_csv
from ..core.task import Preset


def overfitting_history() -> str:
    rng, rows = random.Random(3), []
    for epoch in range(1, 21):
        loss = 0.06 + 1.25 * math.exp(-epoch / 5)
        val_loss = 0.3 + 1.1 * math.exp(-epoch / 3.2) + 0.0011 * max(0, epoch - 5) ** 2 + rng.gauss(0, 0.008)
        val_accuracy = 0.875 - 0.42 * math.exp(-epoch / 3) - 0.001 * epoch + rng.gauss(0, 0.005)
        rows.append((epoch, *(f"{each:.4f}" for each in (loss, 1 - 0.42 * loss, val_loss, val_accuracy))))
    return as_csv("epoch,loss,accuracy,val_loss,val_accuracy", rows)


def fine_tuning_console() -> str:
    rng, lines = random.Random(6), []
    for epochs, start, floor in ((8, 1.3, 0.55), (7, 0.56, 0.24)):
        for epoch in range(1, epochs + 1):
            loss = floor + (start - floor) * math.exp(-epoch / 2.2)
            val_loss = 0.85 * loss + 0.12 + 0.0012 * epoch**2 * (floor < 0.5) + rng.gauss(0, 0.006)
            lines += [
                f"Epoch {epoch}/{epochs}",
                f"48/48 - 11s - 229ms/step - accuracy: {1 - 0.36 * loss:.4f} - loss: {loss:.4f} - "
                f"val_accuracy: {1 - 0.35 * val_loss + rng.gauss(0, 0.004):.4f} - val_loss: {val_loss:.4f}",
            ]
    return "\n".join(lines)


def detector_results() -> str:
    rng, rows = random.Random(9), []
    for epoch in range(1, 31):
        learnt = 1 - math.exp(-epoch / 5)
        losses = (1.8 - 0.6 * learnt - 0.006 * epoch, 3 - 2.1 * learnt - 0.008 * epoch)
        scores = (top * learnt + rng.gauss(0, 0.008) for top in (0.86, 0.79, 0.85, 0.56))
        validation = (each + rng.gauss(0, 0.015) for each in (1.8 - 0.55 * learnt, 2.9 - 1.95 * learnt))
        rows.append((epoch, *(f"{each:.4f}" for each in (*losses, *scores, *validation))))
    headings = (
        "epoch,train/box_loss,train/cls_loss,metrics/precision(B),metrics/recall(B),metrics/mAP50(B),"
        "metrics/mAP50-95(B),val/box_loss,val/cls_loss"
    )
    return as_csv(headings, rows)


def three_models() -> str:
    rng, rows = random.Random(4), []
    for name, floor, pace in (("MobileNetV2", 0.34, 2.5), ("ResNet-50", 0.27, 3.2), ("Custom CNN", 0.52, 5)):
        for epoch in range(1, 16):
            left = math.exp(-epoch / pace)
            loss, val_loss = 0.6 * floor + left, floor + 0.9 * left + rng.gauss(0, 0.01)
            values = loss, 1 - 0.36 * loss, val_loss, 1 - 0.35 * val_loss + rng.gauss(0, 0.004)
            rows.append((name, epoch, *(f"{each:.4f}" for each in values)))
    return as_csv("model,epoch,loss,accuracy,val_loss,val_accuracy", rows)


PRESETS = (
    Preset(
        "overfitting",
        "Leaf classifier",
        "Validation loss turns upwards while training loss keeps falling.",
        data=overfitting_history,
    ),
    Preset(
        "tuning",
        "Fine-tuning",
        "A Keras console log whose epochs start again for a second phase.",
        data=fine_tuning_console,
    ),
    Preset(
        "detector",
        "Helmet detector",
        "A YOLO results.csv, where mAP50-95 decides the best epoch.",
        data=detector_results,
    ),
    Preset("runs", "Three networks", "Three runs side by side, each at its own best epoch.", data=three_models),
)
