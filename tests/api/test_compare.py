import json
import time

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from boundarylab.algorithms.run import Clock
from boundarylab.algorithms.sampling import deal_folds
from boundarylab.api import cache, compare
from boundarylab.api.replies import to_json
from boundarylab.boundaries.marks import NEUTRAL
from boundarylab.boundaries.view import View
from boundarylab.catalog.entries import CATALOG
from boundarylab.catalog.params import controls
from boundarylab.evaluation.scoreboard import timed
from boundarylab.limits import RefusalError
from tests.catalog.test_contract import AWKWARD
from tests.helpers import fit, marks_of, points, raster_colors, sample, xy_of

TREE, KNN, LINE = {"model": "tree"}, {"model": "knn"}, {"model": "linear"}
EVERY_PANEL = [{"model": entry.id, "task": task} for entry in CATALOG.values() for task in entry.variants]
every_panel = pytest.mark.parametrize("panel", EVERY_PANEL, ids=lambda panel: "{model}-{task}".format(**panel))


def ask(work, clock=None, **body):
    return json.loads(to_json(work(work.__annotations__["body"].model_validate(body), clock or Clock())))


def with_test_points(data):
    return data | {"test": [i % 5 == 0 for i in range(len(data["x"]))]}


class Countdown(Clock):
    """Expires once it has been asked so many times."""

    def __init__(self, questions):
        super().__init__()
        self.questions = questions

    def expired(self):
        self.questions -= 1
        return self.questions < 0


@pytest.mark.parametrize(
    ("panel", "oracle"),
    [
        (KNN, KNeighborsClassifier()),
        ({"model": "logistic"}, LogisticRegression(tol=1e-9)),
        (KNN | {"task": "regression"}, KNeighborsRegressor()),
        (LINE, LinearRegression()),
    ],
)
def test_scores_are_scikit_learns_on_the_same_folds(panel, oracle):
    classifying = hasattr(oracle, "predict_proba")
    data = with_test_points(sample("moons" if classifying else "sine", noise=0.8))
    xy, test = xy_of(data), np.array(data["test"])
    x, y = (xy, np.array(data["label"], dtype=int)) if classifying else (xy[:, :1], xy[:, 1])
    folds = deal_folds(y[~test] if classifying else np.zeros((~test).sum(), dtype=int), 7)
    expected = cross_val_score(oracle, x[~test], y[~test], cv=PredefinedSplit(folds))
    oracle.fit(x[~test], y[~test])

    row = ask(compare.score, points=data, panel=panel | {"seed": 1}, seed=7)
    assert [*row["folds"], row["mean"], row["spread"]] == pytest.approx([*expected, expected.mean(), expected.std()])
    assert [row["train"], row["test"]] == pytest.approx([oracle.score(x[part], y[part]) for part in (~test, test)])
    assert row["note"] is None
    assert min(row["fit_seconds"], row["predict_seconds"]) > 0
    assert ask(compare.validate, points=data, panel=panel, seed=7).items() <= row.items()


def test_folds_are_even_stratified_and_seeded():
    labels = np.repeat([0, 1, 2], [51, 12, 7])
    folds = deal_folds(labels, 0)
    for part in (folds, *(folds[labels == label] for label in range(3))):
        assert np.ptp(np.bincount(part, minlength=5)) <= 1
    assert (folds != deal_folds(labels, 1)).any()


@pytest.mark.parametrize("work", [compare.validate, compare.stability])
def test_test_points_play_no_part(work):
    data, wild = sample(), points([40, 0.1], [-50, 0.1], "0z")
    both = {key: data[key] + wild[key] for key in wild} | {"test": [False] * 120 + [True] * 2}
    view = {"view": {"x": [-3, 3], "y": [-3, 3]}} if work is compare.stability else {}
    assert ask(work, points=both, panel=TREE, **view) == ask(work, points=data, panel=TREE, **view)


@pytest.mark.parametrize(
    ("data", "panel", "said", "validated"),
    [
        (sample(), TREE, "no test points", True),
        (points(range(11), range(11), "a" * 10 + "b"), TREE, "Class b has only 1 training point", True),
        (points(range(4), range(4), "aabb"), TREE, "at least 5", False),
        (points(range(9), range(9), "a" * 9), TREE, "one class", False),
        (points(range(9), range(9)), LINE, "at least 10", False),
        (points(range(20), [3] * 20), LINE, "R² is undefined", False),
        (points(range(20), range(20), test=[1] + [0] * 19), LINE, "test points vary too little", True),
    ],
)
def test_what_cannot_be_scored_is_said_plainly(data, panel, said, validated):
    row = ask(compare.score, points=data, panel=panel)
    assert said in row["note"]
    assert (row["mean"] is not None, row["test"]) == (validated, None)


