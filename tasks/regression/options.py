"""The regression task's own options."""

from __future__ import annotations

from ..core import options

UNIT = options.text("unit", "Unit", "data", "As in kg or pesos.")
PREDICTORS = options.whole_number("predictors", "Number of predictors", "data", 0, 10**7, -1, "For adjusted R².")
