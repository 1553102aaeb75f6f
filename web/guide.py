"""The guide. Its numbers are computed from the presets that it links to."""

from __future__ import annotations

from flask import Blueprint, render_template, request

from metrics import evaluate_matrix
from metrics.result import Results
from tasks import TASKS
from tasks.job import Job

from . import chooser
from .glossary import example, glossary

guide = Blueprint("guide", __name__)


def _at_threshold(threshold: str) -> Results:
    return Results(TASKS["scores"].run(Job({"preset": ["dropout"], "threshold": [threshold]})).results)


@guide.get("/guide")
def page() -> str:
    answers = chooser.answers_in(request.args)
    return render_template(
        "guide.html",
        results=lambda task, preset: Results(example(task, preset).results),
        at_threshold=_at_threshold,
        flag_everyone=lambda positives, negatives: evaluate_matrix([[positives, 0], [negatives, 0]]),
        glossary=glossary(),
        questions=chooser.QUESTIONS,
        answers=answers,
        advice=chooser.advise(answers) if "task" in request.args else None,
        advised_task=TASKS[chooser.task_for(answers)],
    )
