"""What the chapter and the panel's questions say about compared models and numeric predictions."""

import re

import pytest

from reports.document import Figure, Run, Table
from reports.questions import spoken
from tests.support import as_csv, chapter, everything, narrative, report_of

# Accuracy 970 and 957 of 1,000; recall 40 and 48 of 60.
MATRICES = {"matrix": ["40,20;10,930", "48,12;31,909"], "model": ["Tree", "Net"]}
# Wary is right on all 30 negatives and 8 of 10 positives; Eager on every positive and 10 negatives.
LABELS = as_csv(actual=[1] * 10 + [0] * 30, Wary=[1] * 8 + [0] * 32, Eager=[1] * 30 + [0] * 10)
# Steady is off by 2 each time (MAE 2, RMSE 2); Spiky once, by 6 (MAE 1.5, RMSE 3).
FORECASTS = as_csv(actual=[10, 20, 30, 40], Steady=[12, 18, 32, 38], Spiky=[10, 20, 30, 46])
SAMPLES = [
    *(("compare", {"preset": key}) for key in ("sentiment", "loans", "matrices")),
    *(("regression", {"preset": key}) for key in ("yield", "demand")),
    ("compare", {"text": as_csv(actual=[1, 0], a=[1, 0], b=[1, 0])}),
    ("compare", {"text": as_csv(actual=[1, 0], a=[0.9, 0.1], b=[3.5, 3.5]), "metric": "brier"}),
    ("compare", {"matrix": ["0,2;0,5", "0,2;0,5"], "metric": ["precision", "prevalence"]}),
    ("compare", {"matrix": ["1,0;0,0", "0,2;0,5"]}),
    ("regression", {"text": as_csv(actual=[0, 0], predicted=[0, 0]), "metric": "mape"}),
    ("regression", {"text": as_csv(actual=[1e-300, 1e100], predicted=[1e100, -1e100], fold=[1, 2]), "metric": "r2"}),
]


def answers(task, **parameters):
    questions = report_of(task, **parameters).questions
    return {each.id: spoken(each.answer) for each in questions}


def figures(task, **parameters):
    return {block.key: block.plot for block in chapter(task, **parameters).blocks if isinstance(block, Figure)}


@pytest.mark.parametrize(("task", "parameters"), SAMPLES)
@pytest.mark.parametrize(
    "wording", [{"depth": "brief"}, {"depth": "standard", "omit": "intervals"}, {"omit": "intervals"}]
)
def test_without_intervals_nothing_mentions_one_or_a_test(task, parameters, wording):
    text = " ".join([everything(task, **parameters, **wording), *answers(task, **parameters, **wording).values()])
    assert not re.search(r"interval|\bCI\b|ignifican|McNemar|DeLong’s|No test|not tested", text)


@pytest.mark.parametrize(("task", "parameters"), SAMPLES)
@pytest.mark.parametrize("depth", ["standard", "full"])
def test_the_programs_limits_stay_out_of_the_chapter(task, parameters, depth):
    assert not re.search("No test|computed before rounding", everything(task, **parameters, depth=depth))
    assert {"baseline", "sample_size", "overfitting"} <= set(answers(task, **parameters, depth=depth))


def test_the_first_metric_ranks_the_models_and_the_cost_is_named():
    text = narrative("compare", **MATRICES, depth="brief", metric=["recall", "accuracy"])
    assert "Net had the highest recall (80.0%), followed by Tree (66.7%)." in text
    assert "Tree did better than Net on accuracy (97.0% against 95.7%)." in text


def test_the_best_values_are_bold_and_charted():
    parameters = {**MATRICES, "depth": "standard", "metric": ["recall", "accuracy"]}
    table = next(block for block in chapter("compare", **parameters).blocks if isinstance(block, Table))
    bold = [[run.text for cell in row for run in cell if isinstance(run, Run) and run.bold] for row in table.rows]
    assert bold == [[".970"], [".800"]]
    bars = figures("compare", **parameters)["models-bars"]
    assert bars.groups == ("Recall", "Accuracy")
    assert [bar.value for bar in dict(bars.series)["Net"]] == [0.8, 0.957]


