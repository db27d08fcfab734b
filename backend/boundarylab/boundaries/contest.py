"""The picture of any model that gives each class a score at each pixel, and answers with the highest."""

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.boundaries import marks
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.outlines import smooth_borders
from boundarylab.boundaries.view import View


def regions(view: View, winner: Ints, lead: Floats, shade: Floats | float) -> list[Mark]:
    """Each class's region, and the borders, which pass between two pixels in proportion to their leads."""
    return [*marks.rasters(winner, shade), marks.lines(view, smooth_borders(view, winner, lead), "boundary")]
