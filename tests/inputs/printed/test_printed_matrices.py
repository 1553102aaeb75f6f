import html
import io
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import classification_report

from inputs.printed.search import Printout
from inputs.printed.settle import Instructions, settle
from tests.strategies import cases_of, matrices
from tests.support import cells_of, narrative

NAMES = [
    ["cat", "dog", "bird", "fish", "frog"],
    ["leaf rust", "leaf", "early blight", "no disease", "Grade 1"],
    ["0", "1", "2", "3", "10"],
    ["Class 1", "Class 2", "Class 3", "Class 4", "Class 5"],
    ["False", "True", "none", "Real estate", "añejo"],
]


def frame(rows, names, **axes):
    return pd.DataFrame(rows, names, names).rename_axis(**axes) if axes else pd.DataFrame(rows, names, names)


def crosstab(rows, names):
    actual, predicted = (np.array(names)[codes] for codes in cases_of(rows))
    return pd.crosstab(pd.Series(actual, name="Actual"), pd.Series(predicted, name="Predicted"), margins=True)


def with_report(rows, names):
    report = classification_report(*cases_of(rows), labels=range(len(rows)), target_names=names, zero_division=0)
    return f"Epoch 3/3 - loss: 0.21 - acc: 0.93\n{np.array(rows)}\n{report}\nDone in 4 s"


def lines(rows, separator, before="", after=""):
    return "\n".join(before + separator.join(map(str, row)) + after for row in rows)


def labelled(rows, names, corner="", row="{}", column="{}"):
    return [
        [corner, *map(column.format, names)],
        *([row.format(name), *counts] for name, counts in zip(names, rows, strict=True)),
    ]


def turned(rows):
    return np.transpose(rows).tolist()


def caret(rows, names):
    table = lines(labelled(turned(rows), names, "Prediction"), " ", "## ")
    return (
        f"## Confusion Matrix and Statistics\n## \n##           Reference\n{table}\n## \n##   Accuracy : 0.85\n##   "
        "95% CI : (0.7, 0.9)"
    )


def weka(rows, names):
    body = [
        f"{' '.join(f'{count:3}' for count in row)} |   {letter} = {name}"
        for row, letter, name in zip(rows, "abcde", names, strict=False)
    ]
    return f"=== Confusion Matrix ===\n\n   {'   '.join('abcde'[: len(rows)])}   <-- classified as\n" + "\n".join(body)


def rapidminer_screen(rows, names):
    table = labelled(turned(rows), names, "", "pred. {}", "true {}")
    table[0].append("class precision")
    for index, row in enumerate(table[1:], 1):
        row.append(f"{row[index] / sum(row[1:]):.2%}")
    table.append(["class recall", *(f"{row[index] / sum(row):.2%}" for index, row in enumerate(rows)), ""])
    return "accuracy: 82.22%\n" + lines(table, "\t")


def spss(rows, names):
    body = [
        [*(("Step 1", "status") if not index else ("", "")), names[index], *row, f"{100 * row[index] / sum(row):.1f}"]
        for index, row in enumerate(rows)
    ]
    head = [
        ["Classification Table"],
        ["", "Observed", "", "Predicted"],
        ["", "", "", "status", *[""] * (len(rows) - 1), "Percentage Correct"],
        ["", "", "", *names, ""],
    ]
    return lines(
        [*head, *body, ["", "Overall Percentage", "", *[""] * len(rows), "85.0"], ["a. The cut value is .500"]], "\t"
    )


def with_totals(rows, names):
    table = [[*row, sum(row)] for row in rows]
    return labelled([*table, list(map(sum, zip(*table, strict=True)))], [*names, "Total"], "Actual / Predicted")


def markdown(rows, names):
    head, *body = labelled(rows, names, "", "**Actual: {}**", "Predicted: {}")
    return lines([head, ["---"] * len(head), *body], " | ", "| ", " |")


def long_counts(rows, names):
    return lines(
        [
            ["", "Prediction", "Reference", "Freq"],
            *([n, names[p], names[a], rows[a][p]] for n, (a, p) in enumerate(np.ndindex(len(rows), len(rows)))),
        ],
        ",",
    )


