"""Assign and move, in turn, until no centre moves."""

from typing import Literal, NamedTuple

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.kmeans.distance import nearest, objective
from boundarylab.algorithms.run import Steps, Stop

MOST_MOVES = 300


class HalfStep(NamedTuple):
    phase: Literal["seed", "start", "assign", "move"]
    centres: Floats
    labels: Ints | None = None
    inertia: float | None = None
    rescued: int = 0
    """How many centres had no points, and jumped."""


def lloyd(xy: Floats, centres: Floats, manhattan: bool) -> Steps[HalfStep]:
    yield HalfStep("start", centres)
    for _ in range(MOST_MOVES):
        labels, costs = nearest(xy, centres, manhattan)
        yield HalfStep("assign", centres, labels, float(costs.sum()))

        labels, rescued = _fill_empty_clusters(labels, costs, len(centres))
        moved = _medians(xy, labels, centres) if manhattan else _means(xy, labels, centres)
        yield HalfStep("move", moved, labels, objective(xy, labels, moved, manhattan), rescued)

        if moved.tobytes() == centres.tobytes():
            return Stop(True, "No centre moved, so nothing will change any more.")
        centres = moved
    labels, costs = nearest(xy, centres, manhattan)
    yield HalfStep("assign", centres, labels, float(costs.sum()))
    return Stop(False, f"The centres were still moving after {MOST_MOVES} moves.")


@compiled
def _fill_empty_clusters(assigned: Ints, costs: Floats, k: int) -> tuple[Ints, int]:
    """Give each empty cluster the point that lies farthest from its centre, of those that can be spared."""
    labels, sizes = assigned.copy(), np.zeros(k, dtype=np.int64)
    for label in labels:
        sizes[label] += 1
    rescued = 0
    for empty in range(k):
        if sizes[empty] == 0:
            farthest, worst = -1, 0.0
            for i in range(len(labels)):
                if costs[i] > worst and sizes[labels[i]] > 1:
                    farthest, worst = i, costs[i]
            if farthest >= 0:
                sizes[labels[farthest]] -= 1
                labels[farthest], sizes[empty] = empty, 1
                rescued += 1
    return labels, rescued


@compiled
def _means(xy: Floats, labels: Ints, centres: Floats) -> Floats:
    # Sums are taken from each cluster's first point, which keeps their digits far from zero.
    means, sums, sizes = centres.copy(), np.zeros(centres.shape), np.zeros(len(centres))
    for i in range(len(xy)):
        label = np.uintp(labels[i])
        if sizes[label] == 0:
            means[label, 0], means[label, 1] = xy[i, 0], xy[i, 1]
        sums[label, 0] += xy[i, 0] - means[label, 0]
        sums[label, 1] += xy[i, 1] - means[label, 1]
        sizes[label] += 1
    for cluster in range(len(centres)):
        for axis in range(2):
            means[cluster, axis] += sums[cluster, axis] / max(sizes[cluster], 1)
    return means


def _medians(xy: Floats, labels: Ints, centres: Floats) -> Floats:
    medians = centres.copy()
    for label in np.flatnonzero(np.bincount(labels)):
        ranked = np.sort(xy[labels == label], axis=0)
        medians[label] = (ranked[(len(ranked) - 1) // 2] + ranked[len(ranked) // 2]) / 2
    return medians
