"""The points as K-Means measures them."""

import math

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.kmeans import seeding
from boundarylab.algorithms.kmeans.lloyd import HalfStep, lloyd
from boundarylab.algorithms.run import Clock, Run, record
from boundarylab.algorithms.scaling import Scaling
from boundarylab.catalog.kmeans.params import Centres, KMeansParams
from boundarylab.catalog.problem import Problem


class Space:
    def __init__(self, problem: Problem, params: KMeansParams) -> None:
        self.manhattan, self.seed = params.metric == "manhattan", problem.seed
        # A power of two near the data's size keeps squares from vanishing, and dividing by it is exact.
        size = math.ldexp(1, math.frexp(max(float(np.ptp(column)) for column in problem.xy.T))[1])
        size = max(size, float(np.abs(problem.xy).max()) * 2.0**-400)
        self.unit: Floats = np.full(2, size)
        if params.standardize:
            self.unit *= Scaling.learn(problem.xy / size, standardize=True).spread
        self.cost_unit = 1.0 if params.standardize else size if self.manhattan else size**2
        self.xy = self.into(problem.xy)
        self.distinct = np.unique(self.xy.view(np.complex128)).view(np.float64).reshape(-1, 2)

    def into(self, places: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return np.clip(places / self.unit, -1e150, 1e150)

    def back(self, places: Floats) -> Floats:
        return places * self.unit

    def run(self, k: int, init: str | Centres, restart: int, clock: Clock) -> Run[HalfStep]:
        """One start, which is the same however many others there are."""
        rng = np.random.default_rng([self.seed, restart])
        if init == "k-means++":
            centres = seeding.plus_plus(self.xy, k, self.manhattan, rng)
        elif init == "random":
            centres = seeding.random_points(self.distinct, k, rng)
        elif init == "random-locations":
            centres = seeding.random_locations(self.xy, k, rng)
        else:
            centres = self.into(np.array(init, dtype=np.float64))
        # The second step is an assignment, so even a run that is out of time has clusters.
        return record(lloyd(self.xy, centres, self.manhattan), clock, at_least=2)
