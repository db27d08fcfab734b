"""Every model that Boundary Lab offers, in the order that the page lists them."""

from collections.abc import Sequence

from boundarylab.catalog import (
    adaboost,
    agglomerative,
    dbscan,
    forest,
    gaussian_mixture,
    gradient_boosting,
    kmeans,
    knn,
    lasso,
    linear,
    logistic,
    mlp,
    naive_bayes,
    optimal_tree,
    perceptron,
    ridge,
    svm,
    tree,
    vote,
)
from boundarylab.catalog.entry import Entry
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
    gradient_boosting.ENTRY,
    optimal_tree.ENTRY,
    gaussian_mixture.ENTRY,
    dbscan.ENTRY,
    agglomerative.ENTRY,
    ridge.ENTRY,
    lasso.ENTRY,
    naive_bayes.ENTRY,
    mlp.ENTRY,
)


def catalog_with(own: Sequence[Entry]) -> dict[str, Entry]:
    """With a person's own models, which may also vote."""
    models = (*own, *_MODELS)
    return {entry.id: entry for entry in (*models, vote.entry(models))}


CATALOG = catalog_with(())


def suits(data: DataTraits) -> dict[str, Value]:
    """The starting values that suit a data set, by parameter name, and its `y_unit` unless that is 1."""
    variants = [variant for entry in CATALOG.values() for variant in entry.variants.values()]
    starts = {name: value for variant in variants for name, value in suited(variant.params, data).items()}
    return starts if (y_unit := data.y_unit) == 1 else starts | {"y_unit": y_unit}
