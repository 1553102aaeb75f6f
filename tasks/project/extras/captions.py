"""A saved plot's caption: its title in the code, its heading, or what its name says that it is."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from metrics.vocabulary.file_words import words_of
from metrics.vocabulary.models import fullest_mention, models_in, spelled_word
from metrics.vocabulary.plots import FIGURE_WORDS, PlotKind
from metrics.words import capitalised
from reports.draft import in_title_case

from .pictures import SavedPlot

# As in figure_29a_accuracy and "Gambar 4.2".
FIGURE_NUMBER = re.compile(rf"(?i)^(?:{FIGURE_WORDS})[-_ .]*\d+(?:[-_.]\d+)*[a-z]?(?![a-z])[-_ .:]*")
# Dates, times and hashes, and the "(2)" of a copy.
_STAMP = re.compile(r"\d{4}-\d\d-\d\d|(?<![^\W_])(?=[a-f]*\d)[\da-f]{6,}(?![^\W_])|\(\d+\)")
_WORD = re.compile(r"[^\W_]+")
_MOST_WORDS = 8
_OF_ANY_PLOT = ("plot", "chart", "graph", "grafik", "curve", "curves")
_UNTITLED = "Untitled Plot"
_OF_NO_MODEL = (PlotKind.WORD_CLOUD, PlotKind.CLASS_COUNTS, PlotKind.DATA, PlotKind.SCREENSHOT, PlotKind.DIAGRAM)


def captions_of(plots: Sequence[SavedPlot]) -> list[str]:
    """A file's other words may be anybody's name, so they are added only where they tell plots apart."""
    plain = list(map(_caption, plots))
    captions = []
    for plot, caption in zip(plots, plain, strict=True):
        namesakes = [set(own_words(other)) for other, its in zip(plots, plain, strict=True) if its == caption]
        telling = [word for word in own_words(plot) if word not in set.intersection(*namesakes)]
        captions.append(f"{caption} ({' '.join(telling)})" if telling else caption)
    return captions


def _caption(plot: SavedPlot) -> str:
    if written := plot.title or plot.heading:
        caption = in_title_case(FIGURE_NUMBER.sub("", written).rstrip(".:"))
    elif plot.kind and plot.kind.caption:
        caption = plot.kind.caption
    else:
        caption = in_title_case(" ".join(_words_of_name(plot)[:_MOST_WORDS]))
    caption = capitalised(caption.replace(" Vs ", " vs. ")) or _UNTITLED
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


def own_words(plot: SavedPlot) -> list[str]:
    """What its name says beyond its kind and its model, such as a class."""
    if not (plot.kind and plot.kind.caption):
        return []
    words = _words_of_name(plot)
    of_kind = " ".join(plot.kind.pattern.findall(" ".join(words_of(" ".join(words))))).split()
    others = (word for word in words if not set(words_of(word)) <= {*of_kind, *_OF_ANY_PLOT})
    return list(map(spelled_word, others))[:_MOST_WORDS]
