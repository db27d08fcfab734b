"""The rule itself, by comparing each place with each point."""

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.compiled import compiled

TIE = 1e-10
"""Squared distances that differ by less than this share are equal: 0.3 − 0.2 is as far as 0.2 − 0.1."""


@compiled
def k_nearest(X: Floats, y: Floats, k: int, scale: Floats, places: Floats) -> Floats:
    """At each place, add up the answers of the k nearest points.

    A row of y is the target, or has a 1 for the point's class. Divided by k, the sum
    is then the mean, or each class's share of the vote.

        prediction = 1/k · Σᵢ votesᵢ yᵢ        where  Σᵢ votesᵢ = k
    """
    sums = np.zeros((len(places), y.shape[1]))
    distance = np.empty(len(X))  # Squared, which keeps the order.
    votes = np.empty(len(X))
    for q in range(len(places)):
        for i in range(len(X)):
            distance[i] = squared_distance(X[i], places[q], scale)
        share_votes(distance, k, votes)
        for i in range(len(X)):
            if votes[i] > 0:
                for column in range(y.shape[1]):
                    sums[q, column] += votes[i] * y[i, column]
    return sums


@compiled
def share_votes(distance: Floats, k: int, votes: Floats) -> None:
    """The nearest have a vote each. Points tied at the k-th distance share the rest.

    So the order of the points never matters.

        votesᵢ = 1                                  if nearer
        votesᵢ = (k − number nearer) / number tied  if tied
    """
    kth = kth_smallest(distance, k)
    low = kth * (1 - TIE)
    high = kth * (1 + TIE)
    n_nearer = n_tied = 0
    for d in distance:
        n_nearer += d < low
        n_tied += low <= d <= high
    share = (k - n_nearer) / n_tied
    for i, d in enumerate(distance):
        votes[i] = 1 if d < low else share if d <= high else 0


@compiled
def squared_distance(a: Floats, b: Floats, scale: Floats) -> float:
    """With each axis multiplied by its `scale`. Subtracting first keeps the digits of far-off data."""
    return float(((a[0] - b[0]) * scale[0]) ** 2 + ((a[1] - b[1]) * scale[1]) ** 2)


@compiled
def kth_smallest(values: Floats, k: int) -> float:
    """By sliding each smaller value into its slot among the k smallest so far."""
    smallest = np.full(k, np.inf)
    for value in values:
        if value < smallest[k - 1]:
            slot = k - 1
            while slot > 0 and value < smallest[slot - 1]:
                smallest[slot] = smallest[slot - 1]
                slot -= 1
            smallest[slot] = value
    return float(smallest[k - 1])
