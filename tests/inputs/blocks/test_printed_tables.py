"""Tables of predictions as real libraries print them: read right, or else never wrong in silence."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from tabulate import tabulate

PRINTERS = {
    "CSV": lambda frame: frame.to_csv(index=False),
    "CSV with its index": lambda frame: frame.to_csv(),
    "TSV": lambda frame: frame.to_csv(index=False, sep="\t"),
    "semicolons": lambda frame: frame.to_csv(index=False, sep=";", decimal=","),
    "to_string": lambda frame: frame.to_string(),
    **{
        style: lambda frame, style=style: tabulate(frame, "keys", style, showindex=False)
        for style in ("plain", "simple", "github", "psql", "grid", "fancy_grid")
    },
    "NumPy": lambda frame: "\n".join(f"{name} = {frame[name].to_numpy()!r}" for name in frame),
}
STRAY_LINES = ("WARNING: slow", "Epoch 3/10 - loss: 0.31", "...", "Done")
NAMING_A_ROW = {"rows_skipped", "footer_ignored", "title_ignored", "lines_ignored", "odd_label"}


def regression(rng, size):
    frame = pd.DataFrame({"actual": rng.normal(50, 9, size), "predicted": rng.normal(50, 9, size)}).round(2)
    return frame, "mae", metrics.mean_absolute_error(frame.actual, frame.predicted)


def scores(rng, size):
    frame = pd.DataFrame({"y_true": rng.permutation(size) % 2, "y_score": rng.random(size).round(3)})
    return frame, "roc_auc", metrics.roc_auc_score(frame.y_true, frame.y_score)


def clustering(rng, size):
    frame = pd.DataFrame(rng.normal(9, 2, (size, 2)).round(2), columns=["length", "width"])
    clusters = rng.permutation(size) % 3
    return frame.assign(cluster=clusters), "silhouette", metrics.silhouette_score(frame, clusters)


def ranking(rng, size):
    grades = rng.integers(1, 4, (size // 4, 4))
    ranked = (rng.permutation(grades.size).reshape(grades.shape) + 1) / 100
    queries = np.repeat(np.arange(len(grades)) + 1, 4)
    frame = pd.DataFrame({"query": queries, "relevance": grades.ravel(), "score": ranked.ravel()})
    return frame, "ndcg_at_k", metrics.ndcg_score(2**grades - 1, ranked)


def damaged(text, rng):
    lines = text.splitlines()
    row = rng.integers(len(lines))
    if rng.random() < 0.4:
        lines.insert(row + rng.integers(2), rng.choice(STRAY_LINES))
    else:
        place = rng.integers(len(lines[row]) + 1)
        lines[row] = lines[row][:place] + rng.choice(list('\t\t"x*#')) + lines[row][place:]
    return "\n".join(lines)


@pytest.mark.slow
@pytest.mark.parametrize("task", [regression, scores, clustering, ranking])
def test_printed_tables_are_read_right_or_not_in_silence(api, task):
    rng = np.random.default_rng(11)
    wrong = []
    for name, printer in PRINTERS.items():
        frame, metric, expected = task(rng, rng.integers(8, 20))
        clean = printer(frame)
        for text in (clean, *(damaged(clean, rng) for _ in range(6))):
            response = api.send(task.__name__, text=text)
            results = response.json.get("results", ())
            if any(
                each["id"] == metric and not each["of"] and each["value"] == pytest.approx(expected) for each in results
            ):
                continue
            codes = {notice["code"] for notice in response.json.get("notices", ())}
            # With the heading of its scores damaged, a ranking says that it went by the order of the rows.
            is_said = codes & NAMING_A_ROW or (task is ranking and "assumed_layout" in codes)
            if text is clean or not (response.status_code == 422 or is_said):
                wrong.append((name, text is clean, text))
    assert not wrong
