"""The settings of models that a chapter may print, by their keywords in scikit-learn, Keras, Transformers and YOLO."""

from __future__ import annotations

import re

# Each plain name with its keywords, in the order of a table's rows.
_OF_NUMBERS = {
    "Input size": "input_shape imgsz img_size image_size",
    "Maximum epochs": "epochs n_epochs num_epochs num_train_epochs max_epochs",
    "Patience (epochs)": "patience",
    "Batch size": "batch batch_size per_device_train_batch_size",
    "Learning rate": "learning_rate lr lr0 eta learning_rate_init",
    "Final learning rate (share of the first)": "lrf",
    "Momentum": "momentum",
    "Weight decay": "weight_decay",
    "Warm-up epochs": "warmup_epochs",
    "Warm-up steps": "warmup_steps",
    "Dropout": "dropout dropout_rate",
    "Hidden layer sizes": "hidden_layer_sizes",
    "Number of estimators": "n_estimators",
    "Maximum depth": "max_depth",
    "Number of leaves": "num_leaves",
    "Minimum cases to split a node": "min_samples_split",
    "Minimum cases in a leaf": "min_samples_leaf min_child_samples",
    "Minimum child weight": "min_child_weight",
    "Features tried at a split": "max_features",
    "Share of cases for each tree": "subsample",
    "Share of features for each tree": "colsample_bytree",
    "Number of neighbors": "n_neighbors",
    "Number of clusters": "n_clusters",
    "C": "c",
    "Gamma": "gamma",
    "Degree": "degree",
    "Alpha": "alpha",
    "L1 regularization": "reg_alpha",
    "L2 regularization": "reg_lambda",
    "L1 ratio": "l1_ratio",
    "Variance smoothing": "var_smoothing",
    "Order (p, d, q)": "order",
    "Seasonal order (P, D, Q, s)": "seasonal_order",
    "Maximum iterations": "max_iter",
    "Class weights": "class_weight",
    "Validation share": "validation_split",
    "Random seed": "random_state seed",
}
_OF_WORDS = {
    "Optimizer": "optimizer",
    "Loss function": "loss",
    "Activation": "activation",
    "Kernel": "kernel",
    "Split criterion": "criterion",
    "Penalty": "penalty",
    "Solver": "solver",
    "Distance": "metric",
}
PLAIN_NAMES = (*_OF_WORDS, "Pretrained weights", "Neighbors’ weights", *_OF_NUMBERS)
_NAMES = {keyword: name for name, keywords in (_OF_NUMBERS | _OF_WORDS).items() for keyword in keywords.split()}
# `weights` may also be a file.
_WEIGHTS = {"imagenet": "Pretrained weights", "uniform": "Neighbors’ weights", "distance": "Neighbors’ weights"}
_FOR_A_NUMBER = {"auto", "scale", "sqrt", "log2", "balanced", "none"}
_DISTANCES = {"euclidean", "manhattan", "minkowski", "cosine", "chebyshev", "hamming"}
# As in "rbf", "l2" and "categorical_crossentropy". No path, file or key looks like this.
_TERM = re.compile(r"[A-Za-z]{1,14}(?:[_-][A-Za-z]{1,14}){0,3}[12]?")
_SPELLED = ("ImageNet", "Adam", "AdamW", "Nadam", "SGD", "RMSprop", "RBF", "ReLU", "MSE", "MAE", "L1", "L2", "Gini")
SPELLINGS = {word.lower(): word for word in _SPELLED}
SEARCHED = re.compile(r"(?i)(?:best|optimal|tuned|mejores|melhores)[\w ]{0,30}?par[aáâ]m|parameter terbaik")


def setting_named(keyword: str, word: str = "") -> str:
    """The plain name of a known setting, if it can have this `word` as its value, or else a number."""
    # A pipeline puts its step before the keyword, as in svc__C.
    keyword = keyword.rpartition("__")[2].lower()
    if keyword == "weights":
        return _WEIGHTS.get(word, "")
    name = _NAMES.get(keyword, "")
    if name == "Distance":
        return name if word in _DISTANCES else ""
    if name in _OF_WORDS:
        return name if _TERM.fullmatch(word) else ""
    return name if not word or word.lower() in _FOR_A_NUMBER else ""
