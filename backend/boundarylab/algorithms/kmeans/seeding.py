"""Where the centres start."""

import math

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.kmeans.distance import cost, nearest


def random_locations(xy: Floats, k: int, rng: np.random.Generator) -> Floats:
    """Anywhere in the points' bounding box."""
    low, high = xy.min(axis=0), xy.max(axis=0)
    return np.asarray(low + rng.random((k, 2)) * (high - low))


def random_points(distinct: Floats, k: int, rng: np.random.Generator) -> Floats:
    return distinct[rng.choice(len(distinct), k, replace=False)]


def plus_plus(xy: Floats, k: int, manhattan: bool, rng: np.random.Generator) -> Floats:
    """k-means++ (Arthur and Vassilvitskii, 2007), with the centres in the order that they were picked.

    The first is any point. After that a point's chance grows with its cost to the nearest centre so far,
    which spreads the centres out. As in scikit-learn, a few candidates are drawn and the best is kept.
    """
    first = int(rng.random() * len(xy))
    return xy[_spread_out(xy, first, rng.random((k - 1, 2 + int(math.log(k)))), manhattan)]


@compiled
def _spread_out(xy: Floats, first: int, draws: Floats, manhattan: bool) -> Ints:
    """`draws` has a row for each further centre, with a number from 0 to 1 for each of its candidates."""
    picked = np.full(len(draws) + 1, first)
    costs = np.full(len(xy), np.inf)
    for centre in range(1, len(picked)):
        latest = picked[centre - 1]
        total = 0.0
        for i in range(len(xy)):
            costs[i] = min(costs[i], cost(xy[i, 0] - xy[latest, 0], xy[i, 1] - xy[latest, 1], manhattan))
            total += costs[i]
        least = np.inf
        for draw in draws[centre - 1]:
            candidate, passed = 0, costs[0]
            while passed <= draw * total and candidate < len(xy) - 1:
                candidate += 1
                passed += costs[candidate]
            outcome = 0.0
            for i in range(len(xy)):
                outcome += min(costs[i], cost(xy[i, 0] - xy[candidate, 0], xy[i, 1] - xy[candidate, 1], manhattan))
            if outcome < least:
                picked[centre], least = candidate, outcome
    return picked


def chances(xy: Floats, centres: Floats, manhattan: bool) -> Floats:
    """Each point's chance of being drawn next by k-means++."""
    costs = nearest(xy, centres, manhattan)[1]
    return costs / costs.sum() if costs.any() else np.full(len(xy), 1 / len(xy))
