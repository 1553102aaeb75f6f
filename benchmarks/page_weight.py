"""The first page on the wire, without the math font."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .measure import Figure
from .servers import serving


def page_weight() -> Iterator[Figure]:
    with serving() as server:
        assets = set(re.findall(r'"(/static/[^"]+)"', server.ask("/")[1].decode()))
        total = sum(len(server.ask(address, headers={"Accept-Encoding": "gzip"})[1]) for address in ("/", *assets))
    yield Figure("first page, gzip kB", total / 1000, 150, f"{len(assets) + 1} requests")
