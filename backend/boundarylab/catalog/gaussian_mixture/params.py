"""A Gaussian mixture's settings."""

from typing import Literal

from boundarylab.algorithms.mixture.em import CovarianceType
from boundarylab.catalog.params import Params, setting
from boundarylab.limits import MAX_CLUSTERS, MAX_RESTARTS

MOST_ON_SLIDER = 20
SHAPES: dict[CovarianceType, str] = {"full": "Full", "tied": "Tied", "diag": "Diagonal", "spherical": "Spherical"}


class MixtureParams(Params):
    n_components: int = setting(
        1, "k", "How many components, each a bell with its own weight, mean and covariance.",
        place="panel", start=3, slider=(1, MOST_ON_SLIDER), suits=lambda data: data.n_groups,
        ge=1, le=MAX_CLUSTERS,
    )  # fmt: skip
    covariance_type: CovarianceType = setting(
        "full", "Covariance", "Any ellipse each, one ellipse for all, ellipses along the axes, or circles.",
        options=SHAPES,
    )  # fmt: skip
    init_params: Literal["kmeans", "random_from_data"] = setting(
        "kmeans", "Start from", "The clusters of K-Means, or those around k random points, which vary far more.",
        options={"kmeans": "K-Means", "random_from_data": "Data points"},
    )  # fmt: skip
    n_init: int = setting(
        1, "Restarts", "Run this many times from different starts, and show the likeliest.",
        slider=(1, MAX_RESTARTS), log=True, ge=1, le=MAX_RESTARTS,
    )  # fmt: skip
    tol: float = setting(
        1e-3, "Tolerance", "Stop once a round raises the mean log-likelihood by less than this.",
        place="more", start=1e-4, slider=(1e-6, 0.1), log=True, ge=0, le=1e6,
    )  # fmt: skip
