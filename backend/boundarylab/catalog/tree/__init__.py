"""The decision tree's catalog entry."""

from functools import partial

from boundarylab.catalog.entry import Entry, Place, Progress, Start, Variant
from boundarylab.catalog.topic import Topic
from boundarylab.catalog.tree.diagram import explain_questions
from boundarylab.catalog.tree.fitted import FittedTree
from boundarylab.catalog.tree.impurity import explain_impurity
from boundarylab.catalog.tree.params import TreeClassifierParams, TreeRegressorParams
from boundarylab.catalog.tree.pruning import explain_pruning
from boundarylab.catalog.tree.sklearn import in_sklearn
from boundarylab.catalog.tree.splits import explain_splits

_QUESTIONS = Topic("questions", "Questions", explain_questions)
_IMPURITY = Topic("impurity", "Impurity", explain_impurity)
_SPLITS = Topic("splits", "Splits", explain_splits)
_PRUNING = Topic("pruning", "Pruning", explain_pruning)

_variant = partial(
    Variant,
    fit=FittedTree,
    sklearn=in_sklearn,
    figures={"n_leaves": "leaves", "depth": "depth"},
    progress=Progress("impurity", "Impurity"),
    starts=[Start()],
)

ENTRY = Entry(
    "tree",
    "Decision tree",
    "A series of yes-or-no questions, each about one axis.",
    {
        "classification": _variant(TreeClassifierParams, topics=(_QUESTIONS, _IMPURITY, _SPLITS, _PRUNING)),
        "regression": _variant(TreeRegressorParams, topics=(_QUESTIONS, _SPLITS, _PRUNING)),
    },
    sklearn_imports=["tree.DecisionTreeClassifier", "tree.DecisionTreeRegressor"],
    place=Place(parametric=False, complexity=2),
)
