"""One tree together with what it learned from, which is all it takes to draw and describe it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.tree.compact import CompactTree
from boundarylab.algorithms.tree.nodes import Tree
from boundarylab.boundaries import marks, rectangles
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog.model import Reasons
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.tree.params import IMPURITY_NAMES
from boundarylab.catalog.tree.questions import Question, Wording
from boundarylab.catalog.words import count, number, percent

_DESCRIBED = ("left", "weight", "impurity", "weighted_gain", "prediction")


@dataclass(frozen=True)
class Grown:
    tree: Tree
    problem: Problem
    weights: Floats
    criterion: str

    @property
    def impurity_name(self) -> str:
        return IMPURITY_NAMES[self.criterion]

    @cached_property
    def _columns(self) -> dict[str, list[Any]]:
        # Captions read thousands of single values, which lists hand out far more quickly than arrays do.
        return {name: self.tree.nodes[name].tolist() for name in _DESCRIBED}

    @cached_property
    def wording(self) -> Wording:
        return Wording(self.problem)

    @cached_property
    def questions(self) -> dict[int, Question]:
        asking = self.tree.questions()
        nodes = self.tree.nodes[asking]
        each = np.arange(len(asking))
        # `reduceat` reduces from each index to the next, so the stretches start at 3i and at 3i + 1.
        stretches = np.column_stack([nodes["start"], self.tree.nodes["end"][nodes["left"]], nodes["end"]]).ravel()
        X = self.problem.X[np.append(self.tree.points, 0)]
        below = np.maximum.reduceat(X, stretches)[3 * each, nodes["axis"]]
        above = np.minimum.reduceat(X, stretches)[3 * each + 1, nodes["axis"]]
        gaps = np.column_stack([below, above])
        bounds = self.tree.boxes()[asking, :, nodes["axis"]]
        fields = (column.tolist() for column in (nodes["axis"], nodes["threshold"], gaps, bounds))
        return dict(zip(asking.tolist(), map(Question, *fields), strict=True))

    def impurity(self, node: int) -> float:
        return float(self._columns["impurity"][node])

    def gain(self, node: int) -> float:
        return float(self._columns["weighted_gain"][node] / self._columns["weight"][node])

    def question(self, node: int) -> str:
        return self.wording(self.questions[node])

    def answer(self, node: int) -> str:
        return self.problem.answer(self._columns["prediction"][node])

    def class_weights(self, node: int) -> Floats:
        points = self.tree.points_in(node)
        return np.bincount(self.problem.y[points], self.weights[points], len(self.problem.classes)).astype(float)

    def gain_worked_out(self, node: int) -> str:
        left = self._columns["left"][node]
        children = (self._columns[name][left : left + 2] for name in ("weight", "impurity"))
        return gain_sum(self.impurity(node), self.gain(node), *children)

    def existing(self, node: int | None) -> int:
        """`node`, or the root if an edit has removed it."""
        return node if node is not None and node < len(self.tree.nodes) and self.tree.reachable()[node] else 0

    def probability(self, X: Floats) -> Floats | None:
        """With two classes, the second's share of the leaf that each place falls in."""
        if len(self.problem.classes) != 2:
            return None
        nodes = self.tree.nodes.copy()
        nodes["prediction"] = np.where(nodes["prediction"] == 1, nodes["share"], 1 - nodes["share"])
        return CompactTree.of(self.tree._replace(nodes=nodes)).predict(X)

    def picture(self, view: View) -> list[Mark]:
        if self.problem.classifying:
            return rectangles.regions(self.tree, view, len(self.problem.classes))
        return [
            marks.lines(view, rectangles.cuts(self.tree, view, self.tree.questions()), "split"),
            marks.lines(view, rectangles.staircase(self.tree, view), "fit"),
        ]

    def spotlight(self, node: int, view: View) -> Mark:
        return marks.spotlight(view, rectangles.visible_boxes(self.tree, view)[node])

    def why(self, place: Floats, view: View) -> Reasons:
        *asked, leaf = self.tree.path_to(self.tree.leaf_at(place))
        lines = self.wording.answered((self.questions[node] for node in asked), place)
        node = self.tree.nodes[leaf]
        holds = count(int(node["end"] - node["start"]), "point")
        if node["weight"] != node["end"] - node["start"]:
            holds = f"{count(int(node['weight']), 'draw')} of {holds}"
        if self.problem.classifying:
            lines.append(f"The leaf holds {holds}, {percent(float(node['share']))} of them {self.answer(leaf)}.")
        else:
            middle = "mean" if self.criterion == "squared_error" else "median"
            lines.append(f"The leaf holds {holds}, whose {middle} is {self.answer(leaf)}.")
        answer = self.answer(leaf) if self.problem.classifying else float(node["prediction"])
        return Reasons(lines, [self.spotlight(leaf, view)], answer)


def gain_sum(parent: float, gain: float, weights: Sequence[float], impurities: Sequence[float]) -> str:
    """The parent's impurity, less its children's weighted by size."""
    left, right = weights
    total = round(left + right)
    children = f"{round(left)}/{total} × {number(impurities[0])} + {round(right)}/{total} × {number(impurities[1])}"
    return f"{number(parent)} − ({children}) = {number(gain)}"
