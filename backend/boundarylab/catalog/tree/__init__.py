"""The decision tree's catalog entry."""

from functools import partial

from boundarylab.catalog.entry import Entry, Start, Variant
from boundarylab.catalog.topic import Topic
from boundarylab.catalog.tree.fitted import FittedTree
from boundarylab.catalog.tree.params import TreeClassifierParams, TreeRegressorParams
from boundarylab.catalog.tree.sklearn import in_sklearn
from boundarylab.catalog.tree.splits import explain_splits
from boundarylab.catalog.tree.topics import explain_pruning, explain_questions

_variant = partial(
    Variant,
    fit=FittedTree,
    sklearn=in_sklearn,
    figures={"n_leaves": "leaves", "depth": "depth"},
    topics=(
        Topic("questions", "Questions", explain_questions),
        Topic("splits", "Splits", explain_splits),
        Topic("pruning", "Pruning", explain_pruning),
    ),
    progress=("impurity", "Impurity"),
    starts=[Start()],
)

ENTRY = Entry(
    "tree",
    "Decision tree",
    "A series of yes-or-no questions, each about one axis.",
    {"classification": _variant(TreeClassifierParams), "regression": _variant(TreeRegressorParams)},
    sklearn_imports=["tree.DecisionTreeClassifier", "tree.DecisionTreeRegressor"],
)
