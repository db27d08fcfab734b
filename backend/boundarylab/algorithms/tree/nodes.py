"""A grown tree, as one flat array of nodes.

Node 0 is the root. Children stand side by side, after their parent: `left` answers yes and `left + 1` no.
Nothing here recurses, so a tree may be thousands of levels deep.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from boundarylab.algorithms.arrays import Bools, Floats, Ints, Records
from boundarylab.algorithms.compiled import compiled

LEAF = -1
TIE = 1e-11
"""Two figures are equal if they differ by less than this share of their size: rounding must not decide."""

Node: TypeAlias = Any
"""One record of this type."""
NODE = np.dtype(
    [
        ("left", np.int64),  # the first child, or LEAF
        ("parent", np.int64),
        ("depth", np.int64),
        ("axis", np.int64),  # the question: is the coordinate on this axis ≤ threshold?
        ("threshold", np.float64),
        ("start", np.int64),  # the node's points are `Tree.points[start:end]`
        ("end", np.int64),
        ("weight", np.float64),
        ("impurity", np.float64),
        ("weighted_gain", np.float64),  # weight × the gain of its split
        ("prediction", np.float64),  # the majority class, the mean or the median
        ("share", np.float64),  # the majority class's share of the weight
        ("key", np.int64),  # seeds this node's choice of axis
        ("pure", np.bool_),
    ],
    align=True,
)


class Tree(NamedTuple):
    nodes: Records
    points: Ints
    complete: bool = True
    """False if time ran out while it grew."""

    def points_in(self, node: int) -> Ints:
        return self.points[self.nodes["start"][node] : self.nodes["end"][node]]

    def impurity(self) -> float:
        """That of its leaves, weighted by size."""
        leaves = self.nodes[self.leaves()]
        return float(leaves["weight"] @ leaves["impurity"] / self.nodes["weight"][0])

    def asking_only(self, questions: Sequence[int] | Ints) -> "Tree":
        """The same tree with every node but these turned into a leaf. Nodes keep their numbers."""
        nodes = self.nodes.copy()
        kept = np.asarray(questions, dtype=np.int64)
        nodes["left"] = LEAF
        nodes["left"][kept] = self.nodes["left"][kept]
        return self._replace(nodes=nodes)

    def reachable(self) -> Bools:
        return _reachable(self.nodes)

    def leaves(self) -> Ints:
        return np.flatnonzero(self.reachable() & (self.nodes["left"] == LEAF))

    def questions(self) -> Ints:
        return np.flatnonzero(self.reachable() & (self.nodes["left"] != LEAF))

    def depth(self) -> int:
        return int(self.nodes["depth"][self.leaves()].max())

    def path_to(self, node: int) -> list[int]:
        """The nodes from the root down to `node`."""
        path = [node]
        while path[-1] != 0:
            path.append(int(self.nodes["parent"][path[-1]]))
        return path[::-1]

    def leaf_at(self, place: Sequence[float] | Floats) -> int:
        node = 0
        while (at := self.nodes[node])["left"] != LEAF:
            node = int(at["left"] + (place[at["axis"]] > at["threshold"]))
        return node

    def boxes(self) -> Floats:
        """Each reachable node's rectangle, as [node, low or high, axis]. The outer sides are infinite."""
        return _boxes(self.nodes)


@compiled
def _reachable(nodes: Records) -> Bools:
    reached = np.zeros(len(nodes), dtype=np.bool_)
    reached[0] = True
    for node in range(len(nodes)):
        left = nodes[node].left
        if reached[node] and left != LEAF:
            reached[left] = reached[left + 1] = True
    return reached


@compiled
def _boxes(nodes: Records) -> Floats:
    boxes = np.empty((len(nodes), 2, 2))
    for node in range(len(nodes)):
        parent = nodes[node].parent
        for axis in range(2):
            boxes[node, 0, axis] = boxes[parent, 0, axis] if node else -np.inf
            boxes[node, 1, axis] = boxes[parent, 1, axis] if node else np.inf
        if node:
            # Children come in pairs from node 1, so the odd one is the "yes": the threshold is its high side.
            boxes[node, node % 2, nodes[parent].axis] = nodes[parent].threshold
    return boxes
