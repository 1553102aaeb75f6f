"""A department's Word template as it was read. It lives here because a reader makes it and a writer uses it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

# In a header or footer, these stand for what Word would copy from the chapter's heading.
CHAPTER_TITLE = "{chapter title}"
CHAPTER_NUMBER = "{chapter number}"


@dataclass(frozen=True)
class Template:
    """`content` is the cleaned Word file, and all else describes it. Lengths are in points."""

    content: bytes = field(repr=False)
    # The id of the style for "body", and for those of "heading1" to "heading3" and "caption" that it has.
    styles: Mapping[str, str] = field(compare=False)
    page: tuple[float, float]
    # Top, right, bottom and left, with any room for the binding.
    margins: tuple[float, float, float, float]
    font: str
    font_size: float
    spacing: float
    justified: bool
    # The words of each different header and footer. One that is only a picture or a rule has none.
    headers: tuple[str, ...]
    footers: tuple[str, ...]
    # None if its pages are not numbered.
    first_page: int | None
