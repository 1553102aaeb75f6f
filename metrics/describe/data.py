"""The described columns of a table, as they were read."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..expression import Floats

MISSING = -1
# As in "Response time (s)" and "Mass [kg]".
_WITH_UNIT = re.compile(r"(.+?) ?[(\[](?:in )?([^\s()\[\]\d][^\s()\[\]]{0,11})[)\]]")


@dataclass(frozen=True, eq=False)
class Measurements:
    """An empty cell is NaN. `cell_unit` stood beside each number, as in "340 ms"."""

    name: str
    values: Floats
    cell_unit: str = ""

    @cached_property
    def missing(self) -> int:
        return int(np.isnan(self.values).sum())

    @property
    def unit(self) -> str:
        found = _WITH_UNIT.fullmatch(self.name)
        return self.cell_unit or (found[2] if found else "")

    @property
    def quantity(self) -> str:
        """The name without its unit."""
        found = _WITH_UNIT.fullmatch(self.name)
        return found[1] if found and found[2] == self.unit else self.name

    @property
    def heading(self) -> str:
        """The name with its unit."""
        return f"{self.quantity} ({self.unit})" if self.unit else self.name


@dataclass(frozen=True, eq=False)
class Categories:
    """`codes` has each row's place in `labels`, or `MISSING`. Every label occurs."""

    name: str
    labels: tuple[str, ...]
    codes: NDArray[np.int16]

    @cached_property
    def missing(self) -> int:
        return int((self.codes == MISSING).sum())


Variable: TypeAlias = Measurements | Categories


@dataclass(frozen=True, eq=False)
class Observations:
    """`group` is none of the `variables`, and has no missing value."""

    n: int
    variables: tuple[Variable, ...]
    group: Categories | None = None
