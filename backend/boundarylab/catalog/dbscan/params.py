"""DBSCAN's settings."""

from boundarylab.catalog.dbscan.suiting import USUAL_MIN_SAMPLES, suited_eps, suited_min_samples
from boundarylab.catalog.params import Params, setting, standardize_setting
from boundarylab.limits import MAX_COORDINATE, MAX_POINTS


class DBSCANParams(Params):
    eps: float = setting(
        0.5, "ε", "Points this near to each other are neighbours.",
        place="panel", slider=(0.05, 3.0), log=True, suits=suited_eps, gt=0, le=100 * MAX_COORDINATE,
    )  # fmt: skip
    min_samples: int = setting(
        USUAL_MIN_SAMPLES, "Min. points", "A core point has at least this many within ε, counting itself.",
        slider=(1, 200), log=True, suits=suited_min_samples, ge=1, le=MAX_POINTS,
    )  # fmt: skip
    standardize: bool = standardize_setting()
