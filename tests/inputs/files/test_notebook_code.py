"""A notebook's code says whose each output is, or nothing where it cannot be known."""

import pytest

from inputs.files.file import File
from inputs.files.source import read_file
from tests.notebooks import code, markdown, notebook, printed

OUTPUT = printed("Accuracy: 0.9")
SCORE = "p = m.predict(X_test)\nprint(accuracy_score(y_test, p))"


def source_of(*cells):
    return read_file(File("file", *notebook(*cells)))


def subjects(*cells):
    return [(block.context.model, block.context.split) for block in source_of(*cells).blocks]


@pytest.mark.parametrize(
    ("making", "model"),
    [
        ("%%time\n!pip install x\nif True:\n    %cd /content\n%time m = SVC()", "SVM"),
        ("print 'old'\nm = SVC()", "SVM"),
        ("s = GridSearchCV(SVC(), grid).fit(X_train, y_train)\nm = s.best_estimator_", "Tuned SVM"),
        ("m = SVC(**study.best_params)", "Tuned SVM"),
        ("m = VotingClassifier([('a', SVC()), ('b', GaussianNB())], voting='soft')", "Soft Voting Ensemble"),
        ("m = VotingClassifier([('a', SVC())])", "Hard Voting Ensemble"),
        ("m = make_pipeline(SelectFromModel(RandomForestClassifier()), SVC())", "SVM"),
        ("kf_lstm = Sequential()\nkf_lstm.add(LSTM(5))\nm = kf_lstm", "KF-LSTM"),
        ("m = Sequential([Conv1D(8, 3), Bidirectional(LSTM(5)), Dense(1)])", "CNN-BiLSTM"),
        ("m = Sequential([Conv2D(8, 3), Dense(1)])", ""),
        ("def build():\n    b = ResNet50()\n    return Model(b.input, Dense(2)(b.output))\nm = build()", "ResNet50"),
        ("name = 'google/electra-small'\nm = AutoModel.from_pretrained(name)", "ELECTRA-small"),
        ("m = cnn_learner(data, models.resnet34)", "ResNet34"),
        ("svm = RandomForestClassifier()\nm = svm", "Random Forest"),
        ("m = SVC()\nm = joblib.load('saved.pkl')", ""),
        ("if fast:\n    m = SVC()\nelse:\n    m = GaussianNB()", ""),
        ("for m in [SVC(), GaussianNB()]:\n    m.fit(X_train, y_train)", ""),
        ("# m = SVC()\nnote = 'm = SVC()'", ""),
    ],
)
def test_the_model_is_the_one_that_predicted_in_its_fullest_name(making, model):
    assert subjects(code(making), code(SCORE, OUTPUT)) == [(model, "test")]


def test_a_heading_completes_a_name_unless_the_code_has_that_model_too():
    plain = code("m = Sequential([LSTM(5)])")
    cells = markdown("## KF-LSTM"), plain, markdown("## Results"), code(SCORE, OUTPUT)
    assert subjects(*cells) == [("KF-LSTM", "test")]
    tuned = code("m = GridSearchCV(m, grid)")
    cells = markdown("# Tuned SVM"), code("m = SVC()"), code(SCORE, OUTPUT), tuned, code(SCORE, OUTPUT)
    assert subjects(*cells) == [("SVM", "test"), ("Tuned SVM", "test")]
    vote = code("print(accuracy_score(y_test, mode([p_svm, p_knn])))", OUTPUT)
    assert subjects(markdown("# SVM"), vote, markdown("# Ensemble"), vote) == [("", "test"), ("Ensemble", "test")]


@pytest.mark.parametrize(
    ("counts", "model"),
    [((1, 2, 3), "SVM"), ((1, 3, 2), "Random Forest"), ((1, 9, 4), ""), ((5, 9, 20), "SVM"), ((1, 1, 1), "SVM")],
)
def test_cells_are_followed_in_the_order_in_which_they_were_run(counts, model):
    first, second, third = counts
    cells = code("m = RandomForestClassifier()", count=first), code("m = SVC()", count=second)
    assert subjects(*cells, code(SCORE, OUTPUT, count=third)) == [(model, "test")]


@pytest.mark.parametrize(
    ("scoring", "split"),
    [
        ("def show(model, X_test, y):\n    print(model.score(X_test, y))\nshow(m, X_val, y_val)", "validation"),
        ("for a, b in kf.split(X):\n    X_test = X[b]\n    print(m.score(X_test, y[b]))", "cross-validation"),
        ("g = gen.flow_from_directory(BASE + '/test')\nm.evaluate(g)", "test"),
        ("s = StandardScaler().fit(X_train)\nprint(m.score(s.transform(X_test), y))", "test"),
        ("print(m.score(X_train, y_train), m.score(X_test, y_test))", ""),
        ("m.fit(X_train, y_train, validation_data=(X_test, y_test))", ""),
    ],
)
def test_the_set_is_that_of_the_cases_scored(scoring, split):
    assert subjects(code("m = SVC()"), code(scoring, OUTPUT)) == [("SVM", split)]
    assert source_of(code(scoring, OUTPUT)).excerpts[0].loops_over_folds == (split == "cross-validation")


def test_what_the_code_spells_out_is_offered():
    source = source_of(
        code("df = pd.read_csv(os.path.join(home, 'data', 'loans.csv'))\nT = 'paid'\ny = df[T].values\nN = 30"),
        code("a = SVC(C=10, kernel='rbf', cache='/home/me/x', gamma=g).fit(X, y)\nb = GaussianNB(priors=(0.5, 0.5))"),
        code("c = VGG16()\nc.compile(optimizer=Adam(learning_rate=1e-3))\nc.fit(d, epochs=N, batch_size=8)"),
        code("c.fit(d, epochs=5, batch_size=8)\nk = ['no', 'yes']\nplot(cm, display_labels=k)", OUTPUT),
    )
    assert source.code.settings == {
        "SVM": {"C": 10, "kernel": "rbf"},
        "VGG16": {"optimizer": "Adam", "learning_rate": 0.001, "batch_size": 8},
    }
    assert (source.code.data_files, source.code.targets) == (["loans.csv"], {"paid"})
    assert source.excerpts[0].class_names == ("no", "yes")


@pytest.mark.parametrize("odd", ["x = " + "a + " * 5000 + "a", "(" * 900, "def f():\n    f(); f()\nf()", "\0"])
def test_code_that_cannot_be_followed_costs_only_its_own_hints(odd):
    assert subjects(code(odd), code(f"m = SVC()\n{SCORE}", OUTPUT)) == [("SVM", "test")]
