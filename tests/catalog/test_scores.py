"""The Scores tab: figures by class, the threshold and the curves, for every classifier of the catalog."""

import numpy as np
import pytest
from sklearn import metrics as oracle
from sklearn.ensemble import AdaBoostClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from boundarylab.algorithms.run import Clock
from boundarylab.boundaries.view import View
from boundarylab.catalog.entries import CATALOG
from boundarylab.catalog.problem import Points
from boundarylab.evaluation.curves import Curves
from boundarylab.limits import RefusalError
from tests.helpers import blocks_of, fit, marks_of, points, raster_colors, sample, xy_of

CLASSIFIERS = [name for name, entry in CATALOG.items() if "classification" in entry.variants]
VIEW = {"x": [-4.1, 4.3], "y": [-3.2, 3.1], "resolution": 24}
MOONS = sample("moons", n=90, noise=0.7) | {"test": [i >= 60 for i in range(90)]}
LABEL = np.array(MOONS["label"])
TEST = np.array(MOONS["test"])


def scored(model, data=MOONS, params=None, fields=None, **look):
    return fit(model, data, params, explain={"topic": "scores", **look}, view=VIEW, **(fields or {}))


def fitted_to_moons(model, params=None):
    problem = Points.of(xy_of(MOONS), MOONS["label"], TEST).problem("classification")
    return CATALOG[model].spec("classification", params).fit(problem, Clock())


def words_of(reply):
    return " ".join(block["text"] for block in blocks_of(reply, "text"))


@pytest.mark.parametrize("seed", range(6))
def test_the_curves_are_scikit_learns_also_where_scores_tie(seed):
    rng = np.random.default_rng(seed)
    positive = rng.random(80) < 0.3
    scores = (rng.normal(size=80) + positive).round(seed % 3 * 2)
    curves = Curves.of(scores, positive)
    rate, recall, thresholds = oracle.roc_curve(positive, scores, drop_intermediate=False)
    assert np.array_equal(curves.thresholds, thresholds)
    assert np.allclose([curves.false_positive_rate, curves.recall], [rate, recall])
    precision, recall, _ = oracle.precision_recall_curve(positive, scores)
    assert np.allclose([curves.precision[::-1], curves.recall[::-1]], [precision, recall])
    assert curves.roc_auc == pytest.approx(oracle.roc_auc_score(positive, scores))
    assert curves.average_precision == pytest.approx(oracle.average_precision_score(positive, scores))


def test_figures_by_class_are_scikit_learns_and_undefined_ones_are_null_and_explained():
    # A stump never says c; d is only a test point; and no test point is b.
    data = points([0, 1, 2, 3, 4, 5, 6, 0, 5, 6], [0] * 10, "aaabbbcadc", [False] * 7 + [True] * 3)
    reply = scored("tree", data, {"max_depth": 1})
    for part, rows in {"train": slice(7), "test": slice(7, None)}.items():
        wanted = oracle.precision_recall_fscore_support(
            data["label"][rows], reply["predictions"][rows], labels=list("abcd"), average=None, zero_division=np.nan
        )
        for name, *figures in zip("abcd", *wanted[:3], strict=True):
            expected = [None if np.isnan(figure) else pytest.approx(figure) for figure in figures]
            assert list(reply["metrics"][part]["by_class"][name].values()) == expected
    assert "No point is called c or d" in words_of(reply)
    assert "None of these points is b" in words_of(reply)
    assert not blocks_of(reply, "slider")


@pytest.mark.parametrize(
    ("model", "params", "peer", "method"),
    [
        ("logistic", {}, LogisticRegression(tol=1e-10), lambda peer, X: peer.predict_proba(X)[:, 1]),
        ("knn", {}, KNeighborsClassifier(), lambda peer, X: peer.predict_proba(X)[:, 1]),
        ("svm", {"gamma": 0.5}, SVC(gamma=0.5, tol=1e-6), SVC.decision_function),
        # scikit-learn doubles Σ α·h and divides it by Σ α, with an α that is twice ours.
        (
            "adaboost",
            {"n_estimators": 3},
            AdaBoostClassifier(n_estimators=3),
            lambda peer, X: peer.decision_function(X) * peer.estimator_weights_.sum() / 4,
        ),
    ],
)
def test_a_score_is_scikit_learns(model, params, peer, method):
    fitted = fitted_to_moons(model, params)
    X = xy_of(MOONS)
    wanted = method(peer.fit(X[~TEST], LABEL[~TEST]), X)
    assert fitted.score_many(X, fitted.last, Clock()) == pytest.approx(wanted, abs=5e-3)


@pytest.mark.parametrize("model", CLASSIFIERS)
def test_every_classifier_answers_by_its_score_and_has_the_same_on_the_pixels(model):
    fitted = fitted_to_moons(model)
    view = View(VIEW["x"], VIEW["y"], VIEW["resolution"])
    for step in {min(1, fitted.last), fitted.last}:
        scores = fitted.score_many(view.pixels(), step, Clock())
        middle = 0 if fitted.probability(view.pixels()[:1], step) is None else 0.5
        clear = scores != middle
        assert np.array_equal(fitted.predict(view.pixels(), step)[clear], (scores > middle)[clear])
        assert fitted.score_grid(view, step, Clock()).ravel() == pytest.approx(scores, abs=1e-5)


