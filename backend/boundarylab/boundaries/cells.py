"""The places nearest to each centre, as exact polygons.

Wherever every centre's cost is a flat function a·x + b·y + c, a cell is what remains of a box once the
half-plane in which each rival is cheaper has been cut away. Squared Euclidean costs all share the term
x² + y², and without it they are flat everywhere. Manhattan costs are flat between the centres' own
rows and columns, so there the view is first cut into such boxes.
"""

from typing import NamedTuple

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.compiled import compiled
from boundarylab.boundaries.marks import segments
from boundarylab.boundaries.view import View


class Cells(NamedTuple):
    outlines: list[Floats]
    """For each centre, its polygons, with a row of NaN after each."""
    borders: Floats


def cells(view: View, centres: Floats, unit: Floats, manhattan: bool) -> Cells:
    """`unit` is the length on each axis that counts as a distance of 1."""
    middle = view.low / 2 + view.high / 2
    with np.errstate(over="ignore"):
        at, half = (np.clip((places - middle) / unit, -1e150, 1e150) for places in (centres, view.high))
    if manhattan:
        xs, ys = (np.unique(np.clip([-np.inf, *at[:, axis], np.inf], -half[axis], half[axis])) for axis in (0, 1))
    else:
        xs, ys = np.array([-half[0], half[0]]), np.array([-half[1], half[1]])
    found = np.array(_pieces(xs, ys, at, manhattan)).reshape(-1, 4)
    path = found[:, :2] * unit + middle
    owner = found[:, 2]
    on_border = np.flatnonzero(found[:, 3])
    return Cells([path[owner == i] for i in range(len(centres))], segments(path[on_border], path[on_border + 1]))


@compiled
def _pieces(xs: Floats, ys: Floats, centres: Floats, manhattan: bool) -> list[tuple[float, float, float, float]]:
    """The corners of every piece, as (x, y, its centre, whether the edge to the next corner is a border)."""
    found = [(np.nan, np.nan, -1.0, 0.0)]
    for column in range(len(xs) - 1):
        for row in range(len(ys) - 1):
            x0, x1, y0, y1 = xs[column], xs[column + 1], ys[row], ys[row + 1]
            costs = _flat_costs(centres, (x0 + x1) / 2, (y0 + y1) / 2, manhattan)
            for own in range(len(centres)):
                polygon = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]
                for rival in range(len(centres)):
                    if rival != own and len(polygon):
                        polygon = _where_cheaper(polygon, costs[own], costs[rival], own < rival)
                for i in range(len(polygon)):
                    (px, py), (qx, qy) = polygon[i], polygon[(i + 1) % len(polygon)]
                    on_box = (px == qx and px in (x0, x1)) or (py == qy and py in (y0, y1))
                    found.append((px, py, float(own), 0.0 if on_box else 1.0))
                if len(polygon):
                    found.append((polygon[0][0], polygon[0][1], float(own), 0.0))
                    found.append((np.nan, np.nan, float(own), 0.0))
    return found


@compiled
def _flat_costs(centres: Floats, x: float, y: float, manhattan: bool) -> Floats:
    """Each centre's (a, b, c) around the place (x, y)."""
    costs = np.empty((len(centres), 3))
    for i in range(len(centres)):
        cx, cy = centres[i, 0], centres[i, 1]
        if manhattan:
            a, b = 1.0 if x > cx else -1.0, 1.0 if y > cy else -1.0
            costs[i, 0], costs[i, 1], costs[i, 2] = a, b, -a * cx - b * cy
        else:
            costs[i, 0], costs[i, 1], costs[i, 2] = -2 * cx, -2 * cy, cx * cx + cy * cy
    return costs


@compiled
def _where_cheaper(
    polygon: list[tuple[float, float]], own: Floats, rival: Floats, wins_ties: bool
) -> list[tuple[float, float]]:
    """Cut a convex polygon along the line where the two costs are equal (Sutherland and Hodgman, 1974)."""
    a, b, c = own[0] - rival[0], own[1] - rival[1], own[2] - rival[2]
    kept = polygon[:0]
    if a == b == c == 0 and not wins_ties:
        return kept
    for i in range(len(polygon)):
        (px, py), (qx, qy) = polygon[i], polygon[(i + 1) % len(polygon)]
        p, q = a * px + b * py + c, a * qx + b * qy + c
        if p <= 0:
            kept.append((px, py))
        if p < 0 < q or q < 0 < p:
            share = p / (p - q)
            kept.append((px + share * (qx - px), py + share * (qy - py)))
    return kept
