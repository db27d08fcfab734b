import numpy as np
import pytest
from sklearn.cluster import DBSCAN
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import scale

import boundarylab
from boundarylab.catalog.entries import suits
from boundarylab.catalog.params import DataTraits
from tests.helpers import blocks_of, fit, in_data_units, marks_of, points, random_problem, sample, xy_of

# A row of four, a border point at its end, and a straggler.
ROW = points([0, 1, 2, 3, 9], [0] * 5)
ROW_PARAMS = {"eps": 1, "min_samples": 3}


@pytest.mark.parametrize("seed", range(12))
def test_it_agrees_with_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    X = random_problem(seed, 150)[0]
    X = np.round(X * 4) / 4 if seed % 2 else X  # Duplicates, and distances of exactly ε.
    params = {"eps": float(rng.choice([0.25, 0.5, 0.75])), "min_samples": int(rng.integers(1, 9))}
    ours, theirs = boundarylab.fit("dbscan", X, **params), DBSCAN(**params).fit(X)
    assert ours.predict(X).tolist() == theirs.labels_.tolist()
    assert ours.summary["n_core"] == len(theirs.core_sample_indices_)
    assert ours.summary["n_noise"] == (theirs.labels_ == -1).sum()


@pytest.mark.parametrize(("stretch", "shift"), [(2.0**-600, 0), (2.0**90, 0), (1, 2.0**31)])
def test_units_and_shifts_change_nothing(stretch, shift):
    X = random_problem(0, 150)[0]
    moved = X * stretch + shift
    found = boundarylab.fit("dbscan", moved, eps=0.5 * stretch).predict(moved)
    assert found.tolist() == DBSCAN(0.5).fit(X).labels_.tolist()


def test_standardised_it_measures_in_standard_deviations():
    X = random_problem(0, 150)[0] * [1000, 0.01]
    found = boundarylab.fit("dbscan", X, eps=0.3, standardize=True).predict(X)
    assert found.tolist() == DBSCAN(0.3).fit(scale(X)).labels_.tolist()


def test_a_cluster_spreads_step_by_step():
    steps = [fit("dbscan", ROW, ROW_PARAMS, at_step=step)["predictions"] for step in range(5)]
    _ = None
    assert steps == [[_, _, _, _, _], [_, 0, _, _, _], [0, 0, 0, _, _], [0, 0, 0, 0, _], [0, 0, 0, 0, -1]]
    reply = fit("dbscan", ROW, ROW_PARAMS)
    assert reply["summary"] == {"n_clusters": 1, "n_core": 2, "n_border": 2, "n_noise": 1}
    assert "spreads to 2 points" in reply["steps"][2]["caption"]
    assert "stops here" in reply["steps"][3]["caption"]


def test_a_long_run_has_few_steps():
    reply = fit("dbscan", points(range(1000), [0] * 1000), {"eps": 1, "min_samples": 2})
    assert len(reply["steps"]) <= 202
    assert set(reply["predictions"]) == {0}


@pytest.mark.parametrize(("x", "answer", "said"), [(1, 0, "is a core point"), (3, 0, "border"), (9.05, -1, "noise")])
def test_why_tells_the_kind_of_a_point(x, answer, said):
    probe = fit("dbscan", ROW, ROW_PARAMS, probe=[x, 0])["probe"]
    assert probe["answer"] == answer
    assert said in probe["lines"][1]


def test_the_circle_has_the_radius_eps():
    reply = fit("dbscan", ROW, ROW_PARAMS, at_step=1)
    circle = in_data_units(reply, marks_of(reply, "lines")[0]["path"])[:-1]
    assert np.hypot(*(circle - [1, 0]).T) == pytest.approx(1, abs=0.002)


def test_a_click_on_the_k_distance_curve_makes_that_many_core_points():
    data = sample("moons", n=90)
    chart = blocks_of(fit("dbscan", data, explain={"topic": "neighbours"}), "chart")[0]
    curve = chart["series"][0]
    kth = np.sort(NearestNeighbors(n_neighbors=5).fit(xy_of(data)).kneighbors(xy_of(data))[0][:, -1])
    assert curve["y"] == pytest.approx(kth[np.array(curve["x"], dtype=int) - 1], rel=0.01)
    for n_core, action in list(zip(curve["x"], chart["actions"], strict=True))[::9]:
        reply = fit("dbscan", data, action["params"], explain={"topic": "neighbours"})
        assert reply["summary"]["n_core"] == n_core == blocks_of(reply, "chart")[0]["current"]


@pytest.mark.parametrize(("min_samples", "advice"), [(5, "larger ε"), (6, "Add points")])
def test_with_no_core_point_it_advises_what_would_help(min_samples, advice):
    assert advice in fit("dbscan", ROW, {"min_samples": min_samples})["stop"]["reason"]


@pytest.mark.parametrize("n_groups", [1, 2, 9])
def test_its_start_finds_how_many_groups_a_table_has(n_groups):
    centres = np.column_stack(np.divmod(np.arange(n_groups), 3)) * 10
    X = centres.repeat(120, axis=0) + np.random.default_rng(0).normal(size=(120 * n_groups, 2))
    starts = suits(DataTraits(None, same_units=False, length_scale=1, places=X))
    model = boundarylab.fit("dbscan", X, **{key: starts[key] for key in ("eps", "min_samples", "standardize")})
    assert model.summary["n_clusters"] == n_groups
    assert model.summary["n_noise"] < 0.1 * len(X)


@pytest.mark.parametrize("n", [200, 3000])
@pytest.mark.parametrize(("name", "n_groups"), [("moons", 2), ("circles", 2), ("blobs", 3)])
def test_its_start_suits_a_set_with_clear_gaps(name, n_groups, n):
    data = sample(name, n=n, noise=0.1)
    starts = suits(DataTraits(n_groups, same_units=True, length_scale=1, places=xy_of(data)))
    reply = fit("dbscan", data, {key: starts[key] for key in ("eps", "min_samples")})
    assert reply["summary"]["n_clusters"] == n_groups
    assert reply["metrics"]["train"]["adjusted_rand_index"] > 0.85
