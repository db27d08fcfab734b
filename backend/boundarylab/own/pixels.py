"""A picture from a model that can only be asked row by row, and may be a slow loop in Python.

A quick model is asked at every pixel. A slow one is asked on a coarse grid, and then only along the borders that this
shows, at twice the resolution each time, for as long as there is time.
"""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boundarylab.algorithms.arrays import Bools, Floats
from boundarylab.boundaries.view import View

_COARSEST = 16
_COARSE = 64
_SLOW_SECONDS = 2.0

Ask = Callable[[Floats], NDArray[Any]]


def answers_on(view: View, ask: Ask, quick_seconds: float) -> NDArray[Any]:
    """As [row, column]. Every pixel is asked if that promises to take less than `quick_seconds`."""
    size = min(view.resolution, 2 * _COARSEST)
    began = time.monotonic()
    grid = _everywhere(view.at(size), ask)
    a_row = (time.monotonic() - began) / size**2
    while size < view.resolution:
        if a_row * view.resolution**2 < quick_seconds:
            return _everywhere(view, ask)
        size = min(2 * size, view.resolution)
        doubtful = _enlarged(_near_border(grid), size) | (size <= _COARSE and a_row * size**2 < _SLOW_SECONDS / 4)
        n_rows = int(doubtful.sum())
        if time.monotonic() - began + a_row * n_rows > _SLOW_SECONDS:
            break
        grid = _enlarged(grid, size)
        if n_rows:
            asked = time.monotonic()
            grid[doubtful] = ask(view.at(size).pixels()[doubtful.ravel()])
            a_row = min(a_row, (time.monotonic() - asked) / n_rows)  # Each call also has a cost of its own.
    return _enlarged(grid, view.resolution)


def values_on(view: View, ask: Ask, quick_seconds: float) -> Floats:
    """Numbers that vary smoothly, as [row, column], from as fine a grid as `quick_seconds` allow."""
    size = min(view.resolution, _COARSEST)
    while True:
        began = time.monotonic()
        grid = _everywhere(view.at(size), ask)
        affordable = min(int(size * (quick_seconds / max(time.monotonic() - began, 1e-6)) ** 0.5), view.resolution)
        if affordable < min(2 * size, view.resolution) or size == view.resolution:
            break
        size = affordable
    # Each pixel is a weighted mean of the nearest two rows of the grid, and then of the nearest two columns.
    at = np.clip((np.arange(view.resolution) + 0.5) * size / view.resolution - 0.5, 0, size - 1)
    weights = np.maximum(1 - np.abs(at[:, None] - np.arange(size)), 0)
    return np.asarray(grid if size == view.resolution else weights @ grid @ weights.T)


def _everywhere(view: View, ask: Ask) -> NDArray[Any]:
    return ask(view.pixels()).reshape(view.resolution, view.resolution)


def _enlarged(grid: NDArray[Any], size: int) -> NDArray[Any]:
    nearest = (2 * np.arange(size) + 1) * len(grid) // (2 * size)
    return grid[np.ix_(nearest, nearest)]


def _near_border(grid: NDArray[Any]) -> Bools:
    around = np.lib.stride_tricks.sliding_window_view(np.pad(grid, 1, mode="edge"), (3, 3))
    return np.asarray((around != grid[..., None, None]).any(axis=(2, 3)))
