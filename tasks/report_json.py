"""A report as the public JSON."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from metrics.result import Result
from metrics.words import as_plain

from .report import Report


def as_json(task_id: str, report: Report) -> dict[str, Any]:
    matrix = report.evaluation.matrix if report.evaluation else None
    return {
        "task": task_id,
        "n": report.n,
        "labels": matrix.labels if matrix else report.labels,
        "matrix": matrix.rows if matrix else None,
        "positive": matrix.positive if matrix else report.positive,
        "results": [*map(result_json, report.results), *report.bulk_results()],
        "notices": [{"code": notice.code, "message": as_plain(notice.message)} for notice in report.notices],
        "threshold": float(report.slider.value) if report.slider else None,
        "claims": [{**asdict(verdict), "message": as_plain(verdict.message)} for verdict in report.claims],
    }


def result_json(result: Result) -> dict[str, Any]:
    interval, undefined = result.interval, result.undefined
    why = f"No interval is given because {result.why_no_interval}." if result.why_no_interval else ""
    return {
        "id": result.id,
        "of": result.of,
        "name": result.name,
        "value": result.value,
        "display": result.display,
        "steps": result.steps,
        "interval": interval and {"low": interval.low, "high": interval.high, "method": interval.method},
        "p": result.p,
        "p_adjusted": result.p_adjusted,
        "undefined": undefined and as_plain(undefined),
        "note": as_plain(f"{result.note} {why}".strip()) or None,
    }
