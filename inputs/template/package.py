"""A new Word file, into which a template's parts are copied one by one. Nothing comes along unasked."""

from __future__ import annotations

import io
import posixpath
import zipfile
from itertools import count

from lxml import etree

from metrics.errors import InputError, TooMuchError
from metrics.limits import MEGABYTE

from ..check.word import Element, W, parsed, related
from ..files.archive import Archive
from .cleaning import bare_picture, scrub
from .markup import R, remove

# A thesis has under 1 MB of styles, and a header far less.
PART_BYTES = 5 * MEGABYTE
PICTURES_BYTES = 20 * MEGABYTE
MOST_PICTURES = 50
BODY = "word/document.xml"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_OFFICE = "application/vnd.openxmlformats-officedocument"
_DRAWINGS = (f"{W}drawing", f"{W}pict")
_PICTURE_TYPES = {"emf": "image/x-emf", "wmf": "image/x-wmf"}


class Package:
    def __init__(self, archive: Archive, subject: str) -> None:
        self._archive = archive
        self._subject = subject
        self._parts: dict[str, tuple[str, bytes]] = {}
        self._relationships: dict[str, list[tuple[str, str]]] = {"": [("officeDocument", BODY)]}
        self._pictures: dict[str, str] = {}
        self._picture_bytes = 0
        # Far above those that the chapter's figures get, since Word wants each once in the whole file.
        self._drawing_ids = count(100_000)

    def read(self, path: str, tag: str) -> Element:
        """One of the template's parts, scrubbed."""
        root = parsed(self._archive.read(path, PART_BYTES))
        if root.getroottree().docinfo.doctype or etree.QName(root).localname != tag:
            raise InputError("template", f"{self._subject} is damaged. Open it in Word, and save it again.")
        scrub(root)
        return root

    def add(self, kind: str, root: Element, source: str = "") -> str:
        """Gives the id by which the body knows it. `source` is the part that it was read from."""
        siblings = sum(each == kind for each, _ in self._relationships.get(BODY, []))
        path = f"word/{kind}{siblings + 1}.xml" if kind in ("header", "footer") else f"word/{kind}.xml"
        self._copy_pictures(root, source, path)
        for drawing in root.iter("{*}docPr"):
            drawing.set("id", str(next(self._drawing_ids)))
        media_type = f"{_OFFICE}.theme+xml" if kind == "theme" else f"{_OFFICE}.wordprocessingml.{kind}+xml"
        self._parts[path] = media_type, _written(root)
        return self._relate(BODY, kind, path)

    def finish(self, document: Element) -> bytes:
        """The same template always gives the same bytes."""
        self._parts[BODY] = f"{_OFFICE}.wordprocessingml.document.main+xml", _written(document)
        types = etree.Element(f"{{{_PACKAGE}/content-types}}Types", nsmap={None: f"{_PACKAGE}/content-types"})
        _child(
            types, "Default", Extension="rels", ContentType="application/vnd.openxmlformats-package.relationships+xml"
        )
        for path, (media_type, _) in self._parts.items():
            _child(types, "Override", PartName=f"/{path}", ContentType=media_type)
        members = {"[Content_Types].xml": _written(types)} | {path: data for path, (_, data) in self._parts.items()}
        for part, targets in self._relationships.items():
            folder, name = posixpath.split(part)
            listing = etree.Element(
                f"{{{_PACKAGE}/relationships}}Relationships", nsmap={None: f"{_PACKAGE}/relationships"}
            )
            for place, (kind, path) in enumerate(targets, 1):
                target = path.removeprefix(f"{folder}/")
                _child(listing, "Relationship", Id=f"rId{place}", Type=f"{R[1:-1]}/{kind}", Target=target)
            members[posixpath.join(folder, "_rels", f"{name}.rels")] = _written(listing)
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w") as archive:
            for path, data in members.items():
                archive.writestr(zipfile.ZipInfo(path), data, zipfile.ZIP_DEFLATED)
        return output.getvalue()

    def _relate(self, part: str, kind: str, path: str) -> str:
        targets = self._relationships.setdefault(part, [])
        if (kind, path) not in targets:
            targets.append((kind, path))
        return f"rId{targets.index((kind, path)) + 1}"

    def _copy_pictures(self, root: Element, source: str, part: str) -> None:
        """What needs any other part, or anything outside the file, is left out."""
        targets = related(self._archive, source) if source else {}
        for element in list(root.iter(etree.Element)):
            pointers = [name for name in element.attrib if name.startswith(R) or name.endswith("}relid")]
            for name in pointers:
                kind, path = targets.get(element.attrib.pop(name), ("", ""))
                if kind.endswith("/image") and (copied := self._picture(path)):
                    element.set(name, self._relate(part, "image", copied))
            if pointers and not any(name in element.attrib for name in pointers):
                remove(next(element.iterancestors(*_DRAWINGS), element))

    def _picture(self, path: str) -> str:
        if path not in self._pictures and path in self._archive.paths:
            data = self._archive.read(path, PICTURES_BYTES)
            self._picture_bytes += len(data)
            if self._picture_bytes > PICTURES_BYTES or len(self._pictures) == MOST_PICTURES:
                raise TooMuchError(
                    "template",
                    f"{self._subject} has over {MOST_PICTURES} pictures or {PICTURES_BYTES // MEGABYTE} MB of them in "
                    "its headers and footers. Use Compress Pictures in Word, and save it again.",
                )
            self._pictures[path] = ""
            if bare := bare_picture(data):
                extension, content = bare
                self._pictures[path] = copy = f"word/media/image{len(self._parts) + 1}.{extension}"
                self._parts[copy] = _PICTURE_TYPES.get(extension, f"image/{extension}"), content
        return self._pictures.get(path, "")


def _child(parent: Element, name: str, **attributes: str) -> None:
    etree.SubElement(parent, etree.QName(etree.QName(parent).namespace, name), attributes)


def _written(root: Element) -> bytes:
    return bytes(etree.tostring(root, encoding="UTF-8", xml_declaration=True, standalone=True))
