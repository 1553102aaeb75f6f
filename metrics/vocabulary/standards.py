"""The quality characteristics that ISO/IEC 9126 and the two editions of ISO/IEC 25010 name."""

from __future__ import annotations

from collections.abc import Iterable

_IN_ALL = {"reliability", "maintainability"}
_IN_25010 = {*_IN_ALL, "functional suitability", "performance efficiency", "compatibility", "security"}
# By the key of its reference, where we have one.
_STANDARDS = {
    "9126": {*_IN_ALL, "functionality", "usability", "efficiency", "portability"},
    "iso2011": {*_IN_25010, "usability", "portability"},
    "iso2023": {*_IN_25010, "interaction capability", "flexibility", "safety"},
}
ISO_CHARACTERISTICS = frozenset().union(*_STANDARDS.values())
# Nobody comes upon these by chance, as they do upon security.
_TELLING = {"functional suitability", "performance efficiency", "compatibility", "interaction capability"}


def are_characteristics(criteria: Iterable[str]) -> bool:
    """Two common words prove nothing."""
    return len({name.casefold() for name in criteria} & ISO_CHARACTERISTICS) > 2


def edition_of(criteria: Iterable[str]) -> str:
    """The reference for ISO/IEC 25010, if the names fit one edition and nothing else."""
    names = {name.casefold() for name in criteria}
    fitting = [key for key, known in _STANDARDS.items() if names <= known]
    return fitting[0] if len(fitting) == 1 and len(names) > 2 and names & _TELLING else ""
