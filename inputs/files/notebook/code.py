"""Follows a notebook's variables from statement to statement, to say whose each output is. Nothing is run."""

from __future__ import annotations

import ast
import re
from collections import ChainMap
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from metrics.vocabulary.splits import Split, without_splits

from .calls import OPENS_IMAGES, Call, Libraries
from .estimators import with_convolution
from .record import CellRecord, NotebookRecord
from .syntax import first_name, last_name
from .values import NOTHING, UNKNOWN_TEXT, Literal, Value, from_name, together, under_name

# Far more than a thesis needs, and under a second. Later cells get no hints.
_MOST_STEPS = 60_000
_DEEPEST_CALLS = 3
_LONGEST_TEXT, _LONGEST_LIST = 300, 1000
_COLLECTS = {"append", "extend", "add", "update"}
# They describe a table or a generator, and say nothing of which cases were scored.
_DESCRIPTIONS = {"shape", "columns", "classes_", "class_indices", "class_names", "num_classes"}
_NOT_COLUMNS = {"values", "index", "T", "str", "cat", "codes", "loc", "iloc", "data"}
_TARGET = re.compile(r"(?i)y|target|labels?")
# With a word for a set, these name all of its cases, as X_train and test_df do and test_batch does not.
_WHOLE_SET = re.compile(r"(?:[xy]|df|data|set|images|imgs|labels|features|[\W_])*")


class Cell(NamedTuple):
    """`heading` is the model that the headings above it name."""

    number: int
    statements: Sequence[ast.stmt]
    heading: str


class _OutOfStepsError(Exception):
    pass


def follow(cells: Iterable[Cell]) -> NotebookRecord:
    """What the cells show if they are run in this order."""
    follower = _Follower()
    with suppress(_OutOfStepsError):
        for cell in cells:
            follower.run_cell(cell)
    return follower.notebook


