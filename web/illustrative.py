"""How long the mark of made-up data lasts on a page: through corrections, until the student's own numbers take over."""

from __future__ import annotations

import re
from difflib import SequenceMatcher
from functools import cache

from tasks.core.form import Submission
from tasks.core.parameters import Parameters
from tasks.core.request import Request
from tasks.core.settings import ILLUSTRATIVE
from tasks.core.task import AnyTask

# A number that stands alone, as in "0.91" or "40", but not in "F1" or in "3. It is easy to use".
_NUMBER = re.compile(r"(?<![\w.])\d+(?:\.\d+)?(?![\w.])")
# Any data has these.
_COMMON = ("0", "1")
_COMPARED_CHARACTERS = 1500
# Two of four counts are more than a coincidence, and one is not.
_LEAST_SHARED = 0.4


def example_behind(task: AnyTask, given: Parameters) -> str:
    """The key of the example that marked data still resembles. Data from the example project resembles none."""
    numbers = _numbers_in(task, given)
    return next((each.key for each in task.presets if _resembles(numbers, _example_numbers(task, each.key))), "")


def without_lapsed_mark(task: AnyTask, submission: Submission, *, is_live: bool) -> Submission:
    """The form's `illustrative_of` is what `example_behind` said of the data before this edit."""
    posted, given = submission.posted, submission.parameters
    if posted.value(ILLUSTRATIVE.name) != "1" or given.value(ILLUSTRATIVE.name) == "0":
        return submission
    if posted.value("reread") == "new":
        holds = False
    elif is_live and posted.value("preset"):
        # The first correction in an editable table, which may hold counts where the example has rows.
        holds = True
    elif example := task.preset_named(posted.value("illustrative_of")):
        holds = _resembles(_numbers_in(task, given), _example_numbers(task, example.key))
    else:
        holds = not submission.has_new_data and task.has_own_data(Request(task.id, given))
    return submission.changed({ILLUSTRATIVE.name: ["1"] if holds else []})


def _numbers_in(task: AnyTask, given: Parameters) -> list[str]:
    """Typed counts are sorted, so that transposing or reordering changes nothing. A text's headings do not count."""
    if counts := task.form.typed_counts(given):
        numbers = sorted(_NUMBER.findall(" ".join(counts)))
    else:
        text = given.value("text").replace("\r", "")[:_COMPARED_CHARACTERS]
        numbers = _NUMBER.findall(text.partition("\n")[2])
    return [number for number in numbers if number not in _COMMON]


@cache
def _example_numbers(task: AnyTask, key: str) -> list[str]:
    example = task.preset_named(key)
    assert example
    given = Parameters(example.parameters)
    return _numbers_in(task, given.changed({"text": [example.data()]}) if example.data else given)


def _resembles(numbers: list[str], example: list[str]) -> bool:
    shared = sum(block.size for block in SequenceMatcher(None, numbers, example, autojunk=False).get_matching_blocks())
    return shared > 0 and shared >= _LEAST_SHARED * min(len(numbers), len(example))
