"""A department's format."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from metrics.template import Template

POINTS_PER_INCH = 72


class Margins(NamedTuple):
    """In points."""

    top: float = 72
    right: float = 72
    bottom: float = 72
    left: float = 72


@dataclass(frozen=True)
class DocumentFormat:
    """How a whole document is numbered and set."""

    title: str = ""
    author: str = ""
    ieee: bool = False
    prefix: str = ""
    first_table: int = 1
    first_figure: int = 1
    first_equation: int = 1
    paper: str = "letter"
    with_references: bool = True
    margins: Margins = Margins()  # noqa: RUF009
    font: str = "Times New Roman"
    font_size: float = 12
    spacing: float = 2
    justified: bool = False
    # As in "CHAPTER 4" over "RESULTS AND DISCUSSION".
    chapter_heading: bool = False
    numbered_sections: bool = False
    figure_caption_below: bool = False
    decimal_comma: bool = False
    colour: bool = False
    # The department's Word template, and the settings in which the student goes before it.
    template: Template | None = None
    overruled: frozenset[str] = frozenset()
    # The template's page, in place of `paper`.
    other_paper: tuple[float, float] | None = None

    @property
    def page(self) -> tuple[float, float]:
        """Its width and height, in points."""
        return self.other_paper or ((612, 792) if self.paper == "letter" else (595, 842))

    @property
    def text_width(self) -> float:
        """In points."""
        return self.page[0] - self.margins.left - self.margins.right

    @property
    def text_height(self) -> float:
        """In points."""
        return self.page[1] - self.margins.top - self.margins.bottom

    @property
    def chapter(self) -> str:
        """What the sections' numbers begin with."""
        return self.prefix or "4"
