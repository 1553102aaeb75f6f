"""What is claimed of a source that was addressed to no task, and what is only offered."""

import io
import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import classification_report, confusion_matrix, multilabel_confusion_matrix

from inputs.files.file import File
from inputs.files.source import read_file, read_paste
from inputs.printed import search
from tasks.columns import cases
from tasks.columns.kinds import KINDS
from tasks.columns.paired_files import find_paired
from tasks.core.parameters import Parameters
from tasks.registry import TASKS
from tests.notebooks import code, notebook, printed

ACTUAL = [0] * 50 + [1] * 50
PREDICTED = [0] * 46 + [1] * 4 + [0] * 7 + [1] * 43
COUNTS = confusion_matrix(ACTUAL, PREDICTED).tolist()


def source_of(name, content):
    return read_file(File("file", name, content.encode() if isinstance(content, str) else content))


def found_in(source):
    source = read_paste(source) if isinstance(source, str) else source
    return [each for task in KINDS for each in TASKS[task].find(source)]


def claimed(source):
    return [each for each in found_in(source) if each.reading.data and not each.doubt]


def csv(**columns):
    return pd.DataFrame(columns).to_csv(index=False)


@pytest.mark.parametrize(
    "text",
    [
        "[[2021    0]\n [   0 2022]]",
        ",2021,2022\n2021,410,32\n2022,28,390",
        "input shape [[224, 224], [3, 512]]",
        "Confusion matrix\n[[0 4]\n [7 0]]",
        "true_class,predicted_class,count\na,b,14\nb,a,9\nc,a,6\na,c,2",
        csv(actual=list("abab"), predicted=list("baba"), confidence=[0.6, 0.7, 0.55, 0.9]),
        csv(model=["SVM", "KNN"] * 50, actual=ACTUAL, predicted=PREDICTED),
        csv(split=["train", "test"] * 50, actual=ACTUAL, predicted=PREDICTED),
        csv(age=np.arange(100) % 7, visits=np.arange(100) % 9, score=np.linspace(0, 9, 100), label=ACTUAL),
        csv(confirmed_rate=np.linspace(0, 1, 100), label=ACTUAL),
        csv(date=pd.date_range("2024-01-01", periods=100), y=np.linspace(3, 9, 100), rain=np.linspace(0, 1, 100)),
        "threshold,TP,FP,FN,TN\n0.3,50,30,10,910\n0.5,40,10,20,930",
    ],
)
def test_what_only_resembles_results_is_not_claimed(text):
    assert not claimed(text)


@pytest.mark.parametrize(
    "text",
    [
        "Evaluation on test data (100 cases):\n\n\t   (a)   (b)    <-classified as\n\t  ----  ----\n"
        "\t    46     4    (a): class no\n\t     7    43    (b): class yes\n",
        "C =\n\n    46     4\n     7    43\n\norder =\n\n  2×1 cell array\n\n    {'no' }\n    {'yes'}\n",
        "C = 2×2\n\n    46     4\n     7    43\n\norder = 2×1 categorical\n     no \n     yes \n",
        "\t\tPredicted\n\t\tno\tyes\t∑\nActual\tno\t46\t4\t50\n\tyes\t7\t43\t50\n\t∑\t53\t47\t100",
        "| Actual \\ Predicted | Predicted no | Predicted yes | Recall |\n|---|---|---|---|\n"
        "| Actual no (`N`) | 46 | 4 | 92.0% (46/50) |\n| Actual yes (`Y`) | 7 | 43 | 43/50 = 86.0% |",
        "Class,TP,FP,FN,TN\nno,46,7,4,43\nyes,43,4,7,46",
        "TP,FP,FN,TN,Class\n46,7,4,43,no\n\n43,4,7,46,yes",
        csv(
            true_idx=ACTUAL,
            true_label=np.array(["no", "yes"])[ACTUAL],
            predicted_idx=PREDICTED,
            predicted_label=np.array(["no", "yes"])[PREDICTED],
        ),
        json.dumps({"path": "/home/ana", "classes": ["no", "yes"], "confusion_matrix": COUNTS}),
    ],
)
def test_one_matrix_is_claimed_with_its_names(text):
    (evidence,) = claimed(text)
    assert (evidence.reading.data.labels, evidence.reading.data.rows) == (["no", "yes"], COUNTS)
    assert "ana" not in evidence.origin.quote


def test_a_matrix_is_found_in_a_long_log_whose_lines_have_commas():
    epochs = "".join(f"epoch {number}, loss 0.{number}\n" for number in range(400))
    (evidence,) = claimed(f"{epochs}Confusion matrix\n{np.array(COUNTS)}\n{epochs}")
    assert evidence.origin.lines == (402, 403)


def test_c50_leaves_its_zeros_blank(api):
    rows = [
        "    39                (a): class a",
        "          40     3    (b): class b",
        "                 9    (c): class c",
    ]
    lines = ["   (a)   (b)   (c)    <-classified as", "  ----  ----  ----", *rows]
    assert api("matrix", text="\n".join(f"## \t{line}" for line in lines))["matrix"] == [
        [39, 0, 0],
        [0, 40, 3],
        [0, 0, 9],
    ]
    assert "zeros blank" in api.refusal("matrix", text="\n".join(map(str.strip, lines)))


@pytest.mark.parametrize(
    ("title", "split"), [("Validación", "validation"), ("Treino", "training"), ("Data uji", "test")]
)
def test_a_title_names_the_set_in_any_language(title, split):
    (evidence,) = claimed(f"{title}\nConfusion matrix\n{np.array(COUNTS)}")
    assert evidence.context.split == split


