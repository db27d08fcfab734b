"""The kernel's rows that SMO used lately. It keeps returning to the same few, and all of them would not fit."""

from typing import NamedTuple

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.svm.rbf import fill_row

_MOST_VALUES = 2**19


class KernelCache(NamedTuple):
    points: Floats
    gamma: float
    rows: Floats
    owner: Ints
    """The point whose row each of `rows` holds."""
    last_used: Ints
    """One number: which of `rows` was handed out last."""


def empty_cache(points: Floats, gamma: float) -> KernelCache:
    n = points.shape[1]
    n_rows = 2 * min(max(_MOST_VALUES // (2 * n), 1), n)
    return KernelCache(points, gamma, np.empty((n_rows, n)), np.full(n_rows, -1), np.full(1, -1))


@compiled
def kernel_row(cache: KernelCache, i: int) -> Floats:
    """K(xᵢ, ·). A point has the choice of two slots, so that the row handed out just before always stays."""
    slot = 2 * i % len(cache.owner)
    if cache.owner[slot] != i and (cache.owner[slot + 1] == i or cache.last_used[0] == slot):
        slot += 1
    row: Floats = cache.rows[slot]
    if cache.owner[slot] != i:
        cache.owner[slot] = i
        fill_row(row, cache.points[0, i], cache.points[1, i], cache.points, cache.gamma)
    cache.last_used[0] = slot
    return row
