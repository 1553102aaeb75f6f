"""A survey's analysis and section. Its reading has tests of its own."""

import json

import numpy as np
import pandas as pd
import pingouin
import pytest

from metrics.conventions import Conventions
from metrics.survey.analysis import Scoring, analyse_survey
from metrics.survey.data import Item, Responses, Scale, Survey
from reports.document import Table, plain
from tasks.core.report_json import result_json
from tasks.survey.form import cells_of
from tests.calculator import check_result, gives, retype
from tests.support import chapter, everything, form_data, narrative, report_of

HEADING = "Statement,5,4,3,2,1\n"
# Their means are 4.20, 4.205, 4.50 and 4.505.
EDGES = HEADING + "P,60,120,20,0,0\nQ,61,119,20,0,0\nR,100,100,0,0,0\nS,101,99,0,0,0"
TALLY = HEADING + "It is safe.,18,9,3,0,0\nIt is quick.,4,10,12,3,1\nIt is clear.,18,9,3,0,0"


def rows_of(key, **parameters):
    table = next(each for each in chapter("survey", **parameters).blocks if isinstance(each, Table) and each.key == key)
    return [[plain(cell).replace("\u00a0", " ") for cell in row] for row in (table.header, *table.rows)]


@pytest.mark.parametrize("seed", range(60))
def test_random_surveys_agree_with_pingouin_and_pandas_and_retype(seed):
    rng = np.random.default_rng(seed)
    n, k, lowest, points = rng.integers(8, 60), rng.integers(4, 16), int(rng.integers(-2, 2)), int(rng.integers(3, 12))
    scale = Scale(lowest, lowest + points - 1)
    drawn = rng.normal(0.6, 0.2, (n, 1)) + rng.normal(0, 0.2, (n, k))
    answers = (lowest + (drawn.clip(0, 1) * (points - 1)).round()).astype(np.int8)
    skipped = rng.random((n, k)) < 0.02
    group_of = np.arange(n) % 2
    items = tuple(Item(f"Q{place}", "AB"[place > 1]) for place in range(k))
    survey = Survey(items, scale, Responses(answers, skipped, group_of), ("Experts", "Users"))
    analysis = analyse_survey(survey, Scoring(reversed=frozenset({3})), Conventions(decimals=2))

    frame = pd.DataFrame(answers.astype(float)).mask(skipped)
    frame[3] = scale.lowest + scale.highest - frame[3]
    parts = {"A": frame.iloc[:, :2], "B": frame.iloc[:, 2:]}
    expected = {
        "mean": np.mean([part.mean().mean() for part in parts.values()]),
        "alpha": pingouin.cronbach_alpha(frame, nan_policy="listwise")[0],
        "mean[Users]": np.mean([part[group_of == 1].mean().mean() for part in parts.values()]),
        "mean[Experts, B]": parts["B"][group_of == 0].mean().mean(),
        "mean[item 4]": frame[3].mean(),
        "sd[item 4]": frame[3].std(),
    }
    for name, part in parts.items():
        expected[f"alpha[{name}]"] = pingouin.cronbach_alpha(part, nan_policy="listwise")[0]
        expected[f"sd[{name}]"] = part.mean(axis=1).std()
    ours = {result.key: result.value for result in analysis.results}
    assert {key: ours[key] for key in expected} == pytest.approx(expected)
    for result in analysis.results:
        check_result(result_json(result))


def test_a_mean_shows_the_arithmetic_that_a_panelist_expects(api):
    assert "(5 × 18 + 4 × 9 + 3 × 3) / 30" in api("survey", text=TALLY).result("mean", "item 1")["steps"]
    lines = rows_of("working", text=TALLY, criterion=["A:1-2", "B:3"])[1:]
    assert len(lines) == 6 and all(gives(retype(line), result) for _, line, result in lines)


def test_thirds_that_average_to_a_half_stay_fractions(api):
    text = HEADING + "P,1,2,0,0,0\nQ,1,2,0,0,0\nR,1,2,0,0,0\nS,1,1,0,0,0"
    result = api("survey", text=text).result("mean")
    assert (result["steps"][1], result["display"]) == ("(13 / 3 + 13 / 3 + 13 / 3 + 4.5) / 4", "4.38")


