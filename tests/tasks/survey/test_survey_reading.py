"""Questionnaires as forms and students write them, against the answers that they were made from."""

import csv
import io
import random
from decimal import Decimal

import numpy as np
import pytest

from inputs.files.source import read_paste
from metrics.survey.data import Item, Scale
from tasks.core.parameters import Parameters
from tasks.core.reading import read_with
from tasks.survey.finding import find_surveys
from tasks.survey.permanent import permanent
from tasks.survey.reading import read_survey

AGREE = ["Strongly Disagree", "Disagree", "Neutral", "Agree", "Strongly Agree"]
SCALES = [
    AGREE,
    ["Poor", "Fair", "Good", "Very Good", "Excellent"],
    ["Very Dissatisfied", "Dissatisfied", "Neutral", "Satisfied", "Very Satisfied"],
    ["Not Acceptable", "Slightly Acceptable", "Moderately Acceptable", "Acceptable", "Highly Acceptable"],
    ["Never", "Rarely", "Sometimes", "Often", "Always"],
]
STYLES = ["{n}", "{n}.0", "{w}", "{n} - {w}", "{w} ({n})", "{n}={w}", "({n}) {w}"]
STATEMENTS = [
    "The name of each button is clear.",
    "Email notices arrive on time.",
    "Totals are right.",
    'Its labels, icons and "tips" are clear.',
    "It gives helpful feedback.",
    "Response time is short",
    "It protects my privacy.",
    "Overall, I am satisfied.",
    "It shows the total",
]
CRITERIA = ["Usability", "Functional Suitability", "Security"]


def reading(text, **read_options):
    given = {name: value if isinstance(value, list) else [str(value)] for name, value in read_options.items()}
    return read_with(lambda reading_log: read_survey([read_paste(text)], Parameters(given), reading_log))


def read(text, **read_options):
    found = reading(text, **read_options)
    assert found.refusal is None, found.refusal.message
    again = reading(**permanent(found.data) | {"text": permanent(found.data)["text"][0]})
    assert again.refusal is None, again.refusal.message
    assert contents(again.data) == contents(found.data)
    return found.data


def contents(survey):
    parts = {
        name: value.tolist() if isinstance(value, np.ndarray) else value for name, value in vars(survey.answers).items()
    }
    return survey.items, survey.scale, survey.groups, parts


def ratings(survey):
    return np.where(survey.answers.skipped, None, survey.answers.answers).tolist()


def said(text, **read_options):
    return " ".join(notice.message for notice in reading(text, **read_options).notices)


def written(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(150))
def test_an_export_gives_the_answers_that_it_was_made_from(seed):
    rng = random.Random(seed)
    words, style, case = rng.choice(SCALES), rng.choice(STYLES), rng.choice([str, str.lower, str.upper])
    statements = rng.sample(STATEMENTS, rng.randint(3, 9))
    criteria = sorted(rng.choices(CRITERIA, k=len(statements))) if rng.random() < 0.5 else [""] * len(statements)
    count, floor = rng.randint(4, 30), rng.randint(1, 3)
    answers = [
        [rng.randint(floor, 5) if rng.random() < 0.93 or not i or not r else None for i in range(len(statements))]
        for r in range(count)
    ]
    answers[0][0] = 5
    roles = ["IT Expert", "Farmer", *rng.choices(["IT Expert", "Farmer"], k=count - 2)]
    is_google = rng.random() < 0.5
    lead = ["Timestamp", "Email Address", "Name (optional)"] if is_google else ["ID", "Start time", "Email", "Name"]
    about = ["Do you consent to take part?", "What is your year level?", "Age", "Type of respondent"]
    headings = [f"{name} [{text}]" if name else text for name, text in zip(criteria, statements, strict=True)]
    rows = [[*lead, *about, *headings, "Any comments or suggestions?", "Mean"]]
    for number, row in enumerate(answers, 1):
        who = ["3/9/2026 9:04:11", f"p{number}@example.org", f"Person {chr(64 + number)}a"]
        cells = ["" if n is None else case(style.format(n=n, w=words[n - 1])) for n in row]
        before = [rng.choice(["Agree", "Agree"]), rng.randint(1, 4), rng.randint(18, 60), roles[number - 1]]
        rows.append([*[number] * (not is_google), *who, *before, *cells, rng.choice(["", "Good", "None"]), 4])
    if rng.random() < 0.5:
        rows.insert(rng.randint(2, count), [""] * len(rows[0]))
        rows.append(["Average", *[""] * (len(lead) + 3), *[rng.choice([4, 4.25]) for _ in statements], "", ""])
    if rng.random() < 0.3:
        rows.insert(0, ["Evaluation of the system"])
    text = written(rows, rng.choice(",;\t"))
    survey = read(text)
    assert ratings(survey) == answers
    assert [item.wording for item in survey.items] == statements
    assert [item.criterion for item in survey.items] == criteria
    assert [survey.groups[place] for place in survey.answers.group_of] == roles
    assert survey.scale.points == range(1, 6)
    assert list(find_surveys(read_paste(text)))


