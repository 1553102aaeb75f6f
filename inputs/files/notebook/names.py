"""The fullest name of each model in a notebook, from its code and from the headings above it."""

from __future__ import annotations

import re

from .record import NotebookRecord
from .values import Literal, Model, Value, is_fuller

_GENERIC = re.compile(
    r"(?i)(?:my|best|final|loaded)?_?(?:model|clf|classifier|net|pipe|pipeline|grid|grid_search|self|trainer)|.?"
)


class Names:
    def __init__(self, record: NotebookRecord) -> None:
        self._fits = record.fits
        self._in_code = {model.name for cell in record.cells.values() for value in cell.used for model in value.models}

    def of(self, value: Value, heading: str = "") -> str:
        """The one model that the value is of. `heading` is the model named above the cell that shows it."""
        names = {self._in_full(model) for model in value.models}
        if "" in names or not names:
            return ""
        if self._completes(heading, names):
            return heading
        # A variable called resnet_pred and the ResNet50 that made it are one model.
        longest = max(names, key=len)
        return longest if all(longest.startswith(name) and _is_version(longest[len(name) :]) for name in names) else ""

    def variable_of(self, value: Value) -> str:
        """What the code calls its one model of no known kind."""
        if len(value.models) != 1:
            return ""
        (model,) = value.models
        return "" if model.name or _GENERIC.fullmatch(model.variable) else model.variable

    def settings(self) -> dict[str, dict[str, Literal]]:
        agreed: dict[str, dict[str, Literal]] = {}
        for model, settings in self._fits:
            earlier = agreed.get(name := self._in_full(model), settings)
            agreed[name] = {key: value for key, value in earlier.items() if settings.get(key) == value}
        return {name: settings for name, settings in agreed.items() if name and settings}

    def _in_full(self, model: Model) -> str:
        return model.heading if model.name and self._completes(model.heading, {model.name}) else model.name

    def _completes(self, heading: str, names: set[str]) -> bool:
        """A title of "KF-LSTM" also stands above the plain LSTM, if the code has a KF-LSTM of its own."""
        return heading not in self._in_code - names and is_fuller(heading, names)


def _is_version(rest: str) -> bool:
    return bool(re.fullmatch(r"(?:[VBv]?\d\w*)?", rest))
