"""An RBF machine on a grid of pixels. A bump is a bump in x times a bump in y, so the grid is one matrix product.

Σᵢ cᵢ exp(−γ (x − xᵢ)²) exp(−γ (y − yᵢ)²)  =  Ey · diag(c) · Exᵀ
"""

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.svm import rbf

_POINTS_AT_ONCE = 1024


def sums_on_grid(xs: Floats, ys: Floats, points: Floats, coef: Floats, gamma: float) -> Floats:
    """What `rbf.sums` gives at each pixel, as [row, column]."""

    def product(part: slice) -> Floats:
        across = rbf.matrix(_on_a_line(xs), _on_a_line(points[0, part]), gamma)
        up = rbf.matrix(_on_a_line(ys), _on_a_line(points[1, part]), gamma)
        up *= coef[part]
        return up @ across.T

    total = product(slice(_POINTS_AT_ONCE))
    for first in range(_POINTS_AT_ONCE, len(coef), _POINTS_AT_ONCE):
        total += product(slice(first, first + _POINTS_AT_ONCE))
    return total


def _on_a_line(along: Floats) -> Floats:
    return np.array([along, np.zeros(len(along))])
