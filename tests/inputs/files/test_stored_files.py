"""What any release stored must still open. The files in stored/ are never written again."""

import shutil
from pathlib import Path

import pytest

from inputs.files.file import File
from inputs.files.source import read_file, read_paste
from inputs.files.store import ExpiredError, UploadStore
from metrics.errors import InputError

STORED = Path(__file__).parents[2] / "stored"
TOKEN = "0" * 32
TREE = "actual;predicted\npiña;piña\npiña;limón\nlimón;limón\nlimón;limón\n"


def store_with(version, folder):
    shutil.copyfile(STORED / f"upload-v{version}.arrow", folder / f"{TOKEN}.arrow")
    return UploadStore(folder)


@pytest.mark.parametrize("version", [1, 2])
def test_an_upload_of_each_version_opens_whole(tmp_path, version):
    text, workbook = store_with(version, tmp_path).load(TOKEN)
    assert (text.name, text.text, text.guessed_encoding) == ("tree.csv", TREE, "cp1252")
    assert text.sheets[0].separator == ";"
    assert text.sheets[0].rows(0, 9) == [line.split(";") for line in TREE.splitlines()]
    assert [sheet.name for sheet in workbook.sheets] == ["About", "Results"]
    assert [row[1] for row in workbook.sheets[1].rows(0, 9)] == ["predicted", "piña", "piña", "piña", "limón"]


def test_version_2_is_read_again_from_its_original_bytes(tmp_path):
    text, workbook = store_with(2, tmp_path).load(TOKEN, "cp1251")
    assert text.data == TREE.encode("cp1252") and workbook.data[:2] == b"PK"
    assert text.text == TREE.encode("cp1252").decode("cp1251")


def test_version_1_cannot_change_its_encoding_even_when_saved_again(tmp_path):
    store = store_with(1, tmp_path)
    for token in (TOKEN, store.save(store.load(TOKEN))):
        with pytest.raises(InputError, match="Choose the file again") as refusal:
            store.load(token, "cp1251")
        assert refusal.value.field == "encoding"


def test_what_is_saved_comes_back_and_a_cut_file_is_gone(tmp_path):
    store = UploadStore(tmp_path)
    sources = [read_paste(TREE), read_file(File("qrels", "a.csv", TREE.encode("utf-16")))]
    token = store.save(sources)
    assert store.load(token) == sources
    path = tmp_path / f"{token}.arrow"
    path.write_bytes(path.read_bytes()[:-1])
    with pytest.raises(ExpiredError):
        store.load(token)


def test_counts_of_version_1_open(api):
    reply = api("matrix", file=(STORED / "counts-v1.csv").read_bytes())
    assert (reply["labels"], reply["matrix"]) == (["Piña", "Limón"], [[40, 20], [10, 930]])
