"""One-click matrices. Those without a source are illustrative."""

from __future__ import annotations

from ..core.task import Preset


def _preset(key: str, name: str, lesson: str, matrix: str, labels: str, source: str = "", **settings: str) -> Preset:
    parameters = {
        "matrix": [matrix],
        "label": labels.split(", "),
        **{name: [value] for name, value in settings.items()},
    }
    return Preset(key, name, lesson, parameters, source=source)


PRESETS = (
    _preset(
        "screening",
        "Disease screening",
        "High accuracy can hide that a third of the sick are missed.",
        "40,20;10,930",
        "Disease, Healthy",
    ),
    _preset(
        "dengue",
        "Dengue detection",
        "When a miss is dangerous, high recall is worth some false alarms.",
        "92,8;45,255",
        "Dengue, Not dengue",
    ),
    _preset(
        "spam",
        "Spam filter",
        "When a false alarm loses real mail, precision comes first.",
        "168,32;3,797",
        "Spam, Not spam",
    ),
    _preset(
        "fraud",
        "Accuracy paradox",
        "A model that never flags fraud is still 99% accurate.",
        "0,100;0,9900",
        "Fraud, Legitimate",
    ),
    _preset(
        "dragon-fruit",
        "Dragon fruit grades",
        "Three classes need named averages, and 25 cases give wide intervals.",
        "8,1,0;1,9,0;0,1,5",
        "Grade A, Grade B, Grade C",
    ),
    _preset(
        "rice",
        "Rice leaf diseases",
        "One weak, rare class pulls the macro average down but hardly moves the weighted one.",
        "188,5,4,2,1;6,79,12,2,1;5,14,68,2,1;3,2,3,51,1;5,1,2,4,8",
        "Healthy, Blast, Brown spot, Blight, Tungro",
    ),
    _preset(
        "detector",
        "Object detector",
        "A detector’s background is no class: it holds the missed objects and the false detections.",
        "142,3,0,15;5,88,2,25;0,1,41,18;12,9,6,0",
        "Car, Motorcycle, Bicycle, background",
    ),
    _preset(
        "liver-scan",
        "Liver scan",
        "A diagnostic test is reported by sensitivity, specificity and predictive values.",
        "231,27;32,54",
        "Abnormal, Normal",
        "altman1994",
        terms="medical",
    ),
    _preset(
        "land-cover",
        "Land cover",
        "In map accuracy, precision is user’s accuracy and recall is producer’s accuracy.",
        "65,6,0,4;4,81,11,7;22,5,85,3;24,8,19,90",
        "Deciduous, Conifer, Barren, Shrub",
        "congalton1991",
        terms="mapping",
    ),
)
