"""The benchmark's verdicts: a scorer that is too kind would hide a wrong count."""

from dataclasses import replace

import pytest

from benchmarks.pictures.drawing import picture
from benchmarks.pictures.scoring import EXACT, MARKED, REFUSED, WRONG, judged
from benchmarks.pictures.styles import HELD_OUT, TUNING
from benchmarks.pictures.truth import Picture, Shown
from inputs.heat_maps.seen import Seen, SeenMatrix

NAMES = ("No", "Yes")
DRAWN = Picture(0, b"", "png", "", (Shown((("1,204", "7"), ("0", "1.2e+03")), NAMES, "predicted", False),))
READ = SeenMatrix((("1204", "7"), ("0", "1.2e+03")), NAMES, NAMES, "predicted", rounded=frozenset({(1, 1)}))
MISREAD = (("1204", "1"), ("0", "1.2e+03"))


@pytest.mark.parametrize(
    ("change", "verdict"),
    [
        ({}, EXACT),
        ({"doubts": {(0, 0): "Faint."}}, MARKED),
        ({"cells": MISREAD, "doubts": {(0, 1): "Faint."}}, MARKED),
        ({"cells": MISREAD, "doubts": {(0, 0): "Faint."}}, WRONG),
        ({"cells": (("1204",),)}, WRONG),
        ({"rounded": frozenset()}, WRONG),
        ({"rows_are": ""}, WRONG),
        ({"is_normalised": True}, WRONG),
    ],
)
def test_only_a_mark_on_the_misread_cell_excuses_it(change, verdict):
    assert judged(DRAWN, Seen((replace(READ, **change),))).verdict == verdict


def test_a_refusal_is_right_only_where_there_is_no_matrix():
    refusal, chart = Seen(refusal="A line chart."), replace(DRAWN, matrices=())
    assert judged(DRAWN, refusal).verdict == REFUSED and judged(DRAWN, refusal).has_failed
    assert not judged(chart, refusal).has_failed
    assert judged(chart, Seen((READ,))).verdict == WRONG


@pytest.mark.parametrize("choice", ["colour_maps", "fonts", "font_sizes", "figure_sizes", "dpis", "class_lists"])
def test_held_out_styles_are_never_tuned_on(choice):
    assert not set(getattr(TUNING, choice)) & set(getattr(HELD_OUT, choice))


def test_a_seed_always_gives_the_same_picture():
    assert picture(6) == picture(6) != picture(10)
