"""The classes' bells, as marks: on the plot's edges, and multiplied together as ellipses."""

from dataclasses import dataclass

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.boundaries import marks
from boundarylab.boundaries.contours import ellipse
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.view import View

NO_CLASS = -1
_REACH = 4  # Of a bell as it is drawn, in standard deviations.
_FEET = 10  # Where even a bell far taller than the picture is down, so that a level line can go on from there.
_PLACES = 81
_TALLEST = 6  # Times the widest bell's height. A narrower one is cut off there, so that the rest still show.


@dataclass(frozen=True)
class Drawing:
    view: View
    means: Floats
    """As [class, axis], like the deviations."""
    deviations: Floats
    axes: list[int]
    n_fitted: int
    """So many classes have bells of their own. The rest share those of all the points."""

    def along(self, label: int, axis: int, place: Floats | None) -> Floats:
        """Values in view at which to draw a bell, with the place among them."""
        ends = self.means[label, axis] + self.deviations[label, axis] * np.array([-_FEET, -_REACH, _REACH, _FEET])
        left, low, high, right = ends.clip(self.view.low[axis], self.view.high[axis])
        values = np.array([left, *np.linspace(low, high, _PLACES), right])
        return np.unique(values if place is None else np.append(values, place[axis]))

    def narrowest(self, axis: int) -> float:
        """The least deviation that a bell may have, and not be cut off."""
        deviations = self.deviations[: self.n_fitted + 1, axis]
        return float(max(deviations.min(), deviations.max() / _TALLEST))

    def bells(self, place: Floats | None = None) -> list[Mark]:
        """The bells of one axis share a scale, and each has a dot at the place."""
        drawn = []
        for axis in self.axes:
            narrowest = self.narrowest(axis)
            for label, deviation in enumerate(self.deviations[: self.n_fitted + 1, axis]):
                along = self.along(label, axis, place)
                distance = np.abs(along - self.means[label, axis]).clip(max=40 * deviation) / deviation
                height = np.minimum(narrowest / deviation * np.exp(-(distance**2) / 2), 1)
                bell = marks.edge_curve(self.view, axis, along, height, "")
                bell["color"] = label if label < self.n_fitted else NO_CLASS
                if place is not None:
                    bell["dot"] = int(np.searchsorted(along, place[axis]))
                drawn.append(bell)
        return drawn

    def guides(self, place: Floats) -> Mark:
        """From the place to both edges, where the bells are read."""
        x, y = place
        return marks.lines(self.view, np.array([(self.view.x[0], y), (x, y), (x, self.view.y[0])]), "link")

    def ellipses(self) -> list[Mark]:
        """Two standard deviations from each class's mean."""
        if len(self.axes) < 2:
            return []
        return [
            marks.lines(self.view, ellipse(self.means[label], 2 * self.deviations[label]), "boundary", label)
            for label in range(self.n_fitted)
        ]

    def tilted_ellipses(self, correlations: Floats) -> list[Mark]:
        """The same, had the model known how x and y go together within each class."""
        tilted = []
        for label, r in enumerate(correlations[: self.n_fitted if len(self.axes) == 2 else 0]):
            circle = ellipse(np.zeros(2), np.ones(2))
            sheared = circle @ np.array([[1, r], [0, np.sqrt(1 - r**2)]])
            outline = self.means[label] + 2 * self.deviations[label] * sheared
            tilted.append(marks.lines(self.view, outline, "margin", label))
        return tilted
