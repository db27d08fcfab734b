"""Support vector regression: the flattest curve that keeps the points within a tube."""

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.run import Clock
from boundarylab.algorithms.scaling import Scaling
from boundarylab.algorithms.svm.demands import follow
from boundarylab.algorithms.svm.kernels import Linear
from boundarylab.boundaries import marks
from boundarylab.boundaries.marks import Mark
from boundarylab.catalog.model import Answers, Json, Look, Reasons
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.svm.fitted import FittedSvm
from boundarylab.catalog.svm.params import RegressorParams
from boundarylab.catalog.words import number


def _x_alone(xy: Floats) -> Floats:
    return np.where([True, False], xy, 0.0)


class FittedRegressor(FittedSvm):
    def __init__(self, problem: Problem, params: RegressorParams, clock: Clock) -> None:
        super().__init__(problem, params, _x_alone(problem.xy))
        y = problem.xy[:, 1:]
        self.heights = Scaling.learn(y, standardize=params.standardize)
        self.tube = self.in_units(params.epsilon)
        self.train([follow(self.heights.apply(y)[:, 0], params.epsilon, params.C)], clock)

    def in_units(self, term: float) -> float:
        return term * float(self.heights.spread[0])

    def predict(self, xy: Floats, step: int) -> Answers:
        return self.heights.undo(self.kernel.values(self.machines(step), _x_alone(xy))[0])

    def curve(self, look: Look) -> list[Mark]:
        view, places = look.view, look.view.along_x()
        curve = np.column_stack([places[:, 0], self.predict(places, look.step)])
        above, below = curve + np.array([0, self.tube]), curve - np.array([0, self.tube])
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
            w, b = self.kernel.line(self.machines(step)[0])
            figures |= {"slope": self.in_units(float(w[0])), "intercept": float(self.heights.undo(np.array([b]))[0])}
        return figures

    def why(self, place: Floats, look: Look) -> Reasons:
        value = float(self.predict(place[None], look.step)[0])
        said = f"The curve is at {self.problem.answer(value)}, and the tube reaches {number(self.tube)} either side."
        return self.reasons([said], self.machines(look.step)[0], _x_alone(place), look.view)
