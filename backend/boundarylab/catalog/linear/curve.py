"""A fitted polynomial: what least squares, ridge and the lasso have in common."""

from abc import abstractmethod
from typing import Any, Literal

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.linear import mean
from boundarylab.algorithms.planes import zeroed
from boundarylab.algorithms.polynomial import Polynomial, Powers, least_squares, newton_basis
from boundarylab.algorithms.run import Stop
from boundarylab.boundaries import marks
from boundarylab.boundaries.marks import Mark
from boundarylab.catalog.model import Answers, Fitted, Json, Look, Reasons
from boundarylab.catalog.params import setting
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.words import count, listed, number, to_within

HIGHEST_DEGREE = 15
FIGURES = {"largest_coefficient": "largest coefficient", "n_nonzero": "coefficients that are not 0"}
_MOST_TERMS_TOLD = 3
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def degree_setting(*, start: int, place: Literal["panel", "main"]) -> Any:
    help = "The highest power of x. Degree 1 is a straight line, and each degree more allows one more bend."
    return setting(1, "Degree", help, place=place, start=start, slider=(1, HIGHEST_DEGREE), ge=1, le=HIGHEST_DEGREE)


def power_name(column: int) -> str:
    """x, x², x³ and so on."""
    return "x" + (str(column + 1).translate(_RAISED) if column else "")


class FittedCurve(Fitted):
    n_steps = 1

    def __init__(self, problem: Problem, degree: int) -> None:
        self.problem = problem
        self.powers = Powers(problem.X[:, 0], degree)
        self.mean_y = mean(problem.y)
        self.centred = problem.y - self.mean_y
        self.spread_y = float(self.centred.std())
        self.precision = 1e-13 * float(np.abs(problem.y).max())

    @abstractmethod
    def w(self, step: int) -> Floats:
        """The coefficients of the standardised powers."""

    def polynomial(self, step: int) -> Polynomial:
        return self.powers.polynomial(self.w(step), self.mean_y)

    def without_rounding(self, w: Floats) -> Floats:
        """So that a parabola's coefficient of x³ reads 0, and not 1.59e−13."""
        return np.where(np.abs(w) > 1e-9 * min(np.abs(w).max(), self.spread_y), w, 0)

    def residuals(self, step: int) -> Floats:
        residuals = self.problem.y - self.predict(self.problem.X, step)
        return np.where(np.abs(residuals) > self.precision, residuals, 0)

    def squared_error(self, step: int) -> float:
        return float(np.square(self.residuals(step)).sum())

    def predict(self, X: Floats, step: int) -> Answers:
        return self.polynomial(step).at(X[:, 0])

    def curve(self, look: Look, step: int) -> Floats:
        x = look.view.along_x()
        return np.column_stack([x, self.predict(x, step)])

    def picture(self, look: Look) -> list[Mark]:
        return [marks.lines(look.view, self.curve(look, look.step), "fit")]

    def summary(self, step: int) -> Json:
        w = self.w(step)
        summary = {
            "coefficients": w.tolist(),
            "largest_coefficient": float(np.abs(w).max()),
            "n_nonzero": int(np.count_nonzero(w)),
        }
        if len(w) > 1:
            return summary
        slope = float(w[0] / self.powers.scaling.spread[0])
        return summary | {"slope": slope, "intercept": self.mean_y - slope * float(self.powers.scaling.centre[0])}

    def size(self, step: int) -> str:
        return count(self.powers.degree + 1, "weight")

    def why(self, place: Floats, look: Look) -> Reasons:
        problem = self.problem
        x = float(place[0])
        y = zeroed(float(self.predict(place[None, :1], look.step)[0]), self.precision)
        start = zeroed(self.mean_y, self.precision)
        lines = [f"It starts from the mean of {problem.axes[1].name}, {problem.answer(start)}."]
        lines.append(self._terms_in_words(self.w(look.step) * self.powers.at(x), y - start))
        lines.append(f"That gives {problem.answer(y)}.")
        if self.w(look.step)[1:].any() and not problem.X.min() <= x <= problem.X.max():
            lines.append("This lies beyond the training points, where nothing holds the high powers back.")
        way = np.array([(look.view.x[0], start), (look.view.x[1], start), (np.nan, np.nan), (x, start), (x, y)])
        return Reasons(lines, [marks.lines(look.view, way, "link")])

    def _terms_in_words(self, terms: Floats, total: float) -> str:
        """Large terms may all but cancel, so each has the digits that it takes for them to add up to the answer."""

        def in_words(term: float) -> str:
            precision = float(np.ptp(self.centred)) / 200
            return to_within(term, precision) if abs(term) > 100 * precision else number(term)

        ranked = [j for j in np.argsort(-np.abs(terms)).tolist() if terms[j]]
        if not ranked:
            return "No power of x adds anything here."
        told = ranked if len(ranked) <= _MOST_TERMS_TOLD + 1 else ranked[:_MOST_TERMS_TOLD]
        parts = [f"{power_name(j)} adds {in_words(terms[j])}" for j in sorted(told)]
        if len(told) < len(ranked):
            parts.append(f"the other {len(ranked) - len(told)} add {in_words(total - terms[told].sum())}")
        return f"Each standardised power is multiplied by its coefficient: {listed(parts)}."


class FittedPolynomial(FittedCurve):
    """By least squares, with no penalty."""

    code = (least_squares, newton_basis)

    def __init__(self, problem: Problem, degree: int) -> None:
        super().__init__(problem, degree)
        self._polynomial, w = least_squares(self.powers, problem.y)
        self._w = self.without_rounding(w)
        n_different = len(np.unique(self.powers.u))
        if n_different == 1:
            self.stop = Stop(True, f"Every point has the same {problem.axes[0].name}, so the curve stays level.")
        elif n_different <= degree:
            few = f"With only {n_different} different values of {problem.axes[0].name}, many curves fit equally well."
            self.stop = Stop(True, f"{few} This one has the smallest coefficients.")
        else:
            self.stop = Stop(True, "A formula gives the best curve at once.")

    def w(self, step: int) -> Floats:
        return self._w

    def polynomial(self, step: int) -> Polynomial:
        return self._polynomial

    def steps(self) -> list[Json]:
        least = f"this one has the least sum of squared errors, {number(self.squared_error(0))}"
        return [{"title": "Solve", "caption": f"Of all polynomials of degree {self.powers.degree}, {least}."}]
