"""A data set's counts are read as tools print them and people type them, and are described truly."""

import io
from collections import Counter

import numpy as np
import pandas as pd
import pytest

from inputs.files.source import read_paste
from tasks.chapter.compose import compose
from tasks.dataset.form import cells_of
from tasks.registry import TASKS
from tests.chapters import entry, plan
from tests.notebooks import code, notebook, printed, shown
from tests.support import narrative, report_of

NAMES = [["cat", "dog", "sea lion"], [0, 1], [1, 2, 3, 4], ["Grade 1", "Grade 2"], ["bus", "car", "train", "van"]]


def random_cases(seed):
    rng = np.random.default_rng(seed)
    labels, size = NAMES[seed % len(NAMES)], int(rng.integers(60, 3000))
    splits = ["train", "val", "test"] if seed % 2 else ["Training", "Testing"]
    return pd.DataFrame({"label": rng.choice(labels, size), "split": rng.choice(splits, size)})


def cells(reply):
    rows = zip(reply["labels"], reply["counts"], strict=True)
    return {
        (label, split): n for label, row in rows for split, n in zip(reply["splits"] or [""], row, strict=True) if n
    }


def under_names(show):
    return lambda df: "\n".join(f"{split} set:\n{show(part.label)}\n" for split, part in df.groupby("split"))


BY_SPLIT = {
    "crosstab": lambda df: str(pd.crosstab(df.label, df.split)),
    "turned": lambda df: str(pd.crosstab(df.split, df.label)),
    "margins": lambda df: str(pd.crosstab(df.label, df.split, margins=True)),
    "turned margins": lambda df: str(pd.crosstab(df.split, df.label, margins=True, margins_name="Total")),
    "csv": lambda df: pd.crosstab(df.label, df.split).to_csv(),
    "turned tabs": lambda df: pd.crosstab(df.split, df.label).to_csv(sep="\t"),
    "size": lambda df: str(df.groupby(["split", "label"]).size()),
    "size by class": lambda df: str(df.groupby(["label", "split"]).size()),
    "grouped counts": lambda df: str(df.groupby("split").label.value_counts()),
    "frame counts": lambda df: str(df.value_counts()),
    "two levels": lambda df: str(df.groupby(["split", "label"]).size().to_frame("n")),
    "long": lambda df: str(df.value_counts().reset_index()),
    "long csv": lambda df: df.value_counts().reset_index().to_csv(),
    "side by side": lambda df: str(pd.DataFrame({s: part.label.value_counts() for s, part in df.groupby("split")})),
    "several": under_names(lambda labels: labels.value_counts()),
    "counters": under_names(lambda labels: Counter(labels.to_numpy())),
    "nested": lambda df: str({split: Counter(part.label) for split, part in df.groupby("split")}),
    "cases": lambda df: df.to_csv(),
}
WHOLE = {
    "value_counts": lambda df: str(df.label.value_counts()),
    "older": lambda df: str(df.label.value_counts().rename("label").rename_axis(None)),
    "frame": lambda df: str(df.label.value_counts().to_frame()),
    "reset": lambda df: str(df.label.value_counts().reset_index()),
    "counter": lambda df: str(Counter(df.label)),
    "items": lambda df: str(sorted(Counter(df.label).items())),
    "json": lambda df: df.label.value_counts().to_json(indent=1),
    "loop": lambda df: "\n".join(f"{name}: {n} images" for name, n in Counter(df.label).items()),
    "column": lambda df: df.label.to_csv(index=False),
}


@pytest.mark.slow
@pytest.mark.parametrize("layout", [*BY_SPLIT, *WHOLE])
def test_what_pandas_prints_is_read_back(api, layout):
    for seed in range(10):
        df = random_cases(seed)
        text = {**BY_SPLIT, **WHOLE}[layout](df)
        expected = Counter(zip(df.label.astype(str), df.split if layout in BY_SPLIT else [""] * len(df), strict=True))
        found = {
            (label, split.removesuffix(" set")): n for (label, split), n in cells(api("dataset", text=text)).items()
        }
        assert found == expected, text[:400]


