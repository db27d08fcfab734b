"""Every model that Boundary Lab offers, in the order that the page lists them."""

from boundarylab.catalog import adaboost, forest, kmeans, svm, tree

_ENTRIES = (
    tree.ENTRY,
    forest.ENTRY,
    adaboost.ENTRY,
    svm.ENTRY,
    kmeans.ENTRY,
)
CATALOG = {entry.id: entry for entry in _ENTRIES}
