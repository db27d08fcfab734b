"""The merges as a tree.

With n points, nodes 0 to n − 1 are the points themselves, and merge i makes node n + i.
"""

import numpy as np

from boundarylab.algorithms.agglomerative.merging import Merges
from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled


class Hierarchy:
    def __init__(self, X: Floats, merges: Merges) -> None:
        self.n_points = len(X)
        self.pairs = merges[:, :2].astype(np.int64)
        """For each merge, a point of each cluster. In single linkage they are the nearest two."""
        self.heights: Floats = np.maximum.accumulate(merges[:, 2])  # Whatever the rounding.
        self.children, self.sizes, self.means = _grow(X, self.pairs)
        """For each merge its two nodes, the larger first; for each node, its size and its mean."""
        self._numbers, self.first = _lay_out(self.children, self.sizes)
        self.order = np.argsort(self.first[: len(X)])
        """The points as the leaves stand. A node's own run starts at its `first`."""

    def members(self, node: int) -> Ints:
        return self.order[self.first[node] : self.first[node] + self.sizes[node]]

    def cut(self, n_merges: int) -> Ints:
        """The cluster of each node that exists after so many merges. With k clusters, they are 0 to k − 1.

        A merged cluster keeps the number of its larger part, so moving the cut renumbers no other.
        """
        return _inherit(self._numbers[: self.n_points + n_merges].copy(), self.children[:n_merges])


@compiled
def _grow(X: Floats, pairs: Ints) -> tuple[Ints, Ints, Floats]:
    n = len(X)
    children = np.empty((len(pairs), 2), dtype=np.int64)
    sizes = np.ones(n + len(pairs), dtype=np.int64)
    means = np.empty((len(sizes), 2))
    above = np.arange(len(sizes))
    for point in range(n):
        means[point, 0], means[point, 1] = X[point, 0], X[point, 1]
    for i in range(len(pairs)):
        a = _top(above, pairs[i, 0])
        b = _top(above, pairs[i, 1])
        if sizes[b] > sizes[a]:
            a, b = b, a
        children[i, 0], children[i, 1] = a, b
        above[a] = above[b] = n + i
        sizes[n + i] = sizes[a] + sizes[b]
        for axis in range(2):
            means[n + i, axis] = means[a, axis] + (means[b, axis] - means[a, axis]) * (sizes[b] / sizes[n + i])
    return children, sizes, means


@compiled
def _top(above: Ints, node: int) -> int:
    """The highest node over this one so far. It halves the way there for the next time."""
    while above[node] != node:
        above[node] = above[above[node]]
        node = above[node]
    return node


@compiled
def _lay_out(children: Ints, sizes: Ints) -> tuple[Ints, Ints]:
    """From the top down, each node's number as a cluster, and the place of its first leaf."""
    n = len(sizes) - len(children)
    numbers = np.full(len(sizes), -1)
    first = np.empty(len(sizes), dtype=np.int64)
    n_tops = n_placed = 0
    for node in range(len(sizes) - 1, -1, -1):
        if numbers[node] < 0:  # There is more than one top if the merging was cut short.
            numbers[node] = n_tops
            first[node] = n_placed
            n_tops += 1
            n_placed += sizes[node]
        if node >= n:
            larger, smaller = children[node - n, 0], children[node - n, 1]
            numbers[larger] = numbers[node]
            numbers[smaller] = 2 * n - 1 - node  # How many clusters this merge left.
            first[larger] = first[node]
            first[smaller] = first[node] + sizes[larger]
    return numbers, first


@compiled
def _inherit(numbers: Ints, children: Ints) -> Ints:
    n = len(numbers) - len(children)
    for i in range(len(children) - 1, -1, -1):
        numbers[children[i, 0]] = numbers[children[i, 1]] = numbers[n + i]
    return numbers
