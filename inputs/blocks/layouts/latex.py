"""LaTeX's tabular and its relatives, and their rows pasted without the environment."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ..cells import plain
from ..grid import Grid, Layout, Rows

_ENVIRONMENT = r"\{(?:tabular[x*y]?|longtable|tblr|longtblr|tabu|supertabular)\}"
_BEGIN, _END = re.compile(rf"\\begin{_ENVIRONMENT}"), re.compile(rf"\\end{_ENVIRONMENT}")
# An argument in braces, which may hold two more levels of them, and an optional one in brackets.
_ARGUMENT = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,300}+\}){0,300}+\}){0,600}+\}"
_OPTION = r"(?:\[[^\[\]]{0,80}\])?"
_OPENING = re.compile(rf"\\begin{_ENVIRONMENT}(?:\s{{0,40}}+{_OPTION}{_ARGUMENT}){{0,2}}")
_CAPTION = re.compile(rf"\\caption\*?{_OPTION}({_ARGUMENT})")
_COMMENT = re.compile(r"(?<![\\\d])(?<!\d )%.*")
_TOKEN = re.compile(
    rf"(?P<row_end>(?:\\\\|\\tabularnewline)\*?(?:\[[-\d.]+\w\w\])?)|\\begin{_ENVIRONMENT}|\\end{_ENVIRONMENT}|\\.|[&{{}}]"
)
# Commands whose first argument is no part of the cell.
_SILENT = re.compile(
    r"\\(?:cite\w*|label|caption|(?:row|cell|text)?color|[hv]space|footnote|rotatebox|cline|cmidrule|hhline|noalign"
    rf"|parbox|rule|phantom|tnote)\*?{_OPTION}(?:\(\w{{1,2}}\))?{_ARGUMENT}|\\(?:\w{{3,6}}rule|addlinespace|makecell|shortstack){_OPTION}"
)
_SPAN = re.compile(rf"\\multi(column|row){_OPTION}\{{-?(\d{{1,2}})\}}(?:\*|{_ARGUMENT})")
_SIGNS = {"pm": "±", "times": "×", "kappa": "κ", "alpha": "α", "Delta": "Δ", "mu": "µ", "leq": "≤", "geq": "≥"}
_SIGNS |= {"textless": "<", "textgreater": ">", "textpm": "±", "textunderscore": "_", "textpercent": "%"}
_MARKUP = re.compile(r"\\(?P<escaped>[%_&#$])|\\(?P<command>[a-zA-Z]+)|(?P<space>\\[\\,;: ]|~)|[{}$^]|\\[!()]")
_LINES_TO_CAPTION = 8
_MOST_LINES = 5_000


def latex_grids(lines: Sequence[str]) -> Iterator[Grid]:
    start = 0
    while start < len(lines):
        end = _end_of_table(lines, start)
        if end == start:
            start += 1
            continue
        text = "\n".join(_COMMENT.sub("", line) for line in lines[start:end])
        rows, numbers = _rows(text, start + 1)
        if len(rows) > 1:
            yield Grid(rows, numbers, Layout.LATEX, range(start, end), _caption(lines, start, end))
        start = end


def _end_of_table(lines: Sequence[str], start: int) -> int:
    """The index after a table that begins on this line, or `start` if none does."""
    if "\\" not in lines[start] or lines[start].lstrip().startswith("%"):
        return start
    last = min(len(lines), start + _MOST_LINES)
    if _BEGIN.search(lines[start]):
        depth = 0
        for at in range(start, last):
            depth += len(_BEGIN.findall(lines[at])) - len(_END.findall(lines[at]))
            if depth <= 0:
                return at + 1
        return last
    if "&" not in lines[start] or "\\\\" not in lines[start]:
        return start
    return next((at for at in range(start, last) if "&" not in lines[at] and lines[at].lstrip()[:1] != "\\"), last)


def _rows(text: str, first_line: int) -> tuple[Rows, list[int]]:
    """Inside braces or an inner tabular, neither & nor a line break ends a cell."""
    opening = _OPENING.search(text)
    start = opening.end() if opening else 0
    line = first_line + text.count("\n", 0, start)
    rows: Rows = []
    numbers: list[int] = []
    row: list[str] = []
    depth = 0
    for token in _TOKEN.finditer(f"{text}\\end{{tabular}}", start):
        depth += (token[0] == "{" or token[0].startswith("\\begin")) - (token[0] == "}" or token[0].startswith("\\end"))
        if depth > 0 or (depth == 0 and token[0] != "&" and not token["row_end"]):
            continue
        line += text.count("\n", start, token.start())
        if not row:
            row_line = line
        row += _cells(text[start : token.start()])
        start = token.end()
        if token[0] != "&":
            # A longtable repeats its headings for the next page.
            if any(row) and row not in rows[:1]:
                rows.append(row)
                numbers.append(row_line)
            row = []
        if depth < 0:
            break
    return rows, numbers


def _cells(source: str) -> list[str]:
    """A cell that spans columns is followed by blank ones."""
    if "\\" not in source:
        return [_text(source)]
    source = _SILENT.sub("", _END.sub("", _OPENING.sub("", source)))
    width = max((int(count) for way, count in _SPAN.findall(source) if way == "column"), default=1)
    return [_text(_SPAN.sub("", source)), *[""] * (width - 1)]


def _text(source: str) -> str:
    def written(found: re.Match[str]) -> str:
        return " " if found["space"] else found["escaped"] or _SIGNS.get(found["command"] or "", "")

    return plain(_MARKUP.sub(written, source))


def _caption(lines: Sequence[str], start: int, end: int) -> str:
    """The one in the same float."""
    above = "\n".join(lines[max(start - _LINES_TO_CAPTION, 0) : start]).rpartition("\\end{tab")[2]
    below = "\n".join(lines[end : end + _LINES_TO_CAPTION]).partition("\\end{table")[0].partition("\\begin{tab")[0]
    found = _CAPTION.search(above.rpartition("\\begin{table")[2]) or _CAPTION.search(f"{lines[start]}\n{below}")
    return _text(_SILENT.sub("", found[1])) if found else ""
