"""Each tool's log is read by that tool's own rules. The logs are illustrative."""

import json

import pytest

from tests.reports.style import check_style
from tests.support import as_csv, chapter, everything, narrative

from .logs import as_notebook, keras_epochs

FIRST = {"loss": [0.9, 0.6, 0.4, 0.3], "val_loss": [0.8, 0.6, 0.5, 0.45]}
SECOND = {"loss": [0.3, 0.2, 0.1], "val_loss": [0.4, 0.3, 0.35]}
PROMPT = "[State which epoch’s weights"


@pytest.mark.parametrize(
    ("first", "best", "said"),
    [
        (1, 6, "at epoch 6 (epoch 2 of the second phase)"),
        (3, 4, "at epoch 4 (in the second phase)"),
        (4, 5, "second phase from epoch 4, after the first had ended at epoch 4"),
        (11, 12, "second phase from epoch 11, after the first had ended at epoch 4"),
    ],
)
def test_a_phase_keeps_the_logs_numbers_unless_they_start_again(api, first, best, said):
    text = keras_epochs(FIRST, planned=10) + keras_epochs(SECOND, first)
    reply = api("training", text=text)
    assert (reply["best_epoch"], reply.value("val_loss", "best")) == (best, 0.3)
    assert said in narrative("training", text=text)


@pytest.mark.parametrize("printed", [keras_epochs, json.dumps])
def test_the_zeros_that_keras_logs_without_data_are_gaps(api, printed):
    history = {"loss": [0.9, 0, 0.5, 0], "val_loss": [0.8, 0, 0.6, 0], "val_accuracy": [0.6, 0, 0.8, 0]}
    reply = api("training", text=printed(history))
    assert (reply["best_epoch"], reply.value("loss", "final")) == (3, 0.5)
    assert "gaps" in reply.codes and "diverged" not in reply.codes


def test_a_loss_that_was_rounded_to_zero_is_a_value(api):
    assert (
        api("training", text=as_csv(epoch=[1, 2, 3, 4], loss=["0.5000", "0.0001", "0.0000", "0.0001"]))["best_epoch"]
        == 3
    )


def test_the_epoch_that_keras_restored_comes_first_and_needs_no_prompt(api):
    text = keras_epochs(FIRST) + "Epoch 4: early stopping\nRestoring model weights from the end of the best epoch: 2.\n"
    reply, said = api("training", text=text), narrative("training", text=text)
    assert (reply["kept_epoch"], reply["best_epoch"], reply.value("val_loss", "kept")) == (2, 4, 0.6)
    assert said.index("restored to those of epoch 2") < said.index("lowest at epoch 4") and PROMPT not in said
    assert api("training", text=text + keras_epochs(SECOND, 5))["kept_epoch"] is None


def test_only_a_checkpoint_that_was_chosen_is_the_kept_one(api):
    saved = keras_epochs(FIRST).replace(
        "Epoch 4/", "Epoch 3: val_loss improved from 0.6 to 0.5, saving model to a\nEpoch 4/"
    )
    assert api("training", text=saved)["kept_epoch"] == 3
    assert api("training", text=keras_epochs(FIRST) + "Epoch 4: saving model to a.h5")["kept_epoch"] is None
    both = saved + "Restoring model weights from the end of the best epoch: 4."
    assert api("training", text=both)["kept_epoch"] == 4 and PROMPT in narrative("training", text=both)


@pytest.mark.parametrize("template", ["{values}\n{saved}", "{saved}\n{values}"])
def test_a_loop_that_saves_its_best_model_names_the_kept_epoch(api, template):
    lines = (
        template.format(
            values=f"Epoch {epoch}: loss 0.{9 - epoch}, val_loss {loss}", saved="Saved best model" * is_best
        )
        for epoch, (loss, is_best) in enumerate([(0.8, True), (0.9, False), (0.5, True), (0.6, False)], 1)
    )
    assert api("training", text="\n".join(lines))["kept_epoch"] == 3


