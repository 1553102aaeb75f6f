"""Metrics in JSON or in printed dicts, however they are nested."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass, field, replace
from typing import Any

from inputs.text import clean
from metrics.limits import MOST_FOLDS
from metrics.vocabulary.models import models_in

from .cells import is_figure
from .entries import SCORE, Entry
from .grid import Grid
from .printouts import REPORT_HEADINGS
from .wording import FOLD, Words, is_metric, read_words

_DEEPEST = 12
_NAME_KEY = re.compile(r"(?i)(?:model|classifier|algorithm|method|estimator|architecture|run)?[ _]?(?:name)?")
_NOT_RESULTS = re.compile(r"(?i)param|config|args|matrix|^cm$|history|curve|importance|^[ft]pr$|thresholds")
_WRAPPER = re.compile(r"(?i)models|classifiers|experiments|runs|per[ _]class|datasets")
_TIME = re.compile(r"(?i)time|duration")


@dataclass
class Gathered:
    """Tables, single figures, and the names of whatever was neither."""

    grids: list[Grid] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Place:
    """What the keys above a value have said of it."""

    names: tuple[str, ...] = ()
    metric: str = ""
    split: str = ""
    fold: str = ""
    statistic: str = ""
    path: tuple[str, ...] = ()

    def under(self, key: str, *, is_leaf: bool = False) -> Place:
        words = read_words(key)
        metric, name = words.metric, words.rest
        if re.fullmatch(r"(?i)(?:macro|weighted|micro)(?:[ _]av\w+)?", key):
            return replace(self, metric=f"{key} {self.metric}".strip(), path=(*self.path, key))
        if metric and self.metric and not is_metric(self.metric):
            metric = f"{self.metric} {metric}"
        if is_leaf and name and not self.metric and (not metric or self.names or _TIME.search(key)):
            words, metric, name = Words(), key, ""
        elif name and words == Words(rest=name):
            name = "" if _WRAPPER.fullmatch(key) else key
        return Place(
            (*self.names, name) if name else self.names,
            metric or self.metric,
            words.split or self.split,
            words.fold or self.fold,
            words.statistic or self.statistic,
            (*self.path, key),
        )

    def entry(self, text: str) -> Entry:
        model = self.names[-1] if self.names else ""
        group = " / ".join(self.names[:-1])
        return Entry(self.metric or SCORE, text, model, group, self.split, self.fold, self.statistic)


def gather(value: Any, place: Place, found: Gathered) -> None:
    if len(place.path) > _DEEPEST:
        found.left_out.append(" → ".join(place.path))
    elif grid := _as_grid(value):
        found.grids.append(replace(grid, title=" / ".join(place.names), split=place.split))
    elif isinstance(value, dict):
        _gather_dict(value, place, found)
    elif isinstance(value, list) and value and all(isinstance(item, dict) for item in value):
        is_folds = bool(place.path) and "fold" in place.path[-1].lower()
        for number, item in enumerate(value, 1):
            gather(item, replace(place, fold=str(number) if is_folds else place.fold), found)
    elif _is_scores(value) and 1 < len(value) <= MOST_FOLDS and are_folds(" ".join(place.path), place.metric):
        found.entries += [replace(place, fold=str(number)).entry(_text(item)) for number, item in enumerate(value, 1)]
    elif not isinstance(value, list) and (is_figure(_text(value)) or is_metric(place.metric)):
        found.entries.append(place.entry(_text(value)))
    else:
        found.left_out.append(" → ".join(place.path) or _text(value))


def are_folds(words: str, metric: str) -> bool:
    """Without a word about folds, a list of precisions may be by class and a list of losses by epoch."""
    if re.search(r"(?i)class(?!if)|label|epoch", words):
        return False
    if re.search(r"(?i)fold|(?<![a-z])cv|cross|test_|train_score|_time", words):
        return True
    return not re.search(r"(?i)prec|recall|f1|support|loss|iou|ap\b|val", metric) and bool(
        metric or "score" in words.lower()
    )


def _gather_dict(value: dict[str, Any], place: Place, found: Gathered) -> None:
    items = {clean(key): item for key, item in value.items()}
    lists = [key for key, item in items.items() if _is_scores(item)]
    if any(re.search("(?i)loss|^val_", key) and not re.search("(?i)log|fold|test", key) for key in lists):
        found.left_out += [" → ".join((*place.path, key)) for key in lists]
        items = {key: item for key, item in items.items() if key not in lists}
    elif any(read_words(key).metric.lower().startswith("acc") for key in lists):
        # Accuracy has no value for each class, so the lists beside it are by fold too.
        place = replace(place, path=(*place.path, "folds"))
    is_list_of_models = not place.metric and any(models_in(key) and is_figure(_text(items[key])) for key in items)
    if is_list_of_models and not place.names and not any(read_words(key).metric for key in items):
        place = replace(place, metric=SCORE)
    if "fit_time" in items:
        place = replace(place, split="cross-validation")
    for key, item in list(items.items()):
        if key and _NAME_KEY.fullmatch(key) and isinstance(item, str):
            place = replace(place, names=(*(name for name in place.names if name != item), clean(items.pop(key))))
        elif key.lower() == "fold" and isinstance(item, int | str):
            place = replace(place, fold=_text(items.pop(key)))
    for key, item in items.items():
        if _NOT_RESULTS.search(key) and isinstance(item, dict | list | str):
            found.left_out.append(" → ".join((*place.path, key)))
            continue
        below = place.under(key, is_leaf=not isinstance(item, dict))
        if "fit_time" in items and below.split == "test":
            below = replace(below, split="cross-validation")
        gather(item, below, found)


def _as_grid(value: Any) -> Grid | None:
    """A classification report, or a DataFrame in any of the forms that pandas gives it."""
    if isinstance(value, list) and len(value) > 1 and all(map(_is_flat, value)):
        keys = list(dict.fromkeys(key for item in value for key in item))
        has_names = any(isinstance(cell, str) for cell in value[0].values())
        return _grid(keys, [[item.get(key) for key in keys] for item in value]) if has_names else None
    if not isinstance(value, dict) or not value:
        return None
    if any(isinstance(value.get(key), dict) and "support" in value[key] for key in ("macro avg", "weighted avg")):
        return _report(value)
    if isinstance(value.get("columns"), list) and isinstance(data := value.get("data"), list):
        index = value.get("index")
        names = index if isinstance(index, list) and len(index) == len(data) else range(len(data))
        rows = [[name, *row] for name, row in zip(names, data, strict=True) if isinstance(row, list)]
        return _grid(["", *value["columns"]], rows)
    columns = list(value.values())
    if all(isinstance(column, dict) and list(column) == list(columns[0]) for column in columns):
        if not all(key.isdecimal() for key in columns[0]):
            return None
        columns = [list(column.values()) for column in columns]
    if not all(isinstance(column, list) and column and len(column) == len(columns[0]) for column in columns):
        return None
    if any(isinstance(column[0], str) for column in columns) or any(
        FOLD.match(key) for key in value if "_test_" in key
    ):
        return _grid(list(value), [list(row) for row in zip(*columns, strict=True)])
    return None


def _report(value: dict[str, Any]) -> Grid:
    keys = ("precision", "recall", "f1-score", "support")
    rows = [
        [name, *(row.get(key) for key in keys)] if isinstance(row, dict) else [name, None, None, row, None]
        for name, row in value.items()
        if isinstance(row, dict) or name == "accuracy"
    ]
    return replace(_grid(REPORT_HEADINGS, rows), kind="report")


def _grid(headings: list[Any], rows: list[list[Any]]) -> Grid:
    padded = [[*row, *[None] * (len(headings) - len(row))] for row in rows]
    return Grid(list(map(_text, headings)), [list(map(_text, row)) for row in padded])


def _is_flat(value: Any) -> bool:
    return isinstance(value, dict) and not any(isinstance(item, dict | list) for item in value.values())


def _is_scores(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, int | float) for item in value)


def _text(value: Any) -> str:
    if isinstance(value, dict | list):
        return clean(json.dumps(value, ensure_ascii=False))
    return "" if value is None else clean(str(value))
