"""Random histories, and the ways in which tools print them. Each printer gives text for a history of rounded values."""

import json

import pandas as pd

SERIES = ("accuracy", "loss", "val_accuracy", "val_loss")
BAR = "\x1b[1m{}/{}\x1b[0m \x1b[32m━━━━━━━━━━━━━━━━━━━━\x1b[0m\x1b[37m\x1b[0m \x1b[1m{}s\x1b[0m 21ms/step"


def random_history(rng):
    count = rng.randint(3, 30)
    sizes = {name: 1 if "acc" in name else rng.choice([0.01, 1, 40]) for name in SERIES}
    return {name: [round(rng.uniform(0.02, 0.99) * sizes[name], 4) for _ in range(count)] for name in SERIES}


def rows_of(history):
    return [dict(zip(history, values, strict=True)) for values in zip(*history.values(), strict=True)]


def _pairs(row, *, with_validation=True):
    shown = {name: value for name, value in row.items() if with_validation or "val_" not in name}
    return "".join(f" - {name}: {value:{'.4f' if value > 1e-3 else '.4e'}}" for name, value in shown.items())


def keras(lines_of, closing=""):
    def printed(history):
        rows = rows_of(history)
        epochs = (f"Epoch {epoch}/{len(rows)}\n{lines_of(epoch, row)}\n" for epoch, row in enumerate(rows, 1))
        return "".join(epochs) + closing

    return printed


def _keras_3_bars(epoch, row):
    partial = " - accuracy: 0.1111 - loss: 9.9999"
    return (
        f"{BAR.format(7, 48, 3)}{partial}\b\b\b\r{BAR.format(48, 48, 0)}{partial}\n"
        f"Epoch {epoch}: val_loss improved from inf to 0.12345, saving model to best.keras\n"
        f"{BAR.format(48, 48, 11)}{_pairs(row)} - learning_rate: 1.0000e-04"
    )


def _keras_2_bars(epoch, row):
    return (
        "48/48 [==============================] - ETA: 0s - loss: 9.9999 - accuracy: 0.1111\n"
        f"Epoch {epoch:05}: val_loss did not improve from 0.12345\n"
        f"48/48 [==============================] - 3s 61ms/step{_pairs(row)} - lr: 0.0010"
    )


def loop(template, first=1, closing="Training complete\nBest val Acc: 0.999\nTest Loss: 0.001, Test Acc: 0.999"):
    def printed(history):
        rows = rows_of(history)
        lines = (
            template.format(e=epoch, n=len(rows), pc=100 * row["accuracy"], vpc=100 * row["val_accuracy"], **row)
            for epoch, row in enumerate(rows, first)
        )
        return "\n".join(["Using device: cuda", *lines, closing])

    return printed


def lightning(history):
    rows = []
    for epoch, row in enumerate(rows_of(history)):
        at = {"epoch": epoch, "step": 100 * epoch + 99}
        rows += [
            {"step": 100 * epoch, "lr-Adam": 0.001},
            {"epoch": epoch, "step": 100 * epoch + 49, "train_loss_step": 9.9},
            {**at, "val_loss": row["val_loss"], "val_acc": row["val_accuracy"]},
            {**at, "train_loss_epoch": row["loss"], "train_acc": row["accuracy"]},
        ]
    after = {"epoch": epoch + 1, "step": 100 * epoch + 100}
    rows += [{**after, "val_loss": 0.0, "val_acc": 1.0}, {**after, "test_loss": 0.1}]
    return pd.DataFrame(rows).to_csv(index=False)


def trainer_records(history):
    records = []
    for epoch, row in enumerate(rows_of(history), 1):
        records += [
            {"loss": 9.9, "grad_norm": 2.5, "learning_rate": 1e-5, "epoch": epoch - 0.5},
            {"loss": row["loss"], "grad_norm": 2.5, "learning_rate": 1e-5, "epoch": float(epoch)},
            {"eval_loss": row["val_loss"], "eval_accuracy": row["val_accuracy"], "eval_runtime": 1.8, "epoch": epoch},
        ]
    return [*records, {"train_runtime": 12.5, "train_loss": 7.7, "epoch": epoch}, {"eval_loss": 0.0, "epoch": epoch}]


def trainer_table(history):
    frame = pd.DataFrame(history)[["loss", "val_loss", "val_accuracy"]]
    frame.columns = ["Training Loss", "Validation Loss", "Accuracy"]
    frame.insert(0, "Epoch", frame.index + 1)
    return frame


def as_notebook(*outputs):
    cells = [
        {"cell_type": "code", "source": code, "metadata": {}, "outputs": [{"output_type": "stream", "text": text}]}
        for code, text in outputs
    ]
    return json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": {}, "cells": cells})


