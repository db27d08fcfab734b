"""What the SVM draws and tells is true of the fit."""

import numpy as np
import pytest

from boundarylab.boundaries.marks import CLEAR, NEUTRAL
from boundarylab.boundaries.view import View
from boundarylab.catalog.svm import ENTRY
from tests.catalog.test_contract import AWKWARD
from tests.helpers import blocks_of, fit, in_data_units, marks_of, points, raster_colors, sample, xy_of

VIEW = {"x": [-5, 5], "y": [-4, 4], "resolution": 64}
LINEAR = {"kernel": "linear"}
TIED = points([9, 5, 0, 0, 4, 1], [2, 2, 7, 2, 4, 9], "AABBCC")


def drawn(reply, kind, style):
    """The places of the first such mark, without the pen's lifts."""
    mark = marks_of(reply, kind, style)[0]
    places = in_data_units(reply, mark["path" if kind == "lines" else "at"])
    return places[~np.isnan(places[:, 0])]


def linear_value(reply, places):
    return places @ reply["summary"]["w"] + reply["summary"]["b"]


def test_a_linear_boundary_and_its_margins_are_exact_lines():
    reply = fit("svm", sample("diagonal"), LINEAR, view=VIEW)
    assert linear_value(reply, drawn(reply, "lines", "boundary")) == pytest.approx([0, 0], abs=3e-3)
    assert linear_value(reply, drawn(reply, "lines", "margin")) == pytest.approx([-1, -1, 1, 1], abs=3e-3)
    assert len(drawn(reply, "rings", "support")) == reply["summary"]["n_support"]


@pytest.mark.parametrize("kernel", ["poly", "rbf"])
def test_a_curved_boundary_lies_where_the_answer_changes(kernel):
    params = {"kernel": kernel, "gamma": 0.5, "coef0": 1, "degree": 2}
    curve = drawn(fit("svm", sample("circles"), params, view={"x": [-2, 2], "y": [-2, 2]}), "lines", "boundary")
    for stretch, label in ((0.99, "1"), (1.01, "0")):
        reply = fit("svm", sample("circles"), params, queries=points(*(stretch * curve).T))
        assert set(reply["query_predictions"]) == {label}


def test_removing_a_point_without_a_ring_changes_nothing():
    data = sample("diagonal", n=40)
    reply = fit("svm", data, LINEAR, view=VIEW)
    ringed = [np.abs(xy_of(data) - ring).sum(axis=1).argmin() for ring in drawn(reply, "rings", "support")]
    assert len(ringed) < 20
    alone = fit("svm", {key: [column[row] for row in ringed] for key, column in data.items()}, LINEAR)
    assert alone["summary"]["w"] == pytest.approx(reply["summary"]["w"])


def test_the_margin_topic_measures_the_width_and_each_slack():
    data = sample("diagonal", n=60, noise=0.8)
    data["test"] = [i < 7 for i in range(60)]
    reply = fit("svm", data, LINEAR, view=VIEW, explain={"topic": "margin"})
    side = np.where(np.array(data["label"]) == "1", 1, -1)
    slack = np.maximum(1 - side * linear_value(reply, xy_of(data)), 0)
    ruler, slack_lines = drawn(reply, "lines", "accent"), drawn(reply, "lines", "slack")
    assert np.linalg.norm(ruler[1] - ruler[0]) == pytest.approx(reply["summary"]["margin_width"], abs=2e-3)
    assert len(drawn(reply, "rings", "violator")) == len(slack_lines) / 2 == (slack[7:] > 1e-3).sum()
    assert linear_value(reply, slack_lines[1::2]) == pytest.approx(side[7:][slack[7:] > 1e-3], abs=3e-3)
    rows = blocks_of(reply, "table")[0]["rows"]
    assert len(rows) == 10
    assert [float(row["cells"][2]) for row in rows] == pytest.approx([slack[r["points"][0]] for r in rows], abs=0.01)


def test_a_ruler_across_a_bent_band_says_that_its_width_is_not_the_plots():
    reply = fit("svm", sample("moons"), view=VIEW, explain={"topic": "margin"})
    width = blocks_of(reply, "facts")[0]
    (label,) = marks_of(reply, "label")
    assert label["text"].endswith(" in φ")
    assert label["text"].split()[1] in str(width)


