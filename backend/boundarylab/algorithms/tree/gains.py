"""What every split of one node would gain: the search in `best_split`, laid open."""

from dataclasses import dataclass

import numpy as np

from boundarylab.algorithms.arrays import Bools, Floats, Ints
from boundarylab.algorithms.tree.nodes import TIE
from boundarylab.algorithms.tree.presorted import Sample
from boundarylab.algorithms.tree.rules import Rules
from boundarylab.algorithms.tree.scan import LEFT, RIGHT, running_impurity


@dataclass(frozen=True)
class Gains:
    """One entry for each gap between neighbouring points on an axis."""

    edges: Floats
    """The points' distinct coordinates. A threshold in [edges[i], edges[i + 1]) lies in gap i."""
    weights: Floats
    """As [gap, left or right], and so are the impurities."""
    impurities: Floats
    gain: Floats
    allowed: Bools
    """Whether it leaves enough points on both sides."""

    def gap_of(self, threshold: float) -> int | None:
        """None if the threshold leaves every point on one side."""
        gap = int(np.searchsorted(self.edges, threshold, side="right")) - 1
        return gap if 0 <= gap < len(self.gain) else None


def gains_along(axis: int, points: Ints, sample: Sample, rules: Rules) -> Gains:
    points = points[np.argsort(sample.X[points, axis], kind="stable")]
    edges, starts = np.unique(sample.X[points, axis], return_index=True)
    n_left = starts[1:]
    n_right = len(points) - n_left
    impurity = running_impurity(rules.criterion, points, sample)
    children = np.column_stack([impurity[LEFT, n_left], impurity[RIGHT, n_right]])
    passed = np.cumsum(sample.weights[points])
    weights = np.column_stack([passed[n_left - 1], passed[-1] - passed[n_left - 1]])
    whole = impurity[LEFT, len(points)]
    weighted_gain = whole - children.sum(axis=1)
    gain = np.where(weighted_gain > TIE * whole, weighted_gain / passed[-1], 0.0)
    return Gains(edges, weights, children / weights, gain, np.minimum(n_left, n_right) >= rules.min_samples_leaf)
