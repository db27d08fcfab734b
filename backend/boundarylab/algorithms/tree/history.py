"""A tree's life as steps: the root, then one a split, then one a fold."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.run import Clock
from boundarylab.algorithms.tree.builder import Examples, Rules, grow
from boundarylab.algorithms.tree.impurity import SQUARED_ERROR
from boundarylab.algorithms.tree.nodes import LEAF, Tree
from boundarylab.algorithms.tree.pruning import Fold, reduced_error, small_leaves, weakest_links


class Root(NamedTuple):
    node: int = 0


class Split(NamedTuple):
    node: int


TreeStep = Root | Split | Fold


@dataclass(frozen=True)
class Design:
    """Everything that decides a tree's shape, besides its points."""

    rules: Rules
    max_leaf_nodes: int | None = None
    min_leaf_size: int = 1
    ccp_alpha: float = 0.0

    @property
    def keeps_every_split(self) -> bool:
        return self.max_leaf_nodes is None and self.min_leaf_size == 1 and self.ccp_alpha == 0


def best_first(tree: Tree, root: int = 0) -> Iterator[int]:
    """The questions under `root`, always taking next the one that saves most of those within reach."""
    left, saving = tree.nodes["left"].tolist(), tree.nodes["saving"].tolist()
    reach = [(0.0, root)]
    while reach:
        _, node = heapq.heappop(reach)
        if left[node] != LEAF:
            yield node
            for child in (left[node], left[node] + 1):
                heapq.heappush(reach, (-saving[child], child))


def life_of(grown: Tree, design: Design, validation: tuple[Floats, Floats] | None = None) -> list[TreeStep]:
    """Keep the best splits up to the limit on leaves, then prune by leaf size, by validation error and by α."""
    steps: list[TreeStep] = [Root()]
    limit = None if design.max_leaf_nodes is None else design.max_leaf_nodes - 1
    steps += map(Split, islice(best_first(grown), limit))
    if design.min_leaf_size > 1:
        steps += small_leaves(after(grown, steps), design.min_leaf_size)
    if validation is not None:
        steps += reduced_error(after(grown, steps), *validation, classifying=design.rules.criterion < SQUARED_ERROR)
    if design.ccp_alpha > 0:
        steps += [link for link in weakest_links(after(grown, steps)) if link.alpha <= design.ccp_alpha]
    return steps


def after(grown: Tree, steps: Sequence[TreeStep]) -> Tree:
    """The tree as it stands once these steps are taken."""
    last_said = {step.node: step for step in steps}
    return grown.asking_only([node for node, step in last_said.items() if isinstance(step, Split)])


def finished_tree(examples: Examples, weight: Floats, design: Design, key: int, clock: Clock) -> Tree:
    """A tree at its last step, as an ensemble wants it."""
    grown = grow(examples, weight, design.rules, key, clock)
    return grown if design.keeps_every_split else after(grown, life_of(grown, design))
