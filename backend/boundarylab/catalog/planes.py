"""What the entries of logistic regression and the perceptron share: a flat score for each class."""

from abc import abstractmethod

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.planes import with_ones
from boundarylab.algorithms.scaling import Scaling
from boundarylab.boundaries.contest import winner_and_lead
from boundarylab.boundaries.view import View
from boundarylab.catalog import blocks
from boundarylab.catalog.blocks import Block
from boundarylab.catalog.model import Answers, Fitted, Json
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.words import count, number


class FittedPlanes(Fitted):
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.scaling = Scaling.learn(problem.xy, standardize=True)

    @abstractmethod
    def weights(self, step: int) -> Floats:
        """A row for each class, for standardised points."""

    def scores(self, xy: Floats, step: int) -> Floats:
        """As [class, place]."""
        return self.weights(step) @ with_ones(self.scaling.apply(xy)).T

    def pixel_scores(self, view: View, step: int) -> Floats:
        """As [class, row, column]. A score is a part from x plus a part from y, so each is worked out once."""
        x, y = self.scaling.apply(np.column_stack([view.xs, view.ys])).T
        on_x, on_y, constant = self.weights(step).T[:, :, None, None]
        scores: Floats = on_x * x + (on_y * y[:, None] + constant)
        return scores

    def predict(self, xy: Floats, step: int) -> Answers:
        return winner_and_lead(self.scores(xy, step))[0]

    def grid(self, view: View, step: int) -> Answers:
        return winner_and_lead(self.pixel_scores(view, step))[0]

    def in_data_units(self, step: int) -> Floats:
        weights = self.weights(step)
        slopes = weights[:, :2] / self.scaling.spread
        return np.column_stack([slopes, weights[:, 2] - slopes @ self.scaling.centre])

    def summary(self, step: int) -> Json:
        """`w` and `b` for each class, or for two classes one of each, positive for the class that sorts last."""
        weights = self.in_data_units(step)
        if len(weights) == 2:
            weights = weights[1] - weights[0]
        return {"w": weights[..., :2].tolist(), "b": weights[..., 2].tolist()}

    def size(self, step: int) -> str:
        n_classes = len(self.problem.classes)
        return count(3 if n_classes == 2 else 3 * n_classes, "weight")

    def weights_table(self, step: int) -> Block:
        x, y = (axis.name for axis in self.problem.axes)
        rows = [
            blocks.row([name, *map(number, weights)])
            for name, weights in zip(self.problem.classes, self.in_data_units(step).tolist(), strict=True)
        ]
        return blocks.table("Each class's score", ["Class", f"× {x}", f"× {y}", "Constant"], rows)
