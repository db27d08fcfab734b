"""A forest's settings: its trees', and how many there are and what each may see."""

from typing import Literal

from pydantic import ValidationInfo, field_validator

from boundarylab.algorithms.tree.rules import ONE_AXIS_A_SPLIT, ONE_AXIS_A_TREE, Rules
from boundarylab.catalog.params import setting
from boundarylab.catalog.tree.params import (
    ClassCriterion,
    Features,
    Shape,
    ValueCriterion,
    class_criterion,
    value_criterion,
)
from boundarylab.limits import MAX_MEMBERS


class ForestParams(Shape):
    n_estimators: int = setting(
        100, "Trees", "More trees steady the vote. They cost time, and do not overfit.",
        place="panel", slider=(1, MAX_MEMBERS), log=True, ge=1, le=MAX_MEMBERS,
    )  # fmt: skip
    bootstrap: bool = setting(True, "Bootstrap", "Each tree draws its own points, with replacement.", place="more")
    max_samples: float | None = setting(
        None, "Sample size", "How many draws a tree's bootstrap sample has, as a fraction of the points.",
        start=1.0, slider=(0.05, 1.0), when={"bootstrap": [True]}, gt=0, le=1,
    )  # fmt: skip
    features_per: Literal["split", "tree"] = setting(
        "split", "Draw the feature", "Regression has only x.", place="hidden", sklearn=False
    )

    @field_validator("max_samples")
    @classmethod
    def _needs_bootstrap(cls, share: float | None, others: ValidationInfo) -> float | None:
        if share not in (None, 1) and not others.data.get("bootstrap", True):
            raise ValueError("a smaller sample needs bootstrap, since without it every tree sees all the points")
        return share

    def rules(self) -> Rules:
        rules = super().rules()
        once = self.features_per == "tree" and rules.axes == ONE_AXIS_A_SPLIT
        return rules._replace(axes=ONE_AXIS_A_TREE) if once else rules

    def n_draws(self, n_points: int) -> int | None:
        return max(round(n_points * (self.max_samples or 1)), 1) if self.bootstrap else None


class ForestClassifierParams(ForestParams):
    criterion: ClassCriterion = class_criterion(place="more")
    max_features: Features = setting(
        "sqrt", "Features", "One axis at random makes the trees differ more, so that their errors cancel.",
        options={"sqrt": "One axis", None: "Both"}, custom="Other",
    )  # fmt: skip
    features_per: Literal["split", "tree"] = setting(
        "split", "Draw the feature", "Anew for every split, or once for a whole tree.",
        place="more", options={"split": "Each split", "tree": "Once a tree"},
        sklearn=False, when={"max_features": ["sqrt", "log2", 1]},
    )  # fmt: skip


class ForestRegressorParams(ForestParams):
    criterion: ValueCriterion = value_criterion(place="more")
