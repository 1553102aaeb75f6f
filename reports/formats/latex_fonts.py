"""The fonts of a LaTeX project: the department's, and one for each foreign script."""

from __future__ import annotations

import re
from itertools import groupby

from metrics.words import RIGHT_TO_LEFT

from .fonts import font_for
from .typefaces import typeface

# TeX's own likeness of a font: its family for pdfLaTeX, and its files for the other engines.
_ARIAL = ("phv", "texgyreheros")
_TIMES = ("ptm", "texgyretermes")
_LIKENESSES = {
    **dict.fromkeys(("times new roman", "times", "liberation serif"), _TIMES),
    **dict.fromkeys(("arial", "helvetica", "liberation sans"), _ARIAL),
    **dict.fromkeys(("arial narrow", "liberation sans narrow"), ("qhvc", "texgyreheroscn")),
    **dict.fromkeys(("courier new", "courier", "liberation mono"), ("pcr", "texgyrecursor")),
    **dict.fromkeys(("book antiqua", "palatino", "palatino linotype"), ("ppl", "texgyrepagella")),
    "computer modern": ("lmr", "lmroman10"),
    "century gothic": ("pag", "texgyreadventor"),
    "bookman old style": ("pbk", "texgyrebonum"),
    "century schoolbook": ("pnc", "texgyreschola"),
}
_FOREIGN_SCRIPTS = r"""\TeXXeTstate=1
\XeTeXlinebreaklocale "zh"
"""


def comes_with_tex(font: str) -> bool:
    return font.lower() in _LIKENESSES


def main_font(font: str) -> str:
    """For any engine, since a thesis template may dictate it. Times or Arial stands in for a missing font."""
    stand_in = _ARIAL if typeface(font).generic == "sans-serif" else _TIMES
    family, files = _LIKENESSES.get(font.lower(), stand_in)
    choice = (
        rf"\setmainfont{{{files}}}[Extension=.otf,UprightFont=*-regular,"
        "\n  BoldFont=*-bold,ItalicFont=*-italic,BoldItalicFont=*-bolditalic]"
    )
    if not comes_with_tex(font):
        name = re.sub(r"[^A-Za-z0-9 .-]", "", font)
        warning = rf"\PackageWarning{{chapter}}{{The font {name} is not installed, so a similar one is used}}"
        choice += "\n" + rf"\IfFontExistsTF{{{name}}}{{\setmainfont{{{name}}}}}{{{warning}}}"
    # T1 fonts lose their dashes and quotation marks under XeLaTeX.
    return rf"""\usepackage{{iftex,mathptmx}}
\ifPDFTeX
\usepackage[T1]{{fontenc}}
\renewcommand{{\rmdefault}}{{{family}}}
\else
\usepackage[no-math]{{fontspec}}
{choice}
\fi"""


class ForeignFonts:
    """Gives each foreign script its font, and remembers which were needed."""

    def __init__(self) -> None:
        self.commands: dict[str, str] = {}

    def __call__(self, text: str) -> str:
        latex = ""
        for family, characters in groupby(self._families(text), key=lambda pair: pair[1]):
            command = self.commands.setdefault(family, "\\font" + "".join(filter(str.isalpha, family)))
            latex += f"{{{command} {''.join(character for character, _ in characters)}}}"
        return rf"\leavevmode\beginR{latex}\endR{{}}" if RIGHT_TO_LEFT.search(text) else latex

    @staticmethod
    def _families(text: str) -> list[tuple[str, str]]:
        pairs: list[tuple[str, str]] = []
        for character in text:
            pairs.append(
                (character, pairs[-1][1] if pairs and character in " \u200c\u200d\ufe0f" else font_for(character))
            )
        return pairs

    def declarations(self) -> list[str]:
        families = [
            rf"\IfFontExistsTF{{{family}}}{{\newfontfamily{command}{{{family}}}{_script_option(family)}}}"
            rf"{{\PackageError{{chapter}}{{The font {family} is missing. Install it, or name another here}}{{}}}}"
            for family, command in self.commands.items()
        ]
        return [_FOREIGN_SCRIPTS, *families] if families else []


def _script_option(family: str) -> str:
    script = family.split()[-1]
    shaped = ("Arabic", "Hebrew", "Thai", "Devanagari", "Bengali", "Tamil", "Telugu", "Khmer", "Myanmar", "Sinhala")
    return f"[Script={script}]" if script in shaped else ""