NAMED_LAYOUTS = {
    "pandas": lambda rows, names: str(frame(rows, names)),
    "pandas with named axes": lambda rows, names: str(frame(turned(rows), names, index="y_pred", columns="y_true")),
    "pandas wrapped": lambda rows, names: frame(rows, names).to_string(line_width=40),
    "pandas CSV": lambda rows, names: frame(rows, names).to_csv(),
    "crosstab": lambda rows, names: crosstab(rows, names).to_string(),
    "crosstab CSV": lambda rows, names: crosstab(rows, names).to_csv(sep=";"),
    "scikit-learn": with_report,
    "caret": caret,
    "R table": lambda rows, names: (
        "> table(pred, actual)\n      actual\n" + lines(labelled(turned(rows), names, "pred"), "  ", "#> ")
    ),
    "Weka": weka,
    "RapidMiner text": lambda rows, names: (
        "ConfusionMatrix:\n" + lines(labelled(turned(rows), names, "True:", "{}:"), "\t")
    ),
    "RapidMiner screen": rapidminer_screen,
    "SPSS": spss,
    "spreadsheet": lambda rows, names: lines(with_totals(rows, names), "\t", "", "\r"),
    "spaces with totals": lambda rows, names: lines(with_totals(rows, names), "   "),
    "merged headings": lambda rows, names: lines(
        [
            ["", "", "Actual"],
            *(["Predicted" if index == 1 else "", *row] for index, row in enumerate(labelled(turned(rows), names))),
        ],
        "\t",
    ),
    "Markdown": markdown,
    "words and spaces": lambda rows, names: lines(labelled(rows, names, "", "Actual {}", "Predicted {}"), "  "),
    "long counts": long_counts,
}
BARE_LAYOUTS = {
    "NumPy": lambda rows: f"Confusion matrix:\n{np.array(rows)}",
    "NumPy floats": lambda rows: repr(np.array(rows, dtype=float) * 1.0),
    "NumPy scientific": lambda rows: np.array2string(np.array(rows, dtype=float), formatter={"float": "{:.3e}".format}),
    "PyTorch": lambda rows: f"tensor({rows}, device='cuda:0')",
    "MATLAB": lambda rows: ">> C = confusionmat(a, b)\n\nC =\n\n" + lines(rows, "    ", "    ") + "\n\n>> ",
    "MATLAB literal": lambda rows: f"C = [{'; '.join(' '.join(map(str, row)) for row in rows)}];",
    "R matrix": lambda rows: (
        "     "
        + " ".join(f"[,{n + 1}]" for n in range(len(rows)))
        + "\n"
        + "\n".join(f"[{n + 1},] {lines([row], ' ')}" for n, row in enumerate(rows))
    ),
    "range": lambda rows: lines(rows, "\t"),
    "CSV": lambda rows: lines(rows, ","),
}
occupied = matrices(counts=st.integers(0, 1200)).filter(
    lambda rows: all(map(any, rows)) and all(map(any, turned(rows)))
)


@pytest.mark.slow
@pytest.mark.parametrize("layout", NAMED_LAYOUTS)
@settings(max_examples=4)
@given(occupied, st.sampled_from(NAMES))
def test_named_layouts_are_read_back(api, layout, rows, names):
    names = names[: len(rows)]
    text = NAMED_LAYOUTS[layout](rows, names)
    assert api("matrix", text=text).cells == cells_of(names, rows), text


@pytest.mark.parametrize("layout", BARE_LAYOUTS)
@settings(max_examples=3)
@given(occupied)
def test_bare_layouts_are_read_back_with_a_notice(api, layout, rows):
    reply = api("matrix", text=BARE_LAYOUTS[layout](rows))
    assert reply["matrix"] == rows and "assumed_layout" in reply.codes


@pytest.mark.parametrize("separator", ["\t", ",", ";", " "])
@settings(max_examples=10)
@given(matrices(smallest=3, largest=4, counts=st.integers(0, 2)))
def test_small_counts_are_not_taken_for_class_names(api, separator, errors):
    rows = (np.array(errors) + 8 * np.eye(len(errors), dtype=int)).tolist()
    assert api("matrix", text=lines(rows, separator))["matrix"] == rows


@pytest.mark.parametrize("text", ["8\t1\t0\n1\t9\t0\n0\t1\t5", "8\t1\t\n1\t9\t\n\t1\t5", "0,1,2\n8,1,0\n1,9,0\n0,1,5"])
def test_a_bare_range_whose_edges_repeat_or_are_blank(api, text):
    assert api("matrix", text=text)["matrix"] == [[8, 1, 0], [1, 9, 0], [0, 1, 5]]


