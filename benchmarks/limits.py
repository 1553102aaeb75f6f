"""Every limit from both sides, on a server whose memory is capped."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Iterator

import psutil

from .measure import Figure
from .oversized import CASES
from .servers import Server, serving

MEMORY_CAP = 2 * 2**30
REFUSAL_SECONDS, ANSWER_SECONDS = 5, 30


@contextlib.contextmanager
def capped_server() -> Iterator[Server]:
    with serving() as server:
        if hasattr(psutil, "RLIMIT_DATA"):
            psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
        yield server


def limits() -> Iterator[Figure]:
    with capped_server() as server:
        for case in CASES:
            send = case.sender(server)
            start = time.perf_counter()
            status, body = send()
            assert status == case.status, (case.name, body[:300])
            most = ANSWER_SECONDS if status == 200 else REFUSAL_SECONDS
            yield Figure(f"{case.name}: seconds", time.perf_counter() - start, most, f"status {status}")
