"""What terminals, Markdown and typists put around the cells of a table."""

from __future__ import annotations

import re

# Patterns, for use within others. An escape colours the text or moves the cursor.
COLOUR_CODE = r"\x1b\[[0-9;]{0,40}m"
ESCAPE_CODE = r"\x1b\[[0-9;?]{0,40}[A-Za-z]"
BAR = re.compile(r"(?<!\\)[|│┃║]")


def at_bars(line: str) -> list[str]:
    """A frame leaves an empty cell at each end."""
    return [cell.replace("\\|", "|") for cell in BAR.split(line.strip())]
