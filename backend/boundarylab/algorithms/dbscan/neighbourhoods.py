"""Who is within ε of whom.

With the points sorted by x, all of a point's neighbours lie in one run of that list. So no table of distances or
list of neighbours is ever kept, and a small ε compares few pairs.
"""

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled

_ROWS_AT_ONCE = 32


class Neighbourhoods:
    def __init__(self, X: Floats, eps: float) -> None:
        self._X = X
        self._eps_squared = eps * eps
        self._by_x = np.argsort(X[:, 0])
        xs = X[self._by_x, 0]
        reach = 1.001 * eps  # Rounding may then only add a candidate.
        self._first = np.searchsorted(xs, X[:, 0] - reach, "left")
        self._end = np.searchsorted(xs, X[:, 0] + reach, "right")
        self.sizes = _sizes(X, xs, X[self._by_x, 1], self._first, self._end, self._eps_squared)
        """How many points are within ε of each, itself included."""

    def reach(self, frontier: Ints, cluster: Ints, reached_from: Ints) -> Ints:
        """The points within ε of the frontier that are in no cluster. Each notes the nearest that reached it."""
        return _reach(self._X, self._by_x, self._first, self._end, self._eps_squared, frontier, cluster, reached_from)


@compiled
def _sizes(X: Floats, xs: Floats, ys: Floats, first: Ints, end: Ints, eps_squared: float) -> Ints:
    sizes = np.empty(len(X), dtype=np.int64)
    for p in range(len(X)):
        run_x = xs[first[p] : end[p]]
        run_y = ys[first[p] : end[p]]
        size = 0
        for i in range(len(run_x)):
            size += (run_x[i] - X[p, 0]) ** 2 + (run_y[i] - X[p, 1]) ** 2 <= eps_squared
        sizes[p] = size
    return sizes


@compiled
def _reach(
    X: Floats, by_x: Ints, first: Ints, end: Ints, eps_squared: float, frontier: Ints, cluster: Ints, reached_from: Ints
) -> Ints:
    reached = np.empty(len(X), dtype=np.int64)
    n_reached = 0
    for p in frontier:
        for q in by_x[first[p] : end[p]]:
            if cluster[q] >= 0:
                continue
            squared = (X[q, 0] - X[p, 0]) ** 2 + (X[q, 1] - X[p, 1]) ** 2
            if squared > eps_squared:
                continue
            rival = reached_from[q]
            if rival < 0:
                reached[n_reached] = q
                n_reached += 1
            if rival < 0 or squared < (X[q, 0] - X[rival, 0]) ** 2 + (X[q, 1] - X[rival, 1]) ** 2:
                reached_from[q] = p
    return reached[:n_reached].copy()


def k_distances(X: Floats, rows: Ints, k: int) -> Floats:
    """From each of these rows to its k-th nearest point, itself first: the least ε that makes it a core point."""
    x, y = np.ascontiguousarray(X.T)
    found = []
    for first in range(0, len(rows), _ROWS_AT_ONCE):
        some = rows[first : first + _ROWS_AT_ONCE, None]
        squared = (x[some] - x) ** 2 + (y[some] - y) ** 2
        found.append(np.sqrt(np.partition(squared, k - 1)[:, k - 1]))
    return np.concatenate(found)
