"""Mathematics as Office Math (OMML), which Word edits natively."""

from __future__ import annotations

from html import escape

from metrics.expression import Symbol
from metrics.notation import StringNotation

_FONT = '<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr>'


def _run(text: str, properties: str = "") -> str:
    style = f"<m:rPr>{properties}</m:rPr>" if properties else ""
    return f'<m:r>{style}{_FONT}<m:t xml:space="preserve">{escape(text)}</m:t></m:r>'


class OfficeMath(StringNotation):
    stacked = True

    def text(self, text: str) -> str:
        # Normal text, or the thousands comma would be spaced like punctuation.
        return _run(text, "<m:nor/>")

    def symbol(self, symbol: Symbol) -> str:
        base = _run(symbol.base) if symbol.italic else self.text(symbol.base)
        return f"<m:sSub><m:e>{base}</m:e><m:sub>{self.text(symbol.sub)}</m:sub></m:sSub>" if symbol.sub else base

    def operator(self, sign: str) -> str:
        return _run(sign)

    def fenced(self, inner: str, opening: str = "(", closing: str = ")", tall: bool = False) -> str:
        return f'<m:d><m:dPr><m:begChr m:val="{opening}"/><m:endChr m:val="{closing}"/></m:dPr><m:e>{inner}</m:e></m:d>'

    def fraction(self, above: str, below: str) -> str:
        # LibreOffice pushes a part to the left when it opens with normal text.
        start = _run("\u200b")
        return f"<m:f><m:num>{start}{above}</m:num><m:den>{start}{below}</m:den></m:f>"

    def root(self, inner: str) -> str:
        return f'<m:rad><m:radPr><m:degHide m:val="1"/></m:radPr><m:deg/><m:e>{inner}</m:e></m:rad>'

    def power(self, base: str, exponent: str) -> str:
        return f"<m:sSup><m:e>{base}</m:e><m:sup>{exponent}</m:sup></m:sSup>"


OFFICE_MATH = OfficeMath()
