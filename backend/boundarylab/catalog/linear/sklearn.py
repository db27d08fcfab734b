"""A model on the powers of x, in scikit-learn."""

import numpy as np

from boundarylab.catalog.linear.curve import FittedCurve
from boundarylab.catalog.source import MAY_DIFFER, call, noted

IMPORTS = ["preprocessing.PolynomialFeatures"]
_WORST_CONDITION = 1e11


def on_powers(model: str, fitted: FittedCurve) -> str:
    degree = fitted.powers.degree
    if degree == 1:
        return call("make_pipeline", "StandardScaler()", model)
    powers = f"PolynomialFeatures({degree}, include_bias=False)"
    return call("make_pipeline", "StandardScaler()", powers, "StandardScaler()", model)


def least_squares(fitted: FittedCurve) -> str:
    s = np.linalg.svd(fitted.powers.Z, compute_uv=False)
    needed = s[: max(len(np.unique(fitted.powers.u)) - 1, 1)]
    alike = needed[0] > _WORST_CONDITION * needed[-1]
    why = f"{MAY_DIFFER} on these points the powers are so alike that scikit-learn loses them to rounding."
    return on_powers(noted(why if alike else "", "LinearRegression(**full_precision())"), fitted)
