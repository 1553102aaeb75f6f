"""The options that every task shares: how numbers print, and how the chapter is set."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any, cast

from inputs.numbers import WITH_EITHER_MARK
from inputs.text import checked_name, clean
from metrics.conventions import Conventions
from metrics.errors import InputError
from metrics.family import metric_id_of
from metrics.terms import TERMS
from metrics.verbal import own_scale
from metrics.vocabulary.splits import Split
from metrics.words import both_forms, isolated, listed, quoted
from reports.settings import Depth, Settings

from . import options
from .options import Option, Typed
from .parameters import Parameters

PARTS = {
    "methods": "Methods paragraph",
    "counts": "Table of counts",
    "normalised": "Table of row percentages",
    "classes": "Table by class, cluster or query",
    "working": "Row-by-row working table",
    "figures": "Figures",
    "equations": "Worked equations",
    "references": "References",
    "intervals": "Intervals and tests",
}
# Among the metrics to report, it stands for the usual ones, which follow the student's own.
USUAL_METRICS = "usual"
_BAND = re.compile(rf"(?:from |≥ ?|>= ?)?({WITH_EITHER_MARK} ?%?)\s*[:=]?\s*(\D.*)")


def _prefix(typed: Typed) -> str:
    prefix = clean(typed.last).removesuffix(".")
    if not re.fullmatch(r"[A-Za-z0-9]{1,4}(\.\d{1,2})?", prefix, re.ASCII):
        raise InputError(
            "prefix", f"The chapter number is {quoted(prefix)}. Enter up to four digits or letters, such as 4 or A."
        )
    return prefix


def _omitted(typed: Typed) -> frozenset[str]:
    names = frozenset(options.items(typed.values))
    if unknown := names - PARTS.keys():
        raise InputError(
            "omit", f"No section is called {quoted(clean(min(unknown)))}. Choose from {listed(PARTS, 12)}."
        )
    return names


def _bands(typed: Typed) -> dict[Fraction, str]:
    bands = {}
    for item in options.items(typed.values)[:20]:
        found = _BAND.fullmatch(clean(item))
        lowest = options.between("0", "1", percent_too=True)(found[1], typed.decimal) if found else None
        if not found or lowest is None:
            raise InputError(
                "scale",
                f"The band {quoted(clean(item))} cannot be read. "
                "Write its lowest value and its word, as in “0.9 excellent; 0.8 good” or “90% excellent”.",
            )
        bands[lowest] = checked_name(found[2], "scale", "A rating")
    return bands


def _noun(typed: Typed) -> tuple[str, str]:
    """The singular and the plural."""
    forms = [checked_name(form, "noun", "The noun") for form in options.items(typed.values)]
    if not 1 <= len(forms) <= 2 or not all(forms):
        raise InputError("noun", "Give one noun for a case, such as image, or two forms, such as person, people.")
    one, many = forms if len(forms) == 2 else both_forms(forms[0])
    return isolated(one), isolated(many)


def _metric_ids(typed: Typed) -> tuple[str, ...]:
    names = (clean(item).lower() for value in typed.values for item in options.items([value]))
    return tuple(dict.fromkeys(map(metric_id_of, names)))


def _confidence(typed: str, decimal: str) -> Fraction | None:
    read = options.between("0.5", "0.9999", percent_too=True)
    return read(typed, decimal) or read(typed + "%", decimal)


DECIMALS = options.choice("decimals", "Decimals", "results", {digits: digits for digits in "32456"})
CONFIDENCE = options.number(
    "confidence",
    "Confidence level",
    "metrics",
    _confidence,
    "Enter a level from 0.5 to 0.9999, such as 0.95.",
    Fraction(95, 100),
    "0.95",
)
INTERVAL = options.choice(
    "interval", "Interval for proportions", "metrics", {"wilson": "Wilson", "exact": "Exact (Clopper–Pearson)"}
)
UNDEFINED = options.choice(
    "undefined", "Undefined class in an average", "metrics", {"zero": "Count as 0 (scikit-learn)", "skip": "Leave out"}
)
BETA = options.number(
    "beta",
    "β for F-beta",
    "metrics",
    options.between("0.001", "1000"),
    "Enter a number from 0.001 to 1,000, such as 0.5 or 2.",
    Fraction(2),
    "2",
    "Above 1 favours recall.",
)
MODEL = options.text("model", "Model name", "chapter")
TITLE = options.text("title", "Title", "chapter")
AUTHOR = options.text("author", "Author", "chapter")
STYLE = options.choice("style", "Style", "format", {"apa": "APA 7", "ieee": "IEEE"})
PAPER = options.choice("paper", "Paper", "format", {"letter": "Letter", "a4": "A4"})
PREFIX = Option("prefix", "Chapter number", "format", "text", _prefix, "", hint="4 gives Table 4.1.")
FIRST_TABLE = options.whole_number("first_table", "First table number", "chapter", 1, 999, 1)
FIRST_FIGURE = options.whole_number("first_figure", "First figure number", "chapter", 1, 999, 1)
FIRST_EQUATION = options.whole_number("first_equation", "First equation number", "chapter", 1, 999, 1)
TERMS_USED = options.choice(
    "terms", "Terms", "chapter", {"ml": "Machine learning", "medical": "Medical", "mapping": "Map accuracy"}
)
SCALE: Option[dict[Fraction, str]] = Option(
    "scale",
    "Your rating scale",
    "chapter",
    "text",
    _bands,
    {},
    hint="As in 0.9 excellent; 0.8 good; 0 poor.",
)
SCALE_SOURCE = options.text("scale_source", "Source of that scale", "chapter", "Author and year, as you would cite it.")
OMIT: Option[frozenset[str]] = Option(
    "omit", "Leave out of the chapter", "chapter", "switches", _omitted, frozenset(), choices=PARTS
)

DEPTH = options.choice("depth", "Depth", "depth", {"standard": "Standard", "brief": "Brief", "full": "Full"})
METRICS: Option[tuple[str, ...]] = Option(
    "metric",
    "Metrics to report",
    "chapter",
    "metrics",
    _metric_ids,
    (),
    hint="The first leads the text and ranks the models.",
)
NOUN: Option[tuple[str, str] | None] = Option(
    "noun", "What a case is", "chapter", "text", _noun, None, hint="As in image, or person, people."
)
DATA_NAME = options.text("data_name", "Name of the test set", "chapter")
DATA_SET_NAME = replace(DATA_NAME, label="Name of the data set")
_SETS = {split.value or "unknown": split for split in Split}
SET = options.choice(
    "set",
    "The results are on",
    "chapter",
    {"": "", **{value: f"The {split.noun}" if split else "A set that is not known" for value, split in _SETS.items()}},
)
LEADING_ZERO = options.switch("leading_zero", "Leading zeros, as in 0.95", "format")
# It belongs to the data: an example brings it, and it lapses when the data is replaced.
ILLUSTRATIVE = options.switch("illustrative", "The data is made up", "hidden", "Stated in the text.")

WORDING: tuple[Option[Any], ...] = (DEPTH, METRICS, NOUN, DATA_NAME, ILLUSTRATIVE)
NUMBERING: tuple[Option[Any], ...] = (TITLE, AUTHOR, STYLE, PAPER, PREFIX, FIRST_TABLE, FIRST_FIGURE, FIRST_EQUATION)
CLASSIFICATION: tuple[Option[Any], ...] = (CONFIDENCE, INTERVAL, UNDEFINED, TERMS_USED)
# Every task accepts these, whether or not its page shows them.
SHARED: tuple[Option[Any], ...] = (DECIMALS, MODEL, SET, *NUMBERING, *CLASSIFICATION, OMIT, SCALE, SCALE_SOURCE)


def omit_option(*parts: str) -> Option[frozenset[str]]:
    """The parts that one task's section has, beside those that all have."""
    wanted = {*parts, "methods", "figures", "equations", "references", "intervals"}
    return replace(OMIT, choices={name: label for name, label in PARTS.items() if name in wanted})


