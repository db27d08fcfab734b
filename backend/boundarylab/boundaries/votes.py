"""An ensemble's picture, at a cost of leaves + pixels and not trees × pixels.

A leaf votes for one class all over a rectangle. Write that vote at the rectangle's four corners, with
alternating signs; running sums along the rows and then the columns spread it over exactly the rectangle.
Every leaf of every tree writes into the same array, and the sums are taken once.
"""

from collections.abc import Sequence

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.tree.flowchart import Flowchart
from boundarylab.algorithms.tree.nodes import LEAF
from boundarylab.boundaries.view import View

_LARGEST_KEPT = 4 * 2**20
_NODES_WORTH_SPARING = 20_000


class VoteMap:
    def __init__(self, members: Sequence[Flowchart], votes: Ints, n_classes: int) -> None:
        self.members, self.votes, self.n_classes = members, votes.tolist(), n_classes
        self._large = sum(len(member.left) for member in members) > _NODES_WORTH_SPARING
        self._latest: tuple[View, int, Ints] | None = None

    def count(self, view: View, n_members: int) -> tuple[Ints, Floats]:
        """The winner on each pixel among the first members, and its lead as a share of the greatest in view."""
        # Scrubbing asks for a few members more or fewer than last time, so start from there when it is nearer.
        latest, side = self._latest, view.resolution + 1
        if latest and latest[0] == view and abs(latest[1] - n_members) < n_members:
            counted, corners = latest[1], latest[2].copy()
        else:
            counted, corners = 0, np.zeros((self.n_classes, side, side), dtype=np.int64)
        centres, sign = np.array([view.xs, view.ys]), 1 if counted < n_members else -1
        for member in range(min(counted, n_members), max(counted, n_members)):
            _write_corners(*self.members[member], sign * self.votes[member], centres, corners)
        if self._large and corners.nbytes <= _LARGEST_KEPT:
            self._latest = (view, n_members, corners)
        winner, lead = _spread(corners)
        lead /= lead.max() or 1
        return winner, lead


@compiled
def _write_corners(left: Ints, axis: Ints, number: Floats, vote: int, centres: Floats, corners: Ints) -> None:
    # A node's pixels are columns span[0] up to span[2], and rows span[1] up to span[3].
    spans = np.zeros((len(left), 4), dtype=np.int32)
    spans[0, 2] = spans[0, 3] = centres.shape[1]
    for node in range(len(left)):
        x0, y0, x1, y1 = spans[node, 0], spans[node, 1], spans[node, 2], spans[node, 3]
        if x0 == x1 or y0 == y1:
            continue
        if left[node] == LEAF:
            label = int(number[node])
            corners[label, y0, x0] += vote
            corners[label, y0, x1] -= vote
            corners[label, y1, x0] -= vote
            corners[label, y1, x1] += vote
            continue
        on, yes = axis[node], left[node]
        low, high = spans[node, on], spans[node, on + 2]
        while low < high:  # Bisect for the first pixel that answers no.
            middle = (low + high) // 2
            if centres[on, middle] <= number[node]:
                low = middle + 1
            else:
                high = middle
        for side in range(4):
            spans[yes, side] = spans[yes + 1, side] = spans[node, side]
        spans[yes, on + 2] = spans[yes + 1, on] = low


@compiled
def _spread(corners: Ints) -> tuple[Ints, Floats]:
    n_classes, side = len(corners), corners.shape[1] - 1
    winner, lead = np.zeros((side, side), dtype=np.int8), np.empty((side, side))
    totals = np.zeros((n_classes, side), dtype=np.int64)
    first, second = np.empty(side, dtype=np.int64), np.empty(side, dtype=np.int64)
    for row in range(side):
        for label in range(n_classes):
            running = 0
            for column in range(side):
                running += corners[label, row, column]
                totals[label, column] += running
        for column in range(side):
            first[column], second[column] = totals[0, column], -(2**60)
        for label in range(1, n_classes):
            for column in range(side):
                total = totals[label, column]
                winner[row, column] = label if total > first[column] else winner[row, column]
                second[column] = max(second[column], min(total, first[column]))
                first[column] = max(first[column], total)
        for column in range(side):
            lead[row, column] = first[column] - second[column]
    return winner, lead
