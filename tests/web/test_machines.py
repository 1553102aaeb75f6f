"""Small memory, stray cells, Windows and proxies."""

import http.server
import io
import json
import mimetypes
import os
import subprocess
import sys
import threading

import numpy as np
import openpyxl
import pytest
import xlwt
from odf import opendocument, table, text
from scipy.spatial import distance
from sklearn.metrics import silhouette_score

from benchmarks.servers import ROOT
from tasks.registry import TASKS

ROWS = [("actual", "predicted"), ("a", "a"), ("b", "a"), ("b", "b")]


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def xlsx(sheets, row, column):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number in range(sheets):
        sheet = book.create_sheet(f"Run {number}")
        for cells in ROWS:
            sheet.append(cells)
        sheet.cell(row, column, "x")
    return saved(book)


def xls(sheets, row, column):
    book = xlwt.Workbook()
    for number in range(sheets):
        sheet = book.add_sheet(f"Run {number}")
        for (down, across), value in np.ndenumerate(ROWS):
            sheet.write(down, across, str(value))
        sheet.write(row - 1, column - 1, "x")
    return saved(book)


def ods(sheets, row, column):
    def line(values, gap=0):
        made = table.TableRow()
        if gap:
            made.addElement(table.TableCell(numbercolumnsrepeated=gap))
        for value in values:
            made.addElement(cell := table.TableCell(valuetype="string"))
            cell.addElement(text.P(text=value))
        return made

    book = opendocument.OpenDocumentSpreadsheet()
    for number in range(sheets):
        sheet = table.Table(name=f"Run {number}")
        for each in (*map(line, ROWS), table.TableRow(numberrowsrepeated=row - 5), line("x", column - 1)):
            sheet.addElement(each)
        book.spreadsheet.addElement(sheet)
    return saved(book)


@pytest.mark.parametrize("make", [xlsx, xls, ods])
@pytest.mark.parametrize(("sheets", "row"), [(1, 12500), (30, 1000)])
def test_a_stray_cell_is_named_however_many_sheets_share_the_cost(client, make, sheets, row):
    response = client.post("/matrix/report.json", data={"file": (io.BytesIO(make(sheets, row, 256)), "book")})
    assert response.status_code == 413
    assert f"sheet “Run 0” is filled as far as IV{row}." in response.json["error"]["message"]


@pytest.mark.parametrize("where", ["inputs.files.source.read_delimited", "tasks.clustering.reading.read_numbers"])
def test_running_out_of_memory_is_a_refusal(client, monkeypatch, where):
    def fail(*_):
        raise MemoryError

    monkeypatch.setattr(where, fail)
    data = {"text": "x,cluster\n1.5,a\n2.5,a\n7.5,b\n8.5,b"}
    for address in ("/clustering/report.json", "/clustering"):
        response = client.post(address, data=data, follow_redirects=True)
        assert response.status_code < 500 and "not enough memory" in response.text


@pytest.mark.parametrize("direct_work", [0, 5e9])
def test_clusterings_share_their_distances(client, monkeypatch, direct_work):
    random = np.random.default_rng(0)
    points = random.normal(size=(60, 3)).round(3)
    labels = np.column_stack([random.integers(0, k, 60) for k in (2, 5, 25)])
    lines = [",".join(map(str, [*point, *codes])) for point, codes in zip(points, labels, strict=True)]
    pairs = []
    cdist = distance.cdist
    monkeypatch.setattr(distance, "cdist", lambda a, b: pairs.append(len(a) * len(b)) or cdist(a, b))
    monkeypatch.setattr("metrics.clustering.distances._DIRECT_WORK", direct_work)
    monkeypatch.setattr("metrics.clustering.distances._BLOCK_CELLS", 60 * 7)
    data = {"text": "\n".join(["x,y,z,a,b,c", *lines]), "cluster": list("abc"), "feature": list("xyz")}
    results = client.post("/clustering/report.json", data=data).json["results"]
    found = [each["value"] for each in results if each["id"] == "silhouette"]
    assert found == pytest.approx([silhouette_score(points, codes) for codes in labels.T], abs=1e-9)
    assert sum(pairs) < 2 * 60**2


@pytest.mark.parametrize(("name", "expected"), [("live.js", "text/javascript"), ("style.css", "text/css")])
def test_static_types_do_not_come_from_the_registry(client, monkeypatch, name, expected):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_, **__: ("text/plain", None))
    with client.get(f"/static/{name}") as response:
        assert response.content_type == f"{expected}; charset=utf-8"


def test_help_and_messages_survive_a_windows_code_page():
    script = f"""
import contextlib
from chapterfour.command import main
for task in {list(TASKS)}:
    with contextlib.suppress(SystemExit):
        main(["report", task, "--help"])
main(["report", "matrix", "κ.csv"])
"""
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, env=environment, capture_output=True)
    assert done.stdout.decode().count("usage:") == len(TASKS)
    assert b"cannot be read" in done.stderr and b"Traceback" not in done.stderr


def test_the_health_check_goes_past_a_proxy():
    paths = []

    class Recorder(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            paths.append(self.path)
            self.send_response(200)
            self.end_headers()

    line = next(line for line in (ROOT / "Dockerfile").read_text().splitlines() if line.startswith("HEALTHCHECK"))
    with http.server.HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        address = f"127.0.0.1:{server.server_port}"
        script = json.loads(line.partition(" CMD ")[2])[-1].replace("127.0.0.1:8000", address)
        assert address in script
        environment = {key: value for key, value in os.environ.items() if not key.lower().endswith("_proxy")}
        subprocess.run(
            [sys.executable, "-c", script], env=environment | {"HTTP_PROXY": f"http://{address}"}, check=True
        )
    # A proxy is asked for the whole address.
    assert paths == ["/healthz"]
