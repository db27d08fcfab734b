"""Sequential minimal optimisation: raise the dual by moving two pulls at a time.

The pulls must keep their sum, so the smallest possible move raises one, βᵢ, and lowers another, βⱼ.
Let rᵢ = tᵢ − Σ βₖ Kᵢₖ be the bias that demand i *wants*. Moving δ from j to i gains

    δ (rᵢ − rⱼ) − ½ δ² a,    where a = Kᵢᵢ + Kⱼⱼ − 2 Kᵢⱼ,

which is greatest at δ = (rᵢ − rⱼ) / a. Take for i the demand that wants most among those that can rise,
and for j the partner with the greatest gain. When no pair gains, one b suits them all: the optimum.

Most pulls soon settle at 0 or at C. *Shrinking* sets those aside, and checks them again at the end.

Reference: Fan, Chen and Lin, "Working set selection using second order information for training
support vector machines", JMLR 6, 2005.
"""

import math
from typing import NamedTuple

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.run import OUT_OF_TIME, Clock, Steps, Stop
from boundarylab.algorithms.svm import rbf
from boundarylab.algorithms.svm.demands import Demands, balance
from boundarylab.algorithms.svm.machine import OPTIMAL, Machine, pulls_by_point

TOLERANCE = 1e-3
MOST_MOVES = 30_000_000
_SNAPSHOT_RATIO = 1.6  # Early moves change the picture most, so snapshots grow ever further apart.
_CACHE_VALUES = 2**19
_BURST_WORK = 2_000_000  # Moves × demands between two looks at the clock.
_PLACE_BITS = 2**17 - 1  # Room for two demands a point.
_FLAT = 1e-12  # Stands in for a = 0, which is two demands on one spot.


class Active(NamedTuple):
    """The demands still in play, packed together, with the kernel rows that were used lately."""

    points: Floats
    gamma: float
    pull: Floats
    low: Floats
    high: Floats
    wanted: Floats
    cache: Floats
    cached: Ints
    """The demand whose row each line of the cache holds."""


