"""Small steps on Word's XML."""

from __future__ import annotations

import re

from ..check.word import Element, W

R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
# A paragraph with fewer letters is a title, a name or a line of a cover.
SHORTEST_PROSE = 60
_TWIPS_PER = {"": 1, "pt": 20, "pc": 240, "pi": 240, "in": 1440, "cm": 1440 / 2.54, "mm": 144 / 2.54}
# 1440, or 2.5cm
_MEASURE = re.compile(rf"(-?\d{{1,9}}(?:\.\d{{1,20}})?)({'|'.join(_TWIPS_PER)})", re.ASCII)


def find(element: Element, path: str) -> Element:
    """`path` is as in "pPr/spacing". None where any step is missing."""
    return None if element is None else element.find("/".join(W + step for step in path.split("/")))


def value(element: Element, path: str, attribute: str = "val") -> str:
    found = find(element, path)
    return "" if found is None else str(found.get(W + attribute, ""))


def is_on(element: Element, path: str) -> bool:
    return find(element, path) is not None and value(element, path) not in ("0", "false", "off")


def number(text: str, default: float = 0) -> float:
    """A length comes out in twentieths of a point."""
    found = _MEASURE.fullmatch(text)
    return float(found[1]) * _TWIPS_PER[found[2]] if found else default


def words_of(element: Element) -> str:
    return "".join(each.text or "" for each in element.iter(f"{W}t"))


def remove(*elements: Element) -> None:
    for element in elements:
        if element is not None and element.getparent() is not None:
            element.getparent().remove(element)


def unwrap(element: Element) -> None:
    for child in list(element):
        element.addprevious(child)
    remove(element)
