"""How scikit-learn builds AdaBoost."""

from boundarylab.catalog.adaboost.params import BoostClassifierParams, BoostParams
from boundarylab.catalog.model import Fitted
from boundarylab.catalog.sklearn import OTHER_RANDOM_NUMBERS, random_state
from boundarylab.catalog.source import MAY_DIFFER, STAND_IN, call, keyword, noted
from boundarylab.catalog.tree.sklearn import TIES, criterion, guarded, kind


def in_sklearn(params: BoostParams, fitted: Fitted) -> str:
    problem = fitted.problem
    wild = "Above 1 the weights swing so widely that rounding can send later rounds another way than the panel's."
    depth = keyword("max_depth", params.max_depth)
    least_error = params.criterion == "misclassification"
    if least_error:
        why = "scikit-learn's trees cannot split by weighted error, so this one is our own."
        learner = noted(why, call("LeastErrorTree", depth))
    else:
        learner = call(f"DecisionTree{kind(problem)}", criterion(params.criterion), depth)
    model = call(
        f"AdaBoost{kind(problem)}",
        learner,
        keyword("n_estimators", params.n_estimators),
        noted(
            f"{MAY_DIFFER} {wild}" if params.learning_rate > 1 else "",
            keyword("learning_rate", params.learning_rate, 1),
        ),
        "" if least_error else random_state(problem, TIES if problem.classifying else OTHER_RANDOM_NUMBERS),
    )
    model = noted("Its estimator_weights_ are twice the panel's α, which changes no answer.", model)
    if isinstance(params, BoostClassifierParams) and params.stumps:
        model = noted(f"{STAND_IN} scikit-learn takes no stumps chosen by hand, and fits every round itself.", model)
    return model if least_error else guarded(model, problem)
