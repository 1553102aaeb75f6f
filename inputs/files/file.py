"""A file as it was sent."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class File:
    """`field` is the parameter that it came in."""

    field: str
    name: str
    data: bytes
