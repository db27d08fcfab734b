"""What both solvers yield: one machine, as it stands at one moment."""

from dataclasses import dataclass

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.run import Stop

OPTIMAL = Stop(True, "The solver reached the optimum.")


@dataclass(frozen=True)
class Machine:
    iteration: int
    support: Ints
    """The points that pull."""
    pull: Floats
    """Their β: α, with the sign of the way they pull f."""
    bias: float
    norm: float
    """|w|."""
    objective: float
    """SMO raises the dual, and the interior-point method lowers the primal. They meet at the optimum."""
    gap: float
    """The solver's own measure of how far it has to go."""
    weights: Floats | None = None
    """w itself, where the features are written out."""


def pulls_by_point(rows: Ints, pull: Floats) -> tuple[Ints, Floats]:
    """The support vectors and their pulls. In regression a point makes two demands, whose pulls add up."""
    summed = np.bincount(rows, pull).astype(np.float64, copy=False)
    support = np.flatnonzero(summed != 0)
    return support, summed[support]
