"""The settings with which DBSCAN starts on a data set. They are worked out from its points, never from its labels.

This is plain NumPy, so that a set can be handed out before any kernel is compiled.
"""

import math

import numpy as np

from boundarylab.algorithms.arrays import Bools, Floats
from boundarylab.algorithms.dbscan.neighbourhoods import k_distances
from boundarylab.algorithms.sampling import fair_sample
from boundarylab.catalog.params import DataTraits
from boundarylab.catalog.space import Space

USUAL_MIN_SAMPLES = 5
_POINTS_A_SAMPLE = 100
_MOST_POINTS = 1000
_N_TRIED = 32
_NEARLY_AS_GOOD = 0.95


def suited_min_samples(data: DataTraits) -> int:
    """Among many points a few always happen to lie close together, so it takes more to make a crowd."""
    return _min_samples(len(data.places))


def _min_samples(n: int) -> int:
    return max(round(n / _POINTS_A_SAMPLE), USUAL_MIN_SAMPLES)


def suited_eps(data: DataTraits) -> float | None:
    """The middle of the range of ε in which the largest clusters, as many as the set has groups, are fullest."""
    if len(data.places) < USUAL_MIN_SAMPLES:
        return None
    space = Space(data.places, standardize=not data.same_units)
    X = space.X[fair_sample(len(space.X), _MOST_POINTS)]
    core_at = k_distances(X, np.arange(len(X)), _min_samples(len(X)))
    if not core_at.any():
        return None
    usual = np.median(core_at[core_at > 0])
    tried = np.geomspace(0.8 * usual, 4 * usual, _N_TRIED)
    joins_at = _joining_order(X, core_at)
    fullness = np.array([_fullness(joins_at > eps, data.n_groups) for eps in tried])
    good = tried[fullness >= _NEARLY_AS_GOOD * fullness.max()]
    # Points left out of the sample fill its gaps, so all of them together need less.
    eps = math.sqrt(good[0] * good[-1]) if len(X) == len(space.X) else good[0]
    return float(f"{eps * space.length:.2g}") or None


def _joining_order(X: Floats, core_at: Floats) -> Floats:
    """Grow one cluster by whichever point takes the least ε to join it as a core point, and give those ε in order.

    At any ε, each cluster's core points are then one run of this order, which starts at a value above ε.
    This is the reachability plot of OPTICS (Ankerst, Breunig, Kriegel and Sander, 1999).
    """
    places = X.view(np.complex128)[:, 0]
    waiting = core_at.copy()  # Infinite once a point has joined.
    least = np.full(len(X), np.inf)
    order = np.empty(len(X))
    point = 0
    for place in range(len(X)):
        order[place] = least[point]
        least[point] = waiting[point] = np.inf
        reach = np.maximum(np.abs(places - places[point]), core_at[point])
        least = np.minimum(least, np.maximum(reach, waiting))
        point = int(least.argmin())
    return order


def _fullness(starts: Bools, n_groups: int) -> float:
    """The geometric mean of the sizes of the largest runs. A missing one counts as a single point."""
    sizes = np.diff(np.flatnonzero(starts), append=len(starts))
    return math.exp(np.log(np.sort(sizes)[-n_groups:]).sum() / n_groups)
