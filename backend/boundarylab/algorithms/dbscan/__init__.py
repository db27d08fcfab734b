"""DBSCAN: a cluster is a crowd of points, of any shape, with emptier space around it.

A point's neighbourhood is every point within ε of it, itself included. A point with at least `min_samples`
in its neighbourhood is a core point. Core points within ε of each other share a cluster; any other point
within ε of a core point is on that cluster's border; the rest are noise.

Ester, Kriegel, Sander and Xu, "A density-based algorithm for discovering clusters in large spatial
databases with noise", KDD 1996.

    neighbourhoods   who is within ε of whom, and the ε at which a point becomes a core point
    spreading        from core point to core point
"""
