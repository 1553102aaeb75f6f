"""Printed text as lines of cells, once for each way that it could be split."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator

from ..delimited import SEPARATORS

MOST_LINES = 5000
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_PROMPT = re.compile(r"(?m)^[ \t]*(?:#>|##|Out ?\[\d+\]:)")
_BOX = str.maketrans(
    {**dict.fromkeys("│┃║┆", "|"), **dict.fromkeys("─━═┼┬┴├┤┌┐└┘╞╪╡╒╕╘╛╤╧┏┓┡┩╇┳╌", "-"), "\u00a0": " ", "\u200b": None}
)
_RULE = re.compile(r"[-=+|:_ \t]*[-=_]{2}[-=+|:_ \t]*|\\(?:hline|toprule|midrule|bottomrule)")
_ANNOTATION = re.compile(r"(?<=\d) ?\((?:TP|FN|FP|TN|[\d.,]+ ?%)\)|\b(?:TP|FN|FP|TN) ?[=:] ?(?=\d)|(?<=\d) (?=%)|\*\*")
_R_INDEX = re.compile(r"\[,?(\d+),?\]")
_PERCENT_ROW = re.compile(r"% (?:within|of total)|expected count", re.IGNORECASE)

Lines = list[list[str]]


def tidied(text: str) -> str:
    """Without colour codes and the prefixes that notebooks put before output."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return _PROMPT.sub("", _COLOUR.sub("", text)).translate(_BOX)


def splittings(text: str) -> Iterator[tuple[Lines, bool]]:
    """Each splitting, and whether its cells are whole (True) or only words (False)."""
    lines = [
        line for line in text.rsplit("\n", MOST_LINES)[-MOST_LINES:] if len(line) > 400 or not _RULE.fullmatch(line)
    ]
    lines = [_ANNOTATION.sub("", line).rstrip(" \\") for line in lines if not _PERCENT_ROW.search(line)]
    for separator in (*SEPARATORS, "&"):
        if any(separator in line for line in lines):
            yield [without_count_tag(_cells(line, separator)) for line in lines], True
    yield (
        [without_count_tag(_R_INDEX.sub(r"\1", line).replace("|", " ").strip(" \t[],").split()) for line in lines],
        False,
    )


def without_count_tag(cells: list[str]) -> list[str]:
    """SPSS writes "Count" between a row's label and its counts."""
    return [cell for cell in cells if cell != "Count"] if "Count" in cells[1:-1] else cells


def _cells(line: str, separator: str) -> list[str]:
    if separator == "|":
        line = line.strip().removeprefix("|").removesuffix("|")
    try:
        cells = (
            next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            if '"' in line
            else line.split(separator)
        )
    except csv.Error:
        cells = line.split(separator)
    return [cell.strip() for cell in cells]