def test_a_fit_cut_short_is_never_a_score():
    counting, panel = Countdown(10**6), {"model": "logistic"}
    whole = ask(compare.validate, counting, points=sample(), panel=panel)
    early = ask(compare.score, Countdown(2), points=sample(), panel=panel)
    assert (early["train"], early["mean"], early["fit_seconds"]) == (None, None, None)
    assert "Time ran out" in early["note"]
    late = ask(compare.validate, Countdown(10**6 - counting.questions - 1), points=sample(), panel=panel)
    assert (late["train"], late["folds"]) == (whole["train"], None)
    assert "after 4 of 5 folds" in late["note"]


def test_times_are_read_from_the_threads_own_processor_clock(monkeypatch):
    readings = iter([1.0, 1.5])
    monkeypatch.setattr(time, "thread_time", lambda: next(readings))
    assert timed(lambda: "done") == ("done", 0.5)


@pytest.mark.parametrize(
    ("folds", "winner", "said"),
    [
        ([[0.7, 0.72], None, [0.9, 0.92]], 2, "c (91%) wins"),
        ([[0.9, 0.9], [0.75, 0.99], [0.1, 0.1]], None, "No clear winner"),
        ([[1, 1], [1, 1], [0, 0]], None, "No clear winner"),
        ([[1, 1], None, []], None, "at least two"),
    ],
)
def test_a_winner_must_lead_by_more_than_the_spread(folds, winner, said):
    rows = [{"name": name, "folds": found} for name, found in zip("abc", folds, strict=True)]
    reply = ask(compare.judge, task="classification", rows=rows)
    assert reply["winner"] == winner
    assert said in reply["text"]


@every_panel
def test_every_slider_can_be_swept(panel):
    params = CATALOG[panel["model"]].variants[panel["task"]].params
    for control in (control for control in controls(params) if "slider" in control):
        reply, slider = ask(compare.sweep_values, panel=panel, name=control["name"]), control["slider"]
        values = reply["values"]
        assert (values[0], values[-1], values) == (slider["low"], slider["high"], sorted(set(values)))
        assert len(values) == (min(10, slider["high"] - slider["low"] + 1) if slider["whole"] else 10)
        assert len(set(reply["row"]) & set(values)) == min(5, len(values))
        for value in values:
            params.model_validate({control["name"]: value})


def test_the_map_is_neutral_exactly_where_the_answers_differ():
    data, view = sample("blobs", noise=0.9), {"x": [-3, 3], "y": [-3, 3], "resolution": 30}
    queries = points(*View((-3, 3), (-3, 3), 30).pixels().T)
    tree, knn = (np.array(fit(m, data, queries=queries)["query_predictions"], dtype=int) for m in ("tree", "knn"))
    reply = ask(compare.disagree, points=data, panels=[TREE, KNN], view=view)
    assert (raster_colors(marks_of(reply, "raster")[0]).ravel() == np.where(tree == knn, tree, NEUTRAL)).all()
    assert reply["share"] == pytest.approx((tree != knn).mean())
    assert reply["share"] > 0


def test_the_hatching_lies_on_the_disputed_pixels():
    view = {"x": [-3, 3], "y": [-2, 3], "resolution": 60}
    reply = ask(compare.disagree, points=sample("blobs", noise=0.9), panels=[TREE, KNN], view=view)
    strokes = np.array(marks_of(reply, "lines", "split")[0]["path"], dtype=float).reshape(-1, 3, 2)
    column, row = (60 * np.concatenate([strokes[:, 0], strokes[:, 1]])).astype(int).T
    assert len(strokes) > 5
    assert (raster_colors(marks_of(reply, "raster")[0])[row, column] == NEUTRAL).all()


@pytest.mark.parametrize(("model", "k"), [("kmeans", "n_clusters"), ("gaussian_mixture", "n_components")])
def test_clusterings_that_agree_still_show_their_boundaries_and_no_other_line(model, k):
    reply = ask(compare.disagree, points=sample("blobs"), panels=[{"model": model, "params": {k: 3}}] * 2)
    assert (reply["share"], len(marks_of(reply, "lines", "boundary"))) == (0, 2)


def test_regression_disagrees_in_a_band():
    panels = [LINE, TREE | {"task": "regression", "params": {"min_samples_split": 9}}]
    reply = ask(compare.disagree, points=points([-1, 1], [-1, 1]), panels=panels, view={"x": [-1, 1], "y": [-1, 1]})
    assert reply["share"] == pytest.approx(0.25, abs=0.002)  # Two triangles between y = x and y = 0.
    assert (len(marks_of(reply, "area")), len(marks_of(reply, "lines", "fit"))) == (1, 2)
    (u0, v0), (_, v1) = np.reshape(marks_of(reply, "centres")[0]["at"], (2, 2))
    assert (v0, v1) == pytest.approx((u0, 0.5), abs=1e-3)  # Each number sits on its own curve.


def test_a_late_map_is_refused_and_leaves_no_half_fit_behind():
    data = sample(seed=91)
    with pytest.raises(RefusalError, match="Time ran out"):
        ask(compare.disagree, Clock(-1), points=data, panels=[{"model": "logistic"}, TREE])
    assert fit("logistic", data)["stop"]["converged"]


