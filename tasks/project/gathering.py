"""The files of a project, loose or in zips. Each is only read when its turn comes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath

from inputs.files.archive import Archive, is_zip
from inputs.files.file import File
from inputs.text import clean
from metrics.errors import InputError, TooMuchError
from metrics.limits import FILE_BYTES, MOST_ZIP_ENTRIES
from metrics.words import quoted

from ..study.paths import is_picture_name, named_tasks
from .ignore_rules import passed_over_as
from .saved_chapters import among_other_files, chapter_index

_ARCHIVES = (".zip", ".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz")
# These are zips too.
_DOCUMENTS = (".xlsx", ".xlsm", ".ods", ".docx", ".pptx", ".odt", ".npz")
LONGEST_PATH = 400
# A folder with more holds the images of a data set, whatever it is called.
MOST_FIGURES_IN_A_FOLDER = 30


@dataclass(frozen=True)
class Item:
    """`path` is its place within the dropped folder or zip. `load` may refuse."""

    path: str
    load: Callable[[], bytes]

    @classmethod
    def of(cls, file: File) -> Item:
        return cls(file.name, partial(bytes, file.data))

    def portable(self) -> Item:
        """For another process, which unpacks a file itself if that is larger than its whole zip."""
        is_packed = isinstance(self.load, _Member) and self.load.archive.size < self.size
        return self if is_packed else Item(self.path, partial(bytes, self.load()))

    @property
    def size(self) -> int:
        return self.load.archive.size_of(self.load.path) if isinstance(self.load, _Member) else len(self.load())


@dataclass(frozen=True)
class Gathered:
    items: list[Item]
    passed_over: dict[str, int]


def gather(given: Iterable[Item]) -> Gathered:
    """In the order of their paths, so that the chapter does not depend on how they were picked."""
    given = list(given)
    items: dict[str, Item] = {}
    passed: Counter[str] = Counter()
    for each in given:
        for item in _unpacked(each, is_alone=len(given) == 1):
            path = _tidied(item.path)
            if kind := passed_over_as(path):
                passed[kind] += 1
            else:
                path = next(name for name in _names_for(path) if name not in items)
                items[path] = Item(path, item.load)
    for path in _in_albums(items):
        passed["images"] += 1
        del items[path]
    if len(items) > MOST_ZIP_ENTRIES:
        raise TooMuchError(
            "file", f"{len(items):,} files were given, and the limit is {MOST_ZIP_ENTRIES:,}. Choose only your results."
        )
    del passed["system"]
    return Gathered([items[path] for path in sorted(items, key=str.casefold)], dict(passed))


def _in_albums(paths: Iterable[str]) -> list[str]:
    folders = {path: path.rpartition("/")[0] for path in paths if is_picture_name(path) and not named_tasks(path)}
    sizes = Counter(folders.values())
    return [path for path, folder in folders.items() if sizes[folder] > MOST_FIGURES_IN_A_FOLDER]


def is_archive(name: str, data: bytes) -> bool:
    is_document = name.lower().endswith(_DOCUMENTS) or b"[Content_Types].xml" in data[-65536:]
    return is_zip(data) and (name.lower().endswith(".zip") or not is_document)


def _unpacked(item: Item, *, is_alone: bool) -> list[Item]:
    """A zip that is refused takes nothing else with it."""
    suffix = PurePosixPath(item.path).suffix.lower()
    if suffix not in (".zip", "") or passed_over_as(_tidied(item.path)):
        return [item]
    try:
        data = item.load()
        if not is_archive(item.path, data):
            return [item]
        archive = Archive(data, f"The file {quoted(clean(item.path))}")
    except InputError as refusal:
        if is_alone:
            raise
        return [Item(item.path, partial(_refuse, refusal))]
    if chapter_index(archive.paths):
        return [Item(item.path, partial(_refuse, among_other_files()))]
    folder = "" if is_alone else f"{item.path.removesuffix(suffix)}/"
    return [Item(folder + path, _Member(archive, path)) for path in archive.paths]


@dataclass(frozen=True)
class _Member:
    archive: Archive
    path: str

    def __call__(self) -> bytes:
        if self.path.lower().endswith(_ARCHIVES):
            raise InputError("file", "An archive inside a zip is not opened. Unpack it, and add its files.")
        return self.archive.read(self.path, FILE_BYTES)


def _refuse(refusal: InputError) -> bytes:
    raise refusal


def _tidied(path: str) -> str:
    parts = clean(path[-LONGEST_PATH:]).replace("\\", "/").split("/")
    return "/".join(part for part in parts if part not in ("", ".", "..")) or "file"


def _names_for(path: str) -> Iterator[str]:
    """Loose files from several folders can have one name."""
    yield path
    suffix = PurePosixPath(path).suffix
    for number in range(2, 2 * MOST_ZIP_ENTRIES):
        yield f"{path.removesuffix(suffix)} ({number}){suffix}"
    raise TooMuchError("file", f"More than {MOST_ZIP_ENTRIES:,} files were given. Choose only your results.")
