"""The matrix task's own options."""

from __future__ import annotations

from itertools import pairwise

from inputs.readers.matrix.counts import read_count
from inputs.text import checked_name, clean
from metrics.errors import InputError
from metrics.limits import MOST_MATRICES, MOST_ROWS
from metrics.matrix.confusion import check_labels
from metrics.words import quoted

from ..core import options
from ..core.options import Option, Typed

NAMED_COUNTS = ("tp", "fn", "fp", "tn")


def _cuts(typed: Typed) -> tuple[float, ...]:
    cuts = [options.fraction(item, typed.decimal) for item in options.items(typed.values)]
    numbers = tuple(float(cut) for cut in cuts if cut is not None)
    if not numbers or len(numbers) < len(cuts) or any(low >= high for low, high in pairwise(numbers)):
        raise InputError(
            "cuts",
            f"The cuts are {quoted(clean(', '.join(typed.values)))}. "
            "Give rising numbers without units or thousands commas, as in 300, 600.",
        )
    return numbers


def _grades(typed: Typed) -> tuple[str, ...]:
    grades = tuple(checked_name(item, "grade", "A grade") for item in options.items(typed.values))
    try:
        check_labels([grade.casefold() for grade in grades] or [""], len(grades))
    except InputError as error:
        raise InputError(
            "grade", "Each grade needs a name of its own. List them from low to high, as in C, B, A."
        ) from error
    return grades


def _sizes(typed: Typed) -> tuple[int, ...]:
    return tuple(
        read_count(item, "sizes", f"Class size {number}") for number, item in enumerate(options.items(typed.values), 1)
    )


PICK = options.whole_number("pick", "Which of several matrices", "reading", 1, MOST_MATRICES, 0)
PANEL = options.whole_number("panel", "Which matrix in a notebook’s figure", "reading", 1, MOST_MATRICES, 0)
CONFIRMED = options.switch("confirmed", "The counts match their picture", "hidden", "Accepts cells that are in doubt.")
SIZES: Option[tuple[int, ...]] = Option(
    "sizes", "Class sizes of a normalised matrix", "reading", "text", _sizes, (), hint="As in 60, 940."
)
CUTS: Option[tuple[float, ...]] = Option(
    "cuts",
    "Cut an actual measurement at",
    "reading",
    "text",
    _cuts,
    (),
    hint="As in 300, 600. A value on a cut takes the higher grade.",
)
GRADES: Option[tuple[str, ...]] = Option(
    "grade", "Grades, from low to high", "reading", "text", _grades, (), hint="As in C, B, A."
)
ORDERED = options.switch("ordered", "The classes are in order, so add weighted κ", "metrics")
PREVALENCE = options.number(
    "prevalence",
    "Prevalence in real use",
    "metrics",
    options.between("0.00000001", "0.99999999", percent_too=True),
    "Enter a share between 0 and 1, such as 0.05 or 5%.",
    None,
    hint="As in 0.05 or 5%. For two classes.",
)
BACKGROUND = options.text(
    "background",
    "A detector’s “nothing there” class",
    "hidden",
    "Guessed when it is called background. (none) keeps it as a class.",
)
APPROXIMATE = options.switch("approximate", "The counts come from rounded values", "hidden", "Stated in the text.")
SKIPPED = options.whole_number("skipped", "Rows left out", "hidden", 0, MOST_ROWS, 0, "Stated in the tables’ notes.")
