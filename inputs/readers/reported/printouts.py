"""scikit-learn's classification report and Ultralytics' validation table, as they are printed."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from .cells import is_empty, is_figure
from .grid import Block, Grid

ALL = "all"
REPORT_HEADINGS = ["Class", "Precision", "Recall", "F1", "Support"]
_REPORT = re.compile(r"(?i)(.*?)\bprecision\s+recall\s+f1[- ]score\s+support\s*")
_DETECTOR = re.compile(r"\s*Class\s+Images\s+(?:Instances|Labels|Targets)\s+(?:Box\()?P\s+R\s+mAP")
_DETECTOR_HEADINGS = ["Class", "Images", "Instances", "Precision", "Recall", "mAP50", "mAP50-95"]
_SECOND_HEAD = re.compile(r"(Mask|Pose)\(P")
_FIT_SUMMARY = re.compile(r"^.*\n=+\nDep\. Variable:.*(?:\n.*\S.*)*\n=+$", re.MULTILINE)


def without_fit_summaries(lines: Sequence[str]) -> tuple[list[str], list[str]]:
    """statsmodels' summary() describes a fit, and holds no results on new cases. Only its title is given back."""
    text = "\n".join(lines)
    titles = [found[0].partition("\n")[0].strip() for found in _FIT_SUMMARY.finditer(text)]
    return _FIT_SUMMARY.sub(lambda found: "\n" * found[0].count("\n"), text).split("\n"), titles


def is_detector_heading(line: str) -> bool:
    return bool(_DETECTOR.match(line))


def printout_blocks(lines: Sequence[str]) -> Iterator[Block]:
    for start, line in enumerate(lines):
        if len(line) > 500:
            continue
        if (found := _REPORT.fullmatch(line)) and found[1].strip().lower() not in ("class", "model", "label"):
            yield from _report(lines, start, found[1])
        elif is_detector_heading(line):
            yield from _detector(lines, start)


def _report(lines: Sequence[str], start: int, before: str) -> Iterator[Block]:
    """`before` is what was printed on the line of the headings."""
    rows = []
    end = start + 1
    for index in range(start + 1, len(lines)):
        words = lines[index].split()
        if not words:
            continue
        if words[0] == "accuracy" and len(words) == 3 and is_figure(words[1]):
            rows.append(["accuracy", "", "", *words[1:]])
        elif cells := _named_figures(words, 4):
            rows.append(cells)
        else:
            break
        end = index + 1
        if rows[-1][0] == "weighted avg" and not "".join(lines[end : end + 1]).strip().startswith("samples"):
            break
    if rows:
        yield Block(Grid(REPORT_HEADINGS, rows, title=before.strip(), kind="report"), start, end)


def _detector(lines: Sequence[str], start: int) -> Iterator[Block]:
    headings = list(_DETECTOR_HEADINGS)
    if second := _SECOND_HEAD.search(lines[start]):
        headings += [f"{second[1]} {heading}" for heading in headings[3:]]
    rows = []
    for line in lines[start + 1 :]:
        if not (cells := _named_figures(line.split(), len(headings) - 1)):
            break
        rows.append([*cells[:3], *map(_with_its_zeros, cells[3:])])
    if rows:
        yield Block(Grid(headings, rows, kind="detector"), start, start + 1 + len(rows))


def _with_its_zeros(score: str) -> str:
    """It is rounded to three digits and then loses its last zeros, so 0.98 is 0.980."""
    return f"{float(score):.3f}" if re.fullmatch(r"[01](?:\.\d\d?)?", score) else score


def _named_figures(words: Sequence[str], count: int) -> list[str]:
    """One figure may be damaged: the row is still the table's, and its reader names the cell."""
    figures = words[-count:]
    if len(words) <= count or sum(is_figure(word) or is_empty(word) for word in figures) < count - 1:
        return []
    return [" ".join(words[:-count]), *figures]
