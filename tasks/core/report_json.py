"""A report as the public JSON."""

from __future__ import annotations

from dataclasses import asdict

from metrics.notice import Notice
from metrics.result import Result
from metrics.words import as_plain
from reports.questions import Question, arithmetic_line, spoken

from .report import Report
from .task import AnyTask, Json


def as_json(task: AnyTask, report: Report) -> Json:
    analysis = report.analysis
    shared = {
        "task": task.id,
        "n": analysis.n,
        "labels": analysis.labels,
        "matrix": analysis.counts,
        "positive": analysis.positive,
        "results": list(map(result_json, analysis.results)),
        "notices": list(map(notice_json, [*report.notices, *report.metric_notices])),
        "threshold": None,
        "claims": [{**asdict(verdict), "message": as_plain(verdict.message)} for verdict in report.overview.claims],
    }
    return task.extend_json(analysis, shared) if task.extend_json else shared


def result_json(result: Result) -> Json:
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
        **({"reported": True} if result.is_reported else {}),
    }


def notice_json(notice: Notice) -> Json:
    return {"code": notice.code, "message": as_plain(notice.message)}


def questions_json(report: Report) -> Json:
    return {"questions": list(map(question_json, report.questions))}


def question_json(question: Question) -> Json:
    lines = [arithmetic_line(result) for result in question.arithmetic if result.exact is not None]
    return {
        "id": question.id,
        "question": as_plain(question.question),
        "answer": spoken(question.answer),
        "arithmetic": list(map(spoken, lines)),
    }
