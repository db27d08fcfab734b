"""The silhouette (Rousseeuw, 1987).

With a, a point's mean distance to the rest of its cluster, and b, that to the nearest other cluster, it
scores (b − a) / max(a, b): 1 deep inside its cluster, 0 on a border or alone, below 0 in the wrong one.
"""

import math

import numpy as np

from boundarylab.algorithms.arrays import Floats, Ints
from boundarylab.algorithms.compiled import compiled
from boundarylab.algorithms.kmeans.distance import cost


@compiled
def mean_silhouette(X: Floats, labels: Ints, k: int, manhattan: bool) -> float:
    sizes = np.zeros(k)
    for label in labels:
        sizes[label] += 1
    total = 0.0
    for i in range(len(X)):
        sums = np.zeros(k)
        for j in range(len(X)):
            apart = cost(X[i, 0] - X[j, 0], X[i, 1] - X[j, 1], manhattan)
            sums[labels[j]] += apart if manhattan else math.sqrt(apart)
        own = labels[i]
        b = math.inf
        for other in range(k):
            if other != own and sizes[other] > 0:
                b = min(b, sums[other] / sizes[other])
        if sizes[own] > 1 and 0 < b < math.inf:
            a = sums[own] / (sizes[own] - 1)
            total += (b - a) / max(a, b)
    return total / len(X)
