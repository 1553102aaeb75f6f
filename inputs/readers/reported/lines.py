"""Figures in printed lines, each under the model, set and fold that the lines above it named."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from inputs.blocks.excerpt import Excerpt
from inputs.files.structured import parse_structured
from inputs.text import clean
from metrics.limits import MOST_FOLDS
from metrics.vocabulary.models import models_in

from .cells import PLUS_MINUS, WRAPPED, is_figure
from .entries import SCORE, Entry
from .nested import Gathered, Place, are_folds, gather
from .wording import Words, is_metric, is_score, read_title, read_words

_NUMBER = r"[-−]?(?:\d+(?:,\d{3})+\.\d+|\d+(?:[.,]\d+|\.(?=\s*[\]\d]))?|\.\d+)(?:[eE][-+]?\d+)?"
_SPREAD = rf" ?\(? ?{PLUS_MINUS} ?{_NUMBER} ?%?\)?| \(\d*\.\d+%?\)"
_VALUE = rf"(?:{_NUMBER} ?%?(?:{_SPREAD})?(?: ?(?:ms|s|secs?|seconds)\b)?|(?i:nan))"
_PAIR = re.compile(
    rf"(?:(?P<sign>[:=]|->|→|\bis\b)\s*|(?<=[\w)%²])\s+(?=-?\d*\.\d|\[|\d+ ?%))"
    rf"(?:(?P<value>{_VALUE})(?![\w/]|[.:-]\d)|\[(?P<list>[-+\d\s.,ena]++)\])"
)
_DAMAGED = re.compile(r"([^:=]{1,60})[:=]\s*(\S{1,30})")
_NAMED = re.compile(
    r"(?i)\b(?:model|classifier|algorithm|method)(?: name)?\s*[:=]\s*([^,|;:=]+?)\s*(?:[,|;]|\s-\s|\s\s)"
)
_SETTING = re.compile(r"\([^()]*=[^()]*\)|= ?[\d.]+(?=\s*:)")
_GROUP = re.compile(r"(?i)(?:results for )?data ?set\s*[:=]\s*([^\d(].{0,60})")
_FOR = re.compile(r"(?i)^(?:for|with) ")
_ARRAY = re.compile(r"array\((\[[^\]]*\])[^()]*\)")
_LOG = re.compile(
    r"(?i)\bepoch\b|s/step|it/s|━━|\[=+|^Speed:|^\[CV|Warning|\[Info\]|^Name: .*dtype|\.py:\d"
    # The rounds of XGBoost, LightGBM, CatBoost and scikit-learn's networks, and the trials of Optuna.
    r"|^\[\d+\]\s+[a-z]\S*(?:'s |-)\S+:|^\d+:\s+learn:|^Iteration \d+, loss|^Validation score: |^\[I \d{4}-"
    r"|^(?:Intercept|Coefficients?|Learning rate set to)\b"
)
_LONGEST_LINE = 3000
_LONGEST_VALUE = 400


@dataclass
class Context:
    """What holds for the next figures. `is_used` once there was one under the model's name."""

    model: str = ""
    split: str = ""
    fold: str = ""
    metric: str = ""
    is_used: bool = False
    last: Entry | None = None


