"""A mixture, and how likely it makes a place.

With w the weight of a component, μ its mean and Σ its covariance:

    log (w N(x | μ, Σ)) = log w − log 2π − ½ log det Σ − ½ (x − μ)ᵀ Σ⁻¹ (x − μ)
"""

import math
from typing import NamedTuple

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled

_PLACES_AT_ONCE = 4096


class Mixture(NamedTuple):
    weights: Floats
    means: Floats
    covariances: Floats
    """A full 2 × 2 matrix for each component, whatever shapes are allowed."""


@compiled
def log_densities(X: Floats, weights: Floats, means: Floats, covariances: Floats) -> Floats:
    """log (w N(x | μ, Σ)), as [component, place]."""
    logs = np.empty((len(weights), len(X)))
    flat = X.ravel()  # Known to lie x, y, x, y, … in memory, several places can be measured at once.
    for k in range(len(weights)):
        xx, xy, yy = covariances[k, 0, 0], covariances[k, 0, 1], covariances[k, 1, 1]
        determinant = xx * yy - xy * xy
        peak = math.log(weights[k] / (2 * math.pi * math.sqrt(determinant)))
        a, b, c = yy / determinant, -xy / determinant, xx / determinant  # Σ⁻¹
        x, y = means[k, 0], means[k, 1]
        for i in range(len(X)):
            dx = flat[2 * i] - x
            dy = flat[2 * i + 1] - y
            logs[k, i] = peak - (a * dx * dx + 2 * b * dx * dy + c * dy * dy) / 2
    return logs


def likeliest(X: Floats, mixture: Mixture) -> tuple[Ints, Floats]:
    """At each place, the likeliest component, and by how much its log-density leads the next."""
    batches = (X[first : first + _PLACES_AT_ONCE] for first in range(0, len(X), _PLACES_AT_ONCE))
    winners, leads = zip(*(_two_highest(log_densities(batch, *mixture)) for batch in batches), strict=True)
    return np.concatenate(winners), np.concatenate(leads)


@compiled
def _two_highest(logs: Floats) -> tuple[Ints, Floats]:
    winner = np.empty(logs.shape[1], dtype=np.int64)
    lead = np.empty(logs.shape[1])
    for i in range(logs.shape[1]):
        best = 0
        second = -1e300
        for k in range(1, len(logs)):
            second = max(second, min(logs[k, i], logs[best, i]))
            if logs[k, i] > logs[best, i]:
                best = k
        winner[i] = best
        lead[i] = logs[best, i] - second
    return winner, lead
