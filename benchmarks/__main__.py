"""Prints every figure beside its target: `python -m benchmarks [NAME ...]`."""

from __future__ import annotations

import argparse
import time

from .chapter import chapter
from .coverage import coverage
from .data_files import data_files
from .describe import describe
from .drafts import drafts
from .drops import drops, large_zip
from .limits import limits
from .load import load
from .notebook import notebook
from .odd_input import odd_input
from .page_weight import page_weight
from .pictures.figures import pictures
from .project import project
from .project_growth import project_growth
from .reading import reading
from .recalculation import pdf, recalculation
from .recovery import recovery
from .uploads import growth, uploads

BENCHMARKS = {
    each.__name__: each
    for each in (
        recalculation,
        pdf,
        chapter,
        page_weight,
        uploads,
        growth,
        limits,
        load,
        coverage,
        reading,
        recovery,
        notebook,
        pictures,
        project,
        project_growth,
        data_files,
        odd_input,
        drops,
        large_zip,
        describe,
        drafts,
    )
}

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(BENCHMARKS)}; all by default")
names = parser.parse_args().names or list(BENCHMARKS)
if unknown := set(names) - BENCHMARKS.keys():
    parser.error(f"no benchmark is called {unknown.pop()}")
missed = 0
for name in names:
    print(f"\n{name}")
    start = time.perf_counter()
    for figure in BENCHMARKS[name]():
        print(f"  {figure}", flush=True)
        missed += not figure.is_met
    print(f"  Took {time.perf_counter() - start:.0f} s.")
print(f"\nTargets missed: {missed}")
