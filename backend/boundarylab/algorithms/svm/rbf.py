"""The radial basis function kernel, K(x, x′) = exp(−γ |x − x′|²): a bump around each point.

Points here are *columns*, an array of x above an array of y, so that a loop reads each in order.
"""

from collections.abc import Iterator

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.run import may_pause

_BLOCK = 2**17  # Kernel values held at once: few enough to stay in the processor's cache.
_BUMPS_AT_ONCE = 1024


@compiled
def _decay(z: float) -> float:
    """exp(−z) to within 1e-13, as exp(−z/512) by its series, squared nine times.

    Nearly all of an RBF machine's time goes here. Unlike a call to `math.exp`, plain arithmetic lets the
    processor work on several points at once.
    """
    r = min(z, 300.0) * (-1 / 512)
    value = 1 + r * (1 + r * (1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120 + r * (1 / 720 + r * (1 / 5040)))))))
    for _ in range(9):
        value *= value
    return value if z < 300 else 0.0


@compiled
def fill_row(row: Floats, x: float, y: float, points: Floats, gamma: float) -> None:
    """The kernel between (x, y) and each of `points`."""
    for k in range(len(row)):
        dx, dy = points[0, k] - x, points[1, k] - y
        row[k] = _decay(gamma * (dx * dx + dy * dy))


@compiled
def _fill_block(block: Floats, places: Floats, points: Floats, gamma: float) -> None:
    for k in range(len(block)):
        fill_row(block[k], places[0, k], places[1, k], points, gamma)


def between(places: Floats, points: Floats, gamma: float) -> Floats:
    """The kernel as [place, point]."""
    may_pause()
    block = np.empty((places.shape[1], points.shape[1]))
    _fill_block(block, np.ascontiguousarray(places), np.ascontiguousarray(points), gamma)
    return block


def sums(places: Floats, points: Floats, pull: Floats, gamma: float) -> Iterator[Floats]:
    """Σ βᵢ K(xᵢ, place), for a few places at a time, so that the whole matrix never exists."""
    points, stride = np.ascontiguousarray(points), max(_BLOCK // max(len(pull), 1), 16)
    for first in range(0, places.shape[1], stride):
        yield between(places[:, first : first + stride], points, gamma) @ pull


def sums_on_grid(xs: Floats, ys: Floats, points: Floats, pull: Floats, gamma: float) -> Floats:
    """The same sums as [row, column].

    A bump is a bump in x times a bump in y, so the whole grid is one matrix product, Ey · diag(β) · Exᵀ.
    """

    def product(part: slice) -> Floats:
        across = between(_on_a_line(xs), _on_a_line(points[0, part]), gamma)
        up = between(_on_a_line(ys), _on_a_line(points[1, part]), gamma)
        up *= pull[part]
        return up @ across.T

    total = product(slice(_BUMPS_AT_ONCE))
    for first in range(_BUMPS_AT_ONCE, len(pull), _BUMPS_AT_ONCE):
        total += product(slice(first, first + _BUMPS_AT_ONCE))
    return total


def _on_a_line(along: Floats) -> Floats:
    return np.array([along, np.zeros(len(along))])