KERAS_3 = keras(_keras_3_bars, BAR.format(48, 48, 1) + " - accuracy: 0.9999 - loss: 0.0001")
PRINTERS = {
    "json": lambda history: json.dumps(history, indent=2),
    "nested json": lambda history: json.dumps({"params": {"epochs": 3}, "history": history}),
    "dict": str,
    "dict among output": lambda history: f"Done.\n{history}\nSaved.",
    "lists": lambda history: "\n".join(f"{name} = {values}" for name, values in history.items()),
    "to_json": lambda history: pd.DataFrame(history).to_json(),
    "records": lambda history: pd.DataFrame(history).to_json(orient="records"),
    "json lines": lambda history: pd.DataFrame(history).to_json(orient="records", lines=True),
    "split": lambda history: pd.DataFrame(history).to_json(orient="split"),
    "to_csv": lambda history: pd.DataFrame(history).to_csv(),
    "without index": lambda history: pd.DataFrame(history).to_csv(index=False),
    "CSVLogger": lambda history: pd.DataFrame(history).to_csv(index_label="epoch"),
    "decimal comma": lambda history: pd.DataFrame(history).to_csv(sep=";", decimal=",", index=False),
    "printout": lambda history: pd.DataFrame(history).to_string(),
    "named index": lambda history: pd.DataFrame(history).rename_axis("epoch").to_string(),
    "wrapped": lambda history: pd.DataFrame(history).to_string(line_width=34),
    "Keras 3": KERAS_3,
    "Keras 3, verbose 2": keras(lambda _, row: f"48/48 - 11s - 229ms/step{_pairs(row)}"),
    "Keras 2": keras(_keras_2_bars, "6/6 [======] - 0s 5ms/step - loss: 0.0001 - accuracy: 0.9999"),
    "Keras 2, verbose 2": keras(lambda _, row: f"48/48 - 3s{_pairs(row)} - 3s/epoch - 61ms/step"),
    "old Keras": keras(lambda _, row: f" - 3s{_pairs(row)}".replace("accuracy", "acc")),
    "one line": loop(
        "Epoch [{e}/{n}], Train Loss: {loss}, Train Acc: {pc:.2f}%, Val Loss: {val_loss}, Val Acc: {vpc:.2f}%"
    ),
    "bare percentages": loop("epoch {e} loss={loss} acc={pc:.2f} val_loss={val_loss} val_acc={vpc:.2f} lr=0.01", 0),
    "sides once": loop(
        "Epoch {e:02} | Train loss {loss} acc {accuracy} | Valid loss {val_loss} acc {val_accuracy} | 3s"
    ),
    "several lines": loop(
        "Epoch {e}/{n}\n----------\ntrain Loss: {loss} Acc: {accuracy}\nval Loss: {val_loss} Acc: {val_accuracy}\n"
        "Saved best model with val loss 0.00001\n",
        closing="Test Accuracy: 0.999",
    ),
    "batches": loop(
        "Epoch [{e}/{n}], Step [100/200], Loss: 9.9\nEpoch [{e}/{n}], Step [200/200], Loss: 8.8\n"
        "Epoch {e}: average training loss: {loss}, training accuracy: {accuracy}\n"
        "Validation:\n Accuracy: {vpc:.2f}%, Avg loss: {val_loss}"
    ),
    "number last": loop("Train Loss: {loss} Acc: {accuracy}\nVal Loss: {val_loss} Acc: {val_accuracy}\nEpoch {e} done"),
    "Lightning": lightning,
    "trainer_state": lambda history: json.dumps({"log_history": trainer_records(history)}),
    "Trainer's console": lambda history: "\n 50%|█████ | 5/10 [00:01<00:01]\n".join(map(str, trainer_records(history))),
    "Trainer's table": lambda history: (
        "[30/30 02:01, Epoch 3/3]\n" + trainer_table(history).to_csv(sep="\t", index=False)
    ),
    "Trainer's table as text": lambda history: trainer_table(history).to_string(index=False),
    "notebook": lambda history: as_notebook(
        ("history = model.fit(x, y)", KERAS_3(history)),
        ("pd.DataFrame(history.history).tail()", pd.DataFrame(history).tail().to_string()),
    ),
}


def keras_epochs(history, first=1, planned=None):
    """One call to fit, with a line for each epoch."""
    rows = rows_of(history)
    last = planned or first + len(rows) - 1
    return "".join(f"Epoch {epoch}/{last}\n48/48 - 3s{_pairs(row)}\n" for epoch, row in enumerate(rows, first))
