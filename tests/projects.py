"""Illustrative projects, and what the product makes of them."""

import numpy as np
import pandas as pd

from metrics.words import as_plain
from reports.document import all_text
from tasks.chapter.compose import compose
from tasks.chapter.plan import Plan
from tasks.project.gathering import Item
from tasks.project.proposal import propose

from .chapters import parameters

CLASSES = np.array(["cat", "dog", "fox"])
ACTUAL = np.repeat([0, 1, 2], [50, 40, 30])


def guesses(seed, actual=ACTUAL):
    chance = np.random.default_rng(seed)
    return np.where(chance.random(len(actual)) < 0.7, actual, chance.integers(0, actual.max() + 1, len(actual)))


def predictions(seed, names=CLASSES):
    return pd.DataFrame({"y_true": names[ACTUAL], "y_pred": names[guesses(seed)]}).to_csv(index=False)


def proposed(files, **options):
    data = {path: text.encode() if isinstance(text, str) else text for path, text in files.items()}
    return propose((Item(path, lambda path=path: data[path]) for path in data), **options)


def chapter_from(files, **settings):
    return compose(Plan(parameters(**settings), proposed(files).plan().entries))


def text_of(chapter):
    return as_plain(all_text(chapter.document))


def summary_of(chapter):
    return text_of(chapter).partition("Summary of Findings")[2].partition("References")[0].strip()


def values_of(chapter, metric="accuracy"):
    """By model and split."""
    return {
        (result.model, result.split.value): result.values[metric].value
        for result in chapter.study.results
        if metric in result.values
    }
