import ast
import graphlib
import re
import subprocess
import sys
from functools import cache
from importlib.util import resolve_name

import pytest

from benchmarks.servers import ROOT
from metrics.family import CATALOGUE
from reports.text.references import WORKS
from tasks.registry import TASKS

MAY_IMPORT = {
    "metrics": set(),
    "inputs": {"metrics"},
    "reports": {"metrics"},
    "tasks": {"inputs", "reports", "metrics"},
    "web": {"tasks", "inputs", "reports", "metrics"},
}
OURS = {*MAY_IMPORT, "app", "chapterfour", "benchmarks", "tests"}


@cache
def imports_in(path):
    nodes = ast.walk(ast.parse(path.read_text("utf-8")))
    return [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]


def absolute_imports(folder):
    nodes = (node for path in (ROOT / folder).rglob("*.py") for node in imports_in(path))
    names = set()
    for node in nodes:
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif not node.level:
            names.add(node.module)
    return {name.split(".")[0] for name in names}


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_imports_run_one_way(package):
    imported = absolute_imports(package)
    assert imported & OURS <= {package, *MAY_IMPORT[package]}
    assert ("flask" in imported) == (package == "web")


def test_metrics_do_no_input_or_output():
    assert not absolute_imports("metrics") & {"os", "io", "pathlib", "sys", "subprocess", "pyarrow"}


def test_the_calculator_starts_without_the_heavy_libraries():
    program = "import sys, app; app.create_app().test_client().get('/'); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, check=True
    ).stdout.split()
    assert "metrics.matrix.binary" in loaded and not {
        "pyarrow",
        "matplotlib",
        "weasyprint",
        "docx",
        "scipy.stats",
        "rapidocr",
        "onnxruntime",
        "cv2",
        "inputs.heat_maps.reader",
    } & set(loaded)


def test_creating_the_app_leaves_the_process_alone():
    program = """
import os, sys, threading, chapterfour
def state():
    return dict(os.environ), list(sys.path), threading.enumerate()
before = state()
chapterfour.create_app()
assert state() == before
"""
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)


def test_every_metrics_source_is_a_known_work():
    assert {metric.source for metric in CATALOGUE} - {""} <= set(WORKS)


def import_graph():
    """Each of our modules, with those that it imports anywhere: at the top, in a function or for type checking."""
    packages = (*MAY_IMPORT, "chapterfour", "benchmarks")
    paths = [ROOT / "app.py", *(path for package in packages for path in (ROOT / package).rglob("*.py"))]
    modules = {".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path for path in paths}
    graph = {}
    for module, path in modules.items():
        package = ".".join(path.relative_to(ROOT).parent.parts)
        imported = set()
        for node in imports_in(path):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            else:
                origin = resolve_name("." * node.level + (node.module or ""), package)
                names = (f"{origin}.{alias.name}" for alias in node.names)
                imported |= {name if name in modules else origin for name in names}
        graph[module] = imported & modules.keys()
    return graph


def test_no_two_modules_import_each_other():
    graph = import_graph()
    assert "reports.formats.printable" in graph["reports.formats.pdf"] and "app" in graph["chapterfour"]
    # A CycleError lists the modules of the cycle.
    graphlib.TopologicalSorter(graph).prepare()


def test_no_shared_code_or_template_branches_on_a_task():
    ids = "|".join(TASKS)
    branch = re.compile(rf"""(task|task\.id|task_id)\s*(==|!=|in)\s*\(?["']({ids})["']""")
    folders = ("web", "templates", "tasks", "reports", "chapterfour")
    files = [path for folder in folders for path in (ROOT / folder).rglob("*") if path.suffix in (".py", ".html")]
    assert branch.search('page.task.id == "matrix"')
    assert not [path for path in files if branch.search(path.read_text("utf-8"))]
