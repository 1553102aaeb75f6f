import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as sk
from sklearn.preprocessing import StandardScaler

from metrics.clustering import distances
from tests.strategies import generators
from tests.support import as_csv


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


@pytest.mark.parametrize(
    ("parameters", "mention"),
    [
        ({"text": "x,cluster\n1.5,a\ntall,b\n2.5,b"}, "Row 3 of column “x”"),
        ({"text": "cluster\na\nb\na"}, "features or true classes"),
    ],
)
def test_bad_input_names_row_and_column(api, parameters, mention):
    assert mention in api.refusal("clustering", **parameters)
