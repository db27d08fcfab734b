"""The kernel trick, done by hand: give each point a height z = x² + y², and fit a flat plane in space.

The points now lie on a bowl. A plane w·(x, y, z) + b = 0 cuts the bowl in a curve whose shadow,

    w₃ (x² + y²) + w₁ x + w₂ y + b = 0,

is a circle. A kernel does the same with more features, without ever working them out.

Reference: Schölkopf and Smola, "Learning with Kernels", 2002, section 2.1.
"""

import math
from dataclasses import dataclass

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.run import Clock, Stop, record
from boundarylab.algorithms.scaling import Scaling
from boundarylab.algorithms.svm.dual import Dual
from boundarylab.algorithms.svm.interior import interior_point
from boundarylab.algorithms.svm.kkt import KktConditions


def lifted(X: Floats, scaling: Scaling) -> Floats:
    """Rows (x, y, z), on the scaled axes."""
    scaled = np.clip(scaling.apply(X), -1e60, 1e60)
    return np.column_stack([scaled, (scaled**2).sum(axis=1)])


@dataclass(frozen=True)
class Plane:
    w: Floats
    bias: float
    stop: Stop

    @classmethod
    def fit(cls, space: Floats, dual: Dual, clock: Clock) -> "Plane":
        """A linear machine in three dimensions. `space` holds each constraint's lifted point."""
        middle = space.mean(axis=0)
        reach = np.maximum(np.abs(space - middle).max(axis=0), 1e-30)
        run = record(interior_point(KktConditions((space - middle) / reach, reach**2, dual), clock), clock)
        w = np.asarray(run.steps[-1].weights) / reach
        return cls(w, run.steps[-1].bias - float(w @ middle), run.stop)

    def values(self, space: Floats) -> Floats:
        return space @ self.w + self.bias

    def heights(self, space: Floats) -> Floats:
        """The plane's z above each (x, y). One that stands upright is tilted by a hair, so that it has one."""
        level = space[:, :2] @ self.w[:2] + self.bias
        least = 1e-6 * float(np.abs(level).max() / max(space[:, 2].max(), 1e-100))
        return -level / math.copysign(max(abs(float(self.w[2])), least, 1e-200), float(self.w[2]))
