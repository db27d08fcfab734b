"""A fitted straight line."""

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.linear import least_squares
from boundarylab.algorithms.planes import zeroed
from boundarylab.algorithms.run import Stop
from boundarylab.boundaries import marks
from boundarylab.boundaries.marks import Mark
from boundarylab.catalog.model import Answers, Fitted, Json, Look, Reasons
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.words import date, number


class FittedLine(Fitted):
    n_steps = 1
    code = (least_squares,)

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        x = problem.X[:, 0]
        self.line = least_squares(x, problem.y)
        self.precision = 1e-14 * float(np.abs(problem.y).max())
        self.slope = self.line.slope if abs(self.line.slope) * np.ptp(x) > self.precision else 0.0
        self.intercept = zeroed(self.line.mean_y - self.slope * self.line.mean_x, self.precision)
        errors = problem.y - self.line.at(x)
        self.errors = np.where(np.abs(errors) > self.precision, errors, 0)
        self.squared_error = float(self.errors @ self.errors)
        if np.ptp(x) > 0:
            self.stop = Stop(True, "A formula gives the best line at once.")
        else:
            self.stop = Stop(True, f"Every point has the same {problem.axes[0].name}, so the line stays level.")

    def equation(self) -> str:
        x, y = (axis.name for axis in self.problem.axes)
        height = self.intercept
        if self.problem.axes[0].time:  # Where the line was in 1970 would mean nothing.
            first = np.floor(self.problem.X.min(axis=0))
            x, height = f"days since {date(first[0])}", zeroed(float(self.line.at(first)[0]), self.precision)
        if self.problem.axes[1].time:
            return f"{y} = {self.problem.answer(height)} + ({number(self.slope, 4)} × {x}) days"
        return f"{y} = {number(self.slope, 4)} × {x} {'−' if height < 0 else '+'} {self.problem.answer(abs(height))}"

    def steps(self) -> list[Json]:
        caption = f"The line {self.equation()} has the least sum of squared errors, {number(self.squared_error)}."
        return [{"title": "Solve", "caption": caption}]

    def predict(self, X: Floats, step: int) -> Answers:
        return self.line.at(X[:, 0])

    def picture(self, look: Look) -> list[Mark]:
        # Many short pieces, since a mark's far-off places are pulled in, which would tilt one long piece.
        x = look.view.along_x()[:, 0]
        return [marks.lines(look.view, np.column_stack([x, self.line.at(x)]), "fit")]

    def summary(self, step: int) -> Json:
        return {"slope": self.slope, "intercept": self.intercept}

    def size(self, step: int) -> str:
        return "2 weights"

    def why(self, place: Floats, look: Look) -> Reasons:
        x = float(place[0])
        y = zeroed(float(self.line.at(place[:1])[0]), self.precision)
        mean = (zeroed(self.line.mean_x, 1e-14 * np.ptp(self.problem.X)), zeroed(self.line.mean_y, self.precision))
        slope = number(self.slope) + (" a day" if self.problem.axes[0].time else "")
        run, rise = self.problem.distance(0, x - mean[0]), self.slope * (x - mean[0])
        lines = [
            f"It passes through the mean point, {self.problem.place(mean)}, with slope {slope}.",
            f"Going {run} along {self.problem.axes[0].name} from there adds {number(rise)}, "
            f"which gives {self.problem.answer(y)}.",
        ]
        way = marks.lines(look.view, np.array([mean, (x, mean[1]), (x, y)]), "link")
        return Reasons(lines, [way, marks.rings(look.view, np.array([mean]), "accent")])
