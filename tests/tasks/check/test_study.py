import pytest

from inputs.files.file import File
from metrics.errors import InputError
from tasks.project.gathering import Item

from .support import found, outcome, table


def project(**files):
    return [Item.of(File("data", f"results/{name}.txt", text.encode())) for name, text in files.items()]


FORECASTS = project(
    LSTM="Validation RMSE: 16.9\nValidation MAE: 10.1\nTest RMSE: 18.2\nTest MAE: 11.4\n",
    ARIMA="Test RMSE: 31.5\nTest MAE: 22.1\n",
)
CLASSIFIER = project(SVM="Confusion matrix:\n[[46  3  1]\n [ 5 41  4]\n [ 2  6 12]]\n")


def errors(lstm="18.2 | 11.4", arima="31.5 | 22.1", caption="Table 1. Test errors"):
    return table("Model | RMSE | MAE", f"LSTM | {lstm}", f"ARIMA | {arima}", caption=caption)


def test_a_draft_that_agrees():
    checked = outcome(errors(), data=FORECASTS)
    assert (checked.findings, checked.checked) == ([], 4)


@pytest.mark.parametrize(
    ("draft", "level", "right", "cause"),
    [
        (errors(arima="35.1 | 22.1"), "wrong", "31.5", "changed places"),
        (errors(lstm="16.9 | 11.4"), "wrong", "18.2", "validation set"),
        (errors(lstm="16.9 | 11.4", caption=""), "question", "18.2", "validation set"),
        (errors(arima="31.5 | 11.4"), "wrong", "22.1", "that of LSTM"),
        ("The LSTM had an RMSE of 19.4.", "question", "18.2", "earlier run"),
    ],
)
def test_a_number_that_differs_has_its_likely_cause(draft, level, right, cause):
    (finding,) = outcome(draft, data=FORECASTS).findings
    assert (finding.level, finding.kind, finding.right) == (level, "study", right)
    assert cause in finding.message and ".txt" in finding.message


def test_a_table_that_differs_throughout_is_only_asked_about():
    levels = {each.level for each in outcome(errors("20.4 | 12.9", "33.0 | 24.8"), data=FORECASTS).findings}
    assert levels == {"question"}


def test_another_average():
    """scikit-learn gives these counts an accuracy of .825, a macro recall of .780 and a weighted one of .825."""
    draft = table("Model | Accuracy | Macro recall", "SVM | 0.825 | 0.825")
    (finding,) = outcome(draft, data=CLASSIFIER).findings
    assert finding.right == "0.780" and "weighted average" in finding.message
    assert found(draft.replace("Macro recall", "Recall"), data=CLASSIFIER) == []


def test_it_says_when_nothing_could_be_compared():
    (notice,) = outcome(table("Model | RMSE", "Prophet | 26.7"), data=FORECASTS).notices
    assert notice.code == "not_compared" and "LSTM" in notice.message


def test_bad_data_is_refused_under_its_own_field():
    with pytest.raises(InputError) as refusal:
        outcome(errors(), data=[Item.of(File("data", "chapter.json", b"{"))])
    assert refusal.value.field == "data"