@pytest.mark.parametrize(
    ("parameters", "words"),
    [
        ({}, "Agree,Strongly Agree,Strongly Agree,Strongly Agree"),
        ({"bands": "equal_from"}, "Strongly Agree,Strongly Agree,Strongly Agree,Strongly Agree"),
        ({"bands": "half_from"}, "Agree,Agree,Strongly Agree,Strongly Agree"),
        ({"bands": "half"}, "Agree,Agree,Agree,Strongly Agree"),
        ({"scale": "4.51–5.00 Best; 4,21 - 4,50: Good"}, "Below Good,Good,Good,Best"),
        ({"low_is_good": 1}, "Disagree,Strongly Disagree,Strongly Disagree,Strongly Disagree"),
        ({"scale": "0.9 excellent; 0 poor", "scale_source": "Cruz"}, "Agree" + ",Strongly Agree" * 3),
    ],
)
def test_the_mean_as_printed_decides_its_words(api, parameters, words):
    reply = api("survey", text=EDGES, **parameters)
    assert [reply.result("mean", f"item {number}")["rating"] for number in range(1, 5)] == words.split(",")


def test_the_ranges_prompt_for_their_source():
    assert "[Cite the source" in everything("survey", text=TALLY)
    cited = everything("survey", text=TALLY, scale_source="Cruz (2020)")
    assert "The ranges follow Cruz (2020)." in cited and "[Cite the source" not in cited
    assert "Cruz" not in everything("survey", text=TALLY, scale="0.9 excellent", scale_source="Cruz")


@pytest.mark.parametrize(
    ("parameters", "words"),
    [
        ({"scale": "good"}, "“good” cannot be read"),
        ({"scale": "6 Superb; 1 Poor"}, "no mean can be above 5"),
        ({"reverse": "2, 4"}, "“4” cannot be reversed"),
        ({"instrument": "sus"}, "10 statements"),
    ],
)
def test_a_bad_setting_is_named(api, parameters, words):
    assert words in api.refusal("survey", text=TALLY, **parameters)


def test_equal_means_share_a_rank_and_a_sentence():
    assert [row[-1] for row in rows_of("statements", text=TALLY)] == ["Rank", "1.5", "3", "1.5", ""]
    assert "statements were “It is safe” and “It is clear” (M = 4.50" in narrative("survey", text=TALLY)


def test_a_reversed_tally_is_turned_round_and_marked():
    assert rows_of("statements", text=TALLY, reverse=2)[2][:7] == [
        "2. It is quick. (R)",
        "1",
        "3",
        "12",
        "10",
        "4",
        "2.57",
    ]


def test_a_criterion_that_a_group_never_saw_is_not_counted_as_skipped():
    text = everything("survey", preset="iso25010")
    assert "not rated by the End Users group" in text and "skipped" not in text and "ISO/IEC 25010:2011" in text
    assert rows_of("groups", preset="iso25010")[4][::2] == ["Maintainability", "—"]
    assert "Two answers were skipped" in everything("survey", text="Q1,Q2,Q3\n5,4,4\n4,,5\n3,4,\n5,5,5\n4,4,4")


def test_brookes_example_and_a_respondent_who_skipped(api):
    text = "Q1,Q2,Q3,Q4,Q5,Q6,Q7,Q8,Q9,Q10\n5,4,2,1,2,3,2,4,5,2\n5,1,5,1,,1,5,1,5,1"
    result = api("survey", text=text, instrument="sus").result("sus")
    assert (result["value"], result["rating"]) == (55, "OK")
    assert "leaves out one respondent" in everything("survey", text=text, instrument="sus")


def test_means_are_reported_and_averaged(api):
    reply = api("survey", text="Statement,Weighted Mean\nIt is safe.,4.50\nIt is quick.,3.91")
    assert reply.result("mean", "item 1")["reported"] and reply.value("alpha") is None
    assert (reply.result("mean")["display"], reply.result("mean")["rating"]) == ("4.21", "Strongly Agree")


@pytest.mark.parametrize("parameters", [{"preset": "tally"}, {"text": TALLY, "answer": "Bad;Poor;Fair;Good;Best"}])
def test_the_editable_table_reads_back_the_same(api, parameters):
    cells = cells_of(report_of("survey", **parameters).analysis.survey)
    assert api("survey", text="\n".join(map("\t".join, cells)))["results"] == api("survey", **parameters)["results"]


def test_criteria_survive_being_joined_by_commas(api):
    reply = api("survey", text=EDGES, criterion="Speed:1, 3, Ease, comfort:2,4")
    assert reply["criteria"] == {"Speed": [1, 3], "Ease, comfort": [2, 4]}


def test_a_chapter_sums_it_up_whatever_its_scale_for_shares(client):
    plan = {
        "version": 1,
        "settings": {"scale": "0.9 excellent; 0 poor", "scale_source": "Cruz (2020)"},
        "sections": [
            {"task": "matrix", "parameters": {"matrix": "40,20;10,930"}},
            {"task": "survey", "parameters": {"text": TALLY}},
        ],
    }
    response = client.post("/chapter/report.md", data=form_data({"file": ("chapter.json", json.dumps(plan).encode())}))
    assert response.text.count("received an overall mean of 4.14, interpreted as Agree") == 2