def test_counts_by_class_give_the_true_matrix_or_none():
    random, solved = np.random.default_rng(0), 0
    for _ in range(40):
        actual = np.arange(30) % random.integers(2, 6)
        predicted = np.where(random.random(30) < 0.15, random.permutation(actual), actual)
        rows = multilabel_confusion_matrix(actual, predicted).reshape(-1, 4)
        (evidence,) = found_in(pd.DataFrame(rows, columns=["TN", "FP", "FN", "TP"]).rename_axis("Class").to_csv())
        if evidence.reading.data:
            solved += 1
            assert evidence.reading.data.rows == confusion_matrix(actual, predicted).tolist()
    assert 10 < solved < 40


def test_counts_by_model_are_compared(api):
    text = "Model,TP,FP,FN,TN\nSVM,40,10,20,930\nOurs,50,30,10,910"
    assert [each.context.model for each in claimed(text)] == ["SVM", "Ours"]
    reply = api("compare", text=text)
    assert (reply.value("recall", "SVM"), reply.value("precision", "Ours")) == pytest.approx((40 / 60, 50 / 80))


def test_a_report_anywhere_in_a_notebook_names_the_classes_that_it_fits(api):
    def with_report(predicted):
        report = classification_report(ACTUAL, predicted, target_names=["Spam", "Ham"])
        matrix = code("print(confusion_matrix(y_test, p))", printed(str(np.array(COUNTS))))
        return notebook(matrix, code("x", printed("done")), code("show()", printed(report)))

    assert api("matrix", file=with_report(PREDICTED))["labels"] == ["Spam", "Ham"]
    assert api("matrix", file=with_report(ACTUAL))["labels"] == ["0", "1"]
    assert api("matrix", file=with_report(PREDICTED), positive="0")["positive"] == "0"


def test_the_labels_of_its_figure_name_the_classes():
    counted = code("cm = confusion_matrix(y_test, p)\nprint(cm)", printed(str(np.array(COUNTS))))
    drawn = code("ConfusionMatrixDisplay(cm, display_labels=['Raw', 'Ripe']).plot()", printed("<Figure>"))
    (evidence,) = claimed(source_of(*notebook(counted, drawn)))
    assert (evidence.reading.data.labels, evidence.reading.data.positive) == (["Raw", "Ripe"], "Ripe")


def test_a_clustering_feature_may_count_from_one():
    (evidence,) = claimed(csv(x=range(1, 9), y=np.linspace(0.5, 9, 8), cluster=[0] * 4 + [1] * 4))
    assert evidence.reading.data.features == ["x", "y"]


def test_a_source_is_looked_at_once(monkeypatch):
    calls = []

    def count(module, name):
        work = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *given: calls.append(name) or work(*given))

    count(cases, "read_table")
    count(search, "arrays")
    assert len(claimed(csv(actual=ACTUAL, predicted=PREDICTED))) == 1 and calls == ["read_table"]
    cells = (code("print(confusion_matrix(y, p))", printed(f"[[4{n} 4]\n [7 43]]")) for n in range(3))
    assert len(claimed(source_of(*notebook(*cells)))) == calls.count("arrays") == 3


def npy(values):
    saved = io.BytesIO()
    np.save(saved, values)
    return saved.getvalue()


def paired(files):
    return find_paired({path: source_of(path.rpartition("/")[2], data) for path, data in files.items()})


@pytest.mark.parametrize(
    ("ending", "save"),
    [
        ("csv", lambda values: csv(value=values)),
        ("csv", lambda values: pd.Series(values).to_csv()),
        ("txt", lambda values: "\n".join(f"{value:.18e}" for value in values)),
        ("csv", lambda values: "Run 3\n\n" + csv(value=values, id=[f"{n}.jpg" for n in range(100)])),
        ("npy", npy),
    ],
)
def test_predictions_are_paired_with_the_truth_beside_them(ending, save, api):
    lists = {"cnn/y_true": ACTUAL, "cnn/y_pred": PREDICTED, "svm/y_true": ACTUAL[::-1], "svm/y_pred": ACTUAL[::-1]}
    first, second = paired({f"{path}.{ending}": save(values) for path, values in lists.items()})
    assert first.paths == (f"cnn/y_pred.{ending}", f"cnn/y_true.{ending}")
    assert (first.evidence.reading.data.rows, second.evidence.reading.data.rows) == (COUNTS, [[50, 0], [0, 50]])
    assert TASKS[first.task_id].keep(first.evidence.reading, first.sources, Parameters()).files


def test_the_page_takes_the_two_files_too(api):
    files = [("y_pred.csv", csv(y_pred=PREDICTED).encode()), ("y_true.csv", csv(y_true=ACTUAL).encode())]
    assert api("matrix", file=files)["matrix"] == COUNTS


def test_lists_that_may_not_belong_together_are_not_paired():
    truth, output = csv(y=ACTUAL), csv(y=PREDICTED)
    assert not paired({"y_val.csv": truth, "test_pred.csv": output})
    assert not paired({"a/y_true.csv": truth, "b/y_true.csv": truth, "y_pred.csv": output})
    ids = [f"img{number}.jpg" for number in range(100)]
    assert not paired({"y_true.csv": csv(id=ids, y=ACTUAL), "y_pred.csv": csv(id=ids[::-1], y=PREDICTED)})


def test_a_run_is_paired_with_its_qrels():
    (found,) = paired({"runs/bm25.run": "q1 Q0 d1 1 2.0 r\nq1 Q0 d2 2 1.0 r\n", "qrels.txt": "q1 0 d2 1\nq1 0 d3 0\n"})
    assert found.task_id == "ranking" and found.evidence.reading.data.lists.ranked.ranks.tolist() == [2]
