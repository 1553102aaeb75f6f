"""Saved plots, settings, feature importances and the data file of a dropped project."""

import io
import json
import pickle

import numpy as np
import pandas as pd
import pytest
from PIL import Image, ImageDraw, PngImagePlugin

from inputs.files.notebook.figures import figures_in
from metrics.limits import MOST_SAVED_PLOTS
from metrics.vocabulary.plots import PlotKind, plot_named
from metrics.words import as_plain
from reports.document import Figure, Heading
from tasks.project.extras import plots
from tasks.project.extras.reading import extras_in
from tests.notebooks import code, markdown, notebook, printed, shown
from tests.pictures import displayed
from tests.projects import chapter_from, predictions, proposed, text_of

RESULTS = {"p/svm_predictions.csv": predictions(1), "p/knn_predictions.csv": predictions(2)}
FOREST = {"p/random_forest_predictions.csv": predictions(1)}
HISTORY = "epoch,loss,val_loss\n" + "".join(f"{n},{1 / n:.3f},{1.2 / n:.3f}\n" for n in range(1, 9))
IMPORTANCES = pd.DataFrame({"Feature": ["age", "glucose", "bmi", "insulin"], "Importance": [0.2, 0.45, 0.25, 0.1]})
TABLED = [["Feature", "Importance"], ["glucose", "0.45"], ["bmi", "0.25"], ["age", "0.20"], ["insulin", "0.10"]]


@pytest.fixture(autouse=True)
def no_ocr(monkeypatch):
    monkeypatch.setattr("tasks.project.finding.may_show_results", lambda path, data: False)


def chart(seed, size=(240, 160), **saving):
    image = Image.new("RGB", size, "white")
    heights = np.random.default_rng(seed).integers(10, 150, 8).tolist()
    ImageDraw.Draw(image).line(list(zip(range(10, 240, 30), heights, strict=True)), "navy", 9)
    output = io.BytesIO()
    image.save(output, "png", **saving)
    return output.getvalue()


def charts(*paths):
    return {path: chart(seed) for seed, path in enumerate(paths)}


def offers(files, kind):
    return [each for each in proposed(files).candidates if each.task_id == kind]


def ticked(files):
    return [each.title for each in offers(files, "figure") if each.is_kept]


def tables(files):
    kept = (each for each in offers(files, "table") if each.is_kept)
    return [[line.split("\t") for line in each.parameters.value("text").split("\n")] for each in kept]


def in_notebook(*cells):
    return {"p/thesis.ipynb": notebook(*cells)[1]}


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("roc_curve_svm", PlotKind.ROC),
        ("BoxPR_curve", PlotKind.PRECISION_RECALL),
        ("Training and Validation Accuracy", PlotKind.TRAINING),
        ("Model Accuracy Comparison", PlotKind.METRICS),
        ("prediksi_vs_aktual", PlotKind.PREDICTED),
        ("WordCloud positif", PlotKind.WORD_CLOUD),
        ("Screenshot 2024-05-01", PlotKind.SCREENSHOT),
        ("forecast_architecture", PlotKind.DIAGRAM),
        ("process", None),
        ("glossary", None),
    ],
)
def test_a_plot_is_known_by_whole_words(name, kind):
    assert plot_named(name) is kind


def test_a_saved_plot_stands_beside_its_model_and_asks_what_it_shows():
    files = RESULTS | charts("p/plots/roc_knn_juan.png", "p/plots/roc_svm_juan.png")
    order = [(each.model or each.title) for each in proposed(files).candidates]
    assert order[order.index("SVM") + 1] == "ROC Curve for SVM" and order[order.index("KNN") + 1] == "ROC Curve for KNN"
    text = text_of(chapter_from(files))
    assert text.count("[Say what this figure shows") == 2 and "juan" not in text.lower()


def test_a_plot_of_no_one_model_has_a_heading_of_its_own():
    blocks = chapter_from(RESULTS | charts("p/roc_svm_vs_knn.png")).document.blocks
    place = max(at for at, block in enumerate(blocks) if isinstance(block, Figure))
    assert "Further Results" in str([block for block in blocks[:place] if isinstance(block, Heading)][-1])


def test_other_pictures_are_not_ticked():
    names = ("logo", "Screenshot 12", "architecture", "sample_images", "IMG_1", "old/roc", "roc_xgboost", "roc_train")
    files = RESULTS | charts(*(f"p/{name}.png" for name in names))
    assert len(offers(files, "figure")) == len(names) - 1 and not ticked(files)


def test_the_manuscripts_figures_are_not_ticked():
    files = RESULTS | charts("p/figure/roc_svm.png", "p/gambar_4_2_roc_knn.png")
    files["p/thesis.tex"] = r"\includegraphics[width=5cm]{figure/roc_svm}"
    assert {each.why_not for each in offers(files, "figure")} == {plots.IN_MANUSCRIPT}


