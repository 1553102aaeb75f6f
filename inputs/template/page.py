"""Which of a template's sections a chapter belongs in, and that section's page."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import NamedTuple

from lxml import etree

from metrics.errors import InputError

from ..check.word import Element, W
from .markup import SHORTEST_PROSE, find, is_on, number, value, words_of

REFERENCES = (f"{W}headerReference", f"{W}footerReference")
# Columns, a cover's centring and a printer's settings are not among them.
_TAKEN = ("pgSz", "pgMar", "pgBorders", "lnNumType", "pgNumType", "titlePg", "docGrid")
_SIDES = ("top", "right", "bottom", "left")
# What Word assumes, in twentieths of a point.
_UNLESS_SAID = {
    "pgSz": {"w": 12240, "h": 15840},
    "pgMar": dict.fromkeys(_SIDES, 1440) | {"header": 720, "footer": 720, "gutter": 0},
}
# In points: what a table or an equation needs, and Word's own largest page.
_LEAST_TEXT = (252, 360)
_LONGEST_SIDE = 22 * 72


class Section(NamedTuple):
    """`references` name its headers and footers, also those that it inherits. `paragraphs` are outside tables."""

    properties: Element
    references: dict[tuple[str, str], Element]
    paragraphs: list[Element]

    @property
    def prose(self) -> int:
        return sum(length for each in self.paragraphs if (length := len(words_of(each))) >= SHORTEST_PROSE)


def chapters_section(body: Element, heading_styles: Collection[str]) -> Section:
    """Not the cover, the front matter or a page that is turned for a wide table."""
    sections = list(_sections(body))
    all_prose = sum(each.prose for each in sections)

    def likelihood(section: Section) -> tuple[bool, bool, int, int]:
        is_roman = "roman" in value(section.properties, "pgNumType", "fmt").lower()
        is_upright = value(section.properties, "pgSz", "orient") != "landscape"
        headings = sum(value(each, "pPr/pStyle") in heading_styles for each in section.paragraphs)
        is_front_matter = is_roman and (headings > 0 or 2 * section.prose <= all_prose)
        return is_upright, not is_front_matter, headings, section.prose

    return max(reversed(sections), key=likelihood)


def _sections(body: Element) -> Iterator[Section]:
    references: dict[tuple[str, str], Element] = {}
    paragraphs: list[Element] = []

    def ended_by(properties: Element) -> Section:
        if properties is not None:
            references.update(
                {(each.tag, each.get(f"{W}type", "default")): each for each in properties.iter(*REFERENCES)}
            )
        return Section(properties, dict(references), paragraphs)

    for paragraph in body.iter(f"{W}p"):
        if next(paragraph.iterancestors(f"{W}tbl", f"{W}p"), None) is None:
            paragraphs.append(paragraph)
            if (properties := find(paragraph, "pPr/sectPr")) is not None:
                yield ended_by(properties)
                paragraphs = []
    yield ended_by(find(body, "sectPr"))


def shown_references(section: Section, settings: Element) -> list[Element]:
    """Word keeps a header for first or even pages even when it shows none."""
    is_shown = {
        "default": True,
        "first": is_on(section.properties, "titlePg"),
        "even": is_on(settings, "evenAndOddHeaders"),
    }
    return [reference for (_, kind), reference in section.references.items() if is_shown.get(kind)]


def page_properties(section: Section) -> list[Element]:
    """In the order that Word wants, with every length of the page spelled out."""
    taken = []
    for name in _TAKEN:
        element = find(section.properties, name)
        if name in _UNLESS_SAID:
            element = etree.Element(W + name) if element is None else element
            for attribute, default in _UNLESS_SAID[name].items():
                element.set(W + attribute, str(round(number(element.get(W + attribute, ""), default))))
        if element is not None:
            taken.append(element)
    return taken


def measure_page(
    properties: Element, settings: Element, subject: str
) -> tuple[tuple[float, float], tuple[float, float, float, float]]:
    """Its size and its margins, in points."""
    width, height = (number(value(properties, "pgSz", side)) / 20 for side in ("w", "h"))
    # A margin is negative where the header may not push the text down.
    top, right, bottom, left, gutter = (
        abs(number(value(properties, "pgMar", side))) / 20 for side in (*_SIDES, "gutter")
    )
    if is_on(settings, "gutterAtTop"):
        top += gutter
    else:
        left += gutter
    if width - left - right < _LEAST_TEXT[0] or height - top - bottom < _LEAST_TEXT[1]:
        raise InputError(
            "template",
            f"{subject} leaves less than 3.5 by 5 in (8.9 by 12.7 cm) for the text, which is too little for a table. "
            "Choose the template of the chapters, or make its margins narrower.",
        )
    if max(width, height) > _LONGEST_SIDE:
        raise InputError(
            "template", f"{subject} has a page of over 22 in (56 cm). Choose the template of the chapters."
        )
    return (width, height), (top, right, bottom, left)
