"""What a task declares."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar

from metrics.analysis import Analysis
from metrics.conventions import Conventions
from metrics.family import Family
from reports.questions import Question
from reports.section import Section
from reports.settings import Settings
from reports.text.prose import Piece

from .evidence import Evidence, Kept, Stage
from .form import TaskForm
from .format_options import FORMAT_OPTIONS
from .groups import Group
from .options import Option
from .overview import Overview
from .parameters import Changes, Parameters
from .reading import Reading, ReadingLog
from .request import Request
from .settings import WORDING

if TYPE_CHECKING:
    from inputs.files.source import Source

D = TypeVar("D")
A = TypeVar("A", bound=Analysis)
Reader: TypeAlias = Callable[[Sequence["Source"], Parameters, ReadingLog], D]
Json: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Preset:
    """`data` makes the text that a student would paste."""

    key: str
    name: str
    lesson: str
    parameters: Changes = field(default_factory=dict)
    data: Callable[[], str] | None = None
    source: str = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class Task(Generic[D, A]):
    """`D` is its data as read, and `A` its analysis."""

    id: str
    # Its name in the navigation, the heading that it stands under, and the line beneath it.
    navigation: str
    group: Group
    needs: str
    heading: str
    first_step: str
    paste_hint: str
    placeholder: str
    reading_heading: str = "Reading options"
    presets: Sequence[Preset]
    # The metrics that the glossary lists under it.
    families: Sequence[Family[Any]]

    # Every task also gets the options of wording and of format. One of its own replaces that of wording by its name.
    options: Sequence[Option[Any]]
    # Parameters without an option, each with its line of help.
    columns: Mapping[str, str]
    parameters: Mapping[str, str] = field(default_factory=dict)
    further_files: Mapping[str, str] = field(default_factory=dict)
    takes_several_files: bool = False
    # A chapter then keeps only `Overview.permanent`, never the source.
    has_private_data: bool = False

    # From a paste or files. It sees only the columns, the reading options and `other_read_options`.
    read: Reader[D]
    other_read_options: Sequence[str] = ()
    # All that it reads in a source that was not addressed to it. It never raises.
    find: Callable[[Source], Iterable[Evidence]] = lambda source: ()
    # The same for a picture or a notebook's figures, at seconds for each. A task without it refuses pictures.
    find_in_pictures: Callable[[Source], Iterable[Evidence]] | None = None
    # What a chapter keeps, given a reading with data, the sources that were read, and their options.
    keep: Callable[[Reading[D], Sequence[Source], Parameters], Kept] | None = None
    # A pattern for the names of files that are tried here even if nothing in them was recognised.
    file_names: str = ""
    # Where its sections go in a chapter that is proposed from a project's files.
    stage: Stage = Stage.RESULTS
    # Its tables have a row for each case, so one that another task is sure holds results is not read on a guess.
    reads_cases: bool = False
    # Changes to what was read that are too quick to be worth reading again for, such as new names.
    arrange: Callable[[D, Parameters, ReadingLog], D] | None = None
    # The parameters that hold data themselves, and their reader.
    typed: Sequence[str] = ()
    read_typed: Callable[[Parameters, ReadingLog], D | None] | None = None

    analyse: Callable[[D, Parameters, Conventions], A]
    overview: Callable[[A, Parameters], Overview]
    write: Callable[[A, Settings], Section]
    questions: Callable[[A, Settings], Iterable[Question]] = lambda analysis, settings: ()
    # Its sentences in a chapter's summary. Without it, they are the leading results of the models evaluated.
    summarise: Callable[[A, Settings], Piece] | None = None
    extend_json: Callable[[A, Json], Json] | None = None
    form: TaskForm = field(default_factory=TaskForm)

    def __post_init__(self) -> None:
        by_name = {option.name: option for option in (*WORDING, *self.options, *FORMAT_OPTIONS)}
        object.__setattr__(self, "options", tuple(by_name.values()))

    @property
    def reading_names(self) -> list[str]:
        reading_options = (option.name for option in self.options if option.place == "reading")
        return ["sheet", *self.columns, *reading_options, *self.other_read_options]

    def offers(self, option: Option[Any]) -> bool:
        return any(each.name == option.name for each in self.options)

    def has_own_data(self, request: Request) -> bool:
        return request.has_source or any(request.parameters.values(name) for name in self.typed)

    def preset_named(self, key: str) -> Preset | None:
        return next((preset for preset in self.presets if preset.key == key), None)


AnyTask: TypeAlias = Task[Any, Any]
