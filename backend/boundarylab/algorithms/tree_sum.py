"""The sum of many regression trees, at some places or on a whole grid.

The trees lie end to end in one set of arrays, so that one call adds them all. On a grid, a leaf adds its value
all over a rectangle: write it at the four corners with alternating signs, and running sums along the rows and
the columns spread it over exactly that rectangle. This costs leaves + pixels, and not trees × pixels.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.tree.compact import CompactTree
from boundarylab.algorithms.tree.nodes import LEAF


class TreeSum:
    """start + rate × (the first so many trees)."""

    def __init__(self, start: float, rate: float, trees: Sequence[CompactTree]) -> None:
        self.start = start
        self.rate = rate
        self._left, self._axis, self._value = map(np.concatenate, zip(*trees, strict=True))
        self._roots = np.cumsum([0, *(len(tree.left) for tree in trees)])

    def n_leaves(self, n_trees: int) -> int:
        return (int(self._roots[n_trees]) + n_trees) // 2

    def at(self, X: Floats, n_trees: int) -> Floats:
        total = np.full(len(X), self.start)
        _add_trees(self._left, self._axis, self._value, self._roots[:n_trees], self.rate, X, total)
        return total

    def on_grid(self, xs: Floats, ys: Floats, n_trees: int) -> Floats:
        """At rising xs and ys, as [row, column]."""
        leaves = np.flatnonzero(self._left[: self._roots[n_trees]] == LEAF)
        boxes = self._boxes[leaves]
        columns = np.searchsorted(xs, boxes[:, :, 0], side="right")
        rows = np.searchsorted(ys, boxes[:, :, 1], side="right")
        corners = np.zeros((len(ys) + 1, len(xs) + 1))
        _spread(self.rate * self._value[leaves], rows, columns, corners)
        return self.start + corners[:-1, :-1]

    @cached_property
    def _boxes(self) -> Floats:
        boxes = np.empty((len(self._left), 2, 2))
        boxes[self._roots[:-1]] = [[-np.inf], [np.inf]]
        _narrow_boxes(self._left, self._axis, self._value, self._roots, boxes)
        return boxes


@compiled
def _add_trees(left: Ints, axis: Ints, value: Floats, roots: Ints, rate: float, X: Floats, total: Floats) -> None:
    # Unsigned indices spare a test for a negative one at every look-up.
    for root in roots:
        for i in range(len(X)):
            node = np.uintp(root)
            while left[node] != LEAF:
                node = np.uintp(root + left[node] + (X[i, np.uintp(axis[node])] > value[node]))
            total[i] += rate * value[node]


@compiled
def _spread(values: Floats, rows: Ints, columns: Ints, grid: Floats) -> None:
    """Add each value from its first row and column up to, but not including, its second."""
    for leaf, value in enumerate(values):
        if rows[leaf, 0] < rows[leaf, 1] and columns[leaf, 0] < columns[leaf, 1]:
            grid[rows[leaf, 0], columns[leaf, 0]] += value
            grid[rows[leaf, 0], columns[leaf, 1]] -= value
            grid[rows[leaf, 1], columns[leaf, 0]] -= value
            grid[rows[leaf, 1], columns[leaf, 1]] += value
    for row in range(len(grid)):
        running = 0.0
        for column in range(grid.shape[1]):
            running += grid[row, column]
            grid[row, column] = running + (grid[row - 1, column] if row else 0.0)


@compiled
def _narrow_boxes(left: Ints, axis: Ints, value: Floats, roots: Ints, boxes: Floats) -> None:
    """Cut the whole plane down to each node's rectangle, as [node, low or high, axis]."""
    for t in range(len(roots) - 1):
        for node in range(roots[t], roots[t + 1]):
            if left[node] != LEAF:
                yes = roots[t] + left[node]
                for side in range(2):
                    for on in range(2):
                        boxes[yes, side, on] = boxes[yes + 1, side, on] = boxes[node, side, on]
                boxes[yes, 1, axis[node]] = boxes[yes + 1, 0, axis[node]] = value[node]
