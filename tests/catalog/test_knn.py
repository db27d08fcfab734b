import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from boundarylab.algorithms.knn import Neighbours
from boundarylab.boundaries.view import View
from tests.helpers import fit, marks_of, points, random_problem, sample

PLACES = View((-6, 6), (-6, 6), 50).pixels()


@pytest.mark.parametrize("k", [1, 4, 25, 200])
@pytest.mark.parametrize("standardize", [False, True])
def test_votes_are_scikit_learns(k, standardize):
    xy, label = random_problem(k, n=300)
    xy, places = xy * [8, 1], PLACES * [8, 1]
    oracle = make_pipeline(StandardScaler(with_std=standardize), KNeighborsClassifier(k)).fit(xy, label)
    reply = fit("knn", points(*xy.T, label), {"n_neighbors": k, "standardize": standardize}, queries=points(*places.T))
    assert reply["query_predictions"] == [str(answer) for answer in oracle.predict(places)]


@pytest.mark.parametrize("k", [1, 7])
def test_means_are_scikit_learns(k):
    data, x = sample("sine"), np.linspace(-5, 5, 400)
    oracle = KNeighborsRegressor(k).fit(np.array(data["x"])[:, None], data["y"])
    reply = fit("knn", data, {"n_neighbors": k}, task="regression", queries={"x": x.tolist()})
    assert reply["query_predictions"] == pytest.approx(oracle.predict(x[:, None]))


@pytest.mark.parametrize("k", [1, 3, 20])
@pytest.mark.parametrize("reach", [1, 1000])
def test_boxes_find_the_very_neighbours_of_the_definition_among_ties(k, reach):
    xy = np.random.default_rng(k).integers(0, 6, size=(90, 2)).astype(float)
    places = np.mgrid[-2:8:0.5, -2:8:0.5].reshape(2, -1).T * reach
    neighbours = Neighbours(xy, np.eye(len(xy)), k, (1.0, 1.0))
    for place, shares in zip(places, neighbours.mean_at(places), strict=True):
        assert np.flatnonzero(shares).tolist() == sorted(neighbours.of(place)[0])


def test_an_axis_shifted_like_unix_time_keeps_every_neighbour():
    xy, label = random_problem(3)
    places = np.round(PLACES * 2**10) / 2**10
    plain, far = (
        fit("knn", points(*(xy + shift).T, label), queries=points(*(places + shift).T))
        for shift in ([0, 0], [1.7e9, 0])
    )
    assert (far["predictions"], far["query_predictions"]) == (plain["predictions"], plain["query_predictions"])


def test_one_wild_point_does_not_blur_the_others():
    reply = fit("knn", points([0, 1, 2, 1e30], [0] * 4, "abab"), {"n_neighbors": 1})
    assert reply["predictions"] == list("abab")


def test_fewer_points_than_k_all_vote_and_it_says_so():
    reply = fit("knn", points([0, 1, 2], [0] * 3, "abb"))
    assert reply["predictions"] == list("bbb")
    assert "k is 3" in reply["summary"]["notice"]


def test_a_probe_counts_the_votes_and_tells_a_tie():
    reply = fit("knn", points([0, 1, 9], [0] * 3, "bab"), {"n_neighbors": 2}, probe=[0, 0])
    assert reply["probe"]["answer"] == "a"
    assert "1 for a and 1 for b" in reply["probe"]["lines"][0]
    assert "tie goes to a" in reply["probe"]["lines"][1]


def test_the_topic_follows_its_handle():
    data = points([0, 1, 9], [0] * 3, "bab")
    reply = fit("knn", data, {"n_neighbors": 1}, explain={"topic": "neighbours", "cut": ["x", 8]})
    assert reply["explanation"][-1]["rows"][0]["points"] == [2]
    assert marks_of(reply, "handle")
