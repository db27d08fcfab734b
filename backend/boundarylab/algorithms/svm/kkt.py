"""The optimality conditions that the interior-point method solves, arranged to keep their digits.

Gather the weights and the bias in z, and let row i of A be yᵢ (ψ(xᵢ), 1). With everything divided by C,

    Λ z + c = Aᵀ α           w = Σ αᵢ yᵢ φ(xᵢ), and Σ αᵢ yᵢ = Δ
    A z + ξ − s = −p         each constraint is met with a surplus s, or missed by a slack ξ
    α s = 0                  a point with room to spare has α = 0
    (1 − α) ξ = 0            a point that falls short has the greatest α

where α, 1 − α, s and ξ are not negative. Λ is the penalty on each weight, and c is Δ in the bias's place.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.planes import zeroed
from boundarylab.algorithms.svm.dual import Dual
from boundarylab.algorithms.svm.machine import Machine, support_vectors


class Iterate(NamedTuple):
    """The unknowns, or a step in them."""

    z: Floats
    multipliers: Floats
    """α above 1 − α. Both are kept, since either may be tiny."""
    slacks: Floats
    """s above ξ."""

    @property
    def products(self) -> Floats:
        return self.multipliers * self.slacks

    @property
    def gap(self) -> float:
        """The duality gap: the primal objective less the dual."""
        return float(np.vdot(self.multipliers, self.slacks))

    def moved(self, step: "Iterate", share: float) -> "Iterate":
        """After the whole step, or after this share of the way to the first bound if that is less."""
        fall = -min((step.multipliers / self.multipliers).min(), (step.slacks / self.slacks).min())
        length = share / max(fall, share)
        return Iterate(*(now + length * change for now, change in zip(self, step, strict=True)))


class KktConditions:
    """For the kernel Σ sizesₖ ψₖ ψₖ′, with ψ as [constraint, feature]. In its units C and the largest |p| are 1."""

    def __init__(self, features: Floats, sizes: Floats, dual: Dual) -> None:
        self.dual = dual
        self.sizes = sizes
        self.used = features.any(axis=0)  # In regression, every feature with the second axis in it is 0.
        self.scale = max(float(np.abs(dual.p).max()), 1e-100) if dual.p.any() else 1.0
        self.A = np.vstack([features.T[self.used], np.ones(len(features))]).T * dual.y[:, None]
        self.p = dual.p / self.scale
        self.penalty = np.append(np.clip(self.scale / dual.C / sizes[self.used], 1e-130, 1e130), 0)
        self.c = np.append(np.zeros(len(self.penalty) - 1), dual.delta / dual.C)
        # An objective below this is as good as 0, as when a flat line fits in the tube.
        self.negligible = 1e-9 * float(self.penalty[:-1].min(initial=1))

    def start(self) -> Iterate:
        n = len(self.p)
        return Iterate(np.zeros(len(self.penalty)), np.full((2, n), 0.5), np.full((2, n), 2.0))

    def _residuals(self, now: Iterate) -> tuple[Floats, Floats]:
        """By how much the first two conditions are off."""
        surplus, xi = now.slacks
        return self.penalty * now.z + self.c - now.multipliers[0] @ self.A, surplus - xi - self.p - self.A @ now.z

    def linearised(self, now: Iterate) -> Callable[[Floats], Iterate]:
        """Newton's method here: from a change in the products, the step that makes it and clears the residuals."""
        dual_residual, primal_residual = self._residuals(now)
        ratio = now.slacks / now.multipliers
        # With all but free weights, some steps in z and in α would be steered by rounding alone. A little damping
        # of each stops that, and does not move the optimum, where every step is 0.
        top_alpha = now.multipliers[0].max()
        top_z = 1 + np.abs(now.z).max()
        damping = 1e-10 * top_alpha / top_z**2
        D = 1 / (ratio[0] + ratio[1] + 1e-12 * top_z / top_alpha)
        # The system is (Λ + Aᵀ D A) dz = …. Factoring its square root loses half as many digits.
        # The penalties go on top, where an enormous one cannot spill its rounding into the other rows.
        root = np.vstack([np.diag(np.sqrt(self.penalty + damping)), self.A * np.sqrt(D)[:, None]])
        inverse = np.linalg.inv(np.linalg.qr(root, mode="r"))

        def newton_step(change: Floats) -> Iterate:
            share = change / now.multipliers
            right_side = D * (primal_residual + share[0] - share[1])
            z = inverse @ ((right_side @ self.A - dual_residual) @ inverse)
            alpha = right_side - D * (self.A @ z)
            multipliers = np.array([alpha, -alpha])
            return Iterate(z, multipliers, share - ratio * multipliers)

        return newton_step

    def tolerance(self, now: Iterate) -> float:
        """A small enough gap. Σ ξ can dwarf ½|w|², which sets the margin, so judge by that, as rounding allows."""
        half_squared_norm = float(self.penalty @ now.z**2) / 2
        return 1e-10 * (half_squared_norm + self.negligible) + 1e-13 * float((now.slacks[1] + now.multipliers[0]).sum())

    def hold(self, now: Iterate) -> bool:
        if now.gap > self.tolerance(now):
            return False
        dual_residual, primal_residual = self._residuals(now)
        return bool(
            np.abs(primal_residual).max() <= 1e-8 * (1 + np.abs(now.z).max())
            and np.abs(dual_residual).max() <= 1e-6 * (now.multipliers[0].sum() + self.negligible)
        )

    def machine(self, now: Iterate, iteration: int, *, final: bool) -> Machine:
        """The iterate in the dual's own units."""
        dual = self.dual
        alpha, below_cap = now.multipliers
        surplus, xi = now.slacks
        # No α is ever quite 0 or 1. But of each pair whose product tends to 0, the smaller is the one that vanishes.
        # Where both do, as for a point that only happens to lie on the margin, α is 0.
        positive = alpha > (1e3 if final else 1) * surplus * max(float(alpha.max()), self.negligible)
        rounded = dual.C * positive * np.where(final & (below_cap < xi), 1, alpha)

        # Where the terms of w cancel, as on XOR, what rounding leaves of it would draw a boundary at random.
        cancelled = max(np.abs(now.z[:-1]).max(initial=0), np.abs(self.penalty * now.z).max() / alpha.sum()) < 1e-9
        slopes = now.z[:-1] * (not cancelled)
        weights = np.zeros(len(self.sizes))
        weights[self.used] = self.scale * slopes
        gradient = self.scale * (self.A[:, :-1] @ slopes + self.p)
        bias = dual.final_bias(gradient, rounded) if final else dual.bias(gradient)
        norm = math.hypot(*(weights / np.sqrt(self.sizes)))
        unit = self.scale * dual.C
        primal = float(self.penalty @ now.z**2 / 2 + xi.sum() + self.c @ now.z)
        objective = unit * zeroed(primal, 2 * self.tolerance(now))
        return Machine(iteration, *support_vectors(dual, rounded), bias, norm, objective, unit * now.gap, weights)