def test_what_we_draw_from_data_is_not_ticked():
    pictures = charts("p/svm_loss.png", "p/knn_loss.png")
    assert ticked(RESULTS | pictures | {"p/svm_history.csv": HISTORY}) == ["Training Curves for KNN"]
    actual = np.arange(40) % 2
    scores = pd.DataFrame({"y_true": actual, "y_score": np.linspace(0.1, 0.6, 40) + 0.3 * actual}).to_csv(index=False)
    (roc,) = offers({"p/svm_scores.csv": scores} | charts("p/svm_roc.png"), "figure")
    assert roc.why_not == plots.DRAWN


def test_of_a_crowd_only_the_whole_is_ticked():
    names = ("cat", "dog", "fox", "overall")
    found = offers(FOREST | charts(*(f"p/shap_summary_{name}.png" for name in names)), "figure")
    assert [(each.title, each.is_kept) for each in found][2:] == [
        ("SHAP Summary (Fox)", False),
        ("SHAP Summary (Overall)", True),
    ]


def test_of_plots_with_one_caption_the_one_beside_the_results_is_ticked():
    files = {"p/a/svm_predictions.csv": predictions(1)} | charts("p/a/svm_roc.png", "p/b/svm_roc.png")
    assert [each.path for each in offers(files, "figure") if each.is_kept] == ["p/a/svm_roc.png"]


def test_models_that_tie_each_keep_their_figure():
    cells = (code(f"plt.title('ROC of {model}')", displayed(chart(1))) for model in ("KNN", "SVM"))
    assert ticked(RESULTS | in_notebook(*cells)) == ["ROC of KNN", "ROC of SVM"]


def test_only_so_many_plots_are_offered_and_the_rest_are_named():
    paths = [f"p/{number // 20}/plot{number}.png" for number in range(MOST_SAVED_PLOTS + 2)]
    proposal = proposed(RESULTS | charts(*paths, "p/z/svm_roc.png"))
    figures = [each for each in proposal.candidates if each.task_id == "figure"]
    assert len(figures) == MOST_SAVED_PLOTS and len(proposal.unused) == 3 and any(each.is_kept for each in figures)


def test_a_plot_keeps_only_its_pixels():
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Author", "Juan Ejemplo")
    extras = extras_in("p/roc.png", chart(1, (3200, 400), pnginfo=notes), None)
    assert b"Ejemplo" not in pickle.dumps(extras) and Image.open(io.BytesIO(extras.plots[0].png)).size == (1600, 200)


def test_a_picture_that_does_not_open_is_named():
    files = RESULTS | {"p/roc_svm.png": chart(1)[:200], "p/roc_knn.png": chart(2)}
    ((name, reason),) = proposed(files).unused
    assert name == "p/roc_svm.png" and "damaged" in reason and ticked(files) == ["ROC Curve for KNN"]


def test_a_notebooks_figures_take_their_titles_or_their_heading():
    two = "plt.title('Word cloud of reviews')\nplt.show()\nplt.title('Elbow method')\nplt.show()"
    cells = code(two, displayed(chart(1)), displayed(chart(2))), markdown("## 4.2 Rainfall forecast")
    files = in_notebook(*cells, code("draw(x)", displayed(chart(3))))
    assert ticked(files) == ["Word Cloud of Reviews", "Elbow Method", "Rainfall Forecast"]


@pytest.mark.parametrize("title", ["f'ROC of {name}'", "'ROC /home/juan/run'", "'ROC of data.csv'", "'ROC %s' % name"])
def test_a_title_with_a_gap_or_a_path_is_no_caption(title):
    (figure,) = figures_in(f"plt.title({title})", 1)
    assert not figure.title and plot_named(figure.words) is PlotKind.ROC


def test_a_figure_that_was_shown_and_saved_is_ticked_once():
    cell = code("plt.title('ROC of the SVM')\nplt.savefig(name)", displayed(chart(1)))
    larger = io.BytesIO()
    Image.open(io.BytesIO(chart(1))).resize((480, 320), Image.Resampling.NEAREST).save(larger, "png")
    assert ticked(RESULTS | in_notebook(cell) | {"p/roc.png": larger.getvalue()}) == ["ROC of the SVM"]


def test_only_known_settings_of_the_chapters_models_are_printed():
    source = (
        "svm = SVC(kernel='rbf', C=10, token='hf_secret', gamma='juan.csv').fit(X, y)\n"
        "knn = KNeighborsClassifier(n_neighbors=7, weights='distance').fit(X, y)\n"
        "tree = DecisionTreeClassifier(max_depth=3, random_state=1).fit(X, y)"
    )
    assert tables(RESULTS | in_notebook(code(source, printed("done")))) == [
        [
            ["Model", "Setting", "Value"],
            ["KNN", "Neighbors’ weights", "distance"],
            ["", "Number of neighbors", "7"],
            ["SVM", "Kernel", "RBF"],
            ["", "C", "10"],
        ]
    ]


