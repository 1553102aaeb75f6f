"""The page's small table of a department's ranges. Its rows, or a paste below them, become the `scale`."""

from __future__ import annotations

from dataclasses import dataclass

from metrics.survey.analysis import SurveyAnalysis

from ..core.form import paired
from ..core.parameters import Changes, Parameters
from ..core.report import TaskRun
from .scoring import BANDS, OWN, SCALE

_SPAN, _WORDS, _PASTE = "range_span", "range_words", "range_paste"


@dataclass(frozen=True)
class RangesTable:
    """Under a paste, the `rows` show how it was read."""

    is_shown: bool
    rows: list[tuple[str, str]]
    pasted: str


def _typed_rows(given: Parameters) -> list[tuple[str, str]]:
    return paired(given, _SPAN, _WORDS)


def typed_ranges(given: Parameters) -> Changes:
    """While the menu names other ranges, what was typed is carried along unused."""
    if _SPAN not in given and _PASTE not in given:
        return {}
    typed = "; ".join(" ".join(row).strip() for row in _typed_rows(given) if "".join(row).strip())
    return {SCALE.name: [given.value(_PASTE) or typed] if given.value(BANDS.name) == OWN else []}


def ranges_table(attempt: TaskRun) -> RangesTable:
    given, analysis = attempt.request.parameters, attempt.report.analysis if attempt.report else None
    scale, pasted, rows = "\n".join(given.values(SCALE.name)), given.value(_PASTE), _typed_rows(given)
    is_shown = given.value(BANDS.name) == OWN or bool(scale)
    is_read = isinstance(analysis, SurveyAnalysis) and (bool(analysis.scoring.own_bands) or not scale)
    if pasted or not rows:
        bands = analysis.bands.bands if isinstance(analysis, SurveyAnalysis) and is_read else ()
        rows, pasted = [(band.span, band.word) for band in bands], pasted or ("" if is_read else scale)
    if not pasted and (not rows or any(rows[-1])):
        rows.append(("", ""))
    return RangesTable(is_shown, rows, pasted)
