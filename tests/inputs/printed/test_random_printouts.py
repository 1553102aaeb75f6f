"""Random printouts are read right. Damaged, they are read right or refused."""

import pytest

from benchmarks.printouts import LAYOUTS, printout
from benchmarks.reading import judged, trials

SEEDS = range(6 * len(LAYOUTS))
HARD_SEEDS = {
    "a row of counts under damaged names": (102842, 104746, 105998, 109891, 103912, 100954),
    "a column of counts beside damaged names": (100864, 104134, 100311, 104822),
    "counts that could be cases": (100293, 105621, 105773, 103189, 300219),
    "cases that could be counts": (105851, 107257, 104445, 300827, 301017, 912285),
    "a stray word among the headings": (101659, 108462, 400340, 912808),
    "a stray separator or quotation mark": (106793, 101595),
    "names with a common beginning": (102118, 102516, 101522),
    "caret without names on its axes": (105208,),
    "named counts in a column": (102257,),
    "frames in pieces": (106757, 109987, 903883),
    "classes named like margins": (106378, 103415, 102702, 106958, 107421, 300761),
    "an axis called True over the class 1": (301439, 301513),
    "names with spaces, set flush right, and one line out of place": (701844, 704884, 706289, 706897, 708836),
    "a class called Sum in the last row of counted pairs": (702791, 709365),
    "a stray line in a short list of cases": (702945, 707771),
    "a rare class beside the class -1": (702755,),
    "numbered names that could be a row and a column of counts": (702597,),
    "a slip in the words that mark a tool's layout": (700601, 706819),
    "one count with a decimal mark": (709403,),
    "a stray comma in a count with an exponent": (920857,),
    "a last column of counts that could be names": (800017,),
    "a lone mark between two counts": (805920,),
    "a heading split in two, which pushes the first over the index": (807253,),
    "a table printed twice, with one corner damaged": (803771,),
    "a misspelt total beside a single class": (806576,),
    "a class named like a total, on one side only": (809342,),
    "every prediction is the class None": (902332,),
}


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_printout_is_never_read_as_another_matrix(layout):
    done = list(trials(SEEDS, [layout]))
    assert len(done) == 12
    failures = [str(trial) for trial in done if trial.has_failed]
    assert not failures, "\n\n".join(failures)


@pytest.mark.parametrize("kind", HARD_SEEDS)
def test_printouts_that_invite_a_wrong_reading(kind):
    failures = [str(trial) for trial in trials(HARD_SEEDS[kind]) if trial.has_failed]
    assert not failures, "\n\n".join(failures)


@pytest.mark.parametrize(
    ("seed", "printed", "slip"),
    [
        (805920, "3        1", "3 x       1"),
        (805920, "3        1", "3    #    1"),
        (806576, "Row Total", "Rxow Total"),
        (806576, "Column Total", "Column Totxal"),
        (806576, "Support |           58", "Support |           5x8"),
        (807253, "Predicted label", "Pred\ticted label"),
    ],
)
def test_the_same_slip_in_another_place(seed, printed, slip):
    clean = printout(seed)
    assert printed in clean.text
    trial = judged(seed, clean, clean.text.replace(printed, slip), is_damaged=True)
    assert not trial.has_failed, str(trial)
