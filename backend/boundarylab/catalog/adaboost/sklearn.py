"""How scikit-learn builds AdaBoost."""

from boundarylab.catalog.adaboost.params import BoostClassifierParams, BoostParams
from boundarylab.catalog.model import Fitted
from boundarylab.catalog.sklearn import (
    OTHER_RANDOM_NUMBERS,
    random_state,
)
from boundarylab.catalog.source import STAND_IN, call, keyword, noted
from boundarylab.catalog.tree.sklearn import TIES, criterion, guarded, kind


def in_sklearn(params: BoostParams, fitted: Fitted) -> str:
    problem = fitted.problem
    wild = "Above 1 the weights swing so widely that rounding can send later rounds another way than the panel's."
    model = call(
        f"AdaBoost{kind(problem)}",
        call(f"DecisionTree{kind(problem)}", criterion(params.criterion), keyword("max_depth", params.max_depth)),
        keyword("n_estimators", params.n_estimators),
        noted(wild if params.learning_rate > 1 else "", keyword("learning_rate", params.learning_rate, 1)),
        random_state(problem, TIES if problem.classifying else OTHER_RANDOM_NUMBERS),
    )
    model = noted("Its estimator_weights_ are twice the panel's α, which changes no answer.", model)
    if isinstance(params, BoostClassifierParams) and params.stumps:
        model = noted(f"{STAND_IN} scikit-learn takes no stumps chosen by hand, and fits every round itself.", model)
    return guarded(model, problem)
