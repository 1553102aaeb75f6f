"""Results as students type and print them: what is read, what is said, and what is asked."""

import pytest
from sklearn.metrics import classification_report

from metrics.words import unfenced
from tasks.summary.finding import find

from .support import figures_of, notebook, reading_of, source_of

REPORT = classification_report(list("aaaabbbb"), list("aaabbbbb"), digits=3)
PERFECT = classification_report(list("ab"), list("ab"))
TWO_MODELS = {("accuracy", "SVM"): 0.91, ("accuracy", "KNN"): 0.8}
DETECTOR = """\
      Class     Images  Instances      Box(P          R      mAP50  mAP50-95): 100%|██████████| 8/8 [00:03]
        all         40         90       0.85        0.7        0.8       0.55
   wet leaf         25         50          1       0.65       0.75        0.5
Speed: 0.3ms preprocess, 4.1ms inference
"""


def said(reading):
    return unfenced(" ".join(notice.message for notice in reading.notices))


@pytest.mark.parametrize(
    "text",
    [
        "Model,Accuracy\nSVM,91\nKNN,80",
        "Model,Accuracy (%)\nSVM,**91.0**\nKNN,80.0",
        "Model,Accuracy\nSVM,91.0\nKNN,0.80",
        "Model;Accuracy\nSVM;91,0 %\nKNN;80,0 %",
        "Model,Mean Accuracy,F1\nSVM,0.91,—\nKNN,0.8,n/a",
        "Model Accuracy\nSVM 0.91\nKNN 0.8",
        "Accuracy of SVM: 91%\nAccuracy of KNN: 80%",
        "The accuracy of the SVM model is 0.91\nThe accuracy of the KNN model is 0.8",
        "Accuracy: 0.91 (SVM)\nAccuracy: 0.8 for KNN",
        "Accuracy scores:\nSVM: 0.91\nKNN: 0.8",
        "Training SVM...\nAccuracy: 0.91\nTraining KNN...\nAccuracy: 0.8",
        '{"svm_C": "auto", "SVM_accuracy": 0.91, "KNN_accuracy": 0.8}',
    ],
)
def test_spellings_of_one_table(text):
    assert figures_of(text) == TWO_MODELS


@pytest.mark.parametrize(
    "text",
    [
        "Model,acc_mean,acc_std\nSVM,0.91,0.02",
        "Model,Mean Accuracy,SD\nSVM,0.91,0.02",
        "Model,Accuracy\nSVM,91.0 ± 2.0%",
        "Model,Accuracy\nSVM,0.91 (0.02)",
        "SVM accuracy: 0.91 (+/- 0.02)",
        "Model & Accuracy (\\%) \\\\ \\hline\nSVM & $\\mathbf{91.0} \\pm 2.0$ \\\\",
        '{"SVM": {"accuracy": {"mean": 0.91, "std": 0.02}}}',
    ],
)
def test_a_mean_with_its_sd(text):
    assert figures_of(text) == {("accuracy", "SVM"): 0.91, ("accuracy", "SVM", "sd"): 0.02}


@pytest.mark.parametrize(
    "text",
    [
        "Model,Fold 1,Fold 2,Mean\nA,0.9,0.8,0.85\nB,0.7,0.6,0.65",
        "Fold,A,B\n1,0.9,0.7\n2,0.8,0.6\nMean,0.85,0.65",
        "Model,Fold,Score\nA,1.0,0.9\na,2.0,0.8\nB,1,0.7\nB.,2,０.６\nTotal,6,3.0",
        "A: [0.9 0.8]\nB: [0.7 0.6]",
    ],
)
def test_folds_without_a_metric(text):
    expected = {("A", "1"): 0.9, ("A", "2"): 0.8, ("B", "1"): 0.7, ("B", "2"): 0.6}
    assert figures_of(text) == {("score", *key): value for key, value in expected.items()}


