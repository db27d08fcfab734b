"""What the scikit-learn code of several models needs: scaling in front of them, and a seed."""

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.source import MAY_DIFFER, call, keyword, noted

OTHER_RANDOM_NUMBERS = "scikit-learn draws other random numbers than Boundary Lab, so the picture is only similar."


def far_from_zero(columns: Floats) -> bool:
    """Whether most digits of some column only say where it lies, as in years or Unix times."""
    return bool((np.abs(columns).max(axis=0) > 100 * np.ptp(columns, axis=0)).any())


def scaled(model: str, problem: Problem, *, standardize: bool) -> str:
    """For a model that a shift of the points does not change."""
    if standardize:
        return call("make_pipeline", "StandardScaler()", model)
    if not far_from_zero(problem.X):
        return model
    why = "These points lie far from zero. Centring them keeps their digits, and does not change the model."
    return call("make_pipeline", noted(why, "StandardScaler(with_std=False)"), model)


def with_standard_target(model: str, why: str) -> str:
    return call("TransformedTargetRegressor", model, noted(why, "transformer=StandardScaler()"))


def random_state(problem: Problem, note: str) -> str:
    seed = problem.seed % 2**32  # scikit-learn's seeds have 32 bits.
    return noted(f"{MAY_DIFFER} {note}", keyword("random_state", seed))