def test_the_explicit_lift_fits_a_plane_that_parts_the_circles():
    data = sample("circles", noise=0.2)
    reply = fit("svm", data, LINEAR, view=VIEW, explain={"topic": "lift"})
    (surface,) = blocks_of(reply, "surface")
    xy, inner = xy_of(data)[surface["rows"]], np.array(data["label"])[surface["rows"]] == "1"
    assert surface["heights"] == pytest.approx((xy**2).sum(axis=1))

    floor = np.column_stack([*(axis.ravel() for axis in np.meshgrid(surface["x"], surface["y"])), np.ones(40 * 40)])
    slopes = np.linalg.lstsq(floor, np.ravel(surface["plane"]))[0]
    assert floor @ slopes == pytest.approx(np.ravel(surface["plane"]))
    assert ((surface["heights"] < xy @ slopes[:2] + slopes[2]) == inner).all()
    circle = drawn(reply, "lines", "boundary")
    assert (circle**2).sum(axis=1) == pytest.approx(circle @ slopes[:2] + slopes[2], abs=0.03)


def test_the_lift_says_when_no_plane_passes_between_the_points():
    mixed = {"x": [0, 0, 0, 1, 1, 1, 0, 0, 0], "y": [0, 0, 0, 0, 0, 0, 1, 1, 1], "label": list("aab" * 3)}
    lead, note = (block["text"] for block in blocks_of(fit("svm", mixed, explain={"topic": "lift"}), "text"))
    assert "cuts the bowl" not in note
    assert lead.endswith("the best plane passes them all on one side.")


def test_the_kernels_surface_is_above_zero_where_it_answers_the_later_class():
    reply = fit("svm", sample(), explain={"topic": "lift", "choice": "kernel"})
    (surface,) = blocks_of(reply, "surface")
    assert [str(int(height > 0)) for height in surface["heights"]] == reply["predictions"]
    assert not np.any(surface["plane"])


@pytest.mark.parametrize("scheme", ["ovo", "ovr"])
def test_undecided_regions_are_neutral_only_in_their_topic(scheme):
    params, view = LINEAR | {"C": 10, "multiclass": scheme}, {"x": [-10, 16], "y": [-10, 16], "resolution": 65}
    wall, topic = (fit("svm", TIED, params, view=view, explain=e) for e in (None, {"topic": "classes"}))
    plain, shown = (raster_colors(marks_of(reply, "raster")[0]) for reply in (wall, topic))
    assert set(plain.ravel()) == {0, 1, 2}
    assert set(shown[shown != plain]) == {NEUTRAL}
    assert scheme == "ovr" or shown[32, 32] == NEUTRAL  # The pixel at (3, 3).


def test_one_machine_is_shown_alone():
    reply = fit("svm", TIED, LINEAR, explain={"topic": "classes", "member": 1})
    items = blocks_of(reply, "strip")[0]["items"]
    assert [(item["label"], item["current"]) for item in items] == [
        ("A vs B", False),
        ("A vs C", True),
        ("B vs C", False),
    ]
    assert set(raster_colors(marks_of(reply, "raster")[0]).ravel()) == {0, 2}


@pytest.mark.parametrize(
    ("look", "subject"),
    [
        ({"topic": "classes"}, "A vs C"),
        ({"topic": "margin"}, "A vs C"),
        ({"topic": "lift", "choice": "kernel"}, "A vs C"),
        ({"topic": "lift"}, "Lifted points, A vs C"),
    ],
)
def test_one_machine_is_named_answers_for_its_picture_and_fades_the_class_left_out(look, subject):
    view = {"x": [-1, 1], "y": [6, 8], "resolution": 9}  # Around a point of B.
    reply = fit("svm", TIED, LINEAR, view=view, probe=[0, 7], explain={"member": 1, **look})
    (styles,) = marks_of(reply, "dress")
    assert (styles["rows"], styles["classes"], styles["others"]) == ([], [0, 2], 0.15)
    assert reply["subject"] == subject
    assert reply["probe"]["answer"] == "ABC"[raster_colors(marks_of(reply, "raster")[0])[4, 4]] == "C"
    assert reply["predictions"][2] == "B"


