"""From upload to report.json: time against a peer, peak memory, and growth with ten times the rows."""

from __future__ import annotations

import re
import statistics
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from .datasets import WORKLOADS, Workload
from .measure import Figure, seconds, time_ratio
from .servers import Server, serving

MOST_MEGABYTES = 500
MOST_GROWTH = 12


def peak_megabytes(pid: int) -> float:
    """A process's highest resident memory so far, as Linux reports it."""
    return int(re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


def _report(server: Server, workload: Workload, content: bytes) -> None:
    status, body = server.upload(f"/{workload.task}/report.json", content)
    assert status == 200, body[:300]


def uploads() -> Iterator[Figure]:
    for workload in WORKLOADS:
        content, name = workload.csv(workload.rows), f"{workload.task}, {workload.rows:,} rows"
        with serving() as server:
            ours, peer = partial(_report, server, workload, content), partial(workload.run_peer, content)
            yield time_ratio(
                f"{name} / pandas + {workload.peer_name}",
                ours,
                peer,
                workload.most,
                rounds=3 if workload.task == "clustering" else 15,
            )
            yield Figure(f"{name}: peak MB", peak_megabytes(server.process.pid), MOST_MEGABYTES)


def growth() -> Iterator[Figure]:
    for workload in WORKLOADS:
        # Past 20,000 rows the silhouette is sampled, so clustering is measured above that.
        sizes, times, peaks = (25_000, 250_000) if workload.task == "clustering" else (100_000, 1_000_000), [], []
        for rows in sizes:
            with serving() as server:
                report = partial(_report, server, workload, workload.csv(rows))
                report()
                times.append(
                    statistics.median(seconds(report) for _ in range(1 if workload.task == "clustering" else 5))
                )
                peaks.append(peak_megabytes(server.process.pid))
        name = f"{workload.task}, {sizes[1]:,} / {sizes[0]:,} rows"
        yield Figure(
            f"{name}: time",
            times[1] / times[0],
            MOST_GROWTH,
            f"{times[1] * 1000:,.0f} ms against {times[0] * 1000:,.0f} ms",
        )
        yield Figure(
            f"{name}: memory", peaks[1] / peaks[0], MOST_GROWTH, f"{peaks[1]:.0f} MB against {peaks[0]:.0f} MB"
        )
