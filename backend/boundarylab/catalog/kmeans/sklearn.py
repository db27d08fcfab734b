"""K-Means, started from the very centres that the panel started from."""

from boundarylab.algorithms.scaling import Scaling
from boundarylab.catalog.kmeans.fitted import FittedKMeans
from boundarylab.catalog.kmeans.params import KMeansParams
from boundarylab.catalog.sklearn import far_from_zero, scaled
from boundarylab.catalog.source import call, keyword, list_of, noted


def _start(params: KMeansParams, fitted: FittedKMeans) -> str:
    X = fitted.problem.X
    centres = fitted.centres([step.phase for step in fitted.history].index("start"))
    note = "The centres that you placed."
    if isinstance(params.init, str):
        note = "scikit-learn would draw other random numbers, so these are the centres that the panel started from."
    if params.standardize or far_from_zero(X):
        centres = Scaling.learn(X, standardize=params.standardize).apply(centres)
        note += " They are in the scaler's units."
    if any(step.n_empty for step in fitted.history) and params.metric == "euclidean":
        note += " A centre is left with no points on the way, and scikit-learn may move it to another place."
    return noted(note, f"init=np.array({list_of(map(repr, centres.tolist()))})")


def in_sklearn(params: KMeansParams, fitted: FittedKMeans) -> str:
    start = _start(params, fitted)
    if params.metric == "manhattan":
        model = noted("scikit-learn's KMeans has no Manhattan distance, so this is our own.", call("KMedians", start))
    else:
        model = call("KMeans", keyword("n_clusters", params.n_clusters), start, "n_init=1", "tol=0")
    return scaled(model, fitted.problem, standardize=params.standardize)
