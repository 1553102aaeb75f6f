"""Where in the student's files something stood."""

from __future__ import annotations

from dataclasses import dataclass

from ..words import quoted


@dataclass(frozen=True)
class Origin:
    """`cell` counts all of a notebook's cells from 1, and `lines` are the first and last of its output or of the file.

    `key` is a path in JSON, and `box` the left, top, right and bottom in a picture. `quote` has the lines that were
    read and no others, so it is safe to keep. Without a `file`, it was typed or pasted.
    """

    file: str = ""
    cell: int | None = None
    sheet: str = ""
    key: str = ""
    lines: tuple[int, int] | None = None
    box: tuple[int, int, int, int] | None = None
    quote: str = ""

    @property
    def in_words(self) -> str:
        """As in “run.ipynb”, cell 12, lines 3–9."""
        parts = [quoted(self.file, 400) if self.file else "what you typed"]
        if self.sheet:
            parts.append(f"sheet {quoted(self.sheet)}")
        if self.cell:
            parts.append(f"cell {self.cell}")
        if self.key:
            parts.append(f"under {quoted(self.key)}")
        if self.lines:
            first, last = self.lines
            parts.append(f"line {first}" if first == last else f"lines {first}–{last}")
        return ", ".join(parts)
