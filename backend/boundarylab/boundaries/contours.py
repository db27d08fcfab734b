"""Lines and bands of a smooth function, from its values on a grid that reaches the view's edges."""

from collections.abc import Callable
from typing import cast

import contourpy
import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.boundaries.marks import joined
from boundarylab.boundaries.view import View

_MOST_CELLS = 384


class Contours:
    """`function` takes xs and ys, and gives values as [row, column].

    Lines run straight across a cell, so for a `flat` function one cell is exact. A curve looks smooth with
    far fewer cells than there are pixels.
    """

    def __init__(self, view: View, function: Callable[[Floats, Floats], Floats], *, flat: bool = False) -> None:
        cells = 1 if flat else min(max(view.resolution // 2, 48), _MOST_CELLS)
        self._low, self._cell = view.low, (view.high - view.low) / cells
        self._tracer = contourpy.contour_generator(
            z=function(np.linspace(*view.x, cells + 1), np.linspace(*view.y, cells + 1)),
            line_type=contourpy.LineType.ChunkCombinedNan,
            fill_type=contourpy.FillType.ChunkCombinedOffset,
        )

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
