import io
import zipfile

import pytest

from inputs.files.archive import Archive


def test_entries_of_one_name_are_all_read():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive, pytest.warns(UserWarning, match="Duplicate"):
        for name, text in (("a/r.csv", "1"), ("a/r.csv", "2"), ("a\\r.csv", "3"), ("a/r (2).csv", "4")):
            archive.writestr(name, text)
    read = Archive(data.getvalue(), "The zip")
    expected = {"a/r.csv": b"1", "a/r (3).csv": b"2", "a/r (4).csv": b"3", "a/r (2).csv": b"4"}
    assert {path: read.read(path, 9) for path in read.paths} == expected
