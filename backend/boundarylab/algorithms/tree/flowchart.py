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

    def predict(self, xy: Floats) -> Floats:
        return _descend(*self, xy)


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
def _descend(left: Ints, axis: Ints, number: Floats, xy: Floats) -> Floats:
    answers = np.empty(len(xy))
    for i in range(len(xy)):
        node = 0
        while left[node] != LEAF:
            node = left[node] + (xy[i, axis[node]] > number[node])
        answers[i] = number[node]
    return answers
