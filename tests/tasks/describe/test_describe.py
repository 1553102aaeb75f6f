"""A table of measurements, against pandas and SciPy, and as students save it."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from inputs.files.file import File
from inputs.files.source import read_file, read_paste
from metrics.describe.declarations import Sample
from reports.sections.describe.figures import histogram
from tasks.core.parameters import Parameters
from tasks.registry import TASKS
from tests.support import as_csv, everything, narrative, report_of

TASK = TASKS["describe"]
TRIALS = as_csv(
    Trial=range(1, 7),
    Device=["Phone", "Laptop"] * 3,
    **{"Response time (s)": [1.5, 0.5, 2.5, 1.0, 3.5, 1.5]},
    Remarks=["Passed"] * 5 + ["Failed"],
)
PLANTED = re.compile(r"(?i)quillon|ysolde|example\.org|xylophone|0917|2026")
PRIVATE = {
    "Name": ["Quillon Zabrisky", "Ysolde Vontrapp"] * 3,
    "Tester": ["Quillon", "Ysolde"] * 3,
    "patient_name": ["quillon", "ysolde"] * 3,
    "Checked by": ["Quillon (Nurse)", "Ysolde (Doctor)"] * 3,
    "Account": ["q@example.org", "y@example.org"] * 3,
    "Home address": ["1 Xylophone St", "2 Xylophone St"] * 3,
    "Tel": ["09171234567", "09177654321"] * 3,
    "Student ID": [202600 + 7 * row for row in range(6)],
    "Day": ["3/9/2026", "4/9/2026"] * 3,
    "Seen": [f"Xylophone {letter}" for letter in "abcdef"],
}


def generated(seed):
    chance = np.random.default_rng(seed)
    n = int(chance.integers(12, 60))
    x = (chance.lognormal(0, 1, n) * 10.0 ** int(chance.integers(-4, 5))).round(8)
    frame = pd.DataFrame({"x": x, "y (kg)": (chance.normal(0, 3, n) + 2 * x / x.std()).round()})
    frame["kind"], frame["site"] = chance.choice(["red", "blue", "None"], n), chance.choice(["north", "south"], n)
    for name in ("x", "y (kg)", "kind"):
        frame.loc[chance.random(n) < 0.1, name] = np.nan
    return frame


@pytest.mark.parametrize("seed", range(12))
def test_every_value_agrees_with_pandas_and_scipy(api, seed):
    frame = generated(seed)
    reply = api("describe", text=frame.to_csv(index=False), group="site", correlate=1)
    assert reply["n"] == len(frame)
    for prefix, rows in [("", frame), *((f"{site}, ", rows) for site, rows in frame.groupby("site"))]:
        for name in ("x", "y (kg)"):
            theirs = rows[name].describe(percentiles=[0.5, 0.95]).iloc[1:].tolist()
            ours = [
                reply.value(each, prefix + name)
                for each in ("mean", "sd", "minimum", "median", "percentile_95", "maximum")
            ]
            assert ours == pytest.approx(theirs, rel=1e-9, abs=1e-14)
        for label, share in rows.kind.value_counts(normalize=True).items():
            assert reply.value("share", f"{prefix}kind, {label}") == pytest.approx(share)
    both = frame[["x", "y (kg)"]].dropna()
    for name, oracle in (("pearson_r", stats.pearsonr), ("spearman_rho", stats.spearmanr)):
        result = reply.result(name, "x vs y (kg)")
        assert (result["value"], result["p"]) == pytest.approx(tuple(oracle(both.x, both["y (kg)"])), rel=1e-7)


@pytest.mark.parametrize("seed", range(12))
def test_the_figure_counts_each_value_in_the_range_that_it_names(seed):
    values = generated(seed).x.dropna().to_numpy()
    counts, _ = histogram(Sample(values))
    assert sum(counts.values()) == len(values)
    for name, count in counts.items():
        low, high = (float(limit.replace(",", "")) for limit in name.split(" to "))
        assert count == ((low <= values) & (values < high)).sum()


@pytest.mark.parametrize(
    "parameters",
    [
        *({"text": generated(seed).to_csv(index=False), "group": "kind"} for seed in range(3)),
        {"text": TRIALS},
        {"text": TRIALS, "column": "Remarks"},
        {"text": "Wait, in all;Code\n1,5 ms;1\n;2\n2,25 ms;1\n3 ms;1", "category": "Code"},
        {"text": as_csv(a=[f"{row}.5" for row in range(4000)])},
    ],
)
def test_what_is_kept_gives_the_same_results(api, parameters):
    kept = TASK.keep(report_of("describe", **parameters).reading, [], Parameters())
    files = {"file": [(each.name, each.data) for each in kept.files]} if kept.files else {}
    again, first = api("describe", **kept.parameters, **files), api("describe", **parameters)
    assert [again[key] for key in ("n", "columns", "results")] == [first[key] for key in ("n", "columns", "results")]


def test_nothing_personal_is_shown_written_or_kept(client, api):
    text = "Prepared by Quillon\n" + as_csv(**PRIVATE, Seconds=[1.5, 2, 3, 4, 2, 1]) + "\n\nNoted by Ysolde"
    report = report_of("describe", text=text)
    assert [each.name for each in report.reading.data.variables] == ["Seconds"]
    kept = TASK.keep(report.reading, [], Parameters())
    page = client.post("/describe", data={"text": text}, headers={"HX-Request": "true"})
    said = [json.dumps(api("describe", text=text)), everything("describe", text=text), repr(kept), page.text]
    assert not PLANTED.search(" ".join(said))


@pytest.mark.parametrize("field", ["column", "group"])
@pytest.mark.parametrize("name", PRIVATE)
def test_a_personal_column_is_refused_when_chosen(api, field, name):
    message = api.refusal("describe", text=as_csv(**PRIVATE, Seconds=[1.5, 2, 3, 4, 2, 1]), **{field: name})
    assert "never tabulated" in message
    assert not PLANTED.search(message)


def test_a_column_that_mixes_numbers_and_words_is_named_and_the_rest_goes_on(api):
    reply = api("describe", text=as_csv(Wait=[1.5, "timeout", 2.5, 3.5], Size=[2, 4, 6, 9]))
    (notice,) = (each["message"] for each in reply["notices"] if each["code"] == "mixed_column")
    assert "“Wait”" in notice
    assert "Row 3" in notice
    assert reply.value("mean", "Size") == 5.25


@pytest.mark.parametrize(
    "text",
    [
        TRIALS.replace(",", ";").replace(".", ","),
        TRIALS.replace(",", "\t"),
        TRIALS.replace(" (s),Remarks", ",Remarks\n,,s,"),
        re.sub(r"(?m)^(\d),", r"\1.0,", TRIALS),
        f"Table 4. Trials\n\n{TRIALS}\n,,,\nAverage,,1.75,",
        TRIALS.replace("Phone,2.5,Passed", " phone ,2.5,PASSED"),
    ],
)
def test_a_table_as_people_save_it_gives_the_same(api, text):
    assert api("describe", text=text)["results"] == api("describe", text=TRIALS)["results"]


def test_a_unit_stays_with_its_numbers():
    assert "The mean response time was 1.750 s" in narrative("describe", text=TRIALS)
    assert "The mean latency was 250.000 ms" in narrative("describe", text="Run,Latency\n1,200 ms\n2,300ms")


def test_small_values_get_the_digits_that_show_them(api):
    assert api("describe", text="Run,Seconds\n1,0.0002\n2,0.0004").result("mean", "Seconds")["display"] == "0.00030"


def test_what_cannot_be_worked_out_says_why(api):
    reply = api("describe", text=as_csv(a=[0.1] * 3, b=[1.5, 2, 4], c=[1.5, "", ""]), correlate=1)
    assert "does not vary" in reply.result("pearson_r", "a vs b")["undefined"]
    assert "two values" in reply.result("sd", "c")["undefined"]
    assert "Empty cells were left out: 2 in c." in everything("describe", text=as_csv(b=[1.5, 2, 4], c=[1.5, "", ""]))


@pytest.mark.parametrize(
    ("text", "is_doubted"),
    [
        (TRIALS, [False]),
        (as_csv(image=[f"{n}.jpg" for n in range(6)], latency_ms=[31, 45, 28, 33, 40, 39]), [False]),
        (as_csv(hours=[1.5, 2, 3, 4, 2, 1], result=["Pass", "Fail"] * 3), [True]),
        (as_csv(actual=[1.5, 2, 3, 4, 2, 1], predicted=[1.4, 2, 3, 4, 2, 2]), []),
        (as_csv(epoch=range(1, 7), loss=[0.9, 0.8, 0.7, 0.6, 0.5, 0.4]), []),
        (as_csv(Model=list("ABCDEF"), Accuracy=[0.9] * 6, **{"Inference time": [1.5, 2, 3, 4, 2, 1]}), []),
    ],
)
def test_only_trials_are_found_without_doubt(text, is_doubted):
    assert [bool(each.doubt) for each in TASK.find(read_paste(text))] == is_doubted


def test_a_large_table_is_offered_without_being_read():
    (evidence,) = TASK.find(read_file(File("file", "data.csv", b"length,mass\n" + b"1.5,2.25\n2.5,3.5\n" * 60_000)))
    assert evidence.doubt
    assert evidence.reading is None
