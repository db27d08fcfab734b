"""The same network in scikit-learn. The seed gives the same first weights and the same batches there."""

from boundarylab.catalog.mlp.fitted import FittedNetwork
from boundarylab.catalog.mlp.params import NetworkParams
from boundarylab.catalog.sklearn import scaled, with_standard_target
from boundarylab.catalog.source import MAY_DIFFER, STAND_IN, call, keyword, noted


def in_sklearn(params: NetworkParams, fitted: FittedNetwork) -> str:
    problem = fitted.problem
    reached = fitted.epochs[-1].number
    rounding = f"{MAY_DIFFER} Many steps, or long ones, can magnify a difference in rounding."
    model = call(
        "NetworkClassifier" if problem.classifying else "NetworkRegressor",
        keyword("hidden_layer_sizes", params.hidden_layer_sizes),
        keyword("activation", params.activation),
        keyword("solver", params.solver),
        "momentum=0" if params.solver == "sgd" else "",
        keyword("learning_rate_init", params.learning_rate_init),
        "" if params.batch_size == "auto" else keyword("batch_size", fitted.batch_size),
        keyword("alpha", params.alpha, 0.0001),
        keyword("max_iter", max(reached, 1)),
        keyword("n_iter_no_change", max(reached, 1)),
        noted(rounding, keyword("random_state", problem.seed % 2**32)),
    )
    if reached == 0:
        model = noted(f"{STAND_IN} Boundary Lab stopped before the end of the first epoch, which this runs.", model)
    elif reached < params.max_iter:
        model = noted(f"Boundary Lab stopped after epoch {reached}. {fitted.stop.reason}", model)
    model = scaled(model, problem, standardize=True)
    return model if problem.classifying else with_standard_target(model, "The network learns a standardised target.")
