"""What every `chapterfour report` shares: flags, files in and out, and how a refusal ends the command."""

from __future__ import annotations

import argparse
import contextlib
import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from inputs.files.file import File
from inputs.text import clean
from metrics.errors import InputError, OutOfMemoryError
from metrics.limits import FILE_BYTES, REQUEST_BYTES
from metrics.words import as_plain, counted, listed, quoted
from reports import formats
from reports.document import Document
from reports.formats.markdown import text_of
from reports.template_summary import taken_from_template
from tasks.core.options import Option
from tasks.core.report import Report
from tasks.core.task import Json
from tasks.core.template import TEMPLATE, TEMPLATE_HELP, cleaned
from tasks.project.gathering import Item
from tasks.project.ignore_rules import passed_over_as
from tasks.registry import TASKS

EXTENSIONS = ("json", *formats.FORMATS)


def add_output_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="OUT.ext",
        help=f"ending in {', '.join(EXTENSIONS)}; without it, Markdown goes to standard output",
    )
    parser.add_argument("--questions", action="store_true", help="Write the panel’s likely questions instead")
    parser.add_argument("--template", metavar="FILE", help=TEMPLATE_HELP)


def add_parameter_flags(
    parser: argparse.ArgumentParser, options: Sequence[Option[Any]], others: Mapping[str, str]
) -> None:
    """`others` has the help of each parameter that is not an option."""
    helps = {**others, **{option.name: _help(option) for option in options}}
    # Chapter settings that only other tasks use are accepted, so that one set of flags serves a whole thesis.
    unused = {
        option.name
        for other in TASKS.values()
        for option in other.options
        if option.place in ("chapter", "format", "metrics")
    }
    switches = {option.name for option in options if option.kind == "switch"}
    for name, text in (helps | dict.fromkeys(sorted(unused - helps.keys()), argparse.SUPPRESS)).items():
        flags = dict.fromkeys((f"--{name}", f"--{name.replace('_', '-')}"))
        optional: dict[str, Any] = (
            {"nargs": "?", "const": "1", "metavar": "1"} if name in switches else {"metavar": "VALUE"}
        )
        parser.add_argument(
            *flags, dest=name, action="append", help=text.replace("%", "%%") if "%" in text else text, **optional
        )


@contextlib.contextmanager
def exiting_on_refusal() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        is_flag = error.field not in ("file", "text", "output")
        sys.exit(f"chapterfour: {as_plain(error.message)}{f' (--{error.field})' if is_flag else ''}")
    except MemoryError:
        sys.exit(f"chapterfour: {OutOfMemoryError().message}")
    except formats.UnavailableError as error:
        sys.exit(f"chapterfour: {error} (-o NAME.html writes it)")


def extension_of(output: Path | None) -> str:
    extension = output.suffix.lower().removeprefix(".") if output else "md"
    if extension not in EXTENSIONS:
        raise InputError(
            "output", f"The format of {output} is not known. End its name with one of: {', '.join(EXTENSIONS)}."
        )
    return extension


def read(path: str, field: str, most_bytes: int = FILE_BYTES) -> File:
    """One byte more than `most_bytes`, so that a larger file is refused and not cut short."""
    try:
        with contextlib.nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise InputError("file", f"{path} cannot be read: {error.strerror}. Check the name.") from error
    return File(field, "standard input" if path == "-" else path, data)


def template_at(path: str | None) -> File | None:
    return cleaned(read(path, TEMPLATE)) if path else None


def items_at(path: str) -> Iterator[Item]:
    """A file that was named must be there. One in a folder is only read if it is needed."""
    if not Path(path).is_dir():
        file = read(path, "file", REQUEST_BYTES)
        yield Item.of(replace(file, name=_within(Path(file.name).parent) + Path(file.name).name))
        return
    top = Path(path).resolve()
    files, links = _walk(top)
    if links:
        names = listed(sorted(quoted(clean(link.relative_to(top).as_posix()), 80) for link in links), 10)
        tell([f"Note: Skipped {counted(len(links), 'link')} in {path}: {names}. To read one, name it in the command."])
    for file_path in files:
        yield Item(_within(top) + file_path.relative_to(top).as_posix(), partial(_bytes_at, file_path))


def _walk(top: Path) -> tuple[list[Path], list[Path]]:
    """The folder's files, and the links that are not followed: all but those to a file of its own."""
    files, links = [], []
    for folder, inner, names in os.walk(top):
        inner[:] = [name for name in inner if passed_over_as(name) != "system"]
        for place in [Path(folder, name) for name in (*inner, *names)]:
            # Unlike is_symlink, this sees a Windows junction too.
            target = Path(os.path.realpath(place))
            if target.is_relative_to(top) and target.is_file():
                files.append(place)
            elif target != place or place.is_symlink():
                links.append(place)
        inner[:] = [name for name in inner if Path(folder, name) not in links]
    return files, links


def _within(folder: Path) -> str:
    """The folder may name a model. It must not have what was asked for passed over, as "images" would."""
    return "" if not folder.name or passed_over_as(f"{folder.name}/figure.png") else f"{folder.name}/"


def _bytes_at(path: Path) -> bytes:
    return read(str(path), "file", REQUEST_BYTES).data


def tell(lines: Iterable[str]) -> None:
    """Standard output is kept for the chapter."""
    print(as_plain("\n".join(filter(None, lines))), file=sys.stderr)


def remarks(result: Report) -> list[str]:
    """What the page would say beside the results."""
    lines = [f"{result.reading.summary}." if result.reading.summary else "", result.overview.said]
    lines += [f"Note: {notice.message}" for notice in result.notices if notice.message not in lines]
    lines += [f"{verdict.claim}: {verdict.message}" for verdict in result.overview.claims]
    return list(filter(None, lines))


def write_json(content: Json, output: Path) -> None:
    save(output, json.dumps(content, ensure_ascii=False, indent=1).encode())


def write_document(document: Document, output: Path | None) -> None:
    if taken := taken_from_template(document.format):
        tell(["From the template:", *(f"  {line}" for line in taken)])
    if output is None:
        _print(text_of(document, with_images=False))
    else:
        save(output, formats.write(document, extension_of(output)))


def _help(option: Option[Any]) -> str:
    choices = f": {', '.join(filter(None, option.choices))}" if option.choices else ""
    default = f" (default {option.default_text})" if option.default_text and option.kind != "switch" else ""
    return f"{option.label}{choices}{default}. {option.hint}"


def _print(text: str) -> None:
    try:
        print(text, end="", flush=True)
    except BrokenPipeError:
        # The reader, such as `head`, has all that it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def save(output: Path, content: bytes) -> None:
    """Write beside the target and then rename, so that a failure leaves no half-written file."""
    unfinished = output.with_name(f".{output.name}.{os.getpid()}.part")
    try:
        unfinished.write_bytes(content)
        unfinished.replace(output)
    except OSError as error:
        raise InputError(
            "output", f"{output} cannot be written: {error.strerror}. Choose another place, or close the file."
        ) from error
    finally:
        with contextlib.suppress(OSError):
            unfinished.unlink()
