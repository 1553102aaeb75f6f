"""Which of a page's settings go to the chapter, and which stay with its section."""

from __future__ import annotations

from typing import Any

from metrics.errors import InputError

from ..core.options import Option
from ..core.parameters import Parameters
from ..core.settings import DEPTH, NOUN
from ..core.task import AnyTask
from .options import CHAPTER_OPTIONS, NEW_CHAPTER, OF_THE_DOCUMENT

_NEW = Parameters({name: [text] for name, text in NEW_CHAPTER.items()})


def first_settings(task: AnyTask, given: Parameters, left: Parameters) -> Parameters:
    """A chapter takes its format, depth and noun from its first section, over what an emptied one has `left`."""
    offered = [each for each in task.options if each.name in OF_THE_DOCUMENT or each in (DEPTH, NOUN)]
    chosen = {each.name: _spelled(each, given) for each in offered if not _is_untouched(each, given)}
    return _NEW.changed({name: left.typed(name) for name in left.names}).changed(chosen)


def own_parameters(task: AnyTask, given: Parameters, settings: Parameters, *, is_new: bool) -> Parameters:
    """Without what the chapter sets, so that the section follows when the chapter changes.

    A new section's page never showed the chapter's settings, so what was left untouched there follows them too.
    """
    of_chapters = {each.name for each in CHAPTER_OPTIONS}

    def follows(option: Option[Any]) -> bool:
        if option.name in OF_THE_DOCUMENT or _setting(option, given) == _setting(option, settings):
            return True
        return is_new and option.name in of_chapters and _is_untouched(option, given)

    own = {each.name: _spelled(each, given) for each in task.options if not follows(each)}
    return given.without({*OF_THE_DOCUMENT, *(each.name for each in task.options)}).changed(own)


def _is_untouched(option: Option[Any], given: Parameters) -> bool:
    return bool(_setting(option, given) == option.default)


def _setting(option: Option[Any], given: Parameters) -> Any:
    """Its meaning, so that 95% equals 0.95. Of switches, only those count that this task has."""
    try:
        value = given.get(option)
    except InputError:
        return given.values(option.name)
    return value & set(option.choices) if option.kind == "switches" else value


def _spelled(option: Option[Any], given: Parameters) -> list[str]:
    """A default has to be said where it overrules another value."""
    return given.values(option.name) or [option.default_text]
