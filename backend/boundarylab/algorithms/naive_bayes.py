"""Gaussian naive Bayes: Bayes' rule, with a bell curve for each class on each axis.

X is standardised, so each axis has the variance 1, and smoothing does not depend on the units.

Reference: Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, section 6.6.3.
"""

from typing import NamedTuple

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.run import Steps, Stop

NARROWEST = 1e-24  # With no smoothing, a class on one spot would have no bell at all.
_FARTHEST = 1e100  # Its square over that variance is still a number.


class Bells(NamedTuple):
    priors: Floats
    means: Floats
    """As [class, axis], like the variances."""
    variances: Floats


def naive_bayes(X: Floats, y: Ints, var_smoothing: float) -> Steps[Bells]:
    """Count the classes, then fit a bell to each class on each axis alone.

        P(k | x, y)  ∝  P(k) · p(x | k) · p(y | k)
          posterior     prior    two likelihoods

    Multiplying the two likelihoods assumes that x and y are independent within a class.
    That is the naive part. Until a class has bells of its own it has those of all the
    points, so at first the likelihoods cancel, and the priors decide alone.
    """
    priors = np.bincount(y) / len(y)
    smoothing = max(var_smoothing, NARROWEST)
    means = np.zeros((len(priors), 2))
    variances = np.ones((len(priors), 2)) + smoothing
    yield Bells(priors, means.copy(), variances.copy())

    for k in range(len(priors)):
        members = X[y == k]
        means[k] = members.mean(axis=0)
        variances[k] = members.var(axis=0) + smoothing
        yield Bells(priors, means.copy(), variances.copy())
    return Stop(True, "Every class has its prior and its bells.")


def log_likelihoods(bells: Bells, axis: int, values: Floats) -> Floats:
    """The height of each class's bell at these values, as a logarithm.

        p(x | k) = exp(−(x − μₖ)² / 2σₖ²) / √(2π σₖ²)

    Far from its mean, the height itself would round to 0.
    """
    mean = bells.means[:, axis, None]
    variance = bells.variances[:, axis, None]
    distance = values.clip(-_FARTHEST, _FARTHEST) - mean
    heights: Floats = -(distance**2 / variance + np.log(2 * np.pi * variance)) / 2
    return heights


def log_products(bells: Bells, xs: Floats, ys: Floats) -> Floats:
    """Prior × likelihood × likelihood, as a sum of logarithms. The largest wins.

    xs and ys may be a row and a column. A whole picture then needs each bell only once
    for each column and each row of pixels.
    """
    total: Floats = np.log(bells.priors).reshape(-1, *[1] * xs.ndim)
    for axis, values in enumerate((xs, ys)):
        heights = log_likelihoods(bells, axis, values.ravel())
        # What all classes share cancels in Bayes' rule, and could swamp the rest.
        heights -= heights.max(axis=0)
        total = total + heights.reshape(-1, *values.shape)
    return total
