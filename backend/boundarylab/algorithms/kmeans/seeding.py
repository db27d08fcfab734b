"""Where the centres start."""

import math

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.kmeans.distance import cost, nearest


def random_locations(X: Floats, k: int, rng: np.random.Generator) -> Floats:
    """Anywhere in the points' bounding box."""
    low, high = X.min(axis=0), X.max(axis=0)
    return np.asarray(low + rng.random((k, 2)) * (high - low))


def random_points(distinct: Floats, k: int, rng: np.random.Generator) -> Floats:
    return distinct[rng.choice(len(distinct), k, replace=False)]


def plus_plus(X: Floats, k: int, manhattan: bool, rng: np.random.Generator) -> Floats:
    """k-means++ (Arthur and Vassilvitskii, 2007), with the centres in the order that they were picked.

    The first is any point. After that a point's chance grows with its cost to the nearest centre so far,
    which spreads the centres out. As in scikit-learn, a few candidates are drawn and the best is kept.
    """
    first = int(rng.random() * len(X))
    return X[_pick_centres(X, first, rng.random((k - 1, 2 + int(math.log(k)))), manhattan)]


@compiled
def _pick_centres(X: Floats, first: int, draws: Floats, manhattan: bool) -> Ints:
    """`draws` has a row for each further centre, with a number from 0 to 1 for each of its candidates."""
    picked = np.full(len(draws) + 1, first)
    costs = np.full(len(X), np.inf)
    for centre in range(1, len(picked)):
        latest = picked[centre - 1]
        total = 0.0
        for i in range(len(X)):
            costs[i] = min(costs[i], cost(X[i, 0] - X[latest, 0], X[i, 1] - X[latest, 1], manhattan))
            total += costs[i]
        least = np.inf
        for draw in draws[centre - 1]:
            candidate = 0
            passed = costs[0]
            while passed <= draw * total and candidate < len(X) - 1:
                candidate += 1
                passed += costs[candidate]
            outcome = 0.0
            for i in range(len(X)):
                outcome += min(costs[i], cost(X[i, 0] - X[candidate, 0], X[i, 1] - X[candidate, 1], manhattan))
            if outcome < least:
                picked[centre] = candidate
                least = outcome
    return picked


def chances(X: Floats, centres: Floats, manhattan: bool) -> Floats:
    """Each point's chance of being drawn next by k-means++."""
    costs = nearest(X, centres, manhattan)[1]
    return costs / costs.sum() if costs.any() else np.full(len(X), 1 / len(X))