class LineReader:
    """Reads the text between tables. The excerpt's model and set hold wherever the text names no others."""

    def __init__(self, found: Gathered, excerpt: Excerpt) -> None:
        self._found = found
        self._excerpt = excerpt
        self.title = ""
        # A set or fold that is named under a model's name ends with that model. These are what holds after it.
        self._outer = Context(split=excerpt.split)
        self._is_nested = False
        self.group = ""
        self.context = Context(excerpt.model, excerpt.split)

    def read(self, lines: Sequence[str]) -> None:
        for line in _statements(lines):
            if not re.search(r"\w", line):
                continue
            if _LOG.search(line) or not (self._dict(line) or self._figures(line) or self._take_title(line)):
                self._found.left_out.append(clean(line))

    def finish(self) -> None:
        """A title with nothing under it was only a message."""
        if self.title and not self.context.is_used:
            self._found.left_out.append(self.title)
        self.title = ""

    def _take_title(self, line: str) -> bool:
        if group := _GROUP.fullmatch(clean(line).strip("=-*# ")):
            self.group = group[1]
            return True
        words = read_title(clean(line))
        if words is None or words == Words() or (words.rest and self._is_message(line, words.rest)):
            return False
        if words.rest:
            self.finish()
            self.title = clean(line)
            self._is_nested = bool(words.split or words.fold)
            self.context = Context(words.rest, self._outer.split, self._outer.fold)
        elif words.split or words.fold:
            self._is_nested |= bool(self.title and not self.context.is_used)
        for context in (self.context,) if self._is_nested else (self.context, self._outer):
            context.split = words.split or context.split
            context.fold = "" if words.statistic else words.fold or context.fold
        self.context.metric = words.metric or self.context.metric
        return True

    def _is_message(self, line: str, name: str) -> bool:
        """Stray words do not replace a name that is surely a model's."""
        if models_in(name) or re.match(r"(?i)\W*model\s*:", line):
            return False
        is_marked = re.search(r"^\s*(?:[=*-]{2}|#)|:\s*$", line)
        is_waiting = self.title and models_in(self.context.model) and not self.context.is_used
        return bool(is_waiting or (self._excerpt.model and not is_marked))

    def _dict(self, line: str) -> bool:
        start = line.find("{")
        before = line[:start].rstrip()
        if start < 0 or re.search(r"(?i)param|config", before) or _PAIR.search(before):
            return False
        if before.endswith("["):
            before = before[:-1]
            start = len(before)
        value = parse_structured(line[start:])
        if value is None:
            self._found.left_out.append(clean(line))
            return True
        if before.strip():
            self._take_title(f"{before.rstrip(':= ')}:")
        context = self.context
        own = Gathered()
        gather(value, Place((), context.metric, context.split, context.fold), own)
        if not own.grids and not any(is_metric(entry.metric) or entry.fold for entry in own.entries):
            own = Gathered(left_out=[clean(line)])
        self._found.entries += [
            replace(entry, model=entry.model or context.model, group=entry.group or self.group) for entry in own.entries
        ]
        self._found.grids += [replace(grid, title=grid.title or context.model) for grid in own.grids]
        self._found.left_out += own.left_out
        context.is_used |= bool(own.entries or own.grids)
        return True

    def _figures(self, line: str) -> bool:
        line = _ARRAY.sub(r"\1", WRAPPED.sub(r"\1", line[:_LONGEST_LINE])).replace("**", "")
        if re.search(r"(?i)param\w*\W+\{|best.param", line):
            return False
        about = Words()
        if named := _NAMED.search(line):
            about = Words(rest=named[1])
            line = line[: named.start()] + line[named.end() :]
        is_expected = self.context.metric or self.context.split == "cross-validation" or not self._excerpt.cell
        if is_expected and re.fullmatch(r"\s*\[[-\d\s,]*\.[-\d\s.,e]+\]\s*", line):
            line = f"scores: {line}"
        pairs = list(_pairs(line))
        if any(is_figure(key) and "." in key for key, _ in pairs):
            # The row of a table whose headings are missing or damaged.
            return False
        after = _words_after(line)
        about = Words(rest=about.rest or (after.rest if models_in(after.rest) else ""), split=after.split)
        entries: list[Entry] = []
        for key, value in pairs:
            words = read_words(key)
            if key.lower().endswith("fold") and value.isdecimal():
                about = replace(about, fold=value, rest=about.rest or words.rest)
            elif not entries and not words.metric and len(pairs) > 1 and not is_score(key):
                # A sweep, as in "k = 3, accuracy = 0.91".
                about = replace(about, rest=", ".join(filter(None, (about.rest, f"{_FOR.sub('', key)} = {value}"))))
            else:
                names_model = not entries and not about.rest if words.metric else self._names_model(words.rest, value)
                names_model = bool(words.rest) and names_model
                if names_model:
                    about = replace(about, rest=words.rest)
                if not entries:
                    about = replace(
                        about, fold=words.fold or about.fold, split=(":" in key and words.split) or about.split
                    )
                entries += self._entries(key, value, words, about, names_model)
        if not entries or not (self.context.last or any(map(self._is_result, entries))):
            return False
        if about.rest and not (self.context.is_used and self.title):
            self.finish()
            self.context.model = about.rest
        self.context.is_used = True
        self.context.last = entries[-1]
        self._found.entries += entries
        return True

    def _names_model(self, name: str, value: str) -> bool:
        """Whether words that name no known metric are a model's name, as in "SVM: 0.91", and not a metric's."""
        # In capitals, LR is logistic regression and no learning rate.
        if "time" in name.lower() or not (is_score(name) or models_in(name) or "=" in name or name == "LR"):
            return False
        last = self.context.last
        is_listed = not self.title and not self._excerpt.cell and (last is None or last.metric == SCORE)
        is_under_metric = self.context.metric and not self.title
        return bool(models_in(name) or is_under_metric or (is_listed and re.match(r"0?\.\d|[\d.]+%|\[", value)))

    def _is_result(self, entry: Entry) -> bool:
        is_known = is_metric(read_words(entry.metric).metric)
        return is_known or entry.metric == SCORE or bool(entry.model and "." in entry.text)

    def _entries(self, key: str, value: str, words: Words, about: Words, names_model: bool) -> list[Entry]:
        context = self.context
        last = context.last
        # Other words beside a metric, if they name no model, make another metric of it.
        is_own_metric = bool(words.rest) and not names_model
        split = words.split or about.split or context.split
        if is_own_metric:
            metric = key
            split = "" if words.split else split
        elif not words.metric and last and words.statistic and not names_model:
            metric = last.metric
            split = words.split or last.split
        else:
            metric = words.metric or context.metric or SCORE
        statistic = "" if is_own_metric else words.statistic
        fold = words.fold or about.fold or ("" if statistic else context.fold)
        entry = Entry(metric, value, about.rest or context.model, self.group, split, fold, statistic, bool(words.split))
        if not value.startswith("["):
            return [entry] if words.metric or not is_own_metric or "." in value or last else []
        scores = re.split(r"[\s,]+", value.strip("[], \n"))
        is_like_last = last is not None and last.fold == str(len(scores))
        is_folds = is_like_last or are_folds(f"{key} {split} {'scores' * names_model}", words.metric or context.metric)
        if not is_folds or not 1 < len(scores) <= MOST_FOLDS or (is_own_metric and not words.metric):
            return []
        return [replace(entry, text=score, fold=str(number), statistic="") for number, score in enumerate(scores, 1)]


