"""Growing a tree: take the next node in the queue, cut it where it gains most, and queue its children.

Each axis is sorted once. A node owns one stretch of both sorted lists, and a cut shuffles that stretch
into a left and a right part, keeping their order. So no node ever sorts.
"""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boundarylab.algorithms.arrays import Floats, Ints, Records
from boundarylab.algorithms.chance import subkey
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.run import Clock
from boundarylab.algorithms.tree.flowchart import Flowchart
from boundarylab.algorithms.tree.impurity import GINI, SQUARED_ERROR, running_cost
from boundarylab.algorithms.tree.nodes import LEAF, NODE, Tree
from boundarylab.algorithms.tree.splitter import TIE, cheapest_cut, price_cuts, threshold_between

ONLY_X, ONLY_Y, BOTH_AXES, RANDOM_AXIS = range(4)
NO_LIMIT = 2**31
_POINTS_BETWEEN_LOOKS_AT_THE_CLOCK = 500_000


@dataclass(frozen=True)
class Examples:
    """Training points, sorted once for every tree that will learn from them."""

    xy: Floats
    target: Floats
    """A class number from 0, or in regression the y coordinate."""
    n_classes: int
    """0 in regression."""
    columns: Floats
    order: Ints

    @classmethod
    def sorted(cls, xy: Floats, target: Floats | Ints, n_classes: int) -> "Examples":
        columns = xy.T.copy()
        # Unsigned, which spares the compiled loops a test for a negative index at every look-up.
        order = np.argsort(columns, axis=1, kind="stable").astype(np.uint32)
        return cls(xy, np.array(target, dtype=np.float64), n_classes, columns, order)

    def ballot(self, flowchart: Flowchart, tree: Tree | None = None) -> NDArray[Any]:
        """A tree's answers at these points, as an ensemble keeps them: a class needs only a byte."""
        answers = flowchart.predict(self.xy, tree)
        return answers.astype(np.int8) if self.n_classes else answers


class Rules(NamedTuple):
    """What a cut is judged by, and what stops the growing (pre-pruning)."""

    criterion: int = GINI
    axes: int = BOTH_AXES
    max_depth: int = NO_LIMIT
    min_samples_split: int = 2
    min_samples_leaf: int = 1


def grow(examples: Examples, weight: Floats, rules: Rules, key: int, clock: Clock) -> Tree:
    """Grow a tree on the points of positive weight."""
    order = _present(examples.order, weight)
    nodes = np.empty(min(2 * order.shape[1], 2 << min(rules.max_depth, 32)), NODE)
    data = (examples.columns, order, examples.target, weight, examples.n_classes)
    done = size = 0
    while True:
        done, size = _work_through_queue(nodes, done, size, *data, rules, key)
        if done == size or clock.expired():
            return Tree(nodes[:size], order[0], done == size)


@compiled
def _present(order: Ints, weight: Floats) -> Ints:
    count = 0
    for w in weight:
        count += w > 0
    kept = np.empty(2 * count + 1, dtype=np.uint32)
    size = 0
    for point in order.ravel():
        kept[size] = point  # Written every time and kept by counting: an `if` here would be a coin toss to the CPU.
        size += weight[point] > 0
    return kept[:size].reshape(2, count)


@compiled
def _work_through_queue(
    nodes: Records, done: int, size: int, columns: Floats, order: Ints, target: Floats, weight: Floats,
    n_classes: int, rules: Rules, key: int,
) -> tuple[int, int]:  # fmt: skip
    """Cut the nodes from `done` on, for a while. The array of nodes is its own queue."""
    n = order.shape[1]
    tally, costs, spare = np.empty(n_classes), np.empty((2, n)), np.empty(n, dtype=np.uint32)
    if size == 0:
        running_cost(rules.criterion, order[0][::1], target, weight, tally, costs[0])
        _open(nodes, size, LEAF, size, n, costs[0, n - 1], key)
        _choose_answer(nodes, size, order[1], target, weight, rules.criterion, tally)
        size = 1

    effort = 0
    while done < size and effort < _POINTS_BETWEEN_LOOKS_AT_THE_CLOCK:
        node = nodes[done]
        start, end = node["start"], node["start"] + node["count"]
        if node["share"] < 1 and node["depth"] < rules.max_depth and node["count"] >= rules.min_samples_split:
            effort += node["count"]
            n_left, left_cost, right_cost = _choose_cut(
                nodes, done, columns, order, target, weight, rules, tally, costs
            )
            if n_left > 0:
                _partition(order[1 - node["axis"], start:end], columns[node["axis"]], node["threshold"], spare)
                node["left"] = size
                _open(nodes, size, done, start, n_left, left_cost, subkey(node["key"], 0))
                _open(nodes, size + 1, done, start + n_left, end - start - n_left, right_cost, subkey(node["key"], 1))
                for child in (size, size + 1):
                    _choose_answer(nodes, child, order[1], target, weight, rules.criterion, tally)
                size += 2
        done += 1
    return done, size


