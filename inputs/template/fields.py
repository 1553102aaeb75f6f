"""The fields of a header or footer. Only those that count pages or give the date stay fields."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from metrics.errors import InputError
from metrics.template import CHAPTER_NUMBER, CHAPTER_TITLE

from ..check.word import Element, W
from .markup import remove, unwrap

# Others can fetch a file or an address, or point at text that is no longer there.
_HARMLESS = frozenset({"PAGE", "NUMPAGES", "SECTIONPAGES", "DATE", "TIME", "IF", "="})
_PERSONAL = frozenset({"AUTHOR", "LASTSAVEDBY", "USERNAME", "USERINITIALS", "USERADDRESS", "FILENAME", "TEMPLATE"})
_PERSONAL_PROPERTY = re.compile(r'\s*(?:DOCPROPERTY|INFO)\s+"?(?:author|lastsavedby|manager|filename)', re.IGNORECASE)
_KEYWORD = re.compile(r"\s*(=|[A-Za-z]*)")
# STYLEREF "Heading 1" \n
_STYLE_REFERENCE = re.compile(r'\s*STYLEREF\s+(?:"(?P<quoted>[^"]*)"|(?P<bare>\S+))(?P<switches>.*)', re.I | re.S)
_ASKS_FOR_NUMBER = re.compile(r"\\[nrsw]\b")
# Word's own limit on fields within fields.
_DEEPEST = 20
_LEVEL = re.compile(r"(?P<word>\D*)(?P<level>[1-9])")


@dataclass
class Field:
    """`marks` are the elements that make it a field, and `shown` the text that Word last gave it."""

    code: str = ""
    marks: list[Element] = field(default_factory=list)
    shown: list[Element] = field(default_factory=list)
    # The codes of the fields within its own.
    inner: list[str] = field(default_factory=list)
    is_showing: bool = False
    is_closed: bool = False

    @property
    def is_harmless(self) -> bool:
        return self.is_closed and all(_keyword(code) in _HARMLESS for code in (self.code, *self.inner))

    @property
    def numbers_pages(self) -> bool:
        return "PAGE" in map(_keyword, (self.code, *self.inner))


def fields_in(root: Element) -> Iterator[Field]:
    for simple in root.iter(f"{W}fldSimple"):
        yield Field(simple.get(f"{W}instr", ""), [simple], list(simple.iter(f"{W}t")), is_closed=True)
    opened: list[Field] = []
    for element in root.iter(f"{W}fldChar", f"{W}instrText", f"{W}t"):
        step = element.get(f"{W}fldCharType")
        if step == "begin":
            opened.append(Field())
        if len(opened) > _DEEPEST:
            raise InputError("template", "The template’s header or footer is damaged. Type it again in Word.")
        if element.tag == f"{W}t":
            for each in opened[-1:]:
                each.shown.append(element)
            continue
        if not opened:
            yield Field(marks=[element])
            continue
        current = opened[-1]
        current.marks.append(element)
        current.code += element.text or ""
        current.is_showing |= step == "separate"
        if step == "end":
            opened.pop().is_closed = True
            if opened and not opened[-1].is_showing:
                opened[-1].marks += current.marks + current.shown
                opened[-1].inner += [current.code, *current.inner]
            else:
                yield current
    yield from opened


def settle_fields(root: Element, is_style: Callable[[str], bool]) -> None:
    """Every other field becomes plain words. `is_style` says whether the template has a style of that name."""
    for each in list(fields_in(root)):
        if each.is_harmless:
            continue
        if (words := _replacement(each, is_style)) is not None:
            for place, text in enumerate(each.shown):
                text.text = None if place or not words else words
                text.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
        for mark in each.marks:
            (unwrap if mark.tag == f"{W}fldSimple" else remove)(mark)


def _replacement(found: Field, is_style: Callable[[str], bool]) -> str | None:
    """None where the words that it shows can stay."""
    if _keyword(found.code) in _PERSONAL or _PERSONAL_PROPERTY.match(found.code):
        return ""
    reference = _STYLE_REFERENCE.match(found.code)
    style = (reference["quoted"] or reference["bare"] or "").partition(",")[0] if reference else ""
    heading = _LEVEL.fullmatch(style)
    # A heading's name in another language is not among the stored names.
    if not reference or not heading or (is_style(style) and heading["word"].lower() != "heading "):
        return None
    if heading["level"] != "1":
        return ""
    if not _ASKS_FOR_NUMBER.search(reference["switches"]):
        return CHAPTER_TITLE
    shown = "".join(each.text or "" for each in found.shown)
    numbered, count = re.subn(r"\d+", CHAPTER_NUMBER, shown, count=1)
    return numbered if count else CHAPTER_NUMBER + shown.removeprefix(shown.rstrip())


def _keyword(code: str) -> str:
    return str(_KEYWORD.findall(code)[0]).upper()
