"""Post-pruning: grow first, then turn into leaves the branches that are not worth their size.

Each method lists the nodes that it prunes, in order, and leaves the tree as it is.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints, Records
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.tree.nodes import LEAF, TIE, Tree


class WeakestLink(NamedTuple):
    node: int
    alpha: float
    leaves_lost: int
    impurity_added: float


class NoBetterThanALeaf(NamedTuple):
    node: int
    branch_error: float
    leaf_error: float


class TooSmall(NamedTuple):
    node: int
    smaller_child: int


Pruned = WeakestLink | NoBetterThanALeaf | TooSmall


def cost_complexity(tree: Tree, ccp_alpha: float = np.inf) -> list[WeakestLink]:
    """A tree costs R + α·leaves, where R is its leaves' impurity, weighted by size.
    Prune the weakest link, the branch that lowers R least for each leaf that it adds,
    again and again while that is no more than α.

        α(node) = (R(node) − R(branch)) / (leaves(branch) − 1)
    """
    nodes = tree.nodes.copy()
    decrease = np.zeros(len(nodes))  # R(node) − R(branch)
    n_leaves = np.ones(len(nodes))
    alpha = np.full(len(nodes), np.inf)
    _measure_branches(nodes, tree.questions()[::-1].copy(), decrease, n_leaves, alpha)

    path = []
    while nodes["left"][0] != LEAF:
        least = alpha.min()
        if least > ccp_alpha:
            break
        # Of equal links take the highest, which takes those below it along.
        node = int(np.argmax(alpha <= least * (1 + TIE)))
        lost = int(n_leaves[node]) - 1
        if alpha[node] <= ccp_alpha:
            path.append(WeakestLink(node, alpha.item(node), lost, decrease.item(node)))
        _prune(nodes, node, decrease, n_leaves, alpha)
    return sorted(path, key=lambda link: (link.alpha, -link.node))


@compiled
def _measure_branches(nodes: Records, upwards: Ints, decrease: Floats, n_leaves: Floats, alpha: Floats) -> None:
    for node in upwards:
        left = nodes[node].left
        decrease[node] = nodes[node].weighted_gain / nodes[0].weight + decrease[left] + decrease[left + 1]
        n_leaves[node] = n_leaves[left] + n_leaves[left + 1]
        alpha[node] = decrease[node] / (n_leaves[node] - 1)


@compiled
def _prune(nodes: Records, node: int, decrease: Floats, n_leaves: Floats, alpha: Floats) -> None:
    """Make a node a leaf, and measure again the branches that held it."""
    branch = [node]
    while branch:
        inner = branch.pop()
        if nodes[inner].left != LEAF:
            branch += [nodes[inner].left, nodes[inner].left + 1]
        nodes[inner].left = LEAF
        decrease[inner] = 0.0
        n_leaves[inner] = 1
        alpha[inner] = np.inf
    ancestors = np.empty(nodes[node].depth, np.int64)
    for i in range(len(ancestors)):
        node = ancestors[i] = nodes[node].parent
    _measure_branches(nodes, ancestors, decrease, n_leaves, alpha)


def reduced_error(
    tree: Tree,
    X: Floats,
    y: Floats,
    classifying: bool,
) -> Iterator[NoBetterThanALeaf]:
    """From the bottom up, prune each branch that does no better than a leaf on
    validation points, which the tree did not grow on (Quinlan, 1987).

        prune if error(leaf) ≤ error(branch)
    """
    error = errors_as_leaves(tree, X, y, classifying)
    for node in reversed(tree.questions().tolist()):
        left = tree.nodes["left"][node]
        branch_error = error[left] + error[left + 1]
        if error[node] <= branch_error:
            yield NoBetterThanALeaf(node, float(branch_error), float(error[node]))
        else:
            error[node] = branch_error


def errors_as_leaves(tree: Tree, X: Floats, y: Floats, classifying: bool) -> Floats:
    """If a node were a leaf: its mistakes, or its sum of squared errors, on those of these points that reach it."""
    error = np.zeros(len(tree.nodes))
    arriving = {0: np.arange(len(X))}
    for index in np.flatnonzero(tree.reachable()).tolist():
        node = tree.nodes[index]
        here = arriving.pop(index)
        residual = y[here] - node["prediction"]
        error[index] = np.count_nonzero(residual) if classifying else residual @ residual
        if node["left"] != LEAF:
            yes = X[here, node["axis"]] <= node["threshold"]
            arriving[int(node["left"])] = here[yes]
            arriving[int(node["left"]) + 1] = here[~yes]
    return error


def errors_along_path(tree: Tree, alphas: Floats, X: Floats, y: Floats, classifying: bool) -> Floats:
    """The error on these points of the tree pruned by cost-complexity, for each of these rising α."""
    # A node is a leaf from the α that prunes it until the α that prunes one of its ancestors.
    since = np.where(tree.nodes["left"] == LEAF, 0.0, np.inf)
    for link in cost_complexity(tree):
        since[link.node] = link.alpha
    until = np.zeros(len(since))
    until[0] = np.inf
    for node in tree.questions().tolist():
        left = tree.nodes["left"][node]
        until[left : left + 2] = min(since[node], until[node])
    error = errors_as_leaves(tree, X, y, classifying)
    return np.array([error[(since <= alpha) & (alpha < until)].sum() for alpha in alphas])


def small_leaves(tree: Tree, min_leaf_size: int) -> Iterator[TooSmall]:
    """From the bottom up, prune each split that leaves too few points on one side."""
    n_points = tree.nodes["end"] - tree.nodes["start"]
    for node in reversed(tree.questions().tolist()):
        left = tree.nodes["left"][node]
        smaller = int(min(n_points[left], n_points[left + 1]))
        if smaller < min_leaf_size:
            yield TooSmall(node, smaller)
