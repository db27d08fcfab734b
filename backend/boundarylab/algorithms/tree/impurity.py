"""How mixed a node's points are: 0 if they all agree, and more the more they differ."""

import math
from collections.abc import Callable

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled

GINI, ENTROPY, MISCLASSIFICATION, SQUARED_ERROR, ABSOLUTE_ERROR = range(5)
CRITERIA = {
    "gini": GINI,
    "entropy": ENTROPY,
    "misclassification": MISCLASSIFICATION,
    "squared_error": SQUARED_ERROR,
    "absolute_error": ABSOLUTE_ERROR,
}


@compiled
def gini(p: Floats) -> float:
    """The chance that two points drawn from the node differ in class, where p is each
    class's share of the node.

        Gini = 1 − Σ p²
    """
    sum_of_squares = 0.0
    for share in p:
        sum_of_squares += share**2
    return 1 - sum_of_squares


@compiled
def entropy(p: Floats) -> float:
    """The bits that it takes, on average, to tell a point's class, where p is each
    class's share of the node.

        entropy = −Σ p·log₂ p
    """
    bits = 0.0
    for share in p:
        if share > 0:
            bits -= share * math.log2(share)
    return bits


@compiled
def misclassification(p: Floats) -> float:
    """The share of the node that its majority class gets wrong, where p is each class's
    share of the node.

        error = 1 − max p
    """
    greatest = 0.0
    for share in p:
        greatest = max(greatest, share)
    return 1 - greatest


@compiled
def variance(points: Ints, y: Floats, weights: Floats, mean: float) -> float:
    """The mean squared error of predicting the node's mean, where a point's weight w is
    how often it was drawn.

        variance = Σ w·(y − mean)² / Σ w
    """
    squares = total = 0.0
    for point in points:
        squares += weights[point] * (y[point] - mean) ** 2
        total += weights[point]
    return squares / total


@compiled
def deviation(points: Ints, y: Floats, weights: Floats, median: float) -> float:
    """The mean absolute error of predicting the node's median, where a point's weight w
    is how often it was drawn.

        deviation = Σ w·|y − median| / Σ w
    """
    distances = total = 0.0
    for point in points:
        distances += weights[point] * abs(y[point] - median)
        total += weights[point]
    return distances / total


FORMULAS: list[Callable[..., float]] = [gini, entropy, misclassification, variance, deviation]
"""By criterion."""


@compiled
def class_impurity(criterion: int, p: Floats) -> float:
    if criterion == GINI:
        return gini(p)
    return entropy(p) if criterion == ENTROPY else misclassification(p)
