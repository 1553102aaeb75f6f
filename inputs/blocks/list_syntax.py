"""Named lists in text, as Python, NumPy, R and MATLAB write them or as people type them. Nothing is run."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

_QUOTED = r"""'[^'\n]{0,200}'|"[^"\n]{0,200}"|[“‘][^”’\n]{0,200}[”’]"""
_NAME = r"(?P<name>(?<![\w.])[^\W\d][\w.\-]{0,40}+(?: [\w.\-]{1,40}+){0,4}+(?: ?\([^()\n]{1,20}\))?)"
_CALL = r"(?:[\w.]{0,20}(?:array|tensor|Tensor|Series|factor|numeric|categorical|list|constant)\(\s{0,9}){0,3}"
_BRACKETED = re.compile(
    rf"{_NAME}(?:['\"]\]?)?[ \t]{{0,20}}(?:<-|=|:)\s{{0,20}}{_CALL}"
    rf"(?:c(?=\())?(?P<opening>\[|\(|\{{(?=['\"]\w+['\"](?!:)))"
)
_BARE = re.compile(rf"(?m)^[ \t]{{0,20}}(?:> (?P<shown>[\w.$]{{1,40}}) *$|{_NAME}[ \t]{{0,20}}(?:<-|=|:))")
_BRACKET = re.compile(rf"(?<![\w\]])(?:{_QUOTED})|(?<=[\s,\[(])#[^\n]*|(?P<opening>[\[({{])|(?P<closing>[\])}}])")
_SCALAR = re.compile(r"(?:np\.\w{1,12}|tensor)\(([^()\[\]]{1,200})\)")
_COMMENT = re.compile(rf"({_QUOTED})|(?<=[\s,\[(])#[^\n]*")
_INNER = re.compile(r"[\[(]([^\[\]()]*)[\])]")
_R_INDEX = re.compile(r"(?m)^ {0,9}\[\d+\] ")
_R_INTEGER = re.compile(r"(?<=\d)L$")
_MATLAB_COLUMNS = re.compile(r"(?m)^ {0,9}Columns? \d+(?: through \d+)? *$")
_COMPUTED = re.compile(r"\)?[ \t]*[-+*/\[]")
_CODE = re.compile(r"\w\(|\bfor\b.*\bin\b|(?<![\w:-])\d+:\d+(?![\w:])")
_UNNAMED = re.compile(r"\s*(?:array\()?(\[[^\[\]]*+\])\)?\s*\n\s*(?:array\()?(\[[^\[\]]*+\])\)?\s*")


@dataclass(frozen=True)
class Listed:
    """`rows` has one row for a flat list. `lines` are those of the text that it stands on, counted from 0."""

    name: str
    rows: list[list[str]]
    lines: range = range(0)
    is_bracketed: bool = False
    # It is code that would have to be run, or its bracket never closes.
    is_unreadable: bool = False

    @property
    def is_flat(self) -> bool:
        return len(self.rows) == 1 or all(len(row) == 1 for row in self.rows)

    @property
    def values(self) -> list[str]:
        return [value for row in self.rows for value in row]

    def __len__(self) -> int:
        return len(self.rows[0]) if len(self.rows) == 1 else len(self.rows)


def in_brackets(text: str) -> Iterator[Listed]:
    position = 0
    line = 0
    while found := _BRACKETED.search(text, position):
        start = found.start("opening")
        end = _closed_at(text, start)
        line += text.count("\n", position, found.start())
        last = line + text.count("\n", found.start(), end)
        if end is None:
            yield Listed(found["name"], [[]], range(line, last + 1), True, True)
            return
        body = _SCALAR.sub(r"\1", _COMMENT.sub(r"\1", text[start + 1 : end - 1]))
        if text.startswith((";", "'"), end):  # MATLAB continues a line with three points.
            body = re.sub(r"\.\.\. *\n", " ", body)
        is_code = bool(_COMPUTED.match(text, end) or _CODE.search(re.sub(_QUOTED, "", body)))
        yield Listed(found["name"], _rows(body), range(line, last + 1), True, is_code)
        position = end
        line = last


def after_names(text: str) -> Iterator[Listed]:
    """As in "Actual: 152, 141", and as the consoles of R and MATLAB print a vector."""
    marks = list(_BARE.finditer(text))
    ends = [mark.start() for mark in marks[1:]]
    position = 0
    line = 0
    for mark, end in zip(marks, [*ends, len(text)], strict=False):
        line += text.count("\n", position, mark.start())
        position = mark.start()
        written = text[mark.end() : end].rstrip()
        body = _MATLAB_COLUMNS.sub("", _R_INDEX.sub("", written)).strip()
        if not _MATLAB_COLUMNS.search(written) and "\n\n" in body:
            below = body[body.index("\n\n") :]
            body = body.removesuffix(below)
            written = written.removesuffix(below)
        separator = next((each for each in (";", "\t", ", ", " ") if each in body), ",")
        values = _items(body.strip("[]"), separator)
        yield Listed(mark["name"] or mark["shown"], [values], range(line, line + written.count("\n") + 1))


def unnamed_pair(text: str) -> list[list[str]]:
    """The values of two flat lists, if the text holds nothing else."""
    found = _UNNAMED.fullmatch(text)
    return [_flat(_SCALAR.sub(r"\1", each[1:-1])) for each in found.groups()] if found else []


def _closed_at(text: str, start: int) -> int | None:
    depth = 0
    for found in _BRACKET.finditer(text, start):
        depth += bool(found["opening"]) - bool(found["closing"])
        if not depth:
            return found.end()
    return None


def _rows(body: str) -> list[list[str]]:
    if body.lstrip().startswith(("[", "(")):
        between = _items(_INNER.sub(" ", body).replace(",", " "), " ")
        return [*map(_flat, _INNER.findall(body)), *([each] for each in between)]
    if ";" in re.sub(_QUOTED, "", body):
        return [_flat(row) for row in body.split(";") if row.strip()]
    return [_flat(body)]


def _flat(body: str) -> list[str]:
    return _items(body, "," if "," in re.sub(_QUOTED, "", body) else " ")


def _items(body: str, separator: str) -> list[str]:
    """A line's end separates too. Nothing between two separators is a missing value."""
    if separator == " ":
        items = re.findall(rf"{_QUOTED}|\S+", body)
    else:
        item = re.compile(rf"[ ]*+((?:{_QUOTED})(?= *(?:{separator}|$))|.*?)(?:{separator}|$)")
        lines = (line.strip().removesuffix(separator.strip()) for line in body.split("\n"))
        items = [each.strip() for line in lines if line for each in item.findall(line)[:-1]]
    return [each[1:-1] if re.fullmatch(_QUOTED, each) else _R_INTEGER.sub("", each) for each in items]
