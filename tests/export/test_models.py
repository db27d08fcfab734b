"""The exported code is run, and its predictions are held against the server's."""

import numpy as np
import pytest

from boundarylab.catalog.entries import CATALOG
from boundarylab.catalog.source import STAND_IN
from tests.export.running import clouds, export, run, wave
from tests.helpers import points, xy_of

C, R, K, A = "classification", "regression", "clustering", "anomaly"
DATA = {
    "two": clouds(2),
    "three": clouds(3),
    "apart": clouds(3, apart=12),
    "stretched": clouds(3, stretch=(40, 0.2), shift=(300, 0)),
    "unix": clouds(3, shift=(1.7e9, 0)),
    "tiny": clouds(2, stretch=(1e-9, 1e-9)),
    "one class": clouds(1),
    "xor": points([0, 0, 1, 1], [0, 1, 0, 1], "abba"),
    "grid": points(*np.random.default_rng(0).integers(0, 5, (2, 60)) / 10, np.arange(60) % 3),
    "wave": wave(),
    "far wave": wave(shift=(1.7e9, 1e9)),
    "tiny wave": wave(stretch=(1, 1e-9)),
    "tall wave": wave(stretch=(30, 500)),
}
PRUNED = {"model": "tree", "params": {"max_depth": 3, "min_leaf_size": 8}}
SMALL = {"hidden_layer_sizes": [6, 4], "activation": "tanh", "learning_rate_init": 0.03, "max_iter": 30}
SAME = [
    ("tree", C, "three", {"max_depth": 2}),
    ("tree", C, "three", {"criterion": "entropy", "min_samples_leaf": 7, "min_samples_split": 25}),
    ("tree", C, "three", {"max_leaf_nodes": 4}),
    ("tree", C, "three", {"criterion": "entropy", "ccp_alpha": 0.08}),
    ("tree", C, "three", {"min_leaf_size": 6}),
    ("tree", C, "three", {"validation_share": 0.3, "min_samples_leaf": 3}),
    ("tree", C, "unix", {"max_depth": 2}),
    ("tree", C, "tiny", {"max_depth": 2}),
    ("tree", C, "one class", {}),
    ("tree", R, "wave", {}),
    ("tree", R, "wave", {"criterion": "absolute_error", "max_depth": 1}),
    ("tree", R, "wave", {"validation_share": 0.3, "min_leaf_size": 3}),
    ("tree", R, "far wave", {"ccp_alpha": 0.01}),
    ("tree", R, "tiny wave", {"ccp_alpha": 1e-20}),
    ("forest", C, "three", {"bootstrap": False, "max_features": None, "max_depth": 2, "n_estimators": 3}),
    ("forest", R, "far wave", {"bootstrap": False, "max_depth": 3, "n_estimators": 3}),
    ("adaboost", C, "two", {"n_estimators": 12}),
    ("adaboost", C, "unix", {"n_estimators": 8, "learning_rate": 0.4, "criterion": "entropy"}),
    ("adaboost", C, "xor", {}),
    ("adaboost", C, "two", {"criterion": "misclassification"}),
    ("adaboost", C, "unix", {"criterion": "misclassification", "max_depth": 3, "learning_rate": 0.5}),
    ("svm", C, "stretched", {"gamma": "scale"}),
    ("svm", C, "stretched", {"gamma": "auto", "standardize": True, "C": 10}),
    ("svm", C, "unix", {"gamma": 2}),
    ("svm", C, "unix", {"kernel": "linear", "multiclass": "ovr"}),
    ("svm", C, "three", {"kernel": "poly", "degree": 2, "coef0": 1, "gamma": 0.5}),
    ("svm", C, "stretched", {"kernel": "poly", "coef0": 1, "standardize": True}),
    ("svm", C, "apart", {"kernel": "linear", "hard_margin": True, "C": 1e-4}),
    ("svm", C, "two", {"hard_margin": True, "gamma": 5, "C": 0.01}),
    ("svm", C, "two", {"kernel": "linear", "hard_margin": True, "C": 0.05}),
    ("svm", R, "wave", {"epsilon": 0.4, "C": 3}),
    ("svm", R, "far wave", {"gamma": "auto"}),
    ("svm", R, "tall wave", {"standardize": True}),
    ("svm", R, "wave", {"kernel": "poly", "coef0": 1}),
    ("svm", A, "unix", {"nu": 0.2, "gamma": 0.5}),
    ("svm", A, "three", {"nu": "auto", "kernel": "linear"}),
    ("svm", A, "stretched", {"nu": 0.01, "kernel": "linear", "standardize": True}),
    ("svm", A, "three", {"nu": 0.11, "kernel": "poly", "degree": 2, "coef0": 1}),
    ("kmeans", K, "three", {"n_clusters": 5, "watch_seeding": True}),
    ("kmeans", K, "unix", {"n_clusters": 4, "init": "random", "replay": 3}),
    ("kmeans", K, "stretched", {"n_clusters": 3, "init": [[300, 0], [250, 0.2], [350, 0]], "standardize": True}),
    ("kmeans", K, "three", {"n_clusters": 3, "init": [[0, 0], [1, 1], [99, 99]]}),
    ("kmeans", K, "three", {"n_clusters": 3, "init": [[0, 0], [1, 1], [99, 99]], "metric": "manhattan"}),
    ("kmeans", K, "stretched", {"n_clusters": 4, "metric": "manhattan", "standardize": True}),
    ("linear", R, "far wave", {}),
    ("logistic", C, "two", {"C": 0.02}),
    ("logistic", C, "unix", {}),
    ("logistic", C, "stretched", {"C": 0.05, "standardize": True}),
    ("perceptron", C, "two", {"shuffle": False, "max_iter": 7}),
    ("knn", C, "stretched", {"n_neighbors": 4, "standardize": True}),
    ("knn", C, "unix", {"n_neighbors": 50}),
    ("knn", C, "grid", {"n_neighbors": 4}),
    ("knn", R, "grid", {"n_neighbors": 15}),
    ("knn", R, "wave", {"n_neighbors": 200}),
    ("gradient_boosting", C, "two", {"n_estimators": 20, "max_depth": 1}),
    ("gradient_boosting", C, "unix", {"n_estimators": 10, "max_depth": 1, "learning_rate": 0.5}),
    ("gradient_boosting", R, "wave", {}),
    ("gradient_boosting", R, "far wave", {"n_estimators": 20, "max_depth": 2}),
    ("optimal_tree", C, "three", {}),
    ("optimal_tree", C, "unix", {"max_depth": 2}),
    ("optimal_tree", C, "grid", {"max_depth": 4}),
    ("optimal_tree", C, "grid", {"max_depth": 1}),
    ("optimal_tree", C, "one class", {}),
    ("dbscan", K, "three", {"eps": 0.6}),
    ("dbscan", K, "stretched", {"eps": 0.3, "min_samples": 3, "standardize": True}),
    ("gaussian_mixture", K, "unix", {"n_components": 3, "n_init": 3}),
    ("gaussian_mixture", K, "stretched", {"n_components": 3, "covariance_type": "tied", "tol": 1e-4}),
    ("gaussian_mixture", K, "tiny", {"n_components": 2, "covariance_type": "diag"}),
    ("gaussian_mixture", K, "stretched", {"n_components": 4, "covariance_type": "spherical"}),
    ("agglomerative", K, "unix", {"n_clusters": 4}),
    ("agglomerative", K, "stretched", {"n_clusters": 5, "linkage": "average", "standardize": True}),
    ("linear", R, "wave", {"degree": 15}),
    ("linear", R, "far wave", {"degree": 4}),
    ("ridge", R, "wave", {}),
    ("ridge", R, "tall wave", {"degree": 15, "alpha": 1e-6}),
    ("ridge", R, "wave", {"degree": 5, "alpha": 0}),
    ("lasso", R, "wave", {"alpha": 0.2}),
    ("lasso", R, "tall wave", {"degree": 9}),
    ("lasso", R, "wave", {"degree": 15, "alpha": 1e-4}),
    ("lasso", R, "wave", {"degree": 12, "alpha": 1e-5}),
    ("naive_bayes", C, "two", {}),
    ("naive_bayes", C, "unix", {"var_smoothing": 0}),
    ("naive_bayes", C, "stretched", {"var_smoothing": 0.5}),
    ("mlp", C, "two", {"max_iter": 20}),
    ("mlp", C, "unix", SMALL | {"batch_size": 32, "alpha": 0.1}),
    ("mlp", C, "stretched", SMALL | {"solver": "sgd", "activation": "logistic", "batch_size": 500}),
    ("mlp", R, "tall wave", SMALL),
    ("mlp", R, "far wave", SMALL | {"solver": "sgd", "activation": "relu"}),
    ("mlp", R, "wave", SMALL | {"solver": "sgd", "learning_rate_init": 3, "max_iter": 4}),
    ("mlp", R, "wave", SMALL | {"solver": "sgd", "learning_rate_init": 1000, "batch_size": 1}),
    ("vote", C, "three", {"members": [{"model": "knn", "params": {"n_neighbors": 1}}, PRUNED]}),
    ("vote", R, "wave", {"members": [{"model": "knn"}, {"model": "linear"}, PRUNED]}),
]
RANDOM = [
    ("gradient_boosting", C, "apart", {"n_estimators": 20, "subsample": 0.5}),
    ("tree", C, "apart", {"max_features": 1}),
    ("forest", C, "unix", {"n_estimators": 30, "max_samples": 0.7}),
    ("forest", C, "apart", {"n_estimators": 30, "max_samples": 0.1}),
    ("forest", C, "apart", {"n_estimators": 30, "features_per": "tree"}),
    ("forest", R, "wave", {"n_estimators": 30}),
    ("adaboost", R, "wave", {"n_estimators": 20}),
    ("perceptron", C, "two", {"max_iter": 5}),
]
STUMP = {"round": 1, "axis": "x", "threshold": 0, "below": "0", "above": "1"}
STAND_INS = [
    ("tree", C, "three", {"criterion": "misclassification"}),
    ("tree", C, "three", {"min_leaf_size": 4, "ccp_alpha": 0.01}),
    ("adaboost", C, "two", {"n_estimators": 3, "stumps": [STUMP]}),
    ("perceptron", C, "three", {"shuffle": False, "max_iter": 5}),
    ("svm", C, "unix", {"kernel": "poly"}),
    ("vote", C, "three", {"members": [{"model": "perceptron", "params": {"max_iter": 5}}]}),
]


