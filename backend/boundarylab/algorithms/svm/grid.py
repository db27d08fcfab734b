"""An RBF machine on a grid of pixels. A bump is a bump in x times a bump in y, so the grid is one matrix product.

Σᵢ cᵢ exp(−γ (x − xᵢ)²) exp(−γ (y − yᵢ)²)  =  Ey · diag(c) · Exᵀ
"""

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.svm import rbf

_POINTS_AT_ONCE = 1024


def sums_on_grid(xs: Floats, ys: Floats, points: Floats, coef: Floats, gamma: float) -> Floats:
    """What `rbf.sums` gives at each pixel, as [row, column]."""
    total = np.zeros((len(ys), len(xs)))
    for first in range(0, len(coef), _POINTS_AT_ONCE):
        part = slice(first, first + _POINTS_AT_ONCE)
        across = rbf.matrix(_on_a_line(xs), _on_a_line(points[0, part]), gamma)
        up = rbf.matrix(_on_a_line(ys), _on_a_line(points[1, part]), gamma)
        up *= coef[part]
        total += up @ across.T
    return total


def _on_a_line(along: Floats) -> Floats:
    return np.array([along, np.zeros(len(along))])
