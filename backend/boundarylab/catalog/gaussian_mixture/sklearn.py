"""A Gaussian mixture, started from the very components that the panel started from."""

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.mixture.em import LEAST_VARIANCE
from boundarylab.catalog.gaussian_mixture.fitted import FittedMixture
from boundarylab.catalog.gaussian_mixture.params import MixtureParams
from boundarylab.catalog.source import call, keyword, list_of, noted


def _array(name: str, values: Floats) -> str:
    return f"{name}=np.array({list_of(map(repr, values.tolist()))})"


def in_sklearn(params: MixtureParams, fitted: FittedMixture) -> str:
    weights, means, covariances = fitted.history[0].mixture
    precisions = np.linalg.inv(covariances)
    precisions = (precisions + precisions.transpose(0, 2, 1)) / 2
    scaler = noted("Boundary Lab standardises, so that units do not matter.", "StandardScaler()")
    least_variance = LEAST_VARIANCE
    if params.covariance_type == "tied":
        precisions = precisions[0]
    elif params.covariance_type == "diag":
        precisions = precisions.diagonal(axis1=1, axis2=2)
    elif params.covariance_type == "spherical":
        spread = float(fitted.scaling.spread[0])
        scaler = noted(
            "Scaling each axis by itself would turn circles into ellipses.", "StandardScaler(with_std=False)"
        )
        means = means * spread
        precisions = precisions[:, 0, 0] / spread**2
        least_variance *= spread**2
    note = "scikit-learn would draw other random numbers, so this is the panel's start, in the scaler's units."
    model = call(
        "GaussianMixture",
        keyword("n_components", params.n_components),
        keyword("covariance_type", params.covariance_type),
        keyword("tol", params.tol, 1e-3),
        keyword("reg_covar", least_variance, 1e-6),
        noted(note, _array("weights_init", weights)),
        _array("means_init", means),
        _array("precisions_init", precisions),
    )
    return call("make_pipeline", scaler, model)
