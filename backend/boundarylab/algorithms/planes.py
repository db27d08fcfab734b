"""What logistic regression and the perceptron both learn: a score for each class, flat as a plane.

    sₖ(x, y) = wₖ · (x, y, 1)

The class with the highest score wins, so every border is straight. `weights` has the row wₖ for class k.
"""

import math

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.scaling import Scaling

_HALVINGS = 50


def with_ones(X: Floats) -> Floats:
    """Rows (x, y, 1), so that the intercept is a weight like the others."""
    return np.column_stack([X, np.ones(len(X))])


def with_two_columns(X: Floats) -> Floats:
    """Regression's one input as points in the plane, all at height 0, so that code for the plane serves it too."""
    points = np.zeros((len(X), 2))
    points[:, : X.shape[1]] = X
    return points


def winner_and_lead(scores: Floats) -> tuple[Ints, Floats]:
    """The first class with the highest score, and how far it is ahead. Classes run along the first axis."""
    winner = np.zeros(scores.shape[1:], dtype=np.int64)
    best = scores[0]
    second = np.full(scores.shape[1:], -np.inf)
    for label in range(1, len(scores)):  # A few whole-picture sweeps beat sorting at every pixel.
        winner[scores[label] > best] = label
        second = np.maximum(second, np.minimum(best, scores[label]))
        best = np.maximum(best, scores[label])
    return winner, best - second


def in_data_units(w: Floats, b: float, scaling: Scaling, X: Floats, precision: float) -> tuple[Floats, float]:
    """w and b of the plane w · scaled(x) + b. A part that adds no more than `precision` at any of X is 0."""
    w = np.where(np.abs(w * scaling.apply(X)).max(axis=0) <= precision, 0.0, w / scaling.spread)
    return w, zeroed(b - float(w @ scaling.centre), precision)


def zeroed(value: float, precision: float) -> float:
    """0 for what is no more than a solver's error, so that it does not read 1.59e−13."""
    return 0.0 if abs(value) <= precision else value


def separable(first: Floats, second: Floats) -> bool:
    """Whether some straight line has all of `first` on one side and all of `second` on the other.

    We look for a direction in which `first` lies wholly ahead. Where a trial direction fails, the pair that
    overlaps most shows which way to turn, and so rules out half of the angles that were left.
    """
    gap = first[0] - second[0]
    angle = math.atan2(gap[1], gap[0])
    turn = math.pi / 4
    for _ in range(_HALVINGS):
        ahead = np.array([math.cos(angle), math.sin(angle)])
        gap = first[(first @ ahead).argmin()] - second[(second @ ahead).argmax()]
        if gap @ ahead > 1e-14 * np.abs(gap).max():  # Any less is rounding, as between points on one line.
            return True
        angle += math.copysign(turn, ahead[0] * gap[1] - ahead[1] * gap[0])
        turn /= 2
    return False
