import numpy as np
import pytest
import pytrec_eval
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics as sk

from tests.strategies import generators
from tests.support import as_csv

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


@pytest.mark.slow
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
    ("parameters", "mention"),
    [
        ({"text": "1 0", "k": 0}, "Cutoff K"),
        ({"text": "1 0 x 2"}, "Line 1, place 3"),
        ({"text": "query,item,relevance\nq,a,1\nq,b,0\nq,a,0"}, "Row 4 of column “item” repeats “a”"),
        ({"text": "q1 Q0 d1 1 2.5 run"}, "qrels"),
    ],
)
def test_bad_input_names_row_and_column(api, parameters, mention):
    assert mention in api.refusal("ranking", **parameters)
