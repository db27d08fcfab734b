"""Expectation and maximisation, in turn, until the likelihood stops rising."""

from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.mixture.density import Mixture, log_densities
from boundarylab.algorithms.run import Steps, Stop

CovarianceType: TypeAlias = Literal["full", "tied", "diag", "spherical"]

MOST_ROUNDS = 100
LEAST_VARIANCE = 1e-6
"""Added along each axis. A component on a single point would otherwise shrink until its density was infinite."""
_LEAST_SIZE = 10 * np.finfo(np.float64).eps


class EMStep(NamedTuple):
    phase: Literal["start", "expect", "maximise"]
    mixture: Mixture
    log_likelihood: float
    """Of this step's mixture, as the mean over the points."""


def em(X: Floats, mixture: Mixture, shape: CovarianceType, tol: float) -> Steps[EMStep]:
    """Share each point among the components, fit each to its shares, and repeat.

        log-likelihood = 1/n · Σᵢ log Σₖ wₖ N(xᵢ | μₖ, Σₖ)

    Component k has the weight wₖ, the mean μₖ and the covariance Σₖ. No round can
    lower the likelihood, but the peak that it climbs need not be the highest.
    """
    responsibilities, log_likelihood = expect(X, mixture)
    yield EMStep("start", mixture, log_likelihood)
    yield EMStep("expect", mixture, log_likelihood)

    rise = np.inf
    for _ in range(MOST_ROUNDS):
        settled = abs(rise) < tol  # One more round follows, as in scikit-learn.
        before = log_likelihood
        mixture = maximise(X, responsibilities, shape)
        responsibilities, log_likelihood = expect(X, mixture)
        yield EMStep("maximise", mixture, log_likelihood)
        yield EMStep("expect", mixture, log_likelihood)

        if settled:
            return Stop(True, "The likelihood has all but stopped rising.")
        rise = log_likelihood - before
    return Stop(False, f"The likelihood was still rising after {MOST_ROUNDS} rounds.")


def expect(X: Floats, mixture: Mixture) -> tuple[Floats, float]:
    """The E step: rₖᵢ, the responsibility of component k for point i.

    It is the probability that k made the point. The mean log-likelihood comes with it.

        rₖᵢ = wₖ N(xᵢ | μₖ, Σₖ) / Σⱼ wⱼ N(xᵢ | μⱼ, Σⱼ)
    """
    logs = log_densities(X, mixture.weights, mixture.means, mixture.covariances)
    highest = logs.max(axis=0)  # Taken out, so that not every density rounds to 0.
    densities = np.exp(logs - highest)
    total = densities.sum(axis=0)
    return densities / total, float(np.mean(highest + np.log(total)))


def maximise(X: Floats, r: Floats, shape: CovarianceType) -> Mixture:
    """The M step: fit each component to the points, weighted by its responsibilities.

    Here nₖ = Σᵢ rₖᵢ is how many points it holds.

        wₖ = nₖ / n
        μₖ = Σᵢ rₖᵢ xᵢ / nₖ
        Σₖ = Σᵢ rₖᵢ (xᵢ − μₖ)(xᵢ − μₖ)ᵀ / nₖ
    """
    sizes = r.sum(axis=1) + _LEAST_SIZE
    weights = sizes / sizes.sum()
    means = r @ X / sizes[:, None]
    gaps = np.ascontiguousarray(X.T) - means[:, :, None]  # As [component, axis, point].
    covariances = (r[:, None] * gaps) @ gaps.transpose(0, 2, 1) / sizes[:, None, None]

    if shape == "tied":
        covariances[:] = np.average(covariances, axis=0, weights=weights)
    elif shape == "diag":
        covariances *= np.eye(2)
    elif shape == "spherical":
        variances = (covariances[:, 0, 0] + covariances[:, 1, 1]) / 2
        covariances = variances[:, None, None] * np.eye(2)
    return Mixture(weights, means, covariances + LEAST_VARIANCE * np.eye(2))


def n_parameters(k: int, shape: CovarianceType) -> int:
    """The weights, less one since they add up to 1; the means; and the covariances."""
    return (k - 1) + 2 * k + {"full": 3 * k, "tied": 3, "diag": 2 * k, "spherical": k}[shape]