@pytest.mark.slow
@settings(max_examples=60)
@given(occupied, st.sampled_from(sorted(NAMED_LAYOUTS)), st.randoms(use_true_random=False))
def test_mangled_text_gives_a_result_or_a_refusal(api, rows, layout, rng):
    text = list(NAMED_LAYOUTS[layout](rows, rng.choice(NAMES)[: len(rows)]))
    for _ in range(rng.randint(1, 6)):
        place = rng.randrange(len(text) + 1)
        text[place : place + rng.choice([0, 1, 1, 12])] = rng.choice(
            ["", "\n", "\t", " ", ",", '"', "[", "]", "-", ".", "%", "0", "e9", "Total", "\x00", "²", "..."]
        )
    response = api.send("matrix", text="".join(text))
    assert response.status_code == 200 or (response.status_code == 422 and response.json["error"]["message"])


@pytest.mark.parametrize(
    "text",
    [
        "TP = 40, FN = 20, FP = 10, TN = 930",
        "True Negatives: 930\nFalse Positives: 10\nFalse Negatives: 20\nTrue Positives: 40",
        "{'tn': 930, 'fp': 10, 'fn': 20, 'tp': 40}",
        "True positives (TP): 40\nFalse negatives (FN): 20\nFalse positives (FP): 10\nTrue negatives (TN): 930",
        "We had 40 true positives, 20 false negatives, 10 false positives and 930 true negatives.",
        "TP,FP,FN,TN\n40,10,20,930",
        "TP 40 FP 10 FN 20 TN 930",
        "tp\t40\nfn\t20\nfp\t10\ntn\t930",
        "[[930  10]\n [ 20  40]]",
        "Actual class\tPredicted positive\tPredicted negative\tTotal\nPositive\t40 (TP)\t20 (FN)\t60\nNegative\t10 "
        "(FP)\t930 (TN)\t940\nTotal\t50\t950\t1,000",
        "col_0    0   1\nrow_0\n0      930  10\n1       20  40",
        "          Reference\nPrediction   0   1\n         0 930  20\n         1  10  40\n'Positive' Class : 1",
        "        pred\ntruth   FALSE TRUE\n  FALSE   930   10\n  TRUE     20   40",
        "Observed              Predicted\n                 disease   Percentage Correct\n                 No  "
        "Yes\nStep 1 disease No 930 10 98.9\n       Yes 20 40 66.7\nOverall Percentage 97.0",
        "Row Labels\tno\tyes\tGrand Total\nno\t930\t10\t940\nyes\t20\t40\t60\nGrand Total\t950\t50\t1000",
        "+-----+-----+-----+\n|     | neg | pos |\n+-----+-----+-----+\n| neg | 930 | 10  |\n| pos | 20  | 40  "
        "|\n+-----+-----+-----+",
        "0,1\n930,10\n20,40",
        "40\t20\t60\n10\t930\t940\n50\t950\t1000",
    ],
)
def test_ways_to_write_one_matrix(api, text):
    reply = api("matrix", text=text)
    assert (reply["n"], reply.value("precision"), reply.value("recall")) == (1000, 0.8, 40 / 60)


def test_a_class_that_is_never_predicted_has_no_column(api):
    rows = [[5, 1, 0], [2, 7, 0], [1, 3, 0]]
    table = crosstab(rows, ["a", "b", "c"])
    for text in (table.to_string(), table.to_csv(), table.T.to_string()):
        assert api("matrix", text=text)["matrix"] == rows


def test_a_matrix_in_a_workbook(api):
    workbook = io.BytesIO()
    frame([[5, 1], [2, 7]], ["x", "y"], index="Predicted").to_excel(workbook, startrow=3, startcol=2)
    reply = api("matrix", file=("matrix.xlsx", workbook.getvalue()))
    assert reply["matrix"] == [[5, 2], [1, 7]] and "transposed" in reply.codes


def test_several_matrices_can_be_chosen_between(api):
    text = "train\n[[90 1]\n [2 80]]\ntest\n[[9 3]\n [2 8]]"
    assert "several_matrices" in api("matrix", text=text).codes
    assert api("matrix", text=text, pick=2, rows="predicted")["matrix"] == [[9, 2], [3, 8]]


