"""What logistic regression and the perceptron both learn: a score for each class, flat as a plane.

    sₖ(x, y) = wₖ · (x, y, 1)

The class with the highest score wins, so every border is straight. `weights` has the row wₖ for class k.
"""

import math

import numpy as np

from boundarylab.algorithms.arrays import Floats

_HALVINGS = 50


def with_ones(xy: Floats) -> Floats:
    """Rows (x, y, 1), so that the intercept is a weight like the others."""
    return np.column_stack([xy, np.ones(len(xy))])


def separable(first: Floats, second: Floats) -> bool:
    """Whether some straight line has all of `first` on one side and all of `second` on the other.

    We look for a direction in which `first` lies wholly ahead. Where a trial direction fails, the pair that
    overlaps most shows which way to turn, and so rules out half of the angles that were left.
    """
    gap = first[0] - second[0]
    angle, turn = math.atan2(gap[1], gap[0]), math.pi / 4
    for _ in range(_HALVINGS):
        ahead = np.array([math.cos(angle), math.sin(angle)])
        gap = first[(first @ ahead).argmin()] - second[(second @ ahead).argmax()]
        if gap @ ahead > 1e-14 * np.abs(gap).max():  # Any less is rounding, as between points on one line.
            return True
        angle += math.copysign(turn, ahead[0] * gap[1] - ahead[1] * gap[0])
        turn /= 2
    return False
