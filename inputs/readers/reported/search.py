"""Every table of results in a source, the fittest to report first."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from inputs.blocks.excerpt import Excerpt
from inputs.files.source import Source
from inputs.left_out import shown_row
from inputs.text import clean, visible
from inputs.tools.ultralytics_validation import without_yolo_messages
from metrics.errors import TooMuchError
from metrics.limits import PREAMBLE_ROWS, RESULT_ROWS

from .drawn import drawn_blocks, separated_blocks
from .entries import SCORE, Entry, grids_of, is_setting, unrelated_parts
from .frames import frame_blocks
from .grid import Block, Grid, blocks_in
from .lines import LineReader
from .nested import Gathered, Place, gather
from .printouts import ALL, printout_blocks, without_fit_summaries
from .shapes import AVERAGE, is_fold_column, upright
from .wording import SET_NAMES, is_metric, read_words

# A printed block takes several lines for one row of the table.
MOST_LINES = 10 * RESULT_ROWS
_LONGEST_JSON = 5_000_000
_COUNTS = ("support", "images", "instances")


@dataclass(frozen=True)
class Results:
    """`left_out` are the lines, or the keys of JSON, that are in no table."""

    grids: Sequence[Grid]
    left_out: Sequence[str]


def find_results(source: Source, skipped: int = 0) -> Results:
    """The first `skipped` rows of a table are known to stand above its headings."""
    found = Gathered()
    if _is_nested(source.json) and len(source.data) <= _LONGEST_JSON:
        gather(source.json, Place(), found)
    elif source.text:
        for excerpt in source.excerpts:
            earlier = len(found.entries)
            _read_excerpt(excerpt, source, 0 if source.is_notebook else skipped, found)
            if source.is_notebook:
                _drop_unless_results(found, earlier)
    else:
        _read_sheets(source, skipped, found)
    grids = [upright(grid, source.field) for grid in found.grids]
    if source.is_notebook:
        grids = [grid for grid in grids if metrics_in(grid) or _has_folds(grid)]
    reports = [grid for grid in grids if grid.kind in ("report", "detector")]
    entries = found.entries
    if len({grid.title for grid in reports} | {entry.model for entry in entries if entry.model}) > 1:
        entries = [*entries, *(entry for report in reports for entry in _overall(report))]
    parts = unrelated_parts(entries) if source.is_notebook else [entries]
    gathered = [upright(grid, source.field) for part in parts for grid in grids_of(part)]
    grids = [*_stacked(grids), *gathered, *map(_with_set_named, grids)]
    return Results(sorted(grids, key=_fitness), found.left_out)


def metrics_in(grid: Grid) -> list[str]:
    return [
        heading
        for index, heading in enumerate(grid.headings)
        if is_metric(read_words(heading).metric) and grid.is_numeric(index)
    ]


def is_printed_sweep(grid: Grid) -> bool:
    return grid.kind == "lines" and all(is_setting(row[0]) for row in grid.rows)


def _is_nested(content: object) -> bool:
    """A plain list of numbers is read as the printed line that it is."""
    return isinstance(content, dict) or (isinstance(content, list) and any(isinstance(item, dict) for item in content))


def _too_long(source: Source) -> TooMuchError:
    return TooMuchError(
        source.field,
        f"This has more rows than the {RESULT_ROWS:,} that a results table may have. "
        "Keep the rows that you discuss. A file with a row for each case belongs on the page for predictions.",
    )


def _read_sheets(source: Source, skipped: int, found: Gathered) -> None:
    short = [sheet for sheet in source.sheets if sheet.cells.num_rows <= RESULT_ROWS + PREAMBLE_ROWS]
    if not short:
        raise _too_long(source)
    found.left_out += [
        f"sheet {clean(sheet.name)}" for sheet in source.sheets if not any(sheet is each for each in short)
    ]
    for sheet in short:
        rows = sheet.rows(0, sheet.cells.num_rows)
        lines = list(map(shown_row, rows))
        start = 0
        blocks = blocks_in([] if index < skipped else row for index, row in enumerate(rows))
        for block in blocks:
            above = list(filter(None, lines[start : block.start]))
            title = above.pop() if above and len(blocks) > 1 else clean(sheet.name) * (len(source.sheets) > 1)
            found.left_out += above
            found.grids.append(replace(block.grid, title=title))
            start = block.end
        found.left_out += filter(None, lines[start:])


def _read_excerpt(excerpt: Excerpt, source: Source, skipped: int, found: Gathered) -> None:
    lines = re.split(r"\r*\n|\r", visible(excerpt.text).replace("\u00a0", " "))
    if len(lines) > MOST_LINES:
        if not source.is_notebook:
            raise _too_long(source)
        found.left_out += [clean(line) for line in lines[:-MOST_LINES] if line.strip()]
        lines = lines[-MOST_LINES:]
    lines = ["" if re.fullmatch(r'```\w*|"?sep=."?', line.strip()) else line for line in lines]
    lines, summaries = without_fit_summaries(lines)
    lines, messages = without_yolo_messages(lines)
    found.left_out += [*summaries, *messages]
    reader = LineReader(found, excerpt)
    start = 0
    blocks = _blocks(
        ["" if index < skipped else line for index, line in enumerate(lines)], "\t" if source.is_notebook else "\t;,"
    )
    for block in blocks:
        above = [*lines[start : block.start], block.grid.title]
        reader.read(above)
        context = reader.context
        title = " / ".join(filter(None, (reader.group, context.model or context.metric)))
        found.grids.append(replace(block.grid, title=title, split=context.split, caption=reader.title))
        context.is_used = True
        context.last = None
        start = block.end
    reader.read(lines[start:])
    reader.finish()


def _drop_unless_results(found: Gathered, earlier: int) -> None:
    """Libraries print sizes and settings as if they were figures, so a cell needs one known metric or score."""
    own = found.entries[earlier:]
    if not any(each.metric == SCORE or each.fold or is_metric(read_words(each.metric).metric) for each in own):
        found.left_out += [f"{each.metric}: {each.text}" for each in own]
        del found.entries[earlier:]


def _blocks(lines: Sequence[str], separators: str) -> list[Block]:
    """Each finder sees only the lines that the surer ones before it left."""
    finders: list[Callable[[Sequence[str]], Iterable[Block]]] = [
        lambda free: printout_blocks(["" if "\t" in line else line for line in free]),
        drawn_blocks,
        lambda free: separated_blocks(free, separators),
        printout_blocks,
        lambda free: frame_blocks([line.expandtabs() for line in free]),
    ]
    free = list(lines)
    blocks: list[Block] = []
    for finder in finders:
        for block in list(finder(free)):
            if all(block.end <= other.start or other.end <= block.start for other in blocks[-50:]):
                blocks.append(block)
                free[block.start : block.end] = [""] * (block.end - block.start)
    return sorted(blocks, key=lambda block: block.start)


def _overall(report: Grid) -> Iterable[Entry]:
    """A report's accuracy and averages, or a detector's row for all classes, as the figures of its model."""
    for name, *cells in report.rows:
        for heading, cell in zip(report.headings[1:], cells, strict=True):
            if cell and heading.lower() not in _COUNTS and (name == ALL or AVERAGE.fullmatch(name)):
                average = "" if name == ALL else name.split()[0].replace("avg", "weighted").capitalize()
                yield Entry(f"{average} {heading}".strip(), cell, report.title, split=report.split)


def _has_folds(grid: Grid) -> bool:
    return any(is_fold_column(grid, index) for index in range(len(grid.headings)))


def _stacked(grids: Sequence[Grid]) -> Iterable[Grid]:
    """Tables of one set, with the same headings under different titles, are also offered as one."""
    alike: dict[tuple[str, ...], list[Grid]] = {}
    for grid in grids:
        alike.setdefault((grid.kind, grid.split or "test", *grid.headings), []).append(grid)
    for parts in alike.values():
        titles = {grid.title for grid in parts}
        if len(parts) < 2 or not all(titles) or len(titles) < len(parts):
            continue
        first = parts[0]
        headings = ["Group" if _name_columns(first) or first.kind != "table" else "Model", *first.headings]
        rows = [[grid.title, *row] for grid in parts for row in grid.rows]
        yield _with_set_named(replace(first, headings=headings, rows=rows, title=""))


def _name_columns(grid: Grid) -> list[int]:
    places = range(len(grid.headings))
    return [index for index in places if not grid.is_numeric(index) and not is_fold_column(grid, index)]


def _with_set_named(grid: Grid) -> Grid:
    """Figures from the training set say so in their headings, so that they never pass for test figures."""
    if grid.split != "training" or any(read_words(heading).split for heading in grid.headings):
        return grid
    headings = [
        f"{SET_NAMES[grid.split]} {heading}" if is_metric(heading) and heading.lower() != "support" else heading
        for heading in grid.headings
    ]
    return replace(grid, headings=headings)


def _fitness(grid: Grid) -> tuple[int, ...]:
    """Known metrics, not from training or a sweep, for the most models. Among equals a table beats loose lines."""
    metrics = metrics_in(grid)
    is_of_classes = grid.kind in ("report", "detector")
    named = _name_columns(grid)
    models = 1 if is_of_classes else len({tuple(row[index] for index in named) for row in grid.rows})
    is_log = any(heading.lower() in ("epoch", "step") for heading in grid.headings) and models < 2
    return (
        not metrics and SCORE not in grid.headings,
        is_log,
        grid.split == "training",
        is_printed_sweep(grid),
        -models,
        grid.split == "validation",
        -len(metrics) * len(grid.rows) * (1 + is_of_classes),
        grid.kind == "lines",
    )
