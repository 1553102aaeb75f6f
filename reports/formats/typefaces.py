"""The fonts that a department may ask for, and what stands in for each where it is not installed."""

from __future__ import annotations

import re
import subprocess
from functools import cache
from typing import NamedTuple


class Typeface(NamedTuple):
    """`width` is that of ordinary text, as a multiple of its width in Times, and errs on the wide side."""

    stand_ins: tuple[str, ...]
    generic: str
    width: float


_TIMES = ("Liberation Serif", "Times")
_ARIAL = ("Liberation Sans", "Helvetica")
_PALATINO = Typeface(("TeX Gyre Pagella", "P052", *_TIMES), "serif", 1.1)
USUAL = {
    "Times New Roman": Typeface(_TIMES, "serif", 1.0),
    "Arial": Typeface(_ARIAL, "sans-serif", 1.12),
    "Arial Narrow": Typeface(("Liberation Sans Narrow", "Nimbus Sans Narrow", *_ARIAL), "sans-serif", 1.0),
    "Aptos": Typeface(_ARIAL, "sans-serif", 1.12),
    "Book Antiqua": _PALATINO,
    "Bookman Old Style": Typeface(("TeX Gyre Bonum", "URW Bookman", *_TIMES), "serif", 1.25),
    "Calibri": Typeface(("Carlito", *_ARIAL), "sans-serif", 1.12),
    "Cambria": Typeface(("Caladea", *_TIMES), "serif", 1.11),
    "Century Gothic": Typeface(("TeX Gyre Adventor", "URW Gothic", *_ARIAL), "sans-serif", 1.22),
    "Century Schoolbook": Typeface(("TeX Gyre Schola", "C059", *_TIMES), "serif", 1.16),
    "Computer Modern": Typeface(("Latin Modern Roman", *_TIMES), "serif", 1.1),
    "Courier New": Typeface(("Liberation Mono", "Courier"), "monospace", 1.42),
    "Garamond": Typeface(("EB Garamond", *_TIMES), "serif", 1.0),
    "Georgia": Typeface(("Gelasio", *_TIMES), "serif", 1.18),
    "Helvetica": Typeface(("Arial", "Liberation Sans"), "sans-serif", 1.12),
    "Lucida Sans Unicode": Typeface(("DejaVu Sans",), "sans-serif", 1.28),
    "Palatino Linotype": _PALATINO,
    "Tahoma": Typeface(_ARIAL, "sans-serif", 1.12),
    "Verdana": Typeface(("DejaVu Sans",), "sans-serif", 1.28),
}
_UNMEASURED = Typeface(_TIMES, "serif", 1.28)
# Such a name needs no escaping in CSS, XML or LaTeX.
_INERT_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9 .-]*")


def typeface(font: str) -> Typeface:
    return USUAL.get(font, _UNMEASURED)


def available_font(name: str) -> str | None:
    """The font's own spelling of its name, if it is a usual one or is installed."""
    usual = {each.casefold(): each for each in USUAL}
    return usual.get(name.casefold()) or _installed().get(name.casefold())


def is_plain_name(font: str) -> bool:
    return bool(_INERT_NAME.fullmatch(font))


def css_families(font: str) -> str:
    face = typeface(font)
    names = filter(_INERT_NAME.fullmatch, (font, *face.stand_ins))
    return ",".join([*(f"'{name}'" for name in names), face.generic])


@cache
def _installed() -> dict[str, str]:
    """Asks Fontconfig, where the PDF's fonts come from."""
    try:
        listing = subprocess.run(["fc-list", "--format", "%{family}\n"], capture_output=True, check=False).stdout
    except OSError:
        return {}
    names = re.split(r"[,\n]", listing.decode(errors="replace"))
    return {name.casefold(): name for name in filter(_INERT_NAME.fullmatch, names)}
