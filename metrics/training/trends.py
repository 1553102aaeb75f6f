"""Rules of thumb for a series in which lower is better. In doubt they say no. docs/training.md states them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

FEWEST = 3
FEWEST_NOISY = 6
# Each is a share of the series' own value.
LEVEL_WITHIN = 0.02
CLEAR_CHANGE = 0.05
SHORT_RISE = 0.5
# Of its range.
NOISY_SETBACK = 0.1
# A change is no noise once it is this many times the usual move against the trend.
BEYOND_NOISE = 4


def rises(values: Sequence[float]) -> list[float]:
    return [after - before for before, after in pairwise(values) if after > before]


def falls(values: Sequence[float]) -> list[float]:
    return [before - after for before, after in pairwise(values) if after < before]


def is_level(low: float, high: float, *, is_share: bool) -> bool:
    size = min(abs(low), 1 - low) if is_share else abs(low)
    return high - low <= LEVEL_WITHIN * size


def rose(values: Sequence[float]) -> bool:
    """All of the last third lies clearly above all of the first."""
    if len(values) < FEWEST:
        return False
    third = len(values) // 3
    start, end = max(values[:third]), min(values[-third:])
    # A few values can rise by chance, so they must rise further.
    clear = CLEAR_CHANGE if len(values) >= 2 * FEWEST_NOISY else SHORT_RISE
    return end - start > max(clear * abs(start), BEYOND_NOISE / 2 * _usual(falls(values)))


def fell(values: Sequence[float]) -> bool:
    """The last third lies clearly below the first."""
    if len(values) < 2:
        return False
    third = max(1, len(values) // 3)
    start, end = median(values[:third]), median(values[-third:])
    return start - end > CLEAR_CHANGE * abs(start)


def fell_from_first(values: Sequence[float]) -> bool:
    """Both at the end and in most of the later half."""
    later_half = values[len(values) // 2 :]
    return values[0] - max(values[-1], median(later_half)) > LEVEL_WITHIN * abs(values[0])


def rose_from_lowest(values: Sequence[float]) -> bool:
    """It rose and stayed up. One lucky value, a spike and a recovery are not that."""
    if len(values) < FEWEST:
        return False
    lowest = min(values)
    place = values.index(lowest)
    later = values[place + 1 :]
    if len(later) < 2:
        return False
    head, tail = later[: len(later) // 2], later[len(later) // 2 :]
    noise = _usual([*rises(values[: place + 1]), *falls(later)])
    clear = CLEAR_CHANGE * abs(lowest)
    rise = median(tail) - lowest
    stayed_up = min(tail) - lowest > max(clear, BEYOND_NOISE / 2 * noise) and rise > BEYOND_NOISE * noise
    is_recovering = min(rise, later[-1] - lowest) < 0.8 * (median(head) - lowest)
    # Where the curve has wavered, its low is taken from the values around the lowest, which may have been lucky.
    low = median(values[max(0, place - 1) : place + 2]) if noise else sorted(values)[1]
    rests_on_one_value = median(tail) - low <= max(clear / 2, (BEYOND_NOISE - 1) * noise)
    return stayed_up and not is_recovering and not rests_on_one_value


def is_still_falling(values: Sequence[float]) -> bool:
    """The last third lies below the one before it, by more than the noise in them."""
    if len(values) < FEWEST:
        return False
    third = len(values) // 3
    before, last = median(values[-2 * third : -third]), median(values[-third:])
    noise = _usual(rises(values[-2 * third - 1 :]))
    return before - last > max(LEVEL_WITHIN * abs(before), BEYOND_NOISE / 2 * noise)


def fluctuates(values: Sequence[float]) -> bool:
    """It turns at half of its changes, and its usual setback is large for its range."""
    changes = [after - before for before, after in pairwise(values)]
    turns = sum(one * other < 0 for one, other in pairwise(changes))
    if len(values) < FEWEST_NOISY or 2 * turns < len(changes):
        return False
    return _usual(rises(values)) > NOISY_SETBACK * (max(values) - min(values))


def _usual(moves: Sequence[float]) -> float:
    return median(moves) if moves else 0
