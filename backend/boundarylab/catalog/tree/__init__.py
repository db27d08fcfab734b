"""The decision tree's catalog entry."""

from functools import partial

from boundarylab.catalog.model import Entry, Topic, Variant
from boundarylab.catalog.tree.fitted import FittedTree
from boundarylab.catalog.tree.params import TreeClassifierParams, TreeRegressorParams
from boundarylab.catalog.tree.splits import explain_splits
from boundarylab.catalog.tree.topics import explain_pruning, explain_questions

_variant = partial(
    Variant,
    fit=FittedTree,
    topics=(
        Topic("questions", "Questions", explain_questions),
        Topic("splits", "Splits", explain_splits),
        Topic("pruning", "Pruning", explain_pruning),
    ),
    progress=("impurity", "Impurity"),
    on_wall=True,
)

ENTRY = Entry(
    "tree",
    "Decision tree",
    "A series of yes-or-no questions, each about one axis.",
    {"classification": _variant(TreeClassifierParams), "regression": _variant(TreeRegressorParams)},
)
