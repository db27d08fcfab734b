"""What both solvers yield: one machine, as it stands at one moment."""

from dataclasses import dataclass

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.run import Stop
from boundarylab.algorithms.svm.dual import Dual

OPTIMAL = Stop(True, "The solver reached the optimum.")


@dataclass(frozen=True)
class Machine:
    iteration: int
    support: Ints
    """The support vectors, as places among the training points."""
    dual_coef: Floats
    """Their α y."""
    bias: float
    norm: float
    """|w|."""
    objective: float
    """SMO raises the dual, in its usual form −(½ αᵀQα + pᵀα). The interior-point method lowers the primal to it."""
    gap: float
    """The solver's own measure of how far it has to go."""
    weights: Floats | None = None
    """w itself, where the features are written out."""

    @property
    def alpha(self) -> Floats:
        return np.abs(self.dual_coef)


def support_vectors(dual: Dual, alpha: Floats) -> tuple[Ints, Floats]:
    """The points with α > 0, and their α y. In regression a point has two constraints, whose parts add up."""
    dual_coef = np.bincount(dual.rows, alpha * dual.y).astype(np.float64, copy=False)
    support = np.flatnonzero(dual_coef != 0)
    return support, dual_coef[support]
