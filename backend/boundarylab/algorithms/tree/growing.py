"""Growing a tree greedily, from the root down. A point of weight w counts as w points."""

import math
from typing import NamedTuple, TypeAlias

import numpy as np

from boundarylab.algorithms.arrays import Floats, Records
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.run import Clock
from boundarylab.algorithms.tree.leaves import add_leaf, add_root, midpoint
from boundarylab.algorithms.tree.nodes import NODE, TIE, Node, Tree
from boundarylab.algorithms.tree.presorted import Examples, Sample, divide
from boundarylab.algorithms.tree.rules import ALL_AXES, ONE_AXIS_A_SPLIT, ONE_AXIS_A_TREE, Rules
from boundarylab.algorithms.tree.scan import LEFT, RIGHT, running_impurity

_POINTS_BETWEEN_PAUSES = 500_000
Progress: TypeAlias = tuple[int, int]
"""How many nodes are done, and how many there are."""


class Split(NamedTuple):
    axis: int
    threshold: float
    n_left: int
    weighted_gain: float


NONE = Split(axis=0, threshold=0.0, n_left=0, weighted_gain=-math.inf)


@compiled
def grow(nodes: Records, so_far: Progress, sample: Sample, rules: Rules) -> Progress:
    """Take each open node in turn: find the split that lowers the impurity I most, and
    divide the node's points between two new nodes.

        gain = I(node) − (n_left·I(left) + n_right·I(right)) / n
    """
    n_done, n_nodes = so_far  # The nodes from n_done on are still open.
    if n_nodes == 0:
        add_root(nodes, sample, rules)
        n_nodes = 1
    points_seen = 0  # A long run returns now and then, so that it can be stopped.
    while n_done < n_nodes and points_seen < _POINTS_BETWEEN_PAUSES:
        node = nodes[n_done]
        n = node.end - node.start
        points_seen += n
        allowed = node.depth < rules.max_depth and n >= rules.min_samples_split
        split = best_split(node, sample, rules) if allowed and not node.pure else NONE

        if split.n_left > 0:  # Otherwise the node stays a leaf.
            node.axis = split.axis
            node.threshold = split.threshold
            node.weighted_gain = split.weighted_gain
            node.left = n_nodes
            divide(node, sample)  # The points that answer yes now come first.
            middle = node.start + split.n_left
            add_leaf(nodes, node.left, n_done, node.start, middle, sample, rules)
            add_leaf(nodes, node.left + 1, n_done, middle, node.end, sample, rules)
            n_nodes += 2
        n_done += 1
    return n_done, n_nodes


@compiled
def best_split(node: Node, sample: Sample, rules: Rules) -> Split:
    """Try a threshold between each two neighbouring points, along each axis, and keep
    the one of greatest gain. Of equal splits, the first wins.

        weighted gain = n·I(node) − (n_left·I(left) + n_right·I(right))
    """
    best = NONE
    n = node.end - node.start
    n_axes = sample.X.shape[1]
    first_axis = 0 if rules.axes == ALL_AXES else node.key % n_axes  # At random.
    for turn in range(n_axes):
        axis = (first_axis + turn) % n_axes
        points = sample.order[axis, node.start : node.end]  # Sorted along this axis.
        # n·I of the first k points is at [LEFT, k], and of the last k at [RIGHT, k].
        impurity = running_impurity(rules.criterion, points, sample)
        parent = impurity[LEFT, n]
        rounding = TIE * parent
        for n_left in range(rules.min_samples_leaf, n - rules.min_samples_leaf + 1):
            children = impurity[LEFT, n_left] + impurity[RIGHT, n - n_left]
            if parent - children > best.weighted_gain + rounding:
                below = sample.X[points[n_left - 1], axis]
                above = sample.X[points[n_left], axis]
                if below < above:
                    gained = parent - children if parent - children > rounding else 0.0
                    best = Split(axis, midpoint(below, above), n_left, gained)

        if rules.axes == ONE_AXIS_A_TREE:
            break
        if rules.axes == ONE_AXIS_A_SPLIT and best.n_left > 0:
            break  # The next axis gets a turn only if this one offers no split.
    return best


def grow_tree(examples: Examples, weights: Floats, rules: Rules, key: int, clock: Clock) -> Tree:
    """Grow a tree on the points of positive weight, to the end or to the deadline. `key` seeds its choice of axes."""
    sample = Sample.of(examples, weights, key)
    n = sample.order.shape[1]
    nodes = np.empty(min(2 * n, 2 << min(rules.max_depth, 32)), NODE)
    n_done, n_nodes = grow(nodes, (0, 0), sample, rules)
    while n_done < n_nodes and not clock.expired():
        clock.checkpoint()
        n_done, n_nodes = grow(nodes, (n_done, n_nodes), sample, rules)
    return Tree(nodes[:n_nodes], sample.order[0], complete=n_done == n_nodes)
