import errno
import json
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from app import create_app
from benchmarks.servers import ROOT, dockerfile_command, free_port, serving
from inputs.files.source import read_paste
from inputs.files.store import ExpiredError, UploadStore
from metrics.errors import BusyError
from metrics.limits import KEPT_SECONDS
from tests.support import as_csv, form_data
from web import services
from web.export_pool import ExportPool, OverdueError

FORECAST = as_csv(actual=[1, 2], predicted=[1, 3])


def wait_until(condition):
    for _ in range(600):
        if found := condition():
            return found
        time.sleep(0.05)
    raise AssertionError("the condition never held")


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def opened_for_writing(fifo):
    try:
        return os.open(fifo, os.O_WRONLY | os.O_NONBLOCK)
    except OSError:
        return None


@pytest.fixture
def pool():
    pool = ExportPool(workers=1, capacity=1, seconds=60)
    yield pool
    pool.close()


def test_a_full_queue_answers_503_with_retry_after(app, client, pool, monkeypatch, tmp_path):
    monkeypatch.setattr(app.extensions["chapterfour"], "exports", pool)
    gate = tmp_path / "gate"
    os.mkfifo(gate)
    with ThreadPoolExecutor() as threads:
        threads.submit(pool.run, Path.read_text, gate)
        with gate.open("w"):
            response = client.get("/matrix/report.md?preset=screening")
    assert (response.status_code, response.headers["Retry-After"]) == (503, "3") and "Try again" in response.text
    assert client.get("/matrix/report.md?preset=screening&omit=figures").status_code == 200


def test_an_overdue_export_is_stopped_and_the_pool_carries_on(pool):
    first = pool.run(os.getpid)
    pool.seconds = 0.2
    with pytest.raises(OverdueError, match="was stopped"):
        pool.run(time.sleep, 600)
    pool.seconds = 60
    assert pool.run(os.getpid) != first and not psutil.pid_exists(first)


@pytest.mark.parametrize(("job", "logged"), [((int, "x"), "ValueError"), (None, "FileNotFoundError")])
def test_a_fault_of_ours_is_a_logged_500(app, client, pool, monkeypatch, caplog, tmp_path, job, logged):
    def run(*_):
        return pool.run(*job) if job else (tmp_path / "missing").read_bytes()

    monkeypatch.setattr(app.extensions["chapterfour"].exports, "run", run)
    response = client.get("/matrix/report.md?preset=screening")
    assert response.status_code == 500 and "not in your data" in response.text
    assert logged in caplog.text and logged not in response.text


@pytest.mark.slow
def test_a_killed_worker_is_replaced_and_its_job_done_again(pool):
    first = pool.run(os.getpid)
    threading.Timer(0.2, psutil.Process(first).kill).start()
    assert pool.run(time.sleep, 1) is None
    assert pool.run(os.getpid) != first
    with pytest.raises(BusyError, match="interrupted"):
        pool.run(os._exit, 1)


def test_a_worker_killed_while_idle_is_replaced(pool):
    first = psutil.Process(pool.run(os.getpid))
    first.kill()
    wait_until(lambda: has_ended(first))
    assert pool.run(os.getpid) != first.pid


def test_a_busy_worker_ends_with_a_killed_script_that_has_no_main_guard(tmp_path):
    gate = tmp_path / "gate"
    os.mkfifo(gate)
    script = tmp_path / "script.py"
    script.write_text(
        "import pathlib\nfrom web.export_pool import ExportPool\n"
        f"ExportPool(1, 1, 60).run(pathlib.Path.read_text, pathlib.Path({str(gate)!r}))"
    )
    with subprocess.Popen([sys.executable, script], env={**os.environ, "PYTHONPATH": str(ROOT)}) as process:
        try:
            # The gate opens for writing only once the worker is reading it.
            writer = wait_until(lambda: opened_for_writing(gate))
            (worker,) = psutil.Process(process.pid).children()
        finally:
            process.kill()
    wait_until(lambda: has_ended(worker))
    os.close(writer)


@pytest.mark.slow
def test_no_worker_outlives_a_killed_server():
    with serving() as server:
        assert server.ask("/matrix/report.md?preset=screening&omit=figures")[0] == 200
        (worker,) = psutil.Process(server.process.pid).children()
        server.process.kill()
        wait_until(lambda: has_ended(worker))


