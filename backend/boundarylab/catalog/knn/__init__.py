"""The catalog entry of k nearest neighbours."""

from functools import partial

from boundarylab.catalog.entry import Entry, Place, Variant
from boundarylab.catalog.knn.fitted import FittedNeighbours, KnnParams, KnnRegressorParams
from boundarylab.catalog.knn.topics import explain_neighbours
from boundarylab.catalog.sklearn import scaled
from boundarylab.catalog.source import call, keyword
from boundarylab.catalog.topic import Topic


def in_sklearn(params: KnnParams, fitted: FittedNeighbours) -> str:
    name = "NeighborsClassifier" if fitted.problem.classifying else "NeighborsRegressor"
    return scaled(call(name, keyword("n_neighbors", fitted.k)), fitted.problem, standardize=params.standardize)


_variant = partial(
    Variant, fit=FittedNeighbours, sklearn=in_sklearn, topics=(Topic("neighbours", "Neighbours", explain_neighbours),)
)

ENTRY = Entry(
    "knn",
    "Nearest neighbours",
    "Ask the k closest training points, and take their vote or their mean.",
    {"classification": _variant(KnnParams, needs_two_classes=True), "regression": _variant(KnnRegressorParams)},
    sklearn_imports=["base.ClassifierMixin", "base.RegressorMixin", "neighbors.KDTree"],
    place=Place(parametric=False, complexity=1),
)
