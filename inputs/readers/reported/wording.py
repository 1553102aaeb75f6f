"""What the words around a number say: its metric, its model, its set of cases and its fold."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache

from metrics.vocabulary.headings import heading_named
from metrics.vocabulary.models import models_in
from metrics.vocabulary.splits import split_named

MEAN, SD = "mean", "sd"
SET_NAMES = {"test": "Test", "cross-validation": "CV", "validation": "Validation", "training": "Training"}
FOLD = re.compile(r"(?i)(?<![a-z-])(?:fold|split|cv)[ _#-]{0,2}(\d{1,3})(?:/\d+)?(?![\d.])")
_K_FOLD = re.compile(r"(?i)\b(?:stratified )?(?:\d+|k)[- ]?folds?\b|\bcross[-_ ]?val\w*")
_WORD = re.compile(r"[^\s_:=,|()\[\]{}'\"]+")
_STATISTICS = {
    **dict.fromkeys(("mean", "avg", "average", "m"), MEAN),
    **dict.fromkeys(("std", "sd", "stdev", "stddev", "std dev", "standard deviation", "std deviation"), SD),
}
_SET_WORD = re.compile(r"(?i)test(?:ing)?|train(?:ing)?|val(?:id|idation)?|cv|eval|hold-?out")
_FILLER = re.compile(
    r"(?i)scores?|results?|metrics?|performance|evaluation|evaluating|classification|report|summary|of|the|for|on|is|was"
    r"|per|each|across|all|folds?|set|data|model|using|overall|final|values?|%|\W+"
)
# They make another metric of the one beside them, so they are no part of a model's name.
_QUALIFIER = re.compile(
    r"(?i)macro|micro|weighted|balanced|adjusted|neg|top-?\d*|class|positive|negative|best|oob|max|min|std|baseline"
)
_NOISE = re.compile(
    r"(?i)warn|error:|matrix|epoch|fitting|saved|saving|loading|loaded|\bdone\b|finished|complete|param|dtype|http"
    r"|[\[\]{}<>]|\d\.\d+\s+\d|:\s*-?\d*\.\d|:\s*\d+%?$|^[\d\W]*$"
)
_NOT_A_SCORE = re.compile(
    r"(?i)(?:^|_)(?:support|images|instances|epochs?|threshold|size|params?|parameters|seed|rank|count|samples|batch|lr"
    r"|learning_rate|depth|estimators|neighbou?rs|year|id|no|n|k|c|alpha|gamma|dropout|t[pn]|f[pn]|steps?|folds?)(?:_|$)"
)
_LONGEST_METRIC = 5
_LONGEST_TITLE = 8


@dataclass(frozen=True)
class Words:
    """`metric` is empty unless it is a known one. `rest` is what remains: a model's name, or an unknown metric's."""

    metric: str = ""
    rest: str = ""
    split: str = ""
    fold: str = ""
    statistic: str = ""


@lru_cache(maxsize=4096)
def is_metric(heading: str) -> bool:
    # Single letters and pairs, as in P or DT, name models and classes as often as metrics.
    is_short = len(heading) < 3 and not re.search(r"[\d²κ]", heading)
    return not is_short and len(heading) < 80 and heading_named(heading).is_known


def is_score(title: str) -> bool:
    """Thresholds, epochs and sizes are not."""
    heading = heading_named(title)
    return heading.base != "support" and (
        is_metric(title) or bool(read_words(title).metric) or not _NOT_A_SCORE.search(heading.id)
    )


def statistic_named(text: str) -> str:
    return _STATISTICS.get(" ".join(re.findall(r"[^\W_]+", text.lower())), "")


@lru_cache(maxsize=4096)
def read_words(text: str) -> Words:
    """As in "Mean test accuracy of SVM" or "split0_test_f1"."""
    fold = FOLD.search(text)
    text = _K_FOLD.sub("CV", FOLD.sub(" ", text)).strip(" -–—>*#")
    spans = [found.span() for found in _WORD.finditer(text)][-30:]
    words = [text[start:end] for start, end in spans]
    first, last = _metric_among(words)
    others = [index for index in range(len(words)) if not first <= index < last]
    statistics = {
        SD if words[index].lower() in ("standard", "deviation", "dev") else statistic_named(words[index])
        for index in others
    }
    sets = [index for index in others if _SET_WORD.fullmatch(words[index])]
    is_spread = "deviation" in text.lower() or "std" in text.lower() or "sd" in map(str.lower, words)
    kept = [
        index
        for index in others
        if index not in sets
        and not _FILLER.fullmatch(words[index])
        and not (len(words[index]) > 1 and statistic_named(words[index]))
        and not (is_spread and words[index].lower() in ("standard", "deviation", "dev"))
    ]
    rest = _closed(text[spans[kept[0]][0] : spans[kept[-1]][1]]) if kept else ""
    if kept and kept[0] < first < kept[-1]:
        rest = " ".join(words[index] for index in kept)
    if kept and kept[0] and words[kept[0] - 1].lower() == "model" and len(rest) < 3:
        rest = f"{words[kept[0] - 1]} {rest}"
    named_sets = " ".join(words[index] for index in sets).lower().replace("eval", "val")
    return Words(
        _closed(text[spans[first][0] : spans[last - 1][1]]) if last else "",
        rest,
        "cross-validation"
        if "cv" in named_sets and "train" not in named_sets
        else split_named(named_sets.replace("cv", "")),
        fold[1] if fold else "",
        SD if is_spread and SD in statistics else MEAN if MEAN in statistics else "",
    )


def read_title(line: str) -> Words | None:
    """What a line says of the figures below it, unless it is only a message."""
    text = line.strip(" \t=-*#_~:.─━═>")
    if named := re.fullmatch(
        r"(?i)(?:model|classifier|algorithm|regressor|method)(?: name)?\s*[:=]\s*(.{1,100})", text
    ):
        return Words(rest=named[1].strip("'\" ").removesuffix("()"))
    if re.fullmatch(r"\[[^\[\]]*[A-Za-z][^\[\]]*\]", text):
        text = text[1:-1]
    if len(text.split()) > _LONGEST_TITLE or len(text) > 100 or _NOISE.search(text):
        return None
    # "Training SVM..." is about the work, not about the cases.
    if not re.search(r"(?i)\b(?:set|data|results?|metrics|performance|report|scores?|accuracy)\b", text):
        text = re.sub(r"(?i)^(?:training|running|testing)(?: and \w+)? (?=\S)", "", text)
    words = read_words(text.removesuffix("()"))
    if words.metric and read_words(words.rest).metric:
        return None
    if (
        line.rstrip().endswith((".", "!"))
        and not line.rstrip().endswith("...")
        and not (models_in(words.rest) or (words.metric and not words.rest))
    ):
        return None
    return words


def _closed(text: str) -> str:
    if text.count(")") > text.count("("):
        return text.replace(")", "", 1)
    return text + ")" * (text.count("(") - text.count(")"))


def _metric_among(words: list[str]) -> tuple[int, int]:
    """The longest run of words that names a metric, with any words that qualify it."""
    for length in range(min(_LONGEST_METRIC, len(words)), 0, -1):
        for first in range(len(words) - length, -1, -1):
            run = words[first : first + length]
            has_edges = all(re.search(r"\w", word) and not _SET_WORD.fullmatch(word) for word in (run[0], run[-1]))
            if has_edges and is_metric(" ".join(run)):
                last = first + length
                while first and _QUALIFIER.fullmatch(words[first - 1]) and not statistic_named(words[first - 1]):
                    first -= 1
                if first > 1 and words[first - 2].lower() in ("class", "top"):
                    first -= 2
                if "class" in map(str.lower, words[last : last + 2]):
                    last = len(words)
                return first, last
    return 0, 0
