"""Gradient boosting's catalog entry."""

from functools import partial

from boundarylab.catalog.entry import Entry, Place, Progress, Variant
from boundarylab.catalog.gradient_boosting.fitted import FittedGradientBoosting
from boundarylab.catalog.gradient_boosting.params import GradientBoostingParams
from boundarylab.catalog.gradient_boosting.sklearn import in_sklearn
from boundarylab.catalog.gradient_boosting.topics import explain_class_residuals, explain_curve_residuals, explain_tree
from boundarylab.catalog.topic import Topic

_TREE = Topic("tree", "Tree", explain_tree)
_variant = partial(Variant, GradientBoostingParams, FittedGradientBoosting, sklearn=in_sklearn)

ENTRY = Entry(
    "gradient_boosting",
    "Gradient boosting",
    "A sum of small trees, each fitted to what the sum so far gets wrong.",
    {
        "classification": _variant(
            (Topic("residuals", "Residuals", explain_class_residuals), _TREE),
            progress=Progress("loss", "Log loss"),
            figures={"loss": "training log loss"},
            needs_two_classes=True,
        ),
        "regression": _variant(
            (Topic("residuals", "Residuals", explain_curve_residuals), _TREE),
            progress=Progress("loss", "MSE"),
            figures={"loss": "training mean squared error"},
        ),
    },
    sklearn_imports=["ensemble.GradientBoostingClassifier", "ensemble.GradientBoostingRegressor"],
    place=Place(parametric=False, complexity=5),
)
