"""How mixed a set of points is.

With class shares p, or targets y:

    Gini                 1 − Σ p²
    entropy              −Σ p·log₂ p, in bits
    misclassification    1 − max p
    squared error        the mean of (y − mean)², which is the variance
    absolute error       the mean of |y − median|

A set's *cost* is its weight times its impurity, so that the costs of two children simply add. Each
function below takes the points one at a time and writes the cost of the first 1, 2, 3, … of them.
One pass from each end then prices every possible cut.
"""

import heapq
import math

import numpy as np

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
def running_cost(criterion: int, points: Ints, target: Floats, weight: Floats, tally: Floats, cost: Floats) -> None:
    """Set `cost[i]` to the cost of `points[: i + 1]`. `tally` is scratch space, one number a class."""
    for label in range(len(tally)):
        tally[label] = 0.0
    if criterion == GINI:
        _gini(points, target, weight, tally, cost)
    elif criterion == ENTROPY:
        _entropy(points, target, weight, tally, cost)
    elif criterion == MISCLASSIFICATION:
        _misclassification(points, target, weight, tally, cost)
    elif criterion == SQUARED_ERROR:
        _squared_error(points, target, weight, cost)
    else:
        _absolute_error(points, target, weight, cost)


@compiled
def _gini(points: Ints, target: Floats, weight: Floats, tally: Floats, cost: Floats) -> None:
    # Gini is the chance that two draws differ in class, so count the weight of the unlike pairs.
    # Neighbours mostly share a class, so its weight stays in hand, as `alike`, until another comes along.
    total = unlike = alike = label = 0.0
    for i in range(len(points)):
        point = points[i]
        if target[point] != label:
            tally[int(label)] = alike
            label = target[point]
            alike = tally[int(label)]
        unlike += 2 * weight[point] * (total - alike)
        alike += weight[point]
        total += weight[point]
        cost[i] = unlike / total


@compiled
def _entropy(points: Ints, target: Floats, weight: Floats, tally: Floats, cost: Floats) -> None:
    # With class weights c that sum to W, the cost is W·log W − Σ c·log c, and a point changes one term.
    total = terms = 0.0
    for i in range(len(points)):
        label, w = np.uintp(target[points[i]]), weight[points[i]]
        terms += _x_log_x(tally[label] + w) - _x_log_x(tally[label])
        tally[label] += w
        total += w
        cost[i] = 0.0 if tally[label] == total else max(_x_log_x(total) - terms, 0.0)


@compiled
def _x_log_x(x: float) -> float:
    return x * math.log2(x) if x > 0 else 0.0


@compiled
def _misclassification(points: Ints, target: Floats, weight: Floats, tally: Floats, cost: Floats) -> None:
    total = majority = 0.0
    for i in range(len(points)):
        label, w = np.uintp(target[points[i]]), weight[points[i]]
        tally[label] += w
        total += w
        majority = max(majority, tally[label])
        cost[i] = total - majority


@compiled
def _squared_error(points: Ints, target: Floats, weight: Floats, cost: Floats) -> None:
    # Welford's update. The textbook Σy² − (Σy)²/n loses every digit when y is far from zero.
    origin = target[points[0]]
    total = mean = squares = 0.0
    for i in range(len(points)):
        y, w = target[points[i]] - origin, weight[points[i]]
        total += w
        surprise = y - mean
        mean += surprise * w / total
        squares += w * surprise * (y - mean)
        cost[i] = squares


@compiled
def _absolute_error(points: Ints, target: Floats, weight: Floats, cost: Floats) -> None:
    # Σ|y − median| is the upper half's sum less the lower half's. Two heaps hold the halves, the lower
    # one negated so that its largest is on top. Regression weights are whole counts of draws.
    origin = target[points[0]]
    lower, upper = [math.inf], [math.inf]
    difference = 0.0
    for i in range(len(points)):
        y = target[points[i]] - origin
        for _ in range(int(weight[points[i]])):
            if len(lower) == len(upper):
                crossing = heapq.heappushpop(upper, y)
                heapq.heappush(lower, -crossing)
                difference += y - 2 * crossing
            else:
                crossing = -heapq.heappushpop(lower, -y)
                heapq.heappush(upper, crossing)
                difference += 2 * crossing - y
        # With an odd count the median itself sits in the lower half, and must not count.
        cost[i] = max(difference - (lower[0] if len(lower) > len(upper) else 0.0), 0.0)
