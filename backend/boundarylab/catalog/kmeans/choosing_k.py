"""The topic "Choosing k": the elbow and the silhouette."""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from boundarylab.algorithms.kmeans.silhouette import mean_silhouette
from boundarylab.algorithms.run import Clock
from boundarylab.algorithms.sampling import fair_sample
from boundarylab.catalog import blocks
from boundarylab.catalog.kmeans.fitted import FittedKMeans
from boundarylab.catalog.model import Explanation, Look
from boundarylab.limits import MAX_CLUSTERS

_STARTS = 5
_MOST_POINTS_COMPARED = 1500  # The silhouette compares every pair.


class _Trial(NamedTuple):
    k: int
    inertia: float
    silhouette: float


_finished_trials: WeakKeyDictionary[FittedKMeans, list[_Trial]] = WeakKeyDictionary()
"""For as long as a fit lives, since every step and zoom asks for the same curves."""


def explain_k(kmeans: FittedKMeans, look: Look) -> Explanation:
    trials = _finished_trials.get(kmeans) or _try_each_k(kmeans, look.clock)
    ks = [trial.k for trial in trials]
    own_k = kmeans.params.n_clusters
    # A click fits the very starts that the dot is the best of.
    actions = [{"params": {"n_clusters": k, "init": "k-means++", "n_init": _STARTS, "replay": None}} for k in ks]
    name = kmeans.objective.capitalize()
    elbow = [
        blocks.series(f"Best of {_STARTS} starts", ks, [trial.inertia for trial in trials], "dots"),
        blocks.series("This panel", [own_k], [kmeans.inertia(kmeans.history[-1])], "points"),
    ]
    silhouettes = [blocks.series("Silhouette", ks, [trial.silhouette for trial in trials], "dots")]
    charts = [
        blocks.chart("k", name, elbow, current=own_k, actions=actions),
        blocks.chart("k", "Silhouette", silhouettes, current=own_k, actions=actions),
    ]
    lead = "Look for the elbow, where more clusters stop paying, and for the silhouette's peak."
    note = f"Each k is the best of {_STARTS} k-means++ starts. A click shows that run."
    if len(kmeans.space.X) > _MOST_POINTS_COMPARED:
        note += f" The silhouette is measured on {_MOST_POINTS_COMPARED:,} of the points."
    if kmeans not in _finished_trials:
        note += " Time ran out before the larger values of k."
    return Explanation([blocks.text(lead, lead=True), *charts, blocks.text(note)])


def _try_each_k(kmeans: FittedKMeans, clock: Clock) -> list[_Trial]:
    space = kmeans.space
    sample = fair_sample(len(space.X), _MOST_POINTS_COMPARED)
    trials: list[_Trial] = []
    for k in range(1, min(max(10, kmeans.params.n_clusters + 3), MAX_CLUSTERS, len(space.distinct)) + 1):
        best = min((space.run(k, "k-means++", start, clock).steps[-1] for start in range(_STARTS)), key=kmeans.inertia)
        if clock.expired():
            return trials
        labels = np.asarray(best.labels)[sample]
        silhouette = mean_silhouette(space.X[sample], labels, k, space.manhattan) if k > 1 else np.nan
        trials.append(_Trial(k, kmeans.inertia(best), silhouette))
    _finished_trials[kmeans] = trials
    return trials
