"""What a form's columns, a SUS's wording and a manual's ranges mean."""

import json
import re
from html import unescape

import pytest

from inputs.files.source import read_paste
from tasks.core.parameters import Parameters
from tasks.registry import TASKS
from tests.support import as_csv, everything, narrative, report_of

LIVE = {"HX-Request": "true"}
RATINGS = {"It is fast.": [4, 4, 5, 3, 4, 4], "It is safe.": [5, 4, 4, 4, 3, 4], "It is clear.": [4, 3, 4, 5, 4, 4]}
TALLY = "Statement,5,4,3,2,1\nIt is easy to learn,8,12,8,2,0\nIt is fast,7,15,6,2,0\nIt is safe,10,10,8,2,0"
SUS = [
    "I would use LeafApp frequently",
    "LeafApp is too complex",
    "LeafApp is easy to use",
    "I need technical support with LeafApp",
    "Its functions are well integrated",
    "There is much inconsistency in it",
    "Most people would learn it quickly",
    "It is cumbersome",
    "I felt confident with it",
    "I had to learn much before starting",
]
POSITIVE = {
    1: "LeafApp is simple",
    3: "I can use it without support",
    5: "It is consistent",
    7: "It is intuitive",
    9: "I can use it without learning more",
}
# By hand, the two respondents score 100 and 75.
SUS_COLUMNS = {wording: [1, 2] if place % 2 else [5, 4] for place, wording in enumerate(SUS)}
BANDS = [
    ("4.51–5.00", "Excellent"),
    ("3.51–4.50", "Very Good"),
    ("2.51–3.50", "Good"),
    ("1.51–2.50", "Fair"),
    ("1.00–1.50", "Poor"),
]


@pytest.mark.parametrize("is_first", [True, False])
@pytest.mark.parametrize(
    ("heading", "answers"),
    [
        ("Academic Level", [1, 2, 1, 2, 1, 2]),
        ("Quiz points", [1, 2, 1, 2, 1, 2]),
        ("What is your current year level in college?", [1, 2, 1, 2, 1, 2]),
        ("Length of service in the company", [1, 9, 7, 2, 10, 0]),
        ("Children at home", [0, 0, 7, 2, 1, 0]),
    ],
)
def test_a_background_question_in_digits_is_no_rating(api, heading, answers, is_first):
    columns = {heading: answers, **RATINGS} if is_first else {**RATINGS, heading: answers}
    reply = api("survey", text=as_csv(**columns))
    assert (reply["items"], reply.value("mean")) == (list(RATINGS), 4)


def test_a_record_for_each_respondent_is_read(api):
    records = [dict(zip(RATINGS, row, strict=True)) for row in zip(*RATINGS.values(), strict=True)]
    assert api("survey", text=json.dumps(records)).value("mean") == 4


def test_a_form_with_predictions_is_also_found_as_a_survey():
    text = as_csv(Timestamp=["3/9/2026"] * 6, Actual=["Rust", "Spot"] * 3, Predicted=["Rust"] * 6, **RATINGS)
    (evidence,) = TASKS["survey"].find(read_paste(text))
    assert (len(evidence.reading.data.items), evidence.reading.data.background) == (3, ())


@pytest.mark.parametrize("task", ["survey", "describe"])
def test_what_is_kept_of_each_example_gives_its_results(api, task):
    for preset in TASKS[task].presets:
        kept = TASKS[task].keep(report_of(task, preset=preset.key).reading, [], Parameters(preset.parameters))
        assert (
            api(task, **{**preset.parameters, **kept.parameters})["results"] == api(task, preset=preset.key)["results"]
        )


def test_a_data_set_of_topics_is_no_survey():
    assert not list(
        TASKS["survey"].find(
            read_paste(
                as_csv(**dict.fromkeys(["Ease of process", "Speed of service", "Quality of help"], (0, 1, 0, 0)))
            )
        )
    )


def test_a_short_heading_that_asks_for_an_opinion_stays_a_rating(api):
    assert len(api("survey", text=as_csv(**RATINGS, **{"Satisfaction level": [4] * 6}))["items"]) == 4


