"""The settings that say how a survey's answers are scored and interpreted."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from inputs.text import clean
from metrics.errors import InputError
from metrics.survey.analysis import Scoring
from metrics.survey.data import Scale, Survey
from metrics.survey.usability import SUS_POINTS
from metrics.vocabulary.sus import EVEN_PLACES, ITEMS, find_sus
from metrics.words import counted, quoted

from ..core import options, settings
from ..core.options import Option
from ..core.parameters import Parameters
from .options import INSTRUMENT, REVERSE
from .ranges import BOTTOM, Ranges, read_ranges

_PLACES = re.compile(r"(\d{1,4})(?:[-–](\d{1,4}))?")
OWN = "own"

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
        OWN: "My department’s table",
    },
)
SCALE = Option(
    settings.SCALE.name,
    "Your own ranges",
    "own",
    "text",
    read_ranges,
    Ranges({}),
    hint="As in 4.51–5.00 Excellent; 3.51–4.50 Good.",
)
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
    is_sus, negative = _instrument(survey, given)
    return Scoring(
        is_sus=is_sus,
        reversed=negative,
        low_is_good=given.get(LOW_IS_GOOD),
        rule=BANDS.default if given.get(BANDS) == OWN else given.get(BANDS),
        own_bands=given.get(SCALE).words if is_usable else {},
        source=given.get(SCALE_SOURCE) if is_usable else "",
        shows_frequencies={"show": True, "hide": False}.get(given.get(FREQUENCIES)),
    )


def _instrument(survey: Survey, given: Parameters) -> tuple[bool, frozenset[int]]:
    """Whether it is a SUS, and the places to reverse. The student's word goes first, and then the wording."""
    instrument, count = given.get(INSTRUMENT), len(survey.items)
    chosen = reversed_places(given, count)
    found = find_sus([item.wording for item in survey.items])
    by_wording = frozenset(found.places[number] for number in found.negative) if found else frozenset()
    if instrument == "sus_positive":
        return True, frozenset()
    if instrument == "sus" or (survey.is_called_sus and not instrument):
        return True, by_wording if found else EVEN_PLACES
    if found and not instrument and count == ITEMS and survey.scale.points == SUS_POINTS:
        return True, by_wording
    return False, chosen if given.get(REVERSE) else by_wording


def is_for_shares(given: Parameters, scale: Scale) -> bool:
    """Whether the typed ranges are those for accuracy and its like, which a whole chapter may have set."""
    lows = set(given.get(SCALE).words) - {BOTTOM}
    return bool(lows) and min(lows) >= 0 and max(lows) <= 1 < scale.highest and (scale.lowest == 1 or max(lows) < 1)


def scale_problems(given: Parameters, scale: Scale) -> Iterator[InputError]:
    words, top = given.get(SCALE)
    if not words or is_for_shares(given, scale):
        return
    remedy = "Correct the ranges, or the points on the scale."
    if (start := max(words)) > scale.highest:
        yield InputError(
            SCALE.name, f"A range starts at {float(start):g}, but no mean can be above {scale.highest}. {remedy}"
        )
    elif top is not None and round(top) != scale.highest:
        yield InputError(
            SCALE.name, f"The ranges end at {float(top):g}, but the scale ends at {scale.highest}. {remedy}"
        )
    elif set(words) == set(scale.points):
        yield InputError(
            SCALE.name,
            "These are the points of the scale, and no ranges. Give the means that get each word, as in 4.51–5.00.",
        )


def reversed_places(given: Parameters, count: int) -> frozenset[int]:
    typed = re.sub(r"\s*([-–])\s*", r"\1", " ".join(given.get(REVERSE)))
    places: set[int] = set()
    for entry in [] if typed.casefold() == "none" else typed.replace(",", " ").split():
        found = _PLACES.fullmatch(entry)
        first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not 1 <= first <= last <= count:
            raise InputError(
                REVERSE.name,
                f"{quoted(clean(entry))} cannot be reversed: the survey has {counted(count, 'item')}. "
                f"Give item numbers from 1 to {count}, separated by commas.",
            )
        places.update(range(first - 1, last))
    return frozenset(places)
