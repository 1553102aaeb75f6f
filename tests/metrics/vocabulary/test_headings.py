"""The words for metrics, and for the rest of a table."""

import pytest

from metrics.vocabulary.headings import heading_named, is_metric
from metrics.vocabulary.labels import is_score, read_label
from metrics.vocabulary.splits import SPLIT_WORDS
from metrics.vocabulary.table_words import average_named, counts_cases, role_named, role_of_names, sums_up

SPELLINGS = {
    "accuracy": ["Akurasi", "Exactitud", "Acurácia", "CA", "Top-1 Acc", "Accuracy % (Validation)", "valAcc"],
    "precision": ["Precisión", "Precisão", "metrics/precision(B)", "Precision on the test set"],
    "macro_f1": ["F1 Score (Macro)", "Skor F1 makro", "test_f1_macro"],
    "mse": ["Mean Squared Error (MSE)", "neg_mean_squared_error", "Erro quadrático médio"],
    "rmse": ["RMSE (kg)", "Root Mean Squared Error (RMSE)"],
    "g_mean": ["G-Mean", "Geometric mean"],
    "map50": ["mAP@0.5", "mAP@50"],
    "mask_map50_95": ["metrics/mAP50-95(M)"],
    "precision_at_5": ["P@5", "precision_at_5"],
    "ndcg_at_10": ["nDCG@10"],
}


@pytest.mark.parametrize("base", SPELLINGS)
def test_spellings_of_a_metric(base):
    assert {text: heading_named(text).base for text in SPELLINGS[base]} == dict.fromkeys(SPELLINGS[base], base)


def test_every_word_for_a_set_qualifies_a_metric():
    for split, languages in SPLIT_WORDS.items():
        for word in (word for words in languages.values() for word in words):
            for text in (f"{word} accuracy", f"Accuracy ({word})", f"{word}_acc".replace(" ", "_")):
                assert (heading_named(text).base, heading_named(text).split) == ("accuracy", split), text
            label = read_label(f"SVM {word} F1")
            assert (label.rest, label.split, label.metric) == ("SVM", split, "F1")


def test_the_better_end():
    for text in ("WER", "Perplexity", "Hausdorff distance", "Latency (ms)", "TT (Sec)", "Waktu pelatihan"):
        assert heading_named(text).higher_is_better is False, text
    for text in ("BLEU", "ROUGE-L", "mIoU", "FPS", "test_samples_per_second"):
        assert heading_named(text).higher_is_better, text
    assert heading_named("Size").higher_is_better is None and not is_metric("Training time")


@pytest.mark.parametrize(
    ("text", "metric", "rest", "statistic"),
    [
        ("OOD F1", "F1", "OOD", ""),
        ("rf_r2", "r2", "rf", ""),
        ("MAPE_with_news", "MAPE", "with_news", ""),
        ("Accuracy std dev", "Accuracy", "", "sd"),
        ("Rata-rata akurasi SVM", "akurasi", "SVM", "mean"),
        ("SVM Mean Squared Error (MSE)", "Mean Squared Error (MSE)", "SVM", ""),
    ],
)
def test_a_qualified_heading(text, metric, rest, statistic):
    label = read_label(text)
    assert (label.metric, label.rest, label.statistic, label.split) == (metric, rest, statistic, "")


def test_what_a_column_holds():
    headings = ["model_name", "Nama Kelas", "Query_ID", "max_depth", "cutoff_date", "Idioma", "Data Set", "Disease"]
    assert list(map(role_named, headings)) == ["model", "class", "query", "setting", "period", "part", "data set", ""]
    columns = [["2021", "2022"], ["Q_001", "Q_002"], ["Latih", "Uji"], ["Fold 1", "Mean"], ["VGG16", "VGG19"]]
    assert list(map(role_of_names, columns)) == ["period", "query", "split", "fold", ""]
    assert not any(map(is_score, ["Epochs", "ΔF1", "Test Images", "learning_rate"])) and is_score("Detection rate")


def test_totals_and_counts():
    assert all(map(sums_up, ["OVERALL", "Mean ± SD", "Rata-rata", "Weighted Avg."])) and not sums_up("M")
    assert list(map(average_named, ["macro_avg", "Promedio ponderado", "Average"])) == ["macro", "weighted", ""]
    assert all(map(counts_cases, ["n", "total_test_images", "Num_Queries"])) and not counts_cases("n_estimators")
