import pytest

GRADES, SCREENING = "8,1,0;1,9,0;0,1,5", "40,20;10,930"


@pytest.mark.parametrize(
    ("matrix", "claim", "cause"),
    [
        (GRADES, "accuracy:88%", None),
        (GRADES, "accuracy:88.0", None),
        (GRADES, "macro_f1:0,885", None),
        (GRADES, "f1:0.881", None),
        (GRADES, "accuracy:95.65%", "other_total"),
        (GRADES, "precision[Class 3]:0.8333", "transposed"),
        (GRADES, "weighted_precision:0.9024", "other_average"),
        (GRADES, "macro_precision:0.9033", "rounding"),
        (GRADES, "accuracy:0.7", "unknown"),
        (GRADES, "accuracy:91.3%", "unknown"),
        (SCREENING, "f1:0.9841", "other_positive"),
        (SCREENING, "f1:0.856", "other_average"),
        (SCREENING, "recall:66.6%", "rounding"),
        (SCREENING, "f1:0.7293", "rounding"),
        (SCREENING, "accuracy:97.98%", "other_total"),
        (SCREENING, "accuracy:96.4%", "unknown"),
        (SCREENING, "mcc:0.123", "unknown"),
    ],
)
def test_claims(api, matrix, claim, cause):
    (verdict,) = api("matrix", matrix=matrix, claim=claim)["claims"]
    assert (verdict["agrees"], verdict["cause"]) == (cause is None, cause)


def test_a_cause_shows_both_calculations(api):
    (verdict,) = api("matrix", matrix=GRADES, claim="accuracy:95.65%")["claims"]
    assert "22 / 23 = 95.65%" in verdict["message"] and "(8 + 9 + 5) / 25 = 88.00%" in verdict["message"]


def test_numbers_picked_at_random_seldom_get_a_cause(api):
    claims = [f"{name}:0.{digits}" for name in ("accuracy", "f1", "recall") for digits in range(611, 999, 13)]
    causes = [verdict["cause"] for verdict in api("matrix", matrix=SCREENING, claim=claims)["claims"]]
    assert causes.count("unknown") > 0.93 * len(causes)


@pytest.mark.parametrize(
    ("claim", "ending"),
    [
        ("precision:1", "= .800, which rounds to 1."),
        ("mcc:71.5%", "= .715, which should not be written as a percentage."),
    ],
)
def test_a_verdict_prints_no_false_equation(api, claim, ending):
    assert api("matrix", matrix=SCREENING, claim=claim)["claims"][0]["message"].endswith(ending)


@pytest.mark.parametrize(
    ("claim", "mention"),
    [
        ("accuracy", "“accuracy” cannot be read"),
        ("accuracy:high", "“high” is not a number"),
        ("speed:0.5", "speed"),
        ("recall[Cat]:0.5", "Cat"),
    ],
)
def test_unreadable_claims_are_refused(api, claim, mention):
    assert mention in api.refusal("matrix", matrix=SCREENING, claim=claim)
