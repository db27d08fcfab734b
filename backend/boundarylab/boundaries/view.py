"""The part of the plane that a picture shows."""

from dataclasses import dataclass, replace

import numpy as np

from boundarylab.algorithms.arrays import Floats


@dataclass(frozen=True)
class View:
    x: tuple[float, float]
    y: tuple[float, float]
    resolution: int = 256

    @classmethod
    def around(cls, xy: Floats, resolution: int = 256) -> "View":
        """The points' extent with a margin, and some width even where they have none."""
        low, high = np.array([(column.min(), column.max()) for column in xy.T]).T
        size = np.maximum(np.abs(low), np.abs(high))
        margin = np.where(high > low, np.maximum(0.08 * (high - low), 1e-13 * size), np.maximum(1, 1e-6 * size))
        (x0, y0), (x1, y1) = (low - margin).tolist(), (high + margin).tolist()
        return cls((x0, x1), (y0, y1), resolution)

    @property
    def low(self) -> Floats:
        return np.array([self.x[0], self.y[0]])

    @property
    def high(self) -> Floats:
        return np.array([self.x[1], self.y[1]])

    @property
    def xs(self) -> Floats:
        """The centres of the pixel columns."""
        return _pixel_centres(*self.x, self.resolution)

    @property
    def ys(self) -> Floats:
        """The centres of the pixel rows, from the bottom up."""
        return _pixel_centres(*self.y, self.resolution)

    def pixels(self) -> Floats:
        """Every pixel's centre as a row (x, y). Reshape answers to (resolution, resolution) for [row, column]."""
        return np.stack(np.meshgrid(self.xs, self.ys), axis=-1).reshape(-1, 2)

    def along_x(self) -> Floats:
        """One column of inputs, from edge to edge, at which to ask a regression for its curve."""
        return np.linspace(*self.x, 2 * self.resolution + 1).reshape(-1, 1)

    def at(self, resolution: int) -> "View":
        return replace(self, resolution=resolution)

    def fractions(self, xy: Floats) -> Floats:
        """Places as fractions of the view: (0, 0) is its bottom left corner and (1, 1) its top right."""
        with np.errstate(over="ignore"):
            return (xy - self.low) / (self.high - self.low)


def _pixel_centres(low: float, high: float, count: int) -> Floats:
    return low + (np.arange(count) + 0.5) * ((high - low) / count)
