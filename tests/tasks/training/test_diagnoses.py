"""On generated runs, what is said of a curve is true of it, and a curve in doubt is only described."""

import math
import random
from statistics import mean

import pytest

from metrics.training.shapes import (
    Broke,
    ByPhase,
    Diverged,
    Flat,
    Level,
    NoBetterLater,
    Noisy,
    Overfitted,
    StillImproving,
    TooShort,
)
from tests.reports.style import check_style
from tests.support import report_of

from .logs import keras_epochs

SEEDS = range(12)
DIAGNOSES = (Broke, Diverged, Flat, Overfitted)


def falling(rng, count, start=1.2, floor=0.1, noise=0.0):
    pace = rng.uniform(2, 5)
    return [abs(floor + (start - floor) * math.exp(-epoch / pace) + rng.gauss(0, noise)) for epoch in range(count)]


def noisy(rng):
    count = rng.randint(8, 50)
    return [(1, falling(rng, count), falling(rng, count, floor=0.5, noise=rng.uniform(0.03, 0.15)))]


def plateaued(rng):
    count = rng.randint(25, 60)
    return [(1, falling(rng, count), falling(rng, count, floor=0.4, noise=0.01))]


def two_phases(rng):
    """Unfreezing makes both losses jump, and then they fall at every epoch."""
    first, second = rng.randint(5, 12), rng.randint(5, 12)
    frozen = (1, falling(rng, first, floor=0.3), falling(rng, first, floor=0.35))
    return [frozen, (first + 1, falling(rng, second, rng.uniform(0.5, 3)), falling(rng, second, 2, 0.6))]


def cut(rng):
    ((_, loss, val_loss),) = plateaued(rng)
    level = [0.4 + rng.uniform(0, 0.004) for _ in range(5)]
    return [(len(loss) - 4, loss[-5:], rng.choice([val_loss[-5:], level]))]


def overfitting(rng):
    count = rng.randint(20, 40)
    base = falling(rng, count, floor=0.3, noise=0.005)
    return [(1, [1 / (1 + epoch / 3) for epoch in range(count)], [v + 0.002 * at**2 for at, v in enumerate(base)])]


def diverging(rng):
    loss = [0.7 * 1.5**epoch * rng.uniform(0.9, 1.1) for epoch in range(rng.randint(4, 12))]
    return [(1, loss, [1.1 * value for value in loss])]


def stuck(rng):
    count = rng.randint(4, 20)
    return [(1, *([0.693 + rng.uniform(0, 0.003) for _ in range(count)] for _ in range(2)))]


def still_falling(rng):
    count = rng.randint(4, 15)
    return [(1, *([start * 0.9**epoch for epoch in range(count)] for start in (1, 1.2)))]


def at_random(rng):
    count = rng.randint(1, 12)
    return [(1, *([rng.uniform(0.1, 2) for _ in range(count)] for _ in range(2)))]


def read(phases):
    """Its report, and its two series by phase and epoch."""
    text, loss, val_loss = "", {}, {}
    for place, (first, *series) in enumerate(phases):
        own, validated = ([round(value, 4) for value in values] for values in series)
        text += keras_epochs({"loss": own, "val_loss": validated}, first)
        loss |= {(place, epoch): value for epoch, value in enumerate(own, first)}
        val_loss |= {(place, epoch): value for epoch, value in enumerate(validated, first)}
    return report_of("training", text=text, depth="standard"), loss, val_loss


def check_move(move, series):
    assert [float(move.before.number), float(move.after.number)] == [series[move.start[:2]], series[move.end[:2]]]


