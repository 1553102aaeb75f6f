"""The page of the whole chapter, its preview, and the single tables, figures and equations in that."""

from __future__ import annotations

from flask import Blueprint, abort, jsonify, render_template
from flask.typing import ResponseReturnValue

from metrics.errors import InputError
from metrics.limits import CHAPTER_FILES_BYTES, CHAPTER_JSON_BYTES, FILE_BYTES, MOST_SECTIONS, MOST_ZIP_ENTRIES
from reports.revising.blocks import NOTE, scope_of
from reports.revising.origins import traced
from reports.revising.revised import Revised
from tasks.chapter.compose import Chapter, compose
from tasks.chapter.options import NEW_CHAPTER
from tasks.core.settings import DEPTH
from tasks.project.ignore_rules import RULES

from .chapter_files import posted_plan
from .chapter_revising import MOST_OFFERED, Revising
from .chapter_view import preview_of, section_kinds, settings_fields
from .downloads import copied_equation, copied_table, drawn
from .markup import plot_key
from .services import services

chapter_page = Blueprint("chapter_page", __name__, url_prefix="/chapter")


def _chapter() -> Chapter:
    return compose(posted_plan(), services().sections)


@chapter_page.get("")
def page() -> ResponseReturnValue:
    """The chapter is in the browser, so the page comes empty and its scripts fill it."""
    return render_template(
        "chapter/page.html",
        chapter=None,
        fields=settings_fields(),
        kinds=section_kinds(),
        depths=DEPTH.choices,
        most_sections=MOST_SECTIONS,
        most_bytes=CHAPTER_FILES_BYTES,
        most_text=CHAPTER_JSON_BYTES,
        most_files=MOST_ZIP_ENTRIES,
        most_file_bytes=FILE_BYTES,
        passed_over=RULES,
        new_settings=NEW_CHAPTER,
    )


@chapter_page.post("/preview")
def preview() -> ResponseReturnValue:
    return jsonify(preview_of(_chapter(), with_questions=False))


@chapter_page.post("/preview/questions")
def preview_with_questions() -> ResponseReturnValue:
    return jsonify(preview_of(_chapter(), with_questions=True))


def _revised_with(key: str) -> Revised:
    revised = _chapter().revised
    if key not in revised.live.ours:
        raise InputError("file", "That part is no longer in the chapter. Choose it again in the preview.")
    return revised


@chapter_page.post("/text/<path:key>")
def text_to_reword(key: str) -> ResponseReturnValue:
    return jsonify(Revising(_revised_with(key)).editing(key))


@chapter_page.post("/origins/<path:key>")
def origins(key: str) -> ResponseReturnValue:
    """The working of a block's numbers, and the places that their data was read from."""
    revised = _revised_with(key)
    numbers = traced(revised, key.removesuffix(NOTE))[:MOST_OFFERED]
    in_scope = [each for each in revised.work.facts_of(scope_of(key)).sections if each.analysis]
    quoted_here = {each.fact.section.key for each in numbers}
    sections = [each for each in in_scope if each.key in quoted_here] or in_scope
    return render_template("revising/origins.html", numbers=numbers, sections=sections, is_of_many=len(in_scope) > 1)


@chapter_page.post("/plot/<fingerprint>.svg")
def plot(fingerprint: str) -> ResponseReturnValue:
    """Found by what it shows, so that a chapter which has changed meanwhile cannot answer with another figure."""
    figures = _chapter().document.figures.values()
    found = next((each for each in figures if plot_key(each) == fingerprint), None) or abort(404)
    return drawn(found, "svg", on_page=True)


@chapter_page.post("/figure/<key>.<any(svg, png):extension>")
def figure(key: str, extension: str) -> ResponseReturnValue:
    return drawn(_chapter().document.figures.get(key) or abort(404), extension)


@chapter_page.post("/copy/<number>.mathml")
def copy_equation(number: str) -> ResponseReturnValue:
    return copied_equation(_chapter().document, number)


@chapter_page.post("/copy/<key>.<any(html, tex):flavour>")
def copy_table(key: str, flavour: str) -> ResponseReturnValue:
    return copied_table(_chapter().document, key, flavour)
