"""Sequential minimal optimisation, which solves the problem in dual.py for the RBF kernel.

Reference: Fan, Chen and Lin, "Working set selection using second order information for training
support vector machines", JMLR 6, 2005. The symbols are theirs.
"""

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.svm.cache import KernelCache, kernel_row

TAU = 1e-12
"""Stands in for a curvature of 0, which is two points on one spot."""


# fmt: off
@compiled
def smo(
    K: KernelCache, y: Floats, C: float, alpha: Floats, gradient: Floats,
    tolerance: float, max_iter: int,
) -> int:
    """Solve the dual by changing two α at a time, the fewest that keep Σ α y fixed.

    Along such a pair the objective is a parabola, so the best step has a formula.
    To classify, every pᵢ is −1.

        minimise  ½ Σᵢ Σⱼ αᵢ αⱼ yᵢ yⱼ K(xᵢ, xⱼ) + Σᵢ pᵢ αᵢ
        where     0 ≤ αᵢ ≤ C  and  Σᵢ αᵢ yᵢ is fixed
    """
    for iteration in range(max_iter):
        i, j = select_working_set(K, y, C, alpha, gradient, tolerance)
        if j < 0:
            return iteration  # No pair violates the optimality conditions.
        K_i = kernel_row(K, i)
        K_j = kernel_row(K, j)

        # Go to the bottom of the parabola, or as far as 0 ≤ α ≤ C allows.
        slope = y[j] * gradient[j] - y[i] * gradient[i]
        curvature = max(K_i[i] + K_j[j] - 2 * K_i[j], TAU)
        step = min(slope / curvature, room(alpha[i], y[i], C), room(alpha[j], -y[j], C))
        alpha[i] = min(alpha[i] + y[i] * step, C)
        alpha[j] = min(alpha[j] - y[j] * step, C)

        for t in range(len(y)):
            gradient[t] += y[t] * step * (K_i[t] - K_j[t])
    return max_iter


@compiled
def select_working_set(
    K: KernelCache, y: Floats, C: float, alpha: Floats, gradient: Floats,
    tolerance: float,
) -> tuple[int, int]:
    """Take for i the steepest way down, and for j the partner that gains most with it.

    At the optimum no slope exceeds the tolerance, and j is −1.

        i = argmax  −yₜ gradientₜ        where αₜ yₜ can rise
        j = argmax  slope² / curvature   where αₜ yₜ can fall
    """
    score = np.empty(len(y))
    for t in range(len(y)):
        descent = -y[t] * gradient[t]
        score[t] = descent if room(alpha[t], y[t], C) > 0 else -np.inf
    i = argmax(score)
    steepest = score[i]

    K_i = kernel_row(K, i)
    for t in range(len(y)):
        slope = steepest + y[t] * gradient[t]
        curvature = max(2 - 2 * K_i[t], TAU)  # With the RBF kernel, Kᵢᵢ = Kₜₜ = 1.
        can_fall = room(alpha[t], -y[t], C) > 0
        score[t] = slope**2 / curvature if can_fall and slope > tolerance else 0
    j = argmax(score)
    return i, (j if score[j] > 0 else -1)
# fmt: on


@compiled
def room(alpha: float, direction: float, C: float) -> float:
    """How far α can move up (direction +1) or down (−1)."""
    return C - alpha if direction > 0 else alpha


@compiled
def argmax(score: Floats) -> int:
    """As `np.argmax`, whose care for NaN would make a long fit half as slow again."""
    best = 0
    highest = score[0]
    for t in range(len(score)):
        if score[t] > highest:
            best = t
            highest = score[t]
    return best
