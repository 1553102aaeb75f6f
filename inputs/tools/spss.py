"""SPSS's classification results."""

from __future__ import annotations

import re

from metrics.vocabulary.splits import Split

# A pasted table has a footnote's letter stuck to the word, as in "Cross-validatedb Count".
_CASES = re.compile(r"(Original|Cross-validated)[a-z]?(?: Count| %)?")


def split_of_rows(title: str) -> Split:
    """A discriminant analysis classifies the "Original" cases, which it was fitted to, and then leaves one out."""
    found = _CASES.fullmatch(title)
    if not found:
        return Split.UNKNOWN
    return Split.TRAINING if found[1] == "Original" else Split.CROSS_VALIDATION
