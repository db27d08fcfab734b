"""A wall in one request."""

import json
from types import SimpleNamespace

import psutil
import pytest

from boundarylab.api import pacing
from tests.helpers import points, sample
from tests.servers import wait_until

FIVE = [{"model": model} for model in ("svm", "tree", "forest", "adaboost", "kmeans")]
# Every tree of this forest is thousands of levels deep, so it runs to the deadline.
STRIPES = points(range(20_000), [0] * 20_000, "ab" * 10_000)
ENDLESS = {"model": "forest", "params": {"n_estimators": 500, "bootstrap": False, "criterion": "entropy"}}
STUMP = {"model": "tree", "params": {"max_depth": 1}}


def by_panel(reply):
    assert (reply.status_code, reply.headers["Content-Type"]) == (200, "application/x-ndjson")
    lines = [json.loads(line) for line in reply.content.splitlines()]
    assert sorted(line["panel"] for line in lines) == list(range(len(lines)))
    return sorted(lines, key=lambda line: line["panel"])


def test_each_panel_is_answered_as_its_own_request_would_be(client):
    shared = {"points": sample(), "axes": {"x": {"name": "height"}}, "view": {"x": [-3, 3], "resolution": 32}}
    panels = [
        *map(dict, FIVE),
        {"model": "forest", "seed": 3, "at_step": 2, "omit_steps": True, "probe": [0, 0], "view": {"resolution": 16}},
        {"model": "tree", "task": "regression", "explain": {"topic": "code"}, "queries": {"x": [0.5]}},
        {"model": "tree", "params": {"max_depth": 0}},
    ]
    lines = by_panel(client.post("/api/wall", json=shared | {"panels": panels}))
    for line, panel in zip(lines, panels, strict=True):
        alone = client.post(f"/api/fit/{panel.pop('model')}", json=shared | panel)
        assert line["reply" if alone.is_success else "refusal"] == alone.json()
    assert lines[-1]["refusal"]["field"] == "params.max_depth"


def test_an_unknown_model_is_refused_alone(client):
    lines = by_panel(client.post("/api/wall", json={"points": sample(), "panels": [{"model": "oak"}, STUMP]}))
    assert lines[0]["refusal"]["field"] == "model"
    assert lines[1]["reply"]["summary"]["n_leaves"] == 2


@pytest.mark.parametrize(
    ("panels", "field"), [([], "panels"), ([STUMP] * 13, "panels"), ([STUMP | {"at_step": -1}], "panels[0].at_step")]
)
def test_a_wall_that_cannot_be_read_is_refused_whole(client, panels, field):
    reply = client.post("/api/wall", json={"points": sample(), "panels": panels})
    assert (reply.status_code, reply.json()["field"]) == (422, field)


@pytest.mark.parametrize("encoding", [None, "gzip"])
def test_slow_panels_hold_back_no_other_and_stop_when_the_client_leaves(server, encoding):
    body = {"points": STRIPES, "panels": [*(ENDLESS | {"seed": seed} for seed in range(3)), STUMP]}
    headers = {"X-Forwarded-For": "192.0.2.1"} if encoding else {}
    with server.client.stream("POST", "/api/wall", json=body, headers=headers) as reply:
        assert (reply.headers.get("Content-Encoding"), reply.headers["X-Accel-Buffering"]) == (encoding, "no")
        assert json.loads(next(reply.iter_lines()))["panel"] == 3
    process = psutil.Process(server.process.pid)
    wait_until(lambda: process.cpu_percent(0.2) < 10)


def test_a_crowd_is_told_to_pause_until_the_others_have_had_their_turn(monkeypatch):
    monkeypatch.setattr(pacing, "time", SimpleNamespace(monotonic=lambda: now))
    now = 0
    crowd = pacing.Pacing(cores=2)
    for _ in range(200):
        with crowd.turn() as alone:
            crowd.took(0.04)
        assert alone == 0
    with crowd.turn(), crowd.turn(), crowd.turn() as third:
        assert third == pytest.approx(2 * 0.02, rel=0.01)
    now = 0.03  # The second has had its pause, and the third is still due back.
    with crowd.turn() as later:
        assert later == pytest.approx(0.02, rel=0.01)


def test_a_wall_says_how_long_to_pause(server):
    def pause():
        return float(server.client.post("/api/wall", json={"points": sample(), "panels": FIVE}).headers["X-Pause"])

    wait_until(lambda: pause() == 0)
    with server.client.stream("POST", "/api/wall", json={"points": STRIPES, "panels": [ENDLESS]}):
        wait_until(lambda: pause() > 0)
