"""From a .docx or .dotx to a template, or to a refusal. Reading a template's own `content` gives the same again."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from docx.oxml.ns import nsdecls
from lxml import etree

from metrics.errors import InputError, TooMuchError
from metrics.limits import FILE_BYTES, MEGABYTE, MOST_DRAFT_TABLES
from metrics.template import Template
from metrics.words import quoted

from ..check.opening import refuse_locked_or_older
from ..check.word import Element, W, body_path, parsed, read_body, related
from ..files.archive import Archive, is_zip
from ..files.file import File
from ..text import clean
from .cleaning import scrub
from .fields import fields_in, settle_fields
from .markup import R, find, number, remove, value
from .package import PART_BYTES, Package
from .page import chapters_section, measure_page, page_properties, shown_references
from .styles import Styles

_WANTED = "Choose your department’s template as a Word file (.docx or .dotx)."
_IN_EACH_STYLE = "The chapter is written in this style. This sentence only marks it, and is left out."
# In the order that Word wants. The rest of its settings name files, people, passwords and edits.
_SETTINGS = (
    *("mirrorMargins", "bordersDoNotSurroundHeader", "bordersDoNotSurroundFooter", "gutterAtTop"),
    *("defaultTabStop", "autoHyphenation", "evenAndOddHeaders", "characterSpacingControl"),
)
_EDITABLE_EQUATIONS = (
    '<w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" '
    'w:val="15"/></w:compat><m:mathPr><m:mathFont m:val="Cambria Math"/><m:defJc m:val="left"/></m:mathPr>'
)
_FALLBACK = "{*}Fallback"


def open_template(file: File) -> Template:
    subject = f"The template {quoted(clean(file.name).rpartition('/')[2], 80)}"
    try:
        return _read(_opened(file, subject), subject)
    except InputError as error:
        error.field = "template"
        raise


def _opened(file: File, subject: str) -> Archive:
    if len(file.data) > FILE_BYTES:
        raise TooMuchError("template", f"{subject} is over {FILE_BYTES // MEGABYTE} MB. Delete its pictures in a copy.")
    refuse_locked_or_older(file.data, subject)
    if not is_zip(file.data):
        is_named_so = file.name.lower().endswith((".docx", ".dotx"))
        fault = "empty" if not file.data else "damaged" if is_named_so else "not a Word file"
        raise InputError("template", f"{subject} is {fault}. {_WANTED}")
    archive = Archive(file.data, subject)
    if not body_path(archive):
        raise InputError("template", f"{subject} is not a Word file. {_WANTED}")
    has_project = any(path.lower().endswith("vbaproject.bin") for path in archive.paths)
    types = {each.get("ContentType", "").lower() for each in parsed(archive.read("[Content_Types].xml", PART_BYTES))}
    if has_project or any("vbaproject" in each or ("macroenabled" in each and ".main" in each) for each in types):
        raise InputError(
            "template", f"{subject} has macros. Save it in Word as a Word Document (.docx), which drops them."
        )
    return archive


def _read(archive: Archive, subject: str) -> Template:
    path = body_path(archive)
    try:
        body = read_body(archive, path)
    except TooMuchError as error:
        raise TooMuchError(
            "template",
            f"{subject} has more than {MOST_DRAFT_TABLES:,} tables, or too much text. "
            "Delete all but a page or two of a chapter in a copy, and choose that.",
        ) from error
    package = Package(archive, subject)
    targets = related(archive, path)
    paths = {kind.rpartition("/")[2]: target for kind, target in targets.values()}
    parts = {
        kind: package.read(paths[kind], kind) for kind in ("styles", "settings", "theme", "numbering") if kind in paths
    }
    settings = parts.get("settings")
    styles = Styles(parts.get("styles", etree.Element(f"{W}styles", nsmap={"w": W[1:-1]})))
    remove(*body.iter(f"{W}sectPrChange"))
    section = chapters_section(body, styles.heading_ids)
    taken = styles.take(section.paragraphs)
    look = styles.look_of(taken["body"], parts.get("theme"))

    document = _document_with(taken.values())
    properties = find(document, "body/sectPr")
    margins: dict[str, list[Element]] = {"header": [], "footer": []}
    for reference in shown_references(section, settings):
        kind, tag = ("header", "hdr") if reference.tag == f"{W}headerReference" else ("footer", "ftr")
        _, source = targets.get(reference.get(f"{R}id"), ("", ""))
        if source:
            root = package.read(source, tag)
            settle_fields(root, styles.has_name)
            attributes = {f"{W}type": reference.get(f"{W}type", "default"), f"{R}id": package.add(kind, root, source)}
            etree.SubElement(properties, reference.tag, attributes)
            margins[kind].append(root)
    running = [*margins["header"], *margins["footer"]]
    is_numbered = any(field.numbers_pages for root in running for field in fields_in(root))
    properties.extend(each for each in page_properties(section) if is_numbered or each.tag != f"{W}pgNumType")
    _settle_page(properties)
    page, page_margins = measure_page(properties, settings, subject)

    package.add("styles", styles.root)
    package.add("settings", _settings_from(settings))
    if "theme" in parts:
        package.add("theme", parts["theme"], paths["theme"])
    if "numbering" in parts:
        _keep_used_lists(parts["numbering"], [styles.root, *running], taken)
        package.add("numbering", parts["numbering"], paths["numbering"])
    return Template(
        package.finish(document),
        taken,
        page,
        page_margins,
        clean(look.font)[:60],
        look.size,
        look.spacing,
        look.justified,
        _different_words(margins["header"]),
        _different_words(margins["footer"]),
        int(number(value(properties, "pgNumType", "start"), 1)) if is_numbered else None,
    )


def _document_with(style_ids: Iterable[str]) -> Element:
    """A paragraph in each style that was taken, by which the next reading takes the same ones."""
    document = parsed(f"<w:document {nsdecls('w', 'r')}><w:body><w:sectPr/></w:body></w:document>".encode())
    for style_id in style_ids:
        paragraph = parsed(
            f"<w:p {nsdecls('w')}><w:pPr><w:pStyle/></w:pPr><w:r><w:t>{_IN_EACH_STYLE}</w:t></w:r></w:p>".encode()
        )
        find(paragraph, "pPr/pStyle").set(f"{W}val", style_id)
        find(document, "body/sectPr").addprevious(paragraph)
    return document


def _settle_page(properties: Element) -> None:
    scrub(properties)
    for element in properties.iterfind(f"{W}pgBorders/*"):
        # A border may name a picture of its own.
        for name in [name for name in element.attrib if name.startswith(R)]:
            del element.attrib[name]
    for numbering in properties.iter(f"{W}pgNumType"):
        # This would ask for the heading's automatic number, which is switched off.
        numbering.attrib.pop(f"{W}chapStyle", None)


def _settings_from(given: Element) -> Element:
    settings = parsed(f"<w:settings {nsdecls('w', 'm')}>{_EDITABLE_EQUATIONS}</w:settings>".encode())
    for name in _SETTINGS:
        if (setting := find(given, name)) is not None:
            attributes = {f"{W}val": value(given, name)} if value(given, name) else {}
            find(settings, "compat").addprevious(etree.Element(setting.tag, attributes))
    return settings


def _keep_used_lists(numbering: Element, users: Sequence[Element], taken: Mapping[str, str]) -> None:
    used = {each.get(f"{W}val") for root in users for each in root.iter(f"{W}numId")}
    remove(*(each for each in numbering.iter(f"{W}num") if each.get(f"{W}numId") not in used))
    defined = {value(each, "abstractNumId") for each in numbering.iter(f"{W}num")}
    remove(*(each for each in numbering.iter(f"{W}abstractNum") if each.get(f"{W}abstractNumId") not in defined))
    remove(*(each for each in numbering.iter(f"{W}pStyle") if each.get(f"{W}val") in taken.values()))
    remove(*numbering.iter(f"{W}numPicBullet", f"{W}lvlPicBulletId"))


def _different_words(roots: Sequence[Element]) -> tuple[str, ...]:
    """Without page numbers. A header that shows nothing else is left out."""
    found = []
    for root in roots:
        counted = {text for field in fields_in(root) if field.numbers_pages for text in field.shown}
        # A text box is stored twice, the second time for older programs.
        repeated = {each for fallback in root.iter(_FALLBACK) for each in fallback.iter(f"{W}t")}
        pieces = [
            (each.text or "") if each.tag == f"{W}t" else " "
            for each in root.iter(f"{W}t", f"{W}p", f"{W}tab", f"{W}ptab", f"{W}br")
            if each not in counted and each not in repeated
        ]
        words = clean("".join(pieces))
        if words or next(root.iter(f"{W}drawing", f"{W}pict"), None) is not None:
            found.append(words)
    return tuple(dict.fromkeys(found))