def compared(client, model, task, data, params):
    """The script, and at which of the points and of 400 other places it answers as the server does."""
    data, panel = DATA[data], {"task": task, "params": params, "seed": 2**40 + 1}
    xy = xy_of(data)
    around = np.random.default_rng(0).uniform(xy.min(axis=0), xy.max(axis=0), (400, 2))
    reply = client.post(f"/api/fit/{model}", json={"points": data, "queries": points(*around.T), **panel}).json()
    ours, places = np.array(reply["predictions"] + reply["query_predictions"]), np.vstack([xy, around])
    code = export(client, "script", data, [{"model": model, **panel}])["text"]
    variables = run(code)
    fitted = variables[f"{model}_1"]
    if task == A:
        return code, variables["is_outlier"](fitted, places) == (ours == "outlier")
    if task == R:
        return code, abs(fitted.predict(places[:, :1]) - ours) / xy[:, 1].std()
    if not hasattr(fitted, "predict"):  # No rule for new places, on either side.
        train = variables["train"]
        assert set(ours[len(xy) :]) | set(ours[: len(xy)][~train]) == {None}
        theirs = (fitted[-1] if hasattr(fitted, "steps") else fitted).labels_
        own = ours[: len(xy)][train]
        return code, ((theirs[:, None] == theirs) == (own[:, None] == own)).all(axis=1) & ((theirs < 0) == (own < 0))
    return code, fitted.predict(places) == ours


