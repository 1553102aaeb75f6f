"""The line that keeps made-up numbers from passing for a study's results."""

from __future__ import annotations

from dataclasses import replace

from .document import Heading
from .section import Prose, Section

ILLUSTRATIVE_LINE = "The data in this section is illustrative: it was made up for an example."


def marked_as_illustrative(section: Section) -> Section:
    """With that line under its heading."""
    blocks = section.blocks
    start = 1 if blocks and isinstance(blocks[0], Heading) else 0
    return replace(section, blocks=(*blocks[:start], Prose((ILLUSTRATIVE_LINE,)), *blocks[start:]))
