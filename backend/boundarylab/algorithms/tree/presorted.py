"""Points sorted once along each axis, so that no node and no later tree sorts again.

A node owns the same stretch of every sorted list. A split moves the points that answer
yes to the front of that stretch, and keeps both parts in order.
"""

from typing import NamedTuple

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.tree.nodes import Node


class Examples(NamedTuple):
    """The training points, for every tree that will learn from them."""

    X: Floats
    y: Floats
    """A class number from 0, or a value to predict."""
    n_classes: int
    """0 in regression."""
    order: Ints
    """For each axis, the points' numbers from the lowest coordinate to the highest."""

    @classmethod
    def sorted(cls, X: Floats, y: Floats | Ints, n_classes: int) -> "Examples":
        # Unsigned, which spares the compiled loops a test for a negative index at every look-up.
        order = np.argsort(X.T, axis=1, kind="stable").astype(np.uint32, order="C")
        return cls(np.array(X, np.float64, order="C"), np.array(y, np.float64), n_classes, order)


class Sample(NamedTuple):
    """The weighted points that one tree grows on, and scratch space for its nodes to share."""

    X: Floats
    y: Floats
    weights: Floats
    order: Ints
    """As in `Examples`, but only the points of positive weight, and with a spare row at the end."""
    scratch: Floats
    """Two rows for `scan`, and one with room for a figure a class."""
    n_classes: int
    key: int
    """Seeds the tree's choice of axes."""

    @classmethod
    def of(cls, examples: Examples, weights: Floats, key: int = 0) -> "Sample":
        order = _of_positive_weight(examples.order, weights)
        scratch = np.empty((3, max(order.shape[1] + 1, examples.n_classes)))
        return cls(examples.X, examples.y, weights, order, scratch, examples.n_classes, key)


@compiled
def _of_positive_weight(order: Ints, weights: Floats) -> Ints:
    kept = np.empty(order.size + order.shape[1], dtype=np.uint32)
    size = 0
    for point in order.ravel():
        kept[size] = point  # Always written, and kept by counting: the processor cannot predict an `if` here.
        size += weights[point] > 0
    n = size // len(order)
    return kept[: size + n].reshape(len(order) + 1, n)


@compiled
def divide(node: Node, sample: Sample) -> None:
    """Within the node's stretch of every list, move the points that answer yes to the front."""
    spare = sample.order[-1]
    coordinate = sample.X[:, node.axis]
    threshold = node.threshold
    for axis in range(sample.X.shape[1]):
        if axis == node.axis:  # Along the split's own axis, they are in front already.
            continue
        points = sample.order[axis, node.start : node.end]
        n_yes = n_no = 0
        for i in range(len(points)):
            point = points[i]
            yes = coordinate[point] <= threshold
            points[n_yes] = spare[n_no] = point
            n_yes += yes
            n_no += not yes
        for i in range(n_no):
            points[n_yes + i] = spare[i]
