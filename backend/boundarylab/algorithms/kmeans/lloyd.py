"""Assign and move, in turn, until no centre moves."""

from typing import Literal, NamedTuple

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.kmeans.distance import nearest, total_cost
from boundarylab.algorithms.run import Steps, Stop

MOST_MOVES = 300


class KMeansStep(NamedTuple):
    phase: Literal["seed", "start", "assign", "move"]
    centres: Floats
    labels: Ints | None = None
    inertia: float | None = None
    n_empty: int = 0
    """How many centres had no points, and jumped."""


def lloyd(X: Floats, centres: Floats, manhattan: bool) -> Steps[KMeansStep]:
    """Assign each point to its nearest centre, move each centre, and repeat.

        inertia = Σᵢ ‖xᵢ − μ(cᵢ)‖²

        assign:  cᵢ = the k with the least ‖xᵢ − μₖ‖²
        move:    μₖ = the mean of the points with cᵢ = k

    Neither step can raise the inertia, so the centres come to rest. With Manhattan
    distance the cost is |dx| + |dy|, and the median takes the place of the mean.
    """
    yield KMeansStep("start", centres)
    for _ in range(MOST_MOVES):
        labels, costs = nearest(X, centres, manhattan)
        yield KMeansStep("assign", centres, labels, float(costs.sum()))

        labels, n_empty = fill_empty_clusters(labels, costs, len(centres))
        moved = medians(X, labels, centres) if manhattan else means(X, labels, centres)
        inertia = total_cost(X, labels, moved, manhattan)
        yield KMeansStep("move", moved, labels, inertia, n_empty)

        if (moved == centres).all():
            return Stop(True, "No centre moved, so nothing will change any more.")
        centres = moved

    labels, costs = nearest(X, centres, manhattan)
    yield KMeansStep("assign", centres, labels, float(costs.sum()))
    return Stop(False, f"The centres were still moving after {MOST_MOVES} moves.")


@compiled
def fill_empty_clusters(assigned: Ints, costs: Floats, k: int) -> tuple[Ints, int]:
    """Give each empty cluster the point that lies farthest from its centre, of those that can be spared."""
    labels = assigned.copy()
    sizes = np.zeros(k, dtype=np.int64)
    for label in labels:
        sizes[label] += 1
    n_filled = 0
    for empty in range(k):
        if sizes[empty] == 0:
            farthest, worst = -1, 0.0
            for i in range(len(labels)):
                if costs[i] > worst and sizes[labels[i]] > 1:
                    farthest, worst = i, costs[i]
            if farthest >= 0:
                sizes[labels[farthest]] -= 1
                labels[farthest] = empty
                sizes[empty] = 1
                n_filled += 1
    return labels, n_filled


@compiled
def means(X: Floats, labels: Ints, centres: Floats) -> Floats:
    # Sums are taken from each cluster's first point, which keeps their digits far from zero.
    moved = centres.copy()
    sums = np.zeros(centres.shape)
    sizes = np.zeros(len(centres))
    for i in range(len(X)):
        label = np.uintp(labels[i])
        if sizes[label] == 0:
            moved[label, 0], moved[label, 1] = X[i, 0], X[i, 1]
        sums[label, 0] += X[i, 0] - moved[label, 0]
        sums[label, 1] += X[i, 1] - moved[label, 1]
        sizes[label] += 1
    for cluster in range(len(centres)):
        for axis in range(2):
            moved[cluster, axis] += sums[cluster, axis] / max(sizes[cluster], 1)
    return moved


def medians(X: Floats, labels: Ints, centres: Floats) -> Floats:
    moved = centres.copy()
    for label in np.flatnonzero(np.bincount(labels)):
        ranked = np.sort(X[labels == label], axis=0)
        moved[label] = (ranked[(len(ranked) - 1) // 2] + ranked[len(ranked) // 2]) / 2
    return moved
