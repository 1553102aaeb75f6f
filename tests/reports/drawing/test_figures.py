from itertools import combinations

import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg

from reports.document import Figure
from reports.document_format import DocumentFormat
from reports.drawing.figure_labels import without_shared_start
from reports.drawing.figures import _figure, draw
from reports.formats.images import raster
from reports.plots import Bar, Bars, Curves, HeatMap, Lines, Series, Style
from tests.support import chapter

DISEASES = "Bacterial_spot Early_blight Late_blight Leaf_Mold Septoria_leaf_spot Spider_mites_Two-spotted_spider_mite"
TOMATO = [f"Tomato___{name}" for name in f"{DISEASES} Target_Spot Yellow_Leaf_Curl_Virus mosaic_virus healthy".split()]
LINE = Series("v1.5", (0, 1, 2), (0.1, 0.5, 0.7))


def laid_out(plot):
    figure = _figure(plot)
    FigureCanvasAgg(figure).draw()
    return figure.axes[0]


def overprints(texts):
    return any(a.overlaps(b) for a, b in combinations([text.get_window_extent() for text in texts], 2))


@pytest.mark.parametrize("names", [TOMATO, [*TOMATO[1:], "Potato___Late_blight"], TOMATO[:2]])
def test_long_class_names_stay_whole_and_apart(names):
    counts = tuple(tuple(1200 if row == column else 12 for column in names) for row in names)
    axes = laid_out(HeatMap(tuple(names), counts, "Predicted", "Actual", style=Style(widest=6)))
    assert not overprints(axes.get_xticklabels()) and not overprints(axes.get_yticklabels())
    assert not overprints(axes.texts)
    for name, label in zip(names, axes.get_yticklabels(), strict=True):
        assert name.partition("___")[2] in label.get_text().replace("\n", "")


def test_only_whole_words_of_long_names_count_as_shared():
    assert without_shared_start(TOMATO[2:4]) == ("Tomato___", ["Late_blight", "Leaf_Mold"])
    assert without_shared_start(["Grade A", "Grade B"]) == ("", ["Grade A", "Grade B"])


def test_decimal_commas_reach_numbers_and_spare_names():
    series = (("F1", (Bar(0.5, ".500"), None)),)
    axes = laid_out(Bars(("v1.5", "v2.5"), series, "Model", "F1", 1, style=Style(decimal_comma=True)))
    assert [text.get_text() for text in axes.texts] == ["0,500", "—"]
    assert [text.get_text() for text in axes.get_xticklabels()] == ["v1.5", "v2.5"]
    assert "0,2" in [text.get_text() for text in axes.get_yticklabels()]


@pytest.mark.parametrize("kind", [Lines, Curves])
def test_a_figure_fits_its_margins_and_is_coloured_only_when_asked(kind):
    assert raster(kind((LINE,), "x", "y", style=Style(widest=4)), DocumentFormat(), 50).inches_wide <= 4
    assert b"#0072b2" in draw(kind((LINE,), "x", "y", style=Style(colour=True)), "svg")
    assert b"#0072b2" not in draw(kind((LINE,), "x", "y"), "svg")


def test_the_format_reaches_the_plots():
    blocks = chapter("clustering", preset="choose-k", colour=1, decimal_mark="comma", margins="1,1,1,1.5in").blocks
    assert {block.plot.style for block in blocks if isinstance(block, Figure)} == {Style(True, True, 6)}
