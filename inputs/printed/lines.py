"""Printed text as lines of cells. Markup is overwritten, never removed, so every cell keeps its place in the text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import takewhile

from ..blocks.marks import COLOUR_CODE
from ..numbers import is_printed_number

SPACES = " "
BLANKS = frozenset({"", "-", "–", "—", ".", "NaN", "nan", "NA"})
MOST_LINES = 5000
# The largest matrix has 1,000 classes. Longer lines and more cells than it needs are not searched.
LONGEST_LINE = 250_000
MOST_CELLS = 1_100_000
LONGEST_REMARKS = 200_000

_NOTHING = "\u200b"
_PLAIN = str.maketrans(
    {**dict.fromkeys("│┃║┆", "|"), **dict.fromkeys("─━═┼┬┴├┤┌┐└┘╞╪╡╒╕╘╛╤╧┏┓┡┩╇┳╌╭╮╰╯╔╗╚╝╠╣╬╦╩", "-"), "\u00a0": " "}
)
_CONSOLE = re.compile(rf"(?m){COLOUR_CODE}|\*\*|^[ \t]*+(?:#+>|##+|#(?= |$)|Out ?\[\d+\]:)")
_WRAPPED_NUMBER = re.compile(r"(?:np\.\w{1,10}|tensor)\(([^()\[\]]{0,60})\)")
_R_INDEX = re.compile(r"\[(?:,(?=\d+\])|(?=\d+,\]))(\d{1,4}),?\]")
_LATEX_SPAN = re.compile(r"\\multicolumn\{(\d)\}\{[^{}]{0,20}\}([^&\n]{0,200})")
_LATEX = re.compile(
    r"\\(?:begin|end|cline|cmidrule|cellcolor|rowcolor|multirow|rotatebox)(?:\(\w{1,2}\)|\[[^\]\n]{0,20}\])?"
    r"(?:\{[^{}\n]{0,40}\})(?:\{[*lcr| ]{1,200}\})?|\\[A-Za-z]{1,20}|[{}$\\]"
)
_RULE = re.compile(r"(?=.*[-=_]{2})[-=+|:_ \t]*+")
_PERCENT_ROW = re.compile(r"% (?:within|of total)|expected count", re.IGNORECASE)
_ANNOTATION = re.compile(
    r"(?m)(?<=\d) ?\((?:[TVF][PN]|[\d.,]{1,12} ?%|\d{1,3}[.,]\d{1,2})\)"  # 40 (TP), 40 (66.7%), 40 (66.7)
    r"|(?:(?<=%)|(?<=\.\d)|(?<=\.\d\d)|(?<=\.\d{3})|(?<=\.\d{4})) ?\(\d{1,13} ?/ ?\d{1,13}\)"  # 80% (40/50)
    r"|\b\d{1,13} ?/ ?\d{1,13} ?= ?(?=\d)"  # 40/50 = 80%
    r"|(?<=\w) \(`[^`\n]{1,20}`\)"  # Ripe (`R`)
    r"|\b[TVF][PN] ?[=:] ?(?=\d)|(?<=\d) (?=%)|(?<= )\\$"
    r"|= ?\d{1,13} ?/ ?\d{1,13} *$"  # H2O repeats each error rate as a fraction.
)
_TAG_THEN_COUNT = re.compile(r"\b[TVF][PN] ?\((\d{1,13})\)")
_WORD = re.compile(r"[^\s|]+")


class Cell(str):
    """Text that knows where it stood. One that was not printed has no width."""

    __slots__ = ("end", "start")
    start: int
    end: int


def cell_at(text: str, start: int = 0, end: int = 0) -> Cell:
    cell = Cell(text)
    cell.start = start
    cell.end = end
    return cell


ABSENT = cell_at("")


def joined(cells: Sequence[Cell]) -> Cell:
    return cell_at(" ".join(cells), cells[0].start, cells[-1].end) if cells else ABSENT


@lru_cache(maxsize=4096)
def is_value(cell: str) -> bool:
    return cell.isdigit() or is_printed_number(cell)


def could_be_value(cell: str) -> bool:
    return cell.isdigit() or cell in BLANKS or cell == "..." or is_value(cell)


@dataclass(frozen=True)
class Line:
    cells: list[Cell]
    start: int
    end: int

    @cached_property
    def filled(self) -> list[Cell]:
        return [cell for cell in self.cells if cell]

    @cached_property
    def tail(self) -> int:
        """How many of the last filled cells could be values; 0 if none is a number."""
        run = list(takewhile(could_be_value, reversed(self.filled)))
        return len(run) if any(map(is_value, run)) else 0

    @property
    def text(self) -> str:
        return " ".join(self.filled)


def tidied(text: str) -> str:
    """Without colour codes, markup, and what consoles put before output and around numbers."""
    text = text.replace("\r\n", " \n").replace("\r", "\n").translate(_PLAIN)
    text = _CONSOLE.sub(lambda found: " " * len(found[0]), text)
    text = _R_INDEX.sub(_only_inside, _WRAPPED_NUMBER.sub(_only_inside, text))
    if "&" in text and "\\\\" in text and len(text) < LONGEST_REMARKS:
        text = _LATEX_SPAN.sub(lambda span: (span[2] + "&" * (int(span[1]) - 1)).rjust(len(span[0])), text)
        text = _LATEX.sub(_nothing, text.replace("\\backslash", "/".ljust(len("\\backslash"))))
    return text


def _nothing(found: re.Match[str]) -> str:
    return _NOTHING * len(found[0])


def _only_inside(found: re.Match[str]) -> str:
    return (" " * (found.start(1) - found.start()) + found[1]).ljust(len(found[0]))


def without(text: str, spans: Iterable[tuple[int, int]]) -> str:
    """With blank lines in place of stretches that have been accounted for."""
    parts = []
    done = 0
    for start, end in sorted(spans):
        parts += [text[done:start], "\n\n\n\n"[: max(end - max(start, done), 0)].ljust(end - max(start, done))]
        done = max(done, end)
    return "".join(parts) + text[done:]


def cells_in(text: str, start: int, end: int, pattern: re.Pattern[str] = _WORD) -> list[Cell]:
    cells = [cell_at(found[0], *found.span()) for found in pattern.finditer(text, start, end)]
    if text.find(_NOTHING, start, end) < 0:
        return cells
    return [cell_at(cell.replace(_NOTHING, ""), cell.start, cell.end) for cell in cells if cell.strip(_NOTHING)]


def split(text: str, separator: str) -> list[Line]:
    """The last lines that fit the limits, since results come at the end of a log. Ruled lines are passed over."""
    if len(text) < LONGEST_REMARKS:
        text = _ANNOTATION.sub(_nothing, _TAG_THEN_COUNT.sub(_only_inside, text))
    lines = []
    budget = MOST_CELLS
    start = len(text) + 1
    for line in reversed(text.rsplit("\n", MOST_LINES)[-MOST_LINES:]):
        end = start - 1
        start = end - len(line)
        if len(line) > LONGEST_LINE or _is_decoration(line):
            continue
        cells = cells_in(text, start, end) if separator == SPACES else list(_fields(line, start, separator))
        budget -= len(cells)
        if budget < 0:
            break
        lines.append(Line(cells, start, end))
    return lines[::-1]


def _is_decoration(line: str) -> bool:
    is_markup = _NOTHING in line and not line.strip(_NOTHING + " ")
    return bool(is_markup or _RULE.fullmatch(line) or _PERCENT_ROW.search(line[:400]))


def _fields(line: str, start: int, separator: str) -> Iterator[Cell]:
    mark = re.escape(separator)
    for found in re.finditer(rf'{mark} *+(?:"((?:[^"]|"")*+)" *+(?={mark}|$)|([^{mark}]*+))', separator + line):
        group = 2 if found[1] is None else 1
        raw = found[group].rstrip(_NOTHING + " \t")
        place = start + found.start(group) - 1
        yield cell_at(raw.replace(_NOTHING, "").replace('""', '"').strip(), place, place + len(raw))
