import csv
from random import Random

from inputs.blocks import ragged


def test_ragged_rows_are_cut_as_the_csv_module_cuts_them(monkeypatch):
    monkeypatch.setattr(ragged, "_PIECE_BYTES", 20)
    for seed in range(100):
        random = Random(seed)
        cells = ["", " ", "a", " é b ", "1.5", *(['"x,y"'] if seed % 2 else [])]
        lines = [",".join(random.choices(cells, k=random.randint(0, 4))) for _ in range(12)] + ["a,b"]
        rows = [[cell.strip() for cell in row] for row in csv.reader(lines, skipinitialspace=True)]
        data = random.choice(["\n", "\r\n", "\r"]).join(lines).encode()
        read, overlong = ragged.read_ragged(data, ",", 2, 3, "file")
        assert [list(row.values()) for row in read.to_pylist()] == [[*row, "", "", ""][:3] for row in rows[2:]]
        assert overlong == next((number for number, row in enumerate(rows[2:], 3) if any(row[3:])), 0)
