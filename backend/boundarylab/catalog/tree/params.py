"""A tree's settings. The forest shares most of them."""

from typing import Any, Literal

from boundarylab.algorithms.tree.builder import BOTH_AXES, NO_LIMIT, ONLY_X, RANDOM_AXIS, Rules
from boundarylab.algorithms.tree.history import Design
from boundarylab.algorithms.tree.impurity import CRITERIA
from boundarylab.catalog.params import Params, setting

ClassCriterion = Literal["gini", "entropy", "misclassification"]
ValueCriterion = Literal["squared_error", "absolute_error"]
Features = Literal[1, 2, "sqrt", "log2"] | None
IMPURITY_NAMES = {
    "gini": "Gini",
    "entropy": "entropy",
    "misclassification": "error",
    "squared_error": "variance",
    "absolute_error": "deviation",
}


def class_criterion(**declared: Any) -> Any:
    options = {"gini": "Gini", "entropy": "Entropy", "misclassification": "Error"}
    return setting("gini", "Impurity", "How a split measures that classes are mixed.", options=options, **declared)


def value_criterion(**declared: Any) -> Any:
    options = {"squared_error": "Mean", "absolute_error": "Median"}
    help = "The mean suits squared error. The median suits absolute error, and shrugs off outliers."
    return setting("squared_error", "Leaves give the", help, options=options, **declared)


def depth(default: int | None, **declared: Any) -> Any:
    help = "The most questions in a row. Shallow underfits, deep overfits."
    return setting(default, "Depth", help, slider=(1, 20), options={None: "No limit"}, ge=1, le=NO_LIMIT, **declared)


class Shape(Params):
    """What every tree is grown by, alone or in a forest."""

    criterion: ClassCriterion | ValueCriterion
    max_depth: int | None = depth(None)
    min_samples_leaf: int = setting(
        1, "Points a leaf", "A split must leave at least this many points on each side.",
        place="more", slider=(1, 50), ge=1, le=NO_LIMIT,
    )  # fmt: skip
    min_samples_split: int = setting(
        2, "Points to split", "A node with fewer points than this stays a leaf.",
        place="more", slider=(2, 100), ge=2, le=NO_LIMIT,
    )  # fmt: skip
    max_leaf_nodes: int | None = setting(
        None, "Most leaves", "Take the best splits first, and stop at this many leaves.",
        place="more", slider=(2, 64), options={None: "No limit"}, ge=2, le=NO_LIMIT,
    )  # fmt: skip
    max_features: Features = setting(None, "Features", "Regression has only x to ask about.", place="hidden")
    ccp_alpha: float = setting(
        0.0, "Price of a leaf, α", "Cost-complexity pruning: fold each branch that saves less impurity a leaf.",
        place="more", slider=(1e-4, 1.0), log=True, options={0: "Off"}, ge=0,
    )  # fmt: skip

    def design(self, *, min_leaf_size: int = 1) -> Design:
        if self.criterion in ("squared_error", "absolute_error"):
            axes = ONLY_X
        else:
            axes = BOTH_AXES if self.max_features in (None, 2) else RANDOM_AXIS
        # A tree with L leaves is less than L deep, so nothing deeper need be grown.
        deepest = min(self.max_depth or NO_LIMIT, self.max_leaf_nodes or NO_LIMIT)
        rules = Rules(CRITERIA[self.criterion], axes, deepest, self.min_samples_split, self.min_samples_leaf)
        return Design(rules, self.max_leaf_nodes, min_leaf_size, self.ccp_alpha)


class TreeParams(Shape):
    max_depth: int | None = depth(None, place="panel", start=4)
    validation_share: float = setting(
        0.0, "Reduced-error share", "Set these training points aside, and fold each branch that fails to help them.",
        place="more", slider=(0.05, 0.5), options={0: "Off"}, ge=0, le=0.9,
    )  # fmt: skip
    min_leaf_size: int = setting(
        1, "Prune leaves under", "After growing, fold each split that leaves fewer points than this on a side.",
        place="more", slider=(1, 50), ge=1, le=NO_LIMIT,
    )  # fmt: skip


class TreeClassifierParams(TreeParams):
    criterion: ClassCriterion = class_criterion()
    max_features: Features = setting(
        None, "Axes a split", "Let each split choose between both axes, or hand it one at random.",
        place="more", options={None: "Both", 1: "One"}, custom="Other",
    )  # fmt: skip


class TreeRegressorParams(TreeParams):
    criterion: ValueCriterion = value_criterion()