@pytest.mark.parametrize(
    "text",
    [
        "Dataset,Model,Accuracy\nIris,SVM,0.9\n,KNN,0.8\nWine,SVM,0.7\n,KNN,0.6",
        "Model,Accuracy\nIris,\nSVM,0.9\nKNN,0.8\nWine,\nSVM,0.7\nKNN,0.6",
        "## Iris\n|Model|Acc|\n|-|-|\n|SVM|.9|\n|KNN|.8|\n\n## Wine\n|Model|Acc|\n|-|-|\n|SVM|.7|\n|KNN|.6|",
        "Dataset: Iris\nSVM accuracy: 0.9\nKNN accuracy: 0.8\nDataset: Wine\nSVM accuracy: 0.7\nKNN accuracy: 0.6",
        '{"Iris": {"SVM": {"acc": 0.9}, "KNN": {"acc": 0.8}}, "Wine": {"SVM": {"acc": 0.7}, "KNN": {"acc": 0.6}}}',
    ],
)
def test_groups(text):
    expected = {("Iris", "SVM"): 0.9, ("Iris", "KNN"): 0.8, ("Wine", "SVM"): 0.7, ("Wine", "KNN"): 0.6}
    assert figures_of(text) == {("accuracy", *key): value for key, value in expected.items()}


def test_guesses_are_shown_and_can_be_changed():
    text = "Model,Features,Epochs,Accuracy,Note\nA,tfidf,10,0.9,ok\nA,bow,10,0.8,ok\nB,bow,20,0.7,slow"
    reading = reading_of(text)
    assert [row.name for row in reading.data.rows] == ["A / tfidf", "A / bow", "B / bow"]
    assert [column.is_score for column in reading.data.columns] == [False, True]
    assert [(choice.field, choice.selected, choice.guessed) for choice in reading.choices] == [
        ("name", ("Model", "Features"), True),
        ("group", ("(none)",), True),
        ("fold", ("(none)",), True),
    ]
    assert "“Note” was left out" in said(reading)
    assert figures_of(text, group="features")["accuracy", "bow", "B"] == 0.7


