import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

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


@pytest.mark.parametrize("labels", ["aabbbbb", "bbbbbaa"])
def test_points_on_one_spot_share_the_votes(labels):
    reply = fit("knn", points([1] * 7, [2] * 7, labels), {"n_neighbors": 3}, probe=[0, 0])
    assert reply["predictions"] == ["b"] * 7
    assert reply["probe"]["lines"] == [
        "The vote of the nearest 3 points: 2.143 for b and 0.8571 for a.",
        "7 points are equally far away, and share 3 votes.",
        "b wins.",
    ]


def test_tied_points_share_their_weight_in_a_mean():
    data = points([0.2, 0.1, 0.3, 9], [6, 0, 4, 99])
    reply = fit("knn", data, {"n_neighbors": 2}, task="regression", probe=[0.2, 0])
    assert reply["probe"]["answer"] == pytest.approx((6 + 0 / 2 + 4 / 2) / 2)


@pytest.mark.parametrize("standardize", [False, True])
def test_row_order_changes_nothing_that_is_shown(standardize):
    rng = np.random.default_rng(0)
    table = np.column_stack([rng.integers(0, 5, size=(60, 2)) / 10, np.arange(60) % 3])
    fields = {"view": {"resolution": 64}, "probe": [0.15, 0.2], "queries": points(*table[:, :2].T)}
    first, second = (
        fit("knn", points(*rows.T), {"standardize": standardize}, **fields) for rows in (table, rng.permutation(table))
    )
    assert (first["boundary"], first["query_predictions"]) == (second["boundary"], second["query_predictions"])
    assert first["probe"]["lines"] == second["probe"]["lines"]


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


@pytest.mark.parametrize(("look", "nearest"), [({"place": [8, 5]}, 3), ({"place": [8, -5]}, 2), ({"cut": ["x", 8]}, 2)])
def test_the_topic_follows_its_handle(look, nearest):
    data = points([0, 1, 9, 9], [-5, 0, -1, 5], "baba")
    reply = fit("knn", data, {"n_neighbors": 1}, explain={"topic": "neighbours", **look})
    assert reply["explanation"][-1]["rows"][0]["points"] == [nearest]
    assert marks_of(reply, "handle")[0]["moves"] == "xy"
