"""Crisp lines from values on the view's pixels, which are indexed [row, column]."""

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.boundaries.contours import Contours
from boundarylab.boundaries.marks import joined, segments
from boundarylab.boundaries.view import View


def smooth_borders(view: View, winner: Ints, lead: Floats) -> Floats:
    """The borders between classes. `lead` is the winner's lead, which falls smoothly to 0 at a border."""
    lead = np.maximum(lead, 1e-300)
    # Each border has two sides, so the last class that shows needs no outline of its own.
    showing = np.flatnonzero(np.bincount(winner.ravel()))[:-1]
    return joined(Contours.of_pixels(view, np.where(winner == label, lead, -lead)).lines(0) for label in showing)


def pixel_borders(view: View, winner: Ints) -> Floats:
    """The borders between classes along the pixels' own edges, which suits models that cut along the axes."""
    in_pixels = np.concatenate([_level_runs(winner), _level_runs(winner.T)[:, ::-1]])
    return view.low + in_pixels * ((view.high - view.low) / view.resolution)


def _level_runs(winner: Ints) -> Floats:
    """Each unbroken stretch along which a row differs from the row above, as one segment."""
    differs = np.zeros((len(winner) - 1, len(winner) + 2), dtype=bool)
    differs[:, 1:-1] = winner[1:] != winner[:-1]
    row, column = np.divmod(np.flatnonzero(differs[:, 1:] != differs[:, :-1]), len(winner) + 1)
    ends = np.column_stack([column, row + 1]).astype(np.float64)
    return segments(ends[0::2], ends[1::2])
