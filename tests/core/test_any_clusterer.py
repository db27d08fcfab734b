"""Clustering does not mean K-Means. This clusterer has no centres, leaves noise, and finds 80 clusters."""

import numpy as np
import pytest

from boundarylab.algorithms.run import Clock, Stop
from boundarylab.api import compare
from boundarylab.boundaries import marks
from boundarylab.catalog.entries import CATALOG
from boundarylab.catalog.entry import Entry, Place, Variant
from boundarylab.catalog.model import NOISE, Fitted, Reasons
from boundarylab.catalog.params import Params, setting
from tests.helpers import fit, marks_of, points, raster_colors


class StripeParams(Params):
    backwards: bool = setting(False, "Backwards", "Number the stripes from the right.")


class Stripes(Fitted):
    """Each unit of x from 0 to 80 is a cluster, and below y = 0 is noise."""

    n_steps = 1
    stop = Stop(True, "Done.")

    def __init__(self, problem, params, clock):
        self.problem = problem
        self.backwards = params.backwards

    def predict(self, X, step):
        stripe = np.clip(X[:, 0], 0, 79).astype(int)
        return np.where(X[:, 1] < 0, NOISE, 79 - stripe if self.backwards else stripe)

    def picture(self, look):
        return marks.rasters(self.grid(look.view, look.step))

    def steps(self):
        return [{"title": "Cut", "caption": "Cut the plane into stripes."}]

    def summary(self, step):
        return {}

    def size(self, step):
        return "80 stripes"

    def why(self, place, look):
        return Reasons(["By its x."])


@pytest.fixture(autouse=True)
def stripes(monkeypatch):
    variant = Variant(StripeParams, Stripes, sklearn=lambda params, fitted: "None")
    entry = Entry("stripes", "Stripes", "Stripes.", {"clustering": variant}, place=Place(parametric=True, complexity=1))
    monkeypatch.setitem(CATALOG, "stripes", entry)


DATA = points([*np.arange(80) + 0.5, 3, 60], [1] * 80 + [-1, -1], [*range(80), "noise", "noise"])
BOTH = [{"model": "stripes"}, {"model": "stripes", "params": {"backwards": True}}]


def test_it_is_answered_scored_and_painted():
    reply = fit("stripes", DATA, view={"x": [0, 80], "y": [-1, 1], "resolution": 80})
    assert reply["predictions"] == [*range(80), -1, -1]
    assert reply["metrics"]["train"] == {"adjusted_rand_index": 1}
    assert reply["headline"] is None
    painted = np.full((80, 80), NOISE)
    for mark in marks_of(reply, "raster"):
        colors = raster_colors(mark).astype(int)
        painted = np.where(colors == marks.CLEAR, painted, colors + mark["first"])
    assert painted[-1].tolist() == list(range(80))
    assert (painted[0] == NOISE).all()


def test_its_clusters_keep_their_colours():
    anchors = fit("stripes", DATA)["anchors"]
    assert anchors[:2] == [[0.5, 1], [1.5, 1]]
    colors = fit("stripes", DATA, {"backwards": True}, anchors=anchors)["colors"]
    assert colors[::-1][:49] == list(range(49))
    assert sorted(colors) == list(range(80))


def test_it_can_be_compared_whatever_its_clusters_are_called():
    request = compare.DisagreementRequest.model_validate({"points": DATA, "panels": BOTH})
    assert compare.disagree(request, Clock())["share"] == 0
    request = compare.StabilityRequest.model_validate({"points": DATA, "panel": BOTH[0], "count": 3})
    assert compare.stability(request, Clock())["variation"] == 0


def test_nothing_but_noise_is_an_answer_too():
    noise = points([1, 2], [-1, -1])
    reply = fit("stripes", noise, anchors=[[0, 0]])
    assert (reply["predictions"], reply["colors"], reply["anchors"]) == ([-1, -1], [], [])
    request = compare.DisagreementRequest.model_validate({"points": noise, "panels": BOTH, "view": {"y": [-2, -1]}})
    assert compare.disagree(request, Clock())["share"] == 0
