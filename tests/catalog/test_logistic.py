import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from tests.helpers import blocks_of, fit, points, random_problem


def oracle(cost):
    strength = {"alpha": 1 / cost} if "alpha" in LogisticRegression().get_params() else {"C": cost}
    return LogisticRegression(**strength, solver="newton-cg", tol=1e-10, max_iter=1000)


@pytest.mark.parametrize("n_classes", [2, 3, 7])
@pytest.mark.parametrize("cost", [0.01, 1, 1000])
def test_the_weights_are_scikit_learns(n_classes, cost):
    xy, label = random_problem(n_classes, n_classes=n_classes)
    xy = xy * [5, 0.3] + [2, -1]
    reply, expected = fit("logistic", points(*xy.T, label), {"C": cost}), oracle(cost).fit(xy, label)
    assert reply["stop"]["converged"]
    assert np.ravel(reply["summary"]["w"]) == pytest.approx(expected.coef_.ravel(), abs=1e-4)
    assert np.ravel(reply["summary"]["b"]) == pytest.approx(expected.intercept_, abs=1e-3)
    assert (np.diff([step["objective"] for step in reply["steps"]]) < 0).all()


def test_standardising_is_scikit_learns_scaler_whatever_the_units():
    xy, label = random_problem(1)
    scaled = StandardScaler().fit_transform(xy)
    reply = fit("logistic", points(*(xy * [1e12, 1e-12]).T, label), {"C": 0.05, "standardize": True})
    assert reply["predictions"] == [str(k) for k in oracle(0.05).fit(scaled, label).predict(scaled)]


def test_the_sigmoid_gives_scikit_learns_probability_at_the_pin():
    xy, label = random_problem(4, n_classes=2)
    reply = fit("logistic", points(*xy.T, label), probe=[0.5, 1], explain={"topic": "probabilities"})
    (chart,) = blocks_of(reply, "chart")
    *dots, curve = chart["series"]
    expected = oracle(1).fit(xy, label)
    assert np.interp(chart["current"], curve["x"], curve["y"]) == pytest.approx(
        expected.predict_proba([[0.5, 1]])[0, 1], abs=1e-5
    )
    for k in (0, 1):
        assert dots[k]["x"] == pytest.approx(expected.decision_function(xy[label == k]), abs=1e-4)
        assert set(dots[k]["y"]) == {k}


def test_a_weight_that_symmetry_makes_zero_is_zero():
    summary = fit("logistic", points([-0.3, -0.3, 0.3, 0.3], [0.1, 0.7, 0.7, 0.1], "aabb"))["summary"]
    assert (summary["w"][1], summary["b"]) == (0, 0)


def test_a_far_shift_changes_no_slope():
    xy, label = random_problem(2)
    plain, far = (fit("logistic", points(xy[:, 0] + shift, xy[:, 1], label)) for shift in (0, 1.7e9))
    assert far["predictions"] == plain["predictions"]
    assert np.ravel(far["summary"]["w"]) == pytest.approx(np.ravel(plain["summary"]["w"]), abs=1e-6)


@pytest.mark.parametrize("labels", ["aaabbb", "aabbcc"])
def test_separable_points_in_huge_units_converge(labels):
    reply = fit("logistic", points(np.arange(6) * 1e15, np.arange(6) * 1e15, labels), {"C": 1e12})
    assert (reply["predictions"], reply["stop"]["converged"]) == (list(labels), True)


def test_an_axis_too_small_to_pay_for_does_not_disturb_the_other():
    xy, label = random_problem(3)
    reply = fit("logistic", points(xy[:, 0], xy[:, 1] * 1e-20, label))
    assert np.array(reply["summary"]["w"])[:, 0] == pytest.approx(oracle(1).fit(xy[:, :1], label).coef_[:, 0], abs=1e-4)