@pytest.mark.parametrize(
    ("text", "read_options", "words"),
    [
        ("Model,Accuracy,F1\nSVM,0.91,0.9O\nKNN,0.8,0.7", {}, "“0.9O” under “F1”, in the row of “SVM”"),
        ("Model  Accuracy\nSVM  0.9\nTree  abc\nKNN  0.8", {}, "“abc”"),
        ("SVM\nAccuracy: 0.9\nKNN\nAccuracy: O.8", {}, "“O.8”"),
        ("Model,Accuracy\nSVM,0,91\nKNN,0,8", {}, "more cells than there are headings"),
        ("Model;RMSE\nSVM;1,234\nKNN;2,345", {}, "decimal comma"),
        ("Model,MAE,Time\nSVM,1.5,3 s\nKNN,2.5,40 ms", {}, "mixes the units"),
        ("Model,Accuracy\nSVM,0.9", {"name": "Method"}, "no column called “Method”"),
        ("epoch,accuracy\n1,0.5\n2,0.6\n3,0.7", {}, "each epoch"),
        (",cat,dog\ncat,5,1\ndog,2,6", {}, "confusion matrix"),
        ("Model,Accuracy\n" + "SVM,0.9\n" * 2001, {}, "2,000 rows"),
        ("hello", {}, "No computed metrics"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_refusals_name_their_cause(text, read_options, words):
    assert words in reading_of(text, **read_options).refusal.message


def test_a_question_can_be_answered():
    assert figures_of("Model;RMSE\nSVM;1,234", decimal="comma") == {("rmse", "SVM"): 1.234}
    assert figures_of("Model;RMSE\nSVM;1,234", decimal="point") == {("rmse", "SVM"): 1234}
    assert figures_of("Model,Accuracy,F1\nSVM,0.91,0.9O\nKNN,0.8,0.7", metric="Accuracy") == TWO_MODELS


def test_what_is_left_out_is_said():
    reading = reading_of("My results\nModel,Accuracy\nSVM,0.9\nTree,\nSVM,0.8\nAverage,0.85\nSource: my notebook")
    assert [row.name for row in reading.data.rows] == ["SVM", "SVM (2)"]
    for words in ("“My results”", "“Tree”", "“Average 0.85”", "“Source: my notebook”", "more than once"):
        assert words in said(reading)


def test_a_list_by_class_is_not_taken_for_folds():
    reading = reading_of("SVM\nPrecision: [0.9 0.8]\nAccuracy: 0.85")
    assert [column.id for column in reading.data.columns] == ["accuracy"]
    assert "Precision: [0.9 0.8]" in said(reading)


def test_rows_without_their_headings_are_not_guessed_at():
    reading = reading_of(REPORT.partition("\n")[2])
    assert [column.id for column in reading.data.columns] == ["accuracy"]
    assert "4 lines outside the results" in said(reading)


def test_a_set_named_after_the_figure():
    read = figures_of("SVM\nAccuracy: 0.99 on the training set.\nAccuracy: 0.9 on the test set.")
    assert read == {("train_accuracy", "SVM"): 0.99, ("accuracy", "SVM"): 0.9}


def test_a_setting_in_a_name_leaves_it_a_name():
    read = figures_of("Accuracy:\nSVM: 0.9\nKNN (k=5): 0.8")
    assert read == {("accuracy", "SVM"): 0.9, ("accuracy", "KNN (k=5)"): 0.8}


def test_a_detectors_printout():
    assert [row.kind for row in reading_of(DETECTOR).data.rows] == ["average", "part"]
    assert figures_of(DETECTOR)["map50_95", "wet leaf"] == 0.5
    assert figures_of(DETECTOR)["precision", "all"] == 0.85


def test_a_notebooks_models_are_gathered_and_training_figures_say_so():
    read = figures_of(
        notebook(
            ("svm = SVC()\nprint(accuracy_score(y_train, svm.predict(X_train)))", "Accuracy: 0.99\n"),
            ("print(accuracy_score(y_test, svm.predict(X_test)))", "Accuracy: 0.9\n"),
            ("df.describe()", "         age   bmi\ncount  10.0  10.0\nmean    3.2   4.1\n"),
            ("rf = RandomForestClassifier()\nprint(classification_report(y_train, rf.predict(X_train)))", PERFECT),
            ("print(classification_report(y_test, rf.predict(X_test)))", REPORT),
        )
    )
    assert (read["accuracy", "SVM"], read["train_accuracy", "SVM"]) == (0.9, 0.99)
    assert (read["accuracy", "Random Forest"], read["train_accuracy", "Random Forest"]) == (0.875, 1)


def test_a_test_report_comes_before_a_training_report():
    text = f"Training set\n{PERFECT}\nTest set\n{REPORT}"
    assert figures_of(text)["accuracy", "all"] == 0.875
    assert figures_of(text, sheet="2")["train_accuracy", "all"] == 1


@pytest.mark.parametrize(
    "text",
    [
        "actual,predicted\ncat,dog\ncat,cat",
        "id,y_true,score\na,1,0.9\nb,0,0.2",
        ",cat,dog\ncat,5,1\ndog,2,6",
        "[[5 1]\n [2 6]]",
        "epoch,accuracy,val_accuracy\n1,0.5,0.4\n2,0.6,0.5",
        "loss,accuracy\n0.9,0.5\n0.7,0.6",
        '{"loss": [0.9, 0.7], "accuracy": [0.5, 0.6]}',
        '{"accuracy": [0.5, 0.6, 0.7], "val_accuracy": [0.4, 0.5, 0.6]}',
        "Epoch 1/2\nTrain Loss: 0.9 Acc: 0.5\nVal Loss: 0.8 Acc: 0.4\nEpoch 2/2\nTrain Loss: 0.7 Acc: 0.6",
        "Timestamp,Accuracy,Usability\n2024/1/1,4,5\n2024/1/2,3,4",
        "Criterion,Mean,SD\nAccuracy,4.5,0.3\nUsability,4.2,0.4",
    ],
)
def test_other_kinds_of_data_are_not_claimed(text):
    assert not list(find(source_of(text)))


def test_what_is_claimed_is_named():
    assert [found.what for found in find(source_of(REPORT))] == ["a classification report"]
