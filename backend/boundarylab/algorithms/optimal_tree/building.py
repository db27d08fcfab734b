"""A plan as an ordinary tree, with thresholds half-way between points, and each node's majority class."""

from collections import deque

import numpy as np

from boundarylab.algorithms.arrays import Ints
from boundarylab.algorithms.optimal_tree.bounds import MISTAKE
from boundarylab.algorithms.optimal_tree.search import Labelled, Plan
from boundarylab.algorithms.optimal_tree.shallow import divide
from boundarylab.algorithms.tree.leaves import midpoint
from boundarylab.algorithms.tree.nodes import LEAF, NODE, Tree


def build(plan: Plan, order: Ints, data: Labelled) -> Tree:
    nodes = np.zeros(2 * (plan.cost % MISTAKE) - 1, NODE)
    points = np.empty_like(order[0])
    waiting: deque[tuple[Plan | None, Ints, int, int]] = deque([(plan, order, 0, 0)])
    for index, node in enumerate(nodes):
        branch, here, start, parent = waiting.popleft()
        n = here.shape[1]
        points[start : start + n] = here[0]
        shares = np.bincount(data.y[here[0]]) / n
        majority = shares.argmax()
        node["parent"] = parent
        node["depth"] = nodes["depth"][parent] + 1 if index else 0
        node["start"] = start
        node["end"] = start + n
        node["weight"] = n
        node["prediction"] = majority
        node["share"] = shares[majority]
        node["pure"] = shares[majority] == 1
        node["impurity"] = 1 - shares[majority]
        node["left"] = LEAF
        if branch and branch.n_yes:
            _, axis, n_yes, if_yes, if_no = branch
            node["left"] = index + len(waiting) + 1
            node["axis"] = axis
            node["threshold"] = midpoint(*data.X[here[axis, n_yes - 1 : n_yes + 1], axis].tolist())
            yes, no = divide(here, axis, n_yes, data.X)
            waiting += [(if_yes, yes, start, index), (if_no, no, start + n_yes, index)]
    return Tree(nodes, points)


def cost_of(tree: Tree) -> int:
    leaves = tree.nodes[tree.leaves()]
    mistakes = round(float(leaves["weight"] @ (1 - leaves["share"])))
    return int(MISTAKE * mistakes + len(leaves))
