"""An empty cell of a saved matrix is read as 0, and the student is told so."""

import io

import numpy as np
import pandas as pd
import pytest

NAMES = ["cat", "dog", "fox"]
GAPS = {
    "a cell": np.s_[0, 1],
    "the last cell": np.s_[2, 2],
    "the first row": np.s_[0, :],
    "a middle row": np.s_[1, :],
    "the last row": np.s_[2, :],
    "a middle column": np.s_[:, 1],
    "the last column": np.s_[:, 2],
}


@pytest.mark.parametrize("separator", [",", "\t"])
@pytest.mark.parametrize("blank", ["", "NaN"])
@pytest.mark.parametrize("gap", GAPS)
def test_empty_cells_are_zeros_with_one_notice(client, gap, blank, separator):
    counts = np.array([[15, 2, 1], [3, 17, 4], [5, 6, 19]], float)
    counts[GAPS[gap]] = np.nan
    saved = pd.DataFrame(counts, NAMES, NAMES).to_csv(na_rep=blank, sep=separator)
    report = client.post("/matrix/report.json", data={"file": (io.BytesIO(saved.encode()), "matrix.csv")}).json
    assert (report["labels"], report["matrix"]) == (NAMES, np.nan_to_num(counts).tolist())
    codes = [notice["code"] for notice in report["notices"]]
    assert codes.count("blank_cells") == 1
    assert "text_ignored" not in codes