def test_background_becomes_the_table_of_respondents_and_only_its_counts_are_kept(api):
    columns = {
        "Sex": ["Female", "Male", "Female", "Female", "Male", "Female"],
        "Year level": [1, 2, 2, 2, 4, 4],
        **RATINGS,
    }
    text = as_csv(**{name: answers * 2 for name, answers in columns.items()}, Age=range(18, 30))
    reply = api("survey", text=text)
    assert reply.value("share", "Year level, 2") == 0.5
    assert (reply.value("mean", "Age"), reply.result("mean", "Age")["rating"]) == (23.5, None)
    assert "eight of the 12 respondents (66.7%) were recorded as Female" in narrative("survey", text=text)
    kept = TASKS["survey"].keep(report_of("survey", text=text).reading, [], Parameters()).parameters
    assert "Female" not in kept["text"][0]
    assert api("survey", **kept)["results"] == reply["results"]


@pytest.mark.parametrize("heading", ["Evaluator", "Group", "Role", "Who", "Tested by", "Team"])
@pytest.mark.parametrize(
    "names",
    [
        ["Quillon", "Ysolde"],
        ["quillon", "ysolde"],
        ["Quillon Zabrisky (IT Expert)", "Ysolde Vontrapp (Farmer)"],
        ["Teacher Quillon", "Nurse Ysolde"],
        ["Farmer - Quillon", "Student - Ysolde"],
    ],
)
def test_repeated_names_reach_nothing(heading, names):
    report = report_of("survey", text=as_csv(**{heading: names * 3}, **RATINGS))
    kept = TASKS["survey"].keep(report.reading, [], Parameters())
    assert not re.search("(?i)quillon|ysolde", repr((report.reading, kept)))


@pytest.mark.parametrize("roles", [["Data Scientist", "Medical Technologist"], ["Barangay Captain", "Health Worker"]])
def test_occupations_are_groups(api, roles):
    assert api("survey", text=as_csv(**{"Type of Respondent": roles * 3}, **RATINGS))["groups"] == roles


@pytest.mark.parametrize(
    "columns",
    [
        SUS_COLUMNS,
        {"It does what I need.": [6, 7], **SUS_COLUMNS, "It is easy to use on a phone.": [1, 1]},
        dict(reversed(SUS_COLUMNS.items())),
        {POSITIVE.get(place, wording): [5, 4] for place, wording in enumerate(SUS)},
        {
            POSITIVE[1] if name == SUS[1] else name: [5, 4] if name == SUS[1] else each
            for name, each in SUS_COLUMNS.items()
        },
        {f"SUS{number}": each for number, each in enumerate(SUS_COLUMNS.values(), 1)},
        {**{f"q{number}": each for number, each in enumerate(SUS_COLUMNS.values(), 1)}, "sus_score": [100, 75]},
    ],
)
def test_a_sus_is_known_and_stays_one_when_kept(api, columns):
    text = as_csv(**columns)
    assert api("survey", text=text).value("sus") == 87.5
    kept = TASKS["survey"].keep(report_of("survey", text=text).reading, [], Parameters())
    assert api("survey", **kept.parameters).value("sus") == 87.5


def test_a_chosen_sus_is_picked_out_of_unworded_columns(api):
    columns = {f"Q{number}": each for number, each in enumerate([*SUS_COLUMNS.values(), [4, 4], [5, 4]], 1)}
    assert "looks_like_sus" in api("survey", text=as_csv(**columns)).codes
    assert api("survey", text=as_csv(**columns), instrument="sus").value("sus") == 87.5


def test_the_statements_beside_a_sus_are_found_as_a_survey_of_their_own():
    found = TASKS["survey"].find(read_paste(as_csv(**SUS_COLUMNS, **{"It is fast.": [4, 5], "It is safe.": [3, 4]})))
    assert [len(each.reading.data.items) for each in found] == [10, 2]


def test_a_good_answer_to_a_negative_statement_is_not_poor(api):
    reply = api("survey", text=as_csv(**SUS_COLUMNS), answer="Poor; Fair; Good; Very Good; Excellent")
    assert reply.result("mean", "item 2")["rating"] == "Excellent"
    assert api("survey", text=as_csv(**SUS_COLUMNS), instrument="likert").value("mean") == 4.5


