"""The column that says when each forecast was for, and the order that it puts the rows in."""

from __future__ import annotations

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from inputs.blocks.table import Column
from metrics.expression import Flags, Floats
from metrics.regression.analysis import Timeline

from ..columns.headings import words_of
from ..columns.picks import Picks

_TIME_WORD = re.compile(
    r"date|datetime|time|timestamp|timestep|period|year|quarter|month|week|day|hour|"
    r"tanggal|waktu|tahun|bulan|periode|fecha|petsa|datum|tarih"
)
_TIME_HEADINGS = ("t", "ds", "step")
_NUMBER = r"^-?\d+(\.\d+)?$"
# After each run of punctuation and spaces has become one space.
_DAYS = ("%Y %m %d", "%d %m %y", "%m %d %y", "%d %m %Y", "%m %d %Y", "%d %b %y", "%d %b %Y", "%b %d %Y")
_SPELLINGS = (
    *(day + clock for clock in ("", " %H %M", " %H %M %S") for day in _DAYS),
    *("%Y %m", "%m %Y", "%b %Y", "%Y %b"),
)


def pick_time(picks: Picks) -> Column | None:
    return picks.one("time", "Date or period, for a plot over time", picks.unused(_holds_times)[:1], required=False)


def _holds_times(column: Column) -> bool:
    """Times differ from row to row. Numbers must also run one way, which a feature such as a year built does not."""
    is_named = column.name.casefold() in _TIME_HEADINGS or any(map(_TIME_WORD.fullmatch, words_of(column)))
    if not is_named or len(column.sample) < 2 or len(set(column.sample)) < len(column.sample):
        return False
    return not column.is_numeric or _runs_one_way(_as_numbers(pa.array(column.sample)))


def read_timeline(column: Column, kept: Flags) -> Timeline | None:
    """A row without a time is left out of the plot alone."""
    texts = pc.utf8_trim_whitespace(column.values.filter(pa.array(kept)))
    rows = np.flatnonzero(np.asarray(pc.utf8_length(texts)))
    if len(rows) < 2:
        return None
    moments = _moments(texts.take(rows))
    if moments is not None:
        rows = rows[np.argsort(moments, kind="stable")]
    places = np.flatnonzero(kept)
    return Timeline(column.name, rows, lambda row: column.text(int(places[row])), moments is not None)


def _moments(texts: pa.ChunkedArray) -> Floats | None:
    """A number for each time, unless the spelling is unknown or leaves the order in doubt."""
    if (numbers := _as_numbers(texts)) is not None:
        return numbers
    plain = pc.replace_substring_regex(texts, r"(\d)T(\d)|[^[:alnum:]]+", r"\1 \2")
    readings = []
    for spelling in _SPELLINGS:
        if not _as_dates(plain[:1], spelling).null_count and not (dates := _as_dates(plain, spelling)).null_count:
            readings.append(np.asarray(dates.cast(pa.int64()), dtype=float))
    orders = {np.argsort(each, kind="stable").tobytes() for each in readings}
    return readings[0] if len(orders) == 1 else next(filter(_runs_one_way, readings), None)


def _as_dates(texts: pa.ChunkedArray, spelling: str) -> pa.ChunkedArray:
    return pc.strptime(texts, spelling, "s", error_is_null=True)


def _as_numbers(texts: pa.ChunkedArray) -> Floats | None:
    if not pc.all(pc.match_substring_regex(texts, _NUMBER)).as_py():
        return None
    return np.asarray(texts.cast(pa.float64()))


def _runs_one_way(values: Floats | None) -> bool:
    return values is not None and bool((np.diff(values) > 0).all() or (np.diff(values) < 0).all())