@pytest.mark.parametrize("positive", ["0", "1"])
@pytest.mark.parametrize("model", CLASSIFIERS)
def test_a_click_on_a_curve_moves_the_picture_the_answers_and_the_dot_together(model, positive):
    roc = blocks_of(scored(model, positive=positive), "chart")[0]
    corner = len(roc["actions"]) // 2
    threshold = roc["actions"][corner]["look"]["threshold"]
    places = View(VIEW["x"], VIEW["y"], VIEW["resolution"]).pixels()
    fields = {"queries": points(*places.T), "probe": places[300].tolist()}
    reply = scored(model, fields=fields, positive=positive, threshold=threshold)

    roc, precision_recall = blocks_of(reply, "chart")
    assert roc["dot"] == [roc["series"][0][axis][corner] for axis in "xy"]
    actual, called = LABEL[TEST] == positive, np.array(reply["predictions"])[TEST] == positive
    figures = reply["metrics"]["test"]
    wanted = pytest.approx([oracle.recall_score(actual, called), oracle.precision_score(actual, called)])
    assert precision_recall["dot"] == wanted
    assert [figures["by_class"][positive][name] for name in ("recall", "precision")] == wanted
    assert reply["probe"]["answer"] == reply["query_predictions"][300]
    if "threshold" in reply:  # The corner may be the model's own.
        painted = raster_colors(marks_of(reply, "raster")[0]).ravel()
        assert [reply["classes"][color] for color in painted] == reply["query_predictions"]

    fitted = fitted_to_moons(model)
    scores = fitted.score_many(xy_of(MOONS)[TEST], fitted.last, Clock()) * (1 if positive == "1" else -1)
    assert figures["roc_auc"] == pytest.approx(oracle.roc_auc_score(actual, scores))
    assert figures["average_precision"] == pytest.approx(oracle.average_precision_score(actual, scores))


@pytest.mark.parametrize("model", CLASSIFIERS)
def test_at_its_own_threshold_the_tab_changes_no_answer(model):
    plain = fit(model, MOONS, view=VIEW)
    reply = scored(model, threshold=blocks_of(scored(model), "slider")[0]["start"], positive="0")
    assert (reply["predictions"], reply["boundary"]) == (plain["predictions"], plain["boundary"])
    assert "roc_auc" not in plain["metrics"]["test"]


@pytest.mark.parametrize(("positive", "threshold"), [("a", 0.1), ("b", 0.9)])
def test_a_score_equal_to_the_threshold_is_positive(positive, threshold):
    data = points(range(10), [0] * 10, "abbbbbbbbb")
    reply = scored("knn", data, {"n_neighbors": 10}, {"probe": [0, 0]}, positive=positive, threshold=threshold)
    assert set(reply["predictions"]) == {positive}
    assert f"is {threshold}, which is at least the threshold of {threshold}" in reply["probe"]["lines"][0]


def test_curves_that_the_points_cannot_give_are_said_to_be_missing():
    data = points(range(8), [0] * 8, "aaabbbaa", [False] * 6 + [True] * 2)
    none, only = (scored("logistic", data, positive=name) for name in "ba")
    assert "No test point is b" in words_of(none)
    assert (none["metrics"]["test"]["roc_auc"], none["metrics"]["test"]["average_precision"]) == (None, None)
    assert "Every test point is a" in words_of(only)
    assert [chart["square"]["title"] for chart in blocks_of(only, "chart")] == ["Precision-recall curve"]
    assert len(blocks_of(scored("logistic", data, part="train"), "chart")) == 2


def test_a_curve_of_many_points_is_thinned_and_keeps_its_area():
    reply = scored("logistic", sample("imbalanced", n=5000))
    curve = blocks_of(reply, "chart")[0]["series"][0]
    assert len(curve["x"]) <= 300
    assert np.trapezoid(curve["y"], curve["x"]) == pytest.approx(reply["metrics"]["train"]["roc_auc"], abs=0.002)


@pytest.mark.parametrize("model", CLASSIFIERS)
def test_awkward_points_and_stale_looks_get_an_answer(model):
    awkward = [
        points([1], [1], "a"),
        points([1, 1], [1, 1], "ab"),
        points([-1e30, 1e30, 0, 5e29], [1e30, -1e30, 1, 0], "abab"),
        points([1e-300, 2e-300, 3e-300, 4e-300], [0, 1e-310, 0, 5e-324], "aabb"),
        points([0, 1, 2], [0, 1, 2], "acb", [False, False, True]),
    ]
    for data in awkward:
        for threshold in (None, 0.3, -1e100):
            reply = scored(model, data, None, {"probe": [0, 0]}, positive="gone", part="test", threshold=threshold)
            assert blocks_of(reply, "confusion")
            assert "nan" not in " ".join([words_of(reply), *reply["probe"]["lines"]]).split()


@pytest.mark.parametrize("look", [{"threshold": "high"}, {"threshold": float("inf")}, {"part": "both"}])
def test_a_look_that_makes_no_sense_is_refused_by_name(look):
    with pytest.raises(RefusalError) as refused:
        scored("logistic", **look)
    assert refused.value.field == f"explain.{next(iter(look))}"


@pytest.mark.parametrize(("labels", "scored"), [("aabb", True), ("aaaa", False), (None, False)])
def test_the_rand_index_is_explained_only_where_there_is_one(labels, scored):
    reply = fit("kmeans", points([0, 1, 5, 6], [0] * 4, labels), {"n_clusters": 2}, explain={"topic": "scores"})
    assert ("ARI" in reply["explanation"][0]["text"]) == scored
    assert (reply["metrics"]["train"]["adjusted_rand_index"] is not None) == scored
