import numpy as np
import pytest
import pytrec_eval
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as sk
from sklearn.preprocessing import StandardScaler

from metrics.clustering import distances
from metrics.expression import BLOCK_ROWS
from tests.strategies import generators
from tests.support import as_csv, narrative


@given(generators, st.sampled_from([1e-4, 1, 1e3, 1e9]), st.integers(2, 6))
def test_regression_agrees_with_scikit_learn(api, rng, scale, decimals):
    count = rng.integers(5, 30)
    actual = (rng.normal(1, 2, count).round(rng.integers(1, 9)) + 0.05) * scale
    predicted = actual + rng.normal(0, 1, count).round(2) * scale
    reply = api("regression", text=as_csv(actual=actual, predicted=predicted), predictors=2, decimals=decimals)
    oracles = {
        "mae": sk.mean_absolute_error,
        "mse": sk.mean_squared_error,
        "rmse": sk.root_mean_squared_error,
        "r2": sk.r2_score,
    }
    assert {name: reply.value(name) for name in oracles} == pytest.approx(
        {name: oracle(actual, predicted) for name, oracle in oracles.items()}
    )
    assert reply.value("adjusted_r2") == pytest.approx(
        1 - (1 - sk.r2_score(actual, predicted)) * (count - 1) / (count - 3)
    )
    assert reply.value("baseline_mae") == pytest.approx(sk.mean_absolute_error(actual, np.full(count, actual.mean())))
    if actual.all():
        assert reply.value("mape") == pytest.approx(100 * sk.mean_absolute_percentage_error(actual, predicted))


def test_regression_over_several_blocks_of_rows(api):
    rng = np.random.default_rng(0)
    actual, predicted = rng.normal(50, 5, (2, 2 * BLOCK_ROWS + 7)).round(2)
    reply = api("regression", text=as_csv(actual=actual, predicted=predicted))
    assert reply.value("mae") == pytest.approx(sk.mean_absolute_error(actual, predicted), rel=1e-12)
    assert reply.value("r2") == pytest.approx(sk.r2_score(actual, predicted), rel=1e-12)


def test_what_regression_cannot_work_out_is_undefined(api):
    zero = api("regression", text=as_csv(actual=[0, 10, 20], predicted=[1, 11, 16]), predictors=2)
    assert "15.00%" in zero.result("mape")["undefined"] and zero.value("adjusted_r2") is None and zero.value("mae") == 2
    assert api("regression", text=as_csv(actual=[0.1] * 3, predicted=[0.2, 0.1, 0.1])).value("r2") is None


def test_a_decimal_half_rounds_up_despite_binary_noise(api):
    assert (
        api("regression", text=as_csv(actual=[1.1, 2.2], predicted=[1.0, 2.05]), decimals=2).result("mae")["display"]
        == "0.13"
    )


@pytest.mark.parametrize(
    "text",
    [
        "actual;predicted\n1234,5;1200\n-2,25;-2\n",
        "actual;predicted\n1.234,5;1.200\n-2,25;-2\n",
        'actual,predicted\n"1,234.5","1,200"\n-2.25,-2\n',
        "actual\tpredicted\n1 234,5\t1 200\n−2,25\t−2\n",
        "actual,predicted\n$1234.50,$1200\n(2.25),-2e0\n7,\nNA,3\n",
        "month,actual,forecast\nJan,1234.5,1200\nFeb,-2.25,-2\nTotal,1232.25,1198\n",
    ],
)
def test_numbers_as_spreadsheets_write_them(api, text):
    assert api("regression", text=text).value("mae") == 17.375


def test_several_models_and_folds(api):
    text = as_csv(actual=[1, 2, 3, 4], lstm=[1, 2, 4, 6], arima=[2, 3, 4, 5], fold=[1, 1, 2, 2])
    reply = api("regression", text=text)
    assert [reply.value("mae", of) for of in ("lstm", "arima", "lstm, fold 2")] == [0.75, 1, 1.5]
    assert api("regression", text=text, predicted="lstm").value("mae", "fold sd") == pytest.approx(
        np.std([0, 1.5], ddof=1)
    )