@pytest.mark.parametrize("text", ["[[0.67 0.33]\n [0.0106 0.9894]]", "\tx\ty\nx\t66.7%\t33.3%\ny\t1.1%\t98.9%"])
def test_a_normalised_matrix_needs_class_sizes(api, text):
    assert "class sizes" in api.refusal("matrix", text=text)
    assert api("matrix", text=text, sizes="60, 940")["matrix"] == [[40, 20], [10, 930]]


@pytest.mark.parametrize("depth", ["brief", "standard", "full"])
@pytest.mark.parametrize("names", [("x", "y"), ("helmet", "background")])
def test_rebuilt_counts_are_called_so_in_the_text_and_through_their_link(client, depth, names):
    text = "\t{0}\t{1}\n{0}\t0.67\t0.33\n{1}\t1.00\t0.00".format(*names)
    said = "rebuilt from rounded values, so they and the results may be slightly off"
    assert said in narrative("matrix", text=text, sizes="60, 9", depth=depth)
    assert said not in narrative("matrix", matrix="40,20;9,0", label=list(names), depth=depth)
    page = client.post("/matrix", data={"text": text, "sizes": "60, 9", "depth": depth}, follow_redirects=True).text
    link = html.unescape(re.search(r'<a href="([^"]+)">A permanent link', page)[1])
    assert "text=" not in link and said in client.get(link).text


@pytest.mark.parametrize(
    ("text", "mention"),
    [
        ("[[1. 0.]\n [0. 1.]]", "normalised"),
        ("\ta\tb\tTotal\na\t5\t1\t7\nb\t2\t7\t9", "add up to 6"),
        ("\ta\tb\na\t5\t1\nb\t2\t7\nTotal\t7\t9", "add up to 8"),
        ("\ta\tb\tPercentage Correct\na\t5\t1\t50.0\nb\t2\t7\t77.8", "does not follow"),
        (str(np.eye(40, dtype=int)), "leaves out"),
        ("[[1 2 3]\n [4 5 6]]", "Row 1 has 3"),
        ("TP = 4, FN = 2, FP = 1", "not TN"),
        ("hello", "No confusion matrix"),
    ],
)
def test_doubtful_printouts_are_refused(api, text, mention):
    assert mention in api.refusal("matrix", text=text)


