import pytest


@pytest.mark.parametrize("text", ["1 -1 3 2", "relevance,score\n-0.7,0.9\n0.4,0.6\n0.8,0.1"])
def test_grades_below_zero_are_refused(api, text):
    refusal = api.send("ranking", text=text)
    assert refusal.status_code == 422 and "below 0" in refusal.json["error"]["message"]