def test_a_log_without_its_start_says_which_epochs_it_has():
    said = narrative("training", text=keras_epochs({"loss": [0.2] * 3, "val_loss": [0.4, 0.401, 0.402]}, 98))
    assert "covered only epochs 98 to 100" in said and "no difference" not in said


def trainer_state(evaluations, between=lambda epoch: [], **state):
    records = []
    for epoch, loss in evaluations:
        at = {"epoch": epoch, "step": round(100 * epoch)}
        records += [
            {"loss": 1 / (1 + epoch), **at},
            *({**each, **at} for each in between(epoch)),
            {"eval_loss": loss, **at},
        ]
    return json.dumps({"global_step": at["step"], "log_history": records, **state})


def test_every_evaluation_of_the_trainer_counts(api):
    text = trainer_state([(0.5, 0.6), (1, 0.5), (1.5, 0.3), (2, 0.4)], best_model_checkpoint="/home/a/checkpoint-100")
    reply = api("training", text=text)
    assert (reply["best_epoch"], reply["kept_epoch"], reply.value("val_loss", "best")) == (1.5, 1, 0.3)
    assert "epoch 1.5 (step 150)" in narrative("training", text=text) and "/home" not in everything(
        "training", text=text
    )


def test_an_epoch_that_ends_a_few_steps_short_is_that_epoch(api):
    assert api("training", text=trainer_state([(0.99, 0.6), (2, 0.5), (2.99, 0.3), (3.96, 0.4)]))["best_epoch"] == 3


def test_a_callback_that_evaluates_the_training_set_erases_nothing(api):
    def callback(epoch):
        return [{"train_loss": 0.01, "train_accuracy": 0.7 + epoch / 20, "train_runtime": 5.0}]

    reply = api("training", text=trainer_state([(1, 0.6), (2, 0.3), (3, 0.4)], callback))
    assert [reply.value(key, "best") for key in ("val_loss", "loss", "accuracy")] == pytest.approx([0.3, 1 / 3, 0.8])


def test_a_run_of_less_than_an_epoch_is_told_by_its_fractions():
    records = [{"loss": loss, "epoch": step / 4, "step": step} for step, loss in enumerate([0.6, 0.4, 0.45], 1)]
    said = narrative("training", text=json.dumps({"global_step": 3, "log_history": records}))
    assert "ran to epoch 0.75" in said and "lowest at epoch 0.5 (0.40)" in said


@pytest.mark.parametrize(("printed", "best"), [([0, 2, 2, 4], 2), ([0, 1, 2, 4], 2), ([0, 2, 4, 6], 3)])
def test_the_trainers_table_rounds_its_epochs_down(api, printed, best):
    columns = {"Epoch": printed, "Training Loss": FIRST["loss"], "Validation Loss": [0.8, 0.4, 0.5, 0.6]}
    reply = api("training", text=as_csv(**columns))
    assert reply["best_epoch"] == best and "second_phase" not in reply.codes


def yolo(scores):
    losses = {f"{side}/{part}_loss": [1.5, 1.4, 1.3] for side in ("train", "val") for part in ("box", "cls", "dfl")}
    return as_csv(epoch=[1, 2, 3], **losses, **{f"metrics/{name}": values for name, values in scores.items()})


