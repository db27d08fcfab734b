"""The settings of hierarchical clustering."""

from boundarylab.algorithms.agglomerative.linkages import Linkage
from boundarylab.catalog.params import Params, setting, standardize_setting
from boundarylab.limits import MAX_CLUSTERS

LINKAGE_NAMES: dict[Linkage, str] = {"ward": "Ward", "complete": "Complete", "average": "Average", "single": "Single"}
MOST_POINTS_IN_A_TABLE = 3000
"""Complete and average linkage keep the distance between every two points: 72 MB at this many."""


class AgglomerativeParams(Params):
    n_clusters: int = setting(
        2, "k", "Stop merging when this many clusters are left.",
        place="panel", start=3, slider=(1, 20), suits=lambda data: data.n_groups, ge=1, le=MAX_CLUSTERS,
    )  # fmt: skip
    linkage: Linkage = setting(
        "ward", "Linkage", "How far apart two clusters are: by added inertia, or their farthest, mean or nearest pair.",
        options=LINKAGE_NAMES,
    )  # fmt: skip
    standardize: bool = standardize_setting()