def test_alike_settings_stand_side_by_side():
    best = {"SVM": {"clf__max_iter": 50, "clf__alpha": 2e-05}, "KNN": {"max_iter": 20, "path": "/home/juan"}}
    (table,) = tables(RESULTS | {"p/best_params.json": json.dumps(best)})
    assert table == [["Setting", "KNN", "SVM"], ["Alpha", "—", "0.00002"], ["Maximum iterations", "20", "50"]]


def test_a_searchs_settings_are_not_given_to_the_untuned_model():
    search = "grid = GridSearchCV(SVC(), space).fit(X, y)\nprint(grid.best_params_)"
    cells = in_notebook(code(search, printed({"C": 100, "kernel": "linear"})))
    assert not tables(RESULTS | cells)
    tuned = {"p/tuned_svm_predictions.csv": predictions(3)}
    assert tables(RESULTS | tuned | cells) == [[["Setting", "Value"], ["Kernel", "linear"], ["C", "100"]]]


@pytest.mark.parametrize(("optimizer", "rate"), [("SGD", [["Learning rate", "0.01"]]), ("auto", [])])
def test_a_yolo_run_gives_its_settings_and_its_network(optimizer, rate):
    args = (
        f"mode: train\r\nmodel: C:\\juan\\yolov8n.pt\r\nepochs: 8\r\nbatch: -1\r\noptimizer: {optimizer}\r\nlr0: 0.01"
    )
    files = {"p/runs/detect/train/args.yaml": args, "p/runs/detect/train/results.csv": HISTORY}
    assert tables(files) == [[["Setting", "Value"], ["Optimizer", optimizer], ["Maximum epochs", "8"], *rate]]
    text = text_of(chapter_from(files))
    assert "Settings of YOLOv8n" in text and "juan" not in text


SERIES = IMPORTANCES.set_index("Feature")["Importance"].rename_axis(None).rename(None)
LINES = "\n".join(f"{name}: {value}" for name, value in SERIES.items())


@pytest.mark.parametrize(
    "files",
    [
        {"p/out.csv": IMPORTANCES.to_csv()},
        {"p/out.csv": IMPORTANCES.to_csv(index=False) + "skin,NaN\nTotal,1.0"},
        {"p/out.csv": IMPORTANCES.to_csv(index=False, sep=";", decimal=",")},
        {"p/feature_importance.csv": SERIES.to_csv()},
        {"p/feature_importance.csv": SERIES.to_csv(header=False)},
        {"p/out.json": json.dumps({"feature_importances": SERIES.to_dict()})},
        {"p/out.json": IMPORTANCES.to_json(orient="records")},
        {"p/log.txt": f"Feature importances:\n{LINES}"},
        in_notebook(code("table", shown(IMPORTANCES))),
        in_notebook(code("print(table)", printed(IMPORTANCES))),
        in_notebook(code("pd.Series(rf.feature_importances_, X.columns)", shown(SERIES))),
        in_notebook(code("for n, v in zip(X, rf.feature_importances_): print(f'{n}: {v}')", printed(LINES))),
    ],
)
def test_importances_are_read_as_they_are_saved(files):
    assert tables(FOREST | files) == [TABLED]


def test_importances_get_a_bar_chart_in_place_of_their_picture():
    files = FOREST | {"p/out.csv": IMPORTANCES.to_csv()} | charts("p/feature_importance.png")
    text = text_of(chapter_from(files))
    assert "glucose had the greatest (0.45)" in text and "the same values as bars" in text and not ticked(files)


def test_a_surveys_column_of_importance_is_no_features():
    answers = pd.DataFrame({"Name": ["Ana", "Ben", "Cy", "Di"], "Importance": [5, 4, 4, 3]})
    assert not offers(FOREST | {"p/answers.csv": answers.to_csv(index=False)}, "table")


def test_only_the_table_that_a_notebook_loads_is_offered_with_its_cells():
    def table(seed):
        return pd.DataFrame(np.random.default_rng(seed).random((9, 2)), columns=["mass", "Ca"]).to_csv(index=False)

    files = RESULTS | {f"p/data/{name}.csv": table(seed) for seed, name in enumerate("abcde")}
    assert [(bool(each.question), each.parameters.value("text")) for each in offers(files, "describe")] == [
        (True, "")
    ] * 3
    proposal = proposed(files | in_notebook(code("df = pd.read_csv('/content/d.csv')", printed("ok"))))
    first, *rest = proposal.candidates
    assert first.path == "p/data/d.csv" and "mass" in first.parameters.value("text") and not first.is_kept
    assert len(rest) == 2 and sum("To describe" in as_plain(each.reason) for each in proposal.unused) == 4


def test_a_renamed_model_is_renamed_in_captions_and_settings():
    best = {"p/best_params.json": json.dumps({"SVM": {"C": 1, "kernel": "rbf"}, "KNN": {"n_neighbors": 3}})}
    text = text_of(chapter_from(RESULTS | best | charts("p/roc_svm.png"), rename_model="SVM=LeafNet"))
    assert "ROC Curve for LeafNet" in text and "Kernel" in text and "SVM" not in text
