"""What a tree costs, and the least that each question could cost, given those that were tried.

Bounds are kept as [axis, YES or NO, n_yes]: one for the best tree on each side of each question.
"""

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled

DEEPEST = 4
MISTAKE = 2 * 2**DEEPEST
"""A leaf costs 1, and a mistake more than all the leaves that a tree can have. So divmod(cost, MISTAKE) gives both."""
IMPOSSIBLE = 2**29
YES, NO = range(2)


@compiled
def first_bounds(order: Ints, X: Floats) -> Ints:
    """Each side needs a leaf. No question can part two points with the same coordinate."""
    n = order.shape[1]
    bounds = np.empty((2, 2, n), np.int32)
    for axis in range(2):
        for n_yes in range(n):
            apart = n_yes > 0 and X[order[axis, n_yes - 1], axis] < X[order[axis, n_yes], axis]
            bounds[axis, YES, n_yes] = 1 if apart else IMPOSSIBLE
            bounds[axis, NO, n_yes] = 1
    return bounds


@compiled
def tighten(bounds: Ints, axis: int, n_yes: int, cost_yes: int, cost_no: int) -> None:
    """One question tells about all the others on its axis. Move its threshold past m
    points. The side that gains them cannot get cheaper, and the side that loses them
    is spared at most m mistakes.

        cost(side with m more points)  ≥ cost(side)
        cost(side with m fewer points) ≥ cost(side) − m mistakes
    """
    yes = bounds[axis, YES]
    no = bounds[axis, NO]
    for other in range(len(yes)):
        yes[other] = max(yes[other], cost_yes - MISTAKE * max(n_yes - other, 0))
        no[other] = max(no[other], cost_no - MISTAKE * max(other - n_yes, 0))


@compiled
def most_promising(bounds: Ints) -> tuple[int, int, int]:
    """The lowest bound, and its axis and n_yes. Of equal neighbours it takes the middle one, which tells most."""
    n = bounds.shape[2]
    lowest = np.int32(2 * IMPOSSIBLE)
    axis = 0
    for on in range(2):
        before = lowest
        for n_yes in range(n):
            lowest = min(lowest, np.int32(bounds[on, YES, n_yes] + bounds[on, NO, n_yes]))
        axis = on if lowest < before else axis
    yes = bounds[axis, YES]
    no = bounds[axis, NO]
    first = 0
    while yes[first] + no[first] > lowest:
        first += 1
    last = first
    while last + 1 < n and yes[last + 1] + no[last + 1] == lowest:
        last += 1
    return int(lowest), axis, (first + last) // 2
