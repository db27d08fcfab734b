"""What "near" means."""

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled


@compiled
def cost(dx: float, dy: float, manhattan: bool) -> float:
    # From the differences: expanding (a − b)² into a² − 2ab + b² cancels every digit far from zero.
    return abs(dx) + abs(dy) if manhattan else dx * dx + dy * dy


@compiled
def nearest(X: Floats, centres: Floats, manhattan: bool) -> tuple[Ints, Floats]:
    """Each point's nearest centre, the first of equals, and its cost to that centre."""
    labels = np.zeros(len(X), dtype=np.int64)
    costs = np.full(len(X), np.inf)
    flat = X.ravel()  # Known to lie x, y, x, y, … in memory, several points can be measured at once.
    for centre in range(len(centres)):
        x, y = centres[centre, 0], centres[centre, 1]
        for i in range(len(X)):
            here = cost(flat[2 * i] - x, flat[2 * i + 1] - y, manhattan)
            least = costs[i]
            labels[i], costs[i] = (centre, here) if here < least else (labels[i], least)
    return labels.astype(np.int8), costs


@compiled
def total_cost(X: Floats, labels: Ints, centres: Floats, manhattan: bool) -> float:
    total = 0.0
    for i in range(len(X)):
        total += cost(X[i, 0] - centres[labels[i], 0], X[i, 1] - centres[labels[i], 1], manhattan)
    return total