def test_every_model_and_task_is_exported_and_compared():
    offered = {(entry.id, task) for entry in CATALOG.values() for task in entry.variants}
    assert {(model, task) for model, task, *_ in SAME + RANDOM} == offered


@pytest.mark.parametrize(("model", "task", "data", "params"), SAME, ids=str)
def test_the_code_predicts_as_we_do(client, model, task, data, params):
    code, result = compared(client, model, task, data, params)
    assert STAND_IN not in code
    # Two SVM solvers stop at different places within their tolerance.
    if task == R:
        assert result.max() < (0.01 if model == "svm" else 1e-5)
    else:
        assert np.count_nonzero(~result) <= (model == "svm")


@pytest.mark.parametrize(("model", "task", "data", "params"), RANDOM, ids=str)
def test_other_random_numbers_are_declared_at_the_seed(client, model, task, data, params):
    code, result = compared(client, model, task, data, params)
    said = code[code.index("# %% 1.") : code.index("random_state=")]
    assert "other random numbers" in " ".join(said.replace("#", "").split())
    assert result[:100].mean() < 0.15 if task == R else result[:100].mean() > 0.8


@pytest.mark.parametrize(("model", "task", "data", "params"), STAND_INS, ids=str)
def test_a_different_model_is_never_passed_off_as_the_same(client, model, task, data, params):
    code, _ = compared(client, model, task, data, params)
    assert STAND_IN in code
    assert "(a stand-in)" in code
