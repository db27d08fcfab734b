"""An ensemble's picture, at a cost of leaves + pixels and not trees × pixels.

A leaf votes for one class all over a rectangle. Write that vote at the rectangle's four corners, with
alternating signs; running sums along the rows and then the columns spread it over exactly the rectangle.
Every leaf of every tree writes into the same array, and the sums are taken once.
"""

from collections.abc import Sequence

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.tree.compact import CompactTree
from boundarylab.algorithms.tree.nodes import LEAF
from boundarylab.boundaries.view import View

_LARGEST_KEPT = 4 * 2**20
_NODES_WORTH_SPARING = 20_000


class VoteMap:
    def __init__(self, trees: Sequence[CompactTree], weights: Ints, n_classes: int) -> None:
        self.trees = trees
        self.weights = weights.tolist()
        self.n_classes = n_classes
        self._large = sum(len(tree.left) for tree in trees) > _NODES_WORTH_SPARING
        self._latest: tuple[View, int, Ints] | None = None

    def count(self, view: View, n_trees: int) -> tuple[Ints, Floats]:
        """The winner on each pixel among the first trees, and its lead as a share of the greatest in view."""
        winner, lead = self.tally(view, n_trees)
        lead /= lead.max() or 1
        return winner, lead

    def tally(self, view: View, n_trees: int) -> tuple[Ints, Floats]:
        """The same, with the lead in the trees' whole weights."""
        # Scrubbing asks for a few trees more or fewer than last time, so start from there when it is nearer.
        latest = self._latest
        if latest and latest[0] == view and abs(latest[1] - n_trees) < n_trees:
            counted = latest[1]
            corners = latest[2].copy()
        else:
            counted = 0
            corners = np.zeros((self.n_classes, view.resolution + 1, view.resolution + 1), dtype=np.int64)
        centres = np.array([view.xs, view.ys])
        sign = 1 if counted < n_trees else -1
        for t in range(min(counted, n_trees), max(counted, n_trees)):
            _write_corners(*self.trees[t], sign * self.weights[t], centres, corners)
        if self._large and corners.nbytes <= _LARGEST_KEPT:
            self._latest = (view, n_trees, corners)
        return _spread(corners)


@compiled
def _write_corners(left: Ints, axis: Ints, value: Floats, vote: int, centres: Floats, corners: Ints) -> None:
    # A node's pixels are columns span[0] up to span[2], and rows span[1] up to span[3].
    spans = np.zeros((len(left), 4), dtype=np.int32)
    spans[0, 2] = spans[0, 3] = centres.shape[1]
    for node in range(len(left)):
        x0, y0, x1, y1 = spans[node, 0], spans[node, 1], spans[node, 2], spans[node, 3]
        if x0 == x1 or y0 == y1:
            continue
        if left[node] == LEAF:
            label = int(value[node])
            corners[label, y0, x0] += vote
            corners[label, y0, x1] -= vote
            corners[label, y1, x0] -= vote
            corners[label, y1, x1] += vote
            continue
        on = axis[node]
        yes = left[node]
        low, high = spans[node, on], spans[node, on + 2]
        while low < high:  # Bisect for the first pixel that answers no.
            middle = (low + high) // 2
            if centres[on, middle] <= value[node]:
                low = middle + 1
            else:
                high = middle
        for side in range(4):
            spans[yes, side] = spans[yes + 1, side] = spans[node, side]
        spans[yes, on + 2] = spans[yes + 1, on] = low


@compiled
def _spread(corners: Ints) -> tuple[Ints, Floats]:
    n_classes = len(corners)
    side = corners.shape[1] - 1
    winner = np.zeros((side, side), dtype=np.int8)
    lead = np.empty((side, side))
    totals = np.zeros((n_classes, side), dtype=np.int64)
    first = np.empty(side, dtype=np.int64)
    second = np.empty(side, dtype=np.int64)
    for row in range(side):
        for label in range(n_classes):
            running = 0
            for column in range(side):
                running += corners[label, row, column]
                totals[label, column] += running
        for column in range(side):
            first[column] = totals[0, column]
            second[column] = -(2**60)
        for label in range(1, n_classes):
            for column in range(side):
                total = totals[label, column]
                winner[row, column] = label if total > first[column] else winner[row, column]
                second[column] = max(second[column], min(total, first[column]))
                first[column] = max(first[column], total)
        for column in range(side):
            lead[row, column] = first[column] - second[column]
    return winner, lead