@pytest.mark.parametrize(
    ("scores", "best", "said"),
    [
        ({"mAP50(B)": [0.5, 0.9, 0.7], "mAP50-95(B)": [0.3, 0.5, 0.51]}, 3, "highest validation mAP50-95"),
        ({"mAP_0.5": [0.5, 0.9, 0.7], "mAP_0.5:0.95": [0.3, 0.5, 0.51]}, 2, "0.1 × mAP50 + 0.9 × mAP50-95"),
        ({"mAP50-95(B)": [0.3, 0.5, 0.6], "mAP50-95(M)": [0.2, 0.5, 0.3]}, 2, "mAP50-95 + mask mAP50-95"),
        ({"mAP50-95(B)": [0.3, 0.5, 0.6], "mAP50-95(P)": [0.2, 0.5, 0.3]}, 2, "mAP50-95 + pose mAP50-95"),
        ({"mAP_0.5:0.95(B)": [0.3, 0.5, 0.6], "mAP_0.5:0.95(M)": [0.2, 0.5, 0.7]}, 3, "Validation mask mAP50-95"),
        ({"mAP75(B)": [0.3, 0.5, 0.6], "mAP50-95(B)": [0.2, 0.5, 0.3]}, 2, "Validation mAP75"),
        ({"accuracy_top1": [0.7, 0.94, 0.85], "accuracy_top5": [1, 1, 1]}, 2, "highest validation accuracy"),
    ],
)
def test_ultralytics_chooses_by_its_own_rule(api, scores, best, said):
    assert api("training", text=yolo(scores))["best_epoch"] == best
    text = everything("training", text=yolo(scores))
    assert said in text and "map" not in text


def test_each_part_of_a_loss_has_a_figure_of_its_own():
    text = yolo({"mAP50-95(B)": [0.3, 0.5, 0.6]})
    assert [len(figure.plot.series) for figure in chapter("training", text=text).figures.values()] == [2, 2, 2, 1]
    assert list(chapter("training", text=text, depth="standard").figures) == ["loss", "score"]


@pytest.mark.parametrize(("version", "best"), [("8.3.190", 2), ("8.3.200", 3)])
def test_a_console_names_its_version_and_its_kept_epoch(api, version, best):
    lines = [f"Ultralytics {version} Python-3.11"]
    for epoch, scores in enumerate(["0.5 0.3", "0.9 0.5", "0.7 0.51"], 1):
        lines += [
            "Epoch GPU_mem box_loss Instances Size",
            f"{epoch}/9 2G 1.5 28 640: 100%",
            f"   all 4 9 0.5 0.5 {scores}",
        ]
    assert api("training", text="\n".join(lines))["best_epoch"] == best
    stopped = "\n".join([*lines, f"Best results observed at epoch {best}, best model saved as best.pt."])
    assert api("training", text=stopped)["kept_epoch"] == best


def test_fastai_counts_its_frozen_epoch_and_validates_its_metrics(api):
    heading = "epoch  train_loss  valid_loss  accuracy  time"
    rows = [
        "0  0.7  0.5  0.82  00:27",
        "Better model found at epoch 0 with accuracy value: 0.82.",
        "1  0.5  0.4  0.81  00:27",
    ]
    reply = api("training", text="\n".join([heading, "0  1.4  0.8  0.71  00:21", heading, *rows]))
    assert (reply["n"], reply["best_epoch"], reply["kept_epoch"], reply.value("val_accuracy", "best")) == (
        3,
        3,
        2,
        0.81,
    )


def test_lightnings_batches_of_validation_give_way_to_their_epoch(api):
    rows = ["epoch,step,train_loss,val_loss_epoch,val_loss_step"]
    for epoch, loss in enumerate([0.7, 0.4, 0.5]):
        rows += [f",{2 * epoch},,,0.01", f",{2 * epoch + 1},,,0.99", f"{epoch},{10 * epoch + 9},0.{8 - epoch},{loss},"]
    reply = api("training", text="\n".join(rows))
    assert (reply["best_epoch"], reply.value("val_loss", "best")) == (2, 0.4)


def test_lightnings_test_alone_is_no_training_log(api):
    assert api.refusal("training", text="epoch,test_loss,test_acc,step\n0,0.15,0.95,0")


@pytest.mark.parametrize("is_redrawn", [True, False])
def test_lightnings_bar_shows_the_validation_of_the_epoch_before(api, is_redrawn):
    losses, lines = [0.7, 0.4, 0.5, 0.6], []
    for epoch, loss in enumerate(losses):
        bar = f"Epoch {epoch}: 100%|████| 50/50 [00:05<00:00, 9.1it/s, v_num=0, train_loss=0.{8 - epoch}"
        lines.append(f"{bar}, val_loss={losses[epoch - 1]}]" if epoch else f"{bar}]")
        if is_redrawn or epoch == 3:
            lines.append(f"{bar}, val_loss={loss}]")
    reply = api("training", text="\n".join(lines))
    assert (reply["best_epoch"], reply.value("val_loss", "best"), reply.value("val_loss", "final")) == (2, 0.4, 0.6)


