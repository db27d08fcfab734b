"""A clusterer with no rule for new places never pretends to one."""

import numpy as np
import pytest

import boundarylab
from boundarylab.algorithms.run import Clock
from boundarylab.api import compare
from tests.export.running import export
from tests.helpers import fit, in_data_units, marks_of, points, sample, xy_of

PANELS = [{"model": "dbscan", "params": {"eps": 1.5, "min_samples": 2}}, {"model": "agglomerative"}]
# Two clumps, a straggler, and a test point in the middle of the first clump.
DATA = points([0, 1, 2, 10, 11, 12, 15, 0.5], [0] * 8, "aaabbbba", [False] * 7 + [True])


@pytest.fixture(params=PANELS, ids=lambda panel: panel["model"])
def panel(request):
    return request.param


def test_only_training_points_have_answers(panel):
    reply = fit(panel["model"], DATA, panel.get("params"), queries=points([1, 1.001], [0, 0]), probe=[6, 0])
    assert None not in reply["predictions"][:7]
    assert reply["predictions"][7] is None
    assert reply["query_predictions"] == [reply["predictions"][1], None]
    assert reply["metrics"]["test"] == {"adjusted_rand_index": None}
    assert reply["probe"]["answer"] == "no answer"
    assert "no rule for a new place" in reply["probe"]["lines"][0]
    assert not any(marks_of(reply, region) for region in ("raster", "area", "boxes"))
    model = boundarylab.fit(panel["model"], xy_of(DATA)[:7], **panel.get("params", {}))
    assert model.predict(xy_of(DATA)).tolist() == reply["predictions"]


def test_a_test_point_has_no_score_and_an_empty_cell(client, panel):
    row = compare.score(compare.ScoreRequest.model_validate({"points": DATA, "panel": panel}), Clock())
    assert (row["test"], row["predict_seconds"]) == (None, None)
    assert "no rule for new places" in row["note"]
    assert export(client, "csv", DATA, [panel])["text"].endswith("true,\r\n")


def test_models_are_compared_at_the_training_points():
    panels = [*PANELS, {"model": "kmeans", "params": {"n_clusters": 2}}]
    reply = compare.disagree(compare.DisagreementRequest.model_validate({"points": DATA, "panels": panels}), Clock())
    assert reply["share"] == 1 / 7
    (rings,) = reply["boundary"]["marks"]
    assert in_data_units(reply, rings["at"]) == pytest.approx(np.array([[15, 0]]), abs=0.01)


def test_resamples_are_compared_at_the_points_that_they_share():
    def stability(name):
        body = {"points": sample(name, noise=0), "panel": {"model": "agglomerative", "params": {"n_clusters": 3}}}
        return compare.stability(compare.StabilityRequest.model_validate(body | {"count": 8}), Clock())

    steady, unsteady = stability("blobs"), stability("circles")
    assert (steady["variation"], len(steady["boundary"]["marks"][0]["at"])) == (0, 0)
    assert unsteady["variation"] > 0.1
    assert [mark["kind"] for mark in unsteady["boundary"]["marks"]] == ["rings"]
