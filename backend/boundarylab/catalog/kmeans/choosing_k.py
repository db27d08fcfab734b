"""The topic "Choosing k": the elbow and the silhouette."""

import numpy as np

from boundarylab.algorithms.kmeans.silhouette import mean_silhouette
from boundarylab.algorithms.run import Clock
from boundarylab.catalog import blocks
from boundarylab.catalog.kmeans.fitted import FittedKMeans
from boundarylab.catalog.model import Explanation, Json, Look
from boundarylab.limits import MAX_CLUSTERS

_STARTS = 5
_MOST_POINTS_COMPARED = 1500  # The silhouette compares every pair.


def explain_k(kmeans: FittedKMeans, look: Look) -> Explanation:
    curves = kmeans.curves or _curves(kmeans, look.clock)
    ks, params = curves["k"], kmeans.params
    # Centres placed by hand are for one k only.
    start = {} if isinstance(params.init, str) else {"init": "random-locations"}
    actions = [{"params": {"n_clusters": k, "replay": None} | start} for k in ks]
    charts = [
        blocks.chart("k", name, [blocks.series(name, ks, values, "dots")], current=params.n_clusters, actions=actions)
        for name, values in ((kmeans.objective.capitalize(), curves["inertia"]), ("Silhouette", curves["silhouette"]))
    ]
    lead = "Look for the elbow, where more clusters stop paying, and for the silhouette's peak. A click sets k."
    note = f"Each k is the best of {_STARTS} k-means++ starts."
    if len(kmeans.space.xy) > _MOST_POINTS_COMPARED:
        note += f" The silhouette is measured on {_MOST_POINTS_COMPARED:,} of the points."
    if kmeans.curves is None:
        note += " Time ran out before the larger values of k."
    return Explanation([blocks.text(lead, lead=True), *charts, blocks.text(note)])


def _curves(kmeans: FittedKMeans, clock: Clock) -> Json:
    space = kmeans.space
    sample = np.random.default_rng(space.seed).permutation(len(space.xy))[:_MOST_POINTS_COMPARED]
    curves: Json = {"k": [], "inertia": [], "silhouette": []}
    for k in range(1, min(max(10, kmeans.params.n_clusters + 3), MAX_CLUSTERS, len(space.distinct)) + 1):
        best = min((space.run(k, "k-means++", start, clock).steps[-1] for start in range(_STARTS)), key=kmeans.inertia)
        if clock.expired():
            return curves
        labels = np.asarray(best.labels)[sample]
        curves["k"].append(k)
        curves["inertia"].append(kmeans.inertia(best))
        curves["silhouette"].append(mean_silhouette(space.xy[sample], labels, k, space.manhattan) if k > 1 else np.nan)
    kmeans.curves = curves
    return curves
