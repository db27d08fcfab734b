"""Branch and bound over a tree's first question. The best trees under it are found in the same way."""

from typing import NamedTuple

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.optimal_tree.bounds import IMPOSSIBLE, MISTAKE, first_bounds, most_promising, tighten
from boundarylab.algorithms.optimal_tree.shallow import best_of_depth_two, best_stump, divide
from boundarylab.algorithms.run import OUT_OF_TIME, Clock, Steps, Stop

PROVEN = Stop(True, "No question is left that could do better, so this tree is proven best.")


class Labelled(NamedTuple):
    X: Floats
    y: Ints
    n_classes: int


class Plan(NamedTuple):
    """A tree as the search sees it. With n_yes = 0 it is a leaf, and a side that is None is a leaf too."""

    cost: int
    axis: int = 0
    n_yes: int = 0
    yes: "Plan | None" = None
    no: "Plan | None" = None


def search(
    order: Ints,
    depth: int,
    to_beat: int,
    data: Labelled,
    clock: Clock,
) -> Steps[Plan]:
    """Try the first question that could cost least, with the best tree on each side of
    it. Every try raises the lower bounds of the others. Once no bound is below the
    cost of the best tree so far, that tree is proven best.

        cost = mistakes, and then leaves
        best(points, d) = min over questions of best(yes, d − 1) + best(no, d − 1)
    """
    tree = leaf(order, data)
    yield tree
    bounds = first_bounds(order, data.X)
    while not clock.expired():
        to_beat = min(to_beat, tree.cost)
        bound, axis, n_yes = most_promising(bounds)
        if bound >= to_beat:
            return PROVEN

        yes, no = divide(order, axis, n_yes, data.X)
        left = best_tree(yes, depth - 1, data, clock)  # This same search.
        right = best_tree(no, depth - 1, data, clock)
        tighten(bounds, axis, n_yes, left.cost, right.cost)
        tree = Plan(left.cost + right.cost, axis, n_yes, left, right)
        yield tree
    return OUT_OF_TIME


def best_tree(order: Ints, depth: int, data: Labelled, clock: Clock) -> Plan:
    """The best for these points; or, once time is up, the best so far."""
    clock.checkpoint()
    if depth == 0:
        return leaf(order, data)
    if depth == 1:
        return Plan(*best_stump(order, *data))
    if depth == 2:
        first, yes, no = best_of_depth_two(order, *data)
        return Plan(*first, Plan(*yes), Plan(*no))
    return min(search(order, depth, IMPOSSIBLE, data, clock), key=lambda tree: tree.cost)


def leaf(order: Ints, data: Labelled) -> Plan:
    mistakes = order.shape[1] - int(np.bincount(data.y[order[0]]).max())
    return Plan(MISTAKE * mistakes + 1)
