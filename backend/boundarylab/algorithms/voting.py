"""How an ensemble's trees reach one answer. `predictions[t, i]` is tree t's at place i."""

from collections.abc import Sequence

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled


def whole_weights(weights: Sequence[float]) -> Ints:
    """Weights as very large whole numbers. Their sums are exact in any order, so a tie is a tie in the picture too."""
    total = float(np.abs(weights).sum()) or 1.0
    return np.array(np.rint(np.divide(weights, total) * 2**44), dtype=np.int64)


@compiled
def count_votes(predictions: Ints, weights: Ints, n_classes: int) -> Ints:
    """At each place, every tree adds its weight to the class that it predicts. The
    class with the most wins, and of equal ones the first.
    """
    n_trees, n_places = predictions.shape
    votes = np.zeros((n_places, n_classes), dtype=np.int64)
    for t in range(n_trees):
        for place in range(n_places):
            votes[place, predictions[t, place]] += weights[t]
    return votes


def weighted_median(predictions: Floats, weights: Floats) -> Floats:
    """At each place, the lowest prediction with half the weight at or below it."""
    by_place = np.ascontiguousarray(predictions.T)
    order = by_place.argsort(axis=1)
    passed = weights[order].cumsum(axis=1)
    middle = (passed >= passed[:, -1:] / 2).argmax(axis=1)
    places = np.arange(len(by_place))
    return np.asarray(by_place[places, order[places, middle]])