def test_a_test_of_accuracy_is_not_passed_off_as_one_of_the_leading_metric():
    text = narrative("compare", text=LABELS, depth="standard", metric="recall")
    assert "Eager had the highest recall (100.0%)" in text
    assert "Eager had a significantly lower accuracy than Wary (p < .001)." in text
    assert "The test concerns accuracy, so it does not confirm the ranking by recall." in text


def test_a_lead_that_is_not_significant_is_the_first_question():
    first = report_of("compare", preset="sentiment", depth="standard").questions[0]
    assert "did not differ significantly from that of Random forest" in spoken(first.answer)


def test_a_pairs_card_gives_no_verdict_without_a_test():
    cards = report_of("compare", text=LABELS, depth="brief").overview.headline
    assert cards[-1].meaning == "Wary alone was right on 20 and Eager alone on 2"


def test_close_values_get_the_digits_that_tell_them_apart():
    text = narrative("compare", matrix=["9001,999;1000,9000", "8999,1001;1000,9000"], metric="recall", depth="brief")
    assert "Model 1 had the highest recall (90.01%), followed by Model 2 (89.99%)." in text
    text = narrative("regression", text=as_csv(actual=[0, 0.03], predicted=[0.0151, 0.0149]), depth="brief")
    assert "more heavily, was 0.0151." in text and "an RMSE of 0.0150, so the model did worse" in text


def test_binary_noise_neither_breaks_a_tie_nor_beats_the_mean():
    tied = as_csv(actual=[0.3, 0.7], pred_a=[0.4, 0.8], pred_b=[0.2, 0.6])
    assert "Both models had the same RMSE, 0.100." in narrative("regression", text=tied)
    mean = as_csv(actual=[0.1, 0.2, 0.6], predicted=[0.3] * 3)
    assert "did no better than that baseline" in narrative("regression", text=mean)
    assert report_of("regression", text=mean).questions[0].id == "baseline"


def test_the_lowest_error_wins_by_the_students_metric():
    assert "Steady had the lowest RMSE (2.000)" in narrative("regression", text=FORECASTS)
    text = narrative("regression", text=FORECASTS, metric=["mae", "rmse"], depth="standard", noun="city")
    assert "Spiky had the lowest MAE (1.500)" in text and "the same four cities" in text
    assert "Steady did better than Spiky on RMSE (2.000 against 3.000)." in text


def test_an_interpretation_depends_on_the_value():
    # The mean's MSE is 125.
    results = report_of("regression", text=FORECASTS).analysis.results
    meanings = [each.meaning for each in results if each.id == "mse"]
    assert meanings == [f"{share} lower than that of always predicting the mean" for share in ("96.8%", "92.8%")]


def test_a_perfect_fit_is_questioned():
    first = report_of("regression", text=as_csv(actual=range(40), predicted=range(40))).questions[0]
    assert first.id == "overfitting" and "predicted every value exactly" in spoken(first.answer)


@pytest.mark.parametrize(
    "times",
    [
        ["2024-02-01", "2023-12-30", "2024-01-15"],
        ["2024-02-01T08:00:00", "2023-12-30T08:00:00", "2024-01-15T08:00:00"],
        ["1/2/2024", "30/12/2023", "15/1/2024"],
        ["2/1/24", "12/30/23", "1/15/24"],
        ["Feb 2024", "Dec 2023", "Jan 2024"],
    ],
)
def test_forecasts_are_drawn_in_order_of_time(times):
    plot = figures("regression", text=as_csv(Date=times, actual=[30, 10, 20], predicted=[31, 12, 19]))["time"]
    assert plot.ticks == (times[1], times[2], times[0])
    assert [series.y for series in plot.series] == [(10, 20, 30), (12, 19, 31)]


def test_a_feature_is_not_taken_for_the_time_unless_it_is_chosen():
    text = as_csv(year=[1999, 1950, 2010], actual=[30, 10, 20], predicted=[31, 12, 19])
    assert "time" not in figures("regression", text=text)
    assert figures("regression", text=text, time="year")["time"].ticks == ("1950", "1999", "2010")
    assert "time" not in figures("regression", preset="demand", time="(none)")


def test_a_missing_time_changes_no_result(api):
    text = as_csv(week=["W1", "", "W3", "W4"], actual=[10, 20, 30, 40], predicted=[11, 24, "", 41])
    assert api("regression", text=text).value("mae") == 2
    assert figures("regression", text=text)["time"].ticks == ("W1", "W4")
