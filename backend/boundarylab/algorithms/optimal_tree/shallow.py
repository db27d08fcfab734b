"""The last two levels of the search, where nearly all of its time goes. They only save time, and change no answer."""

from typing import TypeAlias

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.optimal_tree.bounds import MISTAKE, first_bounds, most_promising, tighten

Choice: TypeAlias = tuple[int, int, int]
"""A tree's cost, and its first question's axis and n_yes. A leaf has n_yes = 0."""


@compiled
def divide(order: Ints, axis: int, n_yes: int, X: Floats) -> tuple[Ints, Ints]:
    """The points that answer yes, and those that answer no, both still in order."""
    n = order.shape[1]
    yes = np.empty((2, n_yes), order.dtype)
    no = np.empty((2, n - n_yes), order.dtype)
    highest_yes = X[order[axis, n_yes - 1], axis]
    both = np.empty(n, order.dtype)
    for on in range(2):
        next_yes = 0
        next_no = n_yes
        for point in order[on]:
            says_yes = X[point, axis] <= highest_yes
            both[np.uintp(next_yes if says_yes else next_no)] = point
            next_yes += says_yes
            next_no += not says_yes
        for i in range(n_yes):
            yes[on, i] = both[i]
        for i in range(n - n_yes):
            no[on, i] = both[np.uintp(n_yes + i)]
    return yes, no


@compiled
def best_stump(order: Ints, X: Floats, y: Ints, n_classes: int) -> Choice:
    """The best tree of depth 1. A leaf gets its commonest class right, so count that from both ends."""
    n = order.shape[1]
    counts = np.zeros(n_classes, np.int32)
    right_before = np.empty(n, np.int32)  # How many of the points before this one a single leaf gets right.
    best = (0, 0, 0)
    most_right = 0
    for axis in range(2):
        points = order[axis]
        commonest = 0
        for i in range(n):
            right_before[i] = commonest
            label = y[points[i]]
            counts[label] += 1
            commonest = max(commonest, counts[label])
        if axis == 0:
            most_right = commonest
            best = (MISTAKE * (n - commonest) + 1, 0, 0)
            if commonest == n:
                break
        counts[:] = 0
        commonest = 0
        for back in range(1, n):
            n_yes = np.uintp(n - back)
            label = y[points[n_yes]]
            counts[label] += 1
            commonest = max(commonest, counts[label])
            right = right_before[n_yes] + commonest
            if right > most_right and X[points[n - back - 1], axis] < X[points[n_yes], axis]:
                most_right = right
                best = (MISTAKE * (n - right) + 2, axis, n - back)
        counts[:] = 0
    return best


@compiled
def best_of_depth_two(order: Ints, X: Floats, y: Ints, n_classes: int) -> tuple[Choice, Choice, Choice]:
    """The first question, and the stumps on its two sides."""
    best = (best_stump(order, X, y, n_classes), (0, 0, 0), (0, 0, 0))
    bounds = first_bounds(order, X)
    while True:
        bound, axis, n_yes = most_promising(bounds)
        if bound >= best[0][0]:
            return best
        yes, no = divide(order, axis, n_yes, X)
        left = best_stump(yes, X, y, n_classes)
        right = best_stump(no, X, y, n_classes)
        tighten(bounds, axis, n_yes, left[0], right[0])
        if left[0] + right[0] < best[0][0]:
            best = ((left[0] + right[0], axis, n_yes), left, right)
