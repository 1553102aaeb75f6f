import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reports.document import Paragraph, Table, plain
from tests.reports.style import TINY, check_style
from tests.strategies import matrices
from tests.support import PRESETS, as_csv, as_matrix, chapter, everything, narrative


@pytest.mark.parametrize(("task", "parameters"), [*((task, {"preset": key}) for task, key in PRESETS), *TINY])
def test_every_chapter_keeps_the_style(api, task, parameters):
    api(task, **parameters)
    check_style(chapter(task, **parameters))


@pytest.mark.parametrize(("task", "preset"), PRESETS)
def test_sections_can_be_left_out_without_loose_mentions(task, preset):
    document = chapter(task, preset=preset, omit="methods,counts,normalised,classes,working,figures,equations")
    check_style(document)
    tables = {block.number for block in document.blocks if isinstance(block, Table)}
    text = " ".join(plain(block.text) for block in document.blocks if isinstance(block, Paragraph))
    assert set(re.findall(r"Table\s(\d+)", text)) == tables and not re.search("Figure|Equation", text)


@given(matrices(largest=4, counts=st.sampled_from([0, 0, 1, 1, 2, 12])), st.sampled_from(["ml", "medical", "mapping"]))
def test_small_matrices_keep_the_style(rows, terms):
    check_style(
        chapter("matrix", matrix=as_matrix(rows), label=list(range(len(rows))), terms=terms, ordered=1, prevalence=0.1)
    )


@pytest.mark.parametrize(
    ("matrix", "sentence"),
    [
        ("40,20;10,930", "The model made 30 errors: It missed 20 positive cases and raised 10 false alarms."),
        (
            "40,20;10,930",
            "so the gain over that baseline was 3.0 percentage points (one-sided exact binomial test, p < .001).",
        ),
        ("40,20;10,930", "Precision (80.0%) exceeded recall (66.7%): Misses outnumbered false alarms."),
        ("50,0;0,50", "The model made no errors."),
        ("0,100;0,9900", "99.0% as well, so the model did not improve on that baseline."),
        ("0,5;5,0", "so the model fell short of that baseline by 50.0 percentage points."),
        ("8,2;2,8", "Precision and recall were both 80.0% because misses and false alarms were equally common."),
        ("1,1;0,1", "The model made one error: It missed one positive case and raised no false alarms."),
        (
            "1,0,0;0,0,1;0,0,1",
            "the gain over that baseline was one case, which was not statistically significant",
        ),
        ("9,4,0;1,9,0;0,1,5", "The most frequent was classifying Class 1 as Class 2, which happened four times."),
        ("10,0,0;0,0,0;0,1,9", "In these averages, a class’s undefined value counted as 0."),
        ("10,0,0;0,0,0;0,1,9", "With only 10 Class 3 cases"),
        ("1,1,1;1,1,1;1,1,1", "No single confusion stood out: None happened more than once."),
    ],
)
def test_sentences(matrix, sentence):
    assert sentence in narrative("matrix", matrix=matrix)


@pytest.mark.parametrize(
    ("grades", "sentence"),
    [
        ("0 0 0\n0 0", "There was no relevant item for both queries, which were counted as 0"),
        ("0 0 0\n0 0", "two queries with two to three ranked items each"),
        ("0 0 0 1", "The first item was not relevant."),
    ],
)
def test_ranking_sentences(grades, sentence):
    assert sentence in narrative("ranking", text=grades)


def test_no_praise_without_beating_the_baseline():
    scale = {"scale": "0.9 excellent; 0 poor", "scale_source": "Department handbook (2024)"}
    assert not re.search("Excellent|labeled|Moderate", everything("matrix", matrix="10,0;12,178", **scale))
    assert "Excellent: 970 of" in everything("matrix", matrix="40,20;10,930", **scale)


def test_numbering_settings_reach_every_cross_reference():
    text = everything("matrix", preset="screening", prefix=4, first_table=3, first_figure=2, model="ResNet-50")
    assert set(re.findall(r"(?:Table|Figure) [\d.]*\d", text)) == {
        "Table 4.3",
        "Table 4.4",
        "Table 4.5",
        "Figure 4.2",
        "Figure 4.3",
    }
    assert "Equation 4.1 gives" in text and "Confusion Matrix for the ResNet-50 Model" in text


def test_ieee_style():
    text = everything("matrix", preset="screening", style="ieee", first_table=4)
    assert all(
        part in text
        for part in ("TABLE IV", "Table IV compares", "Fig. 1. Heat", "MCC [1]", "[1] B. W. Matthews, “", "p < 0.001")
    )
    assert "(Cohen, 1960)" not in text


def test_map_accuracy_terms():
    text = everything("matrix", preset="land-cover")
    assert "User’s accuracy" in text and "Congalton (1991)" in text and not re.search(r"\b[Rr]ecall\b", text)


def test_many_classes_give_the_largest_confusions():
    actual = [f"c{number}" for number in range(40)] * 3
    document = chapter("matrix", text=as_csv(actual=[*actual, "c7", "c7", "c9"], predicted=[*actual, "c3", "c3", "c1"]))
    check_style(document)
    confusions = next(block for block in document.blocks if isinstance(block, Table))
    assert [list(map(plain, row)) for row in confusions.rows] == [["c7", "c3", "2", "40.0"], ["c9", "c1", "1", "25.0"]]
