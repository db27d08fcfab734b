"""A primal-dual interior-point method, for kernels whose few features can be written out.

Gather the weights and the bias in z, and let row i of A be sᵢ (ψ(xᵢ), 1). With everything divided by C,
the optimum is where

    Λ z + c = Aᵀ α           w is the sum of the pulls, and they add up to Δ
    A z + ξ − u = s t        each demand is met with a surplus u, or missed by a slack ξ
    α u = 0                  a point with room to spare does not pull
    (1 − α) ξ = 0            a point that falls short pulls as hard as it may

and α, 1 − α, u and ξ are not negative. Λ is the price of each weight, and c is Δ in the bias's place.
Put a small μ for the two zeros, take a Newton step, lower μ, and repeat. Each step solves a system with
one row a *feature*, and a few dozen steps are enough whatever C or the units; SMO can need millions.

References: Mehrotra, "On the implementation of a primal-dual interior point method", SIAM J. Optim. 2, 1992;
Ferris and Munson, "Interior-point methods for massive support vector machines", SIAM J. Optim. 13, 2002.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.run import OUT_OF_TIME, Clock, Steps, Stop
from boundarylab.algorithms.svm.demands import Demands
from boundarylab.algorithms.svm.machine import OPTIMAL, Machine, pulls_by_point

MOST_STEPS = 400
_ALL_SHOWN = 40  # After so many steps, only every twentieth is yielded.
_DRAG_ON_WEIGHTS, _DRAG_ON_PULLS = 1e-10, 1e-12
_UP_AND_DOWN = np.array([[1.0], [-1.0]])


class Point(NamedTuple):
    """The unknowns, or a change in them. At the optimum, `pulls * rooms` is 0 throughout."""

    z: Floats
    pulls: Floats
    """α above 1 − α. Both are kept, since either may be tiny."""
    rooms: Floats
    """u above ξ."""

    def moved(self, change: "Point", length: float) -> "Point":
        return Point(*(now + length * by for now, by in zip(self, change, strict=True)))

    def reach(self, change: "Point") -> float:
        """How far along `change` everything stays positive."""
        return -1 / min(float((change.pulls / self.pulls).min()), float((change.rooms / self.rooms).min()), -1e-9)

    def gap(self) -> float:
        """The primal objective less the dual."""
        return float(np.vdot(self.pulls, self.rooms))


class _Conditions:
    """The conditions above, in units where C and the largest target are 1."""

    def __init__(self, features: Floats, sizes: Floats, demands: Demands) -> None:
        self.demands, self.sizes = demands, sizes
        self.used = features.any(axis=0)  # In regression, every feature with a y in it is 0.
        self.scale = max(float(np.abs(demands.target).max()), 1e-100) if demands.target.any() else 1.0
        self.a = np.vstack([features.T[self.used], np.ones(len(features))]).T * demands.side[:, None]
        self.goal = demands.side * demands.target / self.scale
        self.price = np.append(np.clip(self.scale / demands.cost / sizes[self.used], 1e-130, 1e130), 0)
        self.c = np.append(np.zeros(len(self.price) - 1), demands.total / demands.cost)
        # An objective below this is as good as 0, as when a flat line fits in the tube.
        self.negligible = 1e-9 * float(self.price[:-1].min(initial=1))

    def start(self) -> Point:
        n = len(self.goal)
        return Point(np.zeros(len(self.price)), np.full((2, n), 0.5), np.full((2, n), 2.0))

    def _unmet(self, now: Point) -> tuple[Floats, Floats]:
        """By how much the first two conditions are off."""
        unbalanced = self.price * now.z + self.c - now.pulls[0] @ self.a
        return unbalanced, self.goal - self.a @ now.z - now.rooms[1] + now.rooms[0]

    def newton(self, now: Point) -> Callable[[Floats], Point]:
        """From the change wanted in `pulls * rooms`, the change in the unknowns."""
        unbalanced, unmet = self._unmet(now)
        ratio = now.rooms / now.pulls
        # With all but free weights, some changes in z and in α would be steered by rounding alone. A little drag
        # on each stops that, and does not move the optimum, where every change is 0.
        strongest, largest = now.pulls[0].max(), 1 + np.abs(now.z).max()
        drag = _DRAG_ON_WEIGHTS * strongest / largest**2
        stiffness = 1 / (ratio[0] + ratio[1] + _DRAG_ON_PULLS * largest / strongest)
        # The system is (Λ + Aᵀ S A) dz = …. Factoring its square root loses half as many digits.
        # The prices go on top, where an enormous one cannot spill its rounding into the other rows.
        root = np.vstack([np.diag(np.sqrt(self.price + drag)), self.a * np.sqrt(stiffness)[:, None]])
        inverse = np.linalg.inv(np.linalg.qr(root, mode="r"))

        def change(wanted: Floats) -> Point:
            share = wanted / now.pulls
            push = stiffness * (unmet + share[0] - share[1])
            z = inverse @ ((push @ self.a - unbalanced) @ inverse)
            pulls = _UP_AND_DOWN * (push - stiffness * (self.a @ z))
            return Point(z, pulls, share - ratio * pulls)

        return change

    def _costs(self, now: Point) -> tuple[float, float]:
        """½|w|² and Σ ξ."""
        return float(self.price @ now.z**2) / 2, float(now.rooms[1].sum())

    def small_gap(self, now: Point) -> float:
        """The slack can dwarf ½|w|², which sets the margin, so judge by that, as far as rounding allows."""
        steepness, slack = self._costs(now)
        return 1e-10 * (steepness + self.negligible) + 1e-13 * (slack + float(now.pulls[0].sum()))

    def hold(self, now: Point) -> bool:
        if now.gap() > self.small_gap(now):
            return False
        unbalanced, unmet = self._unmet(now)
        return bool(
            np.abs(unmet).max() <= 1e-8 * (1 + np.abs(now.z).max())
            and np.abs(unbalanced).max() <= 1e-6 * (now.pulls[0].sum() + self.negligible)
        )

    def snapshot(self, now: Point, iteration: int, *, final: bool) -> Machine:
        demands, alpha, objective_unit = self.demands, now.pulls[0], self.scale * self.demands.cost
        # No α is ever quite 0 or 1. But of each pair whose product tends to 0, the smaller is the one that vanishes.
        pulling = alpha > now.rooms[0] * max(float(alpha.max()), self.negligible)
        capped = now.pulls[1] < now.rooms[1]
        pull = demands.cost * demands.side * (np.where(capped, 1, alpha) if final else alpha)

        # Where the pulls cancel, as on XOR, w is 0. What rounding leaves of it would draw a boundary at random.
        cancelled = max(np.abs(now.z[:-1]).max(initial=0), np.abs(self.price * now.z).max() / alpha.sum()) < 1e-9
        slopes, weights = now.z[:-1] * (not cancelled), np.zeros(len(self.sizes))
        weights[self.used] = self.scale * slopes
        wanted = self.scale * demands.side * (self.goal - self.a[:, :-1] @ slopes)
        bias = demands.final_bias(wanted, capped) if final else demands.best_bias(wanted)
        norm = math.hypot(*(weights / np.sqrt(self.sizes)))
        objective = objective_unit * (sum(self._costs(now)) + float(self.c @ now.z))
        support = pulls_by_point(demands.rows[pulling], pull[pulling])
        return Machine(iteration, *support, bias, norm, objective, objective_unit * now.gap(), weights)


def _step(conditions: _Conditions, now: Point) -> Point:
    """See how far a step straight for μ = 0 would get, and choose μ by that; then take a corrected step."""
    newton, products = conditions.newton(now), now.pulls * now.rooms
    trial = newton(-products)
    progress = now.moved(trial, min(now.reach(trial), 1)).gap() / now.gap()
    mu = max(progress**3 * now.gap(), 0.1 * conditions.small_gap(now)) / products.size
    change = newton(mu - products - trial.pulls * trial.rooms)
    after = now.moved(change, min(0.995 * now.reach(change), 1))
    if after.gap() < now.gap():
        return after
    # Bold steps can swing between two corners for ever. A cautious one returns to the middle.
    change = newton(products.mean() / 2 - products)
    return now.moved(change, min(0.7 * now.reach(change), 1))


def solve(features: Floats, sizes: Floats, demands: Demands, clock: Clock) -> Steps[Machine]:
    """Fit a machine with the kernel Σ sizesₖ ψₖ ψₖ′. `features` holds ψ as [demand, feature]."""
    conditions = _Conditions(features, sizes, demands)
    now = conditions.start()
    for iteration in range(1, MOST_STEPS + 1):
        now = _step(conditions, now)
        done, late = conditions.hold(now), clock.expired()
        if done or late or iteration <= _ALL_SHOWN or iteration % 20 == 0:
            yield conditions.snapshot(now, iteration, final=done)
        if done or late:
            return OPTIMAL if done else OUT_OF_TIME
    return Stop(False, f"The solver had not settled after {MOST_STEPS} steps. Standardising may help.")
