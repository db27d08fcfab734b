"""The picture of any model that gives each class a score at each pixel, and answers with the highest."""

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.boundaries import marks
from boundarylab.boundaries.marks import Mark
from boundarylab.boundaries.outlines import smooth_borders
from boundarylab.boundaries.view import View


def winner_and_lead(scores: Floats) -> tuple[Ints, Floats]:
    """The first class with the highest score, and how far it is ahead. Classes run along the first axis."""
    winner = np.zeros(scores.shape[1:], dtype=np.int64)
    best, second = scores[0], np.full(scores.shape[1:], -np.inf)
    for label in range(1, len(scores)):  # A few whole-picture sweeps beat sorting at every pixel.
        winner[scores[label] > best] = label
        second = np.maximum(second, np.minimum(best, scores[label]))
        best = np.maximum(best, scores[label])
    return winner, best - second


def regions(view: View, winner: Ints, lead: Floats, shade: Floats | float) -> list[Mark]:
    """Each class's region, and the borders, which pass between two pixels in proportion to their leads."""
    return [marks.raster(winner, shade), marks.lines(view, smooth_borders(view, winner, lead), "boundary")]