def redefined(options: Iterable[Option[Any]]) -> set[str]:
    """The shared parameters to which these options give a meaning of their own."""
    shared = {option.name: option.parse for option in SHARED}
    return {option.name for option in options if shared.get(option.name, option.parse) is not option.parse}


def read_settings(given: Parameters) -> Settings:
    terms = TERMS[given.get(TERMS_USED)]
    if noun := given.get(NOUN):
        terms = replace(terms, case=noun[0], cases=noun[1])
    split = _SETS.get(given.get(SET))
    if split not in (None, Split.TEST):
        terms = replace(terms, sample=split.noun if split else "evaluation set")
    depth = cast(Depth, given.get(DEPTH))
    conventions = Conventions(
        decimals=int(given.get(DECIMALS)),
        leading_zero=given.get(STYLE) == "ieee" or given.get(LEADING_ZERO),
        confidence=float(given.get(CONFIDENCE)),
        exact_intervals=given.get(INTERVAL) == "exact",
        skip_undefined=given.get(UNDEFINED) == "skip",
        terms=terms,
        with_intervals=depth != "brief" and "intervals" not in given.get(OMIT),
        metric_ids=tuple(each for each in given.get(METRICS) if each != USUAL_METRICS),
        keeps_usual_metrics=USUAL_METRICS in given.get(METRICS),
    )
    bands, source = given.get(SCALE), given.get(SCALE_SOURCE)
    scale = own_scale(bands, source) if bands and source else None
    return Settings(
        conventions,
        model=given.get(MODEL),
        omit=given.get(OMIT),
        scale=scale,
        depth=depth,
        data_name=given.get(DATA_NAME),
        split=split,
        is_illustrative=given.get(ILLUSTRATIVE),
    )


def conflicts(given: Parameters) -> Iterator[InputError]:
    """Settings that are each valid, but cannot be used together."""
    if given.get(SCALE) and not given.get(SCALE_SOURCE):
        yield InputError("scale_source", "The rating scale has no source, so it is not used. Say whose scale it is.")


def for_json(given: Parameters) -> Parameters:
    """The JSON keeps its intervals and its digits, however the chapter is worded. A bad value is still refused."""
    wording: tuple[Option[Any], ...] = (DEPTH, OMIT, LEADING_ZERO)
    with contextlib.suppress(InputError):
        for option in wording:
            given.get(option)
        return given.without({option.name for option in wording})
    return given
