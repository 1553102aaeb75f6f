"""Prose and logs that hold no results change nothing that a project's chapter claims."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import classification_report

from tasks.chapter.compose import compose
from tasks.project.example import example_files
from tasks.study.as_json import study_json
from tests.notebooks import code, markdown, notebook, printed
from tests.projects import ACTUAL, CLASSES, guesses, predictions, proposed

FILES = {
    "results/svm_predictions.csv": predictions(1),
    "results/knn_report.txt": classification_report(ACTUAL, guesses(2), target_names=CLASSES),
    "training/mobilenetv2_history.csv": example_files()["training/mobilenetv2_history.csv"],
}
WORDS = {
    "model": ["SVM", "ResNet50", "Random Forest", "YOLOv8", "LSTM", "the baseline"],
    "metric": ["accuracy", "F1", "precision", "recall", "RMSE", "mAP"],
    "set": ["test", "training", "validation"],
    "level": ["INFO", "DEBUG", "WARNING"],
    "package": ["numpy", "tensorflow", "scikit-learn", "torch"],
}
PROSE = (
    "Reyes ({year}) reached an {metric} of {share:.1%} with {model} on {count} images.",
    "We hope that {model} will pass {share:.0%} {metric} on the {set} set.",
    "## QUICK START\n\nRun the script. You should see:\n\n    {metric}: {share:.4f}",
    "Between {year} and {next_year}, {count} farms and {small} markets took part.",
    "| Study | Model | Accuracy |\n|---|---|---|\n| Cruz ({year}) | {model} | {share:.2f} |\n| Lim | CNN | 0.81 |",
    "TODO: ask whether a {metric} of {share:.2f} is enough. Happy farming!",
    "Template: {model} scored [your {metric} here], as in {metric} = {share:.2f}.",
)
LOGGED = (
    "{year}-03-{small:02} 10:{small:02}:07 {level} Loaded {count} images from the {set} folder",
    "{year}-03-{small:02} 10:{small:02}:09,114 {level} worker {small} started, pid {count}",
    "Requirement already satisfied: {package}>=1.{small} in ./venv (2.{small}.0)",
    "Downloading {package}-2.{small}.1.whl ({count} kB)",
    '127.0.0.1 - - [{small:02}/Mar/{year}] "GET /predict HTTP/1.1" 200 {count}',
    "{share:.0%}|#####     | {small}/30 [00:{small:02}<00:12, 2.{small}it/s]",
    "UserWarning: {metric} is ill-defined and being set to 0.0 in labels with no predicted samples.",
    "Building {model} with batch_size={small}, learning_rate={share:.3f}",
    "Resizing the {set} images to (224, 224, 3)",
    "GPU 0: {count} MiB free, temperature {small} C",
    "{year} {next_year}",
)
PROSE_NAMES = ("README.md", "docs/guide.md", "notes.txt", "chapter2.tex", "results/README.txt", "todo.txt")
LOG_NAMES = ("server.log", "results/output.txt", "logs/resnet50.log", "install.txt", "training/run.out")


def filled(sentence, chance):
    year = chance.randint(2015, 2025)
    numbers = {"share": chance.uniform(0.5, 0.99), "count": chance.randint(100, 9999), "small": chance.randint(1, 28)}
    words = {name: chance.choice(options) for name, options in WORDS.items()}
    return sentence.format(year=year, next_year=year + 1, **numbers, **words)


def noise(chance):
    def text(kinds, between):
        return between.join(filled(each, chance) for each in chance.choices(kinds, k=chance.randint(1, 12)))

    cells = [
        cell for _ in range(3) for cell in (markdown(text(PROSE, "\n\n")), code("run()", printed(text(LOGGED, "\n"))))
    ]
    return {
        **{name: text(PROSE, "\n\n") for name in chance.sample(PROSE_NAMES, 3)},
        **{name: text(LOGGED, "\n") for name in chance.sample(LOG_NAMES, 3)},
        "setup.ipynb": notebook(*cells)[1],
    }


def claimed(files):
    plan = proposed(files).plan()
    sections = [(each.task, each.parameters, each.files, each.sources) for each in plan.entries]
    return sections, study_json(compose(plan).study)


@pytest.mark.slow
def test_prose_and_logs_add_no_claim():
    alone = claimed(FILES)
    assert len(alone[0]) == len(FILES)

    @settings(max_examples=10)
    @given(st.integers())
    def holds(seed):
        assert claimed(FILES | noise(random.Random(seed))) == alone

    holds()
