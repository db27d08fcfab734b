import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import cross_validate

from boundarylab.algorithms.run import Clock
from boundarylab.api.compare import ScoreRequest, validate
from boundarylab.api.learning import LearningRequest, learn
from boundarylab.catalog.problem import Points
from boundarylab.evaluation.learning import trainings
from boundarylab.limits import RefusalError
from tests.helpers import points, sample, xy_of


def place(data, model, index, clock=None, **panel):
    return learn(LearningRequest(points=data, panel={"model": model, **panel}, index=index), clock or Clock())


@pytest.mark.parametrize("index", [0, 3])
@pytest.mark.parametrize(
    ("name", "model", "task", "peer"),
    [
        ("moons", "logistic", "classification", LogisticRegression(tol=1e-10)),
        ("sine", "linear", "regression", LinearRegression()),
    ],
)
def test_a_place_has_scikit_learns_scores_on_the_same_rows(name, model, task, peer, index):
    data = sample(name, n=103)
    reply = place(data, model, index)
    problem = Points.of(xy_of(data), data["label"]).problem(task)
    splits = trainings(problem, reply["sizes"][index], 0)
    assert {len(rows) for rows, _ in splits} == {reply["sizes"][index]}
    wanted = cross_validate(peer, problem.X, problem.y, cv=splits, return_train_score=True)
    assert reply["folds"] == pytest.approx(wanted["test_score"])
    assert reply["train"] == pytest.approx(wanted["train_score"].mean())


def test_sizes_are_nested_hold_every_class_in_proportion_and_never_the_fold_itself():
    data = sample("imbalanced", n=400)
    problem = Points.of(xy_of(data), data["label"]).problem("classification")
    for (few, held), (more, _) in zip(trainings(problem, 4, 0), trainings(problem, 200, 0), strict=True):
        assert set(few) < set(more)
        assert not set(more) & set(held)
        assert [np.count_nonzero(problem.y[rows]) for rows in (few, more)] == [1, 20]


def test_the_curve_ends_on_the_scoreboards_figure_and_test_points_play_no_part():
    data = sample(n=103)
    wild = points([40, -30], [-50, 20], "01")
    both = {key: wild[key] + data[key] for key in wild} | {"test": [True] * 2 + [False] * 103}
    last = place(both, "knn", 7)
    assert last["sizes"][-1] == 82
    assert last["folds"] == validate(ScoreRequest(points=data, panel={"model": "knn"}), Clock())["folds"]
    assert place(both, "knn", 2) == place(data, "knn", 2)


def test_what_cannot_be_scored_says_why():
    with pytest.raises(RefusalError, match="no right answers"):
        place(sample(), "kmeans", 0)
    with pytest.raises(RefusalError, match="at least 5 training points"):
        place(sample(n=4), "knn", 0)
    with pytest.raises(RefusalError, match="should be below 8"):
        place(sample(), "knn", 8)
    late = place(sample(), "knn", 0, Clock(-1))
    assert (late["train"], late["mean"]) == (None, None)
    assert "time ran out" in late["note"]
