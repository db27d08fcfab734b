"""Answering many places at once. Places that lie together have much the same neighbours.

Seen from a box of places, most points are surely no neighbour of any, and some are surely a neighbour of all.
Only those in doubt are handed on to the two halves of the box, and in the end to the plain rule.

Reference: the filtering idea of Kanungo and others, "An efficient k-means clustering algorithm", IEEE TPAMI 24, 2002.
"""

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.knn.neighbours import TIE, k_nearest, kth_smallest, squared_distance

_FEW_PLACES = 32


@compiled
def k_nearest_by_boxes(X: Floats, y: Floats, k: int, scale: Floats, places: Floats) -> Floats:
    """What `k_nearest` gives."""
    sums = np.zeros((len(places), y.shape[1]))
    rows: Ints = np.arange(len(places))
    points: Ints = np.arange(len(X))
    boxes = [(rows, points, k, np.zeros(y.shape[1]))]
    while boxes:
        rows, points, n_votes, sure_sum = boxes.pop()
        centre, reach = _box_around(places, rows)
        points, sure = _doubtful_and_sure(X, points, n_votes, scale, centre, reach)
        n_votes -= len(sure)
        sure_sum = sure_sum.copy()
        for point in sure:
            for column in range(len(sure_sum)):
                sure_sum[column] += y[point, column]

        axis = 0 if reach[0] * scale[0] >= reach[1] * scale[1] else 1
        lower, upper = _halves(places[:, axis], rows, centre[axis])
        if len(rows) > _FEW_PLACES and len(lower) and len(upper) and len(points) > n_votes:
            boxes.append((lower, points, n_votes, sure_sum))
            boxes.append((upper, points, n_votes, sure_sum))
            continue
        rest = k_nearest(_take(X, points), _take(y, points), n_votes, scale, _take(places, rows))
        for q, row in enumerate(rows):
            for column in range(len(sure_sum)):
                sums[row, column] = sure_sum[column] + rest[q, column]
    return sums


@compiled
def _doubtful_and_sure(
    X: Floats, points: Ints, k: int, scale: Floats, centre: Floats, reach: Floats
) -> tuple[Ints, Ints]:
    """Bound each point's squared distance over the box, less that of a reference point r, which keeps their order.

    |q − p|² − |q − r|² is linear in the place q: moving q by m changes it by 2 m · (r − p).
    """
    distance = np.array([squared_distance(X[point], centre, scale) for point in points])
    radius = kth_smallest(distance, k)
    r = X[points[np.argmax(distance == radius)]]
    ties = 4 * TIE * (radius + squared_distance(reach, -reach, scale))
    least = np.empty(len(points))
    most = np.empty(len(points))
    for i, point in enumerate(points):
        swing = 2 * reach[0] * abs(X[point, 0] - r[0]) * scale[0] ** 2
        swing += 2 * reach[1] * abs(X[point, 1] - r[1]) * scale[1] ** 2
        least[i] = distance[i] - swing - ties
        most[i] = distance[i] + swing + ties
    sure = most < kth_smallest(least, k)
    return points[(least <= kth_smallest(most, k)) & ~sure], points[sure]


@compiled
def _box_around(places: Floats, rows: Ints) -> tuple[Floats, Floats]:
    """Its centre, and how far it reaches from there along each axis."""
    centre = np.empty(2)
    reach = np.empty(2)
    for axis in range(2):
        low = high = places[rows[0], axis]
        for row in rows:
            low = min(low, places[row, axis])
            high = max(high, places[row, axis])
        centre[axis] = (low + high) / 2
        reach[axis] = max(centre[axis] - low, high - centre[axis])
    return centre, reach


@compiled
def _halves(along: Floats, rows: Ints, cut: float) -> tuple[Ints, Ints]:
    """Part `rows` in place."""
    n_lower = 0
    for i in range(len(rows)):
        if along[rows[i]] < cut:
            rows[i], rows[n_lower] = rows[n_lower], rows[i]
            n_lower += 1
    return rows[:n_lower], rows[n_lower:]


@compiled
def _take(table: Floats, rows: Ints) -> Floats:
    """`table[rows]`, which Numba does several times more slowly."""
    taken = np.empty((len(rows), table.shape[1]))
    for i, row in enumerate(rows):
        for column in range(table.shape[1]):
            taken[i, column] = table[row, column]
    return taken
