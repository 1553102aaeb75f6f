"""Keeps a threaded server's memory near what one large upload needs."""

from __future__ import annotations

import contextlib
import ctypes
import os
import sys

# glibc's mallopt: one arena, and freed blocks of up to 32 MB kept for reuse, to 128 MB in all.
_HEAP_SETTINGS = {-8: 1, -3: 32 * 2**20, -1: 128 * 2**20}


def share_one_heap() -> None:
    """By default glibc and Arrow give each thread a heap of its own, and each heap keeps its own high-water mark."""
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    if sys.platform == "linux":
        with contextlib.suppress(OSError, AttributeError):
            for setting, value in _HEAP_SETTINGS.items():
                ctypes.CDLL(None).mallopt(setting, value)
