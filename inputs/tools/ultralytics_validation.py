"""What YOLO prints around its validation table: settings, layers, timings and a row for each epoch."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from metrics.vocabulary.splits import split_named

from ..readers.reported.printouts import is_detector_heading, printout_blocks
from .ultralytics_training import EPOCH_LINE, MODEL_LINE

_FIRST_LINE = re.compile(r"\s*(?:Ultralytics (?:YOLO)?v?\d+\.\d|YOLOv5 🚀|(?:train|val): (?:weights|data)=)")
_LAST_LINE = re.compile(r"\s*Speed: .*inference")
_AFTERWORD = re.compile(r"\s*(?:Results saved to |Saving .*json|💡 Learn more)")
_TRAINING_ENDS = re.compile(r"\s*(?:\d+ epochs completed|Validating )")
_SCANNED = re.compile(r"val: Scanning '?(.*?)'?(?:\.\.\.| images and labels)")
_SETS = {"test": "Test set:", "validation": "Validation set:", "training": "Training set:"}


def without_yolo_messages(lines: Sequence[str]) -> tuple[list[str], list[str]]:
    """Each run is reduced to its model, its set and its final table. The lines that went are given back."""
    kept: list[str] = []
    left_out: list[str] = []
    end = 0
    for start, stop in _runs(lines):
        kept += lines[end:start]
        run, above = lines[start:stop], next(filter(str.strip, reversed(kept)), "")
        table = _final_table(run)
        kept += [*_titles(run, above), *(run[index] for index in table), ""] if table else [""]
        left_out += [line.strip() for index, line in enumerate(run) if index not in table and line.strip()]
        end = stop
    return [*kept, *lines[end:]], left_out


def _runs(lines: Sequence[str]) -> Iterator[tuple[int, int]]:
    """From the version, or from the first epoch of a paste that begins later, to the timings."""
    end = 0
    for start, line in enumerate(lines):
        is_first = _FIRST_LINE.match(line) or EPOCH_LINE.match(line) or line.split()[:2] == ["Epoch", "GPU_mem"]
        if start < end or not is_first:
            continue
        following = range(start, len(lines))
        last = next((index for index in following if _LAST_LINE.match(lines[index])), None)
        if last is None:
            last = start + max((block.end for block in printout_blocks(lines[start:])), default=1) - 1
        end = last + 1
        while end < len(lines) and _AFTERWORD.match(lines[end]):
            end += 1
        yield start, end


def _final_table(run: Sequence[str]) -> range:
    """The tables between the epochs belong to the training log."""
    last_epoch = max((index for index, line in enumerate(run) if EPOCH_LINE.match(line)), default=None)
    first = 0
    if last_epoch is not None:
        first = next((index for index in range(last_epoch, len(run)) if _TRAINING_ENDS.match(run[index])), len(run))
    blocks = [block for block in printout_blocks(run) if block.start >= first and is_detector_heading(run[block.start])]
    return range(blocks[-1].start, blocks[-1].end) if blocks else range(0)


def _titles(run: Sequence[str], above: str) -> Iterator[str]:
    """A title of the student's own that names the model may say more, such as "YOLOv8n, augmented"."""
    text = "\n".join(run)
    if (model := MODEL_LINE.search(text)) and model[1].casefold() not in above.casefold():
        yield f"Model: {model[1]}"
    if any(map(_TRAINING_ENDS.match, run)):
        yield _SETS["validation"]
    elif scanned := _SCANNED.search(text):
        # The folders that were scanned say more than a heading, which may say "test" over the default set.
        yield _SETS.get(split_named(" ".join(re.split(r"[/\\]", scanned[1])[-2:])), "")
