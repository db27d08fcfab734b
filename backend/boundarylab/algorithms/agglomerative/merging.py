"""Merge the two closest clusters, again and again."""

from typing import TypeAlias

from boundarylab.algorithms.agglomerative.linkages import LINKAGES, Linkage, closest_pair, each_alone, merge
from boundarylab.algorithms.agglomerative.spanning import spanning_tree
from boundarylab.algorithms.arrays import Floats
from boundarylab.algorithms.run import Steps, Stop

Merge: TypeAlias = tuple[int, int, float]
"""A point of each of the two clusters, and the distance between the clusters, which is the merge's height."""

_ONE_LEFT = Stop(True, "Every point is in one cluster.")


def agglomerate(X: Floats, linkage: Linkage) -> Steps[Merge]:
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
        yield from sorted(spanning_tree(X), key=lambda edge: edge[2])
        return _ONE_LEFT

    rule = LINKAGES.index(linkage)
    clusters, table = each_alone(X, rule)
    for n_clusters in range(len(X), 1, -1):
        a, b, height = closest_pair(clusters, n_clusters, table, rule)
        point_of_a, point_of_b = merge(clusters, n_clusters, table, rule, a, b)
        yield point_of_a, point_of_b, height
    return _ONE_LEFT
