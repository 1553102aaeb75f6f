"""Training logs are read back as they were written, and what is said of their curves is true."""

import json
import math
import random

import pytest

from inputs.files.source import read_paste
from reports.drawing.figures import draw
from tasks.registry import TASKS
from tests.reports.style import check_style
from tests.support import as_csv, chapter, narrative

from .logs import KERAS_3, PRINTERS, as_notebook, random_history

HISTORY = {"loss": [0.9, 0.6, 0.4, 0.3], "val_loss": [0.8, 0.5, 0.55, 0.7]}
FALLING = [1.0, 0.8, 0.6, 0.5, 0.4, 0.3, 0.25, 0.2]


def recognised(text):
    return list(TASKS["training"].find(read_paste(text)))


@pytest.mark.slow
@pytest.mark.parametrize("printer", PRINTERS)
def test_a_history_is_read_back(api, printer):
    for seed in range(6):
        history = random_history(random.Random(seed))
        text = PRINTERS[printer](history)
        reply = api("training", text=text)
        best = history["val_loss"].index(min(history["val_loss"]))
        if "rainer" in printer:
            del history["accuracy"]
        expected = {
            (name, of): values[index]
            for name, values in history.items()
            for of, index in (("best", best), ("final", -1))
        }
        assert {
            (each["id"], each["of"]): each["value"] for each in reply["results"] if each["of"] in ("best", "final")
        } == expected, text
        assert (reply["n"], reply["best_epoch"]) == (len(history["loss"]), best + 1)
        assert not reply.codes & {"cut_off", "second_phase", "gaps"}
        assert len(recognised(text)) == 1


@pytest.mark.parametrize("first", [0, 1])
def test_a_detector_is_judged_by_its_map(api, first):
    names = ("metrics/mAP_0.5", "metrics/mAP_0.5:0.95") if first == 0 else ("metrics/mAP50(B)", "metrics/mAP50-95(B)")
    rows = [("epoch", "train/box_loss", *names, "val/box_loss", "x/lr0")]
    rows += [(first + epoch, 1.5, 0.6 + epoch / 10, score, 1.4, 0.01) for epoch, score in enumerate((0.3, 0.5, 0.4))]
    reply = api("training", text="\n".join(",".join(f"{cell:>20}" for cell in row) for row in rows))
    assert (reply["best_epoch"], reply.value("map50", "best"), reply.value("map50_95", "final")) == (2, 0.7, 0.4)
    assert ("epochs_from_zero" in reply.codes) == (first == 0)


def test_a_restart_is_a_phase_or_another_run(api, client):
    text = KERAS_3(HISTORY) + "\n" + KERAS_3({"loss": [0.3, 0.2], "val_loss": [0.4, 0.45]})
    reply = api("training", text=text)
    assert (reply["n"], reply["best_epoch"], reply["runs"][0]["phases"]) == (6, 5, [1, 5])
    assert "Read it as another run" in client.post("/training", data={"text": text}).text
    apart = api("training", text=text, restart="run", model=["A", "B"])
    assert (apart.value("val_loss", "A, best"), apart.value("val_loss", "B, best")) == (0.5, 0.4)
    assert api("training", text=text, restart="run", run=2)["n"] == 2


@pytest.mark.parametrize(
    ("epochs", "count"), [([1, 2, 3, 3, 4, 5], 5), ([1, 2, 3, 1, 2, 3], 6), ([10, 20, 30, 10, 20, 30], 60)]
)
def test_the_count_goes_on_through_phases(api, epochs, count):
    reply = api("training", text=as_csv(epoch=epochs, loss=FALLING[:6]))
    assert (reply["n"], reply["best_epoch"]) == (count, count) and "second_phase" in reply.codes


def test_a_log_cut_anywhere_gives_only_true_values(api):
    history = random_history(random.Random(1))
    text = KERAS_3(history)
    second, third = text.index("Epoch 3/"), text.index("val_loss: ", text.index("Epoch 3/")) + len("val_loss: 0.0")
    for end in range(second, third, 9):
        reply = api("training", text=text[:end])
        assert reply["n"] == 2 and reply.value("loss", "final") == history["loss"][1] and "cut_off" in reply.codes
    assert api("training", text=text[:third])["n"] == 2
    assert "cut off" in api.refusal("training", text=json.dumps(history)[:-30])
    assert "cut_off" in api("training", text=as_csv(epoch=[1, 2, 3], loss=[3, 2, 1], val_loss=[3, 2, ""])).codes


def test_nan_is_a_gap(api):
    text = json.dumps({"loss": [0.9, 0.7, math.nan], "val_loss": [math.nan, 0.6, math.nan]})
    reply = api("training", text=text)
    assert reply["best_epoch"] == 2 and {"gaps", "diverged"} <= reply.codes
    check_style(chapter("training", text=text))
    assert "NaN" in api.refusal("training", text=json.dumps({"loss": [math.nan] * 3}))


