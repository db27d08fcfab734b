"""The points as K-Means measures them."""

import numpy as np

from boundarylab.algorithms.kmeans import seeding
from boundarylab.algorithms.kmeans.lloyd import KMeansStep, lloyd
from boundarylab.algorithms.run import Clock, Run, record
from boundarylab.catalog.kmeans.params import Centres, KMeansParams
from boundarylab.catalog.problem import Problem
from boundarylab.catalog.space import Space, distinct


class KMeansSpace(Space):
    def __init__(self, problem: Problem, params: KMeansParams) -> None:
        super().__init__(problem.X, standardize=params.standardize)
        self.manhattan = params.metric == "manhattan"
        self.seed = problem.seed
        self.cost_unit = self.length if self.manhattan else self.length**2
        self.distinct = distinct(self.X)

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