@compiled
def _row(active: Active, i: int, half: int) -> Floats:
    """Row i of the kernel. The two members of a pair use different halves of the cache, so both rows stay."""
    line = 2 * (i % (len(active.cached) // 2)) + half
    row: Floats = active.cache[line]
    if active.cached[line] != i:
        active.cached[line] = i
        rbf.fill_row(row, active.points[0, i], active.points[1, i], active.points, active.gamma)
    return row


@compiled
def _greatest(scores: Floats) -> int:
    """Where the greatest score is, to ten digits.

    A processor compares whole numbers several at a time, and floats only one by one. So read each float as a
    whole number that sorts the same way, and let its last bits carry its place.
    """
    bits, best = scores.view(np.int64), -(2**63 - 1)
    for k in range(len(bits)):
        sortable = bits[k] ^ ((bits[k] >> 63) & (2**63 - 1))
        best = max(best, (sortable & ~_PLACE_BITS) | k)
    return best & _PLACE_BITS


@compiled
def _move_pairs(active: Active, most: int, tolerance: float) -> tuple[int, float, float, float]:
    """Make up to `most` moves. Returns their number and gain, then the r that most wants to rise, and to fall."""
    pull, low, high, wanted = active.pull, active.low, active.high, active.wanted
    moves, gained, scores = 0, 0.0, np.empty(len(pull))
    while True:
        for k in range(len(pull)):
            scores[k] = wanted[k] + (0.0 if pull[k] < high[k] else -np.inf)
        i = _greatest(scores)
        top, row_i = scores[i], _row(active, i, 0)

        for k in range(len(pull)):
            apart = max(top - wanted[k], 0.0) * (pull[k] > low[k])
            scores[k] = apart * apart / max(2 - 2 * row_i[k], _FLAT)
        j = _greatest(scores)

        # Only when the best pair all but agrees is it worth asking whether every pair does.
        if moves == most or scores[j] == 0 or top - wanted[j] <= tolerance:
            for k in range(len(pull)):
                scores[k] = -wanted[k] + (0.0 if pull[k] > low[k] else -np.inf)
            bottom = -scores[_greatest(scores)]
            if moves == most or top - bottom <= tolerance:
                return moves, gained, top, bottom

        row_j, apart, curvature = _row(active, j, 1), top - wanted[j], 2 - 2 * row_i[j]
        room_i, room_j = high[i] - pull[i], pull[j] - low[j]
        delta = min(apart / max(curvature, _FLAT), min(room_i, room_j))
        # Land on a bound exactly, or rounding would leave a pull that is all but 0.
        pull[i] = high[i] if delta == room_i else pull[i] + delta
        pull[j] = low[j] if delta == room_j else pull[j] - delta
        for k in range(len(pull)):
            wanted[k] -= delta * (row_i[k] - row_j[k])
        moves, gained = moves + 1, gained + delta * (apart - delta * curvature / 2)


class _Dual:
    """The pulls as they stand. Only the active demands' `wanted` is kept up to date."""

    def __init__(self, points: Floats, gamma: float, demands: Demands, clock: Clock) -> None:
        self.points, self.gamma, self.demands, self.clock = points, gamma, demands, clock
        self.low, self.high = (demands.cost * bound(demands.side, 0) for bound in (np.minimum, np.maximum))
        self.tolerance = TOLERANCE * demands.unit
        self.pull = _first_pulls(points, demands)
        self.wanted, self.counted = demands.target.copy(), np.zeros_like(self.pull)
        self._wake_all()
        self.moves, self.objective = 0, float(self.pull @ (demands.target + self.wanted)) / 2
        self.advance(0)

    def _wake_all(self) -> None:
        """Bring every demand back into play, taking in the pulls that changed since they were last `counted`."""
        changed = np.flatnonzero(self.pull != self.counted)
        change, parts = (self.pull - self.counted)[changed], []
        for part in rbf.sums(self.points, self.points[:, changed], change, self.gamma):
            parts.append(part)
            self.clock.expired()  # Half a sum is of no use, but a server may pause here.
        self.wanted, self.counted = self.wanted - np.concatenate(parts), self.pull.copy()
        self._activate(np.arange(len(self.pull)), self.wanted.copy())

    def _activate(self, chosen: Ints, wanted: Floats) -> None:
        n = len(chosen)
        lines = 2 * min(max(_CACHE_VALUES // (2 * n), 1), n)
        self.chosen = chosen
        self.active = Active(
            self.points.take(chosen, axis=1), self.gamma, self.pull[chosen], self.low[chosen], self.high[chosen],
            wanted, np.empty((lines, n)), np.full(lines, -1),
        )  # fmt: skip

    def advance(self, most: int) -> None:
        burst = min(most, 1000, _BURST_WORK // len(self.chosen))
        moves, gained, top, bottom = _move_pairs(self.active, burst, self.tolerance)
        self.pull[self.chosen] = self.active.pull
        self.moves, self.objective, self.gap = self.moves + moves, self.objective + gained, max(top - bottom, 0.0)
        if self.gap <= self.tolerance and len(self.chosen) < len(self.pull):
            self._wake_all()
            self.advance(0)
        elif self.gap > self.tolerance and self.moves >= 100:
            self._shrink(top, bottom)

    def _shrink(self, top: float, bottom: float) -> None:
        """Set aside the demands that are in no pair that gains, once they are enough to pay for an empty cache."""
        now = self.active
        useful = ((now.pull < now.high) & (now.wanted >= bottom)) | ((now.pull > now.low) & (now.wanted <= top))
        if np.count_nonzero(useful) < 0.7 * len(useful):
            self._activate(self.chosen[useful], now.wanted[useful])

    def snapshot(self) -> Machine:
        demands, now = self.demands, self.active
        if self.gap <= self.tolerance:
            bias = demands.final_bias(now.wanted, np.abs(now.pull) == demands.cost)
        else:
            bias = balance(now.wanted, float((now.high - now.pull).sum()) / demands.cost)
        norm = math.sqrt(max(2 * (float(demands.target @ self.pull) - self.objective), 0))
        return Machine(self.moves, *pulls_by_point(demands.rows, self.pull), bias, norm, self.objective, self.gap)


def _first_pulls(points: Floats, demands: Demands) -> Floats:
    """Pulls that sum to Δ. For a ball, the points furthest out are the best guess."""
    pull = np.zeros(len(demands.rows))
    if demands.total:
        furthest = np.argsort(-np.hypot(*points), kind="stable")
        pull[furthest] = np.clip(demands.total - demands.cost * np.arange(len(pull)), 0, demands.cost)
    return pull


def solve(points: Floats, gamma: float, demands: Demands, clock: Clock) -> Steps[Machine]:
    """Fit an RBF machine. `points` holds each demand's point, as columns."""
    dual, next_snapshot = _Dual(points, gamma, demands, clock), 1
    while True:
        dual.advance(next_snapshot - dual.moves)
        stop = _reason_to_stop(dual, clock)
        if stop or dual.moves == next_snapshot:
            yield dual.snapshot()
            next_snapshot = math.ceil(next_snapshot * _SNAPSHOT_RATIO)
        if stop:
            return stop


def _reason_to_stop(dual: _Dual, clock: Clock) -> Stop | None:
    if dual.gap <= dual.tolerance:
        return OPTIMAL
    if dual.moves >= MOST_MOVES:
        return Stop(False, f"The solver had not settled after {MOST_MOVES:,} moves. A smaller C is quicker.")
    return OUT_OF_TIME if clock.expired() else None
