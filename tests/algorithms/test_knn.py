"""The rule against exact arithmetic, and the boxes against the rule."""

import numpy as np
import pytest

from boundarylab.algorithms.knn.boxes import k_nearest_by_boxes
from boundarylab.algorithms.knn.neighbours import k_nearest


@pytest.mark.parametrize("k", [1, 3, 20, 90])
@pytest.mark.parametrize("reach", [1, 1000])
def test_tied_points_share_the_votes_left_whatever_the_rounding(k, reach):
    points = np.random.default_rng(k).integers(0, 6, size=(90, 2)) * 2
    places = np.mgrid[-4:16, -4:16].reshape(2, -1).T * reach
    exact = (((places[:, None] - points) * [1, 2]) ** 2).sum(axis=2)
    kth = np.sort(exact)[:, [k - 1]]
    nearer = exact < kth
    tied = exact == kth
    votes = nearer + tied * (k - nearer.sum(axis=1, keepdims=True)) / tied.sum(axis=1, keepdims=True)
    for method in (k_nearest, k_nearest_by_boxes):
        found = method(points / 10 + 5.1, np.eye(90), k, np.array([1.0, 2.0]), np.ascontiguousarray(places / 10 + 5.1))
        assert np.abs(found - votes).max() < 1e-12