def test_noise_is_seldom_called_bias():
    rng = np.random.default_rng(0)
    texts = (as_csv(actual=range(12), predicted=np.arange(12) + rng.normal(0, 5, 12)) for _ in range(60))
    assert sum("biased" in narrative("regression", text=text) for text in texts) <= 6


@pytest.mark.parametrize(("unit", "written"), [("kg", "2.500 kg"), ("₱", "₱2.500"), ("%", "2.500%")])
def test_units_stand_where_they_belong(unit, written):
    assert f"off by {written} on" in narrative(
        "regression", text=as_csv(actual=[10, 20], predicted=[12, 17]), unit=unit
    )


def test_both_ends_of_the_range_have_the_unit():
    assert "from ₱10 to ₱20." in narrative("regression", text=as_csv(actual=[10, 20], predicted=[12, 17]), unit="₱")


def test_the_narrative_notes_bias_and_large_errors():
    text = narrative("regression", text=as_csv(actual=range(10, 20), predicted=[*range(11, 20), 60]), unit="kg")
    assert "5.000 kg too high" in text and "a few large errors" in text and "did worse than that baseline" in text


@settings(max_examples=40)
@given(generators, st.booleans())
def test_clustering_agrees_with_scikit_learn(api, rng, standardise):
    count = rng.integers(8, 40)
    clusters, truth = np.concatenate([[0, 1, 5], rng.integers(0, 4, count - 3)]), rng.integers(0, 3, count)
    points = (rng.normal(clusters[:, None], 1, (count, 2)) * [1, 50]).round(3)
    reply = api(
        "clustering",
        text=as_csv(x=points[:, 0], y=points[:, 1], cluster=clusters, actual=truth),
        standardise=int(standardise),
    )
    points = StandardScaler().fit_transform(points) if standardise else points
    internal = {
        "silhouette": sk.silhouette_score,
        "davies_bouldin": sk.davies_bouldin_score,
        "calinski_harabasz": sk.calinski_harabasz_score,
    }
    expected = {name: oracle(points, clusters) for name, oracle in internal.items()}
    expected |= {
        "ari": sk.adjusted_rand_score(truth, clusters),
        "nmi": sk.normalized_mutual_info_score(truth, clusters),
    }
    assert {name: reply.value(name) for name in expected} == pytest.approx(expected, abs=1e-6)
    assert reply.value("silhouette", "1") == pytest.approx(
        sk.silhouette_samples(points, clusters)[clusters == 1].mean(), abs=1e-6
    )
    assert ("feature_scales" in reply.codes) != standardise


def test_large_clusterings_are_sampled_and_the_fast_path_agrees(api, monkeypatch):
    rng = np.random.default_rng(0)
    clusters = rng.integers(0, 3, 400)
    x = rng.normal(1e6 + 3 * clusters).round(3)
    exact = sk.silhouette_score(x[:, None] - 1e6, clusters)
    monkeypatch.setattr(distances, "_DIRECT_WORK", 0)
    assert api("clustering", text=as_csv(x=x, cluster=clusters)).value("silhouette") == pytest.approx(exact)
    monkeypatch.setattr(distances, "SILHOUETTE_ROWS", 200)
    reply = api("clustering", text=as_csv(x=x, cluster=clusters))
    assert reply.value("silhouette") == pytest.approx(exact, abs=0.05) and "sampled" in reply.codes


def test_clustering_edges(api):
    perfect = api("clustering", text=as_csv(cluster=[2, 2, 2, -1, -1, 0, 0], actual="aaabbcc"))
    assert [perfect.result(name)["display"] for name in ("ari", "nmi")] == [
        "1.000",
        "1.000",
    ] and "noise_label" in perfect.codes
    single = api("clustering", text=as_csv(x=[1.5, 2, 4], cluster=[1, 1, 1], actual="aab"))
    assert "one cluster" in single.result("silhouette")["undefined"] and single.value("ari") == 0


