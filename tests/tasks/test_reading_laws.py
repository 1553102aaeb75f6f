"""Every task gives the same results whatever the layout of its table, and whichever word names a set."""

from random import Random

import pytest

from inputs.files.source import read_paste
from metrics.vocabulary.splits import SPLIT_WORDS, Split
from tasks.registry import TASKS
from tests.layouts import LAYOUTS
from tests.support import report_of

random = Random(0)
CLASSES = ["sea lion", "seal"]
ACTUAL = random.choices(CLASSES, k=24)


def table(**columns):
    return [list(columns), *([str(cell) for cell in row] for row in zip(*columns.values(), strict=True))]


def predictions():
    return [label if random.random() < 0.7 else random.choice(CLASSES) for label in ACTUAL]


def numbers(count=24):
    return [f"{random.uniform(0.1, 0.9):.3f}" for _ in range(count)]


def ratings():
    return random.choices(range(1, 6), k=24)


TABLES = {
    "matrix": table(actual=ACTUAL, predicted=predictions()),
    "scores": table(actual=[CLASSES.index(label) for label in ACTUAL], score=numbers()),
    "compare": table(actual=ACTUAL, svm_pred=predictions(), knn_pred=predictions()),
    "summary": [["Model", "Accuracy", "Macro F1"], ["Random Forest", "0.91", "0.90"], ["SVM", "0.88", "0.86"]],
    "regression": table(actual=numbers(), predicted=numbers()),
    "clustering": table(income=numbers(), spend=numbers(), cluster=[0, 1, 2] * 8),
    "ranking": table(query=[f"q{n // 4}" for n in range(24)], rank=[1, 2, 3, 4] * 6, relevance=[1, 0, 0] * 8),
    "training": table(epoch=range(1, 7), loss=numbers(6), val_loss=numbers(6)),
    "dataset": [["Class", "Train", "Test"], ["sea lion", "1200", "300"], ["seal", "80", "20"]],
    "survey": table(**{"It is easy to use": ratings(), "It is fast": ratings(), "It is reliable": ratings()}),
    "describe": table(species=ACTUAL, weight=numbers(), length=numbers()),
}
WORDS = [
    (split, word) for split, by_language in SPLIT_WORDS.items() for words in by_language.values() for word in words
]


def results(task, text):
    analysis = report_of(task, text=text).analysis
    return analysis.n, [(result.id, result.scope, result.display) for result in analysis.results]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("task", TASKS)
def test_every_layout_gives_the_same_results(task, layout):
    rows = TABLES[task]
    assert results(task, LAYOUTS[layout](rows)) == results(task, LAYOUTS["commas"](rows))


def splits_found(task, text):
    return {evidence.context.split for evidence in TASKS[task].find(read_paste(text))}


def in_a_column(task):
    def read(word):
        heading, *body = TABLES[task]
        return splits_found(task, LAYOUTS["commas"]([[*heading, "split"], *([*row, word] for row in body)]))

    return read


def evaluated(task, text):
    return {each.split for each in report_of(task, text=text).analysis.evaluated}


SPLIT_READERS = {
    "a matrix's title": lambda word: splits_found("matrix", f"{word} data\n[[50  3]\n [ 4 43]]"),
    "a metric's heading": lambda word: evaluated("summary", f"Model,{word} accuracy\nSVM,0.91\nKNN,0.88"),
    "a title over printed lines": lambda word: evaluated("summary", f"{word} data\nSVM accuracy: 0.91\nSVM F1: 0.88"),
    "a data set's heading": lambda word: set(
        report_of("dataset", text=f"Class,{word}\ncat,5\ndog,7").analysis.composition.roles
    ),
    **{f"a column of {task}": in_a_column(task) for task in ("matrix", "scores", "regression")},
}


@pytest.mark.parametrize("place", SPLIT_READERS)
def test_every_word_for_a_set_names_that_set(place):
    read = SPLIT_READERS[place]
    assert [word for split, word in WORDS if read(word.capitalize()) != {split}] == []


def test_every_word_for_the_validation_set_heads_its_curve():
    heading, *body = TABLES["training"]

    def read(word):
        return results("training", LAYOUTS["commas"]([[*heading[:2], f"{word} loss"], *body]))

    assert [word for split, word in WORDS if split is Split.VALIDATION and read(word) != read("val")] == []