@pytest.mark.parametrize("seed", range(100))
def test_a_tally_gives_its_counts(seed):
    rng = random.Random(seed)
    words, style, step = rng.choice(SCALES), rng.choice(STYLES[:1] + STYLES[2:]), rng.choice([1, -1])
    has_criteria, has_totals = rng.random() < 0.5, rng.random() < 0.5
    rows = [
        [
            "Statement",
            *[style.format(n=n, w=words[n - 1]) for n in range(1, 6)][::step],
            *["Total", "Mean"] * has_totals,
        ]
    ]
    items, counts = [], []
    for number, statement in enumerate(rng.sample(STATEMENTS, rng.randint(1, 9))):
        criterion = CRITERIA[number // 3] * has_criteria
        if criterion and number % 3 == 0:
            rows.append([criterion, *[""] * (len(rows[0]) - 1)])
        answers = rng.choices(range(1, 6), [0.2, 1, 2, 4, 4], k=20)
        items.append(Item(statement, criterion))
        counts.append([answers.count(point) for point in range(1, 6)])
        cells = [count or rng.choice(["0", "", "-"]) for count in counts[-1][::step]]
        rows.append([statement, *cells, *[20, f"{sum(answers) / 20:.2f}"] * has_totals])
    text = written(rows, rng.choice(",;\t"))
    survey = read(text)
    assert (list(survey.items), survey.answers.counts.tolist()) == (items, [counts])
    assert "but its" not in said(text)
    assert list(find_surveys(read_paste(text)))


@pytest.mark.parametrize(
    ("text", "read_options", "scale", "first_row"),
    [
        ("Q1,Q2\n4,3\n3,4", {}, (1, 5), [4, 3]),
        ("Q1,Q2\nStrongly agree,Disagree\nAgree,Agree", {}, (1, 5), [5, 2]),
        ("Q1,Q2\nStrongly agree,Disagree\nAgree,Agree", {"points": 4}, (1, 4), [4, 2]),
        ("Q1,Q2\n4 - Strongly agree,3 - Agree\nAgree,Agree", {}, (1, 4), [4, 3]),
        ("Q1,Q2\n1 - Strongly agree,2 - Agree\nDisagree,Agree", {}, (1, 5), [1, 2]),
        ("Q1,Q2\n0 - Never,3 - Often\nAlways,Often", {}, (0, 4), [0, 3]),
        ("Q1,Q2\n-2,0\n1,2", {"lowest": -2}, (-2, 2), [-2, 0]),
        ("Q1,Q2\n0,10\n7,9", {"lowest": 0, "points": 11}, (0, 10), [0, 10]),
        ("Q1,Q2\nSomewhat agree,Disagree\nAgree,Strongly agree", {}, (1, 7), [5, 2]),
        ("Q1,Q2\nAgree,Very satisfied\nNeutral,Satisfied\nAgree,Satisfied", {}, (1, 5), [4, 5]),
        ("Q1,Q2\nOo,Hindi\nMedyo,Oo", {"answer": "Hindi; Medyo; Oo"}, (1, 3), [3, 1]),
        ("Q1,Q2\nSA,N\nA,N/A", {}, (1, 5), [5, 3]),
        ("5,4,3\n4,4,5\n3,3,3", {}, (1, 5), [5, 4, 3]),
        ("Ana Reyes,5,4,3\nBen Cruz,4,4,5", {}, (1, 5), [5, 4, 3]),
        ("Respondent,1,2,3,4,5\n1,5,4,3,4,4\n2,4,4,4,4,4", {}, (1, 5), [5, 4, 3, 4, 4]),
        ("Statement,Ana,Ben,Cora,Mean\nIt is easy to use.,5,4,4,4.33\nIt is fast.,3,4,5,4.00", {}, (1, 5), [5, 3]),
        ("Name,Q1,Q2,Q3\nAna,5,4,3\nBen,4,4,4\n,4.5,4,3.5", {}, (1, 5), [5, 4, 3]),
        ("1. It is easy to use,2. It is fast\n5,4\n4,4", {}, (1, 5), [5, 4]),
    ],
)
def test_the_scale_comes_from_the_words_or_the_student(text, read_options, scale, first_row):
    survey = read(text, **read_options)
    assert ((survey.scale.lowest, survey.scale.highest), ratings(survey)[0]) == (scale, first_row)


@pytest.mark.parametrize(
    ("text", "mentions"),
    [
        ("Q1,Q2\n5,4\n4,44\n3,4", ["Row 3", "Q2", "44"]),
        ("Q1,Q2\n5,4\n4,7\n3,4", ["Row 3", "Q2", "7", "1 to 5"]),
        ("Q1,Q2\n5,4\n0,4\n3,4", ["Row 3", "Q1", "0"]),
        ("Q1,Q2\n5,4\n4,4\n3,4.5", ["Row 4", "Q2", "4.5"]),
        ("Q1,Q2\nAgree,Agree\nAgree,Agre\nNeutral,Agree", ["Row 3", "Q2", "Agre"]),
        ("Q1,Q2\nAgree,Agree\nAgree,Excellent\nNeutral,Agree", ["Row 3", "Q2", "Excellent"]),
        ("Statement,5,4,3,2,1,Total\nIt is fast.,18,9,3,0,0,31", ["Row 2", "Total", "31", "30"]),
        ("Statement,5,4,3,2,1\nA.,9,1,0,0,0\nB.,8,2,0,0,0\nTotal,17,4,0,0,0", ["Row 4", "“4”", "3"]),
        ("Statement,5,4,3,2,1\nIt is fast.,60%,30%,10%,0,0", ["Row 2", "60%"]),
        ("Statement,Strongly Agree,Agree,Neutral,Disagree,Stronly Disagree\nIt is fast.,9,8,3,1,1", ["Stronly"]),
        ("Statement,Mean\nIt is fast.,4.50\nIt is safe.,45.2", ["Row 3", "Mean", "45.2"]),
    ],
)
def test_a_bad_cell_is_named_by_row_and_column(text, mentions):
    message = reading(text).refusal.message
    assert all(each in message for each in mentions), message


def test_criteria_come_from_headings_merged_cells_or_the_student():
    body = "\n5,4,4,3\n4,4,5,5"
    expected = [Item("a", "Speed"), Item("b", "Speed"), Item("c", "Safety"), Item("d", "Safety")]
    assert list(read("a [Speed],b [Speed],c [Safety],d [Safety]" + body).items) == expected
    assert list(read("Speed: a,Speed: b,Safety: c,Safety: d" + body).items) == expected
    assert list(read("Speed,,Safety,\na,b,c,d" + body).items) == expected
    assert list(read("a,b,c,d" + body, criterion="Speed:1-2; Safety:3, 4").items) == expected
    assert "1 to 4" in reading("a,b,c,d" + body, criterion="Speed:1-9").refusal.message


def test_a_tally_lists_its_own_scale_and_may_have_groups():
    assert read("Item,SA,A,D,SD,Mean,SD\nIt is fast.,5,4,1,0,3.40,0.70").scale.highest == 4
    assert read("Item,4,3,2,1,0\nIt is fast.,5,4,1,0,0").scale == Scale(0, 4)
    assert read("Item,5,4,3\nIt is fast.,15,4,1").answers.counts.tolist() == [[[0, 0, 1, 4, 15]]]
    assert read("Rating,Q1,Q2\n5,9,8\n4,1,2\n3,0,0\n2,0,0\n1,0,0").answers.counts[0, :, -1].tolist() == [9, 8]
    survey = read("Group,Statement,5,4,3,2,1\nExperts,A.,2,1,0,0,0\n,B.,3,0,0,0,0\nUsers,A.,7,2,1,0,0")
    assert (survey.groups, survey.answers.counts[:, :, -1].tolist()) == (("Experts", "Users"), [[2, 3], [7, 0]])


def test_a_printed_mean_that_does_not_fit_is_pointed_out():
    tally = "Statement,5,4,3,2,1,Mean\nIt is fast.,18,9,3,0,0,4.60"
    assert "is 4.60, but its counts give 4.50" in said(tally)
    means = "Statement,Mean,SD\nSpeed,,\nIt is fast.,4.50,0.51\nIt is quick.,4.10,0.62\n"
    means += "Mean,{},\nSafety,,\nIt is safe.,3.90,0.70\nOverall Mean,{},"
    assert read(means.format(4.3, 4.1)).answers.means == ((Decimal("4.50"), Decimal("4.10"), Decimal("3.90")),)
    assert "but its" not in said(means.format("4.30", "4.10")) + said(means.format("4.30", "4.17"))
    assert "is 4.40, but its statements give 4.30" in said(means.format("4.40", "4.10"))
    assert "is 4.35, but its statements give 4.10" in said(means.format("4.30", "4.35"))


def test_means_by_group():
    text = "Criteria,IT Experts (n = 5),End Users (n = 15),Overall\nUsability,4.60,4.20,4.30\nSecurity,4.00,,4.50"
    survey = read(text)
    assert (survey.groups, survey.answers.sizes) == (("IT Experts", "End Users"), (5, 15))
    assert survey.answers.means[1] == (Decimal("4.20"), None)
    assert "is 4.50" in said(text)
    assert "is 4.30" not in said(text)
    two_rows = (
        "Statement,Experts,,Users,\n,Mean,SD,Mean,SD\nIt is fast.,4.60,0.50,4.20,0.70\nIt is safe.,4.10,0.55,4.00,0.75"
    )
    assert read(two_rows).answers.sds[1] == (Decimal("0.70"), Decimal("0.75"))


@pytest.mark.parametrize(
    "text",
    [
        ",1,2,3,4,5\n1,9,1,0,0,0\n2,1,8,1,0,0\n3,0,1,8,1,0\n4,0,0,1,8,1\n5,0,0,0,1,9",
        ",Poor,Fair,Good\nPoor,9,1,0\nFair,1,8,1\nGood,0,1,9",
        "Actual,Disagree,Neutral,Agree\nDisagree,9,1,0\nNeutral,1,8,1\nAgree,0,1,9",
        "Class,0,1,2\nleaf with brown spot,9,1,0\nleaf with no disease,1,8,1\nleaf with white mold,0,1,9",
        "Timestamp,actual,predicted\n3/9/2026,Agree,Agree\n3/9/2026,Neutral,Agree",
        "y_true,svm,knn,tree\nAgree,Agree,Agree,Neutral\nNeutral,Agree,Neutral,Neutral",
        "Metric,Mean,SD\nAccuracy,0.91,0.01\nRecall,0.88,0.02",
        "Criteria,SVM,KNN\nRMSE,3.21,4.10\nMAE,2.20,3.05",
        "9 1 0\n1 8 1\n0 1 9",
    ],
)
def test_a_matrix_predictions_or_results_are_never_claimed(text):
    assert not list(find_surveys(read_paste(text)))


def test_spellings_of_one_group_are_joined():
    survey = read("Role,Q1,Q2\nIT Expert,5,4\nFarmer,4,4\nit expert,5,5\nFarmer.,3,4\n,4,4\nFarmer,4,5")
    assert survey.groups == ("IT Expert", "Farmer", "Not stated")
    assert survey.answers.group_of.tolist() == [0, 1, 0, 1, 2, 1]


def test_an_empty_tally_waits_for_its_counts():
    assert "no counts yet" in reading("Statement\t5\t4\t3\t2\t1\n\t\t\t\t\t").refusal.message
