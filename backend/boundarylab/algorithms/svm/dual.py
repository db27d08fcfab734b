"""The one quadratic problem behind classifying, regression and the enclosing ball.

    dual      minimise  ½ αᵀQα + pᵀα           where  yᵀα = Δ  and  0 ≤ αᵢ ≤ C
    primal    minimise  ½|w|² + Δ b + C Σ ξᵢ   where  yᵢ f(xᵢ) ≥ −pᵢ − ξᵢ  and  ξᵢ ≥ 0

Here yᵢ = ±1 and Qᵢⱼ = yᵢ yⱼ K(xᵢ, xⱼ). Each αᵢ is the multiplier of one constraint of the primal, and the
*slack* ξᵢ is by how much that constraint is missed. The three tasks differ only in y, p and Δ.

References: Chang and Lin, "LIBSVM: a library for support vector machines", ACM TIST 2, 2011;
Tax and Duin, "Support vector data description", Machine Learning 54, 2004.
"""

import math
from dataclasses import dataclass

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints


@dataclass(frozen=True)
class Dual:
    rows: Ints
    """The point that each constraint is about."""
    y: Floats
    p: Floats
    C: float
    delta: float = 0.0
    unit: float = 1.0
    """A difference in f that matters. Tolerances are shares of it."""

    def bias(self, gradient: Floats) -> float:
        """The b that minimises the primal, given the dual's gradient Qα + p.

        Constraint i is met exactly at b = −yᵢ gradientᵢ, and there the primal's slope in b rises by C.
        So the best b is found by counting, as a median is.
        """
        exact = np.sort(-self.y * gradient)
        n_below = np.count_nonzero(self.y > 0) - self.delta / self.C
        below = min(max(math.ceil(n_below - 1e-9) - 1, 0), len(exact) - 1)
        above = min(math.floor(n_below + 1e-9), len(exact) - 1)
        return float(exact[below] + exact[above]) / 2

    def final_bias(self, gradient: Floats, alpha: Floats) -> float:
        """The best b, but never one that lets rounding put a point on a ball's surface outside it."""
        bias = self.bias(gradient)
        if not self.delta:
            return bias
        return float((-gradient[alpha < self.C]).max(initial=bias) - 1e-11 * self.p.min())


def classification(rows: Ints, y: Floats, C: float) -> Dual:
    """yᵢ f(xᵢ) ≥ 1: f ≥ 1 on one class and f ≤ −1 on the other. The margin between them is 2/|w| wide."""
    return Dual(rows, y, -np.ones(len(y)), C)


def regression(target: Floats, epsilon: float, C: float) -> Dual:
    """Two constraints a point, f ≥ target − ε and f ≤ target + ε, which make a tube around the curve."""
    rows = np.tile(np.arange(len(target)), 2)
    y = np.repeat([1.0, -1.0], len(target))
    spread = float(target.std())
    unit = max(min(spread, 1.0), 1e-6 * spread) if spread > 1e-100 else 1.0
    return Dual(rows, y, epsilon - y * target[rows], C, unit=unit)


def enclosing_ball(diagonal: Floats, nu: float, variance: float) -> Dual:
    """The smallest ball around all but a share ν of the points, whose features have about this `variance`.

    With centre w and R² = |w|² + 2b, being inside, |φ(x) − w|² ≤ R², is the constraint f(x) ≥ ½ K(x, x).
    The α sum to 1 and a point outside has α = C = 1/(νn), so at most νn points are outside.
    """
    n = len(diagonal)
    # Below one point, ν makes no difference. At ν = 1 the solvers need a hair of room to move in.
    C = 1 / min(max(nu * n, 0.5), n - 1e-6)
    return Dual(np.arange(n), np.ones(n), -diagonal / 2, C, delta=1.0, unit=variance * min(C, 0.1))
