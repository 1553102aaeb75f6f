"""What the calls of scikit-learn, Keras, pandas and their like give, and what they show of a cell's output."""

from __future__ import annotations

import ast
import re
from dataclasses import dataclass, replace

from metrics.vocabulary.splits import Split, split_named, splits_in

from .estimators import is_helper, made_by, settings_in, with_convolution
from .record import CellRecord, NotebookRecord
from .syntax import first_name, last_name
from .values import NOTHING, UNKNOWN_TEXT, Model, Settings, Value, from_name, together

_SCORES = re.compile(r"\w*(?:confusion_matrix|_report|_score|_error)|crosstab|from_(?:predictions|estimator)|roc_curve")
_PREDICTS = re.compile(r"\w*predict\w*|decision_function|forecast|get_forecast")
_EVALUATES = {"score", "evaluate", "evaluate_generator", "val"}
_FITS = {"fit", "fit_generator", "train", "fit_predict"}
_READS_TABLE = re.compile(r"read_(?:csv|excel|json|table|parquet)|loadtxt|genfromtxt")
OPENS_IMAGES = {"flow_from_directory", "flow_from_dataframe", "image_dataset_from_directory"}
_CLASS_NAMES = ("display_labels", "target_names", "xticklabels")
_PATHS = {"join", "Path", "str", "array", "list"}


@dataclass(frozen=True)
class Call:
    """`receiver` is the object whose method it is, or the variable that is called."""

    node: ast.Call
    receiver: Value
    arguments: list[Value]
    keywords: dict[str, Value]

    @property
    def name(self) -> str:
        return last_name(self.node.func)

    @property
    def is_method(self) -> bool:
        return isinstance(self.node.func, ast.Attribute)

    @property
    def given(self) -> Value:
        return together([*self.arguments, *self.keywords.values()])

    @property
    def estimator(self) -> Value:
        """One of no known kind is still another model than the others."""
        if self.receiver.models:
            return with_convolution(self.receiver.as_tool)
        return Value(frozenset([Model("", variable=first_name(self.node.func))]))


class Libraries:
    def __init__(self, notebook: NotebookRecord) -> None:
        self._notebook = notebook
        self._compiled: dict[Model, Settings] = {}

    def result(self, call: Call, cell: CellRecord, heading: str) -> Value:
        _note_class_names(call, cell)
        name = call.name
        if call.is_method and (name in _FITS or name in _EVALUATES or name == "compile" or _PREDICTS.fullmatch(name)):
            return self._of_estimator(call, cell)
        if name.startswith("cross_val"):
            self._note_fit(together(call.arguments[:1]), ())
            cell.scored.append(value := Value(call.given.models, frozenset([Split.CROSS_VALIDATION])))
            return value
        if _SCORES.fullmatch(name):
            return _scored(call, cell)
        if _READS_TABLE.fullmatch(name) or name in OPENS_IMAGES:
            return self._opened(call)
        if name in ("transform", "fit_transform", "inverse_transform", "fit_resample"):
            return replace(call.given, is_resampled=call.given.is_resampled or name == "fit_resample")
        if name == "train_test_split":
            self._note_target(call)
            return Value(is_resampled=call.given.is_resampled)
        if name.endswith("_learner"):
            # fastai is given the network's function, as in cnn_learner(data, models.resnet34).
            return together(from_name(last_name(each)).as_tool for each in call.node.args[1:2])
        if name.endswith("Trainer"):
            models = together([*call.arguments[:1], call.keywords.get("model", NOTHING)]).models
            self._compiled |= dict.fromkeys(models, settings_in(call.keywords))
            return Value(models)
        return made_by(name, call.arguments, call.keywords, heading) or _computed(call)

    def _of_estimator(self, call: Call, cell: CellRecord) -> Value:
        estimator = call.estimator
        if call.name == "compile":
            self._compiled |= dict.fromkeys(estimator.models, settings_in(call.keywords))
            return call.receiver.as_tool
        if call.name in _FITS:
            self._note_fit(estimator, settings_in(call.keywords))
            self._note_target(call)
            # A scaler is fitted too.
            return estimator if call.receiver.models or call.arguments[1:] or call.keywords else NOTHING
        splits = call.given.splits
        if call.name == "val":
            splits = splits_in(call.keywords["split"].text) if "split" in call.keywords else splits_in("val")
        value = Value(estimator.models, splits, is_prediction=True)
        if call.name in _EVALUATES:
            cell.scored.append(value)
        return value

    def _note_fit(self, estimator: Value, settings: Settings) -> None:
        for model in estimator.models:
            self._notebook.fits.append((model, dict((*model.settings, *self._compiled.get(model, ()), *settings))))

    def _note_target(self, call: Call) -> None:
        target = together(
            [*call.arguments[1:2], call.keywords.get("y", NOTHING), call.keywords.get("stratify", NOTHING)]
        )
        if target.column:
            self._notebook.targets.add(target.column)

    def _opened(self, call: Call) -> Value:
        source = next(iter(call.arguments), call.keywords.get("directory", NOTHING))
        name = re.split(r"[/\\]", source.text.rstrip("/\\"))[-1]
        if name and UNKNOWN_TEXT not in name and call.name not in OPENS_IMAGES:
            self._notebook.data_files.append(name)
        if subset := call.keywords.get("subset", NOTHING).text:
            return Value(splits=splits_in(subset))
        return Value(splits=source.splits or splits_in(name[-80:]))


def _scored(call: Call, cell: CellRecord) -> Value:
    value = call.given
    # A crosstab is as often of two features.
    is_matrix = "confusion" in call.name or (call.name == "crosstab" and _has_predictions(call))
    if is_matrix:
        cell.matrices.append((value, _is_swapped(call)))
    cell.scored.append(value)
    return replace(value, is_matrix=is_matrix, column="")


def _has_predictions(call: Call) -> bool:
    return call.given.is_prediction or "pred" in ast.unparse(call.node).lower()


def _is_swapped(call: Call) -> bool:
    if len(call.node.args) < 2:
        return False
    first, second = (ast.unparse(each).lower() for each in call.node.args[:2])
    return "pred" in first and "pred" not in second and bool(split_named(second) or re.search("true|actual", second))


def _note_class_names(call: Call, cell: CellRecord) -> None:
    for keyword in _CLASS_NAMES:
        names = call.keywords.get(keyword, NOTHING).literal
        if isinstance(names, tuple) and all(isinstance(name, str) and UNKNOWN_TEXT not in name for name in names):
            cell.class_names.add(tuple(map(str, names)))


def _computed(call: Call) -> Value:
    """Any other call gives what its receiver and its arguments are about."""
    if call.name in _PATHS and call.arguments and call.arguments[-1].literal is not None:
        return call.arguments[-1]
    if is_helper(call.name) and "plot" not in call.name:
        return replace(call.given, models=frozenset())
    return together([call.receiver, call.given])