def test_the_lift_answers_for_its_circle_where_the_line_says_otherwise():
    data = sample("circles", noise=0.2)
    for place, answer in (([0, 0], "1"), ([3, 0], "0"), ([-3, 0], "0")):
        reply = fit("svm", data, LINEAR, probe=place, explain={"topic": "lift"})
        assert (reply["subject"], reply["probe"]["answer"]) == ("Lifted points", answer)


def test_the_arrow_is_w_and_each_constraint_stands_where_it_holds():
    reply = fit("svm", sample("diagonal"), LINEAR, view=VIEW, explain={"topic": "margin"})
    tail, head = in_data_units(reply, marks_of(reply, "arrow")[0]["path"])
    w = np.array(reply["summary"]["w"])
    assert linear_value(reply, tail) == pytest.approx(0, abs=0.01)
    assert (head - tail) / np.linalg.norm(head - tail) == pytest.approx(w / np.linalg.norm(w), abs=0.01)
    f = {mark["text"]: linear_value(reply, in_data_units(reply, mark["at"])) for mark in marks_of(reply, "label")}
    assert f["y = +1:  w·x + b ≥ 1"] > 1
    assert f["y = −1:  w·x + b ≤ −1"] < -1


@pytest.mark.parametrize("standardize", [False, True])
def test_the_tube_parts_the_violators_from_the_rest(standardize):
    data, params = sample("sine", n=80), {"epsilon": 0.3, "standardize": standardize}
    reply = fit("svm", data, params, task="regression", view=VIEW, explain={"topic": "tube"})
    tube = reply["summary"]["epsilon"]
    assert tube == pytest.approx(0.3 * (np.std(data["y"]) if standardize else 1))
    above, below = np.split(drawn(reply, "lines", "margin")[:, 1], 2)
    assert above - below == pytest.approx(2 * tube, abs=2e-3)
    excess = np.abs(np.subtract(data["y"], reply["predictions"])) - tube
    lengths = np.abs(np.diff(drawn(reply, "lines", "slack")[:, 1])[::2])
    assert lengths[lengths > 0.01] == pytest.approx(excess[excess > 0.01], abs=2e-3)


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
@pytest.mark.parametrize("step", [2, None])
def test_the_ball_is_painted_and_the_outside_left_clear(kernel, step):
    pixels = View(VIEW["x"], VIEW["y"], VIEW["resolution"]).pixels()
    fields = {"task": "anomaly", "view": VIEW, "queries": points(*pixels.T), "at_step": step}
    reply = fit("svm", sample("blobs"), {"kernel": kernel, "nu": 0.1}, **fields)
    expected = [0 if answer == "inlier" else CLEAR for answer in reply["query_predictions"]]
    assert raster_colors(marks_of(reply, "raster")[0]).ravel().tolist() == expected
    assert set(expected) == {0, CLEAR}


def test_the_linear_ball_is_drawn_as_its_circle():
    reply = fit("svm", sample("blobs"), LINEAR, task="anomaly", view=VIEW)
    centre, radius = reply["summary"]["center"], reply["summary"]["radius"]
    assert drawn(reply, "centres", None)[0] == pytest.approx(centre, abs=1e-3)
    assert np.linalg.norm(drawn(reply, "lines", "boundary") - centre, axis=1) == pytest.approx(radius, abs=2e-3)


def test_why_rings_the_strongest_support_vector_first():
    reply = fit("svm", points([0, 4], [0, 0], "ab"), {"gamma": 0.5, "C": 10}, probe=[3, 0])
    assert reply["probe"]["lines"][:2] == [
        "f = +0.596, on the side of b, inside the margin.",
        "The support vector at (4, 0) adds +0.607.",
    ]
    assert in_data_units(reply, reply["probe"]["marks"][0]["at"])[0] == pytest.approx([4, 0], abs=1e-3)


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("task", ENTRY.variants)
@pytest.mark.parametrize("kernel", [LINEAR, {"kernel": "poly", "degree": 6, "gamma": 0.5, "coef0": 1}], ids=str)
def test_the_other_kernels_cope_with_awkward_points(name, task, kernel):
    view = {"x": [-1e32, 1e32], "resolution": 8}
    for topic in ENTRY.variants[task].topics:
        reply = fit("svm", AWKWARD[name], kernel, task=task, view=view, probe=[0, 1e30], explain={"topic": topic.id})
        assert reply["stop"]["converged"]
        assert None not in reply["predictions"]
        assert reply["summary"].get("objective", 0) is not None
