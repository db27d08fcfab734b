"""Gradient boosting's settings."""

from boundarylab.algorithms.tree.impurity import SQUARED_ERROR
from boundarylab.algorithms.tree.rules import NO_LIMIT, Rules
from boundarylab.catalog.params import Params, setting
from boundarylab.limits import MAX_MEMBERS


class GradientBoostingParams(Params):
    n_estimators: int = setting(
        100, "Rounds", "Each adds a tree. Too many learn the noise.",
        place="panel", slider=(1, MAX_MEMBERS), log=True, ge=1, le=MAX_MEMBERS,
    )  # fmt: skip
    learning_rate: float = setting(
        0.1, "Learning rate", "The share of each tree that is added. Less needs more rounds.",
        slider=(0.01, 3.0), log=True, gt=0, le=10,
    )  # fmt: skip
    max_depth: int | None = setting(
        3, "Tree depth", "The most questions in a row in each tree.",
        slider=(1, 6), ge=1, le=NO_LIMIT,
    )  # fmt: skip
    subsample: float = setting(
        1.0, "Share of points", "Each round learns from this share of the points, drawn anew without replacement.",
        place="more", slider=(0.1, 1.0), random=True, gt=0, le=1,
    )  # fmt: skip

    def rules(self) -> Rules:
        return Rules(SQUARED_ERROR, max_depth=self.max_depth or NO_LIMIT)
