"""The models that students use, by the names that they have in code and in headings."""

from __future__ import annotations

import re

# Each model's name, what names it anywhere, and what names it only as a whole word.
_MODELS = (
    ("Random Forest", "random ?forest", "rf|rfc|rfr"),
    ("Extra Trees", "extra ?trees?", ""),
    ("Decision Tree", "decision ?tree", "dt|dtc|dtree"),
    ("Logistic Regression", "logistic(?: ?regression)?", "log ?reg|logit"),
    ("Linear Regression", "linear ?regression", "lin ?reg"),
    ("Linear SVM", "linear ?sv[cm]", ""),
    ("SVM", "support ?vector", "svm|svc"),
    ("SVR", "", "svr"),
    ("KNN", "k[- ]?(?:nearest[- ]?)?neighbou?r", "k-?nn"),
    ("Naive Bayes", "na[iï]ve[- ]?bayes|(?:gaussian|multinomial|bernoulli|complement|categorical) ?nb", "[gmb]?nb"),
    ("XGBoost", "xgboost", "xgb"),
    ("LightGBM", "light ?gbm", "lgbm?"),
    ("CatBoost", "cat ?boost", ""),
    ("AdaBoost", "ada ?boost", ""),
    ("Gradient Boosting", "gradient ?boost", "gbc|gbm"),
    ("Voting Ensemble", "voting", ""),
    ("Stacking Ensemble", "stacking", ""),
    ("Bagging", "bagging", ""),
    ("MLP", "multi-? ?layer perceptron", "mlp"),
    ("LDA", "linear ?discriminant", ""),
    ("Ridge", "", "ridge"),
    ("Lasso", "", "lasso"),
    ("K-Means", "k[- ]?means", ""),
    ("SARIMAX", "", "sarimax"),
    ("SARIMA", "seasonal arima", "sarima"),
    ("ARIMAX", "", "arimax"),
    ("ARIMA", "", "arima"),
    ("Prophet", "", "(?:fb)?prophet"),
    ("Holt-Winters", "holt[- ]?winters", ""),
    ("Seasonal Naive", "seasonal na[iï]ve", "snaive"),
    ("Naive", "", "na[iï]ve"),
    ("BiLSTM", "bi[- ]?lstm", ""),
    ("LSTM", "", "lstm"),
    ("GRU", "", "gru"),
    ("CNN", "convolutional neural", "cnn"),
    ("ANN", "artificial neural", "ann"),
)
_KNOWN = re.compile(
    "|".join(
        rf"(?<![a-z])({'|'.join(filter(None, (long, short and f'(?:{short})(?![a-z])')))})"
        for _, long, short in _MODELS
    )
)
# These keep the version that was written, as in ResNet50.
_NETWORK = re.compile(
    r"(?i)(?<![a-z])yolo[-_]?v?\d{1,2}[nsmlx](?![a-z])"
    r"|(?<![a-z])(?:(?:res|dense|mobile|efficient|alex|google?|squeeze|nas)net|vgg|inception|xception|convnext|yolo"
    r"|(?:distil|ro|indo|al)?berta?(?![a-z]))(?:[-_]?[vb]?\d{1,3})*(?:[-_]?(?:small|large|tiny))?"
)


def models_in(text: str) -> list[str]:
    """The models that some words or a name in code speak of, each once."""
    words = re.sub(
        r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|_", " ", text.replace("XGBoost", "xgboost")
    ).lower()
    known = [_MODELS[(found.lastindex or 1) - 1][0] for found in _KNOWN.finditer(words)]
    return list(dict.fromkeys(_NETWORK.findall(text) or known))


def model_named(text: str) -> str:
    """The one model that it names, if there is just one."""
    models = models_in(text)
    return models[0] if len(models) == 1 else ""