# Each has 35 true positives, 5 false negatives, 10 false positives and 50 true negatives.
PRINTOUTS = {
    "legend above an array": "[[TP FP]\n [FN TN]]\n[[35 10]\n [ 5 50]]",
    "legend before a list": "TN, FP, FN, TP: 50 10 5 35",
    "NumPy scalars": "{'TP': np.int64(35), 'FP': np.int64(10), 'TN': np.int64(50), 'FN': np.int64(5)}",
    "tagged cells": "\tYes\tNo\nYes\t35 (TP)\t10 (FP)\nNo\t5 (FN)\t50 (TN)",
    "tags before counts": "\tYes\tNo\nYes\tTP (35)\tFP (10)\nNo\tFN (5)\tTN (50)",
    "crosstab with an axis called True": (
        "True        0   1  All\n"
        "Predicted             \n"
        "0          50   5   55\n"
        "1          10  35   45\n"
        "All        60  40  100"
    ),
    "pandas with long names": (
        "                   Predict Negative:0  Predict Positive:1\n"
        "Actual Negative:0                  50                  10\n"
        "Actual Positive:1                   5                  35"
    ),
    "pandas with two levels": (
        "           Predicted    \n                  no yes\nActual no         50  10\n       yes         5  35"
    ),
    "value_counts": (
        "y_true  y_pred\n"
        "0       0         50\n"
        "1       1         35\n"
        "0       1         10\n"
        "1       0          5\n"
        "Name: count, dtype: int64"
    ),
    "R table named by its call": "> table(test$pred, test$actual)\n   \n     0  1\n  0 50  5\n  1 10 35",
    "H2O": (
        "Confusion Matrix (vertical: actual; across: predicted) for F1-optimal threshold:\n"
        "        0  1    Error     Rate\n"
        "0      50 10 0.166667   =10/60\n"
        "1       5 35 0.125000    =5/40\n"
        "Totals 55 45 0.150000  =15/100"
    ),
    "Stata": (
        "              -------- True --------\n"
        "Classified |         D            ~D  |      Total\n"
        "-----------+--------------------------+-----------\n"
        "     +     |        35            10  |         45\n"
        "     -     |         5            50  |         55\n"
        "-----------+--------------------------+-----------\n"
        "   Total   |        40            60  |        100"
    ),
    "pivot table with blanks": (
        "Count of id\tColumn Labels\t\t\t\n"
        "Row Labels\tno\tyes\t(blank)\tGrand Total\n"
        "no\t50\t10\t\t60\n"
        "yes\t5\t35\t\t40\n"
        "(blank)\t\t\t\t\n"
        "Grand Total\t55\t45\t\t100"
    ),
    "percentages in brackets": "Actual\tNo\tYes\nNo\t50 (83.3)\t10 (16.7)\nYes\t5 (12.5)\t35 (87.5)",
    "medical table": (
        "\tDisease present\tDisease absent\tTotal\n"
        "Test positive\t35\t10\t45\n"
        "Test negative\t5\t50\t55\n"
        "Total\t40\t60\t100"
    ),
    "Orange": ("\t\tPredicted\t\t\n\t\tno\tyes\t∑\nActual\tno\t50\t10\t60\n\tyes\t5\t35\t40\n\t∑\t55\t45\t100"),
    "LaTeX": (
        "\\begin{tabular}{llrr}\n"
        "\\toprule\n"
        " & & \\multicolumn{2}{c}{Actual} \\\\\n"
        "\\cmidrule(lr){3-4}\n"
        " & & no\\_rust & rust \\\\\n"
        "\\midrule\n"
        "\\multirow{2}{*}{Predicted} & no\\_rust & \\cellcolor{gray!20}$50$ & 5 \\\\\n"
        " & rust & 10 & \\textbf{35} \\\\\n"
        "\\bottomrule\n"
        "\\end{tabular}"
    ),
    "long counts without headings": "no,no,50\nno,yes,10\nyes,no,5\nyes,yes,35",
    "long counts under any heading": "Actual,Predicted,Number of cases\n0,0,50\n0,1,10\n1,0,5\n1,1,35",
    "long counts from reset_index": "actual,predicted,0\n0,0,50\n0,1,10\n1,0,5\n1,1,35",
    "tibble": (
        "# A tibble: 4 × 3\n"
        "  truth .pred_class     n\n"
        "  <fct> <fct>       <int>\n"
        "1 no    no             50\n"
        "2 no    yes            10\n"
        "3 yes   no              5\n"
        "4 yes   yes            35"
    ),
    "double-spaced PyCM": (
        "Predict  0        1        \nActual\n0        50       10       \n\n1        5        35       \n"
    ),
    "SPSS with step 0": (
        "Classification Tablea,b\n"
        "\tObserved\t\tPredicted\t\t\n"
        "\t\t\tdisease\t\tPercentage Correct\n"
        "\t\t\tNo\tYes\t\n"
        "Step 0\tdisease\tNo\t60\t0\t100.0\n"
        "\t\tYes\t40\t0\t.0\n"
        "\tOverall Percentage\t\t\t\t60.0\n"
        "\n"
        "Classification Tablea\n"
        "\tObserved\t\tPredicted\t\t\n"
        "\t\t\tdisease\t\tPercentage Correct\n"
        "\t\t\tNo\tYes\t\n"
        "Step 1\tdisease\tNo\t50\t10\t83.3\n"
        "\t\tYes\t5\t35\t87.5\n"
        "\tOverall Percentage\t\t\t\t85.0\n"
        "a The cut value is .500\t\t\t\t\t"
    ),
    "SPSS discriminant": (
        "Classification Resultsa,c\n"
        "\t\tgroup\tPredicted Group Membership\t\tTotal\n"
        "\t\t\tlow\thigh\t\n"
        "Original\tCount\tlow\t48\t12\t60\n"
        "\t\thigh\t6\t34\t40\n"
        "\t%\tlow\t83.3\t16.7\t100.0\n"
        "\t\thigh\t12.5\t87.5\t100.0\n"
        "Cross-validatedb\tCount\tlow\t50\t10\t60\n"
        "\t\thigh\t5\t35\t40\n"
        "\t%\tlow\t80.0\t20.0\t100.0\n"
        "\t\thigh\t15.0\t85.0\t100.0\n"
        "a 85.0% of original grouped cases correctly classified."
    ),
    "randomForest": "Confusion matrix:\n   0  1 class.error\n0 50 10   0.1666667\n1  5 35   0.1250000",
    "corner that says Class": "\tReference\nClass\tno\tyes\nno\t50\t5\nyes\t10\t35",
    "row of units": "Actual,no,yes\n,-,-\nno,50,10\nyes,5,35",
    "empty row": "Actual,no,yes\nno,50,10\n,,\nyes,5,35",
    "two lists": f"y_true = {[0] * 60 + [1] * 40}\ny_pred: {np.array([0] * 50 + [1] * 10 + [0] * 5 + [1] * 35)}",
}


