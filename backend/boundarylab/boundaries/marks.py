"""The vocabulary of pictures. A picture is a list of marks, and the page has one layer for each kind.

These functions take places in the data's units. They write them as fractions of the view, flat
(u, v, u, v, …), which is short and keeps its digits however far the data lies from zero.
A `color` is the number of a class or a cluster; what it looks like is the page's business.
"""

import base64
from collections.abc import Iterable
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from boundarylab.algorithms.arrays import Bools, Floats, Ints
from boundarylab.algorithms.compiled import compiled
from boundarylab.boundaries.view import View

Mark: TypeAlias = dict[str, Any]
LineStyle: TypeAlias = Literal["boundary", "margin", "split", "faint", "fit", "accent", "link", "trail", "slack"]
RingStyle: TypeAlias = Literal["support", "violator", "wrong", "validation", "accent"]

SHADES = 16
NEUTRAL = 14
"""A raster colour that belongs to no class: a tied vote, or a disagreement."""
CLEAR = 15
"""A raster colour that paints nothing."""
_FAR = 1000


def _flat(view: View, xy: ArrayLike) -> NDArray[np.float32]:
    fractions = view.fractions(np.asarray(xy, dtype=np.float64).reshape(-1, 2))
    return _short(np.clip(fractions, -_FAR, _FAR)).ravel()


def _short(values: ArrayLike) -> NDArray[np.float32]:
    return np.round(np.asarray(values, dtype=np.float64), 4).astype(np.float32, order="C")


def _given(**columns: ArrayLike | None) -> Mark:
    return {name: _short(values) for name, values in columns.items() if values is not None}


def _whole(values: ArrayLike) -> NDArray[np.int32]:
    return np.ascontiguousarray(values, dtype=np.int32)


def joined(paths: Iterable[Floats]) -> Floats:
    """Several paths as one, with a row of NaN wherever the pen lifts."""
    lift = np.full((1, 2), np.nan)
    return np.concatenate([part for path in paths for part in (path, lift)] or [lift[:0]])


def segments(starts: Floats, ends: Floats) -> Floats:
    """Separate straight lines as one path."""
    return np.stack([starts, ends, np.full(starts.shape, np.nan)], axis=1).reshape(-1, 2)


def raster(color: Ints, shade: Floats | float = 1.0, *, smooth: bool = True) -> Mark:
    """Pixels as [row, column], bottom row first. `shade` runs from 0 (undecided) to 1 (sure)."""
    shades = (
        np.ascontiguousarray(shade, dtype=np.float64) if np.ndim(shade) else np.full(color.shape, shade, np.float64)
    )
    runs = _runs(np.ascontiguousarray(color, dtype=np.int8), shades)
    return {"kind": "raster", "size": len(color), "smooth": smooth, "runs": base64.b64encode(runs.tobytes()).decode()}


def rasters(color: Ints, shade: Floats | float = 1.0) -> list[Mark]:
    """A raster has room for only so many colours, so this makes one for each run of them. Below 0 is clear."""
    return [
        raster(np.where((first <= color) & (color < first + NEUTRAL), color - first, CLEAR), shade) | {"first": first}
        for first in range(0, max(int(color.max()), 0) + 1, NEUTRAL)
    ]


@compiled
def _runs(color: Ints, shade: Floats) -> NDArray[np.uint8]:
    """From the top left, pairs of bytes: colour × SHADES + shade, and how many pixels in a row have it."""
    side = len(color)
    runs = np.empty(2 * side * side, dtype=np.uint8)
    codes = np.empty(side, dtype=np.uint8)
    size = 0
    for row in range(side - 1, -1, -1):
        for column in range(side):
            level = shade[row, column] * (SHADES - 1) + 0.5
            codes[column] = color[row, column] * SHADES + np.int32(min(level, SHADES - 1) if level > 0 else 0)
        start = 0
        for end in range(1, side + 1):
            if end == side or codes[end] != codes[start] or end - start == 255:
                runs[size] = codes[start]
                runs[size + 1] = end - start
                size += 2
                start = end
    return runs[:size]


