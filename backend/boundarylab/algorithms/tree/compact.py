"""A tree reduced to what predicting needs: 13 bytes a node in place of 112, so that a forest can keep 500."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boundarylab.algorithms.arrays import Floats, Ints, Records
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.tree.nodes import LEAF, Tree
from boundarylab.algorithms.tree.presorted import Examples


class CompactTree(NamedTuple):
    left: Ints
    axis: Ints
    value: Floats
    """A question's threshold, or a leaf's prediction."""

    @classmethod
    def of(cls, tree: Tree) -> "CompactTree":
        return cls(*_reachable_nodes(tree.nodes))

    @classmethod
    def stump(cls, axis: int, threshold: float, below: float, above: float) -> "CompactTree":
        left = np.array([1, LEAF, LEAF], dtype=np.int32)
        return cls(left, np.full(3, axis, dtype=np.int8), np.array([threshold, below, above], dtype=np.float64))

    @property
    def n_leaves(self) -> int:
        return (len(self.left) + 1) // 2

    def predict(self, X: Floats, grown: Tree | None = None) -> Floats:
        """If X are the training points, give the tree as it was `grown`: those that it grew on are in their leaves."""
        predictions = _predictions_in_leaves(grown.nodes, grown.points, len(X)) if grown else np.full(len(X), np.nan)
        if not grown or len(grown.points) < len(X):
            _descend(*self, X, predictions)
        return predictions

    def predict_examples(self, examples: Examples, grown: Tree | None = None) -> NDArray[Any]:
        """At the training points, where a class takes one byte."""
        predictions = self.predict(examples.X, grown)
        return predictions.astype(np.int8) if examples.n_classes else predictions


@compiled
def _reachable_nodes(nodes: Records) -> tuple[Ints, Ints, Floats]:
    left = np.empty(len(nodes), np.int32)
    axis = np.empty(len(nodes), np.int8)
    value = np.empty(len(nodes))
    original = np.zeros(len(nodes), np.int64)
    done = 0
    size = 1
    while done < size:
        node = nodes[original[done]]
        axis[done] = node.axis
        if node.left == LEAF:
            left[done] = LEAF
            value[done] = node.prediction
        else:
            left[done] = size
            value[done] = node.threshold
            original[size] = node.left
            original[size + 1] = node.left + 1
            size += 2
        done += 1
    return left[:size], axis[:size], value[:size]


@compiled
def _predictions_in_leaves(nodes: Records, points: Ints, n: int) -> Floats:
    predictions = np.full(n, np.nan)
    for node in nodes[::-1]:  # Backwards, so that a pruned branch overwrites the leaves that it has lost.
        if node.left == LEAF:
            for point in points[node.start : node.end]:
                predictions[point] = node.prediction
    return predictions


@compiled
def _descend(left: Ints, axis: Ints, value: Floats, X: Floats, predictions: Floats) -> None:
    """Fill in the predictions that are still NaN."""
    # All the points step down one level together. A single point would leave the processor waiting for
    # each node before it could fetch the next.
    walking = np.empty(len(X), np.uint32)
    at = np.zeros(len(X), np.uint32)
    n_walking = 0
    for point in range(len(X)):
        walking[n_walking] = point
        n_walking += np.isnan(predictions[point])
    while n_walking:
        n_going_on = 0
        for i in range(n_walking):
            point = walking[i]
            node = at[i]
            predictions[point] = value[node]  # A threshold, until the point arrives at its leaf.
            walking[n_going_on] = point
            at[n_going_on] = left[node] + (X[point, np.uintp(axis[node])] > value[node])
            n_going_on += left[node] != LEAF
        n_walking = n_going_on
