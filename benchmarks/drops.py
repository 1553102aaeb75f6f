"""Projects on a shared server: typing beside six drops, and the memory that a small zip of large files takes."""

from __future__ import annotations

import json
import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

import psutil

from .measure import Figure
from .project import zipped
from .project_growth import small_files
from .recalculation import grid_form
from .servers import Server, serving
from .uploads import peak_megabytes

DROPS, FILES, ROUNDS = 6, 60, 3
MOST_SLOWDOWN = 2
QUIET_KEYSTROKES = 40
PAUSE = 0.05
MOST_MEGABYTES = 700


def _drop(server: Server, packed: bytes) -> dict[str, list[dict[str, object]]]:
    status, body = server.upload("/chapter/propose?progress=1", packed, "project.zip")
    proposal: dict[str, list[dict[str, object]]] = json.loads(body.splitlines()[-1])
    assert status == 200 and proposal.get("sections"), body[-300:]
    return proposal


def _typing(server: Server, goes_on: Callable[[int], bool]) -> list[float]:
    """The time of each recalculation. `goes_on` is told how many there have been."""
    times: list[float] = []
    while goes_on(len(times)):
        form = grid_form([[time.monotonic_ns() % 10**6, 20], [10, 930]])
        start = time.perf_counter()
        assert server.post("/matrix", form, {"HX-Request": "true"})[0] == 200
        times.append(time.perf_counter() - start)
        time.sleep(PAUSE)
    return times


def _beside_drops(server: Server, packed: bytes) -> list[float]:
    with ThreadPoolExecutor(DROPS) as pool:
        dropped = [pool.submit(_drop, server, packed) for _ in range(DROPS)]
        times = _typing(server, lambda _: not all(each.done() for each in dropped))
    assert all(each.result() for each in dropped)
    return times


def drops() -> Iterator[Figure]:
    packed = zipped(small_files(FILES))
    alone, beside = [], []
    with serving() as server:
        _typing(server, lambda count: count < 5)
        for _ in range(ROUNDS):
            alone += _typing(server, lambda count: count < QUIET_KEYSTROKES)
            beside += _beside_drops(server, packed)
    for name, place in (("median", 9), ("95th percentile", 18)):
        busy, quiet = (statistics.quantiles(times, n=20)[place] for times in (beside, alone))
        detail = f"{busy * 1000:.1f} ms against {quiet * 1000:.1f} ms"
        yield Figure(f"Typing beside {DROPS} drops / alone: {name}", busy / quiet, MOST_SLOWDOWN, detail)


def _large_files() -> dict[str, str]:
    """Each is near the limit of a file, and together they are near that of a zip."""
    cases = "".join(f"banana_{row}.jpg,{row % 3},{row % 7 % 3}\n" for row in range(50))
    actual, predicted = ("".join(f"{row % cycle % 3}\n" for row in range(50)) for cycle in (3, 7))
    return {
        **{f"{model}_predictions.csv": "image,actual,predicted\n" + cases * 99_000 for model in ("svm", "knn")},
        "scores.csv": "actual,probability\n"
        + "".join(f"{row % 2},0.{row**9 % 10**14}\n" for row in range(50)) * 99_000,
        "features.csv": "a,b,c,d,e\n" + "0.125,17.5,1024.75,3.5,-0.5\n" * 3_500_000,
        "console.log": "INFO loading the next batch of images from the disk\n" * 1_900_000,
        "y_true.csv": "y_true\n" + actual * 99_000,
        "y_pred.csv": "y_pred\n" + predicted * 99_000,
    }


def large_zip() -> Iterator[Figure]:
    files = _large_files()
    packed, unpacked = zipped(files), sum(map(len, files.values()))
    with serving() as server:
        start = time.perf_counter()
        proposal = _drop(server, packed)
        taken = time.perf_counter() - start
        own = psutil.Process(server.process.pid)
        peaks = [peak_megabytes(each.pid) for each in (own, *own.children())]
    yield Figure(
        f"A zip of {len(packed) / 2**20:.1f} MB that holds {unpacked / 2**20:.0f} MB: peak MB",
        sum(peaks),
        MOST_MEGABYTES,
        f"{peaks[0]:.0f} in the server, {len(proposal['sections'])} sections, {taken:.0f} s",
    )
