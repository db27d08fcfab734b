"""Growing a tree greedily, from the root down. A point of weight w counts as w points."""

import math
from typing import NamedTuple, TypeAlias

import numpy as np

from boundarylab.algorithms.arrays import Floats, Records
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.run import Clock
from boundarylab.algorithms.tree.impurity import GINI
from boundarylab.algorithms.tree.leaves import add_leaf, add_root, midpoint
from boundarylab.algorithms.tree.nodes import NODE, TIE, Node, Tree
from boundarylab.algorithms.tree.presorted import Examples, Sample, divide
from boundarylab.algorithms.tree.scan import LEFT, RIGHT, running_impurity

ALL_AXES, ONE_AXIS_A_SPLIT, ONE_AXIS_A_TREE = range(3)
NO_LIMIT = 2**31
_POINTS_BETWEEN_PAUSES = 500_000
Progress: TypeAlias = tuple[int, int]


class Rules(NamedTuple):
    """What decides a tree's shape, besides its points. `history` applies the last three, after the growing."""

    criterion: int = GINI
    axes: int = ALL_AXES
    max_depth: int = NO_LIMIT
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    max_leaf_nodes: int = NO_LIMIT
    min_leaf_size: int = 1
    ccp_alpha: float = 0.0


class Split(NamedTuple):
    axis: int
    threshold: float
    n_left: int
    weighted_gain: float


@compiled
def grow(nodes: Records, so_far: Progress, sample: Sample, rules: Rules) -> Progress:
    """Take each open node in turn: find its best split, and divide its points between
    two new nodes. A node stays a leaf if it is pure, or if the limits forbid a split.
    """
    n_done, n_nodes = so_far  # The nodes from n_done on are still open.
    points_seen = 0  # A long run returns now and then, so that it can be stopped.
    while n_done < n_nodes and points_seen < _POINTS_BETWEEN_PAUSES:
        parent = n_done
        node = nodes[parent]
        n_done += 1
        if node.pure or node.depth >= rules.max_depth:
            continue
        if node.end - node.start < rules.min_samples_split:
            continue

        points_seen += node.end - node.start
        split = best_split(node, nodes[0].key, sample, rules)
        if split.n_left == 0:
            continue
        node.axis = split.axis
        node.threshold = split.threshold
        node.weighted_gain = split.weighted_gain

        divide(node, sample)
        middle = node.start + split.n_left
        node.left = n_nodes
        add_leaf(nodes, n_nodes, parent, node.start, middle, sample, rules.criterion)
        add_leaf(nodes, n_nodes + 1, parent, middle, node.end, sample, rules.criterion)
        n_nodes += 2
    return n_done, n_nodes


@compiled
def best_split(node: Node, tree_key: int, sample: Sample, rules: Rules) -> Split:
    """Try a threshold between each two neighbouring points, along each axis, and keep
    the one that lowers the impurity I most. Of equal splits, the first wins.

        gain = I(node) − (n_left·I(left) + n_right·I(right)) / n
    """
    best = Split(axis=0, threshold=0.0, n_left=0, weighted_gain=-math.inf)
    n = node.end - node.start
    n_axes = sample.X.shape[1]
    key = tree_key if rules.axes == ONE_AXIS_A_TREE else node.key
    first_axis = 0 if rules.axes == ALL_AXES else key % n_axes
    for turn in range(n_axes):
        axis = (first_axis + turn) % n_axes
        points = sample.order[axis, node.start : node.end]
        # n·I of the first k points is at [LEFT, k], and of the last k at [RIGHT, k].
        impurity = running_impurity(rules.criterion, points, sample)
        whole = impurity[LEFT, n]
        for n_left in range(rules.min_samples_leaf, n - rules.min_samples_leaf + 1):
            children = impurity[LEFT, n_left] + impurity[RIGHT, n - n_left]
            weighted_gain = whole - children
            if weighted_gain > best.weighted_gain + TIE * whole:
                below = sample.X[points[n_left - 1], axis]
                above = sample.X[points[n_left], axis]
                if below < above:
                    gained = weighted_gain if weighted_gain > TIE * whole else 0.0
                    best = Split(axis, midpoint(below, above), n_left, gained)

        if rules.axes == ONE_AXIS_A_TREE:
            break
        if rules.axes == ONE_AXIS_A_SPLIT and best.n_left > 0:
            break  # The next axis gets a turn only if this one offers no split.
    return best


def grow_tree(examples: Examples, weights: Floats, rules: Rules, key: int, clock: Clock) -> Tree:
    """Grow a tree on the points of positive weight, to the end or to the deadline. `key` seeds its choice of axes."""
    sample = Sample.of(examples, weights)
    n = sample.order.shape[1]
    nodes = np.empty(min(2 * n, 2 << min(rules.max_depth, 32)), NODE)
    add_root(nodes, key, sample, rules.criterion)
    n_done, n_nodes = grow(nodes, (0, 1), sample, rules)
    while n_done < n_nodes and not clock.expired():
        clock.checkpoint()
        n_done, n_nodes = grow(nodes, (n_done, n_nodes), sample, rules)
    return Tree(nodes[:n_nodes], sample.order[0], complete=n_done == n_nodes)