def test_a_flexible_model_varies_more():
    def varies(panel, name):
        return ask(compare.stability, points=sample(name, noise=0.8), panel=panel)["variation"]

    assert varies(TREE, "moons") > 1.5 * varies({"model": "logistic"}, "moons") > 0
    assert varies(TREE | {"task": "regression"}, "line") > 2 * varies(LINE, "line") > 0


def test_a_resample_that_misses_a_class_does_not_rename_the_others():
    data = points([-100] + [0] * 30 + [100] * 30, [0] * 61, "a" + "b" * 30 + "c" * 30)
    assert 0 < ask(compare.stability, points=data, panel=TREE)["variation"] < 0.1


def test_resamples_stop_at_the_deadline_and_go_on_from_there():
    body = {"points": sample(seed=92), "panel": KNN}
    some = ask(compare.stability, Countdown(4), **body)
    assert (some["done"], len(marks_of(some, "lines", "faint"))) == (4, 4)
    assert "Time ran out after 4 of 30" in some["text"]
    resumed = ask(compare.stability, Countdown(4), count=8, **body)
    cache.clear()
    assert resumed == ask(compare.stability, count=8, **body)
    assert resumed["done"] == 8


@every_panel
def test_every_model_can_be_compared(panel):
    data = with_test_points(sample("blobs", n=50, noise=0.8))
    assert ask(compare.score, points=data, panel=panel)["train"] is not None
    assert ask(compare.disagree, points=data, panels=[panel, panel])["share"] == 0
    overlay = ask(compare.stability, points=data, panel=panel, count=4)
    assert overlay["variation"] >= 0
    if not marks_of(overlay, "rings"):  # All that a model with no rule for new places can show.
        assert len(marks_of(overlay, "lines", "faint")) == len(overlay["boundary"]["marks"]) >= 4


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("task", ["classification", "regression"])
def test_awkward_points_give_words_and_never_nan(name, task):
    data, panels = AWKWARD[name], [{"model": model, "task": task} for model in ("tree", "vote")]
    told = [
        ask(compare.score, points=data, panel=panels[1])["note"],
        ask(compare.disagree, points=data, panels=panels)["text"],
        ask(compare.stability, points=data, panel=panels[1], count=3)["text"],
    ]
    assert all(text and "nan" not in text for text in told)


@pytest.mark.parametrize(("task", "name"), [("classification", "moons"), ("regression", "sine")])
def test_a_deep_tree_varies_more_than_a_forest(task, name):
    tree, forest = (
        ask(compare.stability, points=sample(name, n=200, noise=0.8), panel={"model": model, "task": task})["variation"]
        for model in ("tree", "forest")
    )
    assert tree > 1.1 * forest > 0


def test_clusters_agree_whatever_their_numbers():
    data, centres = points([0, 1, 10, 11, 30, 31] * 9, [0] * 54), [[0, 0], [10, 0], [30, 0]]
    panels = [{"model": "kmeans", "params": {"n_clusters": 3, "init": init}} for init in (centres, centres[::-1])]
    assert ask(compare.disagree, points=data, panels=panels)["share"] == 0
    assert (
        ask(compare.stability, points=data, panel={"model": "kmeans", "params": {"n_clusters": 3}})["variation"] < 0.05
    )
    coarser = {"model": "kmeans", "params": {"n_clusters": 2}}
    assert "at 18 of 54" in ask(compare.disagree, points=data, panels=[panels[0], coarser])["text"]


def test_resamples_with_too_few_distinct_points_are_counted_aloud():
    data = points([0, 1, 5], [0, 1, 0])
    reply = ask(compare.stability, points=data, panel={"model": "kmeans", "params": {"n_clusters": 3}})
    assert "too few distinct points" in reply["text"]
    with pytest.raises(RefusalError):
        ask(compare.stability, points=data, panel={"model": "kmeans", "params": {"n_clusters": 4}})


class ShortOfTime(Clock):
    """Never expires itself, but a model that keeps time back for predicting finds that there is none."""

    def sooner(self, seconds):
        return Clock(-1)


@pytest.mark.parametrize(
    "panel", [{"model": "svm"}, {"model": "vote", "params": {"members": [TREE, {"model": "svm"}]}}]
)
def test_a_model_that_stops_before_the_deadline_to_meet_it_is_not_scored(panel):
    row = ask(compare.score, ShortOfTime(), points=sample(n=300), panel=panel)
    assert (row["train"], row["folds"]) == (None, None)
    assert "Time ran out" in row["note"]
    assert ask(compare.stability, ShortOfTime(), points=sample(n=300), panel=panel)["done"] == 0


@pytest.mark.parametrize("k", [12, 20, 50])
def test_many_clusters_can_be_compared(k):
    panels = [{"model": "kmeans", "params": {"n_clusters": k, "n_init": 1}, "seed": seed} for seed in (0, 1)]
    assert ask(compare.disagree, points=sample(n=300), panels=[panels[0]] * 2)["share"] == 0
    assert 0 < ask(compare.disagree, points=sample(n=300), panels=panels)["share"] < 1
    assert 0 < ask(compare.stability, points=sample(n=300), panel=panels[0], count=3)["variation"] < 1
