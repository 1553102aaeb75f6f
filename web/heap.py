"""One heap for all of a server's threads.

By default glibc and Arrow give each thread its own, and each keeps the memory of the largest upload that it read.
"""

from __future__ import annotations

import ctypes
import os
import platform

from metrics.limits import MEGABYTE

# Each variable, with its number in malloc.h and its value: freed blocks of up to 32 MB are reused, to 128 MB in all.
_MALLOC = {
    "MALLOC_ARENA_MAX": (-8, 1),
    "MALLOC_MMAP_THRESHOLD_": (-3, 32 * MEGABYTE),
    "MALLOC_TRIM_THRESHOLD_": (-1, 128 * MEGABYTE),
}


def share_one_heap() -> None:
    """Call it before any thread starts and before Arrow loads. A variable that the host has set is left alone."""
    if platform.libc_ver()[0] != "glibc":
        return
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    for variable, (parameter, value) in _MALLOC.items():
        if variable not in os.environ:
            # glibc read its variables when this process started, so they only reach the workers.
            os.environ[variable] = str(value)
            ctypes.CDLL(None).mallopt(parameter, value)
