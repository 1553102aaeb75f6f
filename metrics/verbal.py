"""Words for values, only from published scales or from one that the student attributes."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from .expression import Number
from .result import Result
from .rounding import scaled


@dataclass(frozen=True)
class VerbalScale:
    """Bands from the top down, each with its lowest value in hundredths."""

    source: str
    bands: tuple[tuple[Number, str], ...]

    def word(self, value: Number) -> str | None:
        hundredths = scaled(value, 2)
        return next((word for lowest, word in self.bands if hundredths >= lowest), None)


def own_scale(bands: dict[Fraction, str], source: str) -> VerbalScale:
    return VerbalScale(source, tuple((lowest * 100, word) for lowest, word in sorted(bands.items(), reverse=True)))


_KAPPA = VerbalScale(
    "landis1977",
    ((81, "almost perfect"), (61, "substantial"), (41, "moderate"), (21, "fair"), (0, "slight"), (-100, "poor")),
)
_PUBLISHED = {
    "kappa": _KAPPA,
    "kappa_linear": _KAPPA,
    "kappa_quadratic": _KAPPA,
    "roc_auc": VerbalScale("hosmer2013", ((90, "outstanding"), (80, "excellent"), (70, "acceptable"), (50, "poor"))),
    "lr_positive": VerbalScale(
        "jaeschke1994", ((1001, "large"), (500, "moderate"), (200, "small"), (100, "rarely important"))
    ),
    "lr_negative": VerbalScale(
        "jaeschke1994", ((101, ""), (51, "rarely important"), (21, "small"), (10, "moderate"), (0, "large"))
    ),
    "silhouette": VerbalScale(
        "kaufman1990", ((71, "strong"), (51, "reasonable"), (26, "weak"), (-100, "no substantial"))
    ),
}


def published_word(result: Result) -> tuple[str, str] | None:
    """The word for a result and the key of its source, where a published scale covers it."""
    scale = _PUBLISHED.get(result.id)
    word = scale.word(result.exact) if scale and result.exact is not None else None
    return (word, scale.source) if scale and word else None
