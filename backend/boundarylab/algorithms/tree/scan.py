"""The impurity of the first 1, 2, 3, … points of a row, each from the one before.

A sweep from each end gives both sides of every threshold. What is written down is
weight × impurity, so that the two sides simply add. These updates equal the formulas
in `impurity`, but take a fixed time a point however many classes there are, and keep
their digits when boosting has made some weights 10¹⁶ times the others.
"""

import heapq
import math

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.tree.impurity import ENTROPY, GINI, MISCLASSIFICATION, SQUARED_ERROR
from boundarylab.algorithms.tree.presorted import Sample

LEFT, RIGHT = range(2)


@compiled
def running_impurity(criterion: int, points: Ints, sample: Sample) -> Floats:
    """Weight × impurity of the first k points at [LEFT, k], and of the last k at [RIGHT, k], until the next call."""
    y = sample.y
    weights = sample.weights
    scratch = sample.scratch
    n_classes = sample.n_classes
    for side in (LEFT, RIGHT):
        row = points[:: 1 if side == LEFT else -1]
        for label in range(n_classes):
            scratch[2, label] = 0.0
        if criterion == GINI:
            _gini(row, y, weights, scratch[2], scratch[side])
        elif criterion == ENTROPY:
            _entropy(row, y, weights, scratch[2], scratch[side])
        elif criterion == MISCLASSIFICATION:
            _misclassification(row, y, weights, scratch[2], scratch[side])
        elif criterion == SQUARED_ERROR:
            _variance(row, y, weights, scratch[side])
        else:
            _deviation(row, y, weights, scratch[side])
    return scratch


@compiled
def _gini(points: Ints, y: Floats, weights: Floats, by_class: Floats, out: Floats) -> None:
    # Gini is the chance that two draws differ in class, so add up the weight of the unlike pairs.
    # Neighbours mostly share a class, so its weight stays in hand, as `alike`, until another comes along.
    total = unlike = alike = label = 0.0
    for i in range(len(points)):
        point = points[i]
        if y[point] != label:
            by_class[int(label)] = alike
            label = y[point]
            alike = by_class[int(label)]
        unlike += 2 * weights[point] * (total - alike)
        alike += weights[point]
        total += weights[point]
        out[i + 1] = unlike / total


@compiled
def _entropy(points: Ints, y: Floats, weights: Floats, by_class: Floats, out: Floats) -> None:
    # With class weights c that sum to W, W × entropy is W·log W − Σ c·log c, and a point changes one term.
    total = terms = 0.0
    for i in range(len(points)):
        label = np.uint32(y[points[i]])
        weight = weights[points[i]]
        terms += _x_log_x(by_class[label] + weight) - _x_log_x(by_class[label])
        by_class[label] += weight
        total += weight
        out[i + 1] = 0.0 if by_class[label] == total else max(_x_log_x(total) - terms, 0.0)


@compiled
def _x_log_x(x: float) -> float:
    return x * math.log2(x) if x > 0 else 0.0


@compiled
def _misclassification(points: Ints, y: Floats, weights: Floats, by_class: Floats, out: Floats) -> None:
    total = majority = 0.0
    for i in range(len(points)):
        label = np.uint32(y[points[i]])
        by_class[label] += weights[points[i]]
        total += weights[points[i]]
        majority = max(majority, by_class[label])
        out[i + 1] = total - majority


@compiled
def _variance(points: Ints, y: Floats, weights: Floats, out: Floats) -> None:
    # Welford's update. Σy² − (Σy)²/n would lose every digit when y is far from zero.
    origin = y[points[0]]
    total = excess = mean = squares = 0.0
    for i in range(len(points)):
        value = y[points[i]] - origin
        weight = weights[points[i]]
        total += weight
        residual = value - mean
        excess += weight * value
        mean = excess / total  # From the sums, so that the slow division need not wait for the one before.
        squares += weight * residual * (value - mean)
        out[i + 1] = squares


@compiled
def _deviation(points: Ints, y: Floats, weights: Floats, out: Floats) -> None:
    # Σ|y − median| is the upper half's sum less the lower half's. Two heaps hold the halves, the lower
    # one negated so that its largest is on top. Regression weights are whole counts of draws.
    origin = y[points[0]]
    lower = [math.inf]
    upper = [math.inf]
    difference = 0.0
    for i in range(len(points)):
        value = y[points[i]] - origin
        for _ in range(int(weights[points[i]])):
            if len(lower) == len(upper):
                crossing = heapq.heappushpop(upper, value)
                heapq.heappush(lower, -crossing)
                difference += value - 2 * crossing
            else:
                crossing = -heapq.heappushpop(lower, -value)
                heapq.heappush(upper, crossing)
                difference += 2 * crossing - value
        # With an odd count the median itself sits in the lower half, and must not count.
        out[i + 1] = max(difference - (lower[0] if len(lower) > len(upper) else 0.0), 0.0)
