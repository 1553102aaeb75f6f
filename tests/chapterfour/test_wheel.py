import json
import os
import subprocess
import sys
import sysconfig
import tarfile
import zipfile

import docx
import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder

from benchmarks.servers import ROOT, free_port, serving
from chapterfour.command import main
from chapterfour.wheel_hook import FOLDERS, with_moved_imports
from tasks.registry import TASKS

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from the sdist, which must therefore hold all that the build needs."""
    dist = tmp_path_factory.mktemp("dist")
    with tarfile.open(next(SdistBuilder(str(ROOT)).build(directory=str(dist)))) as sdist:
        sdist.extractall(dist / "source", filter="data")
    (source,) = (dist / "source").iterdir()
    return zipfile.ZipFile(next(WheelBuilder(str(source)).build(directory=str(dist), versions=["standard"])))


def test_the_wheel_holds_one_name_and_nothing_stray(wheel):
    names = wheel.namelist()
    assert {name.split("/")[0].split("-")[0] for name in names} == {"chapterfour"}
    assert not [name for name in names if "__pycache__" in name or "/tests/" in name]
    assert {"chapterfour/static/vendor/htmx-LICENSE.txt", "chapterfour/reports/formats/printable.css"} <= set(names)


def test_the_wheel_holds_every_file_of_its_parts(wheel):
    files = (path for folder in FOLDERS for path in (ROOT / folder).rglob("[!.]*.*") if path.suffix != ".pyc")
    assert {f"chapterfour/{path.relative_to(ROOT).as_posix()}" for path in files} <= set(wheel.namelist())


def test_an_editable_install_only_points_at_the_checkout(tmp_path):
    editable = zipfile.ZipFile(next(WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["editable"])))
    (pointer,) = (name for name in editable.namelist() if ".dist-info/" not in name)
    assert editable.read(pointer).decode().strip() == str(ROOT)


def test_only_our_own_absolute_imports_are_moved():
    kept = '"""\nfrom metrics import x\n"""\nfrom .metrics import y\nfrom webbrowser import z\n'
    assert with_moved_imports(f"{kept}from web.a import b") == f"{kept}from chapterfour.web.a import b"
    with pytest.raises(ValueError, match="import metrics"):
        with_moved_imports("import metrics.binary")


# -S leaves out the checkout's editable install.
PYTHON = [sys.executable, "-S"]


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    """A PYTHONPATH that holds the wheel and its dependencies."""
    site = tmp_path_factory.mktemp("site")
    wheel.extractall(site)
    return os.pathsep.join([str(site), sysconfig.get_path("purelib")])


@pytest.fixture
def thesis(tmp_path):
    for name in ("app", "inputs", "metrics", "reports", "tasks", "web"):
        (tmp_path / f"{name}.py").write_text("OWNER = 'student'")
    return tmp_path


@pytest.mark.parametrize(
    "server",
    [
        "chapterfour serve --port {port}",
        "gunicorn --bind 127.0.0.1:{port} chapterfour:create_app()",
        "waitress --listen 127.0.0.1:{port} --call chapterfour:create_app",
    ],
)
def test_the_wheel_serves_beside_a_students_own_app_and_metrics(installed, thesis, server):
    port = free_port()
    with serving([*PYTHON, "-m", *server.format(port=port).split()], port, thesis, PYTHONPATH=installed) as running:
        for address in (
            "/",
            "/guide",
            "/chapter",
            "/static/chapter/store.js",
            "/static/style.css",
            "/matrix/report.docx?preset=spam&omit=figures",
        ):
            assert running.ask(address)[0] == 200, address


def test_the_wheel_works_in_a_script_that_has_imported_its_own_app_and_metrics(installed, thesis):
    (thesis / "script.py").write_text(
        """
import sys, app, metrics as mine
from chapterfour import create_app, metrics
print(metrics.evaluate_matrix([[4, 2], [1, 9]])["precision"].display, "flask" in sys.modules)
client = create_app().test_client()
print(client.get("/regression/report.md?preset=yield&omit=figures").status_code, sys.modules["metrics"].OWNER)
"""
    )
    environment = {**os.environ, "PYTHONPATH": installed, "CHAPTERFOUR_UPLOADS": str(thesis)}
    result = subprocess.run([*PYTHON, "script.py"], cwd=thesis, env=environment, capture_output=True, text=True)
    assert result.stdout == ".800 False\n200 student\n", result.stderr


def test_the_wheel_makes_the_same_whole_chapter_as_the_checkout(installed, thesis):
    """A results table finds its metrics by importing modules by name, and so does an export its writer."""
    sections = [{"task": task.id, "parameters": {"preset": task.presets[0].key}} for task in TASKS.values()]
    (thesis / "chapter.json").write_text(json.dumps({"version": 1, "sections": sections}))
    (thesis / "script.py").write_text(
        f"""
from chapterfour import create_app
from chapterfour.command import main
client = create_app().test_client()
pages = {list(TASKS)}
assert [client.get("/" + page).status_code for page in pages] == [200] * len(pages)
main("report chapter chapter.json -o wheel.json".split())
main("report chapter --example -o project.docx".split())
"""
    )
    environment = {**os.environ, "PYTHONPATH": installed, "CHAPTERFOUR_UPLOADS": str(thesis)}
    result = subprocess.run([*PYTHON, "script.py"], cwd=thesis, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    main(["report", "chapter", str(thesis / "chapter.json"), "-o", str(thesis / "checkout.json")])
    assert (thesis / "wheel.json").read_bytes() == (thesis / "checkout.json").read_bytes()
    word = docx.Document(thesis / "project.docx")
    assert len(word.tables) > 3 and len(word.inline_shapes) > 1
