"""A Markdown or plain-text draft, with tables in pipes, in HTML or as they are pasted from a word processor."""

from __future__ import annotations

import base64
import binascii
import re
from collections.abc import Iterator, Sequence
from functools import partial

from markdown_it import MarkdownIt
from markdown_it.token import Token

from metrics.errors import TooMuchError
from metrics.limits import MEGABYTE, TEXT_BYTES

from ..blocks.grid import has_figures
from ..blocks.splitter import grids_in
from .latex_text import parse, text_of
from .manuscript import Manuscript, Part, Passage, Picture, Role, Table, check_size, table_of
from .text import tidy

_EMBEDDED = re.compile(r"data:image/[\w+.-]+;base64,([A-Za-z0-9+/=]+)")
_DISPLAYED = re.compile(r"\$\$([^$]{1,20000})\$\$")
_IN_LINE = re.compile(r"(?<![\\\w])\$(?=\S)([^$\n]{1,500})(?<=\S)\$(?!\d)")
# These stand in for what the parser should not see, by its place in a list.
_PICTURE = re.compile(r"embedded-(\d{1,6})")
_MATH = re.compile("\ue000(\\d{1,6})\ue001")
_RULE = re.compile(r"(?m)^[ |:]*-[-|: ]*\|[-|: ]*$")
_SIGN_OF_CELLS = re.compile(r"\S {2,}[-.\d]|[,;|│┃\t] *\"?[-.\d]|<t[dh]")
_TAG = re.compile(r"</?[a-z][^<>]*>")


def read_markdown(text: str) -> Manuscript:
    return Manuscript(list(_Reader(text).parts()), "markdown")


class _Reader:
    def __init__(self, text: str) -> None:
        self._pictures: list[str] = []
        self._math: list[str] = []
        self._pasted_until = 0
        text = _EMBEDDED.sub(self._set_picture_aside, text.replace("\r\n", "\n").replace("\ue000", ""))
        if len(text) > TEXT_BYTES:
            raise TooMuchError("file", f"The text is over {TEXT_BYTES // MEGABYTE} MB. Check a chapter at a time.")
        check_size(len(_RULE.findall(text)), text.count("\n") // 2 + text.count("|"))
        self._text = _IN_LINE.sub(self._set_math_aside, _DISPLAYED.sub(self._set_math_aside, text))
        self._lines = self._text.split("\n")

    def _set_picture_aside(self, found: re.Match[str]) -> str:
        self._pictures.append(found[1])
        return f"embedded-{len(self._pictures) - 1}"

    def _set_math_aside(self, found: re.Match[str]) -> str:
        self._math.append(text_of(parse(found[1]), in_math=True))
        return f"\ue000{len(self._math) - 1}\ue001" + "\n" * found[0].count("\n")

    def parts(self) -> Iterator[Part]:
        tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(self._text)
        rows: list[list[Passage]] | None = None
        for before, token in zip([Token("", "", 0), *tokens], tokens, strict=False):
            first, last = token.map or (0, 0)
            if token.type == "table_open":
                rows = []
            elif rows is not None:
                if token.type == "tr_open":
                    rows.append([])
                elif token.type == "inline":
                    rows[-1].append(self._passage(_inline(token), "cell", first))
                elif token.type == "table_close":
                    yield table_of(rows)
                    rows = None
            elif token.type == "inline":
                yield from self._paragraph(token, "heading" if before.type == "heading_open" else "body")
            elif token.type == "html_block":
                yield from self._pasted(first, last)
            elif token.type in ("fence", "code_block") and token.info.strip() in ("", "text", "txt", "csv", "tsv"):
                inside = (first + 1, last - 1) if token.type == "fence" else (first, last)
                yield from (part for part in self._pasted(*inside) if isinstance(part, Table))

    def _passage(self, text: str, role: Role, line: int) -> Passage:
        if _MATH.fullmatch(text.strip()) and role == "body":
            role = "equation"
        return Passage(tidy(_MATH.sub(lambda found: self._math[int(found[1])], text)), role, line + 1)

    def _paragraph(self, token: Token, role: Role) -> Iterator[Part]:
        first, last = token.map or (0, 0)
        if first < self._pasted_until:
            return
        last = self._past_blank_rows(last) if last - first > 1 else last
        pasted = list(self._pasted(first, last)) if last - first > 1 else []
        if any(isinstance(part, Table) for part in pasted):
            self._pasted_until = last
            yield from pasted
            return
        for child in token.children or ():
            if child.type == "image":
                found = _PICTURE.fullmatch(str(child.attrs.get("src")))
                is_held = found and int(found[1]) < len(self._pictures)
                yield Picture(partial(_decoded, self._pictures[int(found[1])]) if found and is_held else bytes)
        if (passage := self._passage(_inline(token), role, first)).text:
            yield passage

    def _past_blank_rows(self, last: int) -> int:
        """A pasted table goes on after an empty line, if the line after that has as many cells and some numbers."""
        lines = self._lines
        while last + 1 < len(lines) and _SIGN_OF_CELLS.search(lines[last + 1]):
            marks = [[line.count(mark) for mark in "\t,;"] for line in (lines[last - 1], lines[last + 1])]
            if (
                lines[last].strip()
                or marks[0] != marks[1]
                or not any(marks[0])
                or not _SIGN_OF_CELLS.search(lines[last - 1])
            ):
                break
            last = next((place for place in range(last + 1, len(lines)) if not lines[place].strip()), len(lines))
        return last

    def _pasted(self, first: int, last: int) -> Iterator[Part]:
        """Lines that may hold tables in HTML, tabs, commas or aligned columns, between lines of prose."""
        lines = self._lines[first:last]
        grids = grids_in("\n".join(lines)) if any(map(_SIGN_OF_CELLS.search, lines)) else []
        tables = {grid.span.start: grid for grid in grids if any(map(has_figures, grid.rows))}
        taken = {place for grid in tables.values() for place in grid.span}
        for place, line in enumerate(lines):
            if grid := tables.get(place):
                if grid.title:
                    yield self._passage(grid.title, "body", first + place)
                places = (first + each - 1 for each in (*grid.lines, *[place + 1] * len(grid.rows)))
                yield table_of([self._cells(row, at) for row, at in zip(grid.rows, places, strict=False)])
            elif place not in taken and (passage := self._passage(_TAG.sub("", line), "body", first + place)).text:
                yield passage

    def _cells(self, row: Sequence[str], line: int) -> list[Passage]:
        return [self._passage(cell, "cell", line) for cell in row]


def _inline(token: Token) -> str:
    """Without what is struck through."""
    pieces, is_struck = [], False
    for child in token.children or ():
        if child.type in ("s_open", "s_close"):
            is_struck = child.type == "s_open"
        elif child.type in ("text", "code_inline") and not is_struck:
            pieces.append(child.content)
        elif child.type in ("softbreak", "hardbreak") or child.content.startswith("<br"):
            pieces.append(" ")
        elif child.content == "<sup>":
            pieces.append("^")
    return "".join(pieces)


def _decoded(text: str) -> bytes:
    try:
        return base64.b64decode(text)
    except binascii.Error:
        return b""
