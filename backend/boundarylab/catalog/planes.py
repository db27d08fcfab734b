"""What the entries of logistic regression and the perceptron share: a flat score for each class."""

from abc import abstractmethod

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.planes import in_data_units, winner_and_lead, with_ones, zeroed
from boundarylab.algorithms.scaling import Scaling
from boundarylab.boundaries.view import View
from boundarylab.catalog import blocks
from boundarylab.catalog.blocks import Block
from boundarylab.catalog.model import Answers, Fitted, Json
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.words import count, number

_ROUNDING = 1e-11  # As a share of the largest weight.


class FittedPlanes(Fitted):
    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.scaling = Scaling.learn(problem.X, standardize=True)
        self.binary = len(problem.classes) == 2

    @abstractmethod
    def weights(self, step: int) -> Floats:
        """A row for each class, for standardised points."""

    def scores(self, X: Floats, step: int) -> Floats:
        """As [class, place]."""
        return self.weights(step) @ with_ones(self.scaling.apply(X)).T

    def pixel_scores(self, view: View, step: int) -> Floats:
        """As [class, row, column]. A score is a part from x plus a part from y, so each is worked out once."""
        x, y = self.scaling.apply(np.column_stack([view.xs, view.ys])).T
        on_x, on_y, bias = self.weights(step).T[:, :, None, None]
        scores: Floats = on_x * x + (on_y * y[:, None] + bias)
        return scores

    def predict(self, X: Floats, step: int) -> Answers:
        return winner_and_lead(self.scores(X, step))[0]

    def grid(self, view: View, step: int) -> Answers:
        return winner_and_lead(self.pixel_scores(view, step))[0]

    def _told_weights(self, step: int) -> tuple[Floats, float]:
        """A row a class, or for two classes one, positive for the class that sorts last; and their precision."""
        weights = self.weights(step)
        return np.diff(weights, axis=0) if self.binary else weights, _ROUNDING * float(np.abs(weights).max())

    def lines(self, step: int) -> list[tuple[Floats, float]]:
        """Each w and b in the data's units."""
        weights, precision = self._told_weights(step)
        return [in_data_units(row[:2], row[2], self.scaling, self.problem.X, precision) for row in weights]

    def told_scores(self, place: Floats, step: int) -> list[float]:
        """w·x + b at one place, for each of `lines`."""
        weights, precision = self._told_weights(step)
        return [zeroed(score, precision) for score in (weights @ np.append(self.scaling.apply(place), 1)).tolist()]

    def summary(self, step: int) -> Json:
        lines = self.lines(step)
        w = [slopes.tolist() for slopes, _ in lines]
        b = [float(bias) for _, bias in lines]
        return {"w": w[0], "b": b[0]} if self.binary else {"w": w, "b": b}

    def size(self, step: int) -> str:
        return count(3 if self.binary else 3 * len(self.problem.classes), "weight")

    def weights_table(self, step: int) -> Block:
        x, y = (axis.name for axis in self.problem.axes)
        names = ["{1} against {0}".format(*self.problem.classes)] if self.binary else self.problem.classes
        rows = [
            blocks.row([name, *map(number, w), number(b)]) for name, (w, b) in zip(names, self.lines(step), strict=True)
        ]
        return blocks.table("Weights of the score w·x + b", ["Class", f"w₁ ({x})", f"w₂ ({y})", "Bias b"], rows)
