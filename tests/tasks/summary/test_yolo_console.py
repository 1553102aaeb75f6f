"""A detector's whole console, in our rendering of what Ultralytics and YOLOv5 print."""

import random

import pytest

from inputs.heat_maps.seen import Seen, SeenMatrix
from inputs.readers.training.find import find_logs
from metrics.words import in_mid_sentence
from tasks.core.ocr import SIGHT, Sight
from tasks.project.ignore_rules import passed_over_as
from tests.notebooks import code, notebook, printed
from tests.pictures import drawn
from tests.support import narrative
from tests.tasks.project.test_project_kinds import proposed

from .support import evaluations_of, figures_of, source_of

HEADING = "      Class     Images  Instances      Box(P          R      mAP50  mAP50-95): 100% ━━━━ 3/3 7.9it/s 0.4s"
IDS = ("precision", "recall", "map50", "map50_95")


def scores(chance):
    precision, recall, at_half = (round(chance.uniform(0.5, 1), 3) for _ in range(3))
    return [precision, recall, at_half, round(at_half * 0.7, 3)]


def row(name, values):
    return f"{name:>22}{40:>11}{79:>11}" + "".join(f"{value:>11.3g}" for value in values)


def validation(model, values, folder):
    return [
        "Ultralytics 8.4.190 🚀 Python-3.11.7 torch-2.14.1 CPU",
        f"{model} summary (fused): 72 layers, 3,006,233 parameters, 0 gradients, 8.1 GFLOPs",
        "val: Fast image access ✅ (ping: 0.0±0.0 ms, read: 78.6±8.4 MB/s, size: 1.4 KB)",
        *([f"val: Scanning /content/test_run/{folder}/labels... 40 images, 0 backgrounds"] if folder else []),
        HEADING,
        *(row(name, values) for name in ("all", "hard hat")),
        "Speed: 0.5ms preprocess, 5.9ms inference, 0.0ms loss, 0.2ms postprocess per image",
        "Results saved to runs/detect/val",
    ]


def training(model, epochs, first=1, before_row="\n"):
    lines = [
        "Ultralytics 8.4.190 🚀 Python-3.11.7 torch-2.14.1 CPU",
        "engine/trainer: amp=False, batch=8, box=7.5, cls=0.5, epochs=30, iou=0.7, lr0=0.01, model=best.pt, seed=0",
        f"{model} summary: 129 layers, 3,011,433 parameters, 3,011,417 gradients, 8.2 GFLOPs",
        "optimizer: AdamW(lr=0.001429, momentum=0.9) with parameter groups 57 weight(decay=0.0)",
    ]
    for epoch, values in enumerate(epochs, first):
        count = f"       {epoch}/{len(epochs) - 1 + first}      2.1G"
        lines += [
            "      Epoch    GPU_mem   box_loss   cls_loss   dfl_loss  Instances       Size",
            f"{count}  9.9  9.9  9.9  28  640:  50% ━━\r{count}  {2 - values[0]:.4g}  1.5  1.2  28  640: 100% ━━━━",
            HEADING + before_row + row("all", values),
        ]
    return [
        *lines,
        f"{len(epochs)} epochs completed in 0.032 hours.",
        "Validating runs/detect/train/weights/best.pt...",
    ]


@pytest.mark.parametrize(("first", "before_row"), [(1, "\n"), (0, "\n"), (1, "")])
@pytest.mark.parametrize("seed", range(4))
def test_the_epochs_are_a_log_and_the_last_table_is_the_result(seed, first, before_row):
    chance = random.Random(seed)
    epochs, best = [scores(chance) for _ in range(chance.randint(3, 9))], scores(chance)
    text = "\n".join([*training("YOLOv8n", epochs, first, before_row), *validation("YOLOv8n", best, "")])
    (log,) = find_logs(source_of(text))
    read = [{series.id: float(value.number) for series, value in entry.values.items()} for entry in log.entries]
    assert [entry.epoch for entry in log.entries] == list(range(1, len(epochs) + 1))
    assert [[each[name] for name in IDS] for each in read] == epochs
    assert [each["train_box_loss"] for each in read] == pytest.approx([2 - each[0] for each in epochs])
    assert [figures_of(text)[name, "all"] for name in IDS] == best


