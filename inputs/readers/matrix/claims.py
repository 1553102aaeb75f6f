"""Numbers from a draft, written as `id:number` or `id[class]:number`."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import NamedTuple

from inputs.numbers import SIGN, plain
from inputs.text import clean
from metrics.family import CATALOGUE, metric_id_of
from metrics.matrix.claims import Claim, ClaimError
from metrics.words import quoted

_CLAIM = re.compile(r"(\w+) ?(?:\[(.+)\])? ?[:=] ?(.*)")
_VALUE = re.compile(f"({SIGN}?{plain(15)}) ?(%?)", re.ASCII)


class ClaimParts(NamedTuple):
    id: str
    of: str | None
    value: str

    @property
    def key(self) -> str:
        return self.id if self.of is None else f"{self.id}[{self.of}]"


def split_claim(text: str) -> ClaimParts | None:
    parts = _CLAIM.fullmatch(clean(text))
    if not parts:
        return None
    name = parts[1].lower()
    metric_id = metric_id_of(name)
    return ClaimParts(metric_id, parts[2] and parts[2].strip(), parts[3])


def read_claim(text: str) -> Claim:
    parts = split_claim(text)
    if not parts:
        raise ClaimError(
            f"{quoted(clean(text))} cannot be read. "
            "Write a metric and its value, as in accuracy:95.65% or recall[Grade A]:0.89.",
            text,
        )
    number = _VALUE.fullmatch(parts.value.replace(",", "."))
    if not number:
        raise ClaimError(
            f"{quoted(parts.value)} is not a number. Enter the value as your draft has it, such as 0.88 or 88.0%.", text
        )
    digits, percent_sign = number.groups()
    typed = Fraction(digits.replace("−", "-"))
    decimals = digits.partition(".")[2]
    # No share or correlation passes 1, so such a number is a percentage without its sign.
    is_percentage = bool(percent_sign) or (
        abs(typed) > 1 and any(m.id == parts.id and m.scale.high == 1 for m in CATALOGUE)
    )
    return Claim(text, parts.id, parts.of, typed, len(decimals), 100 if is_percentage else 1)
