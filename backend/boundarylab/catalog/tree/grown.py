"""One tree together with what it learned from, which is all it takes to draw and describe it."""

from dataclasses import dataclass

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

    def impurity(self, node: int) -> float:
        return float(self.tree.nodes["cost"][node] / self.tree.nodes["weight"][node])

    def question(self, node: int) -> str:
        return self.problem.question(self.tree.nodes["axis"][node], float(self.tree.nodes["threshold"][node]))

    def answer(self, node: int) -> str:
        return self.problem.answer(float(self.tree.nodes["answer"][node]))

    def class_weights(self, node: int) -> Floats:
        points = self.tree.points_in(node)
        return np.bincount(self.problem.labels[points], self.weight[points], len(self.problem.classes)).astype(float)

    def gain_worked_out(self, node: int) -> str:
        left = int(self.tree.nodes["left"][node])
        weights = self.tree.nodes["weight"][left : left + 2].tolist()
        gain = float(self.tree.nodes["saving"][node] / sum(weights))
        return gain_sum(self.impurity(node), weights, [self.impurity(left), self.impurity(left + 1)], gain)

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
    total = number(sum(weights), 4)
    children = " + ".join(f"{number(w, 4)}/{total} × {number(i)}" for w, i in zip(weights, impurities, strict=True))
    return f"{number(parent)} − ({children}) = {number(gain)}"
