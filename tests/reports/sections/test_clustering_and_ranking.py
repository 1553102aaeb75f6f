"""What the clustering and ranking sections say, against cases worked by hand."""

import re
from itertools import permutations

import pytest

from reports.document import Equation, Figure, Run, Table, plain
from reports.plots import Bars
from reports.questions import Urgency, spoken
from tests.reports.style import check_style
from tests.support import as_csv, chapter, everything, narrative, report_of

# k2 follows the feature, and k1 the classes.
RIVALS = as_csv(x=[1.5, 2.1, 3.2, 4.4, 5.1, 6.6], k1=[1, 2, 1, 2, 1, 2], k2=[1, 1, 1, 2, 2, 2], actual="ababab")
POOR = as_csv(x=[1.5, 2.1, 3.2, 4.4], cluster=[1, 2, 1, 2], actual="aabb")
PERFECT = as_csv(x=[1.5, 1.5, 8.5, 8.5], cluster=[1, 1, 2, 2], actual="aabb")
MIXED = as_csv(cluster=[1] * 7 + [2] * 3, actual=["cat"] * 5 + ["dog"] * 5)
SAMPLES = [
    *(("clustering", {"text": text}) for text in (RIVALS, POOR, PERFECT, MIXED)),
    ("clustering", {"text": as_csv(x=[1.5, 1.5], cluster=[1, 1], actual="aa")}),
    ("clustering", {"preset": "choose-k", "metric": "calinski_harabasz"}),
    ("ranking", {"preset": "books"}),
    ("ranking", {"preset": "search", "metric": "map"}),
    ("ranking", {"text": "2 1 0\n1 0 0", "k": 2}),
    ("ranking", {"text": "0 0 0 1\n0 0 1 0\n0 0", "k": 2}),
    ("ranking", {"text": "0", "k": 1, "undefined": "skip", "metric": "ndcg_at_k"}),
]


def questions(task, **parameters):
    return {each.id: each for each in report_of(task, **parameters).questions}


@pytest.mark.parametrize("depth", ["brief", "standard", "full"])
@pytest.mark.parametrize(("task", "parameters"), SAMPLES)
def test_every_depth_keeps_the_style(task, parameters, depth):
    report = report_of(task, depth=depth, **parameters)
    check_style(report.document)
    figures = sum(isinstance(block, Figure) for block in report.document.blocks)
    assert figures <= {"brief": 0, "standard": 1, "full": 2}[depth]
    if depth == "brief":
        assert not any(isinstance(block, Equation) for block in report.document.blocks)
        assert not re.search(r"\b(19|20)\d\d\b", everything(task, depth=depth, **parameters))


@pytest.mark.parametrize(("task", "parameters"), SAMPLES)
def test_answers_are_short_enough_to_say(task, parameters):
    asked = report_of(task, **parameters).questions
    assert len({each.id for each in asked}) == len(asked) >= 8
    for each in asked:
        assert 2 <= len(re.findall(r"\.\]?(?: |$)", spoken(each.answer))) <= 3, spoken(each.answer)


@pytest.mark.parametrize(
    ("parameters", "sentence"),
    [
        ({"text": RIVALS}, "Choosing k2 had a cost in the ARI (−.111, against 1.000 for k1)"),
        ({"text": RIVALS, "metric": "ari"}, "The ARI was highest for k1 (two clusters), at 1.000"),
        ({"text": RIVALS, "metric": "davies_bouldin"}, "The Davies–Bouldin index was lowest for k2"),
        ({"text": POOR}, "closer than the assigned one for three of the four cases"),
        ({"text": PERFECT}, "The clusters reproduced the actual classes exactly."),
        ({"text": PERFECT}, "Every cluster had a silhouette of 1.000."),
        ({"text": MIXED}, "in Cluster 1, which held five cases of the class cat and two of the class dog"),
        ({"text": MIXED, "noun": "person,people"}, "would label eight of the 10 people correctly, against five for"),
        ({"text": MIXED}, "formed two clusters, of sizes seven and three."),
        ({"text": POOR}, "mixed in more than one cluster; Cluster 1, for example, held"),
        ({"text": POOR}, "two of the four cases correctly, no more than putting them all in one cluster."),
        ({"text": as_csv(x=[1.5, 2.5, 8.5], cluster=[1, 1, 2])}, "a cluster of one case scores 0 by convention."),
        ({"text": as_csv(cluster=[1, 1, 2, 3], actual="aaab")}, "No cluster mixed classes. Class a was split"),
    ],
)
def test_clustering_sentences(parameters, sentence):
    assert sentence in narrative("clustering", depth="standard", **parameters)


