import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from matplotlib.path import Path
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score, silhouette_score
from sklearn.preprocessing import StandardScaler

from boundarylab.algorithms.kmeans.silhouette import mean_silhouette
from boundarylab.boundaries.cells import cells
from boundarylab.boundaries.view import View
from boundarylab.limits import RefusalError
from tests.helpers import blocks_of, fit, marks_of, points, random_problem, sample, xy_of

FOUR = points([0, 1, 10, 11], [0] * 4)


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("seed", range(6))
def test_from_the_same_centres_it_ends_where_scikit_learn_does(seed, standardize):
    xy, label = random_problem(seed, n=200)
    xy *= [1, 30]
    start = xy[:5]
    reply = fit("kmeans", points(*xy.T, label), {"n_clusters": 5, "init": start.tolist(), "standardize": standardize})
    scaler = StandardScaler(with_std=standardize).fit(xy)
    peer = KMeans(5, init=scaler.transform(start), n_init=1, tol=0).fit(scaler.transform(xy))
    assert reply["predictions"] == peer.labels_.tolist()
    assert reply["summary"]["centers"] == pytest.approx(scaler.inverse_transform(peer.cluster_centers_))
    assert reply["summary"]["inertia"] == pytest.approx(peer.inertia_)
    assert reply["metrics"]["train"]["adjusted_rand_index"] == pytest.approx(adjusted_rand_score(label, peer.labels_))


