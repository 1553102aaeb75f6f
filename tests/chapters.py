"""Chapters for the tests: illustrative models on seeded predictions."""

import numpy as np

from inputs.files.file import File
from tasks.chapter.plan import Entry, Plan
from tasks.core.parameters import Parameters

SKILLS = {"CNN": 0.9, "SVM": 0.8, "Random forest": 0.84}
DATA = {"Farm": (["ripe", "unripe", "rotten"], 150), "Market": (["fresh", "spoiled"], 200)}


def parameters(**given):
    return Parameters({name: [value] if isinstance(value, str) else value for name, value in given.items()})


def entry(task="matrix", title="", objective="", files=(), answers=None, **given):
    return Entry(task, title, objective, parameters(**given), tuple(files), answers or {})


def plan(*entries, **settings):
    return Plan(parameters(**{"prefix": "4", "depth": "standard", **settings}), entries)


def predictions(model, data):
    labels, size = DATA[data]
    actual = np.random.default_rng(size).choice(labels, size)
    random = np.random.default_rng([size, len(model), ord(model[0])])
    return actual, np.where(random.random(size) < SKILLS[model], actual, random.choice(labels, size))


def as_file(actual, predicted, ids=None):
    rows = zip(range(len(actual)) if ids is None else ids, actual, predicted, strict=True)
    text = "id,actual,predicted\n" + "".join(f"{n},{a},{p}\n" for n, a, p in rows)
    return File("file", "predictions.csv", text.encode())


def evaluated(model, data, **more):
    return entry(files=[as_file(*predictions(model, data))], model=model, data_name=data, **more)


def three_models_on_two_sets(**settings):
    objectives = {"Farm": "To classify the ripeness of fruit", "Market": "To detect spoiled fruit"}
    entries = (evaluated(model, data, objective=objectives[data]) for data in DATA for model in SKILLS)
    return plan(*entries, noun="image", **settings)
