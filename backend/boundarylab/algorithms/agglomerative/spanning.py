"""The shortest set of lines that joins all the points. From the shortest up, they are single linkage's merges."""

import numpy as np

from boundarylab.algorithms.agglomerative.linkages import least_of
from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled


def spanning_tree(X: Floats) -> Floats:
    """A row for each edge: its two points and its length."""
    points, partners, squared = _prim(X)
    return np.column_stack([points, partners, np.sqrt(squared)])


@compiled
def _prim(X: Floats) -> tuple[Ints, Ints, Floats]:
    """Grow the tree from the last point, always by the nearest point outside it (Prim, 1957).

    The points outside are kept at the front of `points`, each with its squared distance
    to the nearest inside.
    """
    n = len(X)
    points = np.arange(n)
    x, y = X[:, 0].copy(), X[:, 1].copy()
    partners = np.zeros(n, dtype=np.int64)
    squared = np.full(n, np.inf)
    for newest in range(n - 1, 0, -1):
        for i in range(newest):
            here = (x[i] - x[newest]) ** 2 + (y[i] - y[newest]) ** 2
            squared[i] = np.minimum(squared[i], here)
        nearest = least_of(squared[:newest])
        joining = newest - 1
        for column in (x, y, squared):
            column[nearest], column[joining] = column[joining], column[nearest]
        points[nearest], points[joining] = points[joining], points[nearest]

        inside = newest  # Its partner is mostly one that joined just before it.
        while (x[joining] - x[inside]) ** 2 + (y[joining] - y[inside]) ** 2 > squared[joining]:
            inside += 1
        partners[joining] = points[inside]
    return points[:-1], partners[:-1], squared[:-1]
