"""What every cut of one node would have gained: the search that the builder does, laid open."""

from dataclasses import dataclass

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.tree.builder import Examples
from boundarylab.algorithms.tree.splitter import price_cuts


@dataclass(frozen=True)
class Cuts:
    """One entry for each gap between neighbouring points on an axis."""

    edges: Floats
    """The points' distinct coordinates. A threshold in [edges[i], edges[i + 1]) makes cut i."""
    left_weight: Floats
    right_weight: Floats
    left_impurity: Floats
    right_impurity: Floats
    gain: Floats

    def made_by(self, threshold: float) -> int | None:
        """Which cut a threshold makes; None if it leaves every point on one side."""
        cut = int(np.searchsorted(self.edges, threshold, side="right")) - 1
        return cut if 0 <= cut < len(self.gain) else None


def all_cuts(examples: Examples, weight: Floats, points: Ints, axis: int, criterion: int) -> Cuts:
    points = points[np.argsort(examples.columns[axis, points], kind="stable")]
    costs = np.empty((2, len(points)))
    price_cuts(criterion, points, examples.target, weight, np.empty(examples.n_classes), costs)

    edges, starts = np.unique(examples.columns[axis, points], return_index=True)
    n_left = starts[1:]
    left_cost, right_cost = costs[0, n_left - 1], costs[1, len(points) - n_left - 1]
    running = np.cumsum(weight[points])
    left, right = running[n_left - 1], running[-1] - running[n_left - 1]
    gain = np.maximum(costs[0, -1] - left_cost - right_cost, 0) / running[-1]
    return Cuts(edges, left, right, left_cost / left, right_cost / right, gain)
