"""Where the centres start."""

import math

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.kmeans.distance import nearest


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
    picked = [int(rng.random() * len(xy))]
    costs = nearest(xy, xy[picked], manhattan)[1]
    while len(picked) < k:
        running = costs.cumsum()
        candidates = running[:-1].searchsorted(rng.random(2 + int(math.log(k))) * running[-1], side="right")
        outcomes = np.minimum(costs, [nearest(xy, xy[i : i + 1], manhattan)[1] for i in candidates])
        best = int(outcomes.sum(axis=1).argmin())
        picked.append(int(candidates[best]))
        costs = outcomes[best]
    return xy[picked]


def chances(xy: Floats, centres: Floats, manhattan: bool) -> Floats:
    """Each point's chance of being drawn next by k-means++."""
    costs = nearest(xy, centres, manhattan)[1]
    return costs / costs.sum() if costs.any() else np.full(len(xy), 1 / len(xy))
