"""The model that a call makes, in its fullest name, and the settings that are written out in the call."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from metrics.vocabulary.models import mentions_in, model_named

from .values import Literal, Model, Settings, Value, together

# They may be named after a model, or be given one, but what they give is no model's result.
_HELPER = re.compile(r"(?i)preprocess|plot|tokeni[sz]|scaler|data(?:set|module)|processor|config|extractor|weights")
_SELECTOR = re.compile(r"SelectFromModel|RFE(?:CV)?|SequentialFeatureSelector|DMatrix")
_SEARCH = re.compile(r"\w*SearchCV")
# Their text names the model: a file, or its address in a hub.
_LOADERS = {"load", "load_model", "from_pretrained", "create_model", "KerasLayer", "YOLO", "SentenceTransformer"}
_CONVOLUTION = re.compile(r"Conv[123][dD]")
_HOLDS_SETTINGS = re.compile(r"Adam\w*|Nadam|SGD|RMSprop|\w*TrainingArguments")
_RECURRENT = {"LSTM", "GRU", "BiLSTM", "BiGRU", "RNN"}
# No path, address or long key can pass for a setting.
_PLAIN_WORD = re.compile(r"[\w.+-]{1,32}")
_MOST_SETTINGS = 40


@lru_cache(maxsize=4096)
def is_helper(callee: str) -> bool:
    return bool((_HELPER.search(callee) and callee != "load_weights") or _SELECTOR.fullmatch(callee))


def made_by(callee: str, arguments: Sequence[Value], keywords: Mapping[str, Value], heading: str) -> Value | None:
    """The estimator, layer or optimiser that the call makes, if it makes one."""
    if _CONVOLUTION.fullmatch(callee):
        return Value(has_convolution=True)
    if _HOLDS_SETTINGS.fullmatch(callee):
        optimiser = () if callee.endswith("Arguments") else (("optimizer", callee),)
        return Value(settings=(*optimiser, *settings_in(keywords)))
    given = together([*arguments, *keywords.values()])
    if _SEARCH.fullmatch(callee):
        # The search chooses the settings.
        return Value(frozenset(Model(_tuned(model.name), heading) for model in given.models))
    if callee == "Bidirectional":
        return Value(frozenset(model._replace(name=f"Bi{model.name}") for model in given.models))
    name = (_loaded(arguments) if callee in _LOADERS else "") or model_named(callee)
    if not name or is_helper(callee):
        return None
    if callee == "VotingClassifier":
        voting = keywords["voting"].text if "voting" in keywords else "hard"
        name = f"{voting.capitalize()} {name}" if voting in ("hard", "soft") else name
    return Value(frozenset([Model(_tuned(name) if given.is_tuned else name, heading, "", settings_in(keywords))]))


def with_convolution(value: Value) -> Value:
    """Convolutions before a recurrent layer make a CNN-LSTM. Alone they may be any network, so they name none."""
    if not value.has_convolution:
        return value
    models = (model._replace(name=f"CNN-{model.name}") if model.name in _RECURRENT else model for model in value.models)
    return replace(value, models=frozenset(models))


def settings_in(keywords: Mapping[str, Value]) -> Settings:
    own = [(name, value.literal) for name, value in keywords.items() if name and _is_plain(value.literal)]
    return (*own, *(pair for value in keywords.values() for pair in value.settings))[:_MOST_SETTINGS]


def _is_plain(literal: Literal) -> bool:
    if isinstance(literal, tuple):
        return 0 < len(literal) < 10 and all(map(_is_plain, literal))
    return bool(_PLAIN_WORD.fullmatch(literal)) if isinstance(literal, str) else literal is not None


def _loaded(arguments: Sequence[Value]) -> str:
    path = arguments[0].text if arguments else ""
    name = re.split(r"[/\\]", path)[-1]
    # As in MiniLMv2-distilled-from-BERT.
    leading = next((mention.name for mention in mentions_in(name) if mention.start == 0), "")
    return model_named(name) or leading or (model_named(path) if "://" in path else "")


def _tuned(name: str) -> str:
    return f"Tuned {name}" if name and "Tuned" not in name else name
