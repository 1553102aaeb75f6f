"""Security and caching headers."""

from __future__ import annotations

import base64
import hashlib
import re
from functools import cache
from pathlib import Path

from flask import Response, request

STATIC = Path(__file__).resolve().parent.parent / "static"
YEAR = 365 * 24 * 3600

# Python takes these from the registry on Windows, where a script can be text/plain, which `nosniff` then blocks.
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}

_DOCUMENTS = (
    "check.report",
    "downloads.report",
    "downloads.questions",
    "chapter_downloads.report",
    "chapter_downloads.questions",
)
_LOCKED = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'"
_PAGE_POLICY = (
    f"{_LOCKED}; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' blob:; connect-src 'self'; "
    "form-action 'self'"
)


@cache
def static_version() -> str:
    """Changes with any static file. It is part of their folder's address, so they can be cached for good."""
    digest = hashlib.blake2b(digest_size=5)
    for path in sorted(STATIC.rglob("*")):
        digest.update(path.read_bytes() if path.is_file() else b"")
    return digest.hexdigest()


def add_headers(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _policy(response)
    response.headers["X-Content-Type-Options"] = "nosniff"
    # An address can hold an upload's token, and can be longer than a server takes in a header.
    response.headers["Referrer-Policy"] = "no-referrer"
    if request.endpoint != "static":
        response.headers["Cache-Control"] = "private, no-cache"
    elif response.status_code < 300:
        response.mimetype = _STATIC_TYPES.get(Path(request.path).suffix, response.mimetype or "text/plain")
    return response


def _policy(response: Response) -> str:
    if request.endpoint == "downloads.figure" and response.mimetype == "image/svg+xml":
        return f"{_LOCKED}; style-src 'unsafe-inline'; img-src data:"
    if request.endpoint in _DOCUMENTS and response.mimetype == "text/html" and response.status_code == 200:
        stylesheet = re.search(rb"<style>(.*?)</style>", response.get_data(), re.DOTALL)
        digest = base64.b64encode(hashlib.sha256(stylesheet[1] if stylesheet else b"").digest()).decode()
        return f"{_LOCKED}; style-src 'sha256-{digest}'; img-src data:"
    return _PAGE_POLICY
