import json

import pytest

from benchmarks.limits import capped_server
from benchmarks.oversized import CASES
from tests.support import as_matrix


@pytest.fixture(scope="module")
def server():
    with capped_server() as running:
        yield running


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_each_limit_from_both_sides_within_the_memory_cap(server, case):
    status, body = case.sender(server)()
    assert status == case.status, body[:300]
    assert status == 200 or 20 < len(json.loads(body)["error"]["message"]) < 400


@pytest.mark.parametrize(("size", "cells"), [(30, 900), (31, 0)])
def test_the_grid_holds_thirty_classes(client, size, cells):
    page = client.post("/matrix", data={"matrix": as_matrix([[1] * size] * size)}, follow_redirects=True).text
    assert page.count('name="cell"') == cells and ("Largest Confusions" in page) == (size > 30)


def test_the_address_holds_3800_characters(client):
    def location(length):
        start = "/ranking?text="
        return client.post("/ranking", data={"text": ("1," * length)[: length - len(start)]}).location

    assert len(location(3800)) == 3800 and location(3801) is None