@compiled
def _open(nodes: Records, index: int, parent: int, start: int, count: int, cost: float, key: int) -> None:
    node = nodes[index]
    node["left"], node["axis"], node["threshold"], node["saving"] = LEAF, 0, 0.0, 0.0
    node["parent"], node["depth"] = parent, nodes[parent]["depth"] + 1 if index else 0
    node["start"], node["count"], node["cost"], node["key"] = start, count, cost, key


@compiled
def _choose_answer(
    nodes: Records, index: int, by_y: Ints, target: Floats, weight: Floats, criterion: int, tally: Floats
) -> None:
    """Give a node the answer that it would give as a leaf. Its `share` is 1 only if all its points agree."""
    node = nodes[index]
    points = by_y[node["start"] : node["start"] + node["count"]]
    if criterion < SQUARED_ERROR:
        node["weight"], node["answer"], node["share"] = _majority(points, target, weight, tally)
        return
    lowest, highest = target[points[0]], target[points[-1]]
    total = excess = 0.0
    for point in points:
        total += weight[point]
        excess += weight[point] * (target[point] - lowest)
    node["answer"] = lowest + excess / total if criterion == SQUARED_ERROR else _median(points, target, weight, total)
    node["weight"], node["share"] = total, lowest == highest


@compiled
def _majority(points: Ints, target: Floats, weight: Floats, tally: Floats) -> tuple[float, int, float]:
    """The points' weight, their heaviest class (the first of equals), and its share."""
    for label in range(len(tally)):
        tally[label] = 0.0
    current, run, pure = target[points[0]], 0.0, True
    for point in points:
        if target[point] != current:
            tally[int(current)] += run
            current, run, pure = target[point], 0.0, False
        run += weight[point]
    tally[int(current)] += run

    total, majority = 0.0, 0
    for label in range(len(tally)):
        total += tally[label]
        if tally[label] > tally[majority] * (1 + TIE):
            majority = label
    return total, majority, 1.0 if pure else min(tally[majority] / total, 1 - TIE)


@compiled
def _median(points: Ints, target: Floats, weight: Floats, total: float) -> float:
    i, passed = 0, weight[points[0]]
    while 2 * passed < total:
        i += 1
        passed += weight[points[i]]
    return float(target[points[i]] if 2 * passed > total else target[points[i]] / 2 + target[points[i + 1]] / 2)


@compiled
def _choose_cut(
    nodes: Records, index: int, columns: Floats, order: Ints, target: Floats, weight: Floats, rules: Rules,
    tally: Floats, costs: Floats,
) -> tuple[int, float, float]:  # fmt: skip
    """Write the node's best question. Return how many points answer yes (0: no cut), and both children's cost."""
    node = nodes[index]
    first_axis = node["key"] % 2 if rules.axes == RANDOM_AXIS else int(rules.axes == ONLY_Y)
    best, best_cost, left_cost, right_cost = 0, math.inf, 0.0, 0.0
    for axis in (first_axis, 1 - first_axis):
        points = order[axis, node["start"] : node["start"] + node["count"]]
        price_cuts(rules.criterion, points, target, weight, tally, costs)
        n_left, cost = cheapest_cut(points, columns[axis], costs, rules.min_samples_leaf)
        if cost < best_cost - TIE * node["cost"]:
            best, best_cost = n_left, cost
            left_cost, right_cost = costs[0, n_left - 1], costs[1, len(points) - n_left - 1]
            node["axis"] = axis
            node["threshold"] = threshold_between(columns[axis, points[n_left - 1]], columns[axis, points[n_left]])
            node["saving"] = node["cost"] - cost if node["cost"] - cost > TIE * node["cost"] else 0.0
        # An axis drawn at random gives way to the other only when it offers no cut at all.
        if rules.axes < BOTH_AXES or (rules.axes == RANDOM_AXIS and best > 0):
            break
    return best, left_cost, right_cost


@compiled
def _partition(points: Ints, coordinate: Floats, threshold: float, spare: Ints) -> None:
    """Move the points that answer yes to the front, keeping both parts in order."""
    n_yes = n_no = 0
    for i in range(len(points)):
        point = points[i]
        yes = coordinate[point] <= threshold
        points[n_yes] = spare[n_no] = point
        n_yes += yes
        n_no += not yes
    for i in range(n_no):
        points[n_yes + i] = spare[i]
