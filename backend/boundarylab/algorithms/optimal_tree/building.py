"""A plan as an ordinary tree, with thresholds half-way between points, and each node's majority class."""

import numpy as np

from boundarylab.algorithms.arrays import Records
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.optimal_tree.bounds import MISTAKE
from boundarylab.algorithms.optimal_tree.search import Plan
from boundarylab.algorithms.tree.impurity import MISCLASSIFICATION
from boundarylab.algorithms.tree.leaves import add_leaf, add_root, midpoint
from boundarylab.algorithms.tree.nodes import NODE, Tree
from boundarylab.algorithms.tree.presorted import Examples, Sample, divide
from boundarylab.algorithms.tree.rules import Rules

_RULES = Rules(MISCLASSIFICATION)


def build(plan: Plan, examples: Examples) -> Tree:
    sample = Sample.of(examples, np.ones(len(examples.y)))
    nodes = np.empty(2 * (plan.cost % MISTAKE) - 1, NODE)
    add_root(nodes, sample, _RULES)
    branches: list[Plan | None] = [plan]
    for index, branch in enumerate(branches):
        if branch and branch.n_yes:
            _ask(nodes, index, branch.axis, branch.n_yes, len(branches), sample, _RULES)
            branches += [branch.yes, branch.no]
    return Tree(nodes, sample.order[0])


@compiled
def _ask(nodes: Records, index: int, axis: int, n_yes: int, left: int, sample: Sample, rules: Rules) -> None:
    node = nodes[index]
    middle = node.start + n_yes
    node.axis = axis
    node.threshold = midpoint(
        sample.X[sample.order[axis, middle - 1], axis], sample.X[sample.order[axis, middle], axis]
    )
    node.left = left
    divide(node, sample)
    add_leaf(nodes, left, index, node.start, middle, sample, rules)
    add_leaf(nodes, left + 1, index, middle, node.end, sample, rules)


def cost_of(tree: Tree) -> int:
    leaves = tree.nodes[tree.leaves()]
    mistakes = round(float(leaves["weight"] @ (1 - leaves["share"])))
    return int(MISTAKE * mistakes + len(leaves))