def check_finding(found, loss, val_loss):
    values = list(val_loss.values())
    match found:
        case Overfitted(validation=rise, training=fall):
            check_move(rise, val_loss)
            check_move(fall, loss)
            phase = [value for at, value in val_loss.items() if at[0] == rise.start.phase]
            later = phase[phase.index(min(phase)) + 1 :]
            assert rise.start.phase == rise.end.phase and val_loss[rise.start[:2]] == min(phase) and len(later) > 1
            assert min(later[len(later) // 2 :]) > 1.05 * min(phase) and fall.after.number < fall.before.number
        case Diverged(training=move):
            check_move(move, loss)
            own = list(loss.values())
            assert min(own[-(len(own) // 3) :]) > 1.05 * max(own[: len(own) // 3])
        case Level(low=low, high=high):
            assert (float(low.number), float(high.number)) == (min(values), max(values))
            assert max(values) <= 1.02 * min(values) and isinstance(found, Flat) == ((0, 1) in loss)
        case NoBetterLater(since=move):
            check_move(move, val_loss)
            assert float(move.before.number) == min(values) and move.end[:2] == max(val_loss)
        case StillImproving():
            assert values[-1] < min(values[:-1])
        case ByPhase(moves=moves):
            for move in moves:
                check_move(move, val_loss)
                own = [at for at in val_loss if at[0] == move.start.phase]
                assert (move.start[:2], move.end[:2]) == (own[0], own[-1])
        case Noisy(setbacks=setbacks, changes=changes):
            best = min(val_loss, key=val_loss.get)
            own = [value for at, value in val_loss.items() if at[0] == best[0]]
            assert (setbacks, changes) == (sum(map(float.__lt__, own, own[1:])), len(own) - 1)
        case _:
            assert found == TooShort(len(values)) and len(values) < 3


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "expected"),
    [
        (noisy, ()),
        (plateaued, ()),
        (two_phases, ()),
        (cut, ()),
        (overfitting, (Overfitted,)),
        (diverging, (Diverged,)),
        (stuck, (Flat,)),
        (still_falling, (StillImproving,)),
        (at_random, None),
    ],
)
def test_each_finding_is_true_and_only_a_clear_curve_is_diagnosed(make, expected):
    for seed in SEEDS:
        report, loss, val_loss = read(make(random.Random(seed)))
        (trained,) = report.analysis.runs
        for found in trained.findings:
            check_finding(found, loss, val_loss)
        if expected is not None:
            diagnosed = {type(found) for found in trained.findings if isinstance(found, DIAGNOSES + expected)}
            assert diagnosed == set(expected), seed
        if seed < 2:
            check_style(report.document)


def test_a_loss_logged_by_batch_is_judged_by_each_epochs_mean():
    for seed in SEEDS:
        rng = random.Random(seed)
        batches = [[round(rng.expovariate(1 / level), 4) for _ in range(30)] for level in falling(rng, 5, 0.5, 0.05)]
        # The first epoch ends on a lucky batch, and the last on an unlucky one.
        batches[0][-1], batches[-1][-1] = 0.0004, 0.3
        lines = (
            f"Epoch [{epoch}/5], Step [{step}/30], Loss: {loss:.4f}"
            for epoch, losses in enumerate(batches, 1)
            for step, loss in enumerate(losses, 1)
        )
        (trained,) = report_of("training", text="\n".join(lines)).analysis.runs
        means = list(map(mean, batches))
        assert trained.best_epoch == means.index(min(means)) + 1
        assert float(trained.leading.number) == pytest.approx(min(means), abs=6e-5)
        assert not any(isinstance(found, DIAGNOSES) for found in trained.findings)


def test_a_loss_that_is_not_finite_to_the_end_is_said_to_be_so_from_its_first_such_epoch():
    for seed in SEEDS:
        rng = random.Random(seed)
        finite, broken = rng.randint(2, 9), rng.randint(0, 3)
        loss = [*falling(rng, finite), math.nan, 0.5] + [math.nan] * broken
        (trained,) = report_of("training", text=keras_epochs({"loss": loss})).analysis.runs
        assert [found.since.epoch for found in trained.findings.all(Broke)] == ([finite + 3] if broken else [])
