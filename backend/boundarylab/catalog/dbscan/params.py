"""DBSCAN's settings, and the starts that suit a data set."""

import numpy as np

from boundarylab.algorithms.dbscan.neighbourhoods import k_distances
from boundarylab.algorithms.sampling import fair_sample
from boundarylab.catalog.params import DataTraits, Params, setting, standardize_setting
from boundarylab.catalog.space import Space
from boundarylab.limits import MAX_COORDINATE, MAX_POINTS

_USUAL_MIN_SAMPLES = 5
_MOST_MIN_SAMPLES = 50
_POINTS_A_SAMPLE = 60
_CORE_SHARE = 0.88
_POINTS_MEASURED = 200


def _suited_min_samples(data: DataTraits) -> int:
    """Among many points a few always happen to lie close together, so it takes more to make a crowd."""
    return min(max(len(data.places) // _POINTS_A_SAMPLE, _USUAL_MIN_SAMPLES), _MOST_MIN_SAMPLES)


def _suited_eps(data: DataTraits) -> float | None:
    """The ε that makes most points core points, which is about where the k-distance curve bends."""
    k = _suited_min_samples(data)
    if len(data.places) < k:
        return None
    space = Space(data.places, standardize=not data.same_units)
    distances = k_distances(space.X, fair_sample(len(space.X), _POINTS_MEASURED), k)
    return float(f"{np.quantile(distances, _CORE_SHARE) * space.length:.2g}") or None


class DBSCANParams(Params):
    eps: float = setting(
        0.5, "ε", "Points this near to each other are neighbours.",
        place="panel", slider=(0.02, 5.0), log=True, suits=_suited_eps, gt=0, le=100 * MAX_COORDINATE,
    )  # fmt: skip
    min_samples: int = setting(
        _USUAL_MIN_SAMPLES, "Points for a core", "A core point has at least this many within ε, counting itself.",
        slider=(1, _MOST_MIN_SAMPLES), suits=_suited_min_samples, ge=1, le=MAX_POINTS,
    )  # fmt: skip
    standardize: bool = standardize_setting()
