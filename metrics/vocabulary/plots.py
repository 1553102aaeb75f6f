"""What a picture is called in a file's name, a title or the code that draws it."""

from __future__ import annotations

import re
from enum import Enum

from .file_words import words_of

IMPORTANCE_WORDS = r"importances?|importancias?|kepentingan"
FEATURE_WORDS = r"features?|variables?|predictors?|attributes?|columns?|fitur|variabel|caracteristicas?|variavel"
# As in shap_summary_overall, beside each class's.
WHOLE_WORDS = r"overall|all|global|combined|semua|gabungan|general|geral"
# As in "Figure 4.2" and gambar_4_12.
FIGURE_WORDS = r"fig|figure|figura|gambar"
DATA = re.compile(r"data|datasets?|datos|dados")


class PlotKind(Enum):
    """Its caption, and the whole words that name it, in lower case and without accents. The first that fits counts."""

    LOGO = "", r"logos?|icons?|favicon|banner|avatar|background|bg|wallpaper|signature|ttd|qr"
    SCREENSHOT = "Screenshot", r"screen ?shots?|screen|ss|tangkapan layar|captura|whats ?app|ui|dashboard|tampilan"
    MATRIX = "Confusion Matrix", r"confusi\w*(?: matri\w+)?|matri\w+ de confus\w+|conf ?mat\w*|cf?m"
    ROC = "ROC Curve", r"(?:(?:curva|kurva) )?(?:roc(?: ?auc)?|auc|receiver operating characteristics?)(?: curves?)?"
    PRECISION_RECALL = "Precision–Recall Curve", r"(?:box ?|mask ?)?(?:pr|precision recall) (?:curves?|display)"
    F1_CONFIDENCE = "F1–Confidence Curve", r"^(?:box ?|mask ?)?f1 curve$"
    PRECISION_CONFIDENCE = "Precision–Confidence Curve", r"^(?:box ?|mask ?)?p curve$"
    RECALL_CONFIDENCE = "Recall–Confidence Curve", r"^(?:box ?|mask ?)?r curve$"
    SHAP_SUMMARY = "SHAP Summary", r"shap (?:summary|beeswarm|bar)"
    IMPORTANCE = "Feature Importance", rf"(?:features? )?(?:{IMPORTANCE_WORDS})"
    WORD_CLOUD = "Word Cloud", r"word ?clouds?|awan kata|nube de palabras|nuvem de palavras"
    DIAGRAM = (
        "",
        r"diagrama?s?(?! batang)|architecture|arch|arsitektur|arquite\w+|\w*flow(?: ?charts?)?|alur\w*|pipeline"
        r"|framework|kerangka|erd|uml|use ?case|plot model|journey",
    )
    SAMPLES = (
        "",
        r"samples?|examples?|contoh|ejemplos?|exemplos?|batch\d*|preview|augment\w*|photos?|foto|grad ?cam",
    )
    RESIDUALS = "Residuals", r"residuals?|residuos?"
    FORECAST = "Forecast", r"forecasts?|forecasting|peramalan|ramalan|pronosticos?|previsao"
    PREDICTED = (
        "Actual and Predicted Values",
        r"(?:actual|aktual|true|real|observed) (?:\w+ ){0,2}(?:vs?|versus|and|dan) pred\w*"
        r"|pred\w* (?:\w+ ){0,2}(?:vs?|versus|and|dan) (?:actual|aktual|true|real|observed)",
    )
    ELBOW = "Elbow Plot", r"elbow(?: method)?"
    SILHOUETTE = "Silhouette Plot", r"silhouettes?"
    LEARNING_CURVE = "Learning Curve", r"learning curves?"
    TRAINING = (
        "Training Curves",
        r"loss(?:es)?|perdida|history|epochs?|(?:training|accuracy|acc) curves?"
        r"|(?:train\w*|val\w*|model) acc(?:uracy)?$|train\w* (?:\w+ )?val\w* acc(?:uracy)?",
    )
    CLASS_COUNTS = (
        "Distribution of the Classes",
        r"(?:class|label|target|sentiment) (?:distribution|counts?|balance)"
        r"|distribu\w+ (?:\w+ )?(?:kelas|clas\w+|label)",
    )
    DATA = (
        "",
        r"distribu\w+|hist(?:ogram|plot)\w*|(?:box|scatter|pair|count|line|violin) ?plots?|scatter"
        r"|corr|correl\w+|korelasi|p?acf|decompos\w+|(?:uni|bi)variate|eda|pca|t ?sne",
    )
    METRICS = "", r"comparison|perbandingan|compara\w+|accuracy|akurasi|f1|metrics?|performance|results?|hasil"

    def __init__(self, caption: str, words: str) -> None:
        self.caption = caption
        self.pattern = re.compile(rf"\b(?:{words})(?:\d{{0,3}})\b")


def plot_named(text: str) -> PlotKind | None:
    words = " ".join(words_of(text[:300]))
    return next((kind for kind in PlotKind if kind.pattern.search(words)), None)
