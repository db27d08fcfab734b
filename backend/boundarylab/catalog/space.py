"""The points as a clusterer measures distances between them."""

import math

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.scaling import Scaling
from boundarylab.catalog.words import count
from boundarylab.limits import RefusalError


class Space:
    def __init__(self, places: Floats, *, standardize: bool) -> None:
        # A power of two near the data's size keeps squares from vanishing, and dividing by it is exact.
        size = math.ldexp(1, math.frexp(max(float(np.ptp(column)) for column in places.T))[1])
        size = max(size, float(np.abs(places).max()) * 2.0**-400)
        self.unit: Floats = np.full(2, size)
        if standardize:
            self.unit *= Scaling.learn(places / size, standardize=True).spread
        self.length = 1.0 if standardize else size
        """A distance of 1 here, as a person is told it: in standard deviations, or else in the data's units."""
        self.X = self.into(places)

    def into(self, places: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return np.clip(places / self.unit, -1e150, 1e150)

    def back(self, places: Floats) -> Floats:
        return places * self.unit


def distinct(X: Floats) -> Floats:
    return np.unique(X.view(np.complex128)).view(np.float64).reshape(-1, 2)


def require_points_for(k: int, n_distinct: int, parameter: str) -> None:
    """Points on one spot cannot be told apart, so k clusters take k distinct points."""
    if n_distinct < k:
        there = f"there {'is' if n_distinct == 1 else 'are'} only {count(n_distinct, 'distinct point')}"
        raise RefusalError(f"params.{parameter}", f"k is {k}, but {there}. Add points, or lower k.")
