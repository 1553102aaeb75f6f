"""Two ways to narrow a table of long names without breaking a word."""

from __future__ import annotations

import re
from dataclasses import replace

from metrics.words import NO_BREAK

from ..document import Paragraph, Table, Text, as_run, plain
from ..text.prose import italic

MAY_BREAK = "\u200b"
# In characters. A shorter word is left as it is.
LONG_WORD = 16
_LONG_WORD = re.compile(rf"[^ ]{{{LONG_WORD},}}")
_JOINT = re.compile(r"(?<=[_/])(?=[^\W_])|(?<=[a-z]{2})(?=[A-Z][a-z])")


def with_numbered_columns(table: Table) -> Table:
    """Where the headings repeat the rows' long names, as a confusion matrix's do, a number stands for each."""
    names = [plain(row[0]) for row in table.rows]
    count = _repeated(names, [plain(heading) for heading in table.header[1:]])
    if count < 3 or not any(map(_LONG_WORD.search, names[:count])):
        return table
    numbers = [(str(number),) for number in range(1, count + 1)]
    rows = [((f"{number}.{NO_BREAK}", *row[0]), *row[1:]) for number, row in enumerate(table.rows[:count], 1)]
    key = (f" Columns are numbered like the rows, so Column{NO_BREAK}1 is ", *table.header[1], ".")
    *earlier, note = table.below or (Paragraph((italic("Note."),), "note"),)
    return replace(
        table,
        header=(table.header[0], *numbers, *table.header[count + 1 :]),
        rows=(*rows, *table.rows[count:]),
        below=(*earlier, replace(note, text=(*note.text, *key))),
    )


def _repeated(names: list[str], headings: list[str]) -> int:
    """How many of the first headings are the rows' names, each after the same words. A short last one is a total."""
    if not names or not headings:
        return 0
    opening = headings[0].removesuffix(names[0])
    count = 0
    for name, heading in zip(names, headings, strict=False):
        is_total = count == len(names) - 1 and len(heading) < LONG_WORD and not opening
        if heading != opening + name or is_total:
            break
        count += 1
    return count


def with_breaks(table: Table) -> Table:
    """A long word may end a line after its underscores or a slash, or before a capital."""
    rows = tuple(tuple(map(_breakable, row)) for row in table.rows)
    return replace(table, header=tuple(map(_breakable, table.header)), rows=rows)


def _breakable(cell: Text) -> Text:
    return tuple(
        run._replace(text=_LONG_WORD.sub(lambda word: _JOINT.sub(MAY_BREAK, word[0]), run.text))
        for run in map(as_run, cell)
    )