@pytest.mark.slow
def test_without_pango_the_rest_works_and_the_pdf_explains(tmp_path):
    (tmp_path / "weasyprint.py").write_text("raise OSError('cannot load library libpango')")
    with serving(PYTHONPATH=str(tmp_path)) as server:
        status, page = server.ask("/matrix/report.pdf?preset=screening")
        assert status == 424 and b"brew install pango" in page and b'action="/matrix/report.html"' in page
        assert server.ask("/matrix/report.html?preset=screening&omit=figures")[0] == 200


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS])
def test_a_full_or_read_only_folder_gives_a_message_and_pastes_still_work(app, client, monkeypatch, number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(Path, "replace", fail)
    response = client.post("/regression/upload", data=form_data({"file": FORECAST.encode()}))
    assert response.status_code == 503 and "full or read-only" in response.json["error"]["message"]
    assert not list(app.extensions["chapterfour"].store.folder.glob("*.part"))
    assert "<strong>0.500</strong>" in client.post("/regression", data={"text": FORECAST + "\n1,1\n2,3" * 4000}).text


@pytest.mark.slow
def test_an_upload_survives_a_restart_and_serves_every_gunicorn_worker(tmp_path):
    with serving(CHAPTERFOUR_UPLOADS=str(tmp_path)) as first:
        token = json.loads(first.upload("/regression/upload", FORECAST.encode())[1])["upload"]
    port = free_port()
    with serving(dockerfile_command(port), port, CHAPTERFOUR_UPLOADS=str(tmp_path)) as server:
        master = psutil.Process(server.process.pid)
        workers = wait_until(lambda: len(master.children()) == 2 and master.children())
        for resting in workers:
            resting.suspend()
            try:
                status, body = server.ask(f"/regression/report.json?upload={token}&title={'x+' * 90}&pad={'y' * 3500}")
            finally:
                resting.resume()
            assert (status, json.loads(body)["results"][0]["value"]) == (200, 0.5)


@pytest.mark.slow
def test_the_image_runs_as_an_ordinary_user_and_its_health_check_works():
    dockerfile = (ROOT / "Dockerfile").read_text()
    assert "\nUSER chapterfour\n" in dockerfile
    check = json.loads(dockerfile.partition("HEALTHCHECK")[2].splitlines()[0].partition("CMD")[2])[-1]
    with serving() as server:
        exec(check.replace("8000", str(server.port)), {})
    with pytest.raises(OSError):
        exec(check.replace("8000", str(server.port)), {})


def test_uploads_are_private_and_expire_when_idle_or_crowded_out(tmp_path):
    store = UploadStore(tmp_path / "uploads")
    idle, old, used = (store.save([read_paste(FORECAST)]) for _ in range(3))
    assert store.folder.stat().st_mode & 0o077 == 0
    for token, age in ((idle, KEPT_SECONDS + 1), (old, 50), (used, 100)):
        os.utime(store.folder / f"{token}.arrow", (time.time() - age,) * 2)
    with pytest.raises(ExpiredError):
        store.load(idle)
    assert store.load(used)[0].sheets[0].rows(2, 1) == [["2", "3"]]
    store.total_bytes = 2.5 * (store.folder / f"{used}.arrow").stat().st_size
    newest = store.save([read_paste(FORECAST)])
    assert {path.stem for path in store.folder.iterdir()} == {used, newest}


def test_requests_sweep_idle_uploads_but_not_every_time(tmp_path, monkeypatch):
    def idle_upload():
        path = tmp_path / f"{UploadStore(tmp_path).save([read_paste(FORECAST)])}.arrow"
        os.utime(path, (time.time() - KEPT_SECONDS - 1,) * 2)
        return path

    client = create_app({"UPLOAD_FOLDER": str(tmp_path)}).test_client()
    for interval, is_kept in ((0, False), (3600, False), (3600, True)):
        monkeypatch.setattr(services, "SWEEP_SECONDS", interval)
        path = idle_upload()
        client.get("/healthz")
        assert path.exists() == is_kept


@pytest.mark.parametrize("empty", [b"", b"\r\n"])
@pytest.mark.parametrize("padding", [1, 9 * 2**20])
def test_an_empty_field_does_not_swallow_the_next_file(client, empty, padding):
    part = b"--B\r\nContent-Disposition: form-data; name=%s\r\n\r\n%s"
    body = part % (b"text", empty) + part % (b"file; filename=a.csv", FORECAST.encode() + b"\r\n")
    body += part % (b"unused; filename=b.csv", b"x" * padding + b"\r\n--B--\r\n")
    response = client.post("/regression/report.json", data=body, content_type="multipart/form-data; boundary=B")
    assert response.json["results"][0]["value"] == 0.5


def test_a_cut_off_upload_is_refused_clearly(client):
    body = b'--B\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\nactual,pred'
    response = client.post("/matrix/report.json", data=body, content_type="multipart/form-data; boundary=B")
    assert response.status_code == 400 and "incomplete" in response.json["error"]["message"]
