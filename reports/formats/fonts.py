"""Which installed fonts can show a text, and which font to install when none can."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from metrics.words import listed

_EAST_ASIAN = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "IDEOGRAPHIC", "FULLWIDTH", "HALFWIDTH", "BOPOMOFO")
_IN_GENERAL_FONTS = ("LATIN", "GREEK", "CYRILLIC", "COMBINING", "MODIFIER")


def font_for(character: str) -> str:
    """The Noto family that has this character."""
    script = unicodedata.name(character, "UNKNOWN").split()[0]
    if script.startswith(_EAST_ASIAN):
        return "Noto Sans CJK SC"
    if script.startswith("ARABIC"):
        return "Noto Naskh Arabic"
    if script in _IN_GENERAL_FONTS:
        return "Noto Serif"
    if unicodedata.category(character)[0] in "LMN" and script not in ("MATHEMATICAL", "SUPERSCRIPT", "SUBSCRIPT"):
        return f"Noto Sans {script.title()}"
    return "Noto Color Emoji" if ord(character) >= 0x1F000 else "DejaVu Sans"


def files_covering(text: str) -> list[str]:
    """Font files that between them show as much of the text as they can."""
    return list(dict.fromkeys(filter(None, map(_file_with, _unusual(text)))))


def missing_font_message(text: str) -> str:
    missing = [character for character in _unusual(text) if not _file_with(character)]
    if not missing:
        return ""
    codes = listed((f"U+{ord(character):04X}" for character in missing), 4)
    return f"The server has no font for {codes}. Install {listed(dict.fromkeys(map(font_for, missing)), 3)} there."


def _unusual(text: str) -> Iterable[str]:
    return sorted(
        c
        for c in set(text)
        if c > "\u017f" and unicodedata.category(c) not in ("Cf", "Zs") and not "\ufe00" <= c <= "\ufe0f"
    )


@lru_cache(maxsize=4096)
def _file_with(character: str) -> str | None:
    family = font_for(character).replace(" ", "").removesuffix("SC").lower()
    bundled, *installed = _font_files()
    likely = [path for path in installed if Path(path).name.lower().startswith(family)]
    return next((path for path in (bundled, *likely, *installed) if ord(character) in _characters(path)), None)


@cache
def _font_files() -> list[str]:
    from matplotlib import font_manager

    def plain_first(path: str) -> tuple[bool, str]:
        return any(style in path.lower() for style in ("bold", "italic", "oblique", "light", "thin", "black")), path

    return [str(font_manager.findfont("DejaVu Sans")), *sorted(font_manager.findSystemFonts(), key=plain_first)]


@lru_cache(maxsize=32)
def _characters(path: str) -> frozenset[int]:
    from matplotlib.ft2font import FT2Font

    try:
        font = FT2Font(path)
        return frozenset(font.get_charmap() if font.scalable else ())
    except (OSError, RuntimeError):
        return frozenset()
