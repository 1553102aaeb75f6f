"""What Hugging Face's Trainer logs: its log_history, saved or printed, and the table that it shows in a notebook."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, TypeAlias

from metrics.notice import Notice
from metrics.vocabulary.splits import Split

from ..readers.training.history import History
from ..readers.training.log import Log, Mention
from ..readers.training.tables import read_table

Records: TypeAlias = Sequence[tuple[int, Mapping[str, str]]]
_OWN_KEYS = frozenset({"eval_loss", "eval_runtime", "grad_norm", "train_runtime"})
_CHECKPOINT = re.compile(r"checkpoint-(\d{1,12})\W*$")
_AFTER_TRAINING = Notice("left_out", "An evaluation that was logged after training was left out.")
_RENUMBERED = Notice(
    "renumbered",
    "The Trainer’s table rounds its epochs down, so under gradient accumulation it starts at 0 and may repeat or skip "
    "a number. Each row is reported under the epoch that it ends.",
)


def knows(history: History) -> bool:
    is_state = "global_step" in history.beside
    has_own_keys = not _OWN_KEYS.isdisjoint(history.headings) and {"loss", "eval_runtime"} & {*history.headings}
    return _is_table(history) or ("epoch" in history.headings and bool(is_state or has_own_keys))


def read_history(history: History, field: str) -> Log | None:
    return _read_table(history, field) if _is_table(history) else _read_records(history, field)


def _is_table(history: History) -> bool:
    return {"Training Loss", "Validation Loss"} <= set(history.headings)


def _read_table(history: History, field: str) -> Log | None:
    """Only its losses say their set."""
    log = read_table(replace(history, unnamed_side=Split.VALIDATION), field)
    if log is None or log.unit != "epoch" or log.is_elapsed:
        return log
    printed = [int(entry.epoch) for entry in log.entries]
    gaps = {later - earlier for earlier, later in pairwise(printed)}
    if printed[0] == 0 and gaps <= {0, 1, 2} and gaps - {1}:
        for entry, epoch in zip(log.entries, _epochs_ended(printed), strict=True):
            entry.epoch = epoch
        log.notices.append(_RENUMBERED)
    return log


def _epochs_ended(printed: Sequence[int]) -> Sequence[int]:
    """Epoch 2.99 is printed as 2. Later versions write such a row over the one before, if that has its number."""
    if all(number in (place, place + 1) for place, number in enumerate(printed)):
        return range(1, len(printed) + 1)
    # A number that follows a skip is an epoch's exact end, unless the next one was written over it.
    is_last_exact = printed[-1] - printed[-2] == 2
    return [*(number + 1 for number in printed[:-1]), printed[-1] + (not is_last_exact)]


def _read_records(history: History, field: str) -> Log | None:
    records = [(number, record) for number, record in history.records() if "epoch" in record]
    summaries = _summaries(records, history.headings)
    during = list(_during_training(records, summaries))
    if any("loss" in record for _, record in during):
        # A callback's loss over the training set would be a second training loss.
        during = [(number, {key: record[key] for key in record if key != "train_loss"}) for number, record in during]
    # The console leaves out the step, whose column marks a log in which most cells are empty.
    stepped = replace(history, headings=list(dict.fromkeys([*history.headings, "step"])))
    log = read_table(stepped.of_records([(number, {"step": "", **record}) for number, record in during]), field)
    if log is None:
        return None
    log.is_elapsed = True
    if len(records) > len(during) + len(summaries):
        log.notices.append(_AFTER_TRAINING)
    _add_state(log, history.beside, has_ended=bool(summaries))
    return log


def _summaries(records: Records, headings: Sequence[str]) -> set[int]:
    """The rows with which training ends. A callback that evaluates the training set logs rows much like them."""
    timed = {number: record for number, record in records if "train_runtime" in record}
    if "total_flos" in headings:
        return {number for number, record in timed.items() if "total_flos" in record}
    evaluated_next = {number for (number, _), (_, later) in pairwise(records) if "eval_loss" in later}
    of_callback = evaluated_next & timed.keys()
    return timed.keys() - of_callback if len(of_callback) > 1 else set(timed)


def _during_training(records: Records, summaries: set[int]) -> Iterator[tuple[int, Mapping[str, str]]]:
    """`evaluate` may follow training, on the best checkpoint or on the test set."""
    ended_at = None
    for number, record in records:
        if number in summaries:
            ended_at = record["epoch"]
        elif ended_at is None or record["epoch"].removesuffix(".0") != ended_at.removesuffix(".0"):
            ended_at = None
            yield number, record


def _add_state(log: Log, state: Mapping[str, Any], *, has_ended: bool) -> None:
    done, planned = state.get("global_step"), state.get("max_steps")
    if isinstance(done, int) and isinstance(planned, int) and done < planned and not has_ended:
        log.lacks_end = True
        message = (
            f"This state was saved at step {done:,} of {planned:,}. Unless training stopped there, use the "
            "trainer_state.json of the last checkpoint."
        )
        log.notices.append(Notice("cut_off", message))
    if checkpoint := _CHECKPOINT.search(str(state.get("best_model_checkpoint"))):
        at_step = [entry for entry in log.entries if entry.step == int(checkpoint[1])]
        log.mentions = [Mention(entry.line, entry.epoch) for entry in at_step[-1:]]
