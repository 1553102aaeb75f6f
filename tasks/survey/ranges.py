"""A department's ranges of means, as its manual prints them."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from inputs.text import checked_name, clean
from metrics.errors import InputError
from metrics.survey.bands import STEP
from metrics.words import quoted

from ..core.options import Typed

MOST_BANDS = 20
# Below any scale, for "1.50 and below".
BOTTOM = Fraction(-100)
_WIDEST_GAP = Fraction(1, 10)
_LONGEST_TEXT, _MOST_WORDS = 5000, 6
_NUMBER = r"(?:(?<![\w.)\]])[-−])?(?:\d{1,3}(?:[.,]\d{1,6})?|\.\d{1,6})(?![.,]?\d)(?: ?%)?"
_DASH = r" *(?:[-–—−~]|to) *"
_SPAN = re.compile(
    # "4.51–5.00", unless it is the "5 - 4.51" of "5 - 4.51-5.00"
    rf"(?P<one>{_NUMBER}){_DASH}(?P<other>{_NUMBER})(?!{_DASH}\d)"
    # "1.50 and below", "below 1.50"
    rf"|(?P<up_to>{_NUMBER}) *(?:and|or|&) *(?:below|lower|less|under)\b"
    rf"|(?:\b(?:below|under|less than|up to)|<=?|≤) *(?P<below>{_NUMBER})(?!{_DASH}\d)"
    # "above 4.50"
    rf"|(?:\b(?:above|over|more than)|>(?!=)) *(?P<above>{_NUMBER})"
    # "4.51 and above", "from 4.51", "4.51"
    rf"|(?:(?:\bfrom|≥|>=) *(?!{_NUMBER}{_DASH}\d))?(?P<start>{_NUMBER})"
    r"(?: *(?:and|or|&) *(?:above|higher|up|more)\b)?",
    re.IGNORECASE,
)
_LETTER = re.compile(r"[^\W\d]")
_EXAMPLE = "Write each range with its words, as in “4.51–5.00 Excellent” or “4.5 Excellent; 3.5 Very good”."


class Ranges(NamedTuple):
    """The words by the lowest mean that gets them. `top` is where the highest range ends, if that was given."""

    words: Mapping[Fraction, str]
    top: Fraction | None = None


def read_ranges(typed: Typed) -> Ranges:
    text = "\n".join(typed.values)[:_LONGEST_TEXT].replace("\u00a0", " ")
    text = _without_points(text)
    spans = list(_SPAN.finditer(text))
    if not spans or len(spans) > MOST_BANDS:
        raise InputError("scale", f"The ranges {quoted(clean(text))} cannot be read. {_EXAMPLE}")
    rows = sorted(zip(map(_limits, spans), _words(text, spans), strict=True), key=lambda row: row[0][0])
    for ((low, high), lower), ((start, _), upper) in pairwise(rows):
        if low == start:
            raise InputError("scale", f"Two ranges start at {float(low):g}. Give each its own lowest mean.")
        if high is not None and not 0 <= start - high <= _WIDEST_GAP:
            fault = "overlap" if high > start else "leave a gap"
            raise InputError(
                "scale",
                f"The ranges {fault}: {quoted(lower)} ends at {float(high):g}, and {quoted(upper)} starts at "
                f"{float(start):g}. Correct one of them.",
            )
    return Ranges({low: word for (low, _), word in rows}, rows[-1][0][1])


def _without_points(text: str) -> str:
    """The 5 of "5 4.51–5.00 Excellent" is a point of the scale, and no limit."""

    def blanked(found: re.Match[str]) -> str:
        if not found[0].isdecimal():
            return found[0]
        before, after = re.split(r"[;\n]", text[: found.start()])[-1], re.split(r"[;\n]", text[found.end() :])[0]
        has_range = any(each["one"] or each["up_to"] or each["below"] for each in _SPAN.finditer(f"{before} {after}"))
        is_before_number = re.match(r"[^\w;,]*\d", text[found.end() :])
        return "" if has_range or is_before_number else found[0]

    return _SPAN.sub(blanked, text)


def _value(text: str) -> Fraction:
    return Fraction(text.rstrip(" %").replace(",", ".").replace("−", "-")) / (100 if "%" in text else 1)


def _limits(span: re.Match[str]) -> tuple[Fraction, Fraction | None]:
    if span["one"]:
        low, high = sorted(map(_value, span.group("one", "other")))
        return low, high
    if highest := span["up_to"] or span["below"]:
        return BOTTOM, _value(highest)
    return _value(span["above"]) + STEP if span["above"] else _value(span["start"]), None


def _words(text: str, spans: Sequence[re.Match[str]]) -> list[str]:
    """Each range's words stand after it, unless the first line begins with them."""
    starts, ends = [each.start() for each in spans], [each.end() for each in spans]
    gaps = [text[start:end] for start, end in zip([0, *ends], [*starts, len(text)], strict=True)]
    opens_with_words = bool(_LETTER.search(gaps[0].rpartition("\n")[2]))
    are_before = not _LETTER.search(gaps[-1]) or (opens_with_words and "\n" in text.strip())
    found = []
    for span, gap in zip(spans, gaps[:-1] if are_before else gaps[1:], strict=True):
        lines = list(filter(_LETTER.search, re.split(r"[;\n]", gap))) or [""]
        cell = next(filter(_LETTER.search, re.split(r"\t|\|| {2}| [-–—] |: ", lines[-1 if are_before else 0])), "")
        words = clean(cell).lstrip(" ()[]:=,.–—-•*").rstrip(" ([:=,.–—-•*")
        words = words if "(" in words else words.rstrip(")]")
        if not words or len(words.split()) > _MOST_WORDS:
            raise InputError("scale", f"The words for the range {quoted(clean(span[0]))} cannot be read. {_EXAMPLE}")
        found.append(checked_name(words, "scale", "A rating"))
    return found
