"""Draws plots with matplotlib. Import it only where a figure is wanted: it is slow to load."""

from __future__ import annotations

import io
import warnings
from functools import lru_cache
from typing import Any

import matplotlib as mpl
from matplotlib import font_manager
from matplotlib.figure import Figure

from ..formats.fonts import files_covering, missing_font_message
from ..plots import Bars, Chart, Curves, Dots, HeatMap, Lines, Scatter, Silhouettes, StackedBars
from .bars import draw_bars, draw_silhouettes, draw_stacked_bars
from .heat_map import draw_heat_map
from .lines import draw_curves, draw_lines
from .points import draw_dots, draw_scatter

PRINT_DPI = 300
_STYLE: dict[Any, Any] = {
    "font.size": 9,
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "svg.hashsalt": "chapterfour",
}


def draw(plot: Chart, extension: str, dpi: int = PRINT_DPI) -> bytes:
    """The plot as an `svg` or `png` file."""
    text = repr(plot)
    with mpl.rc_context({**_STYLE, "font.family": _families(text)}), warnings.catch_warnings():
        # A missing glyph is reported on the figure itself, and a cramped layout is still drawn.
        warnings.simplefilter("ignore", UserWarning)
        figure = _figure(plot)
        if missing := missing_font_message(text):
            figure.text(0.01, 0.995, missing, va="top", fontsize=6, backgroundcolor="yellow")
        output = io.BytesIO()
        figure.savefig(output, format=extension, dpi=dpi, metadata={"Date": None} if extension == "svg" else {})
    return output.getvalue()


def _families(text: str) -> list[str]:
    return list(dict.fromkeys(["DejaVu Sans", *map(_family_of, files_covering(text))]))


@lru_cache(maxsize=64)
def _family_of(path: str) -> str:
    font_manager.fontManager.addfont(path)
    return font_manager.get_font(path).family_name


def _figure(plot: Chart) -> Figure:
    match plot:
        case HeatMap():
            return draw_heat_map(plot)
        case Dots():
            return draw_dots(plot)
        case Curves():
            return draw_curves(plot)
        case Scatter():
            return draw_scatter(plot)
        case Silhouettes():
            return draw_silhouettes(plot)
        case Bars():
            return draw_bars(plot)
        case StackedBars():
            return draw_stacked_bars(plot)
        case Lines():
            return draw_lines(plot)
