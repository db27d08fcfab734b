"""The settings with which DBSCAN starts on a data set. They are worked out from its points, never from its labels.

This is plain NumPy, so that a set can be handed out before any kernel is compiled.
"""

import math
from collections import Counter

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.dbscan.neighbourhoods import k_distances
from boundarylab.algorithms.sampling import fair_sample
from boundarylab.catalog.params import DataTraits
from boundarylab.catalog.space import Space

USUAL_MIN_SAMPLES = 5
_POINTS_A_SAMPLE = 100
_MOST_POINTS = 1000
_N_TRIED = 32
_NEARLY_AS_GOOD = 0.95
_LARGE = 0.02  # Of the points, in one cluster.
_MOST = 0.6
_LASTING = 3  # Of the values tried.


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
    sizes = [np.diff(np.flatnonzero(joins_at > eps), append=len(X)) for eps in tried]
    n_groups = data.n_groups or _most_lasting_count(sizes)
    fullness = np.array([_fullness(each, n_groups) for each in sizes])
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


def _most_lasting_count(sizes: list[Ints]) -> int:
    """The number of large clusters that most values of ε give, once those clusters hold most of the points.

    A large enough ε always gives one, so that is the answer only if no other lasts.
    """
    n = int(sizes[0].sum())
    large = [each[each >= max(2 * _min_samples(n), _LARGE * n)] for each in sizes]
    lasting = Counter(len(each) for each in large if len(each) > 1 and each.sum() >= _MOST * n)
    return next((count for count, n_values in lasting.most_common(1) if n_values >= _LASTING), 1)


def _fullness(sizes: Ints, n_groups: int) -> float:
    """The geometric mean of the sizes of the largest clusters. A missing one counts as a single point."""
    return math.exp(np.log(np.sort(sizes)[-n_groups:]).sum() / n_groups)
