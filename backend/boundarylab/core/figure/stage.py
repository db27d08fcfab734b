"""What a trace needs in order to be drawn: the view, and the colours and sizes of the page's light theme."""

import colorsys
import html
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boundarylab.algorithms.arrays import Floats
from boundarylab.boundaries.view import View
from boundarylab.catalog.model import NOISE
from boundarylab.core.fit import Fit

Trace: TypeAlias = dict[str, Any]

PAPER = "#ffffff"
INK = "#1b2433"
MUTED = "#5d6879"
GRID = "#eef0f4"
ACCENT = "#d1175e"
PLAIN = "#7f90a6"
NEUTRAL = "#6b7280"
CURVE = "#3949c9"
CLASSES = "#1f6fd0 #e8790c #0f9d76 #c2549d #b89a00 #35a9dd #c8361f #6b4fc8 #8a5a2b #55626e".split()  # noqa: SIM905
CLUSTERS = "#7c4fd6 #86a80f #e0507a #0c9aa8 #9c6b4e #3b4a9e #d9a400 #2f7d4f #b03ab0 #6f8594".split()  # noqa: SIM905

RESOLUTION = 400
ROOM = np.array([680, 400])
"""The pixels that a plot has, across and up, in a figure of the usual size."""
_MOST_COLORS = 24  # Each takes traces of its own, and there may be thousands of clusters.
_RADII = ((30, 6.5), (400, 4.3), (1200, 3.4), (4000, 2.5), (10_000, 1.8))


def literal(text: str, longest: int | None = None) -> str:
    """Plotly reads tags and entities in every text, and a notebook reads TeX between dollar signs."""
    if longest and len(text) > longest:
        text = f"{text[: longest - 7]}…{text[-6:]}"  # Long names often differ only at the end.
    return html.escape(text, quote=False).replace("$", "&#36;")


def rgba(color: str, alpha: float) -> str:
    return "rgba({},{},{},{:.3f})".format(*bytes.fromhex(color[1:]), alpha)


@dataclass(frozen=True)
class Stage:
    fit: Fit
    view: View
    equal: bool
    """Whether both axes are drawn to one scale."""
    classes: Sequence[str]
    """The order in which the classes take their colours and shapes."""
    ordinals: Sequence[int] = ()
    """The number that each cluster goes by, which is also its colour."""

    def ordinal(self, cluster: int) -> int:
        return self.ordinals[cluster] if cluster < len(self.ordinals) else cluster

    def color(self, index: int) -> str:
        """Of the class or cluster that a mark names."""
        problem = self.fit.problem
        if problem.task == "clustering":
            return NEUTRAL if index == NOISE else _cluster_color(self.ordinal(index) % _MOST_COLORS)
        return CLASSES[self.classes.index(problem.classes[index])] if 0 <= index < len(problem.classes) else PLAIN

    @cached_property
    def size(self) -> Floats:
        """The view's width and height, in the data's units."""
        return self.view.high - self.view.low

    @cached_property
    def pixel(self) -> Floats:
        """A pixel's width and height, in the data's units."""
        each: Floats = self.size / ROOM
        return np.full(2, each.max()) if self.equal else each

    @property
    def radius(self) -> float:
        """Of a point, in pixels. Points shrink in a crowd."""
        return next((radius for most, radius in _RADII if len(self.fit.points.xy) <= most), 1.4)

    def places(self, fractions: ArrayLike) -> Floats:
        """A mark's places, as rows (x, y) in the data's units."""
        return self.view.low + np.asarray(fractions, dtype=np.float64).reshape(-1, 2) * self.size

    def scatter(self, xy: Floats, mode: str, **style: Any) -> Trace:
        """A trace that the pointer and the legend pass over. A row of NaN lifts the pen."""
        x, y = (self._short(xy[:, axis], axis) for axis in (0, 1))
        return {"type": "scatter", "x": x, "y": y, "mode": mode, "hoverinfo": "skip", "showlegend": False} | style

    def _short(self, values: Floats, axis: int) -> NDArray[Any]:
        """In half the bytes, unless the data lies so far from zero that this would show."""
        size = self.size[axis]
        safe = 1e-20 < size < 1e20 and abs(self.view.low[axis]) < 100 * size
        return np.ascontiguousarray(values, dtype=np.float32 if safe else np.float64)


def _cluster_color(index: int) -> str:
    """Past the chosen colours, hues a golden angle apart."""
    if index < len(CLUSTERS):
        return CLUSTERS[index]
    shares = colorsys.hls_to_rgb(index * 137.5 % 360 / 360, 0.38 + 0.06 * (index % 3), 0.55)
    return "#" + bytes(round(255 * share) for share in shares).hex()
