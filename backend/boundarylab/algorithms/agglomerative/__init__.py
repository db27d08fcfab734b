"""Hierarchical clustering: every point starts as a cluster, and the two closest clusters merge until one is left.

The linkage says how far apart two clusters are. The merges form a tree, the dendrogram, and a cut across it at
any height gives a clustering.

Müllner, "Modern hierarchical, agglomerative clustering algorithms", 2011.

    merging     merge the two closest, again and again
    linkages    the distance between clusters, and which two are closest
    spanning    single linkage, as a minimum spanning tree
    hierarchy   the merges as a tree
"""
