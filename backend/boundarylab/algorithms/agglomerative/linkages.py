"""The distance between clusters, and which two are closest.

`clusters` has a column for each cluster, and those still standing come first. Ward's distance needs only their
means and sizes. Complete and average linkage keep a table of the distance between every two.

A merged cluster is never nearer to a third than the nearer of its parts was. So a cluster's last known distance to
its nearest is a lower bound for ever after, and is measured again only when it is the least of all.
"""

import math
from typing import Literal, TypeAlias, get_args

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.compiled import compiled

Linkage: TypeAlias = Literal["ward", "complete", "average", "single"]
LINKAGES = get_args(Linkage)
_WARD, _COMPLETE = 0, 1
_X, _Y, _SIZE, _BOUND, _POINT = range(5)
"""The rows of `clusters`: the mean, the size, the bound, and one of its points."""


@compiled
def each_alone(X: Floats, rule: int) -> tuple[Floats, Floats]:
    """Every point as a cluster, and the table, which for Ward is empty."""
    n = len(X)
    clusters = np.empty((5, n))
    for a in range(n):
        clusters[_X, a] = X[a, 0] - X[0, 0]  # Means keep their digits near zero.
        clusters[_Y, a] = X[a, 1] - X[0, 1]
        clusters[_SIZE, a] = 1
        clusters[_BOUND, a] = 0
        clusters[_POINT, a] = a
    side = 0 if rule == _WARD else n
    table = np.empty((side, side))
    x, y = X[:, 0].copy(), X[:, 1].copy()  # Side by side in memory, several are worked on at once.
    for a in range(side):
        for b in range(side):
            table[a, b] = math.sqrt((x[a] - x[b]) ** 2 + (y[a] - y[b]) ** 2)
    for a in range(n):
        clusters[_BOUND, a] = _nearest(clusters, n, table, rule, a)[1]
    return clusters, table


@compiled
def closest_pair(clusters: Floats, n: int, table: Floats, rule: int) -> tuple[int, int, float]:
    """Of the first n clusters, the two closest, the earlier first, and their distance."""
    bounds = clusters[_BOUND]
    while True:
        a = least_of(bounds[:n])
        b, distance = _nearest(clusters, n, table, rule, a)
        if distance <= bounds[a]:
            return min(a, b), max(a, b), distance
        bounds[a] = distance


@compiled
def _nearest(clusters: Floats, n: int, table: Floats, rule: int, a: int) -> tuple[int, float]:
    if rule != _WARD:
        table[a, a] = np.inf
        b = least_of(table[a, :n])
        return b, table[a, b]
    x, y, size = clusters[_X], clusters[_Y], clusters[_SIZE]
    squared = np.empty(n)
    for b in range(n):
        squared[b] = ((x[a] - x[b]) ** 2 + (y[a] - y[b]) ** 2) * (2 * size[a] * size[b] / (size[a] + size[b]))
    squared[a] = np.inf
    b = least_of(squared)
    return b, math.sqrt(squared[b])


@compiled
def least_of(distances: Floats) -> int:
    """The place of the first of the least.

    Numbers that are not negative have the same order as their bits, read as whole numbers. The processor compares
    several of those at once, which the rules about NaN forbid it for the numbers themselves.
    """
    bits = distances.view(np.int64)
    least = bits[0]
    for i in range(len(bits)):
        least = min(least, bits[i])
    place = 0
    while bits[place] != least:
        place += 1
    return place


@compiled
def merge(clusters: Floats, n: int, table: Floats, rule: int, a: int, b: int) -> tuple[int, int]:
    """Of the first n clusters, merge b into a, and move the last into b's place. Returns a point of each."""
    points = int(clusters[_POINT, a]), int(clusters[_POINT, b])
    share = clusters[_SIZE, b] / (clusters[_SIZE, a] + clusters[_SIZE, b])
    clusters[_X, a] += share * (clusters[_X, b] - clusters[_X, a])
    clusters[_Y, a] += share * (clusters[_Y, b] - clusters[_Y, a])
    clusters[_SIZE, a] += clusters[_SIZE, b]
    last = n - 1
    for row in range(len(clusters)):
        clusters[row, b] = clusters[row, last]
    if rule != _WARD:
        for c in range(n):  # Lance and Williams' update.
            farther = max(table[a, c], table[b, c])
            mean = (1 - share) * table[a, c] + share * table[b, c]
            table[a, c] = table[c, a] = farther if rule == _COMPLETE else mean
        for c in range(last):
            table[b, c] = table[c, b] = table[last, c]
    return points