@pytest.mark.parametrize(
    ("parameters", "sentence"),
    [
        ({"metric": "mrr"}, "As Table 1 shows, the MRR was .583."),
        ({"metric": "mrr"}, "highest for Query 1 (1.000) and lowest for Query 3 (.250)"),
        ({}, "Of the four relevant items in all, two reached the top two places and two ranked lower."),
        ({"noun": "reader"}, "For one reader, nothing relevant reached the top two places"),
        ({}, "From K = 1 to K = 4, precision was 33.3% at both ends, recall rose from 16.7% to 100.0%"),
        ({}, "divided by log₂(rank + 1)"),
    ],
)
def test_ranking_sentences(parameters, sentence):
    assert sentence in narrative("ranking", text="1 0 1 0\n0 1 0 0\n0 0 0 1", k=2, depth="standard", **parameters)


def test_the_weakest_query_may_lie_past_those_that_are_listed():
    assert "lowest for Query 61 (.500)" in narrative("ranking", text="1 0\n" * 60 + "0 1", metric="mrr")


def test_the_best_values_are_bold_and_drawn():
    blocks = chapter("clustering", text=RIVALS, metric=["ari", "silhouette"], depth="standard").blocks
    table = next(block for block in blocks if isinstance(block, Table))
    bold = [plain(cell) for row in table.rows for cell in row if isinstance(cell[0], Run) and cell[0].bold]
    assert bold == ["1.000", ".550"]
    (plot,) = (block.plot for block in blocks if isinstance(block, Figure))
    assert isinstance(plot, Bars) and [name for name, _ in plot.series] == ["ARI", "Silhouette"]


def test_the_random_order_baseline_is_the_mean_over_every_order():
    lists = [(0, 0, 1, 1, 0), (0, 1)]
    means = [[sum(order[:3]) / 3 for order in permutations(each)] for each in lists]
    expected = sum(sum(each) / len(each) for each in means) / 2
    baseline = questions("ranking", text="0 0 1 1 0\n0 1", k=3)["baseline"]
    assert f"about {expected:.1%}" in spoken(baseline.answer) and baseline.urgency == Urgency.HARD


def test_the_findings_raise_the_hard_questions():
    def hard(task, **parameters):
        return {key for key, each in questions(task, **parameters).items() if each.urgency == Urgency.HARD}

    assert hard("clustering", preset="segments") == set()
    assert hard("clustering", text=POOR) == {"weak", "baseline", "size"}
    assert hard("clustering", text=PERFECT) == {"perfect", "size"}
    assert hard("ranking", text="2 1 0\n1 0 0", k=2) == {"overfitting", "size"}


def test_a_cluster_is_small_only_beside_the_rest():
    def is_asked(rest):
        return "small_cluster" in questions(
            "clustering", text=as_csv(cluster=[1] * 8 + [2] * rest, actual="ab" * (4 + rest // 2))
        )

    assert is_asked(92) and not is_asked(32)


def test_no_cluster_is_weakest_among_equals():
    assert "weakest" not in questions("clustering", text=PERFECT)


def test_every_title_names_the_system_and_the_data():
    blocks = chapter("ranking", preset="books", model="SVD", data_name="Goodreads").blocks
    titles = [block.title for block in blocks if isinstance(block, Table | Figure)]
    assert len(titles) == 5 and all("SVD" in title and "Goodreads" in title for title in titles)
