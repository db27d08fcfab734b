"""Where training spends its time, written so that the processor works on several points at once."""

import math

from numba.extending import register_jitable

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.svm.exponential import exp_of_minus


@register_jitable(fastmath={"reassoc"})  # type: ignore[untyped-decorator]
def dot(u: Floats, v: Floats) -> float:
    """Σ uᵢ vᵢ. The compiler may add the terms in any order, and so keeps several running sums."""
    so_far = 0.0
    for i in range(len(u)):
        so_far += u[i] * v[i]
    return so_far


@register_jitable(fastmath={"reassoc"})  # type: ignore[untyped-decorator]
def total(u: Floats) -> float:
    """Σ uᵢ, likewise in any order."""
    so_far = 0.0
    for i in range(len(u)):
        so_far += u[i]
    return so_far


@compiled
def tanh(z: float) -> float:
    """To within 1e-13."""
    e = exp_of_minus(2 * abs(z))
    return math.copysign((1 - e) / (1 + e), z)


@compiled
def sigmoid(z: float) -> float:
    """1 / (1 + exp(−z)), to within 1e-13."""
    return (1 + tanh(z / 2)) / 2
