"""The clustering task's own options."""

from __future__ import annotations

from ..core import options

STANDARDISE = options.switch("standardise", "Standardise the features first (z scores)", "data")
