"""Reads multipart forms into memory. Large ones skip Werkzeug's parser, which is more lenient but slow."""

from __future__ import annotations

import io
from typing import IO

import multipart
from flask import Request
from werkzeug.datastructures import FileStorage, MultiDict
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge
from werkzeug.formparser import FormDataParser

_CHUNK_BYTES = 256 * 1024
_LARGE_BYTES = 8 * 2**20


class _Parser(FormDataParser):
    def parse(
        self, stream: IO[bytes], mimetype: str, content_length: int | None, options: dict[str, str] | None = None
    ) -> tuple[IO[bytes], MultiDict[str, str], MultiDict[str, FileStorage]]:
        if mimetype != "multipart/form-data":
            return super().parse(stream, mimetype, content_length, options)
        self.silent = False
        try:
            if (content_length or 0) < _LARGE_BYTES:
                return super().parse(stream, mimetype, content_length, options)
            return stream, *self._parts(stream, (options or {}).get("boundary", ""))
        except multipart.ParserLimitReached as error:
            raise RequestEntityTooLarge from error
        except (multipart.MultipartError, ValueError) as error:
            raise BadRequest("The upload arrived incomplete or malformed. Send it again.") from error

    def _parts(self, stream: IO[bytes], boundary: str) -> tuple[MultiDict[str, str], MultiDict[str, FileStorage]]:
        fields: MultiDict[str, str] = MultiDict()
        files: MultiDict[str, FileStorage] = MultiDict()
        parser = multipart.PushMultipartParser(boundary, max_segment_count=self.max_form_parts or 1000)
        opening = f"--{boundary}".encode()
        while not parser.closed:
            for event in parser.parse(stream.read(_CHUNK_BYTES)):
                if isinstance(event, multipart.MultipartSegment):
                    part, content = event, io.BytesIO()
                elif event:
                    content.write(event)
                elif content.getbuffer()[: len(opening)] == opening:
                    # An empty part without its blank line has swallowed the next one.
                    raise multipart.ParserError
                elif part.filename is not None:
                    files.add(part.name, FileStorage(content, part.filename, part.name))
                elif content.tell() > (self.max_form_memory_size or 0):
                    raise RequestEntityTooLarge
                else:
                    fields.add(part.name, content.getvalue().decode(errors="replace"))
        return fields, files


class FormRequest(Request):
    form_data_parser_class = _Parser


def content_of(file: FileStorage) -> bytes:
    return file.stream.getvalue() if isinstance(file.stream, io.BytesIO) else file.read()
