"""The points as K-Means measures them."""

import math

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.kmeans import seeding
from boundarylab.algorithms.kmeans.lloyd import KMeansStep, lloyd
from boundarylab.algorithms.run import Clock, Run, record
from boundarylab.algorithms.scaling import Scaling
from boundarylab.catalog.kmeans.params import Centres, KMeansParams
from boundarylab.catalog.problem import Problem


class Space:
    def __init__(self, problem: Problem, params: KMeansParams) -> None:
        self.manhattan = params.metric == "manhattan"
        self.seed = problem.seed
        # A power of two near the data's size keeps squares from vanishing, and dividing by it is exact.
        size = math.ldexp(1, math.frexp(max(float(np.ptp(column)) for column in problem.X.T))[1])
        size = max(size, float(np.abs(problem.X).max()) * 2.0**-400)
        self.unit: Floats = np.full(2, size)
        if params.standardize:
            self.unit *= Scaling.learn(problem.X / size, standardize=True).spread
        self.cost_unit = 1.0 if params.standardize else size if self.manhattan else size**2
        self.X = self.into(problem.X)
        self.distinct = np.unique(self.X.view(np.complex128)).view(np.float64).reshape(-1, 2)

    def into(self, places: Floats) -> Floats:
        with np.errstate(over="ignore"):
            return np.clip(places / self.unit, -1e150, 1e150)

    def back(self, places: Floats) -> Floats:
        return places * self.unit

    def run(self, k: int, init: str | Centres, restart: int, clock: Clock) -> Run[KMeansStep]:
        """One start, which is the same however many others there are."""
        rng = np.random.default_rng([self.seed, restart])
        if init == "k-means++":
            centres = seeding.plus_plus(self.X, k, self.manhattan, rng)
        elif init == "random":
            centres = seeding.random_points(self.distinct, k, rng)
        elif init == "random-locations":
            centres = seeding.random_locations(self.X, k, rng)
        else:
            centres = self.into(np.array(init, dtype=np.float64))
        # The second step is an assignment, so even a run that is out of time has clusters.
        return record(lloyd(self.X, centres, self.manhattan), clock, at_least=2)
