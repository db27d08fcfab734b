"""Which cluster of a new fit is which of the fit before, so that clusters can keep their colours."""

import itertools

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.run import Clock
from boundarylab.algorithms.scaling import Scaling
from boundarylab.core.fit import Fit
from boundarylab.evaluation.agreement import pair_off
from boundarylab.limits import MAX_CLUSTERS

Anchors = list[tuple[float, float] | None]
"""For each colour, the mean of the points that last wore it."""
_SPECK = 0.15  # Of the largest cluster's size.


def match_colors(fit: Fit, anchors: Anchors, clock: Clock) -> tuple[list[int], Anchors]:
    """A colour for each cluster of the finished model, and the anchors to send next time.

    Each point is given its nearest anchor's colour. The cluster and colour that share most points are
    paired first, and a cluster left over takes the first free colour. A colour is also the number on its
    cluster, so k clusters wear the first k. Without anchors they are coloured by where they lie, so that
    models which find the same clusters show them alike.
    """
    clusters = fit.fitted.training_predictions(fit.fitted.last, clock).astype(np.int64)
    places = fit.problem.places[clusters >= 0]
    clusters = clusters[clusters >= 0]
    sizes = np.bincount(clusters)
    matched = {}
    if len(clusters) and not fit.fitted.ordered_clusters:
        pairs = pair_off(clusters, _nearest_color(places, anchors)) if any(anchors) else _by_place(places, clusters)
        matched = {cluster: color for cluster, color in pairs.items() if color < len(sizes)}
    free = (color for color in itertools.count() if color not in matched.values())
    colors = [matched[cluster] if cluster in matched else next(free) for cluster in range(len(sizes))]

    sums = zip(*(np.bincount(clusters, column).tolist() for column in places.T), strict=True)
    means = {color: (x / n, y / n) for color, n, (x, y) in zip(colors, sizes.tolist(), sums, strict=True) if n}
    return colors, [means.get(color) for color in range(min(max(means, default=-1) + 1, MAX_CLUSTERS))]


def _by_place(places: Floats, clusters: Ints) -> dict[int, int]:
    """Colours from left to right, or from the top down where the clusters lie above each other. Specks come last."""
    found, sizes = np.unique(clusters, return_counts=True)
    scaled = Scaling.learn(places, standardize=True).apply(places)
    x, y = (np.bincount(clusters, column)[found] / sizes for column in scaled.T)
    speck = sizes < _SPECK * sizes.max()
    stacked = np.ptp(y[~speck]) > 2 * np.ptp(x[~speck])
    order = np.lexsort((-y, -y if stacked else x, speck))
    return {cluster: color for color, cluster in enumerate(found[order].tolist())}


def _nearest_color(places: Floats, anchors: Anchors) -> Ints:
    worn = [color for color, anchor in enumerate(anchors) if anchor is not None]
    scaling = Scaling.learn(places, standardize=True)
    with np.errstate(over="ignore"):
        gaps = scaling.apply(places)[:, None] - scaling.apply(np.array([anchors[color] for color in worn]))
        nearest: Ints = np.array(worn)[(gaps**2).sum(axis=2).argmin(axis=1)]
    return nearest
