"""Gradient boosting, against a worked example and scikit-learn."""

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor
from sklearn.metrics import log_loss

from boundarylab.algorithms.run import Clock
from boundarylab.boundaries.view import View
from boundarylab.catalog.entries import CATALOG
from boundarylab.catalog.gradient_boosting.residual_tree import ResidualTree
from boundarylab.catalog.problem import Points
from tests.helpers import blocks_of, fit, points, random_problem, sample

MODEL = "gradient_boosting"


def fitted(xy, label=None, seed=0, **params):
    task = "regression" if label is None else "classification"
    problem = Points.of(xy, None if label is None else [str(name) for name in label]).problem(task, seed)
    return CATALOG[MODEL].spec(task, params, seed).fit(problem, Clock())


def test_two_rounds_by_hand():
    data = points([1, 2, 3, 4], [0, 2, 8, 10])
    params = {"n_estimators": 2, "learning_rate": 0.5, "max_depth": 1}
    # The mean is 5. The residuals −5, −3, 3, 5 give leaves of ∓4, and then −3, −1, 1, 3 leaves of ∓2.
    first = fit(MODEL, data, params, task="regression", at_step=0)
    assert first["predictions"] == [3, 3, 7, 7]
    assert "falls from 17 to 5" in first["steps"][0]["caption"]
    second = fit(MODEL, data, params, task="regression", explain={"topic": "residuals"})
    assert second["predictions"] == [2, 2, 8, 8]
    residuals, tree = blocks_of(second, "chart")[0]["series"]
    assert (residuals["y"], tree["y"]) == ([-3, -1, 1, 3], [-2, -2, 2, 2])


@pytest.mark.parametrize(("seed", "depth", "rate"), [(0, 1, 1.0), (1, 3, 0.1), (2, 5, 0.4)])
def test_every_round_regresses_as_scikit_learn_does(seed, depth, rate):
    xy, _ = random_problem(seed, 150)
    params = {"n_estimators": 30, "max_depth": depth, "learning_rate": rate}
    ours = fitted(xy, **params)
    theirs = GradientBoostingRegressor(**params).fit(xy[:, :1], xy[:, 1])
    X = np.linspace(-6, 6, 97)[:, None]
    for step, expected in enumerate(theirs.staged_predict(X)):
        assert ours.predict(X, step) == pytest.approx(expected, abs=1e-9)
    assert [step["loss"] for step in ours.steps()] == pytest.approx(theirs.train_score_)


@pytest.mark.parametrize(("n_classes", "depth", "rate"), [(2, 1, 1.0), (2, 3, 0.1), (3, 2, 0.3), (5, 1, 0.1)])
def test_every_round_classifies_as_scikit_learn_does(n_classes, depth, rate):
    # At the training points, where it does not matter which of two axes makes the same split.
    xy, label = random_problem(n_classes + depth, 203, n_classes)
    params = {"n_estimators": 20, "max_depth": depth, "learning_rate": rate}
    ours = fitted(xy, label, **params)
    theirs = GradientBoostingClassifier(**params, random_state=0).fit(xy, label)
    for step, expected in enumerate(theirs.staged_predict_proba(xy)):
        assert pytest.approx(expected, abs=1e-9) == ours.probabilities(xy, step).T
        assert ours.loss(step) == pytest.approx(log_loss(label, expected))
    assert (ours.predict(xy, ours.last) == theirs.predict(xy)).all()


def test_the_threshold_sees_the_same_probabilities_on_the_grid():
    model = fitted(*random_problem(0, 100, 2))
    view = View((-3, 3), (-2, 4), 30)
    assert model.score_grid(view, 40, Clock()).ravel() == pytest.approx(model.probability(view.pixels(), 40))


def test_a_share_of_the_points_is_drawn_anew_and_the_tree_shown_is_the_tree_added():
    xy, label = random_problem(0, 90)
    model = fitted(xy, label, subsample=0.5, n_estimators=6)
    shown = [ResidualTree.of(model, t, 2, Clock()) for t in range(6)]
    assert {len(tree.tree.points) for tree in shown} == {45}
    assert len({frozenset(tree.tree.points.tolist()) for tree in shown}) == 6
    for t, tree in enumerate(shown):
        leaves = tree.tree.nodes["prediction"][[tree.tree.leaf_at(place) for place in xy]]
        assert model.F(xy, t)[2] - model.F(xy, t - 1)[2] == pytest.approx(0.1 * leaves)
    assert fitted(xy, label, seed=1, subsample=0.5, n_estimators=6).loss(5) != model.loss(5)


def test_units_change_nothing():
    xy, _ = random_problem(0, 100)
    moved = xy * [1e3, 1e-12] + [1.7e9, 0]
    assert fitted(moved).predict(moved[:, :1].copy(), 99) * 1e12 == pytest.approx(
        fitted(xy).predict(xy[:, :1].copy(), 99)
    )


def test_a_tie_has_the_same_answer_in_the_picture():
    xy = np.array([[0, 0], [0, 0], [1, 1], [2, 0], [1, 2], [2, 2.0]])
    model = fitted(xy, "abaabb", max_depth=None)
    view = View.around(xy, 30)
    assert (model.grid(view, model.last).ravel() == model.predict(view.pixels(), model.last)).all()


def test_too_high_a_learning_rate_stops_and_says_so():
    reply = fit(MODEL, sample("sine"), {"learning_rate": 10, "n_estimators": 500}, task="regression")
    assert len(reply["steps"]) < 10
    assert "rises" in reply["steps"][-1]["caption"]
    assert not reply["stop"]["converged"]
    assert "learning rate" in reply["stop"]["reason"]


def test_the_test_loss_is_charted_and_leaves_out_a_class_that_was_never_seen():
    xy, label = random_problem(0, 120, 2)
    label[0] = 7
    test = np.arange(120) % 3 == 0
    reply = fit(MODEL, points(*xy.T, label, test), {"n_estimators": 10}, explain={"topic": "residuals"})
    model = fitted(xy[~test], label[~test], n_estimators=10)
    expected = [log_loss(label[test][1:], model.probability(xy[test][1:], step)) for step in range(-1, 10)]
    assert blocks_of(reply, "chart")[0]["series"][1]["y"] == pytest.approx(expected)


@pytest.mark.parametrize(("rate", "converged"), [(1.5, True), (2.5, False)])
def test_a_sum_that_ends_worse_than_it_began_says_so(rate, converged):
    stop = fit(MODEL, sample("sine"), {"learning_rate": rate, "n_estimators": 5}, task="regression")["stop"]
    assert (stop["converged"], "overshoot" in stop["reason"]) == (converged, not converged)
