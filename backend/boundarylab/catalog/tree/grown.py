"""One tree together with what it learned from, which is all it takes to draw and describe it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.tree.builder import Examples
from boundarylab.algorithms.tree.nodes import Tree
from boundarylab.boundaries import marks, rectangles
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.tree.params import IMPURITY_NAMES
from boundarylab.catalog.words import number

_DESCRIBED = ("left", "axis", "threshold", "weight", "cost", "saving", "answer")


@dataclass(frozen=True)
class Grown:
    tree: Tree
    problem: Problem
    examples: Examples
    weight: Floats
    criterion: str

    @property
    def impurity_name(self) -> str:
        return IMPURITY_NAMES[self.criterion]

    @cached_property
    def _columns(self) -> dict[str, list[Any]]:
        # Captions read thousands of single values, which lists hand out far more quickly than arrays do.
        return {name: self.tree.nodes[name].tolist() for name in _DESCRIBED}

    def impurity(self, node: int) -> float:
        return float(self._columns["cost"][node] / self._columns["weight"][node])

    def gain(self, node: int) -> float:
        return float(self._columns["saving"][node] / self._columns["weight"][node])

    def question(self, node: int) -> str:
        return self.problem.question(self._columns["axis"][node], self._columns["threshold"][node])

    def answer(self, node: int) -> str:
        return self.problem.answer(self._columns["answer"][node])

    def class_weights(self, node: int) -> Floats:
        points = self.tree.points_in(node)
        return np.bincount(self.problem.labels[points], self.weight[points], len(self.problem.classes)).astype(float)

    def gain_worked_out(self, node: int) -> str:
        left = self._columns["left"][node]
        impurities = [self.impurity(left), self.impurity(left + 1)]
        return gain_sum(self.impurity(node), self._columns["weight"][left : left + 2], impurities, self.gain(node))

    def picture(self, view: View) -> list[Mark]:
        if self.problem.classifying:
            return rectangles.regions(self.tree, view, len(self.problem.classes))
        return [
            marks.lines(view, rectangles.cuts(self.tree, view, self.tree.questions()), "split"),
            marks.lines(view, rectangles.staircase(self.tree, view), "fit"),
        ]

    def spotlight(self, node: int, view: View) -> Mark:
        return marks.spotlight(view, rectangles.visible_boxes(self.tree, view)[node])


def gain_sum(parent: float, weights: list[float], impurities: list[float], gain: float) -> str:
    """The parent's impurity, less its children's weighted by size."""
    (left, right), total = weights, round(sum(weights))
    children = f"{round(left)}/{total} × {number(impurities[0])} + {round(right)}/{total} × {number(impurities[1])}"
    return f"{number(parent)} − ({children}) = {number(gain)}"
