"""The one problem that every support vector machine solves.

Each *demand* asks that f at a point reach a target t, from above (side s = +1) or from below (s = −1).
Falling short by a *slack* ξ costs C a unit:

    primal    minimise  ½|w|² + Δ·b + C Σ ξᵢ        where  sᵢ (f(xᵢ) − tᵢ) ≥ −ξᵢ  and  ξᵢ ≥ 0
    dual      maximise  Σ tᵢ βᵢ − ½ Σ βᵢ βⱼ Kᵢⱼ      where  Σ βᵢ = Δ  and  0 ≤ sᵢ βᵢ ≤ C

The two have the same optimum. The three tasks differ only in their demands, and in Δ.

References: Chang and Lin, "LIBSVM: a library for support vector machines", ACM TIST 2, 2011;
Tax and Duin, "Support vector data description", Machine Learning 54, 2004.
"""

import math
from dataclasses import dataclass

import numpy as np

from boundarylab.algorithms.arrays import Bools, Floats, Ints


@dataclass(frozen=True)
class Demands:
    rows: Ints
    """The point that makes each demand."""
    side: Floats
    target: Floats
    cost: float
    """C."""
    total: float = 0.0
    """Δ."""
    unit: float = 1.0
    """A difference in f that matters. Tolerances are shares of it."""

    def best_bias(self, wanted: Floats) -> float:
        """The b that costs least, where `wanted` is the b that would meet each demand exactly."""
        return balance(wanted, np.count_nonzero(self.side > 0) - self.total / self.cost)

    def final_bias(self, wanted: Floats, capped: Bools) -> float:
        """The best b, but never one that lets rounding put a point on a ball's surface outside it."""
        bias = self.best_bias(wanted)
        if not self.total:
            return bias
        return float(wanted[~capped].max(initial=bias) + 1e-11 * self.target.max())


def balance(wanted: Floats, n_below: float) -> float:
    """A value with `n_below` of `wanted` below it; midway between two, if there is a choice.

    The primal's slope in b rises by C at each wanted value, so the best b is found by counting, as a median is.
    """
    below = min(max(math.ceil(n_below - 1e-9) - 1, 0), len(wanted) - 1)
    above = min(math.floor(n_below + 1e-9), len(wanted) - 1)
    ordered = np.sort(wanted)
    return float(ordered[below] + ordered[above]) / 2


def separate(rows: Ints, positive: Bools, cost: float) -> Demands:
    """Classifying: f ≥ 1 on one class and f ≤ −1 on the other. The margin between them is 2/|w| wide."""
    side = np.where(positive, 1.0, -1.0)
    return Demands(rows, side, side, cost)


def follow(y: Floats, epsilon: float, cost: float) -> Demands:
    """Regression: each point demands both f ≥ y − ε and f ≤ y + ε, which is a tube around the curve."""
    side, spread = np.repeat([1.0, -1.0], len(y)), float(y.std())
    unit = max(min(spread, 1.0), 1e-6 * spread) if spread > 1e-100 else 1.0
    return Demands(np.tile(np.arange(len(y)), 2), side, np.tile(y, 2) - side * epsilon, cost, unit=unit)


def enclose(squared_lengths: Floats, nu: float, variance: float) -> Demands:
    """The smallest ball around all but a share ν of the points, whose features have about this `variance`.

    With centre w and R² = |w|² + 2b, being inside, |φ(x) − w|² ≤ R², is the demand f(x) ≥ ½|φ(x)|².
    The pulls sum to 1 and a point outside pulls with C = 1/(νn), so at most νn points are outside.
    """
    n = len(squared_lengths)
    # Below one point, ν makes no difference. At ν = 1 the solvers need a hair of room to move in.
    cost = 1 / min(max(nu * n, 0.5), n - 1e-6)
    return Demands(np.arange(n), np.ones(n), squared_lengths / 2, cost, total=1.0, unit=variance * min(cost, 0.1))
