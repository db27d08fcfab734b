"""Every model that Boundary Lab offers, in the order that the page lists them."""

from boundarylab.catalog import (
    _more_boost,
    _more_clusters,
    _more_curves,
    _more_net,
    adaboost,
    forest,
    kmeans,
    knn,
    linear,
    logistic,
    perceptron,
    svm,
    tree,
    vote,
)
from boundarylab.catalog.params import DataTraits, Value, suited

_MODELS = (
    tree.ENTRY,
    forest.ENTRY,
    adaboost.ENTRY,
    svm.ENTRY,
    kmeans.ENTRY,
    linear.ENTRY,
    logistic.ENTRY,
    perceptron.ENTRY,
    knn.ENTRY,
    *_more_boost.MODELS,
    *_more_clusters.MODELS,
    *_more_curves.MODELS,
    *_more_net.MODELS,
)

CATALOG = {entry.id: entry for entry in (*_MODELS, vote.entry(_MODELS))}


def suits(data: DataTraits) -> dict[str, Value]:
    """The starting values that suit a data set, by parameter name."""
    variants = [variant for entry in CATALOG.values() for variant in entry.variants.values()]
    return {name: value for variant in variants for name, value in suited(variant.params, data).items()}
