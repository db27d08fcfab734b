"""Post-pruning: grow first, then fold the branches that do not earn their keep.

To *fold* a node is to turn it into a leaf. Each method lists its folds in the order that it makes them.
"""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.tree.nodes import LEAF, Tree
from boundarylab.algorithms.tree.splitter import TIE


class WeakestLink(NamedTuple):
    node: int
    alpha: float
    """The impurity that the branch saves for each leaf that it adds."""
    leaves_lost: int
    impurity_added: float


class NoBetterThanALeaf(NamedTuple):
    node: int
    branch_error: float
    leaf_error: float


class TooSmall(NamedTuple):
    node: int
    smaller_child: int


Fold = WeakestLink | NoBetterThanALeaf | TooSmall


def weakest_links(tree: Tree) -> list[WeakestLink]:
    """The whole cost-complexity path, down to the bare root.

    A tree is charged R + α·leaves, where R is its leaves' weighted impurity. As α rises, a branch goes
    once α passes (impurity saved) / (leaves added). A branch takes with it every fold inside it that
    would have come later, which changes its own ratio. So work upwards, keeping for each branch a heap
    of the folds inside it, latest on top.
    """
    left = tree.nodes["left"].tolist()
    saving = (tree.nodes["saving"] / tree.nodes["weight"][0]).tolist()
    inside: dict[int, list[tuple[float, int, int, float]]] = {}
    for node in reversed(tree.questions().tolist()):
        few, folds = sorted((inside.pop(left[node], []), inside.pop(left[node] + 1, [])), key=len)
        for fold in few:
            heapq.heappush(folds, fold)
        leaves, saved = 1, saving[node]
        while folds and -folds[0][0] >= saved / leaves * (1 - TIE):
            _, _, more_leaves, more_saved = heapq.heappop(folds)
            leaves, saved = leaves + more_leaves, saved + more_saved
        heapq.heappush(folds, (-saved / leaves, node, leaves, saved))
        inside[node] = folds
    path = sorted(inside.get(0, []), reverse=True)
    return [WeakestLink(node, -negated, leaves, saved) for negated, node, leaves, saved in path]


def reduced_error(tree: Tree, xy: Floats, target: Floats, *, classifying: bool) -> Iterator[NoBetterThanALeaf]:
    """From the bottom up, fold each branch that does no better than a leaf on these validation points.

    The error is the number of mistakes, or in regression the sum of squared errors (Quinlan, 1987).
    """
    nodes = tree.nodes
    error = np.zeros(len(nodes))
    arriving = {0: np.arange(len(xy))}
    for index in np.flatnonzero(tree.reachable()).tolist():
        node, here = nodes[index], arriving.pop(index)
        miss = target[here] - node["answer"]
        error[index] = np.count_nonzero(miss) if classifying else miss @ miss
        if node["left"] != LEAF:
            yes = xy[here, node["axis"]] <= node["threshold"]
            arriving[int(node["left"])], arriving[int(node["left"]) + 1] = here[yes], here[~yes]

    for index in reversed(tree.questions().tolist()):
        left = nodes["left"][index]
        branch_error = error[left] + error[left + 1]
        if error[index] <= branch_error:
            yield NoBetterThanALeaf(index, float(branch_error), float(error[index]))
        else:
            error[index] = branch_error


def small_leaves(tree: Tree, minimum: int) -> Iterator[TooSmall]:
    """From the bottom up, fold each question that leaves fewer than `minimum` points on one side."""
    for node in reversed(tree.questions().tolist()):
        left = tree.nodes["left"][node]
        smaller = int(tree.nodes["count"][left : left + 2].min())
        if smaller < minimum:
            yield TooSmall(node, smaller)