def _words_after(line: str) -> Words:
    """Those after the last figure, as in "Accuracy: 0.99 on the training set"."""
    end = max((found.end() for found in _PAIR.finditer(line)), default=len(line))
    return Words() if re.search(r"[:=]", line[end:]) else read_words(clean(line[end:]).rstrip("."))


def _pairs(line: str) -> Iterator[tuple[str, str]]:
    # The settings in a model's name, as in "KNN (k=5)", are no figures.
    masked = _SETTING.sub(lambda found: found[0] if re.search(r"(?i)std|sd", found[0]) else "_" * len(found[0]), line)
    end = 0
    for found in _PAIR.finditer(masked):
        key = (
            clean(line[end : found.start()]).strip(" ,;|-–>()") if end else clean(line[: found.start()]).lstrip("-*•> ")
        )
        key += ")" * (key.count("(") - key.count(")"))
        if not found["sign"] and len(key.split()) > 6:
            continue
        if key:
            yield key, f"[{found['list']}]" if found["list"] else found["value"].strip()
        end = found.end()
    damaged = _DAMAGED.fullmatch(line[end:].strip(" ,;|"))
    if damaged and is_metric(damaged[1].strip()) and not is_figure(damaged[2]) and damaged[2][0] != "[":
        yield damaged[1].strip(), damaged[2]


def _statements(lines: Sequence[str]) -> Iterator[str]:
    """Lines, joined while a bracket is open, as in a long array or a dict."""
    depths = np.cumsum([0, *(sum(map(line.count, "[{")) - sum(map(line.count, "]}")) for line in lines)])
    at = 0
    while at < len(lines):
        # A bracket that never closes leaves its line alone.
        count = 1 + int(np.argmax(depths[at + 1 : at + _LONGEST_VALUE] <= depths[at]))
        yield " ".join(lines[at : at + count])
        at += count
