"""How scikit-learn builds gradient boosting."""

from boundarylab.algorithms.gradient_boosting import DIVERGED
from boundarylab.catalog.gradient_boosting.params import GradientBoostingParams
from boundarylab.catalog.model import Fitted
from boundarylab.catalog.sklearn import OTHER_RANDOM_NUMBERS, random_state
from boundarylab.catalog.source import call, keyword, noted
from boundarylab.catalog.tree.sklearn import TIES, guarded, kind


def in_sklearn(params: GradientBoostingParams, fitted: Fitted) -> str:
    problem = fitted.problem
    rounds = keyword("n_estimators", fitted.n_steps if fitted.stop == DIVERGED else params.n_estimators)
    model = call(
        f"GradientBoosting{kind(problem)}",
        noted("The panel stopped here, since the loss had exploded." * (fitted.stop == DIVERGED), rounds),
        keyword("learning_rate", params.learning_rate),
        keyword("max_depth", params.max_depth),
        keyword("subsample", params.subsample, 1),
        random_state(problem, OTHER_RANDOM_NUMBERS if params.subsample < 1 else TIES),
    )
    return guarded(model, problem)
