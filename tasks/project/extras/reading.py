"""What one of a project's files holds besides the tasks' evidence, as small plain values."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from inputs.files.decoding import is_picture
from inputs.files.source import Source
from metrics.errors import InputError
from metrics.limits import MOST_SAVED_PLOTS

from .importances import Importances, importances_in
from .pictures import SavedPlot, figures_of_cell, included_in, plot_in_cell, plot_in_file
from .settings import ModelSettings, settings_in


@dataclass(frozen=True)
class Extras:
    """`loaded` names the tables that a notebook reads, and `included` the pictures that a manuscript shows.

    `refusal` says that a picture in it does not open.
    """

    path: str
    plots: Sequence[SavedPlot] = ()
    settings: Sequence[ModelSettings] = ()
    importances: Sequence[Importances] = ()
    loaded: Sequence[str] = ()
    included: Sequence[str] = ()
    refusal: str = ""


def extras_in(path: str, data: bytes, source: Source | None) -> Extras:
    """`source` is None for a file that was refused, as most pictures are."""
    if is_picture(data):
        try:
            plot = plot_in_file(path, data)
        except InputError as refusal:
            return Extras(path, refusal=refusal.message)
        return Extras(path, [plot] if plot else [])
    if source is None:
        return Extras(path)
    if path.lower().endswith(".tex"):
        return Extras(path, included=included_in(source.text))
    plots, refusal_of_figure = _figures(path, source)
    settings, importances = settings_in(path, source), importances_in(path, source)
    return Extras(path, plots, settings, importances, tuple(source.code.data_files), refusal=refusal_of_figure)


def _figures(path: str, source: Source) -> tuple[list[SavedPlot], str]:
    figures = ((each, *figure) for each in source.excerpts if each.pictures for figure in figures_of_cell(each))
    plots, refusal = [], ""
    for excerpt, picture, code in islice(figures, MOST_SAVED_PLOTS):
        try:
            plots.append(plot_in_cell(path, excerpt, picture, code))
        except InputError:
            refusal = f"The figure in cell {excerpt.cell} does not open. Run that cell again, and save the notebook."
    return [each for each in plots if each], refusal
