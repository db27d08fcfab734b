"""A wall in one request."""

import json

import psutil
import pytest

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
        *FIVE,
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
