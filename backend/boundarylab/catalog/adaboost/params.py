"""AdaBoost's settings."""

from typing import Annotated, Literal

from pydantic import Field

from boundarylab.algorithms.tree.impurity import CRITERIA
from boundarylab.algorithms.tree.rules import NO_LIMIT, Rules
from boundarylab.catalog.params import Coordinate, Params, setting
from boundarylab.catalog.tree.params import ClassCriterion, ValueCriterion, class_criterion, value_criterion
from boundarylab.limits import MAX_MEMBERS, MAX_NAME_LENGTH

_Label = Annotated[str, Field(max_length=MAX_NAME_LENGTH)]
_DEPTH = "Each learner is a tree this deep. At 1 it is a stump: a single question."


class Stump(Params):
    """A learner chosen by hand. It answers `below` where the coordinate is at most the threshold."""

    round: int = Field(ge=1, le=MAX_MEMBERS)
    axis: Literal["x", "y"]
    threshold: Coordinate
    below: _Label
    above: _Label


class BoostParams(Params):
    n_estimators: int = setting(
        50, "Rounds", "Each round adds a learner that attends to the mistakes so far.",
        place="panel", slider=(1, MAX_MEMBERS), log=True, ge=1, le=MAX_MEMBERS,
    )  # fmt: skip
    learning_rate: float = setting(
        1.0, "Learning rate", "Multiplies every α. Smaller steps need more rounds.",
        slider=(0.01, 3.0), log=True, gt=0, le=10,
    )  # fmt: skip
    max_depth: int | None
    criterion: ClassCriterion | ValueCriterion

    def rules(self) -> Rules:
        return Rules(CRITERIA[self.criterion], max_depth=self.max_depth or NO_LIMIT)


class BoostClassifierParams(BoostParams):
    max_depth: int | None = setting(1, "Learner depth", _DEPTH, slider=(1, 6), ge=1, le=NO_LIMIT)
    criterion: ClassCriterion = class_criterion(
        "Error takes the stump of least weighted error, as one does by hand. scikit-learn's stumps split by Gini.",
        place="more", start="misclassification",
    )  # fmt: skip
    stumps: Annotated[list[Stump], Field(max_length=MAX_MEMBERS)] | None = setting(
        None, "Stumps by hand", "Learners to use in some rounds, in place of fitted ones.",
        place="hidden", sklearn=False, by_hand=True, custom="Your stumps", class_keys=("below", "above"),
    )  # fmt: skip


class BoostRegressorParams(BoostParams):
    max_depth: int | None = setting(3, "Learner depth", _DEPTH, slider=(1, 6), ge=1, le=NO_LIMIT)
    criterion: ValueCriterion = value_criterion(place="more")
