"""What outlasts the data, and what a link holds."""

import re
from html import unescape

import pytest

from tests.support import as_csv, form_data

from .open_page import OpenPage
from .test_pages import GRID, PARTIAL, link_in

SCORES = as_csv(actual=[1, 0, 1, 0], score=[0.9, 0.2, 0.6, 0.4])


def hidden(response):
    fields = {}
    for name, value in re.findall(r'<input type="hidden"[^>]* name="([^"]+)" value="([^"]*)"', response.text):
        fields.setdefault(name, []).append(unescape(value))
    return fields


def link_after(client, address, **fields):
    form = hidden(client.get(address)) | fields
    return link_in(client.post(address.partition("?")[0], data=form, headers=PARTIAL))


@pytest.mark.parametrize(("reread", "holds"), [("same", True), ("new", False)])
def test_a_threshold_holds_through_a_correction_only(client, reread, holds):
    address = link_in(client.post("/scores", data={"text": SCORES}, headers=PARTIAL))
    link = link_after(client, address, text=SCORES.replace("0.9", "0.8"), threshold="0.7", reread=reread)
    assert ("threshold=0.7" in link) == holds


@pytest.mark.parametrize(("names", "holds"), [(["Abnormal", "Normal"], True), (["Spam", "Ham"], False)])
def test_an_examples_terms_stay_while_its_names_do(client, names, holds):
    address = "/matrix?matrix=231,27;32,54&label=Abnormal&label=Normal&terms=medical"
    assert ("terms=" in link_after(client, address, name=names, cell=GRID["cell"], terms="medical")) == holds


@pytest.mark.parametrize(("k", "holds"), [("5", False), ("3", True)])
def test_an_examples_cutoff_leaves_with_it_after_a_reload(client, k, holds):
    address = link_in(client.get("/ranking?preset=search")).replace("preset=search&", "")
    assert (f"k={k}" in link_after(client, address, text="0 0 1", k=k, reread="new")) == holds


def test_a_link_can_overrule_an_examples_setting_with_the_default(client):
    assert "direction=higher" in link_after(client, "/scores?preset=platelets", direction="higher")


def test_a_link_holds_an_unfinished_grid_and_an_emptied_page(client):
    link = link_in(client.post("/matrix", data={**GRID, "cell": ["1,200", "", "3", "4"]}, headers=PARTIAL))
    assert re.findall(r'id="cell-\d" value="([^"]*)"', client.get(link).text) == ["1,200", "", "3", "4"]
    emptied = link_after(client, "/regression?text=a", text="")
    assert 'id="cards"' not in client.get(emptied).text


def test_the_permanent_link_leaves_out_the_numbers_to_check(client):
    response = client.get("/matrix?matrix=1,2;3,4&claim=accuracy:0.77")
    assert "claim" not in link_in(response) and 'value="0.77"' in response.text


def test_without_scripts_deleting_covers_a_replaced_file(client):
    form = {}
    for predicted in ("abbb", "bbba"):
        file = as_csv(actual="aabb", predicted=predicted).encode()
        data = form_data({"file": file}) | {"replace": "1", "stored": form.get("stored", [])}
        form = hidden(client.post("/matrix", data=data, follow_redirects=True))
    tokens = set(form["stored"])
    assert len(tokens) == 2 and "was deleted" in client.post("/matrix", data=form | {"do": "delete"}).text
    assert {client.get(f"/matrix?upload={token}").status_code for token in tokens} == {410}


def test_parts_that_are_rendered_once_still_follow_the_settings(client):
    for title, decimals in (("First", "2"), ("Second", "4")):
        page = OpenPage(client, "/").edit(title=title, decimals=decimals, depth="brief")
        assert [page.fields[name] for name in ("title", "decimals", "depth")] == [[title], [decimals], ["brief"]]
        assert f"title={title}" in page.tree.get_element_by_id("presets").find(".//a").get("href")
