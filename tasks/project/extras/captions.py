"""A saved plot's caption: its title in the code, its heading, or what its name says that it is."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath

from metrics.vocabulary.file_words import is_general, words_of
from metrics.vocabulary.models import fullest_mention, models_in, spelled_word
from metrics.vocabulary.plots import FIGURE_WORDS, PlotKind
from metrics.vocabulary.splits import Split, split_named
from reports.draft import in_title_case

from .pictures import SavedPlot

# As in figure_29a_accuracy and "Gambar 4.2".
FIGURE_NUMBER = re.compile(rf"(?i)^(?:{FIGURE_WORDS})[-_ .]*\d+(?:[-_.]\d+)*[a-z]?(?![a-z])[-_ .:]*")
# Dates, times and hashes, and the "(2)" of a copy.
_STAMP = re.compile(r"\d{4}-\d\d-\d\d|(?<![^\W_])(?=[a-f]*\d)[\da-f]{6,}(?![^\W_])|\(\d+\)")
_WORD = re.compile(r"[^\W_]+")
_MOST_WORDS = 8
_UNTITLED = "Untitled Plot"
_OF_NO_MODEL = (PlotKind.WORD_CLOUD, PlotKind.CLASS_COUNTS, PlotKind.DATA, PlotKind.SCREENSHOT, PlotKind.DIAGRAM)


def captions_of(plots: Sequence[SavedPlot]) -> list[str]:
    """A file's other words may be anybody's name, so they are added only where they tell plots apart."""
    plain = list(map(_caption, plots))
    counts = Counter(plain)
    return [
        f"{caption} ({words})" if counts[caption] > 1 and (words := own_words(plot)) else caption
        for plot, caption in zip(plots, plain, strict=True)
    ]


def _caption(plot: SavedPlot) -> str:
    of_kind = plot.kind.caption if plot.kind else ""
    if written := plot.title or plot.heading:
        caption = in_title_case(FIGURE_NUMBER.sub("", written).rstrip(".:"))
    else:
        caption = of_kind or " ".join(map(spelled_word, _words_of_name(plot)[:_MOST_WORDS]))
    caption = caption or _UNTITLED
    if plot.model and not models_in(caption) and plot.kind not in _OF_NO_MODEL:
        return f"{caption} for {plot.model}"
    return caption


def _words_of_name(plot: SavedPlot) -> list[str]:
    if plot.origin.cell:
        return []
    name = _STAMP.sub(" ", FIGURE_NUMBER.sub("", PurePosixPath(plot.origin.file).stem))
    if mention := fullest_mention(name):
        name = f"{name[: mention.start]} {name[mention.end :]}"
    return _WORD.findall(name)


def own_words(plot: SavedPlot) -> str:
    """What its name says beyond its kind and its model, such as a class."""
    if not (plot.kind and plot.kind.caption):
        return ""
    words = _words_of_name(plot)
    of_kind = {
        word for found in plot.kind.pattern.findall(" ".join(words_of(" ".join(words)))) for word in found.split()
    }

    def is_telling(word: str) -> bool:
        parts = set(words_of(word)) - of_kind
        return any(
            split_named(part) is not Split.UNKNOWN or part[-1].isdigit() or not is_general(part) for part in parts
        )

    return " ".join(map(spelled_word, list(filter(is_telling, words))[:_MOST_WORDS]))
