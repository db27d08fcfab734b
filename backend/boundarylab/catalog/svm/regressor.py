"""Support vector regression: the flattest curve that keeps the points within a tube."""

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.planes import with_two_columns, zeroed
from boundarylab.algorithms.run import Clock
from boundarylab.algorithms.scaling import Scaling
from boundarylab.algorithms.svm.dual import regression
from boundarylab.algorithms.svm.kernels import Linear
from boundarylab.boundaries import marks
from boundarylab.boundaries.marks import Mark
from boundarylab.catalog.model import Answers, Json, Look, Reasons
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.svm.fitted import FittedSvm
from boundarylab.catalog.svm.params import RegressorParams
from boundarylab.catalog.words import number


class FittedRegressor(FittedSvm):
    def __init__(self, problem: Problem, params: RegressorParams, clock: Clock) -> None:
        super().__init__(problem, params)
        y = problem.y[:, None]
        self.heights = Scaling.learn(y, standardize=params.standardize)
        self.epsilon = params.epsilon
        self.tube = self.in_units(params.epsilon)
        dual = regression(self.heights.apply(y)[:, 0], params.epsilon, params.C)
        self.train([dual], clock)
        self.y_precision = self.in_units(self.precision(self.machines(self.last)[0]))

    def in_units(self, term: float) -> float:
        return term * float(self.heights.spread[0])

    def predict(self, X: Floats, step: int) -> Answers:
        return self.heights.undo(self.kernel.values(self.machines(step), with_two_columns(X))[0])

    def curve(self, look: Look) -> list[Mark]:
        view = look.view
        curve = np.column_stack([view.along_x(), self.predict(view.along_x(), look.step)])
        above = curve + np.array([0, self.tube])
        below = curve - np.array([0, self.tube])
        return [
            marks.area(view, np.concatenate([above, below[::-1]])),
            marks.lines(view, marks.joined([above, below]), "margin"),
            marks.lines(view, curve, "fit"),
        ]

    def picture(self, look: Look) -> list[Mark]:
        return [*self.curve(look), self.rings(look.view, *self.support(look.step))]

    def summary(self, step: int) -> Json:
        figures = super().summary(step) | {"epsilon": self.tube}
        if isinstance(self.kernel, Linear):
            w, b = self.line(self.kernel, self.machines(step)[0])
            intercept = float(self.heights.undo(np.array([b]))[0])
            figures |= {"slope": self.in_units(float(w[0])), "intercept": zeroed(intercept, self.y_precision)}
        return figures

    def why(self, place: Floats, look: Look) -> Reasons:
        value = zeroed(float(self.predict(self.problem.inputs(place), look.step)[0]), self.y_precision)
        said = f"The curve is at {self.problem.answer(value)}, and the tube reaches {number(self.tube)} either side."
        return self.reasons([said], self.machines(look.step)[0], place, look.view)
