"""A tree boiled down to what predicting needs: 13 bytes a node, so that a forest can keep 500 of them."""

from typing import NamedTuple

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints, Records
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.tree.nodes import LEAF, Tree


class Flowchart(NamedTuple):
    left: Ints
    axis: Ints
    number: Floats
    """A question's threshold, or a leaf's answer."""

    @classmethod
    def of(cls, tree: Tree) -> "Flowchart":
        return cls(*_boil_down(tree.nodes))

    @classmethod
    def stump(cls, axis: int, threshold: float, below: float, above: float) -> "Flowchart":
        left = np.array([1, LEAF, LEAF], dtype=np.int32)
        return cls(left, np.full(3, axis, dtype=np.int8), np.array([threshold, below, above], dtype=np.float64))

    @property
    def n_leaves(self) -> int:
        return (len(self.left) + 1) // 2

    def predict(self, xy: Floats, grown_on_them: Tree | None = None) -> Floats:
        """Given the tree that grew on some of these very points, only the others need go down the questions."""
        if grown_on_them:
            return _copy_or_descend(*self, xy, grown_on_them.nodes, grown_on_them.points)
        return _descend(*self, xy, np.full(len(xy), np.nan))


@compiled
def _boil_down(nodes: Records) -> tuple[Ints, Ints, Floats]:
    """Copy the nodes that can be reached, leaving pruned branches behind."""
    left, axis, number = np.empty(len(nodes), np.int32), np.empty(len(nodes), np.int8), np.empty(len(nodes))
    original = np.zeros(len(nodes), np.int64)
    done, size = 0, 1
    while done < size:
        node = nodes[original[done]]
        if node["left"] == LEAF:
            left[done], axis[done], number[done] = LEAF, 0, node["answer"]
        else:
            left[done], axis[done], number[done] = size, node["axis"], node["threshold"]
            original[size], original[size + 1] = node["left"], node["left"] + 1
            size += 2
        done += 1
    return left[:size], axis[:size], number[:size]


@compiled
def _copy_or_descend(left: Ints, axis: Ints, number: Floats, xy: Floats, nodes: Records, points: Ints) -> Floats:
    answers = np.full(len(xy), np.nan)
    # Backwards, so that a folded branch's answer overwrites those of the leaves that it has lost.
    for node in nodes[::-1]:
        if node["left"] == LEAF:
            for point in points[node["start"] : node["start"] + node["count"]]:
                answers[point] = node["answer"]
    return _descend(left, axis, number, xy, answers)


@compiled
def _descend(left: Ints, axis: Ints, number: Floats, xy: Floats, answers: Floats) -> Floats:
    """Fill in the answers that are still NaN.

    All the points step down one level together. A single point would leave the processor waiting for each
    node before it could fetch the next.
    """
    walking, at = np.empty(len(xy) + 1, np.uint32), np.zeros(len(xy) + 1, np.uint32)
    n_walking = 0
    for point in range(len(xy)):
        walking[n_walking] = point
        n_walking += np.isnan(answers[point])
    while n_walking:
        n_left = 0
        for i in range(n_walking):
            point, node = walking[i], at[i]
            answers[point] = number[node]  # A threshold until the point arrives, and then its answer.
            walking[n_left], at[n_left] = point, left[node] + (xy[point, np.uintp(axis[node])] > number[node])
            n_left += left[node] != LEAF
        n_walking = n_left
    return answers