@given(
    xy=st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), min_size=1, max_size=30),
    k=st.integers(1, 6),
    init=st.sampled_from(["k-means++", "random", "random-locations"]),
    metric=st.sampled_from(["euclidean", "manhattan"]),
    standardize=st.booleans(),
)
def test_the_objective_never_rises_and_no_cluster_ends_empty(xy, k, init, metric, standardize):
    assume(len(set(xy)) >= k)
    params = {"n_clusters": k, "init": init, "metric": metric, "standardize": standardize, "n_init": 1}
    reply = fit("kmeans", points(*zip(*xy, strict=True)), params)
    steps = reply["steps"]
    assert [step["phase"] for step in steps] == ["start", *["assign", "move"] * (len(steps) // 2)]
    assert (np.diff([step["inertia"] for step in steps[1:]]) <= 1e-9).all()
    assert steps[-1]["centers"] == steps[-2]["centers"]
    assert set(reply["predictions"]) == set(range(k))


def test_the_start_has_no_chart_until_there_is_an_inertia_to_draw():
    params = {"n_clusters": 2, "init": [[0, 0], [1, 0]]}
    start, assigned = (fit("kmeans", FOUR, params, at_step=step, explain={"topic": "start"}) for step in (0, 1))
    assert blocks_of(start, "chart") == []
    assert blocks_of(assigned, "chart")[0]["series"][0]["y"][1] == pytest.approx(181)


def test_half_steps_by_hand():
    params = {"n_clusters": 2, "init": [[0, 0], [1, 0]]}
    steps = fit("kmeans", FOUR, params)["steps"]
    assert [step["inertia"] for step in steps] == pytest.approx([None, 181, 182 / 3, 194 / 9, 1, 1, 1])
    assert steps[2]["caption"] == "Move each centre to the mean of its points: inertia 181 → 60.67."
    predictions = [fit("kmeans", FOUR, params, at_step=step)["predictions"] for step in range(4)]
    assert predictions == [[None] * 4, [0, 1, 1, 1], [0, 1, 1, 1], [0, 0, 1, 1]]


def test_manhattan_centres_are_medians():
    reply = fit("kmeans", points([0, 1, 100], [5, 0, 2]), {"n_clusters": 1, "metric": "manhattan"})
    assert (reply["summary"]["centers"], reply["summary"]["inertia"]) == ([[1, 2]], 105)


def test_too_few_distinct_points_is_said():
    with pytest.raises(RefusalError, match="only 2 distinct points"):
        fit("kmeans", points([1, 4] * 3, [1, 2] * 3), {"n_clusters": 3})


def test_given_centres_must_number_k():
    with pytest.raises(RefusalError, match="gives 1 centre, but n_clusters is 2"):
        fit("kmeans", FOUR, {"n_clusters": 2, "init": [[0, 0]]})


def test_an_empty_centre_jumps_to_the_farthest_point():
    reply = fit("kmeans", FOUR, {"n_clusters": 3, "init": [[0, 0], [10, 0], [99, 99]]})
    assert "empty centre jumps" in reply["steps"][2]["caption"]
    assert reply["summary"]["centers"] == [[0, 0], [10.5, 0], [1, 0]]
    assert (reply["summary"]["inertia"], reply["predictions"]) == (0.5, [0, 2, 1, 1])


@pytest.mark.parametrize("standardize", [False, True])
def test_shifting_an_axis_to_unix_times_changes_no_cluster(standardize):
    data, params = sample("blobs", noise=0.8), {"n_clusters": 4, "standardize": standardize, "n_init": 1}
    shifted = data | {"x": [x + 1.7e9 for x in data["x"]]}
    assert fit("kmeans", shifted, params)["predictions"] == fit("kmeans", data, params)["predictions"]


def test_the_best_restart_is_shown_and_any_can_be_replayed():
    data, params = sample("xor", n=200), {"n_clusters": 6, "init": "random-locations"}
    reply = fit("kmeans", data, params, explain={"topic": "restarts"})
    inertias = blocks_of(reply, "chart")[0]["series"][0]["y"]
    assert reply["summary"]["inertia"] == min(inertias) < max(inertias)
    assert [fit("kmeans", data, params | {"replay": i})["summary"]["inertia"] for i in range(10)] == inertias


def test_the_seeding_shades_points_by_their_squared_distance():
    data, params = sample("blobs"), {"n_clusters": 3, "watch_seeding": True}
    reply = fit("kmeans", data, params, at_step=1)
    assert [step["phase"] for step in reply["steps"][:4]] == ["seed", "seed", "start", "assign"]
    cost = ((xy_of(data)[:, None] - reply["summary"]["centers"]) ** 2).sum(axis=2).min(axis=1)
    assert np.corrcoef(cost, marks_of(reply, "dress")[0]["fade"])[0, 1] == pytest.approx(1)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_the_silhouette_is_scikit_learns(metric):
    xy, label = random_problem(4)
    label[0] = 3  # A cluster of one.
    ours = mean_silhouette(xy, label.astype(np.int8), 4, metric == "manhattan")
    assert ours == pytest.approx(silhouette_score(xy, label, metric=metric))


def test_the_silhouette_peaks_at_the_true_k_and_a_click_sets_it():
    elbow, silhouette = blocks_of(fit("kmeans", sample("blobs", noise=0.2), explain={"topic": "k"}), "chart")
    peak = np.nanargmax(np.array(silhouette["series"][0]["y"], dtype=float))
    assert silhouette["actions"][peak]["params"]["n_clusters"] == 3
    assert (np.diff(elbow["series"][0]["y"]) < 0).all()


@pytest.mark.parametrize("manhattan", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_cells_are_exactly_the_places_nearest_to_their_centre(seed, manhattan):
    rng, unit, view = np.random.default_rng(seed), np.array([1.0, 3.0]), View((-2, 2), (-5, 5), 40)
    centres, places = rng.normal(size=(7, 2)) * [1.5, 4], view.pixels()
    nearest = np.linalg.norm((places[:, None] - centres) / unit, 1 if manhattan else 2, axis=2).argmin(axis=1)
    for i, outline in enumerate(cells(view, centres, unit, manhattan).outlines):
        pieces = np.split(outline, np.flatnonzero(np.isnan(outline[:, 0])) + 1)[:-1]
        inside = sum((Path(piece[:-1]).contains_points(places) for piece in pieces), np.zeros(len(places)))
        assert inside.tolist() == (nearest == i).tolist()


def test_clusters_keep_their_colours_when_a_point_is_added():
    data, rng = sample("blobs", n=90), np.random.default_rng(0)
    before = fit("kmeans", data, {"n_clusters": 3})
    renumbered = 0
    for _ in range(20):
        x, y = rng.normal(size=2)
        data = points([*data["x"], x], [*data["y"], y])
        after = fit("kmeans", data, {"n_clusters": 3}, anchors=before["anchors"])
        colors = [np.array(reply["colors"])[reply["predictions"][:90]] for reply in (before, after)]
        assert (colors[0] != colors[1]).sum() <= 2
        renumbered += before["predictions"][:3] != after["predictions"][:3]
        before = after
    assert renumbered, "the clusters never changed their numbers, so this showed nothing"


@pytest.mark.parametrize("centres", [[(-5, 0), (0, 1), (5, -1)], [(0, 5), (0, 0), (0, -5)]])
def test_models_that_find_the_same_clusters_start_with_the_same_colours(centres):
    groups = np.random.default_rng(1).permutation(90) % 3
    data = points(*(np.array(centres)[groups] + np.random.default_rng(0).uniform(-0.5, 0.5, (90, 2))).T)
    for model, params in (
        ("kmeans", {"n_clusters": 3}),
        ("agglomerative", {"n_clusters": 3}),
        ("dbscan", {"eps": 1}),
    ):
        reply = fit(model, data, params)
        assert np.array(reply["colors"])[reply["predictions"]].tolist() == groups.tolist(), model


def test_one_more_cluster_takes_a_new_colour():
    data = sample("blobs")
    three = fit("kmeans", data, {"n_clusters": 3})
    assert sorted(fit("kmeans", data, {"n_clusters": 4}, anchors=three["anchors"])["colors"]) == [0, 1, 2, 3]


def test_fewer_clusters_are_numbered_from_one_to_k():
    data = sample("blobs")
    twelve = fit("kmeans", data, {"n_clusters": 12})
    assert sorted(fit("kmeans", data, {"n_clusters": 3}, anchors=twelve["anchors"])["colors"]) == [0, 1, 2]


def test_a_stuck_start_is_told_by_how_much_it_is_worse():
    data = points([0, 0, 3, 3], [0, 1, 0, 1])  # Split the short way the inertia is 1, and the long way 9.
    params = {"n_clusters": 2, "init": "random", "n_init": 20}
    inertias = blocks_of(fit("kmeans", data, params, explain={"topic": "restarts"}), "chart")[0]["series"][0]["y"]
    reply = fit("kmeans", data, params | {"replay": inertias.index(9)}, explain={"topic": "restarts"})
    assert blocks_of(reply, "buttons")[0]["label"] == "This start ends 800% worse"


def test_a_click_on_the_elbow_gives_the_run_that_its_dot_stands_for():
    data = sample("blobs", n=200)
    params = {"n_clusters": 3, "init": "random-locations", "n_init": 1}
    elbow = blocks_of(fit("kmeans", data, params, seed=2, explain={"topic": "k"}), "chart")[0]
    clicked = [fit("kmeans", data, params | action["params"], seed=2) for action in elbow["actions"]]
    assert [reply["headline"]["value"] for reply in clicked] == elbow["series"][0]["y"]


def test_links_are_drawn_for_every_cluster_of_a_large_set():
    reply = fit("kmeans", sample("blobs", n=4000), {"n_clusters": 3}, at_step=1)
    links = [len(mark["path"]) / 6 for mark in marks_of(reply, "lines", "link")]
    assert links == pytest.approx(np.bincount(reply["predictions"]) * 1500 / 4000, rel=0.1)


def test_centres_placed_by_hand_keep_their_order_whatever_the_colours_were():
    data = sample("blobs")
    centres = [[-2, -1], [2, -1], [0, 1.5]]
    assert fit("kmeans", data, {"n_clusters": 3, "init": centres}, anchors=centres[::-1])["colors"] == [0, 1, 2]
