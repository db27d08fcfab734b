"""What holds for every model in the catalog, at every task. A new entry is tested here without an edit."""

from pathlib import Path

import numpy as np
import pytest
from matplotlib.path import Path as Polygon

import boundarylab
from boundarylab.algorithms.run import OUT_OF_TIME, Clock
from boundarylab.api import cache
from boundarylab.boundaries.marks import CLEAR
from boundarylab.boundaries.view import View
from boundarylab.catalog.entries import CATALOG
from boundarylab.catalog.params import controls
from boundarylab.catalog.problem import Points
from boundarylab.limits import RefusalError
from tests.helpers import blocks_of, fit, in_data_units, marks_of, points, raster_colors, sample, xy_of

VIEW = {"x": [-4.1, 4.3], "y": [-3.2, 3.1], "resolution": 40}


class Model:
    def __init__(self, entry, task):
        self.id, self.task, self.variant = entry.id, task, entry.variants[task]
        self.controls = controls(self.variant.params)
        self.data = sample("sine" if task == "regression" else "blobs", n=60, noise=0.7)

    def fit(self, data=None, params=None, **fields):
        cache.clear()  # Or two requests would be answered by one fit, which always agrees with itself.
        return fit(self.id, data or self.data, params, task=self.task, **fields)


@pytest.fixture(params=[Model(e, task) for e in CATALOG.values() for task in e.variants], ids="{0.id}-{0.task}".format)
def model(request):
    return request.param


def the_model_in(reply):
    return {key: reply[key] for key in ("predictions", "summary", "metrics", "size")}


def test_same_request_same_answer(model):
    assert model.fit(seed=3) == model.fit(seed=3)


def test_the_cache_never_changes_an_answer(model):
    later = {"at_step": 1, "view": VIEW, "probe": [0.3, 0.2]}
    fresh = model.fit(**later)
    model.fit()
    for topic in model.variant.all_topics:
        fit(model.id, model.data, task=model.task, explain={"topic": topic}, view=VIEW)
    assert fit(model.id, model.data, task=model.task, **later) == fresh


def test_the_last_step_is_the_final_model(model):
    final = model.fit()
    for step in (len(final["steps"]) - 1, 10**6):
        assert the_model_in(model.fit(at_step=step)) == the_model_in(final)
    if len(final["steps"]) > 1:
        assert the_model_in(model.fit(at_step=0)) != the_model_in(final)