@pytest.mark.parametrize(
    "scale",
    [
        "; ".join(f"{5 - place} {span} {words}" for place, (span, words) in enumerate(BANDS)),
        " ".join(f"{5 - place} - {span} {words}" for place, (span, words) in enumerate(BANDS)),
        "\n".join(f"{words} ({span.replace('.', ',')})" for span, words in BANDS),
        "\n".join(f"{5 - place}\n{span}\n{words}" for place, (span, words) in enumerate(BANDS)),
        "Scale\tRange\tMeaning\n"
        + "\n".join(f"{5 - n}\t{span}\t{words}\tIt meets the need." for n, (span, words) in enumerate(BANDS)),
        "above 4.50 Excellent\n3.51 to 4.50 Very Good\n3.50 - 2.51 Good\n[1.51-2.50] = Fair\n1.50 and below: Poor",
        "4.51 Excellent, 3.51 Very Good, 2.51 Good, 1.51 Fair, 1 Poor",
    ],
)
def test_ranges_are_read_as_manuals_print_them(scale):
    assert [
        (band.span, band.word) for band in report_of("survey", text=TALLY, scale=scale).analysis.bands.bands
    ] == BANDS


@pytest.mark.parametrize(
    ("scale", "cause"),
    [
        ("4.21-5.00 Best; 3.41-4.50 Good", "overlap"),
        ("4.21-5.00 Best; 1.00-3.40 Poor", "gap"),
        ("3.26-4.00 Best; 1.00-3.25 Poor", "scale ends at 5"),
        ("5 Best; 4 Good; 3 Fair; 2 Poor; 1 Bad", "points of the scale"),
        ("4.21-5.00 Best; 1.00-4.20", "cannot be read"),
    ],
)
def test_ranges_that_make_no_table_are_refused(api, scale, cause):
    assert cause in api.refusal("survey", text=TALLY, scale=scale)


def page_after(client, **fields):
    return unescape(client.post("/survey", data={"source_key": "text:", **fields}, headers=LIVE).text)


def test_the_table_of_ranges_is_used_only_while_the_menu_names_it(client):
    typed = {"text": TALLY, "range_span": ["3-5", "1-2.99"], "range_words": ["Splendid", "Dire"]}
    assert "Splendid. It lies" in page_after(client, bands="own", **typed)
    other = page_after(client, bands="equal", **typed)
    assert "Splendid. It lies" not in other
    assert 'name="range_words" value="Splendid"' in other


def test_removing_a_row_moves_neither_reversal_nor_criteria(client):
    items = re.search(r'name="items_read" value="([^"]+)"', page_after(client, text=TALLY))[1]
    shorter = TALLY.replace("It is easy to learn,8,12,8,2,0\n", "")
    page = page_after(client, text=shorter, items_read=items, reverse="1, 3", criterion="A:1-2; B:3")
    link = re.search(r'data-link="([^"]*)"', page)[1]
    assert "reverse=2" in link.split("&")
    assert client.get(link.replace("?", "/report.json?")).json["criteria"] == {"A": [1], "B": [2]}


def test_a_slip_in_a_tally_is_named_and_adds_no_respondents(api):
    text = TALLY + "\nIt is clear,166,9,4,1,0"
    reply = api("survey", text=text)
    assert reply["n"] == 30
    assert "adds up to 180, not 30" in json.dumps(reply["notices"])
    assert api("survey", text=text.replace("7,15", "7,14").replace("10,10", "10,8"))["n"] == 30
    assert "uneven_totals" not in api("survey", text=TALLY).codes


def test_statements_are_numbered_once_and_criteria_are_no_statements():
    assert "1. 1." not in everything("survey", text=TALLY.replace("It is easy", "1. It is easy"))
    text = everything("survey", text="Criterion,Weighted Mean\nDesign,4.10\nSpeed,3.85\nContent,4.40")
    assert "The highest-rated criterion was Content" in text
    assert not re.search(r"three statements|each statement|Statement\b", text)


@pytest.mark.parametrize(
    ("names", "cited"),
    [
        (["Usability", "Reliability", "Portability"], None),
        (["Functionality", "Reliability", "Efficiency"], None),
        (["Functional Suitability", "Reliability", "Security"], None),
        (["Functional Suitability", "Reliability", "Usability"], "2011"),
        (["Interaction Capability", "Reliability", "Safety"], "2023"),
    ],
)
def test_a_standard_is_cited_only_where_the_names_show_which(names, cited):
    text = narrative("survey", text=TALLY, criterion=[f"{name}:{number}" for number, name in enumerate(names, 1)])
    found = re.search(r"characteristics of ISO/IEC 25010 \(.*?(20\d\d)\)", text)
    assert (found and found[1]) == cited
    assert ("[Name and cite the standard" in text) == (cited is None)
