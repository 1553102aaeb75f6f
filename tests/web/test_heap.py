import os
import subprocess
import sys

import pytest

from benchmarks.servers import ROOT

# malloc_stats prints a paragraph for each of glibc's heaps.
PROGRAM = """
import ctypes, threading
from web.heap import share_one_heap
share_one_heap()
thread = threading.Thread(target=lambda: bytearray(50_000))
thread.start()
thread.join()
ctypes.CDLL(None).malloc_stats()
"""


@pytest.mark.parametrize(("variables", "heaps"), [({}, 1), ({"MALLOC_ARENA_MAX": "4"}, 2)])
def test_threads_share_one_heap_unless_the_host_says_otherwise(variables, heaps):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("MALLOC_")} | variables
    ran = subprocess.run([sys.executable, "-c", PROGRAM], cwd=ROOT, env=environment, capture_output=True, check=True)
    assert ran.stderr.count(b"Arena ") == heaps
