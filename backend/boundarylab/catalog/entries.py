"""Every model that Boundary Lab offers, in the order that the page lists them."""

from boundarylab.catalog import adaboost, forest, kmeans, knn, linear, logistic, perceptron, svm, tree, vote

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
)

CATALOG = {entry.id: entry for entry in (*_MODELS, vote.entry(_MODELS))}
