"""A tree's settings. The forest shares most of them."""

from typing import Any, Literal

from boundarylab.algorithms.tree.impurity import CRITERIA
from boundarylab.algorithms.tree.rules import ALL_AXES, NO_LIMIT, ONE_AXIS_A_SPLIT, Rules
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


def class_criterion(help: str = "How a split measures that classes are mixed.", **declared: Any) -> Any:
    options = {"gini": "Gini", "entropy": "Entropy", "misclassification": "Error"}
    return setting("gini", "Impurity", help, options=options, **declared)


def value_criterion(**declared: Any) -> Any:
    options = {"squared_error": "Mean", "absolute_error": "Median"}
    help = "The mean suits squared error. The median suits absolute error, and shrugs off outliers."
    return setting("squared_error", "Leaf prediction", help, options=options, **declared)


def depth(default: int | None, **declared: Any) -> Any:
    help = "The most questions in a row. Shallow underfits, deep overfits."
    return setting(default, "Depth", help, slider=(1, 20), options={None: "No limit"}, ge=1, le=NO_LIMIT, **declared)


class Shape(Params):
    """What every tree is grown by, alone or in a forest."""

    criterion: ClassCriterion | ValueCriterion
    max_depth: int | None = depth(None)
    min_samples_leaf: int = setting(
        1, "Min. samples per leaf", "A split must leave at least this many points on each side.",
        place="more", slider=(1, 50), ge=1, le=NO_LIMIT,
    )  # fmt: skip
    min_samples_split: int = setting(
        2, "Min. samples to split", "A node with fewer points than this stays a leaf.",
        place="more", slider=(2, 100), ge=2, le=NO_LIMIT,
    )  # fmt: skip
    max_leaf_nodes: int | None = setting(
        None, "Max. leaves", "Take the best splits first, and stop at this many leaves.",
        place="more", slider=(2, 64), options={None: "No limit"}, ge=2, le=NO_LIMIT,
    )  # fmt: skip
    max_features: Features = setting(None, "Features", "Regression has only x to ask about.", place="hidden")
    ccp_alpha: float = setting(
        0.0, "Cost-complexity α", "The cost of a leaf: prune each branch that lowers the impurity by less per leaf.",
        place="more", slider=(1e-4, 1.0), log=True, options={0: "Off"}, y_power=2, ge=0,
    )  # fmt: skip

    def rules(self) -> Rules:
        return Rules(
            criterion=CRITERIA[self.criterion],
            axes=ALL_AXES if self.max_features in (None, 2) else ONE_AXIS_A_SPLIT,
            # A tree with L leaves is less than L deep, so nothing deeper need be grown.
            max_depth=min(self.max_depth or NO_LIMIT, self.max_leaf_nodes or NO_LIMIT),
            min_samples_split=self.min_samples_split,
            min_samples_leaf=self.min_samples_leaf,
            max_leaf_nodes=self.max_leaf_nodes or NO_LIMIT,
            ccp_alpha=float(self.ccp_alpha),
        )


class TreeParams(Shape):
    max_depth: int | None = depth(None, place="panel", start=4)
    validation_share: float = setting(
        0.0, "Validation share",
        "Reduced-error pruning: set these training points aside, and prune each branch that fails to help them.",
        place="more", sklearn=False, slider=(0.05, 0.5), options={0: "Off"}, random=True, ge=0, le=0.9,
    )  # fmt: skip
    min_leaf_size: int = setting(
        1, "Prune leaves under", "After growing, prune each split that leaves fewer points than this on a side.",
        place="more", sklearn=False, slider=(1, 50), ge=1, le=NO_LIMIT,
    )  # fmt: skip

    def rules(self) -> Rules:
        return super().rules()._replace(min_leaf_size=self.min_leaf_size)


class TreeClassifierParams(TreeParams):
    criterion: ClassCriterion = class_criterion()
    max_features: Features = setting(
        None, "Features per split", "Let each split choose between both axes, or hand it one at random.",
        place="more", options={None: "Both", 1: "One"}, custom="Other", random=True,
    )  # fmt: skip


class TreeRegressorParams(TreeParams):
    criterion: ValueCriterion = value_criterion()
