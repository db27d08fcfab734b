"""The same network in scikit-learn. The seed gives the same first weights and the same batches there."""

from boundarylab.catalog.mlp.fitted import FittedNetwork
from boundarylab.catalog.mlp.params import NetworkParams
from boundarylab.catalog.sklearn import scaled, with_standard_target
from boundarylab.catalog.source import MAY_DIFFER, call, keyword, noted
from boundarylab.catalog.words import count

_STANDING_STILL = noted(
    "scikit-learn must run an epoch, so its steps are too short to matter.", "learning_rate_init=1e-15"
)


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
        keyword("learning_rate_init", params.learning_rate_init) if reached else _STANDING_STILL,
        "" if params.batch_size == "auto" else keyword("batch_size", fitted.batch_size),
        keyword("alpha", params.alpha, 0.0001),
        keyword("max_iter", max(reached, 1)),
        keyword("n_iter_no_change", max(reached, 1)),
        noted(rounding, keyword("random_state", problem.seed % 2**32)),
    )
    if reached < params.max_iter:
        model = noted(f"Boundary Lab kept {count(reached, 'epoch')}. {fitted.stop.reason}", model)
    model = scaled(model, problem, standardize=True)
    return model if problem.classifying else with_standard_target(model, "The network learns a standardised target.")
