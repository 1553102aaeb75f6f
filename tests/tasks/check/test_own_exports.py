import random

import pytest

from benchmarks.drafts import FORMATS, changes_found, exported, own_documents
from inputs.check.opening import open_draft
from reports.formats import write
from tasks.check.review import review

from .support import found


@pytest.fixture(scope="module")
def documents():
    return dict(own_documents("standard"))


@pytest.mark.slow
def test_our_own_exports_have_no_finding(documents):
    """Each in one format here, and in all of them in the benchmark."""
    outcomes = {
        name: review(exported(document, FORMATS[place % len(FORMATS)])).outcome
        for place, (name, document) in enumerate(documents.items())
    }
    assert {name: each.findings for name, each in outcomes.items() if each.findings} == {}
    assert sum(each.checked for each in outcomes.values()) > 500


@pytest.mark.slow
def test_a_changed_number_is_found(documents):
    rng = random.Random(0)
    manuscripts = (open_draft(exported(document, "md")) for document in documents.values())
    results = [each for manuscript in manuscripts for each in changes_found(manuscript, 4, rng)]
    assert len(results) > 100 and sum(results) >= 0.95 * len(results)


@pytest.mark.slow
def test_metrics_against_the_picture_of_a_matrix(documents):
    text = write(documents["matrix-dengue"], "md").decode()
    figure = text[text.index("**Figure 1**") : text.index("*Note.* Numbers")] + text[text.index("\n[heat-map]:") :]
    assert found(f"{figure}\n\nFigure 1 gives an accuracy of 89.8%.") == ["89.8% → 86.8%"]
