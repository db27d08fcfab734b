import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score
from sklearn.mixture import GaussianMixture

import boundarylab
from tests.helpers import blocks_of, fit, in_data_units, marks_of, points, random_problem, sample

SHAPES = ["full", "tied", "diag", "spherical"]


def from_the_same_start(ours, X, shape):
    start = ours.at(0).summary
    full = np.linalg.inv(start["covariances"])
    precisions = {"full": full, "tied": full[0], "diag": full.diagonal(0, 1, 2), "spherical": full[:, 0, 0]}[shape]
    inits = {"weights_init": start["weights"], "means_init": start["means"], "precisions_init": precisions}
    return GaussianMixture(len(full), covariance_type=shape, **inits).fit(X)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("seed", range(3))
def test_it_agrees_with_scikit_learn_from_the_same_start(shape, seed):
    X = random_problem(seed, 150)[0] @ [[1, 0.6], [0, 0.7]]
    ours = boundarylab.fit("gaussian_mixture", X, n_components=3, covariance_type=shape, seed=seed)
    theirs = from_the_same_start(ours, X, shape)
    assert sum(step["phase"] == "maximise" for step in ours.steps) == theirs.n_iter_
    assert np.array(ours.summary["means"]) == pytest.approx(theirs.means_, abs=1e-4)
    assert ours.summary["log_likelihood"] == pytest.approx(theirs.score(X), abs=1e-5)
    assert ours.summary["bic"] == pytest.approx(theirs.bic(X), abs=0.01)
    assert ours.predict(X * 1.5).tolist() == theirs.predict(X * 1.5).tolist()
    assert np.diff([step["log_likelihood"] for step in ours.steps]).min() > -1e-9


@pytest.mark.parametrize("direction", [(1, 0), (0, 1), (0.7, 0.7)])
@pytest.mark.parametrize("k", [2, 3, 5])
def test_it_finds_blobs_that_lie_in_a_row(direction, k):
    groups = np.arange(30 * k) % k
    for seed in range(5):
        X = 8 * np.outer(groups, direction) + np.random.default_rng(seed).normal(size=(len(groups), 2))
        found = boundarylab.fit("gaussian_mixture", X, n_components=k, seed=seed).predict(X)
        assert adjusted_rand_score(groups, found) > 0.95, seed


def test_units_and_shifts_change_only_the_density():
    X = random_problem(0, 150)[0]
    moved = X * [1e-9, 1e4] + [0, 1.7e9]
    plain, other = (boundarylab.fit("gaussian_mixture", each, n_components=3) for each in (X, moved))
    assert other.predict(moved).tolist() == plain.predict(X).tolist()
    assert other.summary["log_likelihood"] == pytest.approx(plain.summary["log_likelihood"] - np.log(1e-5))


@pytest.mark.parametrize("shape", SHAPES)
def test_a_component_on_one_point_stays_finite(shape):
    data = points([0, 0, 0, 5, 9], [1, 1, 1, 7, 2])
    reply = fit("gaussian_mixture", data, {"n_components": 3, "covariance_type": shape}, probe=[1e30, 0])
    assert 5 < reply["summary"]["log_likelihood"] < 15
    assert sorted(reply["summary"]["weights"]) == pytest.approx([0.2, 0.2, 0.6])


def test_more_starts_are_never_worse():
    data = sample("spirals", n=150)
    found = [fit("gaussian_mixture", data, {"n_components": 6, "n_init": n})["headline"]["value"] for n in (1, 3, 9)]
    assert found == sorted(found)
    assert found[0] < found[-1]


def test_e_moves_the_shares_and_m_the_ellipses():
    data = sample("moons")
    e, m, next_e = (fit("gaussian_mixture", data, {"n_components": 3}, at_step=step) for step in (1, 2, 3))
    assert marks_of(e, "pies") == marks_of(m, "pies") != marks_of(next_e, "pies")
    assert marks_of(e, "lines", "fit") != marks_of(m, "lines", "fit") == marks_of(next_e, "lines", "fit")
    assert np.sum(marks_of(e, "pies")[0]["shares"], axis=1) == pytest.approx(1, abs=0.02)


def test_the_ellipse_lies_two_standard_deviations_out():
    reply = fit("gaussian_mixture", sample("stretched"))
    gaps = in_data_units(reply, marks_of(reply, "lines", "fit")[0]["path"]) - reply["summary"]["means"][0]
    assert (gaps @ np.linalg.inv(reply["summary"]["covariances"][0]) * gaps).sum(axis=1) == pytest.approx(4, abs=0.01)


def test_bic_finds_three_blobs_and_a_click_shows_that_fit():
    data = sample("blobs", n=150, noise=0.3)
    chart = blocks_of(fit("gaussian_mixture", data, explain={"topic": "k"}), "chart")[0]
    bics = chart["series"][0]["y"]
    assert np.argmin(bics) + 1 == 3
    assert fit("gaussian_mixture", data, chart["actions"][4]["params"])["summary"]["bic"] == bics[4]


@pytest.mark.parametrize(("n_blobs", "said"), [(12, "least at k = 12."), (25, "still falling at k = 20")])
def test_bic_is_followed_until_it_turns(n_blobs, said):
    turn = 2.4 * np.arange(n_blobs)
    centres = np.sqrt(turn)[:, None] * np.column_stack([np.cos(turn), np.sin(turn)])
    X = centres.repeat(20, axis=0) + np.random.default_rng(0).normal(0, 0.03, (20 * n_blobs, 2))
    reply = fit("gaussian_mixture", points(*X.T), explain={"topic": "k"})
    assert said in reply["explanation"][0]["text"]


def test_a_component_that_collapses_does_not_win_the_bic():
    reply = fit("gaussian_mixture", sample("blobs", n=24, noise=0.2), explain={"topic": "k"})
    assert np.argmin(blocks_of(reply, "chart")[0]["series"][0]["y"]) + 1 > 5
    assert reply["explanation"][0]["text"].endswith("least at k = 3.")
    assert "shrunk" in reply["explanation"][-1]["text"]
