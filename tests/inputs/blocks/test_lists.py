import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

ACTUAL, PREDICTED = [1, 0, 1, 1, 0, 0, 1] * 9, [1, 0, 0, 1, 0, 1, 1] * 9


def joined(template, separator):
    return lambda name, values: template.format(name, separator.join(map(str, values)))


WRITERS = {
    "Python": lambda name, values: f"{name} = {values}",
    "tuple": lambda name, values: f"{name} = {tuple(values)}",
    "NumPy's repr": lambda name, values: f"{name} = np.{np.array(values)!r}",
    "NumPy's print": lambda name, values: f"{name}: {np.array(values)}",
    "NumPy's scalars": lambda name, values: f"{name} = {list(np.array(values))}",
    "NumPy's column": lambda name, values: f"{name} = {np.array(values)[:, None]!r}",
    "dictionary": lambda name, values: f'  "{name}": {values},',
    "R": joined("{} <- c({})", ", "),
    "R's factor": joined("{} <- factor(c({}), levels = c(0, 1))", ","),
    "R's console": joined("> {}\n [1] {}", " "),
    "MATLAB's row": joined("{} = [{}];", " "),
    "MATLAB's continued row": joined("{} = [{}]';", " ...\n"),
    "MATLAB's column": joined("{} = [{}]", ";"),
    "MATLAB's console": joined("{} =\n\n     {}\n", "\n     "),
    "typed": joined("{}: {}", ", "),
    "typed closely": joined("{}: {}", ","),
    "sideways CSV": joined("{},{}", ","),
    "sideways sheet": joined("{}\t{}", "\t"),
}


@pytest.mark.parametrize("kind", WRITERS)
def test_lists_are_read_as_columns(api, kind):
    def text(**lists):
        return "\n".join(WRITERS[kind](name, values) for name, values in lists.items())

    expected = metrics.confusion_matrix(ACTUAL, PREDICTED).tolist()
    assert api("matrix", text=text(y_pred=PREDICTED, y_true=ACTUAL))["matrix"] == expected
    actual, other = [12.0, 7.5, 9.25, 15.0, -3.5], [11.0, 8.0, 10.5, 14.0, 2.0]
    error = api("regression", text=text(Actual=actual, ARIMA=other)).value("mae")
    assert error == pytest.approx(metrics.mean_absolute_error(actual, other))


def test_lists_on_the_other_tasks(api):
    truth, scores = [1, 0, 1, 0, 0, 1], [0.82, 0.31, 0.44, 0.52, 0.12, 0.9]
    area = pytest.approx(metrics.roc_auc_score(truth, scores))
    assert api("scores", text=f"y_true = {truth}\ny_score = {scores}").value("roc_auc") == area
    both = [[round(1 - score, 2), score] for score in scores]
    assert api("scores", text=f"y_true = {truth}\ny_proba = {both}").value("roc_auc") == area
    reply = api("compare", text=f"y_true = {ACTUAL}\nsvm = {PREDICTED}\ntree = {ACTUAL}")
    assert reply.value("accuracy", "svm") == pytest.approx(5 / 7)
    points, clusters = [[1.5, 2], [1.1, 2.4], [5, 6.5], [5.5, 7], [4, 6]], [0, 0, 1, 1, 1]
    reply = api("clustering", text=f"X = {points}\nclusters = {clusters}")
    assert reply.value("silhouette") == pytest.approx(metrics.silhouette_score(points, clusters))
    grades, ranked = [[2, 0, 1], [0, 3, 1]], [[0.9, 0.7, 0.2], [0.5, 0.1, 0.3]]
    reply = api("ranking", text=f"y_true = {grades}\ny_score = {ranked}", gain="linear")
    assert reply.value("ndcg_at_k") == pytest.approx(metrics.ndcg_score(grades, ranked))


def test_words_and_what_stands_beside_the_lists(api):
    text = "labels = ['a, b', 'c']\ny_true = ['a, b', 'c', 'c']  # by hand\ny_pred = ['a, b', 'a, b', 'c']\nn = 3"
    reply = api("matrix", text=text)
    assert (reply["labels"], reply["matrix"]) == (["a, b", "c"], [[1, 0], [1, 1]]) and "lines_ignored" in reply.codes


def test_a_turned_frame(api):
    frame = pd.DataFrame({"actual": [3, 5, 9, 4], "forecast": [4, 5, 6, 4]}).T
    assert [api("regression", text=text).value("mae") for text in (frame.to_csv(), frame.to_string())] == [1, 1]


@pytest.mark.parametrize(
    ("text", "mention"),
    [
        ("Actual: 1, 2, 3, 4\nForecast: 1, 2, 3", "has 4 values"),
        (f"y_true = {np.arange(2000)}\ny_pred = {np.arange(2000)!r}", "cut short"),
        ('"y_true = [0"," 1"," 1]"\n"y_pred = [0"," 1"," 0]"', "split into cells"),
        ("y_true = [0, 1] * 50\ny_pred = [1, 1] * 50", "code"),
        ("y_true <- c(rep(1, 5), 0)\ny_pred <- c(rep(0, 5), 1)", "code"),
        ("y_true = [[0, 1], [1, 0]]\ny_pred = [[0, 1], [0, 1]]", "argmax"),
    ],
)
def test_lists_that_cannot_be_paired_are_refused(api, text, mention):
    assert mention in api.refusal("matrix", text=text)


@pytest.mark.parametrize("text", ["real,50,10\nfake,5,35", "Actual,a,b\na,50,10\nb,5,35", "[50, 10]\n[5, 35]"])
def test_a_matrix_is_not_taken_for_lists(api, text):
    assert api("matrix", text=text)["matrix"] == [[50, 10], [5, 35]]
