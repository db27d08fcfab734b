"""The models beyond the first five, each beside its peer with the same settings."""

import warnings
from importlib.util import find_spec

import numpy as np
from sklearn.cluster import DBSCAN, AgglomerativeClustering
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.mixture import GaussianMixture
from sklearn.naive_bayes import GaussianNB
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from boundarylab.algorithms.run import Clock
from boundarylab.api.fitting import reply_to
from boundarylab.api.schemas import FitRequest
from boundarylab.api.warmup import warm_up
from boundarylab.boundaries.view import View
from boundarylab.catalog.entries import CATALOG
from tests.benchmarks.workload import beside, fresh, timed
from tests.helpers import xy_of

C, R, K = "classification", "regression", "clustering"
REPEATS = 9
NET = {"hidden_layer_sizes": (6, 4), "activation": "tanh", "learning_rate_init": 0.03}
EVERY_EPOCH = {"n_iter_no_change": 200}


def on_powers(degree, model):
    return make_pipeline(StandardScaler(), PolynomialFeatures(degree, include_bias=False), StandardScaler(), model)


def converged_lasso(alpha):
    return Lasso(alpha, precompute=True, tol=1e-8, max_iter=10**7)


PEERS = {
    "Gradient boosting, 100 trees": ("gradient_boosting", C, {}, GradientBoostingClassifier()),
    "The same, to regress": ("gradient_boosting", R, {}, GradientBoostingRegressor()),
    "Network of 6 and 4, tanh, 200 epochs": ("mlp", C, NET, MLPClassifier(**NET, **EVERY_EPOCH)),
    "The same network, to regress": ("mlp", R, NET, MLPRegressor(**NET, **EVERY_EPOCH)),
    "Network of 100, ReLU, 200 epochs": ("mlp", C, {}, MLPClassifier(**EVERY_EPOCH)),
    "Polynomial, degree 15": ("linear", R, {"degree": 15}, on_powers(15, LinearRegression())),
    "Ridge, degree 9": ("ridge", R, {"degree": 9, "alpha": 0.1}, on_powers(9, Ridge(0.1))),
    "Lasso, degree 9": ("lasso", R, {"degree": 9, "alpha": 0.005}, on_powers(9, converged_lasso(0.005))),
    "Naive Bayes": ("naive_bayes", C, {}, GaussianNB()),
    "DBSCAN": ("dbscan", K, {"eps": 0.3}, DBSCAN(0.3)),
    "Gaussian mixture": ("gaussian_mixture", K, {"n_components": 3}, GaussianMixture(3)),
} | {
    f"Hierarchical, {linkage}": ("agglomerative", K, {"linkage": linkage}, AgglomerativeClustering(linkage=linkage))
    for linkage in ("ward", "complete", "average", "single")
}


def _fit_and_picture(peer, X, y, places):
    peer.fit(X, y)
    if hasattr(peer, "predict"):
        peer.predict(places)


def _in_turns(n, model, task, params, peer):
    times = []
    for data in (fresh(n) for _ in range(REPEATS)):
        xy = xy_of(data)
        if task == R:
            theirs = xy[:, :1], xy[:, 1], np.linspace(xy[:, 0].min(), xy[:, 0].max(), 256)[:, None]
        else:
            theirs = xy, np.array(data["label"]).astype(int), View.around(xy).pixels()
        request = FitRequest.model_validate({"points": data, "task": task, "params": params})
        times.append((timed(reply_to, request, CATALOG[model], Clock()), timed(_fit_and_picture, peer, *theirs)))
    return beside(*zip(*times, strict=True))


def in_process():
    """The fit, its steps, its scores and its picture. A peer with no `predict` only fits."""
    yield ["Model", "Points", "Boundary Lab", "Peer", "Quicker"]
    warm_up()
    warnings.simplefilter("ignore", ConvergenceWarning)  # The networks are meant to run all their epochs.
    yield from ([name, 500, *_in_turns(500, *case)] for name, case in PEERS.items())
    if find_spec("pycontree"):
        from pycontree import ConTree

        for n in (150, 500):
            yield ["Best tree, depth 3", n, *_in_turns(n, "optimal_tree", C, {"max_depth": 3}, ConTree(max_depth=3))]
