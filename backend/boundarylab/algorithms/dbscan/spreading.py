"""Each cluster spreads from core point to core point, until it can reach no further."""

from typing import NamedTuple

import numpy as np

from boundarylab.algorithms.arrays import Ints
from boundarylab.algorithms.dbscan.neighbourhoods import Neighbourhoods
from boundarylab.algorithms.run import Steps, Stop


class Spread(NamedTuple):
    cluster: int
    joined: Ints
    reached_from: Ints
    """For each point that joined, the core point that reached it. A cluster's first point names itself."""


def dbscan(neighbourhoods: Neighbourhoods, min_samples: int) -> Steps[Spread]:
    """Start a cluster at a core point, and let it spread to all that it can reach.

        N(p)   = every q with ‖q − p‖ ≤ ε, p itself included

        core:    |N(p)| ≥ min_samples
        border:  not core, but in N(q) of a core point q
        noise:   neither

    Only core points pass a cluster on, so it stops where the crowd thins out. A
    border point within reach of two clusters stays with the first to arrive.
    """
    core = neighbourhoods.sizes >= min_samples
    cluster = np.full(len(core), -1)
    reached_from = np.full(len(core), -1)
    n_clusters = 0
    for start in np.flatnonzero(core).tolist():
        if cluster[start] >= 0:
            continue
        reached_from[start] = start
        joined = np.array([start])
        while len(joined):
            cluster[joined] = n_clusters
            yield Spread(n_clusters, joined, reached_from[joined])

            frontier = joined[core[joined]]
            joined = neighbourhoods.reach(frontier, cluster, reached_from)
        n_clusters += 1
    return Stop(True, "No cluster can spread any further. What none reached is noise.")
