"""The vocabulary of each field for the same quantities."""

from __future__ import annotations

from dataclasses import dataclass, field

from metrics.result import Result


@dataclass(frozen=True, eq=False)
class Terms:
    subject: str
    sample: str
    case: str
    actual: str
    predicted: str
    matrix: str
    names: dict[str, str] = field(default_factory=dict)

    def name(self, result: Result) -> str:
        return self.names.get(result.id, result.name)

    def reworded(self, text: str) -> str:
        """One of our own phrases in this vocabulary."""
        return text.replace("precision", self.word("precision")).replace("recall", self.word("recall"))

    def word(self, metric_id: str) -> str:
        """The name of precision or recall in mid-sentence."""
        return self.names.get(metric_id, metric_id).lower()


def _renamed(precision: str, recall: str, **others: str) -> dict[str, str]:
    names = {"precision": precision, "recall": recall}
    averages = {
        f"{kind}_{metric_id}": f"{kind.capitalize()} {name.lower()}"
        for kind in ("macro", "weighted", "micro")
        for metric_id, name in names.items()
    }
    return names | averages | others


TERMS = {
    "ml": Terms("model", "test set", "case", "Actual", "Predicted", "Confusion Matrix"),
    "medical": Terms(
        "test",
        "sample",
        "case",
        "Reference",
        "Predicted",
        "Contingency Table",
        _renamed("Positive predictive value", "Sensitivity", adjusted_precision="PPV at the given prevalence"),
    ),
    "mapping": Terms(
        "map",
        "reference sample",
        "site",
        "Reference",
        "Mapped",
        "Error Matrix",
        _renamed("User’s accuracy", "Producer’s accuracy", accuracy="Overall accuracy"),
    ),
}
