"""Running SMO in rounds, each on only the multipliers that may still move.

Most α soon settle at 0 or at C. *Shrinking* leaves those out of a round, and brings their gradient up to date
after it. So every round starts from the whole truth, and one that was left out too early comes back.

Reference: Joachims, "Making large-scale SVM learning practical", in Advances in Kernel Methods, 1999.
"""

import math

import numpy as np

from boundarylab.algorithms.arrays import Bools, Floats, Ints
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.run import OUT_OF_TIME, Clock, Steps, Stop
from boundarylab.algorithms.svm import rbf
from boundarylab.algorithms.svm.cache import empty_cache
from boundarylab.algorithms.svm.dual import Dual
from boundarylab.algorithms.svm.machine import OPTIMAL, Machine, support_vectors
from boundarylab.algorithms.svm.smo import smo

TOLERANCE = 1e-3
MAX_ITER = 30_000_000
_SNAPSHOT_RATIO = 1.6  # Early iterations change the picture most, so snapshots grow ever further apart.
_ROUND_WORK = 2_000_000  # Iterations × active multipliers between two looks at the clock.


def solve(points: Floats, gamma: float, dual: Dual, clock: Clock) -> Steps[Machine]:
    """Fit an RBF machine. `points` holds each constraint's point, as columns."""
    y = dual.y
    tolerance = TOLERANCE * dual.unit
    alpha = _feasible_start(points, dual)
    gradient = dual.p.copy()
    for batch in np.array_split(np.arange(len(y)), 1 + len(y) * np.count_nonzero(alpha) // _ROUND_WORK):
        clock.checkpoint()
        gradient[batch] += y[batch] * rbf.sums(points[:, batch], points, alpha * y, gamma)
    active, gap = _violations(y, dual.C, alpha, gradient)
    iteration = 0
    next_snapshot = 1
    while True:
        if gap > tolerance:
            # `smo` works in place, on copies of the active parts.
            inside = points.compress(active, axis=1)
            new_alpha = alpha[active]
            new_gradient = gradient[active]
            max_iter = min(next_snapshot - iteration, _ROUND_WORK // len(new_alpha))
            iteration += smo(
                empty_cache(inside, gamma), y[active], dual.C, new_alpha, new_gradient, tolerance, max_iter
            )

            change = (new_alpha - alpha[active]) * y[active]
            alpha[active] = new_alpha
            gradient[active] = new_gradient
            _catch_up(gradient, np.flatnonzero(~active), y, points, inside, change, gamma)
            active, gap = _violations(y, dual.C, alpha, gradient)

        stop = OPTIMAL if gap <= tolerance else _cut_short(iteration, clock)
        if stop or iteration == next_snapshot:
            bias = dual.final_bias(gradient, alpha) if stop == OPTIMAL else dual.bias(gradient)
            squared_norm = max(float(alpha @ (gradient - dual.p)), 0)
            objective = -squared_norm / 2 - float(alpha @ dual.p)
            yield Machine(iteration, *support_vectors(dual, alpha), bias, math.sqrt(squared_norm), objective, gap)
            next_snapshot = math.ceil(next_snapshot * _SNAPSHOT_RATIO)
        if stop:
            return stop


def _feasible_start(points: Floats, dual: Dual) -> Floats:
    """Multipliers that sum to Δ. For a ball, the points furthest out are the best guess."""
    alpha = np.zeros(len(dual.y))
    if dual.delta:
        furthest = np.argsort(-np.hypot(*points), kind="stable")
        alpha[furthest] = np.clip(dual.delta - dual.C * np.arange(len(alpha)), 0, dual.C)
    return alpha


@compiled
def _catch_up(
    gradient: Floats, left_out: Ints, y: Floats, points: Floats, inside: Floats, change: Floats, gamma: float
) -> None:
    """Bring the gradient of those left out up to date, now that α y has changed at the points `inside`."""
    outside = np.ascontiguousarray(points[:, left_out])
    row = np.empty(len(left_out))
    total = np.zeros(len(left_out))
    for i in np.flatnonzero(change):
        rbf.fill_row(row, inside[0, i], inside[1, i], outside, gamma)
        for t in range(len(row)):
            total[t] += change[i] * row[t]
    for t, point in enumerate(left_out):
        gradient[point] += y[point] * total[t]


@compiled
def _violations(y: Floats, C: float, alpha: Floats, gradient: Floats) -> tuple[Bools, float]:
    """Which multipliers are in some pair that violates the optimality conditions, and the worst pair's slope."""
    descent = -y * gradient
    rising = np.where(alpha == C * (y > 0), -np.inf, descent)
    falling = np.where(alpha == C * (y < 0), np.inf, descent)
    highest = float(rising.max())
    lowest = float(falling.min())
    return (rising >= lowest) | (falling <= highest), max(highest - lowest, 0.0)


def _cut_short(iteration: int, clock: Clock) -> Stop | None:
    clock.checkpoint()
    if iteration >= MAX_ITER:
        return Stop(False, f"The solver had not settled after {MAX_ITER:,} iterations. A smaller C is quicker.")
    return OUT_OF_TIME if clock.expired() else None
