"""The opening, the methods and the summary of a chapter with every kind of section."""

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix
from statsmodels.stats.contingency_tables import mcnemar

from metrics.words import as_plain
from reports.document import Table, all_text, plain
from tasks.chapter.compose import compose
from tasks.survey.examples import evaluation
from tests.chapters import DATA, SKILLS, entry, evaluated, plan, predictions

MODELS = (entry(matrix="40,10;10,40", model="CNN"), entry(matrix="45,5;5,45", model="ResNet50"))
DATA_SET = entry("dataset", text="class,train,test\nPositive,200,50\nNegative,200,50")
TRAINING = entry("training", text="epoch,loss,val_loss\n1,0.9,0.8\n2,0.5,0.6\n3,0.4,0.5", model="CNN")
SURVEY = entry("survey", text=evaluation())


def table(cnn="80.0", name="Custom CNN"):
    return entry("summary", text=f"Model,Accuracy (%),Size (MB)\n{name},{cnn},3.4\nResNet50,90.0,94.1")


def written(*entries):
    return as_plain(all_text(compose(plan(*entries)).strictly().document))


def summary(text):
    return text.partition("Summary of Findings")[2].partition("References")[0].strip().split("\n")


@pytest.fixture(scope="module")
def whole():
    return written(DATA_SET, TRAINING, *MODELS, table(), SURVEY)


def test_the_opening_counts_a_model_once_and_names_every_part(whole):
    assert "It reports on two models (Custom CNN and ResNet50)." in whole
    assert "a description of the data, the course of training, the results, the respondents’ evaluation" in whole
    assert "the evaluation method, the respondents’ evaluation" in written(SURVEY)


def test_the_methods_name_no_section_where_each_step_was_done_in_one_way(whole):
    assert "Balance was measured" in whole and "In Section" not in whole
    assert "The following applies" not in whole


def test_the_summary_has_a_paragraph_for_each_part_and_one_ranking(whole):
    data, training, results, survey = summary(whole)
    assert ("500 cases" in data, "epoch 3" in training, "overall mean" in survey) == (True, True, True)
    assert results.count("had the higher") == 1


@pytest.mark.parametrize("other", [{"cnn": "70.0"}, {"name": "SVM"}])
def test_a_table_of_other_results_joins_the_comparison(other):
    text = written(*MODELS, table(**other))
    assert "three models" in text
    assert summary(text)[0].count("had the highest accuracy of the three models") == 1


def test_a_table_calls_the_splits_what_the_text_calls_them():
    chapter = compose(plan(entry("dataset", text="class,train,val,test\ncat,200,50,5\ndog,200,50,5")))
    (counts,) = (block for block in chapter.document.blocks if isinstance(block, Table))
    assert [as_plain(plain(cell)) for cell in counts.header[1:4]] == ["Training", "Validation", "Test"]


def test_a_restated_ranking_is_only_tabled():
    chapter = compose(plan(DATA_SET, *MODELS, table()))
    text = as_plain(all_text(chapter.document))
    assert "94.1" in text
    assert "highest reported" not in text
    assert not [each for each in chapter.questions if "Further Results" in each.question]


def test_each_training_section_is_headed_by_its_model(whole):
    assert "4.3 Training Results for the CNN Model" in whole


@pytest.mark.parametrize(("counted", "is_tested"), [("SVM", True), ("CNN", False)])
def test_models_with_predictions_are_tested_unless_the_leader_has_only_counts(counted, is_tested):
    labels = sorted(DATA["Farm"][0])
    rows = confusion_matrix(*predictions(counted, "Farm"), labels=labels)
    matrix = ";".join(",".join(map(str, row)) for row in rows)
    others = [name for name in SKILLS if name != counted]
    only_counts = entry(matrix=matrix, label=labels, model=counted, data_name="Farm")
    chapter = compose(plan(*(evaluated(name, "Farm") for name in others), only_counts)).strictly()
    assert ("The tests leave out SVM" in as_plain(all_text(chapter.document))) == is_tested
    assert [each.code for each in chapter.notices] == ["paired", "not_paired"][not is_tested :]
    if is_tested:
        right = [np.equal(*predictions(name, "Farm")) for name in others]
        (pair,) = chapter.compared[0].paired.pairs
        assert pair.p == pytest.approx(mcnemar(confusion_matrix(*right), exact=True).pvalue)


def test_a_difference_of_unrounded_values_is_written_once():
    log = "epoch,loss,val_loss\n1,0.9,0.8\n2,0.5,0.2160771234\n3,0.4,0.2265671437"
    lines = [line for each in compose(plan(entry("training", text=log))).questions for line in each.arithmetic]
    assert {len(each.steps) for each in lines} == {3}
