import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk

from metrics.expression import BLOCK_ROWS
from tests.strategies import generators
from tests.support import as_csv, narrative


@given(generators, st.sampled_from([1e-4, 1, 1e3, 1e9]), st.integers(2, 6))
def test_regression_agrees_with_scikit_learn(api, rng, scale, decimals):
    count = rng.integers(5, 30)
    actual = (rng.normal(1, 2, count).round(rng.integers(1, 9)) + 0.05) * scale
    predicted = actual + rng.normal(0, 1, count).round(2) * scale
    reply = api("regression", text=as_csv(actual=actual, predicted=predicted), predictors=2, decimals=decimals)
    oracles = {
        "mae": sk.mean_absolute_error,
        "mse": sk.mean_squared_error,
        "rmse": sk.root_mean_squared_error,
        "r2": sk.r2_score,
    }
    assert {name: reply.value(name) for name in oracles} == pytest.approx(
        {name: oracle(actual, predicted) for name, oracle in oracles.items()}
    )
    assert reply.value("adjusted_r2") == pytest.approx(
        1 - (1 - sk.r2_score(actual, predicted)) * (count - 1) / (count - 3)
    )
    assert reply.value("baseline_mae") == pytest.approx(sk.mean_absolute_error(actual, np.full(count, actual.mean())))
    if actual.all():
        assert reply.value("mape") == pytest.approx(100 * sk.mean_absolute_percentage_error(actual, predicted))


def test_regression_over_several_blocks_of_rows(api):
    rng = np.random.default_rng(0)
    actual, predicted = rng.normal(50, 5, (2, 2 * BLOCK_ROWS + 7)).round(2)
    reply = api("regression", text=as_csv(actual=actual, predicted=predicted))
    assert reply.value("mae") == pytest.approx(sk.mean_absolute_error(actual, predicted), rel=1e-12)
    assert reply.value("r2") == pytest.approx(sk.r2_score(actual, predicted), rel=1e-12)


def test_what_regression_cannot_work_out_is_undefined(api):
    zero = api("regression", text=as_csv(actual=[0, 10, 20], predicted=[1, 11, 16]), predictors=2)
    assert "15.00%" in zero.result("mape")["undefined"] and zero.value("adjusted_r2") is None and zero.value("mae") == 2
    assert api("regression", text=as_csv(actual=[0.1] * 3, predicted=[0.2, 0.1, 0.1])).value("r2") is None


def test_a_decimal_half_rounds_up_despite_binary_noise(api):
    assert (
        api("regression", text=as_csv(actual=[1.1, 2.2], predicted=[1.0, 2.05]), decimals=2).result("mae")["display"]
        == "0.13"
    )


@pytest.mark.parametrize(
    "text",
    [
        "actual;predicted\n1234,5;1200\n-2,25;-2\n",
        "actual;predicted\n1.234,5;1.200\n-2,25;-2\n",
        'actual,predicted\n"1,234.5","1,200"\n-2.25,-2\n',
        "actual\tpredicted\n1 234,5\t1 200\n−2,25\t−2\n",
        "actual,predicted\n$1234.50,$1200\n(2.25),-2e0\n7,\nNA,3\n",
        "month,actual,forecast\nJan,1234.5,1200\nFeb,-2.25,-2\nTotal,1232.25,1198\n",
    ],
)
def test_numbers_as_spreadsheets_write_them(api, text):
    assert api("regression", text=text).value("mae") == 17.375


def test_several_models_and_folds(api):
    text = as_csv(actual=[1, 2, 3, 4], lstm=[1, 2, 4, 6], arima=[2, 3, 4, 5], fold=[1, 1, 2, 2])
    reply = api("regression", text=text)
    assert [reply.value("mae", of) for of in ("lstm", "arima", "lstm, fold 2")] == [0.75, 1, 1.5]
    assert api("regression", text=text, predicted="lstm").value("mae", "fold sd") == pytest.approx(
        np.std([0, 1.5], ddof=1)
    )


def test_noise_is_seldom_called_bias():
    rng = np.random.default_rng(0)
    texts = (as_csv(actual=range(12), predicted=np.arange(12) + rng.normal(0, 5, 12)) for _ in range(60))
    assert sum("biased" in narrative("regression", text=text) for text in texts) <= 6


@pytest.mark.parametrize(("unit", "written"), [("kg", "2.500 kg"), ("₱", "₱2.500"), ("%", "2.500%")])
def test_units_stand_where_they_belong(unit, written):
    assert f"off by {written} on" in narrative(
        "regression", text=as_csv(actual=[10, 20], predicted=[12, 17]), unit=unit
    )


def test_both_ends_of_the_range_have_the_unit():
    assert "from ₱10 to ₱20." in narrative("regression", text=as_csv(actual=[10, 20], predicted=[12, 17]), unit="₱")


def test_the_narrative_notes_bias_and_large_errors():
    text = narrative("regression", text=as_csv(actual=range(10, 20), predicted=[*range(11, 20), 60]), unit="kg")
    assert "5.000 kg too high" in text and "a few large errors" in text and "did worse than that baseline" in text


@pytest.mark.parametrize(
    ("parameters", "mention"),
    [
        ({"text": "actual,predicted\n10,12\n24 months,18\n30,33"}, "Row 3 of column “actual” is “24 months”"),
        ({"text": "actual,predicted\n10,12\n20,inf\n30,33"}, "Row 3 of column “predicted”"),
        ({"text": "actual,predicted\n10,12"}, "at least two"),
        ({"text": "actual\tpredicted\n1,234\t1,200\n2,500\t2,400"}, "decimals or thousands"),
    ],
)
def test_bad_input_names_row_and_column(api, parameters, mention):
    assert mention in api.refusal("regression", **parameters)
