"""Reads random printouts, clean and damaged, and counts those that come out right, refused or wrong."""

from __future__ import annotations

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from inputs.files.source import read_paste
from inputs.readers.matrix.read_matrix import ReadMatrix
from metrics.errors import InputError
from metrics.matrix.confusion import ConfusionMatrix
from tasks.core.parameters import Parameters
from tasks.core.reading import ReadingLog
from tasks.matrix.arranging import arrange
from tasks.matrix.reading import read_matrix

from .measure import Figure
from .printouts import LAYOUTS, layout_of, printout
from .printouts.damage import damaged
from .printouts.truth import Printout, Truth

INPUTS = 2000
VERDICTS = ("right", "refused", "wrong")


@dataclass(frozen=True)
class Trial:
    seed: int
    text: str
    truth: Truth
    is_damaged: bool
    verdict: str
    outcome: str

    @property
    def layout(self) -> str:
        return layout_of(self.seed)

    @property
    def has_failed(self) -> bool:
        return self.verdict == "wrong" or (self.verdict == "refused" and not self.is_damaged)

    def __str__(self) -> str:
        heading = f"--- {self.layout}, seed {self.seed}, {'damaged' if self.is_damaged else 'clean'}: {self.verdict}"
        return f"{heading}\n{self.text}\ntrue: {self.truth.names} {self.truth.rows}\nread: {self.outcome}"


def trials(seeds: Iterable[int], layouts: Sequence[str] = ()) -> Iterator[Trial]:
    """Each seed gives two inputs: a clean printout and a damaged copy."""
    for seed in seeds:
        if not layouts or layout_of(seed) in layouts:
            clean = printout(seed)
            yield judged(seed, clean, clean.text, is_damaged=False)
            yield judged(seed, clean, damaged(clean, Random(f"damage {seed}")), is_damaged=True)


def _read(text: str, reading_log: ReadingLog) -> ReadMatrix:
    """The steps of the matrix task up to its checked counts. The metrics are not needed here."""
    read_options = Parameters({})
    read = arrange(read_matrix([read_paste(text)], read_options, reading_log), read_options, reading_log)
    ConfusionMatrix(read.rows, read.labels, read.positive)
    return read


def judged(seed: int, clean: Printout, text: str, *, is_damaged: bool) -> Trial:
    try:
        read = _read(text, ReadingLog())
    except InputError as refusal:
        return Trial(seed, text, clean.truth, is_damaged, "refused", str(refusal))
    except Exception as crash:  # A crash is no refusal, and must not hide the other counts.
        return Trial(seed, text, clean.truth, is_damaged, "wrong", repr(crash))
    verdict = "right" if _is_right(read, clean, is_damaged=is_damaged) else "wrong"
    return Trial(seed, text, clean.truth, is_damaged, verdict, f"{read.labels} {read.rows}, positive {read.positive}")


def _is_right(read: ReadMatrix, clean: Printout, *, is_damaged: bool) -> bool:
    truth = clean.truth
    labels = read.labels
    if len(labels) != len(truth.names):
        return False
    # Damage may cost a matrix its names, but not its counts.
    lost_names = is_damaged and not read.has_names and set(labels) != set(truth.names)
    if clean.has_names and not lost_names:
        places = _places(labels, truth.names, changed=int(is_damaged))
    else:
        places = _unnamed_places(labels, read.positive, clean)
    if places is None:
        return False
    if clean.positive and not is_damaged and read.positive != labels[places[truth.names.index(clean.positive)]]:
        return False
    return truth.rows == tuple(tuple(read.rows[row][column] for column in places) for row in places)


def _places(labels: list[str], names: Sequence[str], changed: int) -> list[int] | None:
    """Where each true class is among the labels, of which `changed` may be spelled otherwise."""
    strange = [place for place, label in enumerate(labels) if label not in names]
    if len(strange) > changed:
        return None
    return [labels.index(name) if name in labels else strange[0] for name in names]


def _unnamed_places(labels: list[str], positive: str | None, clean: Printout) -> list[int]:
    """Classes without names keep their printed order. Named counts only say which class is the positive one."""
    if positive and clean.positive == clean.truth.names[0]:
        return [labels.index(positive), 1 - labels.index(positive)]
    return list(range(len(labels)))


def reading() -> Iterator[Figure]:
    tally = Counter((trial.is_damaged, trial.verdict) for trial in trials(range(INPUTS // 2)))
    each = f"of {INPUTS // 2:,}"
    yield Figure("Clean printouts read wrongly", tally[False, "wrong"], 0, each)
    yield Figure("Clean printouts refused", tally[False, "refused"], 0, each)
    yield Figure("Damaged printouts read wrongly", tally[True, "wrong"], 0, f"{each}; {tally[True, 'refused']} refused")


def _line(name: str, done: Sequence[Trial]) -> str:
    tally = Counter((trial.is_damaged, trial.verdict) for trial in done)
    return f"{name:22}" + "".join(f"{tally[state, verdict]:9}" for state in (False, True) for verdict in VERDICTS)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.reading", description=__doc__)
    parser.add_argument("inputs", type=int, nargs="?", default=INPUTS, metavar="N", help="how many; half are damaged")
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="the first printout's seed")
    parser.add_argument("--seeds", type=int, nargs="+", metavar="S", help="only the printouts with these seeds")
    parser.add_argument("--show", type=int, default=0, metavar="K", help="print each layout's K shortest failures")
    parser.add_argument("--only", nargs="+", default=(), choices=LAYOUTS, metavar="LAYOUT", help="skip other layouts")
    given = parser.parse_args()
    done = list(trials(given.seeds or range(given.seed, given.seed + given.inputs // 2), given.only))
    by_layout = {layout: [trial for trial in done if trial.layout == layout] for layout in given.only or LAYOUTS}
    for own in by_layout.values():
        failures = sorted((trial for trial in own if trial.has_failed), key=lambda trial: len(trial.text))
        for trial in failures[: given.show]:
            print(trial, end="\n\n")
    print(f"{'':22}{'clean':>27}{'damaged':>27}")
    print(f"{'layout':22}" + "".join(f"{verdict:>9}" for verdict in VERDICTS * 2))
    for layout, own in (*by_layout.items(), ("all", done)):
        if own:
            print(_line(layout, own))
    if failed := sorted({trial.seed for trial in done if trial.has_failed}):
        print("Failed seeds:", *failed)


if __name__ == "__main__":
    main()