@pytest.mark.parametrize(
    "text",
    [
        "| **Class** | **Train** | **Test** | Total |\n|-|-|-|-|\n| A b | 1,200 | 30 | 1,230 |\n| C | 5 | – | 5 |\n"
        "| **Total** | **1,205** | **30** | **1,235** |",
        "Table 1\n\nNo.;Class;Train (80%);Test (20%);%\n"
        "1;A b;1 200;30;99,6\n2;C;5;;0,4\n;Total;1205;30;100\nSource: us",
        "Class\tTrain\tTest\nA b\t1,200 (97.6%)\t30 (2.4%)\nC\t5 (100%)\t0 (0%)\n%\t97.6\t2.4",
        "Class,Train,,Test,\n,n,%,n,%\nA b,1200,99.6,30,100\nC,5,0.4,0,0",
        'Class,Train,Test,Total,Remarks\n"A\nb",1200,30,1230,checked\nC,5,n/a,5,few',
        "Class,Train,Test\nEmpty,,\nA b,1200,30\nC,5,",
        "Class Train Test Total\nA b 1,200 30 1,230\nC 5 - 5",
        "Class   Train   Test\nA b     1,200     30\nC           5      —",
        "Split,Class,Images\nTrain,A b,1200\n,C,5\n,Total,1205\nTest,A b,30\nTotal,,1235",
        "Train\nA b: 1200\nC: 5\nTotal: 1205\n\nTest\nA b: 30",
    ],
)
def test_tables_as_people_type_them(api, text):
    assert cells(api("dataset", text=text)) == {("A b", "Train"): 1200, ("A b", "Test"): 30, ("C", "Train"): 5}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Class,Train,Test,Total\na,4,1,5\nb,24,6,31", ["“b”", "“Total”", "31", "24 + 6 = 30"]),
        ("Class,Train,Test\na,4,1\nb,24,6\nTotal,28,8", ["“Total”", "“Test”", "= 7"]),
        ("Split,a,b,Total\ntrain,4,1,6\ntest,2,2,4", ["“train”", "“Total”"]),
        ("Class,Train,Test\na,4,1x\nb,2,6", ["“a”", "“Test”", "1x"]),
        ("Class,Train,Test\na,4,-1\nb,2,6", ["negative"]),
        ("Class,Train,Test\na,1,400,1\nb,2,6", ["more cells"]),
        ("Class,Train,Test\na,1,1\na,2,6", ["called “a”"]),
        ("Class\tTrain\tTest\ncat\t\t\n\t\t", ["no c"]),
        ("Class\tTrain\tTest\t\ncat\t5\t1\t\ndog\t4\t2\t9", ["no heading"]),
        ("Class,Train,Test\nHealthy,4OO,1OO\nRust,1,2", ["4OO"]),
        ("cat 120\ndog 8O\nbird 30", ["“dog”", "8O"]),
        ("Class  Train  Val  Test\ncat  5  1  2\ndog  4  2", ["dog 4 2", "fewer cells"]),
        ("Class,Before,After\na,10,40\nb,20,40", ["which column"]),
        (str(pd.Series(range(200)).value_counts()), ["cut short"]),
        (str(pd.Series(list("aab")).value_counts(normalize=True)), ["whole number"]),
    ],
)
def test_bad_counts_are_named(api, text, words):
    message = api.refusal("dataset", text=text)
    assert all(word in message for word in words), message


def test_a_notebook_a_workbook_and_chosen_columns(api):
    df = random_cases(5)
    expected = Counter(zip(df.label, df.split, strict=True))
    table = pd.crosstab(df.label, df.split)
    noise = [code("df.isnull().sum()", shown(df.isnull().sum())), code("df.head()", shown(df.head()))]
    assert cells(api("dataset", file=notebook(*noise, code("table", shown(table))))) == expected
    apart = [
        code(f"print(y_{s}.value_counts())", printed(df.label[df.split == s].value_counts())) for s in ("train", "test")
    ]
    assert api("dataset", file=notebook(*noise, *apart))["splits"] == ["Training", "Test"]
    table.to_excel(book := io.BytesIO(), startrow=2, startcol=1)
    assert cells(api("dataset", file=("counts.xlsx", book.getvalue()))) == expected
    assert api("dataset", text="Class,Before,After\na,10,40\nb,20,40", count="Before")["counts"] == [[10], [20]]


