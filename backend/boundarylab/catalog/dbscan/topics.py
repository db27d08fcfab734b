"""The topic "Neighbours": the three kinds of point, and the k-distance curve."""

from decimal import ROUND_CEILING, Context

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.dbscan.neighbourhoods import k_distances
from boundarylab.algorithms.sampling import fair_sample
from boundarylab.boundaries import marks
from boundarylab.boundaries.marks import Mark
from boundarylab.catalog import blocks
from boundarylab.catalog.blocks import Block
from boundarylab.catalog.dbscan.fitted import FittedDBSCAN
from boundarylab.catalog.model import Explanation, Look
from boundarylab.catalog.words import count

_MOST_POINTS_MEASURED = 600
_MOST_CHOICES = 200
_ROUNDING_UP = Context(prec=3, rounding=ROUND_CEILING)


def explain_neighbours(dbscan: FittedDBSCAN, look: Look) -> Explanation:
    k = dbscan.params.min_samples
    meanings = {
        "core": (f"At least {count(k, 'point')} within ε", "large"),
        "border": ("Fewer, but within ε of a core point", "small"),
        "noise": ("Within ε of no core point", "cross"),
    }
    rows = [
        blocks.row([kind.title(), *meanings[kind], f"{points.sum():,}"], points=dbscan.problem.rows[points].tolist())
        for kind, points in dbscan.kinds(look.step).items()
    ]
    told = [
        blocks.text("A cluster spreads from core point to core point, and stops where the crowd thins.", lead=True),
        blocks.table("", ["Kind", "Rule", "Drawn", "Points"], rows),
        *_k_distance_curve(dbscan),
    ]
    if 0 < look.step < dbscan.last:
        return Explanation(told)
    return Explanation(told, [*dbscan.clusters(look.view, look.step), *_examples(dbscan, look)])


def _examples(dbscan: FittedDBSCAN, look: Look) -> list[Mark]:
    """The ε circle of one point of each kind, with its count: near the middle of the view, but clear of each other."""
    X = dbscan.problem.X
    at = np.clip(look.view.fractions(X), -1, 2)
    awkward = np.hypot(*(at - 0.5).T)
    drawn = []
    for kind, points in reversed(dbscan.kinds(look.step).items()):
        if points.any():
            example = int(np.where(points, awkward, np.inf).argmin())
            awkward += 4 * np.maximum(0.3 - np.hypot(*(at - at[example]).T), 0)
            circle = dbscan.circles(X[example])
            top = circle[np.nanargmax(circle[:, 1])] + [0, 0.025 * np.ptp(look.view.y)]
            drawn += [
                marks.lines(look.view, circle, "accent"),
                marks.rings(look.view, X[example], "accent"),
                marks.label(look.view, top, f"{kind}: {dbscan.n_neighbours[example]:,} within ε"),
            ]
    return drawn


def _k_distance_curve(dbscan: FittedDBSCAN) -> list[Block]:
    k = dbscan.params.min_samples
    eps = dbscan.params.eps
    n = len(dbscan.core)
    if n < k:
        return [blocks.text(f"With only {count(n, 'point')}, no ε makes a core point.")]
    measured = fair_sample(n, _MOST_POINTS_MEASURED)
    distances = np.sort(k_distances(dbscan.space.X, measured, k)) * dbscan.space.length
    choices = _choices(distances)
    if not choices:
        return [blocks.text("Every point is a core point, however small ε is.")]

    def n_core(radius: float | list[float]) -> Floats:
        return np.round(np.searchsorted(distances, radius, "right") * n / len(measured))

    curves = [blocks.series("k-distance", n_core(choices), choices)]
    if eps <= 2 * choices[-1]:  # Any higher, it would flatten the curve.
        curves.append(blocks.series("ε", [0, n], [eps, eps], "dashed"))
    unit = " in standard deviations" if dbscan.params.standardize else ""
    chart = blocks.chart(
        "Points, from the most crowded to the least", f"Distance{unit}", curves,
        current=float(n_core(eps)), actions=[{"params": {"eps": choice}} for choice in choices],
    )  # fmt: skip
    note = (
        f"A point's k-distance is the radius that holds its k = {k:,} nearest, so those below ε are core points. "
        "Click the curve to set ε. Try the bend, where the crowds end and the stragglers begin."
    )
    if len(measured) < n:
        note += f" It is measured at {len(measured):,} of the points."
    return [chart, blocks.text(note)]


def _choices(distances: Floats) -> list[float]:
    """Rising values of ε, short enough to read, of which each makes more core points than the one before."""
    some = distances[np.unique(np.linspace(0, len(distances) - 1, _MOST_CHOICES).round().astype(int))]
    rounded = np.array([float(_ROUNDING_UP.create_decimal_from_float(d * (1 + 1e-9))) for d in some[some > 0].tolist()])
    return list(rounded[np.unique(np.searchsorted(distances, rounded, "right"), return_index=True)[1]].tolist())