@pytest.mark.parametrize("tool", PRINTOUTS)
def test_what_other_tools_print(api, tool):
    assert api("matrix", text=PRINTOUTS[tool])["matrix"] in ([[50, 10], [5, 35]], [[35, 5], [10, 50]])


THREE = [[13, 2, 0], [1, 15, 3], [0, 4, 12]]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (
            (
                ">> [C,order] = confusionmat(y,p)\n"
                "\n"
                "C =\n"
                "\n"
                "    13     2     0\n"
                "     1    15     3\n"
                "     0     4    12\n"
                "\n"
                "\n"
                "order =\n"
                "\n"
                "  3×1 cell array\n"
                "\n"
                "    {'setosa'    }\n"
                "    {'versicolor'}\n"
                "    {'virginica' }\n"
            ),
            ["setosa", "versicolor", "virginica"],
        ),
        (
            "Predicted\tSe\tVe\tVi\nsetosa\t13\t1\t0\nversicolor\t2\t15\t4\nvirginica\t0\t3\t12",
            ["setosa", "versicolor", "virginica"],
        ),
        (
            (
                "ClassValue,C_1,C_2,C_3,Total,U_Accuracy,Kappa\n"
                "C_1,13,1,0,14,0.928571,0\n"
                "C_2,2,15,4,21,0.714286,0\n"
                "C_3,0,3,12,15,0.8,0\n"
                "Total,15,19,16,50,0,0\n"
                "P_Accuracy,0.866667,0.789474,0.75,0,0.8,0\n"
                "Kappa,0,0,0,0,0,0.7"
            ),
            ["C_1", "C_2", "C_3"],
        ),
    ],
    ids=["MATLAB with its order", "abbreviated columns", "ArcGIS"],
)
def test_names_and_orientation_from_around_the_counts(api, text, names):
    reply = api("matrix", text=text)
    assert (reply["labels"], reply["matrix"]) == (names, THREE)


@pytest.mark.parametrize("line_width", range(40, 130, 9))
def test_a_wrapped_crosstab_has_its_totals_in_the_last_piece(api, line_width):
    rows, names = (np.arange(144).reshape(12, 12) % 7 + 1).tolist(), [f"leaf_{letter}" for letter in "abcdefghijkl"]
    assert api("matrix", text=crosstab(rows, names).to_string(line_width=line_width))["matrix"] == rows


@pytest.mark.parametrize(
    "text", ["Predicted/Actual,a,b,Notes\na,50,5,checked\nb,10,35,new", "b,a,Actual/Predicted\n10,50,a\n35,5,b"]
)
def test_notes_and_names_on_the_right_are_read_around(api, text):
    reply = api("matrix", text=text)
    assert (reply["labels"], reply["matrix"]) == (["a", "b"], [[50, 10], [5, 35]])


def test_a_pivot_table_does_not_say_which_way_round_it_is(api):
    text = "Count of Actual\tColumn Labels\t\nRow Labels\t0\t1\n0\t50\t10\n1\t5\t35"
    assert "assumed_layout" in api("matrix", text=text).codes


@pytest.mark.parametrize(
    ("text", "mention"),
    [
        ("\ta\tb\tc\na\t5\t1\t0\nb\t2\t7\t1\nc\t1\tl2\t9", "l2"),
        ("Actual/Predicted,a,b\na,n/a,3\nb,5,60", "(actual a, predicted a)"),
        (",a,b,c\na,4,about 25,3\nb,5,60,1\nc,0,1,7", "about 25"),
        ("8,1,2\n3,9\n4,5,6", "Row 2"),
        ("  a b c\na 5 1 0\nb 2 7 1\nc 1 9", "each of the 3 columns"),
        (classification_report(*cases_of(THREE)), "classification report"),
        ("(entries are percentual average cell counts)\n" + caret([[50.0, 10.0], [5.0, 35.0]], "ab"), "normalised"),
        ("y_true = [0, 1, 1]\ny_pred = [0, 1]", "has 3 values"),
    ],
    ids=lambda value: value[:20],
)
def test_part_of_a_matrix_is_not_taken_for_the_whole(api, text, mention):
    assert mention in api.refusal("matrix", text=text)


