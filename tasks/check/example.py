"""An illustrative draft, with slips of the usual kinds."""

from __future__ import annotations

from inputs.files.file import File

_TEXT = """\
# Results

Table 1. Respondents

| Group | Frequency | Percentage |
|---|---|---|
| IT experts | 6 | 10.00% |
| Extension workers | 9 | 15.00% |
| Farmers | 45 | 78.00% |
| Total | 60 | 100.00% |

Table 2. Confusion Matrix of the Leaf Classifier

| Actual | Predicted Healthy | Predicted Blight | Predicted Rust |
|---|---|---|---|
| Healthy | 46 | 3 | 1 |
| Blight | 5 | 41 | 4 |
| Rust | 2 | 6 | 42 |

As Table 2 shows, the accuracy was 129 / 150 = 86.00%.

Table 3. Results by Class

| Class | Precision | Recall | F1 |
|---|---|---|---|
| Healthy | 0.920 | 0.920 | 0.893 |
| Blight | 0.820 | 0.820 | 0.820 |
| Rust | 0.894 | 0.840 | 0.866 |

Table 4. Ratings of Usability

| Statement | 5 | 4 | 3 | 2 | 1 | Weighted mean |
|---|---|---|---|---|---|---|
| It is easy to learn | 33 | 21 | 6 | 0 | 0 | 4.45 |
| It is quick to use | 27 | 24 | 6 | 3 | 0 | 4.25 |
| Its advice is clear | 30 | 18 | 12 | 0 | 0 | 4.30 |
| Overall mean | | | | | | 4.33 |

Usability received an overall mean of 4.43.
"""
EXAMPLE = File("file", "illustrative-draft.md", _TEXT.encode())
