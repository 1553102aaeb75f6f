"""Which column plays which part: as the user said, or else guessed from names and contents."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from inputs.blocks.table import Column, Table
from metrics.errors import InputError
from metrics.expression import Flags
from metrics.notice import Alternative, Notice
from metrics.words import listed, quoted, was

from ..core.choice import NONE, Choice
from ..core.reading import ReadingLog
from ..core.used_columns import UsedColumn
from .row_names import is_row_name

Test = Callable[[Column], bool]
MOST_BUTTONS = 6
MOST_NAMED = 30


class Picks:
    """Records a picker for every part before refusing, so that the page can ask about all of them at once."""

    def __init__(self, table: Table, given: Mapping[str, Sequence[str]], reading_log: ReadingLog) -> None:
        self.table = table
        self._given = given
        self._account = reading_log
        self._taken = {column.name for field in given for column in self.given(field)}
        self._problems: list[InputError] = []

    def given(self, field: str) -> list[Column]:
        found = (self.table.find(name) for name in self._given.get(field, ()))
        return list({column.name: column for column in found if column}.values())

    def is_given(self, field: str) -> bool:
        return bool(self._given.get(field))

    def free(self, test: Test = lambda _: True) -> list[Column]:
        """Columns that have no part yet and do more than name the rows."""
        return [c for c in self.table.columns if c.name not in self._taken and not is_row_name(c) and test(c)]

    def unused(self, test: Test) -> list[Column]:
        return [column for column in self.table.columns if column.name not in self._taken and test(column)]

    def named(self, *roles: str, test: Test = lambda _: True) -> list[Column]:
        """The free columns whose heading has the first of these roles that any has."""
        for role in roles:
            if found := [c for c in self.table.columns if role in c.roles and c.name not in self._taken and test(c)]:
                return found
        return []

    def one(
        self, field: str, label: str, guess: Sequence[Column], *, required: bool = True, model: str = ""
    ) -> Column | None:
        """The given column, or the guess if it is a single column. `model` is set when each has a file of its own."""
        if len(self._given.get(field, ())) > 1:
            self._problems.append(
                InputError(
                    field,
                    f"Several columns were named for “{label}”. Choose one; the comparison page takes several models.",
                )
            )
        columns = self._settle(field, label, guess if len(guess) == 1 else [], int(required), many=False, model=model)
        return columns[0] if columns else None

    def many(self, field: str, label: str, guess: Sequence[Column], *, fewest: int = 1) -> list[Column]:
        return self._settle(field, label, guess, fewest, many=True)

    def offer(self, field: str, part: str, left_out: Sequence[Column], beside: Sequence[Column] = ()) -> None:
        """Name the columns that a guess passed over for a part, with buttons that use them `beside` the chosen ones."""
        if self.is_given(field) or not left_out:
            return

        def using(text: str, added: Sequence[Column]) -> Alternative:
            return Alternative(text, {field: [c.name for c in self.table.columns if c in added or c in beside]})

        buttons = [using(f"Use {quoted(column.name)}", [column]) for column in left_out[:MOST_BUTTONS]]
        if beside and len(left_out) > 1:
            buttons.append(using("Use them all", left_out))
        names = listed((quoted(column.name) for column in left_out), MOST_NAMED)
        message = f"{names} {was(len(left_out))} not used as {part}."
        self._account.note(Notice("columns_left_out", message, tuple(buttons)))

    def note(self, notice: Notice) -> None:
        self._account.note(notice)

    def use(self, columns: Sequence[UsedColumn], is_complete: Flags) -> None:
        self._account.use(columns, is_complete)

    def check(self) -> None:
        if self._problems:
            raise self._problems[0]

    def _settle(
        self, field: str, label: str, guess: Sequence[Column], fewest: int, *, many: bool, model: str = ""
    ) -> list[Column]:
        names = self._given.get(field, ())
        columns = self.given(field) if names else list(guess)
        self._taken.update(column.name for column in columns)
        options = tuple(column.name for column in self.table.columns)
        selected = tuple(column.name for column in columns)
        if not fewest and not many:
            options, selected = (NONE, *options), selected or (NONE,)
        self._account.ask(Choice(field, label, options, selected, not names, many, not fewest, model))
        found = f"The columns are {self.table.listing}."
        if unknown := [name for name in names if name != NONE and not self.table.find(name)]:
            self._problems.append(
                InputError(field, f"There is no column called {quoted(unknown[0])}. {found} Choose from those.")
            )
        elif len(columns) < fewest:
            what = "which column holds" if fewest == 1 else f"which columns (at least {fewest}) hold"
            self._problems.append(
                InputError(field, f"It is not clear {what} the {label[0].lower()}{label[1:]}. {found} Please choose.")
            )
        return columns
