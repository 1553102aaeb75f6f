"""The student's noun and metrics, whatever the data turns out to be."""

import pytest

from tests.support import narrative, report_of
from tests.web.open_page import OpenPage

THREE_CLASSES = "8,1,0;1,9,0;0,1,5"
NOUNS = (
    "image/images leaf/leaves person/people X-ray/X-rays query/queries movie/movies box/boxes glass/glasses "
    "virus/viruses house/houses diagnosis/diagnoses mango/mangoes fish/fish series/series lens/lenses MRI/MRIs "
    "menu/menus"
)


@pytest.mark.parametrize("pair", [*NOUNS.split(), "photo of leaves/photos of leaves"])
def test_a_noun_may_be_typed_in_either_number(pair):
    one, many = pair.split("/")
    for typed in (one, many):
        for counts, said in (("52,9;17,122", f"Of 200 {many},"), ("1,0;0,0", f"Of 1 {one},")):
            assert report_of("matrix", matrix=counts, noun=typed).overview.said.startswith(said)


def test_a_chosen_metric_of_three_classes_is_its_macro_average(api):
    assert narrative("matrix", matrix=THREE_CLASSES, metric="precision") == narrative(
        "matrix", matrix=THREE_CLASSES, metric="macro_precision"
    )
    reply = api("matrix", matrix=THREE_CLASSES, metric="precision,npv,lr_positive")
    assert {"metric_replaced", "metric_left_out"} <= reply.codes


def test_a_misspelt_metric_is_answered_with_names(api):
    assert "Did you mean “Macro recall”?" in api.refusal("matrix", matrix=THREE_CLASSES, metric="macro_recal")
    assert "_" not in api.refusal("matrix", matrix=THREE_CLASSES, metric="luck")


@pytest.mark.parametrize(("depth", "has_interval"), [("standard", False), ("full", True)])
def test_the_card_and_the_table_agree_on_the_interval_of_f1(client, depth, has_interval):
    page = OpenPage(client, f"/matrix?matrix=52,17;9,122&depth={depth}").tree
    (row,) = page.xpath("//table[.//th[1] = 'Metric']//tr[*[1] = 'F1 score']")
    card = page.get_element_by_id("card-f1-card")
    assert ["[" in each.text_content() for each in (row, card)] == [has_interval] * 2
