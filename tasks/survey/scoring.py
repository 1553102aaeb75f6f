"""The settings that say how a survey's answers are scored and interpreted."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

from inputs.text import checked_name, clean
from metrics.errors import InputError
from metrics.survey.analysis import Scoring
from metrics.survey.data import Scale, Survey
from metrics.words import counted, quoted

from ..core import options, settings
from ..core.options import Option, Typed
from ..core.parameters import Parameters
from .options import INSTRUMENT, REVERSE

MOST_BANDS = 20
_NUMBER = r"[-−]?(?:\d{1,3}(?:[.,]\d{1,6})?|[.,]\d{1,6})(?: ?%)?"
_BAND = re.compile(rf"(?:from |≥ ?|>= ?)?({_NUMBER})(?: ?(?:[-–—]|to) ?({_NUMBER}))?(?![.,]?\d)[\s:=–—-]*(\w.*)")
_PLACES = re.compile(r"(\d{1,4})(?:[-–](\d{1,4}))?")


def _bands(typed: Typed) -> dict[Fraction, str]:
    def value(text: str) -> Fraction:
        return Fraction(text.rstrip(" %").replace(",", ".").replace("−", "-")) / (100 if "%" in text else 1)

    bands: dict[Fraction, str] = {}
    for item in options.items(typed.values)[:MOST_BANDS]:
        found = _BAND.fullmatch(clean(item))
        if not found or not re.search(r"[^\W\d]", found[3]):
            raise InputError(
                "scale",
                f"The range {quoted(clean(item))} cannot be read. Write its lowest mean and its words, "
                "as in “4.5 Excellent; 3.5 Very good” or “4.51–5.00 Excellent”.",
            )
        lowest = min(value(each) for each in found.group(1, 2) if each)
        if lowest in bands:
            raise InputError("scale", f"Two ranges start at {float(lowest):g}. Give each its own lowest mean.")
        bands[lowest] = checked_name(found[3], "scale", "A rating")
    return bands


DECIMALS = options.choice("decimals", "Decimals", "results", {digits: digits for digits in "23456"})
BANDS = options.choice(
    "bands",
    "Ranges",
    "results",
    {
        "equal": "Equal, top from 4.21",
        "equal_from": "Equal, top from 4.20",
        "half_from": "Halves, top from 4.50",
        "half": "Halves, top from 4.51",
    },
)
SCALE = replace(settings.SCALE, label="Your own ranges", parse=_bands, hint="As in 4.5 Excellent; 3.5 Good; 1 Poor.")
SCALE_SOURCE = replace(settings.SCALE_SOURCE, label="Source of the ranges")
LOW_IS_GOOD = options.switch("low_is_good", "The lowest point is the best", "data")
FREQUENCIES = options.choice(
    "frequencies", "Frequencies in the tables", "chapter", {"": "As the depth suggests", "show": "Show", "hide": "Hide"}
)
SCORING_OPTIONS: tuple[Option[Any], ...] = (
    INSTRUMENT,
    REVERSE,
    LOW_IS_GOOD,
    DECIMALS,
    BANDS,
    SCALE,
    SCALE_SOURCE,
    FREQUENCIES,
)


def read_scoring(survey: Survey, given: Parameters) -> Scoring:
    is_usable = not is_for_shares(given, survey.scale) and not any(scale_problems(given, survey.scale))
    return Scoring(
        is_sus=given.get(INSTRUMENT) == "sus",
        reversed=frozenset(_reversed_places(given, len(survey.items))),
        low_is_good=given.get(LOW_IS_GOOD),
        rule=given.get(BANDS),
        own_bands=given.get(SCALE) if is_usable else {},
        source=given.get(SCALE_SOURCE) if is_usable else "",
        shows_frequencies={"show": True, "hide": False}.get(given.get(FREQUENCIES)),
    )


def is_for_shares(given: Parameters, scale: Scale) -> bool:
    """Whether the typed ranges are those for accuracy and its like, which a whole chapter may have set."""
    lows = given.get(SCALE)
    return bool(lows) and min(lows) >= 0 and max(lows) <= 1 < scale.highest and (scale.lowest == 1 or max(lows) < 1)


def scale_problems(given: Parameters, scale: Scale) -> Iterator[InputError]:
    if (top := max(given.get(SCALE), default=scale.lowest)) > scale.highest:
        yield InputError(
            SCALE.name,
            f"A range starts at {float(top):g}, but no mean can be above {scale.highest}. "
            "Correct the ranges, or the points on the scale.",
        )


def _reversed_places(given: Parameters, count: int) -> Iterator[int]:
    typed = re.sub(r"\s*([-–])\s*", r"\1", " ".join(given.get(REVERSE)))
    for entry in typed.replace(",", " ").split():
        found = _PLACES.fullmatch(entry)
        first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not 1 <= first <= last <= count:
            raise InputError(
                REVERSE.name,
                f"{quoted(clean(entry))} cannot be reversed: the survey has {counted(count, 'item')}. "
                f"Give item numbers from 1 to {count}, separated by commas.",
            )
        yield from range(first - 1, last)
