"""Merge the two closest clusters, again and again."""

from typing import TypeAlias

import numpy as np

from boundarylab.algorithms.agglomerative.linkages import LINKAGES, Linkage, closest_pair, each_alone, merge
from boundarylab.algorithms.agglomerative.spanning import spanning_tree
from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.run import Steps, Stop

Merges: TypeAlias = Floats
"""A row a merge: a point of each of the two clusters, and the distance between the clusters, which is its height."""

_AT_ONCE = 256


def agglomerate(X: Floats, linkage: Linkage) -> Steps[Merges]:
    """Start with every point as a cluster, and merge the two closest until one is left.

    The linkage is the distance between clusters A and B, with means μ(A) and μ(B):

        single:    the least ‖a − b‖, of any a in A and b in B
        complete:  the greatest ‖a − b‖
        average:   the mean of every ‖a − b‖
        Ward:      ‖μ(A) − μ(B)‖ · √(2 |A| |B| / (|A| + |B|))

    Ward's merge is the one that adds least to the inertia. With all four, each merge
    is at least as high as the one before, so k clusters are a cut at one height.
    """
    if linkage == "single":
        # Joining the nearest two points of different clusters builds this very tree.
        edges = spanning_tree(X)
        yield edges[np.argsort(edges[:, 2], kind="stable")]
    else:
        rule = LINKAGES.index(linkage)
        clusters, table = each_alone(X, rule)
        for n_clusters in range(len(X), 1, -_AT_ONCE):
            yield merge_closest(clusters, n_clusters, table, rule)
    return Stop(True, "Every point is in one cluster.")


@compiled
def merge_closest(clusters: Floats, n: int, table: Floats, rule: int) -> Merges:
    """With n clusters left, make the next few hundred merges, one after another.

    Ward's distance needs only each cluster's mean and size. Complete and average
    linkage look theirs up in a table, which each merge brings up to date.
    """
    merges = np.empty((min(_AT_ONCE, n - 1), 3))
    for row in merges:
        a, b, height = closest_pair(clusters, n, table, rule)
        row[0], row[1] = merge(clusters, n, table, rule, a, b)
        row[2] = height
        n -= 1
    return merges
