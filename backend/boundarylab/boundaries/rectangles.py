"""A tree's picture, drawn exactly: in two dimensions a leaf is a rectangle, so no grid is needed."""

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.tree.nodes import Tree
from boundarylab.boundaries import marks
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View


def visible_boxes(tree: Tree, view: View) -> Floats:
    """Every node's rectangle, cut down to the view."""
    return np.clip(tree.boxes(), view.low, view.high)


def regions(tree: Tree, view: View, n_classes: int) -> list[Mark]:
    """The leaves, paler where they are mixed; every cut as a thin line; and the borders between classes."""
    boxes = visible_boxes(tree, view)
    leaves = tree.leaves()
    leaves = leaves[(boxes[leaves, 1] > boxes[leaves, 0]).all(axis=1)]
    answer = tree.nodes["prediction"][leaves].astype(np.int64)
    chance = 1 / max(n_classes, 2)
    shade = (tree.nodes["share"][leaves] - chance) / (1 - chance)
    borders = np.concatenate([_borders(boxes[leaves], answer, axis, view) for axis in (0, 1)])
    return [
        marks.boxes(view, boxes[leaves], answer, shade),
        marks.lines(view, cuts(tree, view, tree.questions()), "split"),
        marks.lines(view, borders, "boundary"),
    ]


def cuts(tree: Tree, view: View, questions: Ints) -> Floats:
    """The lines that these questions draw across their own rectangles."""
    axis = tree.nodes["axis"][questions]
    threshold = tree.nodes["threshold"][questions]
    ends = visible_boxes(tree, view)[questions]
    ends[np.arange(len(questions)), :, axis] = threshold[:, None]
    seen = (view.low[axis] < threshold) & (threshold < view.high[axis]) & (ends[:, 0] != ends[:, 1]).any(axis=1)
    return marks.segments(ends[seen, 0], ends[seen, 1])


def staircase(tree: Tree, view: View) -> Floats:
    """A regression tree's curve: one level stretch a leaf."""
    boxes = tree.boxes()
    leaves = tree.leaves()
    leaves = leaves[np.argsort(boxes[leaves, 0, 0])]
    spans = np.clip(boxes[leaves, :, 0], *view.x)
    seen = spans[:, 1] > spans[:, 0]
    return np.column_stack([spans[seen].ravel(), np.repeat(tree.nodes["prediction"][leaves[seen]], 2)])


def _borders(boxes: Floats, answer: Ints, axis: int, view: View) -> Floats:
    """The stretches of cuts on `axis` that have different classes on their two sides.

    Walk along each cut, adding the class of the leaf on one side and subtracting that on the other.
    Wherever the sum is not zero, they differ.
    """
    cut = np.concatenate([boxes[:, side, axis] for side in (0, 0, 1, 1)])
    along = np.concatenate([boxes[:, end, 1 - axis] for end in (0, 1, 0, 1)])
    change = np.concatenate([answer, -answer, -answer, answer])
    walk = np.lexsort((along, cut))
    cut = cut[walk]
    along = along[walk]
    differ = np.cumsum(change[walk]) != 0
    inner = (view.low[axis] < cut) & (cut < view.high[axis])
    start = np.flatnonzero((differ & inner)[:-1] & (along[1:] > along[:-1]))
    path = marks.segments(np.column_stack([cut, along])[start], np.column_stack([cut, along])[start + 1])
    return path if axis == 0 else path[:, ::-1]
