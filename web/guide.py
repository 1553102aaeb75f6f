"""The guide. Its numbers are computed from the presets that it links to."""

from __future__ import annotations

from functools import cache

from flask import Blueprint, render_template, request

from metrics import evaluate_matrix
from metrics.results import Results
from tasks.core.parameters import Parameters
from tasks.core.pipeline import attempt
from tasks.core.request import Request
from tasks.registry import TASKS

from . import chooser
from .glossary import glossary
from .links import address

guide = Blueprint("guide", __name__)


@cache
def _example(task: str, preset: str, threshold: str = "") -> Results:
    given = Parameters({"preset": [preset], "threshold": [threshold]})
    return attempt(Request(task, given)).strictly().analysis.results


@guide.get("/guide")
def page() -> str:
    answers = chooser.answers_in(request.args)
    task = TASKS[chooser.task_for(answers)]
    advised = Parameters(chooser.advised_parameters(answers))
    advised = advised.changed({"preset": advised.values("preset") or [task.presets[0].key]})
    return render_template(
        "guide.html",
        results=_example,
        flag_everyone=lambda positives, negatives: evaluate_matrix([[positives, 0], [negatives, 0]]),
        glossary=glossary(),
        questions=chooser.QUESTIONS,
        answers=answers,
        advice=chooser.advise(answers) if "task" in request.args else None,
        advised_task=task,
        advised_link=address(task, advised),
    )
