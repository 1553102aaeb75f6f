import re
from decimal import Decimal

import pyarrow as pa
import pyarrow.compute as pc
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inputs import numbers


@pytest.mark.parametrize(
    ("text", "usually", "with_comma"),
    [
        ("1,250", "1250", "1.25"),
        ("1.125", "1.125", "1.125"),
        ("−0,125", "-0.125", "-0.125"),
        ("1,25", "1.25", "1.25"),
        ("1.250,5", "1250.5", "1250.5"),
        ("1,250.5", "1250.5", "1250.5"),
        ("1.250.000", "1250000", "1250000"),
        ("12,50,000", "1250000", "1250000"),
        ("9\u202f900,5", "9900.5", "9900.5"),
        ("\u200e１２ ", "12", "12"),
        ("2.5E-3", "0.0025", "0.0025"),
    ],
)
def test_a_typed_number(text, usually, with_comma):
    assert numbers.read_number(text) == numbers.read_number(text, "point") == Decimal(usually)
    assert numbers.read_number(text, "comma") == Decimal(with_comma)


@pytest.mark.parametrize("text", ["", ".", "nan", "inf", "1,2,3", "1.2.3", "1 2", "1e", "--1", "5 kg"])
def test_what_is_not_a_number(text):
    assert numbers.read_number(text) is None and numbers.read_number(text, "comma") is None


@given(st.lists(st.lists(st.sampled_from(["0", "1", "25", "250", ".", ",", "-", "−", "e"]), max_size=5).map("".join)))
def test_python_and_arrow_read_the_patterns_alike(texts):
    for pattern in (numbers.WITH_POINT, numbers.WITH_COMMA, numbers.COMMA_OR_THOUSANDS, numbers.POINT_OR_THOUSANDS):
        found = pc.match_substring_regex(pa.array(texts, pa.string()), numbers.whole_cell(pattern))
        assert found.to_pylist() == [bool(re.fullmatch(pattern, text)) for text in texts]
