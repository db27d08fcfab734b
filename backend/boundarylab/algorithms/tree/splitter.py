"""Where to cut: price every gap between neighbouring points on an axis, and take the cheapest."""

import math

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.tree.impurity import running_cost

# Two cuts are equal when their costs differ by less than this share of the node's cost: rounding alone
# must not decide between them. It is a share, so that the data's units do not matter.
TIE = 1e-11


@compiled
def price_cuts(criterion: int, points: Ints, target: Floats, weight: Floats, tally: Floats, costs: Floats) -> None:
    """Set `costs[0, i]` to the cost of the first i + 1 points, and `costs[1, i]` to that of the last i + 1."""
    running_cost(criterion, points[::1], target, weight, tally, costs[0])
    running_cost(criterion, points[::-1], target, weight, tally, costs[1])


@compiled
def cheapest_cut(points: Ints, coordinate: Floats, costs: Floats, min_leaf: int) -> tuple[int, float]:
    """How many of the sorted points the best cut sends left (0 if none is allowed), and its children's cost.

    Of equal cuts, the lowest wins.
    """
    n = len(points)
    tie = TIE * costs[0, n - 1]
    best, best_cost = 0, math.inf
    for n_left in range(min_leaf, n - min_leaf + 1):
        cost = costs[0, n_left - 1] + costs[1, n - n_left - 1]
        if cost < best_cost - tie and coordinate[points[n_left - 1]] < coordinate[points[n_left]]:
            best, best_cost = n_left, cost
    return best, best_cost


@compiled
def threshold_between(below: float, above: float) -> float:
    """The midpoint, unless rounding pushes it onto the upper point, which would then go left too."""
    middle = below / 2 + above / 2
    return middle if below <= middle < above else below
