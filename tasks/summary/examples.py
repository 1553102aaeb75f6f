"""Illustrative examples. Each is the text of an editable table, so that a correction keeps its settings."""

from __future__ import annotations

from ..core.example_data import typed_table
from ..core.task import Preset

_FOLDS = {
    "Random Forest": ("0.912", "0.894", "0.931", "0.905", "0.921"),
    "SVM": ("0.897", "0.889", "0.902", "0.899", "0.893"),
    "Naive Bayes": ("0.842", "0.815", "0.851", "0.838", "0.829"),
}

PRESETS = (
    Preset(
        "models",
        "Three models",
        "The most accurate model is not the one that finds the most positive cases.",
        {
            "text": typed_table(
                "Model | Accuracy | Precision | Recall | F1",
                "Random Forest | 0.890 | 0.892 | 0.825 | 0.857",
                "SVM | 0.870 | 0.800 | 0.900 | 0.847",
                "Naive Bayes | 0.815 | 0.759 | 0.788 | 0.773",
            )
        },
    ),
    Preset(
        "datasets",
        "Two data sets",
        "Each data set has its own best model, and a time is best when it is low.",
        {
            "text": typed_table(
                "Model | Dataset | Accuracy | Macro F1 | Latency (ms)",
                "MobileNetV2 | Laboratory | 94.5% | 94.1% | 21",
                "ResNet50 | Laboratory | 96.0% | 95.7% | 68",
                "MobileNetV2 | Field | 86.5% | 85.2% | 23",
                "ResNet50 | Field | 83.0% | 80.9% | 71",
            ),
            "lower": ["Latency (ms)"],
        },
    ),
    Preset(
        "folds",
        "Five folds",
        "A higher mean is not always a significantly higher one.",
        {
            "text": typed_table(
                "Model | Fold | Accuracy",
                *(f"{name} | {fold} | {value}" for name, own in _FOLDS.items() for fold, value in enumerate(own, 1)),
            )
        },
    ),
    Preset(
        "sweep",
        "Choosing k",
        "Rows that are values of one setting are drawn as lines.",
        {
            "text": typed_table(
                "k | Accuracy | F1",
                "1 | 0.815 | 0.792",
                "3 | 0.850 | 0.831",
                "5 | 0.875 | 0.858",
                "7 | 0.870 | 0.861",
                "9 | 0.855 | 0.836",
            )
        },
    ),
    Preset(
        "report",
        "Classification report",
        "The rows are classes and their averages, so the text looks for the weakest class.",
        data=lambda: (
            "              precision    recall  f1-score   support\n\n"
            "     healthy       0.90      0.93      0.92        60\n"
            "      blight       0.83      0.88      0.85        40\n"
            "        rust       0.81      0.65      0.72        20\n\n"
            "    accuracy                           0.87       120\n"
            "   macro avg       0.85      0.82      0.83       120\n"
            "weighted avg       0.86      0.87      0.86       120\n"
        ),
    ),
)