class _Follower:
    def __init__(self) -> None:
        self.notebook = NotebookRecord()
        self._libraries = Libraries(self.notebook)
        self._variables: ChainMap[str, Value] = ChainMap()
        self._functions: dict[str, ast.FunctionDef] = {}
        self._cell, self._heading = CellRecord(), ""
        self._returned: list[Value] = []
        self._is_conditional = False
        self._steps = 0

    def run_cell(self, cell: Cell) -> None:
        self._cell, self._heading = CellRecord(), cell.heading
        variables = self._variables
        try:
            self._run(cell.statements)
        except RecursionError:
            self._variables, self._is_conditional = variables, False
        else:
            self.notebook.cells[cell.number] = self._cell

    def _run(self, statements: Sequence[ast.stmt], *, is_conditional: bool = False) -> None:
        outer = self._is_conditional
        self._is_conditional = outer or is_conditional
        for statement in statements:
            self._run_one(statement)
        self._is_conditional = outer

    def _run_one(self, statement: ast.stmt) -> None:
        self._step()
        match statement:
            case ast.Assign(targets=targets, value=source):
                self._assign(targets, source)
            case ast.AnnAssign(target=target, value=ast.expr() as source):
                self._assign([target], source)
            case ast.AugAssign(target=target, value=source):
                self._add_to(first_name(target), self._use(source))
            case ast.Expr(value=source):
                self._note_shapes(source)
                self._use(source)
            case ast.Return(value=ast.expr() as source):
                self._returned.append(self._use(source))
            case ast.For(target=target, iter=source, body=body):
                self._start_loop(target, source)
                self._run(body)
            case ast.If(body=body, orelse=otherwise):
                self._run([*body, *otherwise], is_conditional=True)
            case ast.While(body=body) | ast.With(body=body) | ast.Try(body=body):
                self._run(body)
            case ast.FunctionDef(name=name):
                self._functions[name] = statement
            case ast.ClassDef(name=name):
                self._variables[name] = under_name(self._layers_of(statement), name).as_tool
            case ast.Import(names=names) | ast.ImportFrom(names=names):
                self._variables.update(dict.fromkeys((each.asname or each.name for each in names), NOTHING))

    def _step(self) -> None:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise _OutOfStepsError

    def _use(self, source: ast.expr) -> Value:
        self._cell.used.append(value := self._value(source))
        return value

    def _assign(self, targets: Sequence[ast.expr], source: ast.expr) -> None:
        if isinstance(targets[0], ast.Tuple) and isinstance(source, ast.Tuple):
            for target, part in zip(targets[0].elts, source.elts, strict=False):
                self._assign([target], part)
            return
        value = self._use(source)
        for target in targets:
            self._bind(target, value)
        if isinstance(source, ast.Call) and last_name(source.func) in OPENS_IMAGES:
            splits = self._variables.get(first_name(targets[0]), value).splits
            self._cell.loaded.append(next(iter(splits)) if len(splits) == 1 else Split.UNKNOWN)

    def _bind(self, target: ast.expr, value: Value) -> None:
        if isinstance(target, ast.Tuple | ast.List):
            # Each is only a part of the value, so its own name says best which.
            part = replace(value, literal=None, column="")
            for each in target.elts:
                own = from_name(first_name(each))
                self._bind(each, replace(part, splits=own.splits) if own.splits and len(part.splits) > 1 else part)
        elif isinstance(target, ast.Name):
            value = under_name(value, target.id)
            earlier = self._variables.get(target.id, NOTHING)
            # Which branch ran is unknown.
            is_either = self._is_conditional and earlier is not NOTHING
            self._variables[target.id] = together([earlier, value]) if is_either else value
            if value.column and _TARGET.fullmatch(target.id):
                self.notebook.targets.add(value.column)
        else:
            self._add_to(first_name(target), value)

    def _add_to(self, name: str, value: Value) -> None:
        earlier = self._variables.get(name, from_name(name))
        if value.models and earlier.models == from_name(name).models:
            # What was added knows the model better than the name did.
            earlier = replace(earlier, models=frozenset())
        self._variables[name] = under_name(replace(together([earlier, value]), column=earlier.column), name)

    def _start_loop(self, target: ast.expr, source: ast.expr) -> None:
        self._bind(target, together([self._use(source)]))
        if isinstance(source, ast.Call) and last_name(source.func) == "enumerate" and isinstance(target, ast.Tuple):
            target, source = target.elts[-1], next(iter(source.args), source)
        is_folds = isinstance(source, ast.Call) and last_name(source.func) == "split"
        if is_folds and isinstance(target, ast.Tuple) and len(target.elts) == 2:
            self._cell.loops_over_folds = True
            for each, split in zip(target.elts, (Split.TRAINING, Split.CROSS_VALIDATION), strict=True):
                self._variables[first_name(each)] = Value(splits=frozenset([split]))

    def _layers_of(self, definition: ast.ClassDef) -> Value:
        made = (node.value for node in ast.walk(definition) if isinstance(node, ast.Assign))
        return with_convolution(together([self._value(node) for node in made if isinstance(node, ast.Call)]))

    def _note_shapes(self, shown: ast.expr) -> None:
        """Whole shapes only, since shape[0] prints as any number does."""
        nodes = list(ast.walk(shown))
        indexed = {node.value for node in nodes if isinstance(node, ast.Subscript)}
        shapes = [node for node in nodes if isinstance(node, ast.Attribute) and node.attr == "shape"]
        for node in sorted(set(shapes) - indexed, key=lambda node: (node.lineno, node.col_offset)):
            name = node.value.id if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) else ""
            splits = from_name(name).splits
            is_whole = _WHOLE_SET.fullmatch(without_splits(name[:40])) and not self._named(name).is_resampled
            self._cell.shapes.append(next(iter(splits)) if is_whole and len(splits) == 1 else Split.UNKNOWN)

    def _named(self, name: str) -> Value:
        return self._variables.get(name) or from_name(name)

    def _value(self, node: ast.AST) -> Value:
        self._step()
        match node:
            case ast.Name(id=name):
                return self._named(name)
            case ast.Constant(value=str() as text):
                return Value(literal=text[-_LONGEST_TEXT:])
            case ast.Constant(value=int() | float() as number) if abs(number) < 1e18:
                return Value(literal=number)
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float() as number)) if number < 1e18:
                return Value(literal=-number)
            case ast.Call():
                return self._called(node)
            case ast.Attribute():
                return self._attribute(node)
            case ast.Subscript(value=source, slice=ast.Tuple(elts=[ast.Slice(), _] as keys)):
                # As in X[:, best_features]: whichever columns are taken, the cases stay the same.
                whole = self._value(source)
                return replace(_item(whole, together(map(self._value, keys))), splits=whole.splits)
            case ast.Subscript(value=source, slice=key):
                return _item(self._value(source), self._value(key))
            case ast.List(elts=items) | ast.Tuple(elts=items):
                return self._listed(items)
            case ast.BinOp(left=left, op=ast.Add() | ast.Div(), right=right):
                return _joined([self._value(left), self._value(right)], "/" if isinstance(node.op, ast.Div) else "")
            case ast.JoinedStr(values=parts):
                return _joined([self._value(part) for part in parts], "")
            case ast.ListComp(generators=loops) | ast.GeneratorExp(generators=loops) | ast.DictComp(generators=loops):
                return self._comprehended(node, loops)
        return self._of_children(node)

    def _of_children(self, node: ast.AST) -> Value:
        return together([self._value(child) for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)])

    def _comprehended(self, node: ast.AST, loops: Sequence[ast.comprehension]) -> Value:
        outer = self._variables
        self._variables = outer.new_child()
        for loop in loops:
            self._start_loop(loop.target, loop.iter)
        value = self._of_children(node)
        self._variables = outer
        return value

    def _attribute(self, node: ast.Attribute) -> Value:
        owner = together([self._value(node.value)])
        if node.attr.startswith("best_param"):
            return replace(owner.as_tool, is_tuned=True)
        if node.attr in _DESCRIPTIONS or node.attr.startswith("best_"):
            return owner.as_tool
        is_column = isinstance(node.value, ast.Name) and not owner.column and node.attr not in _NOT_COLUMNS
        return replace(owner, column=node.attr) if is_column else owner

    def _listed(self, items: Sequence[ast.expr]) -> Value:
        values = [self._value(item) for item in items[:_LONGEST_LIST]]
        literals = tuple(value.literal for value in values)
        if not literals or None in literals or len(items) > _LONGEST_LIST:
            return together(values)
        if cells := _matrix_cells(literals):
            self._cell.typed.add(cells)
        return Value(literal=literals)

    def _called(self, node: ast.Call) -> Value:
        function = node.func
        if isinstance(function, ast.Name):
            receiver = self._variables.get(function.id, NOTHING).as_tool
        else:
            receiver = self._value(function.value if isinstance(function, ast.Attribute) else function)
        arguments = [self._value(each) for each in node.args]
        call = Call(node, receiver, arguments, {each.arg or "": self._value(each.value) for each in node.keywords})
        if not call.is_method and call.name in self._functions and len(self._variables.maps) <= _DEEPEST_CALLS:
            return self._run_function(self._functions[call.name], call)
        if call.is_method and call.name in _COLLECTS and self._variables.get(first_name(function)) is not None:
            self._add_to(first_name(function), call.given)
        if isinstance(function, ast.Name) and receiver.models:
            # A network is called on a batch to predict it.
            return replace(together([receiver, call.given]), is_prediction=True)
        return self._libraries.result(call, self._cell, self._heading)

    def _run_function(self, function: ast.FunctionDef, call: Call) -> Value:
        names = [each.arg for each in function.args.args]
        given = {**dict.fromkeys(names, NOTHING), **dict(zip(names, call.arguments, strict=False)), **call.keywords}
        outer = self._variables, self._returned, self._is_conditional
        self._variables, self._returned, self._is_conditional = self._variables.new_child(given), [], False
        self._run(function.body)
        value = together(self._returned)
        self._variables, self._returned, self._is_conditional = outer
        return replace(value, models=under_name(value, function.name).models)


