"""The tables that MATLAB's trainNetwork and trainnet print, with a row for every so many iterations."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from metrics.vocabulary.splits import Split

from ..readers.training.history import History, Row
from ..readers.training.log import Entry, Log
from ..readers.training.tables import read_table

# trainNetwork draws bars and takes two lines for its headings. trainnet and the detectors underline each.
_BARRED_HEADINGS = re.compile(r"[%\s]*\|\s*Epoch\s*\|\s*Iteration\s*\|")
_ALIGNED_HEADINGS = re.compile(r"\s*(?:Iteration\s+Epoch|Epoch\s+Iteration)\s+TimeElapsed\s")


def read_console(lines: Sequence[str], field: str) -> list[Log]:
    logs = []
    for history in _histories(lines):
        if log := read_table(history, field):
            for entry in log.entries:
                # Its training values are those of one mini-batch.
                entry.is_batch = any(series.side is Split.TRAINING for series in entry.values)
            _place_by_iteration(log.entries)
            logs.append(replace(log, kind="a MATLAB training table", is_clear=len(log.entries) > 1))
    return logs


def _histories(lines: Sequence[str]) -> Iterator[History]:
    for top, (line, below) in enumerate(pairwise(lines)):
        if _BARRED_HEADINGS.match(line):
            pairs = zip(_between_bars(line), _between_bars(below), strict=False)
            headings = [f"{upper} {lower}".strip() for upper, lower in pairs]
            rows = _rows(lines, top + 2, None, len(headings))
        elif _ALIGNED_HEADINGS.match(line):
            headings = line.split()
            rows = _rows(lines, top + 2, _edges(below), len(headings))
        else:
            continue
        # The row of iteration 0 is from before training.
        trained = [(number, cells) for number, cells in rows if "0" not in cells[:2]]
        names = [re.sub(r"(?i)^mini-batch", "Training", heading).replace("LearnRate", "lr") for heading in headings]
        yield History(names, trained)


def _edges(underlines: str) -> list[int]:
    """A column ends half way to the next, since its cells may be flush right or centred."""
    rules = list(re.finditer("_+", underlines))
    return [0, *((left.end() + right.start()) // 2 for left, right in pairwise(rules)), len(underlines) + 10]


def _between_bars(line: str) -> list[str]:
    return [cell.strip() for cell in line.split("|")[1:-1]]


def _rows(lines: Sequence[str], start: int, edges: Sequence[int] | None, width: int) -> Iterator[Row]:
    for index in range(start, len(lines)):
        line = lines[index]
        if not line.strip("%|= "):
            continue
        cells = _between_bars(line) if edges is None else [line[left:right].strip() for left, right in pairwise(edges)]
        if len(cells) != width or not all(map(str.isdecimal, cells[:2])):
            return
        yield index + 1, cells


def _place_by_iteration(entries: Sequence[Entry]) -> None:
    """The table does not say how many iterations an epoch has. It is the fewest that its rows allow."""
    length = max(math.ceil((entry.step or 1) / entry.epoch) for entry in entries)
    for entry in entries:
        done = (entry.step or 1) - (entry.epoch - 1) * length
        entry.progress = done / length if 0 < done <= length else 1
