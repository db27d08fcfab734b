"""Linear regression: the straight line with the least sum of squared vertical errors.

Setting the derivatives of Σ (yᵢ − a·xᵢ − b)² to zero gives the line at once. It passes through the
mean point (x̄, ȳ), and its slope is

    a = Σ (xᵢ − x̄)(yᵢ − ȳ) / Σ (xᵢ − x̄)²

Reference: Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, section 3.2.
"""

from dataclasses import dataclass

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.scaling import Scaling

_HIGHEST = 1e100  # An almost upright line stops here, so that the square of its error is still a number.


@dataclass(frozen=True)
class Line:
    """Kept as a point and a slope, because an intercept far from the data would cost its digits."""

    mean_x: float
    mean_y: float
    slope: float

    @property
    def intercept(self) -> float:
        return self.mean_y - self.slope * self.mean_x

    def at(self, x: Floats) -> Floats:
        return np.clip(self.mean_y + self.slope * (x - self.mean_x), -_HIGHEST, _HIGHEST)


def least_squares(xy: Floats) -> Line:
    """The best line. Where every x is the same, all slopes are equally good, and it is level."""
    scaling = Scaling.learn(xy, standardize=False)
    dx, dy = scaling.apply(xy).T
    mean_x, mean_y = scaling.centre.tolist()
    spread = float(dx @ dx)
    return Line(mean_x, mean_y, float(dx @ dy) / spread if spread > 0 else 0.0)
