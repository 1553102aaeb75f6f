"""The options of a department's format."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import Any

from inputs.text import clean
from metrics.errors import InputError
from metrics.words import listed, quoted
from reports.document_format import POINTS_PER_INCH, DocumentFormat, Margins
from reports.formats.typefaces import USUAL, available_font

from . import options
from .options import Option, Typed
from .parameters import Parameters
from .settings import AUTHOR, FIRST_EQUATION, FIRST_FIGURE, FIRST_TABLE, LEADING_ZERO, OMIT, PAPER, PREFIX, STYLE, TITLE

_POINTS_PER = {"in": POINTS_PER_INCH, "cm": POINTS_PER_INCH / 2.54, "mm": POINTS_PER_INCH / 25.4, "pt": 1}
_INCHES = re.compile(r'inch(es)?|in\.|["”″]')
_LENGTH = re.compile(rf"(-?(?:\d{{1,4}}(?:[.,]\d{{1,6}})?|\.\d{{1,6}}))({'|'.join(_POINTS_PER)})?", re.ASCII)
_BEFORE_UNIT = re.compile(rf" (?={'|'.join(_POINTS_PER)})")
# In points: half a centimetre, and what two opposite margins may take of either paper.
_LEAST_MARGIN = 14
_MOST_FOR_TWO_MARGINS = 4.25 * POINTS_PER_INCH
_SPACINGS = {"single": "1", "double": "2"}


def _lengths(text: str) -> list[re.Match[str]]:
    """One length or four. Commas part them, unless semicolons or spaces do, as in 2,5; 2,5; 2,5; 4 cm."""
    text = _BEFORE_UNIT.sub("", _INCHES.sub("in", text.lower()))
    for separator in (r" ?, ?", r" ?; ?|,? "):
        found = [_LENGTH.fullmatch(item) for item in re.split(separator, text)]
        if len(found) in (1, 4) and all(found):
            return list(filter(None, found))
    return []


def _margins(typed: Typed) -> Margins:
    text = clean(typed.last)
    opening = f"The margins are {quoted(text)}"
    lengths = _lengths(text)
    if not lengths or not lengths[-1][2]:
        raise InputError(
            "margins", f"{opening}. Enter top, right, bottom and left with a unit, as in 1,1,1,1.5in or 3,3,3,4cm."
        )
    points = [float(each[1].replace(",", ".")) * _POINTS_PER[each[2] or lengths[-1][2]] for each in lengths]
    margins = Margins(*(points * 4 if len(points) == 1 else points))
    if min(margins) < _LEAST_MARGIN:
        raise InputError("margins", f"{opening}, too narrow to print. Make each at least 0.2 in (0.5 cm).")
    if max(margins.left + margins.right, margins.top + margins.bottom) > _MOST_FOR_TWO_MARGINS:
        raise InputError(
            "margins",
            f"{opening}, which leaves too little of the page. "
            "Check the unit, and keep two opposite margins within 4.25 in (10.7 cm) together.",
        )
    return margins


def _font(typed: Typed) -> str:
    name = clean(typed.last)
    if font := available_font(name):
        return font
    raise InputError("font", f"The font {quoted(name)} is not installed here. Choose {listed(USUAL, 30, 'or')}.")


def _font_size(typed: str, decimal: str) -> Fraction | None:
    """Word knows only half points."""
    size = options.between("8", "16")(typed.strip().lower().removesuffix("pt"), decimal)
    return size if size and size.denominator <= 2 else None


def _spacing(typed: str, decimal: str) -> Fraction | None:
    return options.between("1", "3")(_SPACINGS.get(typed.strip().lower(), typed), decimal)


_USUAL = DocumentFormat()
MARGINS = Option(
    "margins",
    "Margins",
    "format",
    "text",
    _margins,
    _USUAL.margins,
    "1,1,1,1in",
    "Top, right, bottom, left, as in 1,1,1,1.5in or 3,3,3,4cm.",
)
FONT = Option(
    "font",
    "Font",
    "format",
    "text",
    _font,
    _USUAL.font,
    _USUAL.font,
    "Word gets this font. Where the server lacks it, the PDF uses a look-alike, such as Liberation Sans for Arial.",
)
FONT_SIZE = options.number(
    "font_size", "Font size", "format", _font_size, "Enter 8 to 16 points, such as 11 or 11.5.", Fraction(12), "12"
)
SPACING = options.number(
    "spacing", "Line spacing", "format", _spacing, "Enter a number from 1 to 3, such as 1.5.", Fraction(2), "2"
)
ALIGN = options.choice("align", "Alignment", "format", {"left": "Left", "justify": "Justified"})
FIGURE_CAPTION = options.choice("figure_caption", "Figure captions", "format", {"above": "Above", "below": "Below"})
DECIMAL_MARK = options.choice(
    "decimal_mark",
    "Printed decimals",
    "format",
    {"point": "Point, as in 0.95", "comma": "Comma, as in 0,95"},
)
CHAPTER_HEADING = options.switch("chapter_heading", "“CHAPTER 4” over the title", "format")
NUMBERED_SECTIONS = options.switch("numbered_sections", "Numbered sections, as in 4.1", "format")
COLOUR = options.switch("colour", "Figures in colour", "format")

FORMAT_OPTIONS: tuple[Option[Any], ...] = (
    *(MARGINS, FONT, FONT_SIZE, SPACING, ALIGN, FIGURE_CAPTION, DECIMAL_MARK),
    *(LEADING_ZERO, CHAPTER_HEADING, NUMBERED_SECTIONS, COLOUR),
)


def read_format(given: Parameters) -> DocumentFormat:
    return DocumentFormat(
        title=given.get(TITLE),
        author=given.get(AUTHOR),
        ieee=given.get(STYLE) == "ieee",
        prefix=given.get(PREFIX),
        first_table=given.get(FIRST_TABLE),
        first_figure=given.get(FIRST_FIGURE),
        first_equation=given.get(FIRST_EQUATION),
        paper=given.get(PAPER),
        with_references="references" not in given.get(OMIT),
        margins=given.get(MARGINS),
        font=given.get(FONT),
        font_size=float(given.get(FONT_SIZE)),
        spacing=float(given.get(SPACING)),
        justified=given.get(ALIGN) == "justify",
        chapter_heading=given.get(CHAPTER_HEADING),
        numbered_sections=given.get(NUMBERED_SECTIONS),
        figure_caption_below=given.get(FIGURE_CAPTION) == "below",
        decimal_comma=given.get(DECIMAL_MARK) == "comma",
        colour=given.get(COLOUR),
    )
