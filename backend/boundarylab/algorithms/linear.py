"""Linear regression: the straight line with the least sum of squared vertical errors.

Reference: Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, section 3.2.
"""

from dataclasses import dataclass

import numpy as np

from boundarylab.algorithms.arrays import Floats

HIGHEST = 1e100  # An almost upright line stops here, so that the square of its error is still a number.


@dataclass(frozen=True)
class Line:
    """Kept as a point and a slope, because an intercept far from the data would cost its digits."""

    mean_x: float
    mean_y: float
    slope: float

    def at(self, x: Floats) -> Floats:
        return np.clip(self.mean_y + self.slope * (x - self.mean_x), -HIGHEST, HIGHEST)


def least_squares(x: Floats, y: Floats) -> Line:
    """Set the derivatives of Σ (yᵢ − a xᵢ − b)² to zero, and the line follows at once.

    It passes through the mean point (x̄, ȳ).

        a = Σ (xᵢ − x̄)(yᵢ − ȳ) / Σ (xᵢ − x̄)²
        b = ȳ − a x̄
    """
    mean_x = mean(x)
    mean_y = mean(y)
    covariance = mean((x - mean_x) * (y - mean_y))
    variance = mean((x - mean_x) ** 2)
    # Where every x is the same, all slopes are equally good: stay level.
    slope = covariance / variance if variance > 0 else 0.0
    return Line(mean_x, mean_y, slope)


def mean(values: Floats) -> float:
    """Measured from the first value, so that equal values have exactly that mean."""
    return float(values[0] + (values - values[0]).mean())