def _item(whole: Value, key: Value) -> Value:
    """As in df["label"], results["svm"], dataset["test"] and X[test_index]."""
    if not key.text:
        return replace(together([whole, key]), splits=key.splits or whole.splits, column=whole.column)
    own = from_name(key.text)
    names = {model.name for model in own.models}
    models = frozenset(model for model in whole.models if model.name in names) or own.models or whole.models
    return replace(whole, models=models, splits=own.splits or whole.splits, literal=None, column=key.text)


def _joined(parts: Sequence[Value], joint: str) -> Value:
    """A path or a message keeps the part of its text that is written out."""
    value = together(parts)
    if not any(part.text for part in parts) or value.models or value.splits or value.is_matrix or value.is_resampled:
        return value
    return Value(literal=joint.join(part.text or UNKNOWN_TEXT for part in parts)[-_LONGEST_TEXT:])


def _matrix_cells(rows: tuple[Literal, ...]) -> tuple[str, ...]:
    """The numbers of a matrix that was typed in, as they would be printed."""
    cells = [cell for row in rows for cell in (row if isinstance(row, tuple) else [None])]
    numbers = [cell for cell in cells if isinstance(cell, int | float)]
    return tuple(repr(number).removesuffix(".0") for number in numbers) if len(numbers) == len(cells) else ()
