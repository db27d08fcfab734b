"""How scikit-learn builds the forest."""

from boundarylab.catalog.forest.params import ForestParams
from boundarylab.catalog.model import Fitted
from boundarylab.catalog.sklearn import OTHER_RANDOM_NUMBERS, random_state
from boundarylab.catalog.source import MAY_DIFFER, call, keyword, noted
from boundarylab.catalog.tree.sklearn import TIES, asks_one_axis, guarded, kind, shape


def in_sklearn(params: ForestParams, fitted: Fitted) -> str:
    problem = fitted.problem
    one_axis = asks_one_axis(params, problem)
    n = len(problem.y)
    size = [
        keyword("n_estimators", params.n_estimators),
        keyword("bootstrap", params.bootstrap, True),
        keyword("max_samples", params.n_draws(n) or n, n),
    ]
    chance = random_state(problem, OTHER_RANDOM_NUMBERS if one_axis or params.bootstrap else TIES)
    if one_axis and params.features_per == "tree":
        axis = noted("One axis for a whole tree, which RandomForestClassifier cannot do.", "max_features=1")
        model = call("BaggingClassifier", call("DecisionTreeClassifier", *shape(params, problem)), *size, axis, chance)
    else:
        axis = keyword("max_features", 1 if one_axis else None) if problem.classifying else ""
        model = call(f"RandomForest{kind(problem)}", *size, *shape(params, problem), axis, chance)
    if problem.classifying:
        votes = "scikit-learn averages the trees' class shares, where Boundary Lab counts their votes."
        model = noted(f"{MAY_DIFFER} {votes} The two agree where the leaves are pure.", model)
    return guarded(model, problem)
