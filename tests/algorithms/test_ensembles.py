import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier, AdaBoostRegressor, RandomForestClassifier, RandomForestRegressor
from sklearn.tree import DecisionTreeClassifier

from boundarylab.algorithms.chance import bootstrap
from boundarylab.algorithms.run import Clock
from boundarylab.algorithms.voting import weighted_median
from boundarylab.catalog.forest.fitted import FittedForest
from boundarylab.catalog.forest.params import ForestClassifierParams, ForestRegressorParams
from boundarylab.catalog.problem import Points
from tests.helpers import fit, points, random_problem, sample, xy_of


def test_a_bootstrap_is_fair_and_leaves_out_a_share_of_one_in_e():
    drawn = np.array([bootstrap(100, 100, key) for key in range(2000)])
    assert (drawn.sum(axis=1) == 100).all()
    assert drawn.mean(axis=0) == pytest.approx(np.ones(100), abs=0.09)
    assert (drawn == 0).mean() == pytest.approx(0.99**100, abs=0.005)


def test_one_more_point_leaves_the_other_draws_alone():
    changes = [np.abs(bootstrap(201, 201, key)[:200] - bootstrap(200, 200, key)).sum() for key in range(50)]
    assert np.mean(changes) < 3


@pytest.mark.parametrize("seed", range(4))
def test_a_forest_is_as_accurate_as_scikit_learns(seed):
    xy, label = random_problem(seed, n=2400)
    reply = fit("forest", points(*xy.T, label, np.arange(2400) >= 400), {"max_samples": 0.7})
    peer = RandomForestClassifier(max_samples=0.7, oob_score=True, random_state=0).fit(xy[:400], label[:400])
    assert reply["metrics"]["test"]["accuracy"] == pytest.approx(peer.score(xy[400:], label[400:]), abs=0.015)
    assert reply["summary"]["oob_score"] == pytest.approx(peer.oob_score_, abs=0.03)


@pytest.mark.parametrize(("model", "peer"), [("forest", RandomForestRegressor), ("adaboost", AdaBoostRegressor)])
def test_regression_ensembles_fit_as_well_as_scikit_learns(model, peer):
    data = sample("sine", n=1300) | {"test": [i >= 300 for i in range(1300)]}
    xy = xy_of(data)
    theirs = peer(random_state=0).fit(xy[:300, :1], xy[:300, 1]).score(xy[300:, :1], xy[300:, 1])
    assert fit(model, data, task="regression")["metrics"]["test"]["r2"] == pytest.approx(theirs, abs=0.015)


def forest_of(params, task="classification"):
    xy, label = random_problem(3)
    forest = FittedForest(Points.of(xy, label.astype(str).tolist()).problem(task), params, Clock())
    return forest, np.array([member.draws for member in forest.members])


def test_the_vote_and_the_out_of_bag_score_by_hand():
    forest, drawn = forest_of(ForestClassifierParams(n_estimators=6, max_samples=0.5))
    xy = forest.problem.X
    label = forest.problem.y
    votes = np.eye(3)[[tree.predict(xy).astype(int) for tree in forest.trees]]
    assert (drawn.sum(axis=1) == 40).all()
    for step in range(6):
        assert forest.predict(xy, step).tolist() == votes[: step + 1].sum(axis=0).argmax(axis=1).tolist()
        unseen = (votes * (drawn == 0)[..., None])[: step + 1].sum(axis=0)
        judged = unseen.any(axis=1)
        assert forest.summary(step)["oob_score"] == pytest.approx((unseen.argmax(axis=1) == label)[judged].mean())


def test_the_out_of_bag_r2_by_hand():
    forest, drawn = forest_of(ForestRegressorParams(n_estimators=30), "regression")
    y = forest.problem.y
    answers = forest.tree_predictions(forest.problem.X, 29)
    unseen = (answers * (drawn == 0)).sum(axis=0) / (drawn == 0).sum(axis=0)
    assert forest.summary(29)["oob_score"] == pytest.approx(1 - np.mean((unseen - y) ** 2) / y.var())


def test_an_axis_is_drawn_once_a_tree_or_at_each_split():
    def axes_used(per):
        forest, _ = forest_of(ForestClassifierParams(n_estimators=12, features_per=per))
        return {frozenset(tree.axis[tree.left >= 0].tolist()) for tree in forest.trees}

    assert axes_used("tree") == {frozenset([0]), frozenset([1])}
    assert axes_used("split") == {frozenset([0, 1])}


@pytest.mark.parametrize(("n_classes", "depth", "rate"), [(2, 1, 1), (2, 2, 0.5), (3, 1, 1), (5, 2, 0.7)])
@pytest.mark.parametrize("seed", range(3))
def test_adaboost_has_scikit_learns_errors_and_half_its_alphas(seed, n_classes, depth, rate):
    xy, label = random_problem(seed + 10, n=300, n_classes=n_classes)
    reply = fit("adaboost", points(*xy.T, label), {"n_estimators": 8, "max_depth": depth, "learning_rate": rate})
    learner = DecisionTreeClassifier(max_depth=depth)
    peer = AdaBoostClassifier(learner, n_estimators=8, learning_rate=rate, random_state=0).fit(xy, label)
    assert [step["error"] for step in reply["steps"]] == pytest.approx(peer.estimator_errors_)
    assert [step["alpha"] for step in reply["steps"]] == pytest.approx(peer.estimator_weights_ / 2)
    assert reply["predictions"] == peer.predict(xy).astype(str).tolist()


def test_the_weighted_median():
    predictions = np.array([[1.0, 9.0], [2.0, 5.0], [7.0, 3.0]])
    assert weighted_median(predictions, np.array([1.0, 1.0, 1.0])).tolist() == [2, 5]
    assert weighted_median(predictions, np.array([1.0, 1.0, 3.0])).tolist() == [7, 3]