def test_every_step_is_told_and_can_be_shown(model):
    steps = model.fit()["steps"]
    assert steps
    assert all(step["title"] and step["caption"] and "nan" not in step["caption"].split() for step in steps)
    if model.variant.progress:
        assert steps[-1][model.variant.progress.field] is not None
    for step in {0, 1, len(steps) // 2} & set(range(len(steps))):
        reply = model.fit(at_step=step, view=VIEW, motion=True, probe=[0.3, 0.2])
        assert reply["step"] == step
        assert reply["boundary"]["marks"]
        assert reply["probe"]["lines"]
        in_both = steps[step].keys() & reply["summary"].keys()
        assert {key: reply["summary"][key] for key in in_both} == {key: steps[step][key] for key in in_both}


def test_the_code_tab_shows_source_short_enough_to_project(model):
    reply = model.fit(explain={"topic": "code"})
    assert blocks_of(reply, "code")
    assert blocks_of(reply, "formula")
    for listing in blocks_of(reply, "code"):
        lines = ["".join(text for _, text in line) for line in listing["lines"]]
        source = (Path(boundarylab.__file__).parents[1] / listing["file"]).read_text(encoding="utf-8")
        assert all(line in source for line in lines)
        assert not any("# fmt" in line for line in lines)
        assert len(lines) <= 45
        assert max(map(len, lines)) <= 88


def test_test_points_never_train(model):
    wild = points([40, -30, 0.1], [-50, 20, 0.1], "0z1")
    both = {key: wild[key] + model.data[key] for key in wild} | {"test": [True] * 3 + [False] * 60}
    plain, reply = model.fit(queries={"x": wild["x"], "y": wild["y"]}), model.fit(both)
    assert reply["predictions"] == pytest.approx(plain["query_predictions"] + plain["predictions"])
    assert (reply["summary"], reply["steps"]) == (plain["summary"], plain["steps"])
    assert plain["metrics"]["test"] is None
    assert reply["metrics"]["test"] is not None


def test_the_view_never_changes_the_model(model):
    assert the_model_in(model.fit(view={"x": [7, 8], "y": [0, 1e6], "resolution": 2})) == the_model_in(model.fit())


def test_asking_at_a_training_point_repeats_its_prediction(model):
    order = np.random.default_rng(0).permutation(60)[:25]  # Some of them, shuffled, so that no row leans on another.
    asked = model.fit(queries=points(*xy_of(model.data)[order].T))["query_predictions"]
    predictions = model.fit()["predictions"]
    assert asked == pytest.approx([predictions[i] for i in order])


def painted(reply, places):
    """The colour that the picture's regions give each pixel centre."""
    if rasters := marks_of(reply, "raster"):
        return raster_colors(rasters[0]).ravel()
    color = np.full(len(places), -1)
    for mark in marks_of(reply, "boxes"):
        for (low, high), paint in zip(
            in_data_units(reply, mark["corners"]).reshape(-1, 2, 2), mark["color"], strict=True
        ):
            color[((low <= places) & (places <= high)).all(axis=1)] = paint
    for mark in marks_of(reply, "area"):
        path = in_data_units(reply, mark["path"])
        for polygon in np.split(path, np.flatnonzero(np.isnan(path[:, 0]))):
            if mark["color"] is not None and len(polygon) > 2:
                color[Polygon(polygon[~np.isnan(polygon[:, 0])]).contains_points(places)] = mark["color"]
    return color


@pytest.mark.parametrize("stepping", [False, True])
def test_the_picture_agrees_with_the_predictions(model, stepping):
    # K-Means shows moved centres before points follow them, so look at an odd step: an assignment.
    fields = {"view": VIEW} | ({"at_step": 3} if stepping else {})
    view = View(VIEW["x"], VIEW["y"], VIEW["resolution"])
    places = view.along_x() if model.task == "regression" else view.pixels()
    reply = model.fit(queries=dict(zip("xy", places.T.tolist(), strict=False)), **fields)
    answers = reply["query_predictions"]
    if model.task == "regression":
        curve = in_data_units(reply, marks_of(reply, "lines", "fit")[0]["path"])
        agrees = np.abs(np.interp(places[:, 0], *curve.T) - answers) < 0.01
    else:
        colors = {"inlier": 0, "outlier": CLEAR} if model.task == "anomaly" else {None: -1}  # No answer, no paint.
        colors |= {name: color for color, name in enumerate(reply["classes"])}
        agrees = painted(reply, places) == [colors.get(answer, answer) for answer in answers]
    assert agrees.mean() > 0.998  # Places in a picture are rounded to 1/10,000 of the view.


def test_each_pixel_of_the_grid_has_the_answer_of_its_own_place(model):
    problem = Points.of(xy_of(model.data), model.data["label"]).problem(model.task)
    fitted = CATALOG[model.id].spec(model.task).fit(problem, Clock())
    grid = fitted.grid(View((-4, 4), (-3, 3), 20), fitted.last)
    for row, column in np.random.default_rng(0).integers(20, size=(60, 2)):
        place = np.array([-3.8 + 0.4 * column, -2.85 + 0.3 * row])
        assert grid[row, column] == pytest.approx(fitted.predict(problem.inputs(place), fitted.last)[0])


def test_an_axis_that_is_constant_up_to_rounding_is_constant(model):
    starts = {"standardize": True, "n_clusters": 2, "n_neighbors": 3}
    params = {name: value for name, value in starts.items() if name in model.variant.params.model_fields}
    x = [1, 2, 3, 7, 8, 9]
    noisy = model.fit(points(x, [0.3, 0.1 + 0.2] * 3, "aaabbb"), params)
    assert the_model_in(noisy) == the_model_in(model.fit(points(x, [0.3] * 6, "aaabbb"), params))


AWKWARD = {
    "one point": points([1], [1], "a"),
    "one class": points([0, 1, 2], [0, 1, 0], "aaa"),
    "two on one spot": points([1, 1], [1, 1], "ab"),
    "a pair": points([0, 1], [0, 1], "ab"),
    "on a line": points(range(8), [2] * 8, "aabbaabc"),
    "one x": points([2] * 8, range(8), "aabbaabb"),
    "huge": points([-1e30, 1e30, 0, 5e29], [1e30, -1e30, 1, 0], "abab"),
    "tiny": points([1e-300, 2e-300, 3e-300, 4e-300], [0, 1e-310, 0, 5e-324], "aabb"),
    "next to nothing": points([0, 5e-324, 0, 5e-324], [1, 1, 1, 1], "abab"),
    "far from zero": points([1.7e9 + i for i in range(6)], [0, 1, 0, 1, 0, 1], "aaabbb"),
    "ten classes": points(range(20), [i * 7 % 5 for i in range(20)], [i // 2 for i in range(20)]),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_points_get_answers_and_explanations(model, name):
    data = AWKWARD[name]
    fields = model.variant.params.model_fields
    params = {name: 1 for name in ("n_clusters", "n_neighbors") if name in fields}
    if "standardize" in fields:
        assert None not in model.fit(data, params | {"standardize": True})["predictions"]
    reply = model.fit(data, params, probe=[0, 0])
    assert None not in reply["predictions"]
    assert reply["boundary"]["marks"]
    assert reply["stop"]["reason"]
    for topic in model.variant.all_topics.values():
        assert model.fit(data, params, explain={"topic": topic.id})["explanation"]


def test_no_points_are_refused(model):
    with pytest.raises(RefusalError, match="no points"):
        model.fit(points([], [], []))


def test_topics_survive_a_look_at_what_is_no_longer_there(model):
    stale = {"member": 999, "node": 999, "root": 999, "cut": ["y", 1e9], "choice": "gone"}
    for topic in model.variant.all_topics.values():
        for step in (None, 0, 2):
            assert model.fit(explain={"topic": topic.id} | stale, at_step=step, view=VIEW)["explanation"]


def test_every_position_of_every_control_is_accepted(model):
    starts = {control["name"]: control["start"] for control in model.controls}
    for control in model.controls:
        assert control["help"]
        shown = {name: values[0] for name, values in control.get("when", {}).items()}
        ends = [control["slider"][end] for end in ("low", "high")] if "slider" in control else []
        for value in ends + [option["value"] for option in control.get("options", [])]:
            reply = model.fit(params=starts | shown | {control["name"]: value}, view=VIEW)
            assert None not in reply["predictions"], (control["name"], value)


def test_a_fit_that_is_out_of_time_still_answers_and_says_so(model):
    data = sample("spirals", n=400, seed=77)
    reply = model.fit(data, clock=Clock(-1))
    assert None not in reply["predictions"]
    if reply["stop"]["reason"] != OUT_OF_TIME.reason:
        assert the_model_in(reply) == the_model_in(model.fit(data))
