"""The settings of a whole chapter."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from ..core import options, settings
from ..core.format_options import FORMAT_OPTIONS
from ..core.options import Option
from ..study.options import STUDY_OPTIONS

WORKING = options.choice(
    "working",
    "Working of later sections",
    "chapter",
    {"once": "Leave out", "appendix": "Put in an appendix"},
    "Each metric is worked in full once.",
)
LIST_SOURCES = options.switch("list_sources", "Appendix of sources", "chapter", "Says which file gave each result.")
METRICS = replace(settings.METRICS, kind="text", hint="As in macro F1, accuracy, recall. The first ranks the models.")
CHAPTER_OPTIONS: tuple[Option[Any], ...] = (
    *(settings.DEPTH, WORKING, LIST_SOURCES, settings.NOUN, settings.DATA_NAME, METRICS, settings.DECIMALS),
    *(*settings.NUMBERING, *settings.CLASSIFICATION, settings.OMIT, *FORMAT_OPTIONS, *STUDY_OPTIONS),
)
# A document has one of each, so a section cannot differ in them.
_OF_THE_DOCUMENT: tuple[Option[Any], ...] = (WORKING, LIST_SOURCES, *settings.NUMBERING, *FORMAT_OPTIONS)
OF_THE_DOCUMENT = frozenset(option.name for option in _OF_THE_DOCUMENT)
UNLESS_SAID = {"title": ["Results and Discussion"], "numbered_sections": ["1"]}
NEW_CHAPTER = {"prefix": "4", "chapter_heading": "1", "numbered_sections": "1"}
