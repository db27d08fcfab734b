"""Finding outliers with the smallest ball around the points (support vector data description)."""

import math
from functools import partial

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.planes import zeroed
from boundarylab.algorithms.run import Clock
from boundarylab.algorithms.sampling import fair_sample
from boundarylab.algorithms.svm.dual import enclosing_ball
from boundarylab.algorithms.svm.kernels import Linear, Rbf
from boundarylab.algorithms.svm.machine import Machine
from boundarylab.boundaries import marks
from boundarylab.boundaries.contours import Contours, ellipse
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog.model import INLIER, OUTLIER, Answers, Json, Look, Reasons
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.svm.fitted import FittedSvm
from boundarylab.catalog.svm.params import BallParams
from boundarylab.catalog.words import number


def radius(machine: Machine) -> float:
    return math.sqrt(max(zeroed(machine.norm**2 + 2 * machine.bias, 2e-11 * machine.norm**2), 0))


class FittedBall(FittedSvm):
    def __init__(self, problem: Problem, params: BallParams, clock: Clock) -> None:
        super().__init__(problem, params)
        self.params = params
        self.nu = params.nu_for(len(problem.X))
        self.train([enclosing_ball(self.kernel.diagonal(problem.X), self.nu, self.kernel.variance)], clock)

    def room(self, X: Floats, step: int) -> Floats:
        """R² less the squared distance from the centre: negative outside."""
        values: Floats = self.kernel.values(self.machines(step), X)[0]
        return 2 * values - self.kernel.diagonal(X)

    def _room_on_grid(self, machine: Machine, xs: Floats, ys: Floats) -> Floats:
        return 2 * self.kernel.grid(machine, xs, ys) - self.kernel.diagonal_on_grid(xs, ys)

    def distances(self, X: Floats, step: int) -> Floats:
        """From the ball's centre, in the feature space."""
        return np.sqrt(np.maximum(radius(self.machines(step)[0]) ** 2 - self.room(X, step), 0))

    def objective(self, step: int) -> float:
        """R² + C Σ ξ, which is twice what the solvers work with."""
        return 2 * super().objective(step)

    def predict(self, X: Floats, step: int) -> Answers:
        return np.where(self.room(X, step) >= 0, INLIER, OUTLIER)

    def grid(self, view: View, step: int) -> Answers:
        return np.where(self._room_on_grid(self.machines(step)[0], view.xs, view.ys) >= 0, INLIER, OUTLIER)

    def outline(self, look: Look) -> list[Mark]:
        (machine,) = self.machines(look.step)
        view = self.affordable(look.view, [machine])
        room = self._room_on_grid(machine, view.xs, view.ys)
        # Depth is judged at points, not pixels, so that zooming does not change the shades.
        some = self.inputs[fair_sample(len(self.inputs), 200)]
        deepest = max(float(self.room(some, look.step).max()), 0.02 * radius(machine) ** 2) or 1.0
        depth = np.clip(room, 0, deepest) / deepest
        inside = marks.raster(np.where(room >= 0, np.int8(0), np.int8(marks.CLEAR)), 0.4 + 0.6 * depth)
        if not isinstance(self.kernel, Linear):
            contours = Contours.of_function(view, partial(self._room_on_grid, machine))
            return [inside, marks.lines(view, contours.lines(0), "boundary")]

        centre, semi_axes = self._circle(self.kernel, machine)
        spoke = np.array([centre, centre + semi_axes * [1, 0]])
        beyond = spoke[1] + (view.high - view.low) * [0.08, 0]  # Inside a small ball the label would hide its points.
        return [
            inside,
            marks.lines(view, ellipse(centre, semi_axes), "boundary"),
            marks.lines(view, spoke, "accent"),
            marks.centres(view, centre),
            marks.label(view, beyond, f"R = {self.length(radius(machine))}"),
        ]

    def length(self, value: float) -> str:
        return number(value) + (" sd" if self.params.standardize and isinstance(self.kernel, Linear) else "")

    def _circle(self, kernel: Linear, machine: Machine) -> tuple[Floats, Floats]:
        """Its centre and semi-axes in the data's units. A circle on standardised axes is an ellipse in those."""
        semi_axes = radius(machine) * self.scaling.spread
        centre = self.scaling.undo(kernel.w(machine))
        return np.where(np.abs(centre) <= 1e-4 * semi_axes, 0, centre), semi_axes

    def picture(self, look: Look) -> list[Mark]:
        return [*self.outline(look), self.rings(look.view, *self.support(look.step))]

    def summary(self, step: int) -> Json:
        (machine,) = self.machines(step)
        figures = super().summary(step) | {"radius": radius(machine), "nu": self.nu}
        if isinstance(self.kernel, Linear):
            centre, semi_axes = self._circle(self.kernel, machine)
            figures["center"] = centre.tolist()
            if self.params.standardize:
                figures["semi_axes"] = semi_axes.tolist()
        return figures

    def why(self, place: Floats, look: Look) -> Reasons:
        (machine,) = self.machines(look.step)
        side = "Inside" if self.predict(place[None], look.step)[0] == INLIER else "Outside"
        distance = self.length(float(self.distances(place[None], look.step)[0]))
        space = "" if isinstance(self.kernel, Linear) else " in the kernel's space"
        said = f"{side}: {distance} from the centre{space}, and the radius is {self.length(radius(machine))}."
        nearer = ["The more the support vectors add, the nearer the centre."] if isinstance(self.kernel, Rbf) else []
        return self.reasons([said, *nearer], machine, place, look.view)
