"""Lines and bands of a smooth function, traced from its values on a grid."""

from collections.abc import Callable
from typing import cast

import contourpy
import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.boundaries.marks import joined
from boundarylab.boundaries.view import View

_MOST_CELLS = 384


class Contours:
    """`values` are [row, column] on a grid that starts at the place `low`, and whose cells have the size `cell`."""

    def __init__(self, values: Floats, low: Floats, cell: Floats) -> None:
        self._low = low
        self._cell = cell
        self._tracer = contourpy.contour_generator(
            z=values, line_type=contourpy.LineType.ChunkCombinedNan, fill_type=contourpy.FillType.ChunkCombinedOffset
        )

    @classmethod
    def of_pixels(cls, view: View, values: Floats) -> "Contours":
        """From values at the centres of the view's pixels."""
        cell = (view.high - view.low) / view.resolution
        return cls(values, view.low + cell / 2, cell)

    @classmethod
    def of_function(cls, view: View, function: Callable[[Floats, Floats], Floats], *, flat: bool = False) -> "Contours":
        """`function` takes xs and ys, and gives the values on their grid, which reaches the view's edges.

        Lines run straight across a cell, so for a `flat` function one cell is exact. A curve looks smooth with
        far fewer cells than there are pixels.
        """
        cells = 1 if flat else min(max(view.resolution // 2, 48), _MOST_CELLS)
        values = function(np.linspace(*view.x, cells + 1), np.linspace(*view.y, cells + 1))
        return cls(values, view.low, (view.high - view.low) / cells)

    def lines(self, *levels: float) -> Floats:
        found = (cast(tuple[list[Floats | None]], self._tracer.lines(level))[0][0] for level in levels)
        return self._low + self._cell * joined(path for path in found if path is not None)

    def band(self, low: float, high: float) -> Floats:
        """The outlines of the region between two levels. Holes run the other way round."""
        (corners,), (starts,) = cast(tuple[list[Floats | None], list[Ints]], self._tracer.filled(low, high))
        return self._low + self._cell * joined([] if corners is None else np.split(corners, starts[1:-1]))


def ellipse(centre: Floats, semi_axes: Floats) -> Floats:
    angle = np.linspace(0, 2 * np.pi, 181)
    circle: Floats = np.column_stack([np.cos(angle), np.sin(angle)])
    return centre + semi_axes * circle