@pytest.mark.parametrize(
    "text", ["Class,Train,Test\na,4,1\nb,2,0", "a: 3\nb: 4", "Train: 70\nTest: 30", "Split,a,b\nNorth,1,2\nSouth,3,4"]
)
def test_the_editable_table_reads_back_the_same(text):
    data = report_of("dataset", text=text).analysis.composition
    assert report_of("dataset", text="\n".join(map("\t".join, cells_of(data)))).analysis.composition == data


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a: 50\nb: 50", "were balanced, with 50 cases each"),
        ("a: 55\nb: 50", "close in size, with an imbalance ratio of 1.100"),
        ("a: 90\nb: 5\nc: 5", "smallest were Class b and Class c, with five cases each (5.0%)"),
        ("Class,Count\ncat,1", "had one case in one class: cat."),
        ("Class,Count\ncat,9\ndog,0", "There were no cases of dog. Every case belonged to cat."),
        ("Class,Train,Test\ncat,9,3\ndog,4,0", "The test set had no cases of dog"),
        ("Class,Train,Test\ncat,90,10\ndog,10,30", "cat made up 25.0% of the test set but 71.4% of the whole"),
        ("\n".join(f"kind{n}: {n}" for n in range(1, 201)), "20,100 cases in 200 classes"),
    ],
)
def test_the_paragraph_fits_the_data(text, said):
    assert said in narrative("dataset", text=text)


def test_only_a_data_set_is_recognised():
    def is_claimed(text):
        return bool(list(TASKS["dataset"].find(read_paste(text))))

    df = random_cases(5)
    assert all(is_claimed(BY_SPLIT[layout](df)) for layout in ("crosstab", "several", "size", "long", "cases"))
    others = [
        str(pd.crosstab(df.label, df.label.rename("predicted"))),
        df.assign(predicted=df.label).to_csv(),
        "actual,predicted,count\na,a,5\na,b,1\nb,a,2\nb,b,7",
        "Model,Train,Test\nSVM,98,91\nKNN,95,88",
        "Metric,Train,Test\nAccuracy,0.98,0.91",
        ",Train,Test\nAccuracy,98,91\nRecall,95,88",
        "{'TP': 4, 'FP': 2, 'FN': 1, 'TN': 9}",
        "Class,Precision,Recall,Support\na,0.9,0.8,10\nb,0.7,0.6,20",
    ]
    others += [each.data() for task in TASKS.values() for each in task.presets if each.data]
    assert [text[:80] for text in others if is_claimed(text)] == []


THREE_WAY = "Class,Train,Val,Test\nRipe,80,12,20\nRotten,40,8,10"


@pytest.mark.parametrize(
    ("counts", "data_name", "matrix", "matrix_name", "expected"),
    [
        (THREE_WAY, "", "18,2;1,9", "", []),
        (THREE_WAY, "", "18,2;1,8", "", ["inconsistent"]),
        (THREE_WAY, "", "18,1;2,9", "", ["inconsistent"]),
        (THREE_WAY, "Farm", "18,2;1,8", "the farm test set", ["inconsistent"]),
        (THREE_WAY, "Farm", "18,2;1,8", "", ["inconsistent"]),
        (THREE_WAY, "", "18,2;1,8", "Test set", ["inconsistent"]),
        (THREE_WAY, "", "18,2;1,8", "Market", ["unnamed_sets"]),
        (THREE_WAY, "Farm", "18,2;1,8", "Market", []),
        (THREE_WAY, "Farm", "11,1;1,7", "Farm", []),
        (THREE_WAY, "", "11,1;1,7", "Validation set", []),
        (THREE_WAY, "", "11,1;1,6", "Validation set", ["inconsistent"]),
        (THREE_WAY, "", "11,1;1,7", "Test set", ["inconsistent"]),
        (THREE_WAY, "", "100,12;8,50", "", []),
        (THREE_WAY, "", "100,2;8,50", "Cross-validation", []),
        ("Class,Train,Val\nRipe,80,12\nRotten,40,8", "Farm", "18,2;1,9", "Farm", []),
        ("Ripe: 100\nRotten: 50", "", "18,2;1,9", "", []),
        ("Class,Train,Test\ncat,8,2\ndog,4,1", "", "18,2;1,9", "", []),
    ],
)
def test_a_chapter_checks_the_test_counts(counts, data_name, matrix, matrix_name, expected):
    data = entry("dataset", text=counts, data_name=data_name)
    chapter = compose(plan(data, entry(matrix=matrix, label=["ripe", "ROTTEN"], data_name=matrix_name))).strictly()
    assert [notice.code for notice in chapter.notices] == expected
    assert chapter.document.blocks and chapter.questions


def test_the_page_asks_for_the_name_of_the_data_set_not_of_a_test_set(client):
    page = client.get("/dataset").text
    assert "Name of the data set" in page and "Name of the test set" not in page
