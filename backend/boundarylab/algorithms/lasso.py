"""The lasso: least squares, with a penalty on the sizes of the coefficients, which sets some to exactly 0.

Z has a row for each point and a column zⱼ for each feature. Its columns and y have the mean 0.

References: Hastie, Tibshirani and Friedman, The Elements of Statistical Learning, sections 3.4.2 and 3.8.6.
Solving for fixed signs is the active-set method of Osborne, Presnell and Turlach (2000).
"""

from typing import Literal, NamedTuple

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.run import Steps, Stop

PLAIN_PASSES = 12
MOST_PASSES = 200
_TIE = 1 + 1e-9  # Of two equal features, the second must not come in on rounding alone.


class LassoStep(NamedTuple):
    phase: Literal["start", "pass", "solve"]
    w: Floats
    n_passes: int


def coordinate_descent(
    Z: Floats,
    y: Floats,
    alpha: float,
    w: Floats,
    plain_passes: int = PLAIN_PASSES,
) -> Steps[LassoStep]:
    """Give each coefficient in turn its best value, with the others held, and repeat.

        minimise  ‖y − Z w‖² / 2n + α Σ |wⱼ|

    Where features are much alike, as high powers are, the passes zigzag down a narrow
    valley and would take millions to arrive. But once the signs are known, |wⱼ| is just
    ±wⱼ, and a formula gives the best w. So after the first few passes, each pass is
    followed by that solve. Both lower the objective, so when a pass leads to signs that
    were solved for already, w is the minimum.
    """
    yield LassoStep("start", w, 0)
    solved_for = set()
    for n_passes in range(1, MOST_PASSES + 1):
        before, w = w, one_pass(Z, y, alpha, w)
        yield LassoStep("pass", w, n_passes)
        if (np.abs(w - before) <= 1e-13 * np.abs(w)).all():
            return Stop(True, "No coefficient moved, so this is the minimum.")

        if n_passes >= plain_passes:
            w = solve_for_signs(Z, y, alpha, w)
            signs = tuple(np.sign(w).tolist())
            if signs in solved_for:
                return Stop(True, "No sign changed, so this is the minimum.")
            solved_for.add(signs)
            yield LassoStep("solve", w, n_passes)
    return Stop(False, f"It was still moving after {MOST_PASSES} passes.")


@compiled
def one_pass(Z: Floats, y: Floats, alpha: float, start: Floats) -> Floats:
    """Soft thresholding: move each best value α towards 0, and stop at 0.

        ρ = zⱼ · (the residuals without feature j) / n
        wⱼ = sign(ρ) · max(|ρ| − α, 0) / (zⱼ · zⱼ / n)

    So a feature that explains less than α gets exactly 0.
    """
    n = len(y)
    w = start.copy()
    residuals = _residuals(Z, y, w)
    for j in range(len(w)):
        z = Z[:, j]
        variance = _dot(z, z) / n
        rho = _dot(z, residuals) / n + variance * w[j]
        best = 0.0
        if abs(rho) > alpha * _TIE:
            best = (rho - np.sign(rho) * alpha) / variance
        for i in range(n):
            residuals[i] -= (best - w[j]) * z[i]
        w[j] = best
    return w


def solve_for_signs(Z: Floats, y: Floats, alpha: float, w: Floats) -> Floats:
    """Head for the best w that has these signs.

        Zᵀ(y − Z w) / n = α · sign(w),   over the features whose wⱼ is not 0

    A coefficient that reaches 0 on the way stays there, and the rest set out again.
    """
    w = w.copy()
    while (active := np.flatnonzero(w)).size:
        way = _newton_step(Z[:, active], y - Z @ w, alpha * np.sign(w[active]))
        reach = way / -w[active]  # Above 1 where the whole way would cross 0.
        first = reach.argmax()
        if reach[first] <= 1:
            w[active] += way
            break
        w[active] += way / reach[first]
        w[active[first]] = 0
    return w


def _newton_step(Z: Floats, residuals: Floats, pull: Floats) -> Floats:
    """The d for which Zᵀ(residuals − Z d) / n = pull. Where features depend on each other it is very long."""
    U, s, Vt = np.linalg.svd(Z, full_matrices=False)
    s = np.maximum(s, 1e-15 * s[0])
    step: Floats = ((residuals @ U - len(Z) * (Vt @ pull) / s) / s) @ Vt
    return step


def condensed(Z: Floats, y: Floats) -> tuple[Floats, Floats]:
    """d + 1 rows that have the same mean squared error as all the points, whatever w. They are R of [Z y] = Q R."""
    size = Z.shape[1] + 1
    R = np.zeros((size, size))
    R[: len(Z)] = np.linalg.qr(np.column_stack([Z, y]), mode="r") * np.sqrt(size / len(Z))
    return R[:, :-1].copy(), R[:, -1].copy()


def path(Z: Floats, y: Floats, alphas: Floats) -> Floats:
    """The coefficients at each of these rising α. From the largest down, each fit starts where the last ended."""
    found = [np.zeros(Z.shape[1])]
    for alpha in alphas[::-1].tolist():
        *_, last = coordinate_descent(Z, y, alpha, found[-1], plain_passes=0)
        found.append(last.w)
    return np.array(found[:0:-1])


@compiled
def _residuals(Z: Floats, y: Floats, w: Floats) -> Floats:
    residuals = y.copy()
    for i in range(len(y)):
        residuals[i] -= _dot(Z[i], w)
    return residuals


@compiled
def _dot(a: Floats, b: Floats) -> float:
    """Numba's own needs SciPy."""
    total = 0.0
    for i in range(len(a)):
        total += a[i] * b[i]
    return total
