"""The settings of the models in one file: YOLO's args.yaml, a search's best parameters, or a notebook's code."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from pathlib import PurePosixPath, PureWindowsPath
from typing import Any

from inputs.blocks.json_parts import parts_of
from inputs.files.source import Source
from inputs.files.structured import parse_structured
from inputs.numbers import is_number
from metrics.study.origin import Origin
from metrics.vocabulary.models import model_named
from metrics.vocabulary.settings import SEARCHED, SPELLINGS, setting_named

from .owners import model_in_path

# As in "lr0: 0.01". Ultralytics writes every setting on a line of its own.
_YAML_LINE = re.compile(r"(?m)^(\w{1,40}): *(\S.{0,400}?)\s*$")
# It also writes the defaults of tasks that the run did not do.
_OF_A_YOLO_RUN = "epochs patience batch imgsz optimizer lr0 lrf momentum weight_decay warmup_epochs seed"
_FLAT_DICT = re.compile(r"\{[^{}]{5,2000}\}")
_MOST_IN_A_TUPLE = 9


@dataclass(frozen=True)
class ModelSettings:
    """`values` go by their plain names. `is_searched` if a search chose them, and `is_of_folder` for a YOLO run's."""

    origin: Origin
    model: str
    values: Mapping[str, str]
    is_searched: bool = False
    is_of_folder: bool = False


def is_yolo_settings(path: str) -> bool:
    return PurePosixPath(path).name.lower() == "args.yaml"


def settings_in(path: str, source: Source) -> list[ModelSettings]:
    if is_yolo_settings(path):
        found = [_of_yolo_run(path, source.text)]
    else:
        found = [ModelSettings(Origin(path), model, _known(given)) for model, given in source.code.settings.items()]
        found += _printed(path, source) if source.json is None else _saved(path, source.json)
    return [each for each in found if each.values]


def _of_yolo_run(path: str, text: str) -> ModelSettings:
    written = dict(_YAML_LINE.findall(text))
    used = set(_OF_A_YOLO_RUN.split()) if written.get("mode") == "train" else set()
    if written.get("optimizer") == "auto":
        # Ultralytics then chooses these itself, and ignores what is written.
        used -= {"lr0", "momentum"}
    if written.get("time", "null") != "null":
        used -= {"epochs"}
    if not written.get("batch", "").isdecimal():
        used -= {"batch"}
    given = {key: float(text) if _is_plain_number(text) else text for key, text in written.items() if key in used}
    model = model_named(PureWindowsPath(written.get("model", "")).stem)
    return ModelSettings(Origin(path), model, _known(given), is_of_folder=True)


def _is_plain_number(text: str) -> bool:
    return is_number(text) and bool(re.fullmatch(r"\d+\.?\d*(?:e[-+]?\d+)?", text))


def _printed(path: str, source: Source) -> Iterator[ModelSettings]:
    """As in "Best parameters: {'C': 10}", or the bare dict that best_params_ shows."""
    for excerpt in source.excerpts:
        is_in_code = bool(SEARCHED.search(excerpt.code))
        dicts = list(_FLAT_DICT.finditer(excerpt.text))
        for found in dicts:
            before = excerpt.text[max(found.start() - 200, 0) : found.start()].rstrip().rpartition("\n")[2]
            if SEARCHED.search(before) or (is_in_code and len(dicts) == 1):
                model = model_named(before) or ("" if dicts[1:] else excerpt.context.model)
                model = model or ("" if source.is_notebook or dicts[1:] else model_in_path(path))
                values = _known(parse_structured(found[0]) or {})
                yield ModelSettings(Origin(path, excerpt.cell or None), model, values, is_searched=True)


def _saved(path: str, content: Any) -> Iterator[ModelSettings]:
    is_named = bool(SEARCHED.search(PurePosixPath(path).stem))
    for part in parts_of(content):
        if isinstance(part.value, dict) and (is_named or any(map(SEARCHED.search, part.path))):
            is_keyed = len([key for key in part.path if not SEARCHED.search(key)]) > 0
            model = part.context.model or ("" if is_keyed else model_in_path(path))
            yield ModelSettings(Origin(path), model, _known(part.value), is_searched=True)


def _known(given: Mapping[str, Any]) -> dict[str, str]:
    """Two keywords of one meaning that disagree, as two steps of a pipeline may have, give nothing."""
    values: dict[str, set[str]] = {}
    for keyword, value in given.items():
        word = "none" if value is None else value if isinstance(value, str) else ""
        name = setting_named(keyword, word)
        text = SPELLINGS.get(word.lower(), word.replace("_", " ")) if word else _numbers(name, value)
        if name and text:
            values.setdefault(name, set()).add(text)
    return {name: min(texts) for name, texts in values.items() if len(texts) == 1}


def _numbers(name: str, value: Any) -> str:
    if isinstance(value, list | tuple):
        parts = [_number(each) for each in value[:_MOST_IN_A_TUPLE]]
        is_whole = len(parts) == len(value) and all(parts)
        return (" × " if name == "Input size" else ", ").join(parts) if is_whole else ""
    return _number(value)


def _number(value: Any) -> str:
    """As in 0.00002 for 2e-05."""
    if isinstance(value, bool) or not isinstance(value, int | float) or abs(value) > 1e12 or math.isnan(value):
        return ""
    return f"{Decimal(f'{value:.10g}'):f}" if not value or abs(value) > 1e-12 else f"{value:g}"
