"""The topic "Neighbours": the three kinds of point, and the k-distance curve."""

from decimal import ROUND_CEILING, Context

import numpy as np

from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.dbscan.neighbourhoods import k_distances
from boundarylab.algorithms.sampling import fair_sample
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
        blocks.text("Count the points in each ε circle. Clusters spread through those that hold enough.", lead=True),
        blocks.table("", ["Kind", "Rule", "Drawn", "Points"], rows),
        *_k_distance_curve(dbscan),
    ]
    if 0 < look.step < dbscan.last:
        return Explanation(told)
    groups = {f"{kind}: {{}} within ε": points for kind, points in reversed(dbscan.kinds(look.step).items())}
    return Explanation(told, [*dbscan.clusters(look.view, look.step), *dbscan.examples(look.view, groups)])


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
