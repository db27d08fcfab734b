"""The radial basis function kernel, K(x, x′) = exp(−γ |x − x′|²): a bump around each point.

Points here are *columns*, an array of x above an array of y, so that a loop reads each in order.
"""

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.svm.exponential import exp_of_minus

_VALUES_AT_ONCE = 2**17  # Few enough to stay in the processor's cache.


@compiled
def fill_row(row: Floats, x: float, y: float, points: Floats, gamma: float) -> None:
    """The kernel between (x, y) and each of `points`."""
    for t in range(len(row)):
        row[t] = exp_of_minus(gamma * ((points[0, t] - x) ** 2 + (points[1, t] - y) ** 2))


@compiled
def _fill_matrix(K: Floats, places: Floats, points: Floats, gamma: float) -> None:
    for k in range(len(K)):
        fill_row(K[k], places[0, k], places[1, k], points, gamma)


def matrix(places: Floats, points: Floats, gamma: float) -> Floats:
    """The kernel as [place, point]."""
    K = np.empty((places.shape[1], points.shape[1]))
    _fill_matrix(K, np.ascontiguousarray(places), np.ascontiguousarray(points), gamma)
    return K


def sums(places: Floats, points: Floats, coef: Floats, gamma: float) -> Floats:
    """K @ coef, a few places at a time, so that the whole matrix never exists. `coef` may have several columns."""
    used = coef.reshape(len(coef), -1).any(axis=1)
    points = points.compress(used, axis=1)
    coef = coef[used]
    total = np.empty((places.shape[1], *coef.shape[1:]))
    stride = max(_VALUES_AT_ONCE // max(len(coef), 1), 16)
    for first in range(0, len(total), stride):
        total[first : first + stride] = matrix(places[:, first : first + stride], points, gamma) @ coef
    return total