@pytest.mark.parametrize("names", [["Normal", "Warning", "Error"], ["None", "Some", "All"], ["-1", "0", "1"]])
@pytest.mark.parametrize("layout", ["pandas", "spreadsheet", "Markdown", "caret"])
def test_a_class_is_known_by_its_place_whatever_it_is_called(api, layout, names):
    assert api("matrix", text=NAMED_LAYOUTS[layout](THREE, names)).cells == cells_of(names, THREE)


def test_a_report_turns_a_matrix_and_puts_its_names_in_order(api):
    report = classification_report(*cases_of(THREE), target_names=["a", "b", "c"])
    for printed in (np.transpose(THREE), np.array(THREE)[::-1, ::-1]):
        reply = api("matrix", text=f"{printed}\n{report}")
        assert reply.cells == cells_of("abc", THREE) and "contradicted" not in reply.codes
    assert "contradicted" in api("matrix", text=f"{np.array(THREE) + 1}\n{report}").codes


@pytest.mark.parametrize(("accuracy", "fits"), [("0.85", True), ("85.0 %", True), ("0.95", False)])
def test_a_printed_accuracy_is_held_against_the_counts(api, accuracy, fits):
    assert ("contradicted" not in api("matrix", text=f"Accuracy: {accuracy}\n[[50 10]\n [ 5 35]]").codes) == fits


def test_carets_statistics_show_which_way_round_it_is(api):
    text = "     no yes\n no  50   5\n yes 10  35\n\n Sensitivity : 0.8750\n 'Positive' Class : yes"
    assert api("matrix", text=text)["matrix"] == [[50, 10], [5, 35]]


def test_held_out_cases_come_first_and_are_named_by_their_heading(api):
    text = "Training\n[[90 1]\n [2 80]]\n== Stratified cross-validation ==\n[[9 3]\n [2 8]]\nVal\n[[7 1]\n [1 7]]"
    reply = api("matrix", text=text)
    assert reply["matrix"] == [[9, 3], [2, 8]] and "“Stratified cross-validation” was used" in str(reply["notices"])
    assert "training_matrix" in api("matrix", text=text, pick=1).codes


def test_a_name_in_two_spellings_is_a_question(api):
    text = ",cat,dgo\ncat,50,10\ndog,5,35"
    assert "50 10; 5 35" in api.refusal("matrix", text=text)
    assert api("matrix", text=text, pick=1)["labels"] == ["cat", "dog"]
    assert api("matrix", text=text, pick=2)["labels"] == ["cat", "dgo", "dog"]


def test_marks_point_into_the_text_as_it_was_pasted():
    text = (
        "#> | | **a** | b | Total |\r\n#> |---|---|---|---|\r\n#> | a | 50 (TP) | 10 | 60 |\r\n#> | b | 5 | 35 | 40 |"
    )
    printout = Printout(text)
    marks = settle(printout, printout.candidates(), "text", Instructions()).marks
    shown = {kind: [text[m.start : m.end] for m in marks if m.kind == kind] for kind in ("count", "name", "checked")}
    assert shown == {"count": ["50", "10", "5", "35"], "name": ["a", "b", "a", "b"], "checked": ["60", "40"]}


def test_a_closing_bracket_is_no_title():
    assert [found.title for found in Printout("[[5 1]\n [2 7]]\n[[4 2]\n [1 8]]").candidates()] == ["", ""]


def test_a_printed_kappa_is_not_dropped_in_silence(api):
    text = "Class,a,b,Total,Kappa\na,5,1,6,0\nb,2,7,9,0\nTotal,7,8,15,0\nKappa,0,0,0,0.59"
    reply = api("matrix", text=text)
    assert reply["matrix"] == [[5, 1], [2, 7]] and "text_ignored" in reply.codes


def test_a_comparison_says_how_to_settle_two_readings(api):
    response = api.send("compare", matrix=["\tcat\tdgo\ncat\t5\t1\ndog\t2\t7", "4,2;1,8"])
    assert "Spell each class the same way" in response.json["error"]["message"]
