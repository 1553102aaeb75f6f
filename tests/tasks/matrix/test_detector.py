"""A detector's matrix, whose background is no class."""

import itertools
import random
import re

import numpy as np
import pytest
from sklearn.metrics import precision_recall_fscore_support

from reports.document import all_text
from reports.questions import spoken
from tasks.chapter.compose import compose
from tests.chapters import entry, plan
from tests.support import as_matrix, everything, report_of

LABELS = ["helmet", "vest", "boots", "background"]
ROWS = [[84, 1, 0, 7], [2, 57, 4, 12], [0, 3, 38, 6], [11, 9, 14, 0]]
TYPED = {"matrix": as_matrix(ROWS), "label": LABELS}


def table(rows, corner=""):
    lines = (",".join(map(str, [name, *row])) for name, row in zip(LABELS, rows, strict=True))
    return "\n".join([",".join([corner, *LABELS]), *lines])


def random_detector(seed):
    chance = random.Random(seed)
    size, most = chance.randint(2, 5), chance.choice([1, 3, 60])
    rows = [[chance.randint(0, most) * (chance.random() < 0.7) for _ in range(size)] for _ in range(size)]
    place = chance.randrange(size)
    rows[place][place] = 0
    rows[place - 1][chance.randrange(size)] += 1
    return rows, ["Background" if index == place else f"c{index}" for index in range(size)]


@pytest.mark.parametrize("seed", range(25))
def test_values_are_scikit_learns_over_the_real_classes(api, seed):
    rows, labels = random_detector(seed)
    reply = api("matrix", matrix=as_matrix(rows), label=labels)
    cells = zip(itertools.product(labels, repeat=2), itertools.chain(*rows), strict=True)
    actual, predicted = zip(*(pair for pair, count in cells for _ in range(count)), strict=True)
    real = sorted({*actual, *predicted} - {"Background"})
    for kind in ("macro", "weighted", "micro"):
        expected = precision_recall_fscore_support(actual, predicted, labels=real, average=kind, zero_division=0)
        found = [reply.value(f"{kind}_{name}") or 0 for name in ("precision", "recall", "f1")]
        assert found == pytest.approx(expected[:3])
    assert reply["n"] == len(actual) - actual.count("Background")
    assert [reply.value(name) for name in ("accuracy", "specificity", "mcc", "kappa")] == [None] * 4


@pytest.mark.parametrize("seed", range(25))
def test_no_sentence_is_a_classifiers(seed):
    rows, labels = random_detector(seed)
    given = {"matrix": as_matrix(rows), "label": labels, "undefined": ["zero", "skip"][seed % 2]}
    text = " ".join(everything("matrix", depth=depth, **given) for depth in ("brief", "standard", "full"))
    text += " ".join(spoken(each.answer) for each in report_of("matrix", **given).questions)
    assert not re.search(r"\bcases?\b|classified|false alarm|positive class|\bTN\b|\bNone\b", text)
    assert "Ultralytics" in text


def test_macro_f1s_interval_agrees_with_resampling(api):
    cells = np.array(ROWS) * 10
    draws = np.random.default_rng(1).multinomial(cells.sum(), cells.ravel() / cells.sum(), 20000).reshape(-1, 4, 4)
    f1 = 2 * draws.diagonal(axis1=1, axis2=2) / (draws.sum(axis=1) + draws.sum(axis=2))
    expected = np.quantile(f1[:, :3].mean(axis=1), [0.025, 0.975])
    assert api("matrix", matrix=as_matrix(cells), label=LABELS).limits("macro_f1") == pytest.approx(expected, abs=1e-3)


def test_a_count_in_its_own_cell_stops_the_guess(api):
    given = {"matrix": "40,5;7,900", "label": ["road", "background"]}
    kept = api("matrix", **given)
    assert kept.value("accuracy") == 940 / 952 and "background_scored" in kept.codes
    chosen = api("matrix", background="background", **given)
    assert (chosen["n"], chosen.value("precision"), chosen.value("accuracy")) == (45, 40 / 47, None)


def test_the_choice_is_kept_with_the_counts(api):
    for choice in ("(none)", "boots"):
        permanent = report_of("matrix", text=table(ROWS), background=choice).overview.permanent
        assert api("matrix", **permanent)["results"] == api("matrix", background=choice, **TYPED)["results"]
    assert "No class is called" in api.refusal("matrix", background="sky", **TYPED)


def test_the_way_round_is_never_assumed_in_silence(api):
    turned = np.array(ROWS).T
    assert "detector_layout" in api("matrix", text=table(turned)).codes & api("matrix", **TYPED).codes
    stated = api("matrix", text=table(turned, "Predicted"))
    assert stated["matrix"] == ROWS and "detector_layout" not in stated.codes
    shares = table((turned / turned.sum(axis=0)).round(3))
    assert "number of false detections" in api.refusal("matrix", text=shares)
    assert api("matrix", text=shares, sizes="92, 75, 47, 34")["matrix"] == ROWS


def test_claims_find_the_background_and_the_wrong_way_round(api):
    claims = ["macro_f1:80.4%", "macro_f1:60.3%", "accuracy:72.2%", "recall[helmet]:86.6%", "kappa:0.1", "mcc:0"]
    causes = [each["cause"] for each in api("matrix", claim=claims, **TYPED)["claims"]]
    assert causes == [None, "background_as_class", "background_as_class", "transposed", "unknown", "unknown"]


def test_detectors_stand_side_by_side_whatever_their_false_detections():
    better = [[88, 1, 0, 3], [2, 65, 2, 6], [0, 1, 43, 3], [4, 2, 5, 0]]
    chapter = compose(
        plan(
            entry(model="Small", data_name="Site", **TYPED),
            entry(model="Large", data_name="Site", matrix=as_matrix(better), label=LABELS),
            entry(model="Scene", data_name="Site", matrix="40,5;6,30", label=["indoor", "outdoor"]),
            noun="image",
        )
    )
    assert not {"inconsistent", "unnamed_sets", "not_paired"} & {notice.code for notice in chapter.notices}
    comparison = all_text(chapter.document).replace("\u00a0", " ").partition("Comparison of the Models")[2]
    assert "N = 214 objects" in comparison and re.search(r"Large[^.]* highe\w+ macro F1", comparison)


def test_the_compare_page_says_that_it_scores_background_as_a_class(api):
    def codes(last):
        matrices = ["8,1,2;1,9,1;3,2,0", "7,2,2;1,8,2;1,1,0"]
        return api("compare", matrix=matrices, model=["A", "B"], label=["cat", "dog", last]).codes

    assert "background_as_class" in codes("Background") - codes("bird")