def test_refusals_name_their_cause(api):
    assert "Row 3 of column “loss” holds “oops”" in api.refusal("training", text="epoch,loss\n1,0.5\n2,oops\n3,0.2")
    assert "Choose val_loss or loss" in api.refusal("training", text=str(HISTORY), monitor="luck")
    assert "No training log" in api.refusal("training", text="actual,predicted\n1,2\n3,4")
    assert "up to 12" in api.refusal(
        "training", 413, text=KERAS_3(HISTORY).replace("Epoch 1/", "\nEpoch 1/") * 13, restart="run"
    )


def test_test_values_do_not_choose_the_epoch_unless_asked(api):
    text = "\n".join(
        f"Train Epoch: {epoch} [0/600 (0%)]\tLoss: 2.0\nTrain Epoch: {epoch} [320/600 (53%)]\tLoss: {loss}\n\n"
        f"Test set: Average loss: {test}, Accuracy: 98/100 (98%)\n"
        for epoch, (loss, test) in enumerate(zip(*HISTORY.values(), strict=True), 1)
    )
    reply = api("training", text=text)
    assert (reply["best_epoch"], reply.value("test_accuracy", "best")) == (4, 0.98)
    assert "test_as_validation" in reply.codes and api("training", text=text, monitor="Test Loss")["best_epoch"] == 2


def test_each_run_of_a_notebook_is_recognised(api):
    other = {"loss": [0.7, 0.5, 0.3], "val_loss": [0.6, 0.4, 0.3]}
    text = as_notebook(
        ("model = ResNet50()\nmodel.fit(x)", KERAS_3(HISTORY)), ("model = VGG16()\nmodel.fit(x)", KERAS_3(other))
    )
    assert [api("training", text=text, **each.parameters)["n"] for each in recognised(text)] == [4, 3]


@pytest.mark.parametrize(
    "text",
    [
        "Model,Epochs,Loss,Accuracy\nCNN,10,0.4,0.9\nVGG,20,0.3,0.92\nMLP,30,0.5,0.8",
        "fold,loss,val_loss\n1,0.4,0.5\n2,0.3,0.4\n3,0.5,0.6",
        "epochs,loss,accuracy\n10,0.4,0.9\n20,0.3,0.92",
        "batch_size,loss,val_loss\n16,0.4,0.5\n32,0.3,0.4\n64,0.5,0.6",
        "{'test_accuracy': [0.8, 0.9, 0.85], 'train_accuracy': [0.9, 0.95, 0.9]}",
        "6/6 [======] - 0s 5ms/step - loss: 0.3 - accuracy: 0.9",
        "Best epoch: 12, val_loss: 0.3",
        "actual,predicted\n1,0\n1,1",
    ],
)
def test_other_results_are_not_claimed(text):
    assert not recognised(text)


@pytest.mark.parametrize(
    ("loss", "val_loss", "code", "said"),
    [
        (
            FALLING,
            [0.9, 0.6, 0.5, 0.55, 0.6, 0.7, 0.8, 0.9],
            "overfitting",
            "rose from 0.50 to 0.90 while the training",
        ),
        (FALLING, FALLING, "still_improving", "was at its best in the last epoch"),
        ([0.693] * 4, [0.694, 0.693, 0.695, 0.693], "flat", "stayed between 0.693 and 0.695"),
        ([1, 5, 90, 4000], [1, 6, 80, 5000], "diverged", "rose from 1 to 4,000 over the run"),
        (FALLING, [0.9, 0.5, 0.8, 0.4, 0.9, 0.45, 0.8, 0.6], "noisy", "worsening in three of its seven changes"),
        ([0.9, 0.5], [0.8, 0.9], "too_short", "only two epochs"),
        (FALLING, [0.9, 0.7, 0.6, 0.55, 0.5, 0.501, 0.505, 0.504], "", "did not improve after epoch 5"),
    ],
)
def test_what_the_curves_did(api, loss, val_loss, code, said):
    text = as_csv(loss=loss, val_loss=val_loss)
    assert api("training", text=text).codes - {"best_epoch"} == {code} - {""}
    assert said in narrative("training", text=text)
    check_style(chapter("training", text=text))


def test_the_text_says_when_only_some_epochs_are_known():
    text = "\n".join(f"Epoch {epoch}, Loss: {1 / epoch:.3f}" for epoch in (10, 20, 30))
    assert "with a recorded value (3 of 30), the training loss was lowest at epoch 30" in narrative(
        "training", text=text
    )


def test_scikit_learns_iterations_are_epochs(api):
    reply = api("training", text="Iteration 1, loss = 0.71\nIteration 2, loss = 0.52\nIteration 3, loss = 0.55")
    assert (reply["n"], reply["best_epoch"], reply.value("loss", "final")) == (3, 2, 0.55)


def test_a_long_curve_keeps_its_peak_when_it_is_drawn():
    losses = [9 if step == 3333 else 1 + 1 / step for step in range(1, 5001)]
    plot = chapter("training", text=as_csv(loss=losses, val_loss=losses)).figures["loss"].plot
    assert len(plot.series[0].x) < 1000 and max(plot.series[0].y) == 9 and plot.rings.x == (5000, 5000)
    assert b"<svg" in draw(plot, "svg")