MATLAB_ROWS = [
    (1, 1, "1.5", "1.4"),
    (1, 20, "0.9", ""),
    (2, 40, "0.7", "0.5"),
    (2, 60, "0.3", "0.6"),
    (3, 90, "0.2", "0.7"),
]
MATLAB = {
    "trainNetwork": (
        "|  Epoch  |  Iteration  |  Time Elapsed  |  Mini-batch  |  Validation  |\n"
        "|         |             |   (hh:mm:ss)   |     Loss     |     Loss     |\n|=======|",
        "|{0:>8} |{1:>12} |       00:00:10 |{2:>13} |{3:>13} |",
    ),
    "trainnet": (
        "    Iteration    Epoch    TimeElapsed    TrainingLoss    ValidationLoss\n"
        "    _________    _____    ___________    ____________    ______________\n"
        "            0        0       00:00:01                               2.3",
        "{1:>13}{0:>9}       00:00:10{2:>16}{3:>18}",
    ),
    "a detector": (
        "    Epoch    Iteration    TimeElapsed    TrainingLoss    ValidationLoss\n"
        "    _____    _________    ___________    ____________    ______________",
        "    {0:^5}    {1:^9}     00:00:10      {2:^12}    {3:^14}",
    ),
}


@pytest.mark.parametrize("layout", MATLAB)
def test_matlabs_table_has_batches_and_evaluations_by_iteration(api, layout):
    headings, row = MATLAB[layout]
    text = "\n".join([headings, *(row.format(*cells) for cells in MATLAB_ROWS)])
    reply = api("training", text=text)
    assert (reply["n"], reply["best_epoch"], reply.value("val_loss", "best"), reply.value("loss", "best")) == (
        3,
        2,
        0.5,
        0.5,
    )
    assert "epoch 2 (step 40)" in narrative("training", text=text)
    check_style(chapter("training", text=text))


OTHER = {"loss": [0.95, 0.5, 0.35], "val_loss": [0.85, 0.42, 0.44]}
FOLDS = {
    "named above": f"Fold 1/2\n{keras_epochs(FIRST)}Fold 2/2\n{keras_epochs(OTHER)}",
    "named below": f"{keras_epochs(FIRST)}Score for fold 1: 0.8\n{keras_epochs(OTHER)}Score for fold 2: 0.9",
    "named by the code": as_notebook(
        ("for train, val in kf.split(X):\n    model.fit(X[train])", keras_epochs(FIRST) + keras_epochs(OTHER))
    ),
    "keys": json.dumps({"fold_1": FIRST, "fold_2": OTHER}),
    "a column": as_csv(
        fold=[1] * 4 + [2] * 3, epoch=[1, 2, 3, 4, 1, 2, 3], **{key: FIRST[key] + OTHER[key] for key in FIRST}
    ),
}


@pytest.mark.parametrize("layout", FOLDS)
def test_folds_are_runs_and_no_rivals(api, layout):
    reply = api("training", text=FOLDS[layout], model="CNN")
    assert [(run["name"], run["best_epoch"]) for run in reply["runs"]] == [("CNN, fold 1", 4), ("CNN, fold 2", 2)]
    said = narrative("training", text=FOLDS[layout])
    assert "Across the two folds" in said and "phase" not in said


def test_a_loss_that_starts_afresh_is_another_run(api):
    text = keras_epochs(FIRST) + keras_epochs(OTHER)
    assert len(api("training", text=text)["runs"]) == 2 and api("training", text=text, run=2)["n"] == 3
    assert api("training", text=text, restart="phase")["n"] == 7
