"""Clusterers that sort the points they are given, and have no rule for any other place.

Their pictures paint no regions: they tie each cluster's points together, and write its number beside it.
"""

from abc import abstractmethod
from functools import cached_property

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.run import Clock
from boundarylab.boundaries import marks
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View
from boundarylab.catalog.model import NOISE, UNASSIGNED, Answers, Fitted, Look, Reasons

MOST_LINKS = 1500
_MOST_TAGS = 12
_WITHIN_A_CLICK = 0.015  # Of the view.


class Transductive(Fitted):
    transductive = True

    @abstractmethod
    def labels(self, step: int) -> Ints:
        """Each training point's cluster after a step."""

    @abstractmethod
    def why_point(self, point: int, look: Look) -> Reasons:
        """Why a training point is where it is."""

    def near(self, place: Floats, look: Look) -> Reasons:
        """What can be said of a place with no point on it."""
        return Reasons([])

    def training_predictions(self, step: int, clock: Clock) -> Answers:
        return self.labels(step)

    def predict(self, X: Floats, step: int) -> Answers:
        asked = X[:, 0] + 1j * X[:, 1]  # As one number, a place can be looked up in a sorted list.
        places, points = self._sorted_places
        found = np.minimum(np.searchsorted(places, asked), len(places) - 1)
        return np.where(places[found] == asked, self.labels(step)[points[found]], UNASSIGNED)

    @cached_property
    def _sorted_places(self) -> tuple[Answers, Ints]:
        return np.unique(self.problem.X.view(np.complex128), return_index=True)

    def why(self, place: Floats, look: Look) -> Reasons:
        """No click lands exactly on a point, so one that is very near asks about it."""
        with np.errstate(over="ignore"):
            gaps = np.hypot(*((self.problem.X - place) / (look.view.high - look.view.low)).T)
        point = int(gaps.argmin())
        if gaps[point] > _WITHIN_A_CLICK:
            near = self.near(place, look)
            rule = "This model only sorts its training points, and has no rule for a new place. Click on a point."
            return Reasons([rule, *near.lines], near.marks, "no answer")
        own = self.why_point(point, look)
        cluster = int(self.labels(look.step)[point])
        ring = marks.rings(look.view, self.problem.X[point], "accent")
        return Reasons(own.lines, [*own.marks, ring], "no cluster yet" if cluster == UNASSIGNED else cluster)

    def tags(self, view: View, step: int) -> list[Mark]:
        """Each cluster's number, above its highest point, unless there are too many to read."""
        labels = self.labels(step)
        n_clusters = max(int(labels.max()), NOISE) + 1
        if not 0 < n_clusters <= _MOST_TAGS:
            return []
        X = self.problem.X
        highest = [np.where(labels == cluster, X[:, 1], -np.inf).argmax() for cluster in range(n_clusters)]
        return [marks.tags(view, X[highest], np.arange(n_clusters))]