def boxes(view: View, corners: Floats, color: Ints, shade: Floats) -> Mark:
    """Filled rectangles, each as its low corner and its high corner."""
    return {"kind": "boxes", "corners": _flat(view, corners), "color": _whole(color), "shade": _short(shade)}


def area(view: View, outline: Floats, color: int | None = None) -> Mark:
    """Filled polygons: a region of `color`, or with none a neutral band such as a margin or a tube."""
    return {"kind": "area", "path": _flat(view, outline), "color": color}


def lines(view: View, path: Floats, style: LineStyle, color: int | None = None) -> Mark:
    return {"kind": "lines", "path": _flat(view, path), "style": style, "color": color}


def rings(view: View, xy: Floats, style: RingStyle, size: Floats | None = None, scale: Floats | None = None) -> Mark:
    """Rings around these places. `size` runs from 0 to 1; `scale` is that of the points inside."""
    return {"kind": "rings", "at": _flat(view, xy), "style": style} | _given(size=size, scale=scale)


def centres(view: View, xy: Floats, color: Ints | None = None) -> Mark:
    return {"kind": "centres", "at": _flat(view, xy), "color": None if color is None else _whole(color)}


def links(view: View, starts: Floats, ends: Floats, color: Ints) -> Mark:
    """Separate straight lines, each in a colour of its own."""
    return {"kind": "links", "at": _flat(view, np.stack([starts, ends], axis=1)), "color": _whole(color)}


def tags(view: View, xy: Floats, color: Ints) -> Mark:
    """A cluster's number above each of these points."""
    return {"kind": "tags", "at": _flat(view, xy), "color": _whole(color)}


def pies(view: View, xy: Floats, shares: Floats) -> Mark:
    """Points cut into slices. `shares` has a row for each, with a column for each colour."""
    return {"kind": "pies", "at": _flat(view, xy), "shares": np.round(shares, 2).tolist()}


def label(view: View, at: ArrayLike, text: str) -> Mark:
    return {"kind": "label", "at": _flat(view, at), "text": text}


def spotlight(view: View, box: Floats) -> Mark:
    """Dim everything outside one rectangle, given as its low corner and its high corner."""
    return {"kind": "spotlight", "corners": _flat(view, box)}


def point_styles(
    rows: ArrayLike,
    *,
    scale: Floats | None = None,
    fade: Floats | None = None,
    hollow: Bools | None = None,
    others: float = 0.15,
    classes: Iterable[int] = (),
) -> Mark:
    """Restyle the request's points at `rows`: `scale` multiplies the radius, and `fade` the opacity.

    Every other point, unless it is of one of `classes`, recedes to the opacity `others`. A picture has at most one.
    """
    unlisted = {"others": others, "classes": list(classes)}
    return {"kind": "dress", "rows": _whole(rows)} | _given(scale=scale, fade=fade, hollow=hollow) | unlisted


def arrow(view: View, tail: ArrayLike, head: ArrayLike, text: str) -> Mark:
    return {"kind": "arrow", "path": _flat(view, np.array([tail, head])), "text": text}


def numbers(view: View, xy: Floats, texts: Iterable[str]) -> Mark:
    """A small text beside each of these points."""
    return {"kind": "numbers", "at": _flat(view, xy), "text": list(texts)}


def edge_curve(view: View, axis: int, along: Floats, height: Floats, text: str) -> Mark:
    """A curve that stands on the plot's edge, over coordinates `along` an axis. `height` runs from 0 to 1."""
    at = _flat(view, np.column_stack([along, along]))[axis::2].copy()
    return {"kind": "edge", "axis": "xy"[axis], "at": at, "height": _short(height), "text": text}


def handle(view: View, at: ArrayLike, moves: Literal["x", "y", "xy"], action: dict[str, Any], name: str) -> Mark:
    """Something to drag. The page puts the pointer's place for "$x" and "$y" in `action`, and carries it out."""
    return {"kind": "handle", "at": _flat(view, at), "moves": moves, "action": action, "name": name}


def target(action: dict[str, Any]) -> Mark:
    """While this is in a picture, a click anywhere carries out `action` as a handle does, and draws no point."""
    return {"kind": "target", "action": action}