def test_a_console_that_lacks_validation_rows_gives_only_losses():
    epochs = [scores(random.Random(seed)) for seed in range(5)]
    lines = [line for line in training("YOLOv8n", epochs) if row("all", epochs[1]) not in line]
    (log,) = find_logs(source_of("\n".join(lines)))
    assert all(series.is_loss for entry in log.entries for series in entry.values)
    assert "only its losses" in log.notices[0].message


def test_a_notebook_of_two_detectors_compares_them_on_the_set_that_was_scanned():
    chance, cells, tested = random.Random(1), [], {}
    for model in ("YOLOv8n", "YOLO11n"):
        tested[model] = scores(chance)
        trained = [*training(model, [scores(chance) for _ in range(4)]), *validation(model, scores(chance), "")]
        cells.append(code("model.train(data=data)", printed("\n".join(trained))))
        cells.append(code("model.val(data=data)", printed("\n".join(validation(model, tested[model], "test")))))
    name, data = notebook(*cells)
    figures = figures_of(data)
    assert {model: [figures[each, model] for each in IDS] for model in tested} == tested
    assert {key[0] for key in figures} == {*IDS, *(f"val_{each}" for each in IDS)}

    found = [(each.model, each.split, each.kind, each.n) for each in evaluations_of(data, name)]
    assert found == [(model, split, "detection", 79) for model in tested for split in ("validation", "test")]


@pytest.mark.parametrize(
    ("trained", "later", "missed", "split"),
    [("ppe/yolov8n", "ppe/yolov8n_test", "10", "test"), ("runs/detect/train", "runs/detect/train2", "9", "")],
)
def test_a_matrix_beside_the_log_is_of_the_validation_set(trained, later, missed, split):
    pictures = [drawn(((count, 1, 0), (2, 9, 0), (0, 1, 7)))[1] for count in (5, 6)]
    cells = dict(zip(pictures, ((("90", "30"), ("10", "0")), (("88", "20"), (missed, "0"))), strict=True))
    log = "epoch,train/box_loss,metrics/mAP50(B)\n1,1.9,0.4\n2,1.5,0.6\n3,1.2,0.7"
    files = {f"{folder}/confusion_matrix.png": data for folder, data in zip((trained, later), pictures, strict=True)}
    earlier = SIGHT.set(Sight(lambda data: Seen((SeenMatrix(cells[data], ("car", "background"), (), "predicted"),))))
    try:
        candidates = proposed({f"{trained}/results.csv": log, **files}).candidates
    finally:
        SIGHT.reset(earlier)
    # Each picture is also offered as a figure, unticked.
    assert not any(each.is_kept for each in candidates if each.task_id == "figure")
    finds = [each for each in candidates if each.task_id != "figure"]
    assert [find.split for path in files for find in finds if find.path == path] == ["validation", split]
    assert len({find.model for find in finds}) == 1


def test_a_runs_sample_batches_are_passed_over():
    assert passed_over_as("ppe/yolov8n/val_batch0_pred.jpg") == passed_over_as("ppe/yolov8n/labels.jpg") == "images"


@pytest.mark.parametrize(("matrix", "is_flooded"), [("90,2;500,0", True), ("90,2;50,0", False), ("20,72;500,0", False)])
def test_more_false_detections_than_objects_point_at_the_confidence(api, matrix, is_flooded):
    typed = {"matrix": matrix, "label": ["car", "background"]}
    assert ("low_confidence" in api("matrix", **typed).codes) == is_flooded
    assert ("very low confidence threshold" in narrative("matrix", **typed)) == is_flooded


def test_an_abbreviation_keeps_its_capital_in_a_sentence():
    names = ["IoU", "F1 score", "G-mean", "Macro F1", "Log loss"]
    assert list(map(in_mid_sentence, names)) == ["IoU", "F1 score", "G-mean", "macro F1", "log loss"]
