"""How many models a report takes, and what they are called."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import PurePosixPath

from inputs.text import checked_name
from metrics.errors import InputError
from metrics.limits import MOST_MODELS
from metrics.words import counted, quoted

from .parameters import Parameters


def check_model_count(count: int, field: str, noun: str = "models") -> None:
    if count > MOST_MODELS:
        raise InputError(field, f"{count:,} {noun} were given, and a table takes up to {MOST_MODELS}. Choose fewer.")


def names_of_files(file_names: Sequence[str]) -> list[str]:
    stems = [PurePosixPath(name).stem or name for name in file_names]
    return [stem if stems.count(stem) == 1 else f"{stem} {number}" for number, stem in enumerate(stems, 1)]


def model_names(read_options: Parameters, defaults: Sequence[str]) -> list[str]:
    given = read_options.typed("model") if read_options.values("model") else ("",) * len(defaults)
    if len(given) != len(defaults):
        raise InputError(
            "model",
            f"There are {len(defaults)} models but {counted(len(given), 'name')}. Name each model once, or none.",
        )
    names = [
        checked_name(name, "model", "A model’s name") or default for name, default in zip(given, defaults, strict=True)
    ]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError("model", f"More than one model is called {quoted(repeated[0])}. Give each its own name.")
    return names
