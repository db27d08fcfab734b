import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.linear_model import Perceptron
from sklearn.preprocessing import StandardScaler

from boundarylab.algorithms.planes import separable
from tests.helpers import fit, in_data_units, marks_of, points, random_problem, sample, xy_of


@pytest.mark.parametrize("passes", [1, 3, 40])
def test_two_classes_follow_scikit_learn_update_for_update(passes):
    xy, label = random_problem(5, n_classes=2)
    xy = StandardScaler().fit_transform(xy)
    oracle = Perceptron(max_iter=passes, tol=None, shuffle=False).fit(xy, label)
    summary = fit("perceptron", points(*xy.T, label), {"max_iter": passes, "shuffle": False})["summary"]
    # Each of our two classes takes the whole update, so their difference is twice the usual vector.
    assert [*summary["w"], summary["b"]] == pytest.approx(2 * np.append(oracle.coef_, oracle.intercept_), abs=1e-9)


def test_it_separates_three_classes_far_from_zero():
    data = sample("blobs", noise=0.1)
    reply = fit("perceptron", data | {"x": [x + 1.7e9 for x in data["x"]]})
    assert (reply["predictions"], reply["stop"]["converged"]) == (data["label"], True)
    assert "notice" not in reply["summary"]


def test_it_says_when_no_line_exists_and_bounds_its_steps():
    reply = fit("perceptron", sample("xor", n=1000))
    assert not reply["stop"]["converged"]
    assert "cannot separate" in reply["stop"]["reason"]
    assert reply["summary"]["notice"] == reply["stop"]["reason"]
    assert len(reply["steps"]) < 100 < 100_000 < reply["summary"]["n_updates"]


def test_too_few_passes_are_not_blamed_on_the_data():
    data = points([0, 10, 10.1, 11], [0] * 4, "aabb")
    assert "more passes" in fit("perceptron", data, {"max_iter": 1})["summary"]["notice"]
    assert fit("perceptron", data, {"max_iter": 100_000})["predictions"] == list("aabb")


def test_the_ringed_point_was_wrong_a_step_before():
    data = sample("moons")
    for step in range(2, 12):
        reply = fit("perceptron", data, at_step=step)
        ringed = in_data_units(reply, marks_of(reply, "rings", "accent")[0]["at"])
        point = np.linalg.norm(xy_of(data) - ringed, axis=1).argmin()
        assert fit("perceptron", data, at_step=step - 1)["predictions"][point] != data["label"][point]


def test_the_seed_matters_only_when_shuffling():
    def summaries(shuffle):
        return [fit("perceptron", sample(), {"shuffle": shuffle}, seed=seed)["summary"] for seed in (0, 1)]

    assert summaries(True)[0] != summaries(True)[1]
    assert summaries(False)[0] == summaries(False)[1]


def test_separability_agrees_with_a_linear_program():
    outcomes = set()
    for seed in range(150):
        first, second = np.random.default_rng(seed).integers(0, 4, size=(2, 3, 2)) + np.array([[[0.0]], [[1.0]]])
        signed = np.vstack([-np.column_stack([first, np.ones(3)]), np.column_stack([second, np.ones(3)])])
        feasible = linprog(np.zeros(3), A_ub=signed, b_ub=-np.ones(6), bounds=(None, None)).success
        assert separable(first, second) == feasible, seed
        outcomes.add(feasible)
    assert outcomes == {True, False}
