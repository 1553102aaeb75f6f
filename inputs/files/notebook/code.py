"""Follows a notebook's variables from cell to cell, to say which model and set an output is about. Nothing is run."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from inputs.blocks.excerpt import MatrixCall, Subject
from metrics.vocabulary.models import model_named
from metrics.vocabulary.splits import split_named, splits_in

LONGEST_CODE = 50_000
LONGEST_STATEMENT = 2_000
_STRING_OR_COMMENT = re.compile(r'''""".*?"""|\'\'\'.*?\'\'\'|"[^"\n]*"|'[^'\n]*'|#[^\n]*''', re.DOTALL)
_NAME = re.compile(r"(?<![\w.])[A-Za-z_]\w*+(?!\s*=(?!=))")
_CALLED = re.compile(r"(?<!\w)([A-Za-z_]\w*+)\(")
_ASSIGNMENT = re.compile(r"\s*([\w, ]+?)\s*=(?!=)(.*)", re.DOTALL)
_LOOP = re.compile(r"\s*for ([\w, ()]+?) in (.*)", re.DOTALL)
_COLLECTING = re.compile(r"\s*(\w+)(?:\.(?:append|extend)\(|\s*\+=)(.*)", re.DOTALL)
_MATRIX = re.compile(r"(?:confusion_matrix|crosstab)\(")
_SCORING = re.compile(r"(?:confusion_matrix|crosstab|_report|_score|_error|\.score|\.evaluate|\.val|from_\w+)\(")
_PREDICTING = re.compile(r"predict\w*\(")
_TOOL = re.compile(r"(?<![\w.])(\w++)(?:\(|\.(?:predict|score|evaluate|transform|best_|shape|classes_))")
_FITTING = re.compile(r"\.fit\w*\(")
_TYPED = re.compile(r"\[\s*(?:\[[\d\s,.]++\][\s,]*+){2,}+\]")
_NOT_A_MODEL = re.compile(r"(?i)preprocess|plot|tokeni[sz]er|scaler|dataset")


@dataclass(frozen=True)
class CellCode:
    """What a cell's code says of its output. `variable` is the model's own, for a model of no known kind."""

    models: frozenset[str]
    splits: frozenset[str]
    variable: str
    matrix_calls: tuple[MatrixCall, ...]
    shows_matrix: bool


@dataclass(frozen=True)
class _About:
    models: frozenset[str] = frozenset()
    splits: frozenset[str] = frozenset()

    @property
    def subject(self) -> Subject:
        return Subject(only(self.models), only(self.splits))


def only(names: frozenset[str]) -> str:
    return next(iter(names)) if len(names) == 1 else ""


class Variables:
    """What each variable is about, as the cells so far have left it. `typed` has the matrices written out in them."""

    def __init__(self) -> None:
        self._known: dict[str, _About] = {}
        self._matrices: set[str] = set()
        self.typed: frozenset[tuple[str, ...]] = frozenset()

    def read(self, code: str) -> CellCode:
        code = _STRING_OR_COMMENT.sub("", code[:LONGEST_CODE])
        if typed := {
            tuple(re.findall(r"\d+(?:\.\d*[1-9])?", re.sub(r"\.0*(?!\d)", "", literal)))
            for literal in _TYPED.findall(code)
        }:
            self.typed |= typed
        scored, used, calls = [], [], []
        for statement in _statements(code):
            for call in _MATRIX.finditer(statement):
                arguments = _arguments(statement[call.end() :])
                # A crosstab is as often of two features.
                if "confusion" in call[0] or "pred" in statement.lower():
                    calls.append(MatrixCall(self._about(" ".join(arguments)).subject, _is_swapped(arguments)))
                    self._matrices.update(re.findall(r"^\s*(\w+)\s*=", statement))
            assignment = _ASSIGNMENT.match(statement)
            about = self._about(assignment[2] if assignment else statement)
            if _FITTING.search(statement) and not _PREDICTING.search(statement):
                about = _About(about.models)
            if _SCORING.search(statement):
                scored.append(about)
            used.append(about)
            self._follow(statement, about)
        whole, scores = _together(used), _together(scored)
        users = frozenset(re.findall(r"(?<!\w)(\w++)\.(?:fit|predict|evaluate)\(", code))
        return CellCode(
            scores.models or whole.models,
            scores.splits or whole.splits,
            only(users),
            tuple(calls),
            not self._matrices.isdisjoint(_NAME.findall(code)),
        )

    def _about(self, code: str) -> _About:
        called = [name for name in _CALLED.findall(code) if not _NOT_A_MODEL.search(name)]
        names = [name for name in _NAME.findall(code) if name not in called or name in self._known]
        # What a model was fitted on says nothing of the cases that it is now given.
        tools = set(_TOOL.findall(code))
        known = {name: self._known.get(name) or _from_name(name) for name in names}
        about = _together(_About(each.models) if name in tools else each for name, each in known.items())
        made = frozenset(filter(None, map(model_named, called)))
        # An ensemble is made of other models, but is one itself.
        models = frozenset(name for name in made if "Ensemble" in name or name in ("Bagging", "AdaBoost")) or made
        if any(name.startswith("cross_val") for name in called):
            return _About(models or about.models, frozenset({"cross-validation"}))
        return _About(models or about.models, about.splits)

    def _follow(self, statement: str, about: _About) -> None:
        if collecting := _COLLECTING.match(statement):
            self._known[collecting[1]] = self._about(collecting[2])
        elif found := _ASSIGNMENT.match(statement) or _LOOP.match(statement):
            about = about if found.re is _ASSIGNMENT else self._about(found[2])
            is_division = "split(" in found[2]
            is_model = bool(about.models) and not (_PREDICTING.search(found[2]) or _SCORING.search(found[2]))
            for name in re.findall(r"\w+", found[1]):
                own = _from_name(name)
                inherited = (
                    frozenset()
                    if is_division or (is_model and re.match(r"\s*[\w.]*[A-Z]\w*\(", found[2]))
                    else about.splits
                )
                is_stated = "cross-validation" in about.splits or (about.splits and _PREDICTING.search(found[2]))
                splits = about.splits if is_stated else own.splits or inherited
                self._known[name] = _About(about.models or own.models, splits)


def _from_name(name: str) -> _About:
    """`cv` is as often a splitter or a vectoriser as a set of cases."""
    return _About(frozenset(filter(None, [model_named(name)])), frozenset(splits_in(name) if name != "cv" else ()))


def _together(parts: Iterable[_About]) -> _About:
    parts = list(parts)
    splits = frozenset(split for part in parts for split in part.splits)
    # Predictions out of fold are made on the training set.
    if "cross-validation" in splits:
        splits -= {"training"}
    return _About(frozenset(model for part in parts for model in part.models), splits)


def _statements(code: str) -> Iterator[str]:
    """Lines, joined while a bracket is open."""
    statement, depth = "", 0
    for line in re.split(r"[\n;]", code):
        if not statement and re.match(r"\s*(?:import |from |[!%]|def |class )", line):
            continue
        statement += f"{line} "
        depth += sum(map(line.count, "([{")) - sum(map(line.count, ")]}"))
        if depth <= 0:
            yield statement[:LONGEST_STATEMENT]
            statement, depth = "", 0


def _arguments(rest: str) -> list[str]:
    """Those of a call, from the text after its opening bracket."""
    arguments, depth = [""], 0
    for character in rest:
        depth += (character in "([{") - (character in ")]}")
        if depth < 0:
            break
        if character == "," and not depth:
            arguments.append("")
        else:
            arguments[-1] += character
    return arguments


def _is_swapped(arguments: list[str]) -> bool:
    if len(arguments) < 2 or any(re.match(r"\s*\w+\s*=", each) for each in arguments[:2]):
        return False
    first, second = (each.lower() for each in arguments[:2])
    return "pred" in first and "pred" not in second and bool(split_named(second) or re.search("true|actual", second))