MEASURES = {
    "precision_at_k": "P_3",
    "recall_at_k": "recall_3",
    "ndcg_at_k": "ndcg_cut_3",
    "mrr": "recip_rank",
    "map": "map",
}


@given(generators, st.sampled_from([1, 2]))
def test_trec_files_agree_with_pytrec_eval(api, rng, level):
    def documents(values):
        return {f"d{number}": values() for number in rng.choice(14, rng.integers(1, 10), replace=False)}

    run = {f"q{number}": documents(lambda: float(rng.integers(0, 4))) for number in range(5)}
    qrels = {f"q{number}": documents(lambda: int(rng.integers(0, 4))) for number in range(1, 6)}
    run_lines = [
        f"{query} Q0\t{name}  0 {score} run" for query, scores in run.items() for name, score in scores.items()
    ]
    qrels_lines = [f"{query} 0 {name} {grade}" for query, grades in qrels.items() for name, grade in grades.items()]
    files = {"file": "\n".join(rng.permutation(run_lines)).encode(), "qrels": "\n".join(qrels_lines).encode()}
    reply = api("ranking", **files, k=3, gain="linear", relevant_from=level)
    theirs = pytrec_eval.RelevanceEvaluator(
        qrels, {"P.3", "recall.3", "ndcg_cut.3", "recip_rank", "map"}, level
    ).evaluate(run)
    for name, key in MEASURES.items():
        assert {query: reply.value(name, query) or 0 for query in theirs} == pytest.approx(
            {query: each[key] for query, each in theirs.items()}
        )
        assert reply.value(name) == pytest.approx(np.mean([each[key] for each in theirs.values()]))


@given(generators)
def test_typed_grades_and_tables_agree_with_scikit_learn(api, rng):
    grades = rng.integers(0, 4, (3, 6))
    expected = sk.ndcg_score(2**grades - 1, np.tile(-np.arange(6), (3, 1)), k=4)
    assert api("ranking", text="\n".join(" ".join(map(str, row)) for row in grades), k=4).value(
        "ndcg_at_k"
    ) == pytest.approx(expected)
    users, ranks = np.divmod(order := rng.permutation(18), 6)
    table = as_csv(user=users, item=order, rank=ranks + 1, relevance=grades.ravel()[order])
    assert api("ranking", text=table, k=4).value("ndcg_at_k") == pytest.approx(expected)


def test_queries_with_nothing_relevant_and_late_queries(api):
    assert api("ranking", text="1 0\n0 0").value("map") == 0.5
    assert api("ranking", text="1 0\n0 0", undefined="skip").value("map") == 1
    reply = api("ranking", text="1 0\n" * 120 + "0 0 1\n0 0")
    assert (reply.value("mrr", "121"), reply.value("map", "122")) == (1 / 3, None)


@pytest.mark.parametrize(
    ("task", "parameters", "mention"),
    [
        (
            "regression",
            {"text": "actual,predicted\n10,12\n24 months,18\n30,33"},
            "Row 3 of column “actual” is “24 months”",
        ),
        ("regression", {"text": "actual,predicted\n10,12\n20,inf\n30,33"}, "Row 3 of column “predicted”"),
        ("regression", {"text": "actual,predicted\n10,12"}, "at least two"),
        ("regression", {"text": "actual\tpredicted\n1,234\t1,200\n2,500\t2,400"}, "decimals or thousands"),
        ("clustering", {"text": "x,cluster\n1.5,a\ntall,b\n2.5,b"}, "Row 3 of column “x”"),
        ("clustering", {"text": "cluster\na\nb\na"}, "features or true classes"),
        ("ranking", {"text": "1 0", "k": 0}, "Cutoff K"),
        ("ranking", {"text": "1 0 x 2"}, "Line 1, place 3"),
        ("ranking", {"text": "query,item,relevance\nq,a,1\nq,b,0\nq,a,0"}, "Row 4 of column “item” repeats “a”"),
        ("ranking", {"text": "q1 Q0 d1 1 2.5 run"}, "qrels"),
    ],
)
def test_bad_input_names_row_and_column(api, task, parameters, mention):
    assert mention in api.refusal(task, **parameters)
