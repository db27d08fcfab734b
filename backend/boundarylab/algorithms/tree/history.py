"""A tree's making as steps: the root, then one a split, then one a pruned branch."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.run import Clock
from boundarylab.algorithms.tree.growing import grow_tree
from boundarylab.algorithms.tree.impurity import SQUARED_ERROR
from boundarylab.algorithms.tree.nodes import LEAF, Tree
from boundarylab.algorithms.tree.presorted import Examples
from boundarylab.algorithms.tree.pruning import Pruned, cost_complexity, reduced_error, small_leaves
from boundarylab.algorithms.tree.rules import NO_LIMIT, Rules


class Root(NamedTuple):
    node: int = 0


class Divided(NamedTuple):
    node: int


TreeStep = Root | Divided | Pruned


def best_first(tree: Tree, root: int = 0) -> Iterator[int]:
    """The questions under `root`, always taking next the one that gains most of those within reach."""
    left = tree.nodes["left"].tolist()
    weighted_gain = tree.nodes["weighted_gain"].tolist()
    reach = [(0.0, root)]
    while reach:
        _, node = heapq.heappop(reach)
        if left[node] != LEAF:
            yield node
            for child in (left[node], left[node] + 1):
                heapq.heappush(reach, (-weighted_gain[child], child))


def history_of(grown: Tree, rules: Rules, validation: tuple[Floats, Floats] | None = None) -> list[TreeStep]:
    """Keep the best splits up to the limit on leaves, then prune by leaf size, by validation error and by α."""
    steps: list[TreeStep] = [Root()]
    steps += map(Divided, islice(best_first(grown), rules.max_leaf_nodes - 1))
    if rules.min_leaf_size > 1:
        steps += small_leaves(after(grown, steps), rules.min_leaf_size)
    if validation is not None:
        steps += reduced_error(after(grown, steps), *validation, classifying=rules.criterion < SQUARED_ERROR)
    if rules.ccp_alpha > 0:
        steps += cost_complexity(after(grown, steps), rules.ccp_alpha)
    return steps


def after(grown: Tree, steps: Sequence[TreeStep]) -> Tree:
    """The tree as it stands once these steps are taken."""
    latest = {step.node: step for step in steps}
    return grown.asking_only([node for node, step in latest.items() if isinstance(step, Divided)])


def fit_tree(examples: Examples, weights: Floats, rules: Rules, key: int, clock: Clock) -> Tree:
    """A tree at its last step, as an ensemble wants it."""
    grown = grow_tree(examples, weights, rules, key, clock)
    if rules.max_leaf_nodes == NO_LIMIT and rules.min_leaf_size == 1 and rules.ccp_alpha == 0:
        return grown
    return after(grown, history_of(grown, rules))
